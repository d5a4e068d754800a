#include "tests/combine/suites.h"

#include "core/dag/dump.h"

DsDag *
load_example (const DsExample *example)
{
  g_autoptr (GError) error = NULL;
  DsDag *dag = ds_dump_parse ("example", example->dag, &error);
  if (!dag)
    g_error ("%s\n%s", error->message, example->dag);
  return dag;
}

DsTraceInfo
describe_example (const DsExample *example)
{
  return (DsTraceInfo){ .title = "example", .target = example->target, .level = example->level };
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_case_tests ();
  add_random_tests ();
  return g_test_run ();
}
