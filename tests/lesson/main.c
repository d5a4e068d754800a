#include "tests/lesson/suites.h"

DsLesson *
parse_well (const char *text)
{
  g_autoptr (GError) error = NULL;
  DsLesson *lesson = ds_lesson_parse ("mine", text, strlen (text), &error);
  g_assert_no_error (error);
  return lesson;
}

DsPlay *
play_well (DsLesson *lesson, guint index)
{
  g_autoptr (GError) error = NULL;
  DsPlay *play = ds_play_new (lesson, index, NULL, &error);
  g_assert_no_error (error);
  return play;
}

void
assert_matches (const char *text, const char *pattern)
{
  if (!g_pattern_match_simple (pattern, text))
    g_test_fail_printf ("'%s' does not match '%s'", text, pattern);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_format_tests ();
  add_marking_tests ();
  add_course_tests ();
  add_command_tests ();
  return g_test_run ();
}
