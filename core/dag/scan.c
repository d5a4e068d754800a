#include "core/dag/scan.h"

const char *
ds_scan_to (const char *text, const char *stops)
{
  gsize depth = 0;
  for (const char *at = text;; at++)
    {
      if (!*at)
        return depth == 0 ? at : NULL;
      if (depth == 0 && strchr (stops, *at))
        return at;
      switch (*at)
        {
        case '"':
        case '\'':
          at = strchr (at + 1, *at);
          if (!at)
            return NULL;
          break;
        case '<':
        case '(':
        case '[':
        case '{':
          depth++;
          break;
        case '>':
          if (at - text >= 2 && at[-1] == '-' && at[-2] == ' ') /* addrspacecast[0 -> 1] */
            break;
          G_GNUC_FALLTHROUGH;
        case ')':
        case ']':
        case '}':
          if (depth-- == 0)
            return NULL;
          break;
        default:
          break;
        }
    }
}

gboolean
ds_scan_skip (const char **text, const char *prefix)
{
  gsize length = strlen (prefix);
  if (strncmp (*text, prefix, length) != 0)
    return FALSE;
  *text += length;
  return TRUE;
}

gboolean
ds_scan_number (const char **text, guint64 limit, guint64 *number)
{
  const char *at = *text;
  guint64 sum = 0;
  for (; g_ascii_isdigit (*at); at++)
    if (!g_uint64_checked_mul (&sum, sum, 10) || !g_uint64_checked_add (&sum, sum, *at - '0'))
      return FALSE;
  if (at == *text || sum > limit)
    return FALSE;
  *text = at;
  *number = sum;
  return TRUE;
}

gboolean
ds_scan_offset (const char *text, gint64 *offset)
{
  guint64 size = 0;
  gboolean negative = ds_scan_skip (&text, " - ") || ds_scan_skip (&text, " -");
  gboolean present = negative || ds_scan_skip (&text, " + ") || ds_scan_skip (&text, " ");
  if ((present && !ds_scan_number (&text, (guint64) G_MAXINT64 + negative, &size)) || *text)
    return FALSE;
  *offset = (gint64) (negative ? -size : size);
  return TRUE;
}
