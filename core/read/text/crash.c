#include "core/read/text/crash.h"

#include "core/base/intern.h"
#include "core/read/text/syntax.h"

#define CRASH_WINDOW (1U << 20)
#define MAX_MESSAGE_LENGTH 600

/* Returns: 2 for a line that gives a crash's cause, 1 for one that only tells of it, else 0. */
static guint
rate_crash (const DsStatement *line)
{
  static const char *const causes[] = { "Assertion `", "Assertion failed", "LLVM ERROR:",
                                        "error in backend:", "ERROR: AddressSanitizer" };
  static const char *const signs[] = { "UNREACHABLE executed", "PLEASE submit a bug report",
                                       "Stack dump:", "Segmentation fault", "(core dumped)" };
  for (guint i = 0; i < G_N_ELEMENTS (causes); i++)
    if (ds_statement_has (line, causes[i]))
      return 2;
  for (guint i = 0; i < G_N_ELEMENTS (signs); i++)
    if (ds_statement_has (line, signs[i]))
      return 1;
  return 0;
}

const char *
ds_crash_find (DsSource *source, DsSpan span)
{
  g_auto (DsLines) lines;
  g_autoptr (GString) message = g_string_new (NULL);
  g_autoptr (GString) before = g_string_new (NULL);
  span.start = MAX (span.start, span.end - MIN (span.end, CRASH_WINDOW));
  ds_lines_init (&lines, source, span);
  guint rate = 0;
  for (DsLine line; rate == 0 && ds_lines_next (&lines, &line);)
    {
      DsStatement bare = ds_syntax_strip (&line);
      gssize length = (gssize) MIN (line.length, MAX_MESSAGE_LENGTH);
      rate = rate_crash (&bare);
      /* llvm_unreachable() prints its cause on the line before. */
      if (rate == 1 && ds_statement_has (&bare, "UNREACHABLE") && before->len > 0)
        g_string_append_printf (message, "%s ", before->str);
      else if (rate == 1 && !ds_statement_has (&bare, "UNREACHABLE"))
        return ds_intern ("LLVM crashed, and printed no cause.");
      g_string_truncate (before, 0);
      if (rate > 0 || ds_syntax_classify (&line).kind == DS_LINE_OTHER)
        g_string_append_len (rate > 0 ? message : before, line.text, length);
    }
  g_autofree char *valid = g_utf8_make_valid (message->str, (gssize) message->len);
  return rate > 0 ? ds_intern (g_strstrip (valid)) : NULL;
}
