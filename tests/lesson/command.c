/* dagscope lesson, as a teacher runs it. */
#include <sys/wait.h>

#include "config.h"
#include "tests/lesson/suites.h"
#include "tests/support/files.h"

#define ANSWERS(student, first)                                                                    \
  "{\"answers_format\": 1, \"student\": \"" student "\", \"lessons\": {\"Title\": {\"pages\": "    \
  "{\"1\": " first ", \"2\": {\"answer\": \"0x1\"}}}}}"

static const char *const files[][2] = {
  { "good.lesson",
    FIRST_PAGE "## <script>\nExercise: Expand & win.\n```solution\n" EXPAND_RULE "```\n" },
  { "bad.lesson", FIRST_PAGE "Stop: 5\n" },
  { "ask.lesson", FIRST_PAGE "Ask: Which?\nAnswer: t2\n## Two\nAsk: And?\nAnswer: 1\n" },
  { "ann.answers", ANSWERS ("Ann", "{\"answer\": \"The node t2.\"}") },
  { "bob.answers", ANSWERS ("=cmd()", "{\"answer\": \"@SUM(\\\"a\\\")\"}") },
  { "cat.answers", ANSWERS ("Cat", "{\"answer\": \"t2\", \"revealed\": true}") },
  { "llvm.lesson", "# T\nFormat: 2\n## P\nEngine: llvm\nTarget: riscv32\nPass: select\n```llvm\n"
                   "define i32 @f(i32 %x) {\n  %y = add i32 %x, 5\n  ret i32 %y\n}\n```\n"
                   "Stop: before add\nPredict result: What?\nAnswer: ADDI\n" },
  { "right.rules", EXPAND_RULE },
  { "wrong.rules", "\n(rule mine \"Wrong.\" (match (mul x -3)) (result x))" },
};

/* @pattern is for the output, followed by the messages. */
static void
expect (const char *arguments, int status, const char *pattern)
{
  g_autofree char *program = g_test_build_filename (G_TEST_BUILT, "..", "dagscope", NULL);
  g_autofree char *absolute = g_canonicalize_filename (program, NULL);
  g_autofree char *line = g_strconcat ("dagscope lesson", arguments, NULL);
  g_auto (GStrv) argv = g_strsplit (line, " ", -1);
  g_free (argv[0]);
  argv[0] = g_steal_pointer (&absolute);
  g_autofree char *output = NULL;
  g_autofree char *messages = NULL;
  int result = 0;
  g_assert_true (g_spawn_sync (scratch_folder (), argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output,
                               &messages, &result, NULL));
  g_autofree char *all = g_strconcat (output, messages, NULL);
  assert_matches (all, pattern);
  g_assert_true (WIFEXITED (result));
  g_assert_cmpint (WEXITSTATUS (result), ==, status);
}

static void
check_handout (const char *arguments, gboolean has_answers)
{
  g_autofree char *path = scratch_path ("out.html");
  expect (arguments, 0, "");
  g_autofree char *html = read_file (path);
  assert_matches (html, "<!DOCTYPE html>*<h1>Title</h1>*data:image/svg+xml*&lt;script&gt;*Expand "
                        "&amp; win.*</html>\n");
  g_assert_cmpint (strstr (html, "(rule expand") != NULL, ==, has_answers);
}

static void
test_command (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    g_free (scratch_file (files[i][0], files[i][1]));

  expect ("", 0, "01-*\n10-*");
  expect (" good.lesson", 0, "Title\n*1  ok *2  ok *exercise*");
  expect (" bad.lesson", 2, "*FAILED*bad.lesson:2: *");
  expect (" missing", 2, "*missing*");
  expect (" -o out.html", 2, "*name the lesson*");
  expect (" good.lesson --grade 1 right.rules", 2, "*page 1 is no exercise*");
  expect (" good.lesson --grade 2 right.rules", 0, "right.rules:1: passed: *");
  expect (" good.lesson --grade 2 wrong.rules right.rules", 1,
          "wrong.rules:2: refuted: *\n  A counterexample*right.rules:1: passed*");
  expect (" ask.lesson --grade ann.answers", 0, "Page 1 *\npassed *passed * 2/2 *Ann*");
  expect (" ask.lesson --grade .", 1, "*2/2 *Ann*\nwrong *1/2 *\nrevealed *1/2 *Cat*");
  expect (" ask.lesson --grade . --csv", 1,
          "file,student,*\"'=cmd()\",1,\"Page\",\"wrong\",\"'@SUM(\"\"a\"\")\",*");
  expect (" ask.lesson --grade . --json", 1, "{*\"student\" : \"=cmd()\"*\"mark\" : \"wrong\"*");
  expect (" ask.lesson --grade ann.answers right.rules", 2, "*Ann*right.rules:1: these are not*");
  expect (" good.lesson -o out.pdf --answers", 0, "");
  g_autofree char *path = scratch_path ("out.pdf");
  g_autofree char *deck = read_file (path);
  g_assert_true (g_str_has_prefix (deck, "%PDF"));
  if (DS_HAVE_LLVM)
    {
      expect (" llvm.lesson", 2, "*FAILED*no recording*--record*");
      expect (" llvm.lesson --record", 0, "*ok *prediction*");
      expect (" llvm.lesson", 0, "*ok *prediction*");
    }
  check_handout (" good.lesson -o out.html", FALSE);
  check_handout (" good.lesson -o out.html --answers", TRUE);

  expect (" ask.lesson -o ask.html", 0, "");
  g_autofree char *ask_path = scratch_path ("ask.html");
  g_autofree char *sheets = read_file (ask_path);
  assert_matches (sheets, "*<figure>*Which?*<figure>*And?*");
}

void
add_command_tests (void)
{
  g_test_add_func ("/command", test_command);
}
