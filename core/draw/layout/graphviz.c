/* Runs dagscope-layout. Graphviz is neither thread-safe nor cancellable, but a process is both. */
#include <math.h>

#include "core/base/error.h"
#include "core/base/process.h"
#include "core/draw/layout/graph.h"

#define DEFAULT_SECONDS 10.0
/* Past this, Graphviz would only use up the time limit. */
#define MAX_BOXES 3000U

static double
get_time_limit (void)
{
  const char *text = g_getenv ("DAGSCOPE_LAYOUT_SECONDS");
  double seconds = text ? g_ascii_strtod (text, NULL) : 0;
  return seconds > 0 ? MIN (seconds, 3600) : DEFAULT_SECONDS;
}

static GVariant *
write_request (const DsGraph *self)
{
  GVariantBuilder boxes = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ii)"));
  GVariantBuilder wires = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(uiuiu)"));
  for (guint i = 0; i < self->boxes->len; i++)
    g_variant_builder_add (&boxes, "(ii)", (int) ds_graph_box (self, i)->width,
                           (int) ds_graph_box (self, i)->height);
  for (guint i = 0; i < self->wires->len; i++)
    {
      const DsWire *wire = ds_graph_wire (self, i);
      g_variant_builder_add (&wires, "(uiuiu)", wire->tail, wire->tail_port, wire->head,
                             wire->head_port, wire->weight);
    }
  return g_variant_ref_sink (g_variant_new (DS_GRAPH_REQUEST_TYPE, &boxes, &wires));
}

static gboolean
read_reply (DsGraph *self, GBytes *bytes, GError **error)
{
  g_autoptr (GVariant) reply = g_variant_ref_sink (
      g_variant_new_from_bytes (G_VARIANT_TYPE (DS_GRAPH_REPLY_TYPE), bytes, FALSE));
  g_autoptr (GVariant) boxes = g_variant_get_child_value (reply, 0);
  g_autoptr (GVariant) curves = g_variant_get_child_value (reply, 1);
  gsize n_centres = 0;
  const DsPoint *centres = g_variant_get_fixed_array (boxes, &n_centres, sizeof (DsPoint));
  if (n_centres != self->boxes->len || g_variant_n_children (curves) != self->wires->len)
    return ds_fail (error, "Graphviz gave no usable answer");

  for (guint i = 0; i < n_centres; i++)
    {
      DsRect *box = ds_graph_box (self, i);
      box->x = round (centres[i].x - box->width / 2);
      box->y = round (centres[i].y - box->height / 2);
    }
  for (guint i = 0; i < self->wires->len; i++)
    {
      g_autoptr (GVariant) curve = g_variant_get_child_value (curves, i);
      gsize n_points = 0;
      const DsPoint *points = g_variant_get_fixed_array (curve, &n_points, sizeof (DsPoint));
      if (n_points >= 4 && n_points % 3 == 1)
        ds_graph_wire (self, i)->curve = g_array_append_vals (ds_curve_new (), points, n_points);
    }
  return TRUE;
}

gboolean
ds_graph_place_with_graphviz (DsGraph *self, GCancellable *cancellable, GError **error)
{
  if (self->boxes->len > MAX_BOXES)
    return ds_fail (error, "Graphviz is too slow past %u nodes", MAX_BOXES);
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
    return FALSE;
  if (ds_process_get_status (process) != 0)
    return ds_fail (error, "Graphviz stopped before it was done");
  return read_reply (self, output, error);
}
