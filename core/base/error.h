/* How bad input is reported. */
#pragma once

#include <glib.h>

#define DS_ERROR (ds_error_quark ())

typedef enum
{
  DS_ERROR_INPUT,       /* The input is malformed. */
  DS_ERROR_LIMIT,       /* The input is past a documented limit. */
  DS_ERROR_USAGE,       /* An option or argument is wrong. */
  DS_ERROR_UNAVAILABLE, /* A program or a build feature is missing. */
} DsError;

GQuark ds_error_quark (void);

/* Sets a DS_ERROR_INPUT. Returns: FALSE, so that a caller can return it. */
gboolean ds_fail (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* The same, as "name:line: cause". */
gboolean ds_fail_at (GError **error, const char *name, guint64 line, const char *format, ...)
    G_GNUC_PRINTF (4, 5);
/* Puts "name:line: " before the message of an error that is already set. Returns: FALSE. */
gboolean ds_error_locate (GError **error, const char *name, guint64 line);
