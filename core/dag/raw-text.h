/* The text that LLVM prints raw inside a node: a symbol, which may be inline assembly, and the name
 * of a block. It can hold any bracket, quote or line break, so only what follows shows its end. */
#pragma once

#include <glib.h>

/* @detail is NUL-terminated, and follows the opcode @name or, in a leaf, its types.
 * Returns: (nullable): the end of the raw text that starts it, or NULL if there is none. */
const char *ds_raw_text_skip (const char *name, const char *detail, gboolean in_leaf);
/* Whether a node's line stops inside inline assembly, so that the next line goes on with it. */
gboolean ds_raw_text_is_open (const char *text, gsize length);
