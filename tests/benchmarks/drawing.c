/* Steps through every run of some files as the window does. Prints how well the pictures keep
 * their order, the crossings against a fresh layout, and the processor time to make and paint a
 * step. */
#include <math.h>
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
  DsStageScope scope;
  GArray *areas; /* These two as a multiple of those of a fresh layout. */
  GArray *lengths;
  GArray *layouts; /* These two are in milliseconds. */
  GArray *frames;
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

static double
measure_area (const DsScene *scene)
{
  return scene->bounds.width * scene->bounds.height;
}

static double
measure_edges (const DsScene *scene)
{
  double length = 1;
  for (guint i = 0; i < scene->edges->len; i++)
    for (guint k = 1; k < DS_WAY_LENGTH && !ds_scene_edge (scene, i)->latent; k++)
      {
        const DsPoint *points = ds_scene_edge (scene, i)->way.points;
        length += hypot (points[k].x - points[k - 1].x, points[k].y - points[k - 1].y);
      }
  return length;
}

/* Sets the last picture against the same DAG, laid out with no regard to the steps before it. */
static void
compare_with_fresh (Tally *tally, DsTrace *trace, DsStage *stage)
{
  guint last = ds_trace_get_n_steps (trace);
  g_autoptr (DsTrace) alone =
      ds_trace_new (ds_trace_get_info (trace), ds_trace_get_dag (trace, last));
  g_autoptr (DsStage) fresh_stage = ds_stage_new (alone, tally->scope, DS_DIRECTION_DOWN);
  g_autoptr (DsScene) fresh = get_scene (fresh_stage, 0, DS_BEAT_PLAIN);
  g_autoptr (DsScene) scene = get_scene (stage, last, DS_BEAT_PLAIN);
  tally->crossings += count_crossings (scene);
  tally->fresh_crossings += count_crossings (fresh);
  g_array_append_vals (tally->areas, &(double){ measure_area (scene) / measure_area (fresh) }, 1);
  g_array_append_vals (tally->lengths, &(double){ measure_edges (scene) / measure_edges (fresh) },
                       1);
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

static void
note_time (GArray *times, clock_t start)
{
  double elapsed = 1000.0 * (double) (clock () - start) / CLOCKS_PER_SEC;
  g_array_append_val (times, elapsed);
}

/* The window may show a part, which takes the longest. Returns: (transfer full): the whole. */
static DsScene *
time_step (Tally *tally, DsStage *stage, guint position, DsBeat beat)
{
  DsShot shot = { .position = position, .beat = beat, .room = { 0, 0, WIDTH, HEIGHT } };
  clock_t start = clock ();
  g_autoptr (DsScene) scene = ds_stage_get_scene (stage, &shot, NULL, NULL);
  note_time (tally->layouts, start);
  start = clock ();
  paint (tally->ink, scene);
  note_time (tally->frames, start);
  return ds_scene_ref (scene->overview ? scene->overview : scene);
}

static void
walk (Tally *tally, DsTrace *trace)
{
  g_autoptr (DsStage) stage = ds_stage_new (trace, tally->scope, DS_DIRECTION_DOWN);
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
  if (before->n_hidden == 0 && n_steps > 0)
    compare_with_fresh (tally, trace, stage);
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
compare_doubles (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
find_percentile (GArray *values, guint percent)
{
  g_array_sort (values, compare_doubles);
  return values->len ? g_array_index (values, double, (values->len - 1) * percent / 100) : NAN;
}

static void
report_times (const char *name, GArray *times)
{
  g_print ("%s: median %.1f ms, 99th percentile %.1f ms, worst %.1f ms, of %u beats\n", name,
           find_percentile (times, 50), find_percentile (times, 99), find_percentile (times, 100),
           times->len);
}

static void
report (const Tally *tally)
{
  g_print ("order: %.1f%% of %u pairs of untouched nodes in a row keep theirs\n",
           100.0 * tally->kept / tally->pairs, tally->pairs);
  g_print ("crossings at the last step: %u, and %u in a fresh layout\n", tally->crossings,
           tally->fresh_crossings);
  g_print ("against it, at the ninth decile: %.2f times the area, %.2f times the length of edges\n",
           find_percentile (tally->areas, 90), find_percentile (tally->lengths, 90));
  report_times ("layout", tally->layouts);
  report_times ("painting", tally->frames);
}

int
main (int argc, char **argv)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (surface);
  g_autoptr (DsTypesetter) typesetter = ds_typesetter_new ();
  DsCairoInk cairo = ds_cairo_ink (cr, typesetter);
  g_autoptr (GArray) layouts = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) areas = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) lengths = g_array_new (FALSE, FALSE, sizeof (double));
  gboolean whole = argc > 1 && strcmp (argv[1], "--whole") == 0;
  Tally tally = { .scope = whole ? DS_SCOPE_WHOLE : DS_SCOPE_AUTO,
                  .areas = areas,
                  .lengths = lengths,
                  .layouts = layouts,
                  .frames = frames,
                  .ink = &cairo.ink };
  g_autoptr (GError) error = NULL;
  for (int i = 1 + whole; i < argc && !error; i++)
    walk_file (&tally, argv[i], &error);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  if (error || frames->len == 0)
    {
      g_printerr ("%s\n",
                  error ? error->message : "Usage: benchmark-drawing [--whole] FILE-WITH-STEPS...");
      return 2;
    }
  report (&tally);
  return 0;
}
