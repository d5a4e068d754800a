#include "core/read/text/escapes.h"

#include "core/base/text.h"
#include "core/read/text/syntax.h"

#define BREAK DS_LINE_GOES_ON "\n"
/* Enough to tell what a line is. */
#define SAMPLE_LENGTH 200

/* Returns: (nullable): the first \n that comes before a statement, outside inline assembly. */
static const char *
find_break (const char *text, const char *end)
{
  for (const char *at = text; (at = memmem (at, end - at, "\\n", 2)); at += 2)
    {
      const char *next = at + 2;
      while (end - next > 2 && next[0] == '\\' && next[1] == 't')
        next += 2;
      gsize length = MIN (end - next, SAMPLE_LENGTH);
      g_autofree char *sample = ds_text_normalize (next, length);
      if (ds_syntax_classify (&(DsLine){ sample, strcspn (sample, "\n") }).kind < DS_LINE_HEADING)
        continue;
      const char *start = memrchr (text, '\n', at - text);
      start = start ? start : text;
      if (!memmem (start, at - start, "ExternalSymbol", strlen ("ExternalSymbol")))
        return at;
      if (!(at = memchr (at, '\n', end - at - 1)))
        break;
    }
  return NULL;
}

gboolean
ds_escapes_hide_nodes (const char *text, gsize length)
{
  return find_break (text, text + length) != NULL;
}

/* Returns: the quote around the string, or 0. A heading has apostrophes of its own. */
static char
find_quote (const char *line, const char *first_break, const char *end)
{
  for (const char *at = line; at < first_break; at += 1 + (*at == '\\'))
    if (*at == '"' && (at == line || at[-1] != '.'))
      return '"';
  while (end > first_break && strchr (")]}, \r", end[-1]))
    end--;
  return end[-1] == '\'' ? '\'' : 0;
}

/* @at follows a backslash. Returns: the end of the escape. */
static const char *
expand_escape (GString *out, const char *at, const char *end)
{
  gunichar code = 0;
  gsize n_digits = 0;
  while (*at == 'u' && n_digits < 4 && at + n_digits + 1 < end
         && g_ascii_isxdigit (at[n_digits + 1]))
    code = code * 16 + g_ascii_xdigit_value (at[++n_digits]);
  if (n_digits == 4)
    {
      g_string_append_unichar (out, code);
      return at + 5;
    }
  if (*at == 'n')
    g_string_append (out, BREAK);
  else if (*at != 'r')
    g_string_append_c (out, *at == 't' ? '\t' : *at);
  return at + 1;
}

/* What stands around the string gets lines of its own, as prose. */
static void
expand_line (GString *out, const char *at, const char *end, char quote)
{
  while (at < end)
    if (*at == '\\' && at + 1 < end)
      at = expand_escape (out, at + 1, end);
    else if (*at++ == quote)
      g_string_append (out, BREAK BREAK);
    else
      g_string_append_c (out, at[-1]);
}

GBytes *
ds_escapes_expand (const char *text, gsize length)
{
  GString *out = g_string_sized_new (length);
  for (const char *line = text, *end; line < text + length; line = end + 1)
    {
      end = memchr (line, '\n', text + length - line);
      end = end ? end : text + length;
      const char *first_break = find_break (line, end);
      if (first_break)
        expand_line (out, line, end, find_quote (line, first_break, end));
      else
        g_string_append_len (out, line, end - line);
      g_string_append_c (out, '\n');
    }
  return g_string_free_to_bytes (out);
}
