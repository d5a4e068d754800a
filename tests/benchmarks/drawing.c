/* Steps through every run of some files as the window does. Prints how well the pictures keep
 * their order, the crossings against a fresh layout, and the processor time to make and paint a
 * step. */
#include <time.h>

#include "core/document/document.h"
#include "core/draw/paint/painter.h"
#include "core/draw/stage.h"
#include "tests/benchmarks/crossings.h"

#define WIDTH 1280
#define HEIGHT 720

typedef struct
{
  guint pairs;
  guint kept;
  guint crossings;
  guint fresh_crossings;
  GArray *frames; /* In milliseconds. */
  DsInk *ink;
} Tally;

static DsScene *
get_scene (DsStage *stage, guint position, DsBeat beat)
{
  return ds_stage_get_scene (stage, &(DsShot){ .position = position, .beat = beat }, NULL, NULL);
}

/* Returns: (nullable): what @node is after the step, if the step leaves it alone. */
static const DsSceneNode *
find_untouched (const DsSceneNode *node, const DsScene *match, const DsScene *result)
{
  const DsSceneNode *matched = ds_scene_find (match, node->card->id);
  const DsSceneNode *later = ds_scene_find (result, node->card->id);
  return matched && later && !matched->role && !later->role ? later : NULL;
}

/* The pairs that share a row in the picture before, whether or not they still do. */
static void
count_kept (Tally *tally, const DsScene *before, const DsScene *match, const DsScene *result)
{
  for (guint i = 0; i < before->nodes->len; i++)
    for (guint k = 0; k < before->nodes->len; k++)
      {
        const DsSceneNode *left = ds_scene_node (before, i);
        const DsSceneNode *right = ds_scene_node (before, k);
        if (left->box.y != right->box.y || left->box.x >= right->box.x
            || !(left = find_untouched (left, match, result))
            || !(right = find_untouched (right, match, result)))
          continue;
        tally->pairs++;
        tally->kept += ds_rect_centre (left->box).x < ds_rect_centre (right->box).x;
      }
}

/* Lays out the DAG at @position with no regard to the steps around it. */
static guint
count_fresh_crossings (DsTrace *trace, guint position)
{
  g_autoptr (DsTrace) alone =
      ds_trace_new (ds_trace_get_info (trace), ds_trace_get_dag (trace, position));
  g_autoptr (DsStage) stage = ds_stage_new (alone, DS_SCOPE_AUTO, DS_DIRECTION_DOWN);
  g_autoptr (DsScene) scene = get_scene (stage, 0, DS_BEAT_PLAIN);
  return count_crossings (scene);
}

/* At the lowest zoom that has every detail, where a frame holds the most. */
static void
paint (DsInk *ink, const DsScene *scene)
{
  DsPainter painter = ds_painter (ink, DS_STYLE_LIGHT, NULL);
  DsPoint centre = ds_rect_centre (scene->action);
  double zoom = painter.zoom = DS_ZOOM_DETAIL;
  painter.clip = (DsRect){ centre.x - WIDTH / zoom / 2, centre.y - HEIGHT / zoom / 2, WIDTH / zoom,
                           HEIGHT / zoom };
  ink->box (ink, (DsRect){ 0, 0, WIDTH, HEIGHT }, 0, painter.theme->paper, DS_NO_PEN);
  ink->push (ink, (DsPoint){ -painter.clip.x * zoom, -painter.clip.y * zoom }, zoom);
  ds_paint_scene (&painter, scene);
  ink->pop (ink);
}

static DsScene *
time_step (Tally *tally, DsStage *stage, guint position, DsBeat beat)
{
  clock_t start = clock ();
  DsScene *scene = get_scene (stage, position, beat);
  paint (tally->ink, scene);
  double elapsed = 1000.0 * (double) (clock () - start) / CLOCKS_PER_SEC;
  g_array_append_val (tally->frames, elapsed);
  return scene;
}

static void
walk (Tally *tally, DsTrace *trace)
{
  g_autoptr (DsStage) stage = ds_stage_new (trace, DS_SCOPE_AUTO, DS_DIRECTION_DOWN);
  g_autoptr (DsScene) before = get_scene (stage, 0, DS_BEAT_RESULT);
  paint (tally->ink, before);
  guint n_steps = ds_trace_get_n_steps (trace);
  for (guint position = 1; position <= n_steps; position++)
    {
      g_autoptr (DsScene) match = time_step (tally, stage, position, DS_BEAT_MATCH);
      DsScene *result = time_step (tally, stage, position, DS_BEAT_RESULT);
      count_kept (tally, before, match, result);
      ds_scene_unref (before);
      before = result;
    }
  if (before->n_hidden == 0)
    {
      tally->crossings += count_crossings (before);
      tally->fresh_crossings += count_fresh_crossings (trace, n_steps);
    }
}

static gboolean
walk_file (Tally *tally, const char *path, GError **error)
{
  g_autoptr (DsDocument) document = ds_document_new_for_path (path, NULL);
  if (!ds_document_index (document, NULL, error))
    return FALSE;
  for (guint i = 0; i < ds_document_get_n_runs (document); i++)
    {
      g_autoptr (DsTrace) trace = ds_document_get_trace (document, i, DS_DETAIL_FULL, NULL, error);
      if (!trace)
        return FALSE;
      walk (tally, trace);
    }
  return TRUE;
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static void
report (const Tally *tally)
{
  guint n_frames = tally->frames->len;
  g_array_sort (tally->frames, compare_times);
  g_print ("order: %.1f%% of %u pairs of untouched nodes in a row keep theirs\n",
           100.0 * tally->kept / tally->pairs, tally->pairs);
  g_print ("crossings at the last step: %u, and %u in a fresh layout\n", tally->crossings,
           tally->fresh_crossings);
  g_print ("frame: median %.1f ms, 99th percentile %.1f ms, worst %.1f ms, of %u beats\n",
           g_array_index (tally->frames, double, n_frames / 2),
           g_array_index (tally->frames, double, n_frames * 99 / 100),
           g_array_index (tally->frames, double, n_frames - 1), n_frames);
}

int
main (int argc, char **argv)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (surface);
  g_autoptr (DsTypesetter) typesetter = ds_typesetter_new ();
  DsCairoInk cairo = ds_cairo_ink (cr, typesetter);
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (double));
  Tally tally = { .frames = frames, .ink = &cairo.ink };
  g_autoptr (GError) error = NULL;
  for (int i = 1; i < argc && !error; i++)
    walk_file (&tally, argv[i], &error);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  if (error || frames->len == 0)
    {
      g_printerr ("%s\n", error ? error->message : "Usage: benchmark-drawing FILE-WITH-STEPS...");
      return 2;
    }
  report (&tally);
  return 0;
}
