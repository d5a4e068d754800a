#include "core/draw/formats/page.h"

#include <math.h>

#include "core/draw/paint/legend.h"
#include "core/draw/paint/wrap.h"
#include "core/draw/scene/label.h"

#define MARGIN 20
#define MIN_WIDTH 480
#define PANEL_GAP 40
#define PANEL_LABEL_HEIGHT 28
#define RULE_SPACE 10
/* On a wider page, the caption and the legend grow, so that they can be read when it is fitted. */
#define NATURAL_WIDTH 1000.0
#define TITLE_COLUMNS 200

struct _DsPages
{
  const DsExportOptions *options;
  DsStage *stage;
  guint n_pages;
  guint n_panels;
  char *title;
  DsRect panel;  /* The size of each. */
  double width;  /* Within the margins. */
  double scale;  /* Of the caption and the legend. */
  double top;    /* The height of the tallest caption. */
  double bottom; /* And of the tallest legend. */
};

/* What a page has, apart from its pictures. */
typedef struct
{
  char *heading;
  char *text;
  guint legend;
} Trim;

static void
clear_trim (gpointer data)
{
  g_free (((Trim *) data)->heading);
  g_free (((Trim *) data)->text);
}

void
ds_export_report_problem (const DsExportOptions *options, const DsScene *scene, gboolean *reported)
{
  if (*reported || !scene->problem || !options->on_problem)
    return;
  options->on_problem (scene->problem, options->problem_data);
  *reported = TRUE;
}

DsStage *
ds_stage_new_for_export (DsTrace *trace, const DsExportOptions *options)
{
  return ds_stage_new (trace, options->whole   ? DS_SCOPE_WHOLE
                              : options->focus ? DS_SCOPE_FOCUS
                                               : DS_SCOPE_AUTO);
}

char *
ds_caption_describe_run (const DsTrace *trace)
{
  const DsTraceInfo *info = ds_trace_get_info (trace);
  g_autoptr (GString) text = g_string_new (info->title);
  if (!info->target_is_guess)
    g_string_append_printf (text, "%s%s", text->len ? " · " : "",
                            ds_target_get_name (info->target));
  if (info->replayed)
    g_string_append (text, " · from LLVM's log");
  return ds_label_clean (text->str, TITLE_COLUMNS);
}

char *
ds_caption_describe_scene (const DsScene *scene)
{
  GString *text = g_string_new (scene->sentence);
  if (scene->n_hidden)
    g_string_append_printf (text, " Showing %u of %u nodes.", scene->nodes->len,
                            scene->nodes->len + scene->n_hidden);
  if (scene->problem)
    g_string_append_printf (text, " %s", scene->problem);
  g_autofree char *raw = g_string_free (text, FALSE);
  return ds_label_clean (g_strchug (raw), G_MAXUINT);
}

static GPtrArray *
get_scenes (DsPages *self, guint index, GCancellable *cancellable, GError **error)
{
  const DsExportOptions *options = self->options;
  guint position = options->extent == DS_EXTENT_ALL ? index : options->position;
  g_autoptr (GPtrArray) scenes = g_ptr_array_new_with_free_func ((GDestroyNotify) ds_scene_unref);
  for (guint i = 0; i < self->n_panels; i++)
    {
      DsBeat beat = self->n_panels == 1 ? options->beat : i == 0 ? DS_BEAT_MATCH : DS_BEAT_RESULT;
      DsScene *scene = ds_stage_get_scene (self->stage, position, beat, cancellable, error);
      if (!scene)
        return NULL;
      g_ptr_array_add (scenes, scene);
    }
  return g_steal_pointer (&scenes);
}

GPtrArray *
ds_pages_get_scenes (DsPages *self, guint index)
{
  return get_scenes (self, index, NULL, NULL);
}

static Trim
get_trim (const GPtrArray *scenes)
{
  const DsScene *last = scenes->pdata[scenes->len - 1];
  return (Trim){ g_strdup (last->heading), ds_caption_describe_scene (last),
                 ds_legend_for_scene (scenes->pdata[0]) | ds_legend_for_scene (last) };
}

/* Returns: the part of the layout that each panel of the page shows. */
static DsRect
get_view (const DsPages *self, const GPtrArray *scenes)
{
  const DsScene *first = scenes->pdata[0];
  const DsScene *last = scenes->pdata[scenes->len - 1];
  return self->n_pages > 1 ? first->frame : ds_rect_union (first->bounds, last->bounds);
}

/* @ink is NULL to measure. Returns: where the next paragraph starts. */
static double
write_paragraph (DsInk *ink, const char *text, DsFont font, double y, double width)
{
  g_autoptr (GPtrArray) lines = ds_text_wrap (text, font, width);
  double height = round (font.size * 1.5);
  for (guint i = 0; ink && i < lines->len; i++)
    ink->text (ink, (DsPoint){ 0, y + (i + 0.5) * height }, lines->pdata[i], font);
  return y + lines->len * height;
}

/* Returns: its height, before scaling. */
static double
write_caption (const DsPages *self, DsInk *ink, const Trim *trim)
{
  const DsTheme *theme = ds_theme_get (self->options->style);
  double width = self->width / self->scale;
  double y = write_paragraph (ink, self->title, (DsFont){ 11, theme->faint_text, .prose = TRUE }, 0,
                              width);
  y = write_paragraph (ink, trim->heading, (DsFont){ 16, theme->text, .bold = TRUE, .prose = TRUE },
                       y, width);
  return write_paragraph (ink, trim->text, (DsFont){ 13, theme->text, .prose = TRUE }, y, width)
         + RULE_SPACE;
}

static void
measure_trims (DsPages *self, const GArray *trims)
{
  self->width = ceil (self->n_panels * self->panel.width + (self->n_panels - 1) * PANEL_GAP);
  self->scale = 1;
  if (self->options->bare)
    return;
  self->width = MAX (self->width, MIN_WIDTH);
  self->scale = CLAMP (round (self->width / NATURAL_WIDTH * 4) / 4, 1, 4);
  for (guint i = 0; i < trims->len; i++)
    {
      const Trim *trim = &g_array_index (trims, Trim, i);
      self->top = MAX (self->top, ceil (write_caption (self, NULL, trim) * self->scale));
      self->bottom = MAX (self->bottom,
                          ceil ((ds_legend_measure (trim->legend, self->width / self->scale).height
                                 + 2 * RULE_SPACE)
                                * self->scale));
    }
}

DsPages *
ds_pages_new (DsTrace *trace, const DsExportOptions *options, GCancellable *cancellable,
              GError **error)
{
  g_autoptr (DsPages) self = g_new0 (DsPages, 1);
  self->options = options;
  self->stage = ds_stage_new_for_export (trace, options);
  self->n_pages = options->extent == DS_EXTENT_ALL ? ds_trace_get_n_steps (trace) + 1 : 1;
  self->n_panels = options->extent == DS_EXTENT_PAIR && options->position > 0 ? 2 : 1;
  self->title = ds_caption_describe_run (trace);

  g_autoptr (GArray) trims = g_array_new (FALSE, FALSE, sizeof (Trim));
  g_array_set_clear_func (trims, clear_trim);
  gboolean reported = FALSE;
  for (guint i = 0; i < self->n_pages; i++)
    {
      g_autoptr (GPtrArray) scenes = get_scenes (self, i, cancellable, error);
      if (!scenes)
        return NULL;
      Trim trim = get_trim (scenes);
      DsRect view = get_view (self, scenes);
      g_array_append_val (trims, trim);
      self->panel =
          ds_rect_union (self->panel, (DsRect){ 0, 0, ceil (view.width), ceil (view.height) });
      ds_export_report_problem (options, scenes->pdata[0], &reported);
    }
  measure_trims (self, trims);
  return g_steal_pointer (&self);
}

void
ds_pages_free (DsPages *self)
{
  ds_stage_unref (self->stage);
  g_free (self->title);
  g_free (self);
}

guint
ds_pages_get_length (const DsPages *self)
{
  return self->n_pages;
}

static double
get_label_height (const DsPages *self)
{
  return self->n_panels > 1 ? PANEL_LABEL_HEIGHT * self->scale : 0;
}

DsRect
ds_pages_get_size (const DsPages *self)
{
  return (DsRect){ 0, 0, self->width + 2 * MARGIN,
                   self->top + get_label_height (self) + self->panel.height + self->bottom
                       + 2 * MARGIN };
}

const char *
ds_pages_get_title (const DsPages *self)
{
  return self->title;
}

static void
paint_rule (const DsPainter *painter, DsPoint from, DsPoint to)
{
  painter->ink->lines (painter->ink, (DsPoint[]){ from, to }, 2, DS_NO_COLOUR,
                       (DsPen){ ds_theme_fade (painter->theme, painter->theme->border, 0.5), 1 });
}

static void
paint_panels (const DsPages *self, const DsPainter *painter, const GPtrArray *scenes)
{
  DsInk *ink = painter->ink;
  DsRect view = get_view (self, scenes);
  double width = (self->width - (self->n_panels - 1) * PANEL_GAP) / self->n_panels;
  double label = get_label_height (self);
  for (guint i = 0; i < scenes->len; i++)
    {
      DsPoint top = { MARGIN + i * (width + PANEL_GAP) + width / 2, MARGIN + self->top };
      double left = top.x - (width + PANEL_GAP) / 2;
      if (scenes->len > 1)
        ink->text (
            ink, (DsPoint){ top.x, top.y + label / 2 }, i ? "After" : "Before",
            (DsFont){ 13 * self->scale, painter->theme->faint_text, DS_ALIGN_MIDDLE, TRUE, TRUE });
      if (i > 0)
        paint_rule (painter, (DsPoint){ left, top.y },
                    (DsPoint){ left, top.y + label + self->panel.height });
      /* Half a pixel puts the cards' borders on whole pixels. */
      ink->push (ink,
                 (DsPoint){ round (top.x - ds_rect_centre (view).x) + 0.5,
                            round (top.y + label - view.y) + 0.5 },
                 1);
      ds_paint_scene (painter, scenes->pdata[i]);
      ink->pop (ink);
    }
}

void
ds_pages_paint (DsPages *self, guint index, DsInk *ink)
{
  DsPainter painter = ds_painter (ink, self->options->style, self->options->overlay);
  DsRect size = ds_pages_get_size (self);
  g_autoptr (GPtrArray) scenes = ds_pages_get_scenes (self, index);
  ink->box (ink, size, 0, painter.theme->paper, DS_NO_PEN);
  paint_panels (self, &painter, scenes);
  if (self->options->bare)
    return;

  Trim trim = get_trim (scenes);
  double width = self->width / self->scale;
  ink->push (ink, (DsPoint){ MARGIN, MARGIN }, self->scale);
  write_caption (self, ink, &trim);
  ink->pop (ink);
  ink->push (
      ink, (DsPoint){ MARGIN, size.height - MARGIN - self->bottom + 2 * RULE_SPACE * self->scale },
      self->scale);
  paint_rule (&painter, (DsPoint){ 0, -RULE_SPACE + 0.5 }, (DsPoint){ width, -RULE_SPACE + 0.5 });
  ds_paint_legend (&painter, trim.legend, width);
  ink->pop (ink);
  clear_trim (&trim);
}
