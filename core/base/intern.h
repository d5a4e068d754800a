/* Shared strings that live as long as the process, so that equal text is one pointer. */
#pragma once

#include <glib.h>

/* Like g_intern_string(), whose table takes quadratic memory at the millions of names that a big
 * log holds. Thread-safe. NULL gives NULL. */
const char *ds_intern (const char *text);
const char *ds_intern_len (const char *text, gsize length);
