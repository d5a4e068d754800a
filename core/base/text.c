#include "core/base/text.h"

#include "core/base/error.h"
#include "core/base/source.h"

static const char *
skip_quoting (const char *line)
{
  while (*line == '>')
    line += 1 + (line[1] == ' ');
  return line;
}

static gboolean
is_fence (const char *line)
{
  return g_str_has_prefix (line + strspn (line, " \t"), "```");
}

char *
ds_text_normalize (const char *text, gsize length)
{
  g_autofree char *valid = g_utf8_make_valid (length > 0 ? text : "", (gssize) length);
  GString *out = g_string_sized_new (length);
  for (const char *at = valid; *at; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);
      if (c != 0xfeff && c != 0x200b && !(c == '\r' && at[1] == '\n'))
        g_string_append_unichar (out, c == '\r' ? '\n' : c == 0xa0 ? ' ' : c);
    }
  return g_string_free (out, FALSE);
}

char *
ds_text_clean (const char *text, gsize length)
{
  g_autofree char *plain = ds_text_normalize (text, length);
  g_auto (GStrv) lines = g_strsplit (plain, "\n", -1);
  gboolean inside = TRUE;
  for (char **line = lines; *line && inside; line++)
    inside = !is_fence (skip_quoting (*line));

  GString *out = g_string_sized_new (length);
  for (char **line = lines; *line; line++)
    {
      const char *bare = skip_quoting (*line);
      if (is_fence (bare))
        inside = !inside;
      else if (inside)
        g_string_append (out, bare);
      if (line[1])
        g_string_append_c (out, '\n');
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
