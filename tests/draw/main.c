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

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_scene_tests ();
  add_export_tests ();
  return g_test_run ();
}
