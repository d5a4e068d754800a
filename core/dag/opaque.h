/* Targets make nodes that have a generic opcode, and other operands than it calls for. Such a node
 * is kept as opaque: its op is DS_OP_UNKNOWN, so that nothing relies on its shape.
 *
 * ds_record_parse() sees to a wrong number of operands by itself. Wrong types show only beside the
 * operands' nodes; a node that has them prints with DS_OPAQUE_MARK, and reads back as opaque. */
#pragma once

#include "core/dag/record.h"

#define DS_OPAQUE_MARK " [opaque]"

/* Returns: the form of DS_OP_UNKNOWN that prints as @form does, and then @mark. */
const DsForm *ds_form_get_opaque (const DsForm *form, const char *mark);
/* Whether @op takes @n_operands. The error reads "add takes 2 operands, not 3". */
gboolean ds_opcode_check_count (DsOpcode op, guint n_operands, GError **error);

/* Returns: (nullable): the form of the node @id. */
typedef const DsForm *(*DsFormLookup) (guint32 id, gpointer data);
/* For a node that LLVM made: makes @record opaque if it would not pass ds_node_verify(). It is left
 * alone if an operand is not found. Returns: FALSE, with the fault in @why, if it was changed. */
gboolean ds_record_admit (DsRecord *record, DsFormLookup lookup, gpointer data, GError **why);
