/* The generic nodes that a target's node stands for: its definition, for its types and constants.
 */
#pragma once

#include "core/dag/dag.h"
#include "core/meanings/definition.h"
#include "core/semantics/meaning.h"

/* Never changes, and lives as long as the process. */
typedef struct
{
  const DsDefinition *definition;
  /* The placeholder with the id N stands for operand N. The root is a merge_values of the results.
   */
  DsDag *dag;
  GPtrArray *order; /* The live nodes, operands first. */
  gboolean touches_memory;
  gboolean branches; /* Its one result is a branch, after the node's own chain. */
} DsExpansion;

/* @error: (optional): set to why the last definition of its name does not fit, if there is one.
 * Returns: (transfer none) (nullable): NULL unless @node has a definition that fits it. */
const DsExpansion *ds_node_expand (const DsNode *node, GError **error);

/* Runs the nodes of @order, which touch no memory. The last gives @results, unless it is a branch;
 * then it gives @taken. Returns: FALSE if one has no meaning in @scope. */
gboolean ds_nodes_run (DsScope *scope, const DsDag *dag, const GPtrArray *order,
                       const DsDatum *operands, DsDatum *results, DsLane *taken);

/* Returns: (nullable): the GlobalAddress for a TargetGlobalAddress, and so on; the same for one of
 * those. NULL for a leaf that is no address. @target_flags: set to LLVM's number. */
const DsForm *ds_leaf_get_symbol (const DsForm *leaf, guint *target_flags);
