/* Inline assembly and names of blocks, which LLVM prints as they are. */
#include "tests/log/suites.h"

static const char *const texts[] = {
  "nop\n\n\tmovl $1, $0", "\n1:\n\tjmp 1b\n", "mov al, 'a'\nmov bl, '\n",
  "{ ( [ < \" ` ",        "> ] ) }, t5, ",    "a\n\nsome words follow\n\n```\n...\nb",
  "a ; b // c # d <- e",  "operator<<.exit",  "größe\n→",
};

/* Returns: (transfer full): the sample log, with @text wherever @place has %s. */
static char *
make_log (const char *pattern, const char *place, const char *text)
{
  g_autofree char *sample = read_sample ("log/samples/full.log");
  g_autofree char *marked = rewrite (sample, pattern, place);
  GString *log = g_string_new (marked);
  g_assert_cmpuint (g_string_replace (log, "%s", text, 0), >, 1);
  return g_string_free (log, FALSE);
}

/* The result differs from that with a plain word only by the text, in which \n is a line break. */
static void
check_text (const char *pattern, const char *place, const char *text)
{
  g_autofree char *plain_log = make_log (pattern, place, "plainword");
  g_autofree char *plain = digest_text (plain_log);
  g_autoptr (GString) wanted = g_string_new (plain);
  g_autofree char *escaped = rewrite (text, "\n", "\\\\n");
  g_assert_cmpuint (g_string_replace (wanted, "plainword", escaped, 0), >, 0);
  g_assert_null (strstr (plain, "warning: "));

  g_test_message ("trying at %s", escaped);
  g_autofree char *log = make_log (pattern, place, text);
  g_autofree char *found = digest_text (log);
  g_assert_cmpstr (found, ==, wanted->str);
}

static void
test_assembly (void)
{
  const char *place = "inlineasm t14, TargetExternalSymbol:i64'%s', MDNode:ch<0x55d0>";
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    check_text ("X86ISD::RET_GLUE t14", place, texts[i]);
  check_text ("X86ISD::RET_GLUE t14", place,
              "nop\n# t1: i32 = add t2, t3\nCombining: t4: ch = x\n");
}

static void
test_block (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    if (!strstr (texts[i], "```"))
      check_text ("X86ISD::RET_GLUE t14", "foo t14, BasicBlock:ch<%s 0x55d0>", texts[i]);
}

static void
test_title (void)
{
  check_text ("'bump:entry'", "'bump:%s'", "operator'<\n\n.exit");
}

/* It is visited like any other leaf. */
static void
test_symbol_alone (void)
{
  g_autofree char *sample = read_sample ("log/samples/full.log");
  g_autofree char *wanted = digest_text (sample);
  g_autofree char *log = rewrite (sample, "t13: i32 = Register \\$eax",
                                  "t13: i64 = TargetExternalSymbol'\n(nop\n\nret'");
  g_autofree char *found = digest_text (log);
  g_assert_cmpstr (found, ==, wanted);
}

void
add_raw_text_tests (void)
{
  g_test_add_func ("/raw-text/assembly", test_assembly);
  g_test_add_func ("/raw-text/block", test_block);
  g_test_add_func ("/raw-text/title", test_title);
  g_test_add_func ("/raw-text/symbol-alone", test_symbol_alone);
}
