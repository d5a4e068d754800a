/* A dump that another program has quoted as one string, with \n between its lines: in JSON, or in
 * the message of an exception. */
#pragma once

#include <glib.h>

gboolean ds_escapes_hide_nodes (const char *text, gsize length);
/* Returns: (transfer full): @text, with each line that hides nodes spelled out. Its parts keep its
 * number. */
GBytes *ds_escapes_expand (const char *text, gsize length);
