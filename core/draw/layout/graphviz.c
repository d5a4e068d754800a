/* Runs dagscope-layout. Graphviz is neither thread-safe nor cancellable, but a process is both. */
#include <math.h>

#include "core/base/error.h"
#include "core/base/process.h"
#include "core/draw/layout/grid.h"

#define DEFAULT_SECONDS 10.0
/* Past this, Graphviz takes longer than its order is worth. */
#define MAX_BOXES 500

static double
get_time_limit (void)
{
  const char *text = g_getenv ("DAGSCOPE_LAYOUT_SECONDS");
  double seconds = text ? g_ascii_strtod (text, NULL) : 0;
  return seconds > 0 ? MIN (seconds, 3600) : DEFAULT_SECONDS;
}

/* Returns: the port of the wire @index, from the middle of its head. */
static int
get_head_port (const DsGraph *self, guint index)
{
  guint head = ds_graph_wire (self, index)->head;
  guint first = index;
  guint end = index;
  while (first > 0 && ds_graph_wire (self, first - 1)->head == head)
    first--;
  while (end < self->wires->len && ds_graph_wire (self, end)->head == head)
    end++;
  return (int) (((index - first + 0.5) / (end - first) - 0.5)
                * ds_graph_box (self, head)->rect.width);
}

static GVariant *
write_request (const DsGraph *self, gboolean routed)
{
  GVariantBuilder boxes = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ii)"));
  GVariantBuilder wires = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(uuiu)"));
  for (guint i = 0; i < self->boxes->len; i++)
    g_variant_builder_add (&boxes, "(ii)", (int) ds_graph_box (self, i)->rect.width,
                           (int) ds_graph_box (self, i)->rect.height);
  for (guint i = 0; i < self->wires->len; i++)
    {
      const DsWire *wire = ds_graph_wire (self, i);
      guint length = ds_graph_box (self, wire->head)->row - ds_graph_box (self, wire->tail)->row;
      if (!wire->is_loose)
        g_variant_builder_add (&wires, "(uuiu)", wire->tail, wire->head,
                               wire->is_token || routed ? 0 : get_head_port (self, i),
                               MAX (length, 1));
    }
  return g_variant_ref_sink (g_variant_new (DS_GRAPH_REQUEST_TYPE, routed, &boxes, &wires));
}

/* Returns: (transfer full): a reply with a centre for each box, or NULL with @error set. */
static GVariant *
ask (const DsGraph *self, gboolean routed, GCancellable *cancellable, GError **error)
{
  g_autoptr (GVariant) request = write_request (self, routed);
  g_autoptr (GBytes) input = g_variant_get_data_as_bytes (request);
  g_autofree char *path = ds_helper_get_path ("dagscope-layout");
  DsLaunch launch = { .argv = (const char *[]){ path, NULL },
                      .title = "Graphviz",
                      .input = input,
                      .time_limit = get_time_limit () };
  g_autoptr (DsProcess) process = ds_process_start (&launch, error);
  g_autoptr (GBytes) output = process ? ds_process_finish (process, cancellable, error) : NULL;
  if (!output)
    return NULL;
  g_autoptr (GVariant) reply = g_variant_ref_sink (
      g_variant_new_from_bytes (G_VARIANT_TYPE (DS_GRAPH_REPLY_TYPE), output, FALSE));
  g_autoptr (GVariant) centres = g_variant_get_child_value (reply, 0);
  if (ds_process_get_status (process) != 0)
    ds_fail (error, "Graphviz stopped before it was done");
  else if (g_variant_n_children (centres) != self->boxes->len)
    ds_fail (error, "Graphviz gave no usable answer");
  else
    return g_steal_pointer (&reply);
  return NULL;
}

static DsPoint
get_centre (GVariant *reply, guint box)
{
  g_autoptr (GVariant) centres = g_variant_get_child_value (reply, 0);
  DsPoint centre;
  g_variant_get_child (centres, box, "(dd)", &centre.x, &centre.y);
  return centre;
}

DsOrder *
ds_graph_ask_graphviz (const DsGraph *self, GCancellable *cancellable, GError **error)
{
  if (self->boxes->len > MAX_BOXES || self->wires->len == 0)
    return NULL;
  g_autoptr (GVariant) reply = ask (self, FALSE, cancellable, error);
  if (!reply)
    return NULL;
  DsOrder *order = ds_order_new (self->boxes->len);
  for (guint i = 0; i < self->boxes->len; i++)
    order->seats[i] = (DsSeat){ .key = ds_seat_key (ds_graph_box (self, i)->id, DS_NO_INDEX),
                                .x = get_centre (reply, i).x,
                                .row = DS_NO_INDEX };
  ds_order_sort (order);
  return order;
}

GPtrArray *
ds_graph_draw_with_graphviz (DsGraph *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GVariant) reply = ask (self, TRUE, cancellable, error);
  if (!reply)
    return NULL;
  for (guint i = 0; i < self->boxes->len; i++)
    {
      DsRect *box = &ds_graph_box (self, i)->rect;
      box->x = round (get_centre (reply, i).x - box->width / 2);
      box->y = round (get_centre (reply, i).y - box->height / 2);
    }
  g_autoptr (GVariant) routes = g_variant_get_child_value (reply, 1);
  GPtrArray *curves = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (gsize i = 0; i < g_variant_n_children (routes); i++)
    {
      g_autoptr (GVariant) route = g_variant_get_child_value (routes, i);
      gsize n_points = 0;
      const DsPoint *points = g_variant_get_fixed_array (route, &n_points, sizeof (DsPoint));
      if (n_points >= 4 && n_points % 3 == 1)
        g_ptr_array_add (curves, g_array_append_vals (ds_curve_new (), points, n_points));
    }
  return curves;
}
