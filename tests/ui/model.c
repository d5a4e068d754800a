#include "tests/ui/driver.h"

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_setenv ("XDG_DATA_HOME", scratch_folder (), TRUE);
  add_stepping_tests ();
  add_question_tests ();
  add_experiment_tests ();
  add_timeline_tests ();
  add_recording_tests ();
  return g_test_run ();
}
