/* Runs dagscope-layout. Graphviz is neither thread-safe nor cancellable, but a process is both. */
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
write_request (const DsGraph *self)
{
  GVariantBuilder boxes = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ii)"));
  GVariantBuilder wires = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(uiuiu)"));
  for (guint i = 0; i < self->boxes->len; i++)
    g_variant_builder_add (&boxes, "(ii)", (int) ds_graph_box (self, i)->rect.width,
                           (int) ds_graph_box (self, i)->rect.height);
  for (guint i = 0; i < self->wires->len; i++)
    {
      const DsWire *wire = ds_graph_wire (self, i);
      if (!wire->is_loose)
        g_variant_builder_add (&wires, "(uiuiu)", wire->tail, 0, wire->head,
                               wire->is_token ? 0 : get_head_port (self, i),
                               ds_graph_box (self, wire->head)->row
                                   - ds_graph_box (self, wire->tail)->row);
    }
  return g_variant_ref_sink (g_variant_new (DS_GRAPH_REQUEST_TYPE, &boxes, &wires));
}

static DsOrder *
read_reply (const DsGraph *self, GBytes *bytes, GError **error)
{
  g_autoptr (GVariant) reply = g_variant_ref_sink (
      g_variant_new_from_bytes (G_VARIANT_TYPE (DS_GRAPH_REPLY_TYPE), bytes, FALSE));
  gsize n_centres = 0;
  const double *centres = g_variant_get_fixed_array (reply, &n_centres, sizeof (double));
  if (n_centres != self->boxes->len)
    {
      ds_fail (error, "Graphviz gave no usable answer");
      return NULL;
    }
  DsOrder *order = ds_order_new (n_centres);
  for (guint i = 0; i < n_centres; i++)
    order->seats[i] = (DsSeat){ .key = ds_seat_key (ds_graph_box (self, i)->id, DS_NO_INDEX),
                                .x = centres[i],
                                .row = DS_NO_INDEX };
  ds_order_sort (order);
  return order;
}

DsOrder *
ds_graph_ask_graphviz (const DsGraph *self, GCancellable *cancellable, GError **error)
{
  if (self->boxes->len > MAX_BOXES || self->wires->len == 0)
    return NULL;
  g_autoptr (GVariant) request = write_request (self);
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
  if (ds_process_get_status (process) == 0)
    return read_reply (self, output, error);
  ds_fail (error, "Graphviz stopped before it was done");
  return NULL;
}
