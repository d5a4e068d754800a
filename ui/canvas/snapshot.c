/* Paints the scene, and over it the legend, the guides and any notice. */
#include <adwaita.h>
#include <math.h>

#include "core/draw/paint/legend.h"
#include "core/draw/paint/wrap.h"
#include "core/draw/scene/label.h"
#include "ui/canvas/canvas-private.h"

#define MARGIN 10
#define LEGEND_HEIGHT 28
#define NOTICE_LINE 18

DsRect
ds_canvas_get_view (DsCanvas *self)
{
  int height = gtk_widget_get_height (GTK_WIDGET (self)) - (self->show_legend ? LEGEND_HEIGHT : 0);
  return (DsRect){ 0, 0, MAX (gtk_widget_get_width (GTK_WIDGET (self)), 1), MAX (height, 1) };
}

static void
paint_scene (DsCanvas *self, DsPainter painter)
{
  DsRect view = ds_canvas_get_view (self);
  DsRect origin = ds_camera_to_widget (self->camera, view, (DsRect){ 0 });
  painter.zoom = self->camera.zoom;
  painter.clip = ds_camera_get_sight (self->camera, view);
  painter.hovered = self->hovered;
  /* Half a pixel puts the cards' borders on whole pixels, at the natural size. */
  painter.ink->push (painter.ink, (DsPoint){ round (origin.x) + 0.5, round (origin.y) + 0.5 },
                     painter.zoom);
  ds_paint_scene (&painter, self->glide.frame ? self->glide.frame : self->scene);
  painter.ink->pop (painter.ink);
}

/* At its right end it says how much a focus shows. */
static void
paint_legend (DsCanvas *self, const DsPainter *painter)
{
  const DsScene *scene = self->scene;
  DsRect view = ds_canvas_get_view (self);
  DsFont font = {
    .size = 11, .colour = painter->theme->faint_text, .align = DS_ALIGN_END, .prose = TRUE
  };
  g_autofree char *count = scene->n_hidden ? g_strdup_printf ("%u of %u nodes", scene->n_shown,
                                                              scene->n_shown + scene->n_hidden)
                                           : g_strdup ("");
  painter->ink->box (painter->ink, (DsRect){ -1, view.height + 0.5, view.width + 2, LEGEND_HEIGHT },
                     0, painter->theme->paper, ds_theme_get_rule (painter->theme));
  painter->ink->text (painter->ink,
                      (DsPoint){ view.width - MARGIN, view.height + LEGEND_HEIGHT / 2.0 }, count,
                      font);
  painter->ink->push (painter->ink, (DsPoint){ MARGIN, view.height + 3 }, 1);
  ds_paint_legend (painter,
                   ds_legend_shorten (ds_legend_for_scene (scene),
                                      view.width - 3 * MARGIN - ds_text_measure (count, font)),
                   G_MAXDOUBLE);
  painter->ink->pop (painter->ink);
}

/* Returns: where the next one goes. */
static double
paint_notice (DsCanvas *self, const DsPainter *painter, const char *text, DsColour colour,
              double top)
{
  DsFont font = { 12, colour, .prose = TRUE };
  g_autofree char *clean = ds_label_clean (text, G_MAXUINT);
  g_autoptr (GPtrArray) lines = ds_text_wrap (
      clean, font,
      MAX (ds_canvas_get_view (self).width - ds_canvas_get_map_width (self) - 4 * MARGIN, 160));
  DsRect box = { MARGIN + 0.5, top + 0.5, 0, lines->len * NOTICE_LINE + 8 };
  for (guint i = 0; i < lines->len; i++)
    box.width = MAX (box.width, ceil (ds_text_measure (lines->pdata[i], font)) + 2 * MARGIN);
  painter->ink->box (painter->ink, box, 6, painter->theme->paper,
                     ds_theme_get_rule (painter->theme));
  for (guint i = 0; i < lines->len; i++)
    painter->ink->text (painter->ink, (DsPoint){ 2 * MARGIN, top + 4 + (i + 0.5) * NOTICE_LINE },
                        lines->pdata[i], font);
  return top + box.height + 4;
}

static void
paint_notices (DsCanvas *self, const DsPainter *painter, const DsScene *scene)
{
  const DsTheme *theme = painter->theme;
  double top = MARGIN;
  if (scene && scene->problem)
    top = paint_notice (self, painter, scene->problem, theme->marks[DS_MARK_BLOCKER], top);
  if (self->slow)
    paint_notice (self, painter, "Laying out…", theme->faint_text, top);
}

void
ds_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  DsCanvas *self = DS_CANVAS (widget);
  DsRect area = { 0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget) };
  cairo_t *cr =
      gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, area.width, area.height));
  DsCairoInk cairo = ds_cairo_ink (cr, self->typesetter);
  DsPainter painter =
      ds_painter (&cairo.ink,
                  adw_style_manager_get_dark (adw_style_manager_get_default ()) ? DS_STYLE_DARK
                                                                                : DS_STYLE_LIGHT,
                  self->overlay);
  cairo.ink.box (&cairo.ink, area, 0, painter.theme->paper, DS_NO_PEN);

  /* Another run's picture must not pass for this one's for long. */
  const DsScene *scene = self->is_stale && self->slow ? NULL : self->scene;
  if (scene)
    {
      paint_scene (self, painter);
      ds_canvas_paint_guides (self, &painter);
    }
  if (scene && self->show_legend)
    paint_legend (self, &painter);
  paint_notices (self, &painter, scene);
  if (gtk_widget_has_visible_focus (widget))
    cairo.ink.box (
        &cairo.ink, ds_rect_grow (area, -1), 0, DS_NO_COLOUR,
        (DsPen){ ds_theme_fade (painter.theme, painter.theme->edges[DS_EDGE_CHAIN], 0.25), 2 });
  cairo_destroy (cr);
}
