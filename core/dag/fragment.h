/* Quick tests on part of a node's line, for putting a wrapped one together. */
#pragma once

#include <glib.h>

/* Whether the line stops where no node can: before its opcode, after a comma or in a bracket. */
gboolean ds_record_is_unfinished (const char *text, gsize length);
/* Whether @text reads as the rest of a node rather than as prose. With @in_word it may start in the
 * middle of any word. */
gboolean ds_record_may_go_on_with (const char *text, gsize length, gboolean in_word);
