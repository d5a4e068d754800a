#include "core/dag/location.h"

#include "core/base/intern.h"

DsLocation
ds_location_parse (const char *text)
{
  if (!text)
    return (DsLocation){ 0 };
  const char *inlined = strstr (text, " @[");
  const char *end = inlined ? inlined : text + strlen (text);
  guint line = 0;
  for (guint i = 0; i < 2; i++)
    {
      const char *digits = end;
      while (digits > text && g_ascii_isdigit (digits[-1]))
        digits--;
      if (digits == end || digits == text || digits[-1] != ':')
        break;
      line = g_ascii_strtoull (digits, NULL, 10);
      end = digits - 1;
    }
  return (DsLocation){ line ? ds_intern_len (text, end - text) : NULL, line };
}
