/* The colours of a style. Each mark also has a shape, a dash or a word, so colour is never alone.
 */
#pragma once

#include "core/draw/paint/ink.h"
#include "core/draw/scene/scene.h"

typedef struct
{
  DsColour paper;
  DsColour text;
  DsColour faint_text;
  DsColour purposes[DS_N_PURPOSES]; /* A card is a tint of its own. */
  DsColour machine;
  DsColour border;
  DsColour leaf;     /* The text of constants and registers. */
  DsColour edges[3]; /* By DsEdgeKind. */
  DsColour before;   /* What a step matches. */
  DsColour after;    /* What it makes. */
  DsColour group;
  DsColour selection;
  DsColour marks[DS_N_MARKS];
} DsTheme;

const DsTheme *ds_theme_get (DsStyle style);
DsColour ds_theme_get_role_colour (const DsTheme *self, DsRole role);
/* For lines that part one thing from another. */
DsPen ds_theme_get_rule (const DsTheme *self);
/* @colour at @strength, from 0 to 1, on the paper. */
DsColour ds_theme_fade (const DsTheme *self, DsColour colour, double strength);

DsColour ds_colour_mix (DsColour from, DsColour to, double share);
