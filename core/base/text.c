#include "core/base/text.h"

#include "core/base/error.h"
#include "core/base/source.h"

#define ESCAPE '\033'

const char *
ds_text_skip_quoting (const char *line, const char *end)
{
  while (line < end && *line == '>')
    line += 1 + (line + 1 < end && line[1] == ' ');
  return line;
}

gboolean
ds_text_is_fence (const char *line, const char *end)
{
  for (line = ds_text_skip_quoting (line, end); line < end && (*line == ' ' || *line == '\t');)
    line++;
  return end - line >= 3 && (memcmp (line, "```", 3) == 0 || memcmp (line, "~~~", 3) == 0);
}

/* It looks for the first bytes of a colour code, a no-break space, a zero-width one and a BOM. */
gboolean
ds_text_is_plain (const char *text, gsize length)
{
  return !memchr (text, ESCAPE, length) && !memchr (text, 0xc2, length)
         && !memchr (text, 0xe2, length) && !memchr (text, 0xef, length);
}

char *
ds_text_normalize (const char *text, gsize length)
{
  char *valid = g_utf8_make_valid (length > 0 ? text : "", (gssize) length);
  char *out = valid;
  for (const char *at = valid; *at; at++)
    if (at[0] == ESCAPE && at[1] == '[' && g_ascii_isalpha (at[2 + strspn (at + 2, "0123456789;")]))
      at += 2 + strspn (at + 2, "0123456789;");
    else if ((*at & 0x80) && (g_str_has_prefix (at, "\ufeff") || g_str_has_prefix (at, "\u200b")))
      at += 2;
    else if (at[0] == '\xc2' && at[1] == '\xa0')
      *out++ = ' ', at++;
    else if (at[0] != '\r' || at[1] != '\n')
      *out++ = (char) (*at == '\r' ? '\n' : *at);
  *out = '\0';
  return valid;
}

char *
ds_text_clean (const char *text, gsize length)
{
  g_autofree char *plain = ds_text_normalize (text, length);
  gboolean inside = TRUE;
  for (const char *line = plain, *end; *line && inside; line = end + (*end == '\n'))
    inside = !ds_text_is_fence (line, end = strchrnul (line, '\n'));

  GString *out = g_string_sized_new (length);
  for (const char *line = plain, *end; *line; line = end + (*end == '\n'))
    {
      end = strchrnul (line, '\n');
      const char *bare = ds_text_skip_quoting (line, end);
      if (ds_text_is_fence (line, end))
        inside = !inside;
      else if (inside)
        g_string_append_len (out, bare, end - bare);
      g_string_append_len (out, end, *end == '\n');
    }
  return g_string_free (out, FALSE);
}

char *
ds_text_load (const char *path, GError **error)
{
  g_autoptr (DsSource) source = ds_source_open (path, error);
  g_autoptr (GBytes) all =
      source ? ds_source_peek (source, DS_TEXT_MAX_SIZE + 1, NULL, error) : NULL;
  if (!all)
    return NULL;
  gsize length = 0;
  const char *bytes = g_bytes_get_data (all, &length);
  if (length <= DS_TEXT_MAX_SIZE)
    return ds_text_normalize (bytes, length);
  g_set_error (error, DS_ERROR, DS_ERROR_LIMIT, "%s:1: the file is past the limit of %u MiB", path,
               DS_TEXT_MAX_SIZE >> 20);
  return NULL;
}

GStrv
ds_text_split_words (const char *text)
{
  GStrv words = g_strsplit_set (text, " \t\r\n", -1);
  guint kept = 0;
  for (char **word = words; *word; word++)
    if (**word)
      words[kept++] = *word;
    else
      g_free (*word);
  words[kept] = NULL;
  return words;
}
