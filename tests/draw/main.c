#include "tests/draw/suites.h"

#include "core/base/intern.h"
#include "core/combine/combiner.h"
#include "core/dag/dump.h"

DsTrace *
combine_dag (const DsDag *dag, const char *title)
{
  return ds_combine (dag, &(DsTraceInfo){ ds_intern (title), ds_target_get ("x86_64") },
                     ds_catalogue_get_default (), NULL);
}

DsTrace *
combine_example (const char *name)
{
  g_autofree char *path = g_strdup_printf ("../data/examples/%s.dag", name);
  g_autofree char *text = read_sample (path);
  g_autoptr (DsDag) dag = ds_dump_parse (name, text, NULL);
  return combine_dag (dag, name);
}

DsScene *
get_scene (DsStage *stage, guint position, DsBeat beat)
{
  DsScene *scene =
      ds_stage_get_scene (stage, &(DsShot){ .position = position, .beat = beat }, NULL, NULL);
  g_assert_nonnull (scene);
  return scene;
}

DsScene *
draw_trace (DsTrace *trace, DsStageScope scope, guint position, DsBeat beat)
{
  g_autoptr (DsStage) stage = ds_stage_new (trace, scope, DS_DIRECTION_DOWN);
  return get_scene (stage, position, beat);
}

DsScene *
draw_dump (const char *dump, DsStageScope scope)
{
  g_autoptr (GError) error = NULL;
  DsDag *dag = ds_dump_parse ("dump", dump, &error);
  g_assert_no_error (error);
  g_autoptr (DsTrace) trace = ds_trace_new (&(DsTraceInfo){ "", ds_target_get ("x86_64") }, dag);
  return draw_trace (trace, scope, 0, DS_BEAT_PLAIN);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_card_tests ();
  add_scene_tests ();
  add_export_tests ();
  return g_test_run ();
}
