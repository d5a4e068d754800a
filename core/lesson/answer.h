/* Answers as students type them. Case, punctuation and the base of a number do not matter. */
#pragma once

#include "core/dag/dag.h"

/* "node t2" is "t2". */
gboolean ds_answer_equal (const char *a, const char *b);
/* Whether @answer lists just @opcodes, with or without types and a target's prefix. */
gboolean ds_answer_names (const char *answer, const char *opcodes);

/* A result is written with each opcode before its operands: "add (shl t2, 3), t2". Nodes that are
 * in @before go by their ids. Types and flags may be left out, and so are chains and addresses. */
gboolean ds_answer_describes (const char *answer, DsValue value, const DsDag *before);
/* Returns: (transfer full): @value, written so. */
char *ds_answer_write (DsValue value, const DsDag *before);
