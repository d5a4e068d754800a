/* The short texts on a node's card. Each is transfer full. */
#pragma once

#include "core/dag/node.h"

/* Returns: @text as valid UTF-8 that XML allows, on one line, cut with an ellipsis to at most
 * @max_columns. */
char *ds_label_clean (const char *text, guint max_columns);
/* The width of @text in a monospaced font of @size. */
double ds_label_width (const char *text, double size);

/* How constants are written. */
typedef enum
{
  DS_BASE_ANY, /* Each as it reads best. */
  DS_BASE_DECIMAL,
  DS_BASE_HEX,   /* But for single digits. */
  DS_BASE_BYTES, /* In hex, with two digits for each byte. */
} DsBase;

/* Whether @form is a constant that reads best in hex. */
gboolean ds_label_prefers_hex (const DsForm *form);
/* "42", "%0", "@g + 8" */
char *ds_label_leaf (const DsForm *form, DsBase base);
/* "t5", "t5:1" */
char *ds_label_value (DsValue value);
/* What @node has besides its opcode: how it extends a load, a shuffle's mask. With @in_full, also
 * the pointer that the IR had. It may be "". */
char *ds_label_detail (const DsNode *node, gboolean in_full);
/* Its flags, and for an access its ordering and any lack of alignment. Only @in_full has the
 * flag that every float instruction bears. It may be "". */
char *ds_label_manner (const DsNode *node, gboolean in_full);
