/* The text that LLVM prints raw inside a node: a symbol, which may be inline assembly, and the name
 * of a block. It can hold any bracket, quote or line break, so only what follows shows its end. */
#pragma once

#include <glib.h>

typedef enum
{
  DS_RAW_NONE,
  DS_RAW_ASSEMBLY, /* As an operand of inlineasm. */
  DS_RAW_QUOTED,   /* Its closing quote ends the line. */
  DS_RAW_BLOCK,
} DsRawText;

/* Each text here is NUL-terminated. */

/* @detail follows the opcode @name or, in a leaf, its types.
 * Returns: (nullable): the end of the raw text that starts it, or NULL if there is none. */
const char *ds_raw_text_skip (const char *name, const char *detail, gboolean in_leaf);
/* Returns: the kind of raw text in which the line of a node stops. */
DsRawText ds_raw_text_find_open (const char *line);
/* Whether @rest, a later part of that line, holds its end. */
gboolean ds_raw_text_is_closed (DsRawText kind, const char *rest);
