#include "core/draw/formats/trim.h"

#include <math.h>

#include "core/draw/paint/legend.h"
#include "core/draw/paint/wrap.h"

#define MARGIN 20
#define MIN_WIDTH 480
#define RULE_SPACE 10
/* On a wider figure, the caption and the legend grow, so that they can be read when it is fitted.
 */
#define NATURAL_WIDTH 1000.0

#define SLIDE_WIDTH 1280
#define SLIDE_HEIGHT 720
#define SLIDE_MARGIN 36
#define SLIDE_TOP 20
#define SLIDE_CAPTION_HEIGHT 112
#define SLIDE_FOOTER_HEIGHT 72

void
ds_paint_rule (const DsPainter *painter, DsPoint from, DsPoint to)
{
  painter->ink->lines (painter->ink, (DsPoint[]){ from, to }, 2, DS_NO_COLOUR,
                       ds_theme_get_rule (painter->theme));
}

/* @ink is NULL to measure. Returns: where the next paragraph starts. */
static double
write_paragraph (DsInk *ink, const char *text, DsFont font, DsRect place, guint max_lines)
{
  g_autoptr (GPtrArray) lines = ds_text_wrap_short (text, font, place.width, max_lines);
  double height = round (font.size * 1.45);
  for (guint i = 0; ink && i < lines->len; i++)
    ink->text (ink, (DsPoint){ place.x, place.y + (i + 0.5) * height }, lines->pdata[i], font);
  return place.y + lines->len * height;
}

/* Returns: its height, before scaling. */
static double
write_caption (const DsTrim *self, DsInk *ink, const DsSheet *sheet)
{
  const DsTheme *theme = ds_theme_get (self->options->style);
  DsRect place = { .width = self->area.width / self->scale };
  place.y = write_paragraph (ink, self->title, (DsFont){ 11, theme->faint_text, .prose = TRUE },
                             place, G_MAXUINT);
  place.y =
      write_paragraph (ink, sheet->heading,
                       (DsFont){ 16, theme->text, .bold = TRUE, .prose = TRUE }, place, G_MAXUINT);
  return write_paragraph (ink, sheet->text, (DsFont){ 13, theme->text, .prose = TRUE }, place,
                          G_MAXUINT)
         + RULE_SPACE;
}

DsTrim
ds_trim_for_figure (const DsExportOptions *options, const char *title, DsRect picture,
                    const GArray *sheets)
{
  DsTrim self = { .options = options,
                  .title = title,
                  .area = { MARGIN, MARGIN, ceil (picture.width), ceil (picture.height) } };
  double top = 0;
  double bottom = 0;
  if (!options->bare)
    self.area.width = MAX (self.area.width, MIN_WIDTH);
  self.scale = CLAMP (round (self.area.width / NATURAL_WIDTH * 4) / 4, 1, 4);
  for (guint i = 0; i < sheets->len && !options->bare; i++)
    {
      const DsSheet *sheet = &g_array_index (sheets, DsSheet, i);
      DsRect legend = ds_legend_measure (sheet->legend, self.area.width / self.scale);
      top = MAX (top, ceil (write_caption (&self, NULL, sheet) * self.scale));
      bottom = MAX (bottom, ceil ((legend.height + 2 * RULE_SPACE) * self.scale));
    }
  self.area.y += top;
  self.size = (DsRect){ 0, 0, self.area.width + 2 * MARGIN,
                        self.area.y + self.area.height + bottom + MARGIN };
  return self;
}

static void
paint_figure (const DsTrim *self, const DsPainter *painter, const DsSheet *sheet)
{
  DsInk *ink = painter->ink;
  double width = self->area.width / self->scale;
  ink->push (ink, (DsPoint){ MARGIN, MARGIN }, self->scale);
  write_caption (self, ink, sheet);
  ink->pop (ink);
  ink->push (ink,
             (DsPoint){ MARGIN, self->area.y + self->area.height + 2 * RULE_SPACE * self->scale },
             self->scale);
  ds_paint_rule (painter, (DsPoint){ 0, -RULE_SPACE + 0.5 }, (DsPoint){ width, -RULE_SPACE + 0.5 });
  ds_paint_legend (painter, sheet->legend, width);
  ink->pop (ink);
}

DsTrim
ds_trim_for_slide (const DsExportOptions *options, const char *title)
{
  DsRect size = { 0, 0, SLIDE_WIDTH, SLIDE_HEIGHT };
  DsRect area = ds_rect_grow (size, -MARGIN);
  if (!options->bare)
    {
      area.y = SLIDE_CAPTION_HEIGHT;
      area.height = SLIDE_HEIGHT - SLIDE_CAPTION_HEIGHT - SLIDE_FOOTER_HEIGHT;
    }
  return (DsTrim){ .options = options, .title = title, .size = size, .area = area };
}

static void
paint_footer (const DsTrim *self, const DsPainter *painter, const DsSheet *sheet)
{
  DsInk *ink = painter->ink;
  const DsTheme *theme = painter->theme;
  double width = SLIDE_WIDTH - 2 * SLIDE_MARGIN;
  double top = SLIDE_HEIGHT - SLIDE_FOOTER_HEIGHT;
  DsFont font = { .size = 14, .colour = theme->faint_text, .align = DS_ALIGN_END, .prose = TRUE };
  g_autoptr (GPtrArray) title = ds_text_wrap_short (self->title, font, 0.4 * width, 1);
  ds_paint_rule (painter, (DsPoint){ SLIDE_MARGIN, top + 0.5 },
                 (DsPoint){ SLIDE_MARGIN + width, top + 0.5 });
  if (sheet->source)
    ink->text (ink, (DsPoint){ SLIDE_MARGIN, top + 20 }, sheet->source,
               (DsFont){ .size = 16, .colour = theme->text });
  if (title->len > 0)
    {
      ink->text (ink, (DsPoint){ SLIDE_MARGIN + width, top + 49 }, title->pdata[0], font);
      width -= ds_text_measure (title->pdata[0], font) + MARGIN;
    }
  ink->push (ink, (DsPoint){ SLIDE_MARGIN, top + 35 }, DS_SLIDE_SCALE);
  ds_paint_legend (painter, ds_legend_shorten (sheet->legend, width / DS_SLIDE_SCALE), G_MAXDOUBLE);
  ink->pop (ink);
}

static void
paint_slide (const DsTrim *self, const DsPainter *painter, const DsSheet *sheet)
{
  DsColour colour = painter->theme->text;
  DsRect place = { .x = SLIDE_MARGIN, .y = SLIDE_TOP, .width = SLIDE_WIDTH - 2 * SLIDE_MARGIN };
  place.y = write_paragraph (painter->ink, sheet->heading,
                             (DsFont){ 26, colour, .bold = TRUE, .prose = TRUE }, place, 1);
  write_paragraph (painter->ink, sheet->text, (DsFont){ 18, colour, .prose = TRUE }, place, 2);
  paint_footer (self, painter, sheet);
}

void
ds_trim_paint (const DsTrim *self, const DsPainter *painter, const DsSheet *sheet)
{
  if (self->options->bare)
    return;
  if (self->options->slide)
    paint_slide (self, painter, sheet);
  else
    paint_figure (self, painter, sheet);
}
