#include "core/draw/paint/theme.h"

#include <math.h>

/* The hues follow Okabe and Ito's palette for colour-blind readers. */
static const DsTheme themes[] = {
  [DS_STYLE_LIGHT] = {
    .paper = 0xffffff,
    .text = 0x1b2028,
    .faint_text = 0x59626e,
    .purposes = { 0x8792a2, 0xa39a2a, 0x2f7fd8, 0xc2527f, 0x6fa8b8 },
    .machine = 0x4a43b0,
    .border = 0xa3acb8,
    .leaf = 0x303743,
    .edges = { 0x525b68, 0x1668c4, 0xc8281e },
    .before = 0xc97200,
    .after = 0x008562,
    .group = 0x9345a8,
    .selection = 0x1b2028,
    .marks = { 0xc8281e, 0x806a00, 0x00758f, 0x1668c4, 0x59626e, 0xc8281e },
  },
  [DS_STYLE_DARK] = {
    .paper = 0x1d1f24,
    .text = 0xeef0f4,
    .faint_text = 0xaeb6c2,
    .purposes = { 0xa4afc0, 0xc9c25e, 0x4f9cf0, 0xe77aa5, 0x6fb4c6 },
    .machine = 0xa8a2ff,
    .border = 0x606a78,
    .leaf = 0xdde1e8,
    .edges = { 0xa0a9b6, 0x62aef5, 0xff7466 },
    .before = 0xf2a93b,
    .after = 0x35cfa2,
    .group = 0xd79aea,
    .selection = 0xffffff,
    .marks = { 0xff7466, 0xf0e442, 0x5fd4ea, 0x62aef5, 0xaeb6c2, 0xff7466 },
  },
  [DS_STYLE_PRINT] = {
    .paper = 0xffffff,
    .text = 0x000000,
    .faint_text = 0x444444,
    .purposes = { 0xffffff, 0xffffff, 0xffffff, 0xffffff, 0xffffff },
    .machine = 0x000000,
    .border = 0x777777,
    .leaf = 0x000000,
    .edges = { 0x333333, 0x000000, 0x000000 },
    .before = 0x111111,
    .after = 0x111111,
    .group = 0x333333,
    .selection = 0x000000,
    .marks = { 0x000000, 0x333333, 0x333333, 0x333333, 0x333333, 0x000000 },
  },
};

const DsTheme *
ds_theme_get (DsStyle style)
{
  return &themes[style];
}

DsColour
ds_theme_get_role_colour (const DsTheme *self, DsRole role)
{
  return role == DS_ROLE_NONE ? self->border : role < DS_ROLE_MADE ? self->before : self->after;
}

DsPen
ds_theme_get_rule (const DsTheme *self)
{
  return (DsPen){ .colour = ds_theme_fade (self, self->border, 0.5), .width = 1 };
}

DsColour
ds_theme_fade (const DsTheme *self, DsColour colour, double strength)
{
  return strength >= 1 ? colour : ds_colour_mix (self->paper, colour, strength);
}

DsColour
ds_colour_mix (DsColour from, DsColour to, double share)
{
  DsColour mixed = 0;
  for (guint shift = 0; shift < 24; shift += 8)
    mixed |= (DsColour) lround ((from >> shift & 0xff) * (1 - share) + (to >> shift & 0xff) * share)
             << shift;
  return mixed;
}
