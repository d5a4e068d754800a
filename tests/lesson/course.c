/* Plays each page of each built-in lesson, with right and wrong answers. */
#include "config.h"
#include "core/lesson/grade.h"
#include "core/lesson/rehearse.h"
#include "tests/lesson/suites.h"

#define WRONG_RULE "(rule wrong \"A sum is no difference.\" (match (add x y)) (result (sub x y)))"
#define IDLE_RULE                                                                                  \
  "(rule idle \"Right, but beside the point.\" (match (bitreverse (bitreverse x))) (result x))"

static void
assert_grade (const DsPlay *play, const char *text, DsGradeKind kind)
{
  g_autoptr (DsGrade) grade = ds_grade_new (play, "answer.rules", text, strlen (text), NULL);
  g_assert_cmpint (grade->kind, ==, kind);
}

static void
answer_wrongly (const DsPlay *play)
{
  const DsPage *page = play->page;
  if (page->kind == DS_QUESTION_RULE)
    {
      assert_grade (play, "(rule", DS_GRADE_ERROR);
      assert_grade (play, WRONG_RULE, DS_GRADE_REFUTED);
      assert_grade (play, IDLE_RULE, DS_GRADE_OFF_TASK);
      return;
    }
  g_autofree char *hint = NULL;
  g_autofree char *nearly = g_strconcat (page->answers->pdata[0], "1", NULL);
  g_assert_false (ds_play_check (play, nearly, &hint));
  g_assert_nonnull (page->hint);
  g_assert_true (g_str_has_prefix (hint, page->hint));
}

static void
test_lesson (gconstpointer name)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (DsLesson) lesson = ds_lesson_load (name, &error);
  g_assert_no_error (error);
  guint questions = 0;
  for (guint i = 0; i < lesson->pages->len; i++)
    {
      const DsPage *page = lesson->pages->pdata[i];
      questions += page->kind != DS_QUESTION_NONE;
      if (!DS_HAVE_LLVM && page->program && page->program->is_c)
        continue;
      g_autoptr (DsPlay) play = ds_play_new (lesson, i, NULL, &error);
      if (!play || !ds_play_rehearse (play, &error))
        g_test_fail_printf ("%s", error->message);
      else if (page->kind != DS_QUESTION_NONE)
        answer_wrongly (play);
      g_assert_true (page->kind == DS_QUESTION_NONE || page->because);
      g_clear_error (&error);
    }
  g_assert_cmpuint (questions, >=, 3);
}

static void
test_names (void)
{
  g_auto (GStrv) names = ds_lesson_list ();
  g_assert_cmpuint (g_strv_length (names), >=, 10);
  g_autoptr (DsLesson) by_number = ds_lesson_load ("2", NULL);
  g_autoptr (DsLesson) by_word = ds_lesson_load ("worklist", NULL);
  g_assert_cmpstr (by_number->name, ==, names[1]);
  g_assert_cmpstr (by_word->name, ==, names[1]);
}

void
add_course_tests (void)
{
  g_auto (GStrv) names = ds_lesson_list ();
  for (char **name = names; *name; name++)
    {
      g_autofree char *path = g_strconcat ("/course/", *name, NULL);
      g_test_add_data_func_full (path, g_strdup (*name), test_lesson, g_free);
    }
  g_test_add_func ("/course/names", test_names);
}
