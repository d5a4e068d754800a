/* Plays each page of each built-in lesson, with right and wrong answers. */
#include "config.h"
#include "core/lesson/grade.h"
#include "core/lesson/rehearse.h"
#include "tests/lesson/suites.h"

#define WRONG_RULE "(rule wrong \"A sum is no difference.\" (match (add x y)) (result (sub x y)))"
/* Each is right, and handles its page's DAG, but not all that the exercise asks for. */
static const char *const narrow_answers[][2] = {
  { "Your first rule", "(rule a \"A.\" (match (urem x 16)) (result (and x 15)))"
                       "(rule b \"B.\" (match (urem x 256)) (result (and x 255)))" },
  { "A rule that asks what is known",
    "(rule a \"A.\" (match (sra (as m (and x:i32 0xff00)) n)) (result (srl m n)))"
    "(rule b \"B.\" (match (sra (as m (srl x:i64 1)) n)) (result (srl m n)))" },
  { "Break the loop", "(rule a \"A.\" (match (add x:i32 (sub 0 y))) (result (sub x y)))"
                      "(rule b \"B.\" (match (add x:i64 (sub 0 y))) (result (sub x y)))" },
  { "Promises", "(rule a \"A.\" (match (udiv (mul nuw x:i8 2) 2)) (result x))"
                "(rule b \"B.\" (match (udiv (mul nuw x:i32 2) 2)) (result x))" },
  { "Wrong at the edge", "(rule a \"A.\" (match (shl (shl x:i32 10) 20)) (result (shl x 30)))"
                         "(rule b \"B.\" (match (shl (shl x:i64 60) 3)) (result (shl x 63)))"
                         "(rule c \"C.\" (match (shl (shl x:i8 3) 4)) (result (shl x 7)))" },
};

#define IDLE_RULE                                                                                  \
  "(rule idle \"Right, but beside the point.\" (match (bitreverse (bitreverse x))) (result x))"

static void
assert_grade (const DsPlay *play, const char *text, DsGradeKind kind)
{
  g_autoptr (DsGrade) grade = ds_grade_new (play, "answer.rules", text, strlen (text), NULL);
  g_assert_cmpint (grade->kind, ==, kind);
}

static void
answer_narrowly (const DsPlay *play)
{
  const char *text = NULL;
  for (guint i = 0; i < G_N_ELEMENTS (narrow_answers); i++)
    if (g_str_equal (narrow_answers[i][0], play->page->title))
      text = narrow_answers[i][1];
  g_assert_nonnull (text);
  g_autoptr (DsGrade) grade = ds_grade_new (play, "answer.rules", text, strlen (text), NULL);
  g_assert_cmpint (grade->kind, ==, DS_GRADE_OFF_TASK);
  assert_matches (grade->explanation, "It works on the page's DAG, but misses this one:*");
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
      answer_narrowly (play);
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
      if (!DS_HAVE_LLVM && page->program && page->program->kind != DS_PROGRAM_DAG
          && !ds_program_is_recorded (page->program))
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
