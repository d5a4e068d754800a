/* Checks that nodes have the operands and types that their opcodes call for. Code that reads a
 * verified DAG may rely on that. */
#pragma once

#include "core/dag/dag.h"

/* The message names the node and the fault: "t5: add takes 2 operands, not 3". */
gboolean ds_node_verify (const DsNode *node, GError **error);
/* Checks each node, that there is a root, and that there is no cycle.
 * @culprit: (optional): set to the node at fault, or to NULL. */
gboolean ds_dag_verify (const DsDag *dag, const DsNode **culprit, GError **error);
