#include "core/dag/fragment.h"

#include "core/dag/opcode.h"
#include "core/dag/scan.h"

gboolean
ds_record_is_unfinished (const char *text, gsize length)
{
  g_autofree char *line = g_strndup (text, length);
  return !strchr (line, '=') || g_str_has_suffix (line, ",") || g_str_has_suffix (line, "=")
         || !ds_scan_to (line, "");
}

/* An id, a leaf, a register, an offset, a flag, an annotation or a location. */
static gboolean
is_word_of_node (const char *word, gsize length)
{
  const char *colon = memchr (word, ':', length);
  if (g_ascii_isdigit (word[*word == 't' || *word == '-']) || strchr ("$%[]<@'", *word))
    return TRUE;
  if (length == 1 && strchr ("+#", *word))
    return TRUE;
  return (colon && colon + 1 < word + length) || ds_flag_from_name (word, strcspn (word, " ,<"));
}

gboolean
ds_record_may_go_on_with (const char *text, gsize length, gboolean in_word)
{
  g_autofree char *rest = g_strndup (text, length);
  const char *at = in_word ? rest + strcspn (rest, " ,<'") : rest;
  for (at += strspn (at, " \t"); *at && *at != ','; at += strspn (at, " \t"))
    {
      gsize size = strcspn (at, " \t,");
      if (!is_word_of_node (at, size))
        return FALSE;
      if (strcspn (at, "<'") < size)
        return TRUE;
      at += size;
    }
  return TRUE;
}
