#include "core/draw/paint/wrap.h"

static double
get_advance (gunichar c, DsFont font)
{
  double share = 0.64;
  if (c >= 0x80)
    share = 1;
  else if (strchr (" .,:;'il|jIJ", (int) c))
    share = 0.33;
  else if (strchr ("frt()[]-!/\\", (int) c))
    share = 0.41;
  else if (strchr ("mwMW@%", (int) c))
    share = 0.98;
  else if (g_ascii_isupper (c) || strchr ("+<=>#&^~", (int) c))
    share = 0.8;
  else if (strchr ("cszxyvk_", (int) c))
    share = 0.57;
  return share * font.size * (font.bold ? 1.14 : 1);
}

double
ds_text_measure (const char *text, DsFont font)
{
  double width = 0;
  for (const char *p = text; *p; p = g_utf8_next_char (p))
    width += get_advance (g_utf8_get_char (p), font);
  return width;
}

GPtrArray *
ds_text_wrap (const char *text, DsFont font, double width)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);
  while (*text)
    {
      const char *space = NULL;
      const char *p = text;
      for (double used = 0; *p; p = g_utf8_next_char (p))
        {
          used += get_advance (g_utf8_get_char (p), font);
          if (*p == ' ')
            space = p;
          if (used > width && p > text)
            break;
        }
      const char *end = *p && space ? space : p;
      g_ptr_array_add (lines, g_strndup (text, end - text));
      text = end + (*end == ' ');
    }
  return lines;
}

GPtrArray *
ds_text_wrap_short (const char *text, DsFont font, double width, guint max_lines)
{
  GPtrArray *lines = ds_text_wrap (text, font, width - font.size);
  if (lines->len <= max_lines)
    return lines;
  char *last = g_strconcat (lines->pdata[max_lines - 1], "…", NULL);
  g_ptr_array_set_size (lines, (int) max_lines - 1);
  g_ptr_array_add (lines, last);
  return lines;
}
