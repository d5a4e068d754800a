/* What is drawn, and where. */
#include <glib/gstdio.h>

#include "core/draw/layout/spacing.h"
#include "core/draw/scene/blend.h"
#include "tests/draw/suites.h"
#include "tests/support/random-dag.h"

#define N_NUMBERS 4
#define MAX_NUMBER 9

static DsTrace *
combine_random (guint32 seed, guint size)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (DsDag) dag = ds_random_dag (random, size, FALSE);
  return combine_dag (dag, "random");
}

/* For each two numbers, a demand, or else a wish with a weight. */
typedef struct
{
  int gaps[N_NUMBERS][N_NUMBERS];
  int weights[N_NUMBERS][N_NUMBERS];
} Wishes;

static gint64
price (const Wishes *wishes, const gint64 *numbers)
{
  gint64 cost = 0;
  for (guint i = 0; i < N_NUMBERS; i++)
    for (guint k = i + 1; k < N_NUMBERS; k++)
      {
        gint64 excess = numbers[k] - numbers[i] - wishes->gaps[i][k];
        cost += wishes->weights[i][k] ? ABS (excess) * wishes->weights[i][k] : (excess < 0) * 1000;
      }
  return cost;
}

static gint64
find_least_price (const Wishes *wishes, gint64 *numbers, guint next)
{
  gint64 least = G_MAXINT64;
  if (next == N_NUMBERS)
    return price (wishes, numbers);
  for (numbers[next] = -MAX_NUMBER; numbers[next] <= MAX_NUMBER; numbers[next]++)
    {
      gint64 cost = find_least_price (wishes, numbers, next + 1);
      least = MIN (least, cost);
    }
  return least;
}

static void
test_spacing_is_optimal (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  for (guint round = 0; round < 100; round++)
    {
      g_autoptr (DsSpacing) spacing = ds_spacing_new (N_NUMBERS);
      Wishes wishes = { 0 };
      for (guint k = 1; k < N_NUMBERS; k++)
        for (guint i = 0; i < k; i++)
          {
            int gap = wishes.gaps[i][k] = g_rand_int_range (random, -3, 4);
            if ((wishes.weights[i][k] = g_rand_int_range (random, 0, 4)))
              ds_spacing_align (spacing, i, k, gap, 0, wishes.weights[i][k]);
            else
              ds_spacing_demand (spacing, i, k, gap);
          }
      g_autofree gint64 *found = ds_spacing_solve (spacing);
      g_assert_cmpint (price (&wishes, found), ==,
                       find_least_price (&wishes, (gint64[N_NUMBERS]){ 0 }, 1));
    }
}

static void
assert_edge_is_clear (const DsScene *scene, const DsSceneEdge *edge)
{
  const DsPoint *points = edge->way.points;
  g_assert_true (
      ds_rect_contains (ds_rect_grow (ds_scene_find (scene, edge->source)->box, 1), points[0]));
  g_assert_true (ds_rect_contains (ds_rect_grow (ds_scene_find (scene, edge->user)->box, 1),
                                   points[DS_WAY_LENGTH - 1]));
  for (guint i = 1; i < DS_WAY_LENGTH; i++)
    {
      DsRect piece = ds_rect_union ((DsRect){ points[i - 1].x, points[i - 1].y, 0.1, 0.1 },
                                    (DsRect){ points[i].x, points[i].y, 0.1, 0.1 });
      for (guint k = 0; k < scene->nodes->len; k++)
        g_assert_false (ds_rect_overlaps (piece, ds_rect_grow (ds_scene_node (scene, k)->box, -1)));
    }
}

/* No card is on another, no edge goes through one, and data arrives in the order of its ports. */
static void
assert_is_clear (const DsScene *scene)
{
  for (guint i = 0; i < scene->nodes->len; i++)
    for (guint k = 0; k < i; k++)
      g_assert_false (
          ds_rect_overlaps (ds_scene_node (scene, i)->box, ds_scene_node (scene, k)->box));
  const DsSceneEdge *last = NULL;
  for (guint i = 0; i < scene->edges->len; i++)
    {
      const DsSceneEdge *edge = ds_scene_edge (scene, i);
      if (edge->is_loose || edge->former)
        continue;
      assert_edge_is_clear (scene, edge);
      if (edge->kind != DS_EDGE_DATA)
        continue;
      if (last && last->ref.user == edge->ref.user)
        g_assert_cmpfloat (ds_way_turn (last->way, scene->direction).points[DS_WAY_LENGTH - 1].x, <,
                           ds_way_turn (edge->way, scene->direction).points[DS_WAY_LENGTH - 1].x);
      last = edge;
    }
}

static void
assert_same_places (const DsScene *a, const DsScene *b)
{
  g_assert_cmpuint (a->nodes->len, ==, b->nodes->len);
  for (guint i = 0; i < a->nodes->len; i++)
    g_assert_cmpmem (&ds_scene_node (a, i)->box, sizeof (DsRect), &ds_scene_node (b, i)->box,
                     sizeof (DsRect));
}

static void
test_any_way_there (void)
{
  for (guint32 seed = 1; seed <= 4; seed++)
    {
      g_autoptr (DsTrace) trace = combine_random (seed, 20);
      DsStageScope scope = seed % 2 ? DS_SCOPE_AUTO : DS_SCOPE_WHOLE;
      DsDirection direction = seed > 2 ? DS_DIRECTION_RIGHT : DS_DIRECTION_DOWN;
      g_autoptr (DsStage) walked = ds_stage_new (trace, scope, direction);
      g_autoptr (DsStage) jumped = ds_stage_new (trace, scope, direction);
      guint n_steps = ds_trace_get_n_steps (trace);
      g_autoptr (GPtrArray) scenes =
          g_ptr_array_new_with_free_func ((GDestroyNotify) ds_scene_unref);
      for (guint position = 0; position <= n_steps; position++)
        {
          g_ptr_array_add (scenes, get_scene (walked, position, DS_BEAT_RESULT));
          assert_is_clear (scenes->pdata[position]);
        }
      for (guint position = n_steps + 1; position-- > 0;)
        {
          g_autoptr (DsScene) scene = get_scene (jumped, position, DS_BEAT_RESULT);
          g_assert_null (scene->problem);
          assert_same_places (scenes->pdata[position], scene);
        }
    }
}

static void
test_is_tight (void)
{
  g_autoptr (DsTrace) trace = combine_example ("store-merge");
  guint last = ds_trace_get_n_steps (trace);
  g_autoptr (DsTrace) alone =
      ds_trace_new (ds_trace_get_info (trace), ds_trace_get_dag (trace, last));
  g_autoptr (DsScene) stepped = draw_trace (trace, DS_SCOPE_WHOLE, last, DS_BEAT_PLAIN);
  g_autoptr (DsScene) fresh = draw_trace (alone, DS_SCOPE_WHOLE, 0, DS_BEAT_PLAIN);
  g_assert_cmpfloat (stepped->bounds.width * stepped->bounds.height, <=,
                     1.1 * fresh->bounds.width * fresh->bounds.height);
}

/* When the swap is over, what stays has not moved. When the glide is, all is in its new place. */
static void
test_swap_is_still (void)
{
  g_autoptr (DsTrace) trace = combine_random (3, 20);
  g_autoptr (DsStage) stage = ds_stage_new (trace, DS_SCOPE_AUTO, DS_DIRECTION_DOWN);
  for (guint position = 1; position <= ds_trace_get_n_steps (trace); position++)
    {
      g_autoptr (DsScene) match = get_scene (stage, position, DS_BEAT_MATCH);
      g_autoptr (DsScene) result = get_scene (stage, position, DS_BEAT_RESULT);
      DsPoint shift;
      g_assert_true (ds_scene_measure_shift (match, result, DS_NO_ID, &shift));
      g_autoptr (DsScene) swapped = ds_scene_blend (match, shift, result, 1, 0);
      g_autoptr (DsScene) shut = ds_scene_blend (match, shift, result, 1, 1);
      for (guint i = 0; i < swapped->nodes->len; i++)
        {
          const DsSceneNode *node = ds_scene_node (swapped, i);
          const DsSceneNode *old = ds_scene_find (match, node->card->id);
          DsRect place =
              ds_rect_move ((old ? old : ds_scene_find (match, node->origin))->box, shift);
          g_assert_nonnull (ds_scene_find (result, node->card->id));
          g_assert_cmpfloat (ds_rect_centre (node->box).x, ==, ds_rect_centre (place).x);
          g_assert_cmpfloat (node->box.y, ==, place.y);
        }
      assert_same_places (shut, result);
    }
}

static void
test_peers_share_a_row (void)
{
  g_autoptr (DsScene) scene = draw_dump ("t0: ch,glue = EntryToken\n"
                                         "t1: i64,ch = CopyFromReg t0, Register:i64 %0\n"
                                         "t2: i32,ch = CopyFromReg t0, Register:i32 %1\n"
                                         "t3: i32 = ctpop t2\n"
                                         "t4: i32 = bswap t3\n"
                                         "t5: i64 = add t1, Constant:i64<8>\n"
                                         "t6: i64 = add t1, Constant:i64<4>\n"
                                         "t7: ch = store<(store (s32))> t0, t2, t5, undef:i64\n"
                                         "t8: ch = store<(store (s32))> t0, t4, t1, undef:i64\n"
                                         "t9: ch = store<(store (s32))> t0, t3, t6, undef:i64\n"
                                         "t10: ch = TokenFactor t7, t8, t9\n",
                                         DS_SCOPE_AUTO);
  const guint32 by_address[] = { 8, 9, 7 };
  for (guint i = 1; i < G_N_ELEMENTS (by_address); i++)
    {
      DsRect left = ds_scene_find (scene, by_address[i - 1])->box;
      g_assert_cmpfloat (left.y, ==, ds_scene_find (scene, by_address[i])->box.y);
      g_assert_cmpfloat (left.x, <, ds_scene_find (scene, by_address[i])->box.x);
    }
  g_assert_cmpfloat (ds_scene_find (scene, 1)->box.y, ==, ds_scene_find (scene, 2)->box.y);
}

static void
test_next_pass_follows_on (void)
{
  g_autoptr (DsTrace) first = combine_random (2, 30);
  guint last = ds_trace_get_n_steps (first);
  g_autoptr (DsTrace) second =
      ds_trace_new (ds_trace_get_info (first), ds_trace_get_dag (first, last));
  g_autoptr (DsTimeline) timeline = ds_timeline_new (first);
  ds_timeline_add_pass (timeline, second);
  g_autoptr (DsStage) stage = ds_stage_new_for_pass (timeline, 1, DS_SCOPE_AUTO, DS_DIRECTION_DOWN);
  g_autoptr (DsScene) start = get_scene (stage, 0, DS_BEAT_PLAIN);
  g_autoptr (DsScene) end = draw_trace (first, DS_SCOPE_AUTO, last, DS_BEAT_PLAIN);
  assert_same_places (end, start);
}

/* Returns: the most nodes that any first beat puts in a group of @kind. */
static guint
count_grouped (const char *example, DsEffectKinds kind)
{
  g_autoptr (DsTrace) trace = combine_example (example);
  g_autoptr (DsStage) stage = ds_stage_new (trace, DS_SCOPE_AUTO, DS_DIRECTION_DOWN);
  guint most = 0;
  for (guint position = 1; position <= ds_trace_get_n_steps (trace); position++)
    {
      g_autoptr (DsScene) scene = get_scene (stage, position, DS_BEAT_MATCH);
      guint count = 0;
      for (guint i = 0; i < scene->nodes->len; i++)
        count += ds_scene_node (scene, i)->group == kind;
      most = MAX (most, count);
    }
  return most;
}

static void
test_highlights (void)
{
  g_assert_cmpuint (count_grouped ("store-merge", DS_EFFECT_MERGED_STORES), ==, 4);
  g_assert_cmpuint (count_grouped ("folded-load", DS_EFFECT_FOLDED_LOAD), >=, 2);
  g_assert_cmpuint (count_grouped ("folded-load", DS_EFFECT_MERGED_STORES), ==, 0);
  g_autoptr (DsTrace) trace = combine_example ("chain-move");
  g_autoptr (DsScene) scene = draw_trace (trace, DS_SCOPE_AUTO, 1, DS_BEAT_RESULT);
  guint n_moved = 0;
  for (guint i = 0; i < scene->edges->len; i++)
    n_moved += ds_scene_edge (scene, i)->moved && ds_scene_edge (scene, i)->kind == DS_EDGE_CHAIN;
  g_assert_cmpuint (n_moved, >, 0);
}

static void
test_large_dag_is_focused (void)
{
  g_autoptr (DsTrace) trace = combine_random (7, 1500);
  g_autoptr (DsStage) stage = ds_stage_new (trace, DS_SCOPE_AUTO, DS_DIRECTION_DOWN);
  g_autoptr (GArray) stubs = g_array_new (FALSE, FALSE, sizeof (guint32));
  DsShot shot = {
    .position = 5, .beat = DS_BEAT_RESULT, .room = { 0, 0, 800, 500 }, .expanded = stubs
  };
  g_autoptr (DsScene) scene = ds_stage_get_scene (stage, &shot, NULL, NULL);
  g_assert_true (ds_rect_fits (scene->bounds, shot.room));
  g_assert_cmpuint (scene->n_hidden, >, 0);
  assert_is_clear (scene);
  for (guint i = 0; i < scene->nodes->len; i++)
    if (ds_scene_node (scene, i)->hidden_users > 0)
      g_array_append_val (stubs, ds_scene_node (scene, i)->card->id);
  g_autoptr (DsScene) wider = ds_stage_get_scene (stage, &shot, NULL, NULL);
  g_assert_cmpuint (wider->nodes->len, >, scene->nodes->len);
}

static void
assert_survives_helper (const char *script, const char *problem)
{
  g_autofree char *helper = scratch_file ("dagscope-layout", script);
  g_autofree char *folder = g_path_get_dirname (helper);
  g_autofree char *helpers = g_strdup (g_getenv ("DAGSCOPE_HELPERS"));
  g_assert_cmpint (g_chmod (helper, 0700), ==, 0);
  g_setenv ("DAGSCOPE_HELPERS", folder, TRUE);
  g_autoptr (DsTrace) trace = combine_example ("store-merge");
  g_autoptr (DsScene) scene = draw_trace (trace, DS_SCOPE_WHOLE, 0, DS_BEAT_PLAIN);
  g_setenv ("DAGSCOPE_HELPERS", helpers, TRUE);
  assert_contains (scene->problem, problem);
  g_assert_cmpuint (scene->nodes->len, ==, 10);
  assert_is_clear (scene);
}

static void
test_helper_fails (void)
{
  assert_survives_helper ("#!/bin/sh\nexit 3\n", "stopped");
  assert_survives_helper ("#!/bin/sh\necho nonsense\n", "no usable answer");
  g_setenv ("DAGSCOPE_LAYOUT_SECONDS", "0.05", TRUE);
  assert_survives_helper ("#!/bin/sh\nexec sleep 60\n", "took more than");
  g_unsetenv ("DAGSCOPE_LAYOUT_SECONDS");
}

void
add_scene_tests (void)
{
  g_test_add_func ("/scene/spacing-is-optimal", test_spacing_is_optimal);
  g_test_add_func ("/scene/any-way-there", test_any_way_there);
  g_test_add_func ("/scene/is-tight", test_is_tight);
  g_test_add_func ("/scene/swap-is-still", test_swap_is_still);
  g_test_add_func ("/scene/peers-share-a-row", test_peers_share_a_row);
  g_test_add_func ("/scene/next-pass-follows-on", test_next_pass_follows_on);
  g_test_add_func ("/scene/highlights", test_highlights);
  g_test_add_func ("/scene/large-dag-is-focused", test_large_dag_is_focused);
  g_test_add_func ("/scene/helper-fails", test_helper_fails);
}
