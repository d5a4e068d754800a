/* Scanning of the bracketed text in a dump. For this folder only. */
#pragma once

#include <glib.h>

/* Returns: the first of the characters @stops in NUL-terminated @text that stands outside all
 * brackets and quotes, or the end of @text. NULL if a bracket or a quote is never closed. */
const char *ds_scan_to (const char *text, const char *stops);
/* Moves @text past @prefix, if it starts with it. */
gboolean ds_scan_skip (const char **text, const char *prefix);
/* Moves @text past a decimal number of at most @limit, if it starts with one. */
gboolean ds_scan_number (const char **text, guint64 limit, guint64 *number);
/* Reads "", " 0", " + 4", " - 4" or " -4", and nothing else. */
gboolean ds_scan_offset (const char *text, gint64 *offset);
