#include "core/lesson/prose.h"

typedef enum
{
  NOTHING,
  PARAGRAPH,
  ITEM,
  CODE,
} Part;

static const struct
{
  const char *open;
  const char *close;
} tags[][4] = {
  [DS_PROSE_PANGO] = { { "", "" },
                       { "", "\n\n" },
                       { "•  ", "\n\n" },
                       { "<small><tt>", "</tt></small>\n" } },
  [DS_PROSE_HTML] = { { "", "" },
                      { "<p>", "</p>\n" },
                      { "<ul><li>", "</li></ul>\n" },
                      { "<pre>", "</pre>\n" } },
};

/* Both formats know these tags. */
static const struct
{
  const char *mark;
  const char *tag;
} spans[] = { { "`", "tt" }, { "**", "b" }, { "*", "i" } };

static void
append_escaped (GString *out, const char *text, gsize length)
{
  g_autofree char *escaped = g_markup_escape_text (text, (gssize) length);
  g_string_append (out, escaped);
}

/* Returns: what follows the span that starts @text, or NULL if none does. */
static const char *
append_span (GString *out, const char *text)
{
  for (guint i = 0; i < G_N_ELEMENTS (spans); i++)
    {
      gsize width = strlen (spans[i].mark);
      const char *inside = text + width;
      const char *end = g_str_has_prefix (text, spans[i].mark) && *inside != ' '
                            ? strstr (inside, spans[i].mark)
                            : NULL;
      if (!end || end == inside)
        continue;
      g_string_append_printf (out, "<%s>", spans[i].tag);
      append_escaped (out, inside, end - inside);
      g_string_append_printf (out, "</%s>", spans[i].tag);
      return end + width;
    }
  return NULL;
}

static void
append_inline (GString *out, const char *text)
{
  while (*text)
    {
      const char *rest = append_span (out, text);
      gsize plain = rest ? 0 : MAX (strcspn (text, "`*"), 1);
      append_escaped (out, text, plain);
      text = rest ? rest : text + plain;
    }
}

static void
flush (GString *out, GString *pending, Part part, DsProseFormat format)
{
  g_string_append (out, tags[format][part].open);
  if (part == CODE)
    append_escaped (out, pending->str, pending->len);
  else
    append_inline (out, g_strchomp (pending->str));
  g_string_append (out, tags[format][part].close);
  g_string_truncate (pending, 0);
}

char *
ds_prose_render (const char *prose, DsProseFormat format)
{
  g_auto (GStrv) lines = g_strsplit (prose, "\n", -1);
  g_autoptr (GString) pending = g_string_new (NULL);
  GString *out = g_string_new (NULL);
  Part part = NOTHING;
  for (char **line = lines; *line; line++)
    {
      gboolean fence = g_str_has_prefix (*line, "```");
      gboolean item = g_str_has_prefix (*line, "- ");
      if (part == CODE && !fence)
        {
          g_string_append_printf (pending, "%s\n", *line);
          continue;
        }
      if (fence || item || !**line)
        {
          flush (out, pending, part, format);
          part = fence && part != CODE ? CODE : item ? ITEM : NOTHING;
        }
      if (!fence && **line)
        {
          part = MAX (part, PARAGRAPH);
          g_string_append_printf (pending, "%s ", g_strchug (*line + (item ? 2 : 0)));
        }
    }
  flush (out, pending, part, format);
  if (format == DS_PROSE_HTML)
    g_string_replace (out, "</ul>\n<ul>", "\n", 0);
  return g_strchomp (g_string_free (out, FALSE));
}
