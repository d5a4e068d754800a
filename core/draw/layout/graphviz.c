/* Runs dagscope-layout. Graphviz is neither thread-safe nor cancellable, but a process is both. */
#include <errno.h>
#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/base/error.h"
#include "core/base/helper.h"
#include "core/draw/layout/graph.h"

#define DEFAULT_SECONDS 10.0
/* Past this, Graphviz would only use up the time limit. */
#define MAX_BOXES 3000U

typedef struct
{
  GSubprocess *process;
  gboolean done;
  gboolean timed_out;
  GBytes *output;
} Run;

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

/* The request goes in a file, as a pipe to a helper that has died would raise SIGPIPE. */
static GSubprocess *
spawn (GVariant *request, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  int input = memfd_create ("layout", MFD_CLOEXEC);
  gssize size = (gssize) g_variant_get_size (request);
  g_subprocess_launcher_take_stdin_fd (launcher, input);
  if (input < 0 || pwrite (input, g_variant_get_data (request), size, 0) != size)
    {
      ds_fail (error, "the graph cannot be handed to Graphviz (%s)", g_strerror (errno));
      return NULL;
    }
  g_autofree char *path = ds_helper_get_path ("dagscope-layout");
  return g_subprocess_launcher_spawn (launcher, error, path, NULL);
}

static void
on_finished (GObject *source, GAsyncResult *result, gpointer data)
{
  Run *run = data;
  g_subprocess_communicate_finish (run->process, result, &run->output, NULL, NULL);
  run->done = TRUE;
}

static gboolean
on_time_limit (gpointer data)
{
  Run *run = data;
  run->timed_out = TRUE;
  g_subprocess_force_exit (run->process);
  return G_SOURCE_REMOVE;
}

static void
wait_for (Run *run, double seconds, GCancellable *cancellable)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  g_autoptr (GSource) timer = g_timeout_source_new ((guint) (seconds * 1000));
  g_main_context_push_thread_default (context);
  g_source_set_callback (timer, on_time_limit, run, NULL);
  g_source_attach (timer, context);
  g_subprocess_communicate_async (run->process, NULL, cancellable, on_finished, run);
  while (!run->done)
    g_main_context_iteration (context, TRUE);
  g_source_destroy (timer);
  g_subprocess_force_exit (run->process);
  /* A cancelled exchange leaves callbacks behind, which hold references. */
  while (g_main_context_iteration (context, FALSE))
    ;
  g_main_context_pop_thread_default (context);
}

gboolean
ds_graph_place_with_graphviz (DsGraph *self, GCancellable *cancellable, GError **error)
{
  if (self->boxes->len > MAX_BOXES)
    return ds_fail (error, "Graphviz is too slow past %u nodes", MAX_BOXES);
  g_autoptr (GVariant) request = write_request (self);
  g_autoptr (GSubprocess) process = spawn (request, error);
  if (!process)
    return FALSE;

  Run run = { process };
  double seconds = get_time_limit ();
  wait_for (&run, seconds, cancellable);
  g_autoptr (GBytes) output = run.output;
  if (run.timed_out)
    return ds_fail (error, "Graphviz took more than %g s", seconds);
  if (!output || !g_subprocess_get_successful (process))
    return ds_fail (error, "Graphviz stopped before it was done");
  return read_reply (self, output, error);
}
