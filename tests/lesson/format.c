/* Lesson files, good and bad, and their prose. */
#include "config.h"
#include "core/lesson/prose.h"
#include "core/lesson/rehearse.h"
#include "tests/lesson/suites.h"

#define TWO_PAGES                                                                                  \
  FIRST_PAGE "Some words.\n"                                                                       \
             "## Second\n"                                                                         \
             "Target: riscv64\n"                                                                   \
             "Stop: end\n"                                                                         \
             "Ask: How\n"                                                                          \
             "  many?\n"                                                                           \
             "Answer: 3\n"                                                                         \
             "Mistake: 4 => Too\n"                                                                 \
             "  many.\n"

static void
check_two_pages (const char *text)
{
  g_autoptr (DsLesson) lesson = parse_well (text);
  g_assert_cmpstr (lesson->title, ==, "Title");
  g_assert_cmpuint (lesson->pages->len, ==, 2);
  const DsPage *first = lesson->pages->pdata[0];
  const DsPage *second = lesson->pages->pdata[1];
  g_assert_cmpstr (first->prose->str, ==, "Some words.\n");
  g_assert_true (first->program->target == ds_target_get ("x86_64"));
  g_assert_true (second->program->target == ds_target_get ("riscv64"));
  g_assert_cmpstr (second->program->source.text, ==, first->program->source.text);
  g_assert_cmpint (second->stop, ==, DS_STOP_END);
  g_assert_cmpstr (second->question, ==, "How many?");
  g_assert_cmpstr (g_array_index (second->mistakes, DsMistake, 0).reply, ==, "Too many.");
  g_assert_null (strstr (second->prose->str, "Regards"));
}

static void
test_as_saved_or_pasted (void)
{
  g_auto (GStrv) lines = g_strsplit (TWO_PAGES, "\n", -1);
  g_autofree char *windows = g_strjoinv (" \r\n", lines);
  g_autofree char *marked = g_strconcat ("\xef\xbb\xbf", windows, NULL);
  g_autofree char *joined = g_strjoinv ("\n> ", lines);
  g_autofree char *quoted = g_strconcat ("Ann wrote:\n> ", joined, NULL);
  check_two_pages (TWO_PAGES);
  check_two_pages (marked);
  check_two_pages (quoted);
  check_two_pages ("Here it is:\n```\n" TWO_PAGES "```\nRegards\n");
}

static char *
find_fault (const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (DsLesson) lesson = ds_lesson_parse ("mine", text, strlen (text), &error);
  for (guint i = 0; !error && i < lesson->pages->len; i++)
    {
      g_autoptr (DsPlay) play = ds_play_new (lesson, i, NULL, &error);
      if (play)
        ds_play_rehearse (play, &error);
    }
  return g_strdup (error ? error->message : "no fault");
}

#define WITH_RULE FIRST_PAGE "```rules\n" EXPAND_RULE "```\n"
#define EXERCISE FIRST_PAGE "Exercise: Do.\n```solution\n"

static void
test_faults (void)
{
  static const char *const cases[][2] = {
    { "", "mine:1: a lesson needs*" },
    { "# Title\nFormat: 3\n## Page\n", "mine:2: *formats 1 and 2, not 3" },
    { "# Title\n## Page\n```dag\n", "mine:3: *never closed*" },
    { "# Title\n## Page\nStop: end\n", "mine:2: this page needs a ```dag*" },
    { "# Title\n## Page\n```dag\nt0: ch = EntryToken\nt1: i8 = add t0\n```\n", "mine:5: *" },
    { FIRST_PAGE "Target: vax\n", "mine:10: 'vax' is not*" },
    { FIRST_PAGE "Level: soon\n", "mine:10: the level is*" },
    { FIRST_PAGE "Stop: somewhere\n", "mine:10: a stop is*" },
    { FIRST_PAGE "Ask: One?\nAsk: Two?\n", "mine:11: a page can have one question*" },
    { FIRST_PAGE "Ask: One?\n", "mine:2: *'Answer:' line" },
    { FIRST_PAGE "Answer: 1\n", "mine:2: *a question for its answer" },
    { FIRST_PAGE "Mistake: 1\n", "mine:10: a mistake reads*" },
    { FIRST_PAGE "Exercise: Do.\n", "mine:2: *solution block*" },
    { FIRST_PAGE "Only: magic\n", "mine:2: no combine is named 'magic'*" },
    { FIRST_PAGE "Disable: magic\n", "mine:2: no combine is named 'magic'*" },
    { FIRST_PAGE "```rules\n\n(rule\n```\n", "mine:12: *" },
    { FIRST_PAGE "Stop: 1\n", "mine:2: *its run has 0" },
    { FIRST_PAGE "Stop: after fold-constants\n", "mine:2: *never fires*" },
    { FIRST_PAGE "Predict node: Which?\nAnswer: t2\n", "mine:2: *no rewrite follows*" },
    { FIRST_PAGE "Shows: = shl\n", "mine:2: *does not show '= shl'*" },
    { FIRST_PAGE "Ask: One?\nAnswer: 1\nMistake: 0x1 => No.\n",
      "mine:2: the mistake '0x1' is marked as right" },
    { WITH_RULE "Predict node: Which?\nAnswer: t3\n",
      "mine:2: 't3' is marked as wrong. The answer is `t2`*" },
    { WITH_RULE "Predict result: What?\nAnswer: t1\n",
      "mine:2: *The answer is `add (shl (xor t1, -1), 2), (add t1, 4)`*" },
    { EXERCISE "(rule zero \"Wrong.\" (match (mul x y)) (result x))\n```\n",
      "mine:12: the solution does not pass*" },
    { EXERCISE "(rule zero \"Right.\" (match (mul x 1)) (result x))\n```\n",
      "mine:12: the solution never fires*" },
    { EXERCISE EXPAND_RULE "```\n```starter\n" EXPAND_RULE "```\n",
      "mine:15: the starter passes*" },
    { "# Title\n## Page\n```c\nint f (void)\n{ return y; }\n```\n",
      DS_HAVE_LLVM ? "mine:5: *undeclared*" : "mine:4: *without LLVM*" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *fault = find_fault (cases[i][0]);
      assert_matches (fault, cases[i][1]);
    }
}

static void
test_prose (void)
{
  const char *prose =
      "A <b> & `x < *y*`,\n**bold** and 2 * 3 * 4.\n\n- one\n- *two*\n```\n<i>\n```\n";
  g_autofree char *html = ds_prose_render (prose, DS_PROSE_HTML);
  assert_matches (html, "<p>A &lt;b&gt; &amp; <tt>x &lt; *y*</tt>, <b>bold</b> and 2 * 3 * 4.</p>\n"
                        "<ul><li>one</li>\n<li><i>two</i></li>\n</ul>\n<pre>&lt;i&gt;\n</pre>");
  g_autofree char *pango = ds_prose_render (prose, DS_PROSE_PANGO);
  assert_matches (pango, "A &lt;b&gt; *\n\n•  one\n*<tt>&lt;i&gt;</tt>*");

  static const struct
  {
    const char *prose;
    DsProseFormat format;
    const char *pattern;
  } rows[] = {
    { "| op | n |\n| --- | --: |\n| `mul` | 4 |", DS_PROSE_HTML,
      "<table><tr><th*>op</th>*<td align=\"right\">4</td>*</table>" },
    { "| op | n |\n| --- | --- |\n| `a<b` | 4 |", DS_PROSE_PANGO,
      "<small><tt><b>op</b>   <b>n</b>\n<tt>a&lt;b</tt>  4</tt></small>" },
    { "3. a\n4. b", DS_PROSE_PANGO, "3.  a\n4.  b" },
    { "[a](notes.html)", DS_PROSE_HTML, "<p><a href=\"notes.html\">a</a></p>" },
    { "[a](https://example.org/?a&b)", DS_PROSE_LABEL, "<a href=\"https://*a&amp;b\">a</a>" },
    { "[a](javascript:x)", DS_PROSE_HTML, "<p>a (javascript:x)</p>" },
    { "[a](file:///x)", DS_PROSE_LABEL, "a (file:///x)" },
    { "<script>x</script>", DS_PROSE_HTML, "<p>&lt;script&gt;x&lt;/script&gt;</p>" },
    { "&#0; &nosuch; &lt;", DS_PROSE_PANGO, "&amp;#0; &amp;nosuch; &lt;" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree char *text = ds_prose_render (rows[i].prose, rows[i].format);
      assert_matches (text, rows[i].pattern);
    }
}

void
add_format_tests (void)
{
  g_test_add_func ("/format/as-saved-or-pasted", test_as_saved_or_pasted);
  g_test_add_func ("/format/faults", test_faults);
  g_test_add_func ("/format/prose", test_prose);
}
