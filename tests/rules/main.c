#include "tests/rules/suites.h"

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_language_tests ();
  add_builtin_tests ();
  return g_test_run ();
}
