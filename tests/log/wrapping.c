/* Logs and dumps that a terminal, PowerShell or a mail program has wrapped. */
#include "tests/log/suites.h"

static const struct Style
{
  const char *path;
  const char *pattern; /* Of a line that is too long, with %u for the width. */
  const char *replacement;
  const char *margin; /* It is put before each line afterwards. */
} styles[] = {
  { "/wrapping/terminal", "^(.{%u})(?=.)", "\\1\n", "" },
  { "/wrapping/terminal-without-last-spaces", "^(.{%u})(?=.)", "\\1\n", "" },
  { "/wrapping/powershell", "^(?=.{%u}.)( *[^ \n].* (?<!.{%u}.))", "\\1\n", "" },
  { "/wrapping/mail", "^(?=.{%u}.)( *[^ \n].*(?<!.{%u}.)) ", "\\1\n", "" },
  { "/wrapping/quoted-mail", "^(?=.{%u}.)( *[^ \n].*(?<!.{%u}.)) ", "\\1\n", "> " },
  { "/wrapping/time-stamps", "^(.{%u})(?=.)", "\\1\n", "2026-01-05T10:00:00.1Z " },
};

static char *
wrap (const char *text, const struct Style *style, guint width)
{
  g_autoptr (GString) pattern = g_string_new (style->pattern);
  g_autofree char *number = g_strdup_printf ("%u", width);
  g_string_replace (pattern, "%u", number, 0);
  g_autofree char *wrapped = g_strdup (text);
  for (guint round = 0; round < 4; round++)
    {
      g_autofree char *before = wrapped;
      wrapped = rewrite (before, pattern->str, style->replacement);
    }
  g_autofree char *trimmed = rewrite (wrapped, strstr (style->path, "without") ? " +$" : "\\z", "");
  return rewrite (trimmed, "^", style->margin);
}

static void
test_style (gconstpointer data)
{
  static const char *const samples[] = { "log/samples/full.log", "log/samples/dump.dag" };
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autofree char *sample = read_sample (samples[i]);
      /* With no other break to go by, a lost space in a path cannot be told. */
      g_autofree char *tight = rewrite (sample, "my dir", "my_dir");
      g_autofree char *text = rewrite (tight, "'bump:", "'_ZN7counter4bumpERKSt6vectorIiE:");
      g_autofree char *wanted = digest_text (text);
      for (guint width = 48; width < 112; width += i == 0 ? 3 : 1)
        {
          g_autofree char *wrapped = wrap (text, data, width);
          g_autofree char *found = digest_text (wrapped);
          g_test_message ("%s at %u", samples[i], width);
          g_assert_cmpstr (found, ==, wanted);
        }
    }
}

static void
test_prose_is_not_joined (void)
{
  static const char *const remarks[] = { "Thanks", "t1 is the one", "42 times", "In function: f" };
  const char *dump = "t0: ch = EntryToken\nt1: i32,ch = CopyFromReg t0, Register:i32 $eax\n";
  g_autofree char *wanted = digest_text (dump);
  for (guint i = 0; i < G_N_ELEMENTS (remarks); i++)
    {
      g_autofree char *text = g_strconcat (dump, remarks[i], "\n", NULL);
      g_autofree char *found = digest_text (text);
      g_assert_cmpstr (found, ==, wanted);
    }
}

static void
test_refusal (void)
{
  g_autofree char *sample = read_sample ("log/samples/full.log");
  g_autofree char *wrapped = wrap (sample, &styles[0], 60);
  g_autofree char *text = rewrite (wrapped, "^(Combining: t19.*\n).*\n", "\\1");
  g_autofree char *found = digest_text (text);
  g_assert_true (g_str_has_prefix (found, "error: text:"));
  assert_contains (found, "The lines are wrapped");
}

void
add_wrapping_tests (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (styles); i++)
    g_test_add_data_func (styles[i].path, &styles[i], test_style);
  g_test_add_func ("/wrapping/prose-is-not-joined", test_prose_is_not_joined);
  g_test_add_func ("/wrapping/refusal", test_refusal);
}
