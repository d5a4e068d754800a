/* Keeps the canvas and the session in step. */
#include "ui/canvas/canvas.h"
#include "ui/model/comparer.h"
#include "ui/model/marks.h"
#include "ui/widgets/pane.h"

static DsModel *
get_model (DsCanvas *canvas)
{
  return g_object_get_data (G_OBJECT (canvas), "model");
}

static void
on_selected (DsCanvas *canvas)
{
  ds_model_do (get_model (canvas), "select", "u", ds_canvas_get_selected (canvas));
}

static void
on_node_activated (DsCanvas *canvas, guint id)
{
  ds_model_do (get_model (canvas), "activate-node", "u", id);
}

static void
on_context_menu (DsCanvas *canvas, guint id, double x, double y, GtkWidget *pane)
{
  GtkPopover *menu = ds_widget_find (pane, "node_menu");
  ds_model_do (get_model (canvas), "select", "u", id);
  gtk_widget_translate_coordinates (GTK_WIDGET (canvas), pane, x, y, &x, &y);
  gtk_popover_set_pointing_to (menu, &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  gtk_popover_popup (menu);
}

static void
show_place (DsCanvas *canvas)
{
  const DsSession *session = get_model (canvas)->session;
  const DsComparer *comparer = get_model (canvas)->comparer;
  DsPlace place = comparer->alignment ? ds_comparer_get_place (comparer, 0) : session->place;
  ds_canvas_set_timeline (canvas, session->timeline);
  ds_canvas_show (canvas, session->trace, place.moment.position, place.beat);
  ds_canvas_set_selected (canvas, session->selected);
}

static void
show_other_side (DsCanvas *canvas)
{
  const DsComparer *comparer = get_model (canvas)->comparer;
  DsTimeline *timeline = comparer->alignment ? comparer->alignment->timelines[1] : NULL;
  DsPlace place = timeline ? ds_comparer_get_place (comparer, 1) : (DsPlace){ 0 };
  ds_canvas_set_timeline (canvas, timeline);
  ds_canvas_show (canvas, timeline ? ds_timeline_get_pass (timeline, place.moment.pass) : NULL,
                  place.moment.position, place.beat);
}

static void
show_marks (DsCanvas *canvas)
{
  const DsMarks *marks = get_model (canvas)->marks;
  for (guint kind = 0; kind < DS_N_MARKS; kind++)
    {
      const GArray *nodes = marks->nodes[kind];
      const GArray *edges = marks->edges[kind];
      ds_canvas_set_nodes (canvas, kind, (gconstpointer) nodes->data, nodes->len);
      ds_canvas_set_edges (canvas, kind, (gconstpointer) edges->data, edges->len);
    }
  ds_canvas_set_values (canvas, (gconstpointer) marks->values->data, marks->values->len);
}

static void
show_notable (DsCanvas *canvas)
{
  ds_canvas_reveal (canvas, get_model (canvas)->marks->notable);
}

static void
follow (DsCanvas *canvas, void (*show) (DsCanvas *), gpointer part, const char *signal)
{
  g_signal_connect_object (part, signal, G_CALLBACK (show), canvas, G_CONNECT_SWAPPED);
  show (canvas);
}

void
ds_picture_pane_set_up (DsPane *self, DsModel *model)
{
  DsCanvas *canvas = ds_widget_find (self, "canvas");
  DsCanvas *other = ds_widget_find (self, "other_canvas");
  g_object_set_data (G_OBJECT (canvas), "model", model);
  g_object_set_data (G_OBJECT (other), "model", model);
  follow (canvas, show_place, model->session, "notify::position");
  follow (canvas, show_place, model->session, "notify::selected");
  follow (canvas, show_place, model->comparer, "notify::alignment");
  follow (canvas, show_marks, model->marks, "notify");
  follow (canvas, show_notable, model->marks, "notify::notable");
  follow (other, show_other_side, model->session, "notify::position");
  follow (other, show_other_side, model->comparer, "notify::alignment");
  g_signal_connect (canvas, "notify::selected", G_CALLBACK (on_selected), NULL);
  g_signal_connect (canvas, "node-activated", G_CALLBACK (on_node_activated), NULL);
  g_signal_connect (canvas, "context-menu", G_CALLBACK (on_context_menu), self);
  /* The focus would stay in the hidden menu, and no key would work. */
  g_signal_connect_object (ds_widget_find (self, "node_menu"), "closed",
                           G_CALLBACK (gtk_widget_grab_focus), canvas, G_CONNECT_SWAPPED);
}
