/* What is drawn, and where. */
#include <glib/gstdio.h>

#include "core/draw/stage.h"
#include "tests/draw/suites.h"
#include "tests/support/random-dag.h"

static DsScene *
get_scene (DsStage *stage, guint position, DsBeat beat)
{
  DsScene *scene = ds_stage_get_scene (stage, position, beat, NULL, NULL);
  g_assert_nonnull (scene);
  return scene;
}

static DsTrace *
combine_random (guint32 seed, guint size)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (DsDag) dag = ds_random_dag (random, size, FALSE);
  return combine_dag (dag, "random");
}

static void
assert_no_overlap (const DsScene *scene)
{
  for (guint i = 0; i < scene->nodes->len; i++)
    for (guint k = 0; k < i; k++)
      {
        DsRect a = ds_scene_node (scene, i)->box;
        DsRect b = ds_scene_node (scene, k)->box;
        g_assert_true (a.x + a.width <= b.x || b.x + b.width <= a.x || a.y + a.height <= b.y
                       || b.y + b.height <= a.y);
      }
}

static void
assert_same_places (const DsScene *a, const DsScene *b, gboolean untouched_only)
{
  for (guint i = 0; i < a->nodes->len; i++)
    {
      const DsSceneNode *here = ds_scene_node (a, i);
      const DsSceneNode *there = ds_scene_find (b, here->card->id);
      if (untouched_only && (!there || here->role || there->role))
        continue;
      g_assert_nonnull (there);
      g_assert_cmpfloat (here->box.x + here->box.width / 2, ==,
                         there->box.x + there->box.width / 2);
      g_assert_cmpfloat (here->box.y + here->box.height / 2, ==,
                         there->box.y + there->box.height / 2);
    }
}

static void
test_holds_still (void)
{
  for (guint32 seed = 1; seed <= 4; seed++)
    {
      g_autoptr (DsTrace) trace = combine_random (seed, 20);
      g_autoptr (DsStage) walked = ds_stage_new (trace, DS_SCOPE_AUTO);
      guint n_steps = ds_trace_get_n_steps (trace);
      for (guint position = 1; position <= n_steps; position++)
        {
          g_autoptr (DsScene) match = get_scene (walked, position, DS_BEAT_MATCH);
          g_autoptr (DsScene) result = get_scene (walked, position, DS_BEAT_RESULT);
          g_assert_null (result->problem);
          assert_same_places (match, result, TRUE);
          assert_no_overlap (match);
          assert_no_overlap (result);
        }
      g_autoptr (DsStage) jumped = ds_stage_new (trace, DS_SCOPE_AUTO);
      g_autoptr (DsScene) by_steps = get_scene (walked, n_steps, DS_BEAT_RESULT);
      g_autoptr (DsScene) at_once = get_scene (jumped, n_steps, DS_BEAT_RESULT);
      assert_same_places (by_steps, at_once, FALSE);
    }
}

/* Returns: the most nodes that any first beat puts in a group of @kind. */
static guint
count_grouped (const char *example, DsEffectKinds kind)
{
  g_autoptr (DsTrace) trace = combine_example (example);
  g_autoptr (DsStage) stage = ds_stage_new (trace, DS_SCOPE_AUTO);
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
  g_autoptr (DsStage) stage = ds_stage_new (trace, DS_SCOPE_AUTO);
  g_autoptr (DsScene) scene = get_scene (stage, 1, DS_BEAT_RESULT);
  guint n_moved = 0;
  for (guint i = 0; i < scene->edges->len; i++)
    n_moved += ds_scene_edge (scene, i)->moved && ds_scene_edge (scene, i)->kind == DS_EDGE_CHAIN;
  g_assert_cmpuint (n_moved, >, 0);
}

static void
test_large_dag_is_focused (void)
{
  g_autoptr (DsTrace) trace = combine_random (7, 1500);
  g_autoptr (DsStage) stage = ds_stage_new (trace, DS_SCOPE_AUTO);
  g_autoptr (DsScene) scene = get_scene (stage, 5, DS_BEAT_RESULT);
  g_assert_cmpuint (scene->nodes->len, <, DS_FOCUS_THRESHOLD);
  g_assert_cmpuint (scene->n_hidden, >, 0);
  for (guint i = 0; i < scene->nodes->len; i++)
    if (ds_scene_node (scene, i)->hidden_users > 0)
      ds_stage_expand (stage, 5, DS_BEAT_RESULT, ds_scene_node (scene, i)->card->id);
  g_autoptr (DsScene) wider = get_scene (stage, 5, DS_BEAT_RESULT);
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
  g_autoptr (DsStage) stage = ds_stage_new (trace, DS_SCOPE_AUTO);
  g_autoptr (DsScene) scene = get_scene (stage, 0, DS_BEAT_PLAIN);
  g_setenv ("DAGSCOPE_HELPERS", helpers, TRUE);
  assert_contains (scene->problem, problem);
  g_assert_cmpuint (scene->nodes->len, ==, 10);
  assert_no_overlap (scene);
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
  g_test_add_func ("/scene/holds-still", test_holds_still);
  g_test_add_func ("/scene/highlights", test_highlights);
  g_test_add_func ("/scene/large-dag-is-focused", test_large_dag_is_focused);
  g_test_add_func ("/scene/helper-fails", test_helper_fails);
}
