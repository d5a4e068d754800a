#include "tests/dag/suites.h"

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_syntax_tests ();
  add_edit_tests ();
  add_target_tests ();
  return g_test_run ();
}
