/* Answers and rule files, right and wrong. */
#include "core/lesson/grade.h"
#include "tests/lesson/suites.h"

#define WITH_RULE FIRST_PAGE "```rules\n" EXPAND_RULE "```\n"

static void
check_answers (const char *text, const char *const *right, const char *const *wrong)
{
  g_autoptr (DsLesson) lesson = parse_well (text);
  g_autoptr (DsPlay) play = play_well (lesson, 0);
  g_assert_cmpint (play->hides_steps, ==, play->page->kind != DS_QUESTION_ASK);
  for (guint is_right = 0; is_right < 2; is_right++)
    for (const char *const *answer = is_right ? right : wrong; *answer; answer++)
      {
        g_autofree char *explanation = NULL;
        if (ds_play_check (play, *answer, &explanation) != (gboolean) is_right)
          g_test_fail_printf ("'%s' is marked wrongly", *answer);
        g_assert_cmpint (strcmp (explanation, "So.") == 0, ==, is_right);
      }
}

#define LIST(...) ((const char *const[]){ __VA_ARGS__, NULL })

static void
test_question (void)
{
  check_answers (WITH_RULE "Ask: What?\nAnswer: 255 bytes\nAnswer: all\nBecause: So.\n",
                 LIST ("255 bytes", "+255 bytes", " 0xFF  Bytes.", "0b11111111 bytes", "`all`"),
                 LIST ("", "255", "254 bytes", "all of them", "\xff"));
}

static void
test_node (void)
{
  check_answers (WITH_RULE "Predict node: Which?\nAnswer: t2\nBecause: So.\n",
                 LIST ("t2", " T2 ", "2"), LIST ("", "t1", "t22", "t1 t2"));
}

static void
test_result (void)
{
  check_answers (
      WITH_RULE
      "Predict result: What?\nAnswer: add (shl (xor t1, -1), 2), (add t1, 4)\nBecause: So.\n",
      LIST ("add (shl (xor t1, -1), 2), (add t1, 4)", "(add (add 4 t1) (shl (xor 0xff t1) 2))",
            "t9: i8 = add nsw (shl (xor t1, Constant:i8<-1>), 2), add(t1, 4)"),
      LIST ("", "add", "t2", "add t5, t6", "add (shl 2, (xor t1, -1)), (add t1, 4)",
            "add (shl (xor t1, -1), 2), (add t1, 5)", "add (shl (xor t1, -1), 2), (add t1, 4), 1"));
}

static void
test_replies (void)
{
  g_autoptr (DsLesson) lesson = parse_well (
      FIRST_PAGE "Ask: What?\nAnswer: 1\nHint: Less.\nMistake: 2 => Half that.\nBecause: So.\n");
  g_autoptr (DsPlay) play = play_well (lesson, 0);
  g_autofree char *foreseen = NULL;
  g_autofree char *other = NULL;
  g_autofree char *revealed = ds_play_reveal (play);
  ds_play_check (play, "2", &foreseen);
  ds_play_check (play, "3", &other);
  g_assert_cmpstr (foreseen, ==, "Half that.");
  g_assert_cmpstr (other, ==, "Less.");
  g_assert_cmpstr (revealed, ==, "The answer is `1`. So.");
}

#define RULE(name, pattern, result)                                                                \
  "(rule " name " \"A rule.\" (match " pattern ") (result " result "))\n"
#define GENERAL RULE ("mine", "(mul y (const c))", "(neg (mul y (const (- 0 c))))")

static void
test_grades (void)
{
  static const struct
  {
    const char *text;
    DsGradeKind kind;
    guint line;
    const char *said;
  } cases[] = {
    { "; nothing\n", DS_GRADE_ERROR, 1, "*holds no (rule*" },
    { "\n\n" RULE ("mine", "(times x 3)", "x"), DS_GRADE_ERROR, 3, "*times*" },
    { "\n" RULE ("mine", "(mul x -3)", "(mul x 3)"), DS_GRADE_REFUTED, 2,
      "*mine is wrong*counterexample*x:i8 = *" },
    { "\n" GENERAL, DS_GRADE_LOOPS, 2, "*`mine`*" },
    { RULE ("there", "(mul x -3)", "(sub x (shl x 2))")
          RULE ("back", "(sub x (shl x 2))", "(mul x -3)"),
      DS_GRADE_LOOPS, 0, "*`there`*" },
    { RULE ("mine", "(mul x 1)", "x"), DS_GRADE_OFF_TASK, 1, "*No rule of yours fires*" },
    { EXPAND_RULE, DS_GRADE_OFF_TASK, 1, "*ends at:*xor*asks for:*" },
    { RULE ("mine", "(mul x:i8 -3)", "(sub x (shl x 2))"), DS_GRADE_OFF_TASK, 1,
      "*misses this one:*i32*" },
    { "(rule mine \"A rule.\" (match (mul x -3)) (result (sub x (shl x 2)))\n(example i8 (mul x "
      "-3) => x))",
      DS_GRADE_ERROR, 2, "*" },
    { RULE ("mine", "(mul -3 y)", "(sub y (shl y 2))"), DS_GRADE_PASSED, 0,
      "*does what the exercise asks*So." },
  };
  g_autoptr (DsLesson) lesson = parse_well (
      FIRST_PAGE "Exercise: Do.\nBecause: So.\n```solution\n"
                 "(rule model \"A rule.\" (match (mul x -3)) (result (sub x (shl x 2)))\n"
                 "  (example i32 (mul x -3) => (sub x (shl x 2))))\n```\n");
  g_autoptr (DsPlay) play = play_well (lesson, 0);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (DsGrade) grade =
          ds_grade_new (play, "a:1.rules", cases[i].text, strlen (cases[i].text), NULL);
      g_autofree char *said = g_strjoin (" ", grade->headline, grade->explanation, NULL);
      if (grade->kind != cases[i].kind || (cases[i].line > 0 && grade->line != cases[i].line))
        g_test_fail_printf ("case %u has grade %u at line %u: %s", i, grade->kind, grade->line,
                            said);
      assert_matches (said, cases[i].said);
    }

  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_cancellable_cancel (cancellable);
  g_assert_null (ds_grade_new (play, "a.rules", GENERAL, strlen (GENERAL), cancellable));
}

void
add_marking_tests (void)
{
  g_test_add_func ("/marking/question", test_question);
  g_test_add_func ("/marking/node", test_node);
  g_test_add_func ("/marking/result", test_result);
  g_test_add_func ("/marking/replies", test_replies);
  g_test_add_func ("/marking/grades", test_grades);
}
