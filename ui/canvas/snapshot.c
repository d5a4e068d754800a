/* Paints the scene, and over it the legend, the minimap and any notice. */
#include <adwaita.h>
#include <math.h>

#include "core/draw/paint/legend.h"
#include "core/draw/paint/wrap.h"
#include "core/draw/scene/label.h"
#include "ui/canvas/canvas-private.h"

#define MARGIN 10
#define LEGEND_HEIGHT 28
#define MINIMAP_WIDTH 150
#define MINIMAP_HEIGHT 170
#define NOTICE_LINE 18

DsRect
ds_canvas_get_view (DsCanvas *self)
{
  int height = gtk_widget_get_height (GTK_WIDGET (self)) - (self->show_legend ? LEGEND_HEIGHT : 0);
  return (DsRect){ 0, 0, MAX (gtk_widget_get_width (GTK_WIDGET (self)), 1), MAX (height, 1) };
}

DsRect
ds_canvas_get_minimap (DsCanvas *self)
{
  DsRect view = ds_canvas_get_view (self);
  if (!self->show_minimap || !self->scene || view.width < 2 * MINIMAP_WIDTH
      || view.height < 1.5 * MINIMAP_HEIGHT)
    return (DsRect){ 0 };
  DsRect sight = ds_rect_grow (ds_camera_get_sight (self->goal, view), 2 * MARGIN);
  DsRect both = ds_rect_union (sight, self->scene->bounds);
  if (both.width < sight.width + 1 && both.height < sight.height + 1)
    return (DsRect){ 0 };
  /* A very slim picture is widened, to leave something to see and to grab. */
  DsRect frame = self->scene->frame;
  double scale = MIN (MINIMAP_WIDTH / frame.width, MINIMAP_HEIGHT / frame.height);
  double width = round (MAX (frame.width * scale, 40));
  return (DsRect){ view.width - width - 1.5 * MARGIN, 1.5 * MARGIN, width,
                   round (MAX (frame.height * scale, 40)) };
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

static DsPen
get_rule (const DsTheme *theme)
{
  return (DsPen){ ds_theme_fade (theme, theme->border, 0.5), 1 };
}

static void
paint_legend (DsCanvas *self, const DsPainter *painter)
{
  DsRect view = ds_canvas_get_view (self);
  guint legend = ds_legend_for_scene (self->scene);
  double width = view.width - 2 * MARGIN;
  double height = MAX (ds_legend_measure (legend, width).height + 6, LEGEND_HEIGHT);
  double top = view.height + LEGEND_HEIGHT - height;
  painter->ink->box (painter->ink, (DsRect){ -1, top + 0.5, view.width + 2, height }, 0,
                     painter->theme->paper, get_rule (painter->theme));
  painter->ink->push (painter->ink, (DsPoint){ MARGIN, top + 3 }, 1);
  ds_paint_legend (painter, legend, width);
  painter->ink->pop (painter->ink);
}

static DsRect
map_rect (DsRect rect, DsRect frame, DsRect map, double least)
{
  double across = map.width / frame.width;
  double down = map.height / frame.height;
  return (DsRect){ map.x + (rect.x - frame.x) * across, map.y + (rect.y - frame.y) * down,
                   MAX (rect.width * across, least), MAX (rect.height * down, least) };
}

static void
paint_minimap (DsCanvas *self, const DsPainter *painter, DsRect map)
{
  DsInk *ink = painter->ink;
  const DsTheme *theme = painter->theme;
  const DsScene *scene = self->scene;
  ink->box (ink, ds_rect_grow (map, 4.5), 5, theme->paper, get_rule (theme));

  DsRect sight = map_rect (ds_camera_get_sight (self->camera, ds_canvas_get_view (self)),
                           scene->frame, map, 3);
  double left = CLAMP (sight.x, map.x, map.x + map.width);
  double top = CLAMP (sight.y, map.y, map.y + map.height);
  sight = (DsRect){ left, top, CLAMP (sight.x + sight.width, left, map.x + map.width) - left,
                    CLAMP (sight.y + sight.height, top, map.y + map.height) - top };
  ink->box (ink, sight, 0, ds_theme_fade (theme, theme->edges[DS_EDGE_CHAIN], 0.1), DS_NO_PEN);
  for (int stressed = FALSE; stressed <= TRUE; stressed++)
    for (guint i = 0; i < scene->nodes->len; i++)
      {
        const DsSceneNode *node = ds_scene_node (scene, i);
        gboolean selected = node->card->id == ds_canvas_get_selected (self);
        if ((selected || node->role) == stressed)
          ink->box (ink, map_rect (node->box, scene->frame, map, stressed ? 3 : 1), 0,
                    selected ? theme->selection : ds_theme_get_role_colour (theme, node->role),
                    DS_NO_PEN);
      }
  ink->box (ink, sight, 0, DS_NO_COLOUR, (DsPen){ theme->edges[DS_EDGE_CHAIN], 1 });
}

/* Returns: where the next one goes. */
static double
paint_notice (DsCanvas *self, const DsPainter *painter, const char *text, DsColour colour,
              double top)
{
  DsFont font = { 12, colour, .prose = TRUE };
  g_autofree char *clean = ds_label_clean (text, G_MAXUINT);
  g_autoptr (GPtrArray) lines = ds_text_wrap (
      clean, font, MAX (ds_canvas_get_view (self).width - MINIMAP_WIDTH - 6 * MARGIN, 160));
  DsRect box = { MARGIN + 0.5, top + 0.5, 0, lines->len * NOTICE_LINE + 8 };
  for (guint i = 0; i < lines->len; i++)
    box.width = MAX (box.width, ceil (ds_text_measure (lines->pdata[i], font)) + 2 * MARGIN);
  painter->ink->box (painter->ink, box, 6, painter->theme->paper, get_rule (painter->theme));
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
  if (scene && scene->n_hidden)
    {
      g_autofree char *text = g_strdup_printf ("Showing %u of %u nodes", scene->nodes->len,
                                               scene->nodes->len + scene->n_hidden);
      top = paint_notice (self, painter, text, theme->faint_text, top);
    }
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
  DsRect minimap = ds_canvas_get_minimap (self);
  if (scene)
    paint_scene (self, painter);
  if (scene && minimap.width > 0)
    paint_minimap (self, &painter, minimap);
  if (scene && self->show_legend)
    paint_legend (self, &painter);
  paint_notices (self, &painter, scene);
  if (gtk_widget_has_visible_focus (widget))
    cairo.ink.box (
        &cairo.ink, ds_rect_grow (area, -1), 0, DS_NO_COLOUR,
        (DsPen){ ds_theme_fade (painter.theme, painter.theme->edges[DS_EDGE_CHAIN], 0.5), 2 });
  cairo_destroy (cr);
}
