/* The short texts on a node's card. Each is transfer full, and has been through ds_label_clean().
 */
#pragma once

#include "core/dag/node.h"

/* Returns: @text as valid UTF-8 that XML allows, on one line, cut with an ellipsis to at most
 * @max_columns. */
char *ds_label_clean (const char *text, guint max_columns);
/* The width of @text in a monospaced font of @size. */
double ds_label_width (const char *text, double size);

/* "42", "%0", "@g + 8" */
char *ds_label_leaf (const DsForm *form);
/* "t5", "t5:1" */
char *ds_label_value (DsValue value);
/* Adds the lines below the opcode to @lines: flags, the memory operand, a shuffle's mask. */
void ds_label_add_details (GPtrArray *lines, const DsNode *node);
