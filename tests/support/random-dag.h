/* Seeded DAGs for property tests. */
#pragma once

#include "core/dag/dag.h"

/* Returns: (transfer full): a valid block of about @size operations: arithmetic of many widths, and
 * loads and stores through pointers that may alias. With @legal_only, its integers are i32 and i64.
 */
DsDag *ds_random_dag (GRand *random, guint size, gboolean legal_only);
/* Returns: (transfer full) (nullable): @dag with a constant, flag, opcode, memory operand or use
 * changed, or NULL if that made it invalid. */
DsDag *ds_random_mutation (GRand *random, const DsDag *dag);
