#include "tests/log/suites.h"

DsLog *
open_text (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GError) error = NULL;
  DsLog *log = ds_log_new ("text", bytes);
  ds_log_index (log, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
  return log;
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_replay_tests ();
  add_paste_tests ();
  add_damage_tests ();
  return g_test_run ();
}
