#include "core/base/error.h"

G_DEFINE_QUARK (ds - error - quark, ds_error)

gboolean
ds_fail (GError **error, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (DS_ERROR, DS_ERROR_INPUT, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
ds_fail_at (GError **error, const char *name, guint64 line, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (DS_ERROR, DS_ERROR_INPUT, format, arguments));
  va_end (arguments);
  return ds_error_locate (error, name, line);
}

gboolean
ds_error_locate (GError **error, const char *name, guint64 line)
{
  g_prefix_error (error, "%s:%" G_GUINT64_FORMAT ": ", name, line);
  return FALSE;
}
