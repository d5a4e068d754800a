/* Paints the map of the function's blocks, and takes clicks on it. */
#include <math.h>

#include "ui/model/flow.h"
#include "ui/widgets/pane.h"

static DsFlowPart *
get_flow (gpointer area)
{
  return g_object_get_data (area, "flow");
}

/* Of the map, in the widget. Half a pixel puts its borders on whole pixels. */
static DsPoint
get_origin (GtkWidget *area)
{
  DsRect bounds = get_flow (area)->map->bounds;
  return (DsPoint){ round (MAX (gtk_widget_get_width (area) - bounds.width, 0) / 2 - bounds.x)
                        + 0.5,
                    round (-bounds.y) + 0.5 };
}

static guint
get_current (const DsFlowPart *flow)
{
  return flow->part.session->block - flow->map->flow->first;
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer typesetter)
{
  const DsFlowPart *flow = get_flow (area);
  DsCairoInk cairo = ds_cairo_ink (cr, typesetter);
  gboolean is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  DsPainter painter = ds_painter (&cairo.ink, is_dark ? DS_STYLE_DARK : DS_STYLE_LIGHT, NULL);
  cairo.ink.box (&cairo.ink, (DsRect){ 0, 0, width, height }, 0, painter.theme->paper, DS_NO_PEN);
  if (!flow->map)
    return;
  cairo.ink.push (&cairo.ink, get_origin (GTK_WIDGET (area)), 1);
  ds_paint_flow_map (&painter, flow->map, get_current (flow), flow->value);
  cairo.ink.pop (&cairo.ink);
}

static int
pick (GtkWidget *area, double x, double y)
{
  const DsFlowMap *map = get_flow (area)->map;
  return map ? ds_flow_map_pick (map, ds_point_subtract ((DsPoint){ x, y }, get_origin (area)))
             : -1;
}

static void
on_click (GtkWidget *area, int n_presses, double x, double y)
{
  int index = pick (area, x, y);
  if (index >= 0)
    ds_widget_do (area, "enter-block", g_variant_new_uint32 (index));
}

static gboolean
on_query_tooltip (GtkWidget *area, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  int index = pick (area, x, y);
  if (index < 0)
    return FALSE;
  DsBlockEntry entry = ds_flow_block (get_flow (area)->map->flow, index)->entry;
  g_autofree char *text = g_strdup_printf ("%s %s", entry.block, entry.name);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
scroll_to_current (GtkWidget *area)
{
  const DsFlowPart *flow = get_flow (area);
  GtkScrolledWindow *scroller =
      GTK_SCROLLED_WINDOW (gtk_widget_get_ancestor (area, GTK_TYPE_SCROLLED_WINDOW));
  if (!scroller || !flow->map || get_current (flow) >= flow->map->boxes->len)
    return;
  DsRect box = ds_rect_move (g_array_index (flow->map->boxes, DsRect, get_current (flow)),
                             get_origin (area));
  box = ds_rect_grow (box, 2 * box.height);
  gtk_adjustment_clamp_page (gtk_scrolled_window_get_hadjustment (scroller), box.x,
                             box.x + box.width);
  gtk_adjustment_clamp_page (gtk_scrolled_window_get_vadjustment (scroller), box.y,
                             box.y + box.height);
}

static void
show_map (GtkWidget *area)
{
  const DsFlowMap *map = get_flow (area)->map;
  g_object_set (area, "content-width", map ? (int) map->bounds.width : 0, "content-height",
                map ? (int) map->bounds.height : 0, NULL);
  gtk_widget_queue_draw (area);
  scroll_to_current (area);
}

void
ds_flow_pane_set_up (DsPane *self, DsModel *model)
{
  GtkWidget *area = ds_widget_find (self, "flow_map");
  GtkGesture *click = gtk_gesture_click_new ();
  g_object_set_data (G_OBJECT (area), "flow", model->flow);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw, ds_typesetter_new (),
                                  (GDestroyNotify) ds_typesetter_free);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_click), area);
  gtk_widget_add_controller (area, GTK_EVENT_CONTROLLER (click));
  g_signal_connect (area, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  g_signal_connect (area, "resize", G_CALLBACK (scroll_to_current), NULL);
  g_signal_connect_object (model->flow, "notify", G_CALLBACK (show_map), area, G_CONNECT_SWAPPED);
  g_signal_connect_object (model->session, "notify::block", G_CALLBACK (show_map), area,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), area, G_CONNECT_SWAPPED);
  show_map (area);
}
