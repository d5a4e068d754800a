/* What a node of a DAG means: its opcode's meaning, or for a target's node its definition. The
 * interpreter and the solver's query both come here. */
#pragma once

#include "core/dag/node.h"
#include "core/semantics/meaning.h"

/* Whether the functions below can run @node, which neither accesses memory nor is plumbing. */
gboolean ds_node_has_meaning (const DsNode *node);
/* Whether @node may go to another block, and does nothing else. */
gboolean ds_node_is_branch (const DsNode *node);
/* Whether @node is a promise about a register. The block's caller keeps it, so a run in which it is
 * broken need not be looked at. Any other broken promise only gives poison. */
gboolean ds_node_asserts_input (const DsNode *node);

/* As ds_meaning_apply(), with a datum for each operand of @node. */
gboolean ds_node_apply (DsScope *scope, const DsNode *node, DsFlags flags, const DsDatum *operands,
                        DsDatum *results);
/* Returns: whether the branch @node is taken. Operands that are chains may have no lanes. */
DsLane ds_node_branch (DsScope *scope, const DsNode *node, const DsDatum *operands);
