/* Checks that the changes to a DAG leave it sound, at a cost that follows the size of the change.
 */
#pragma once

#include "core/dag/dag.h"

typedef struct _DsRanks DsRanks;

/* @dag must outlive the result. */
DsRanks *ds_ranks_new (const DsDag *dag);
void ds_ranks_free (DsRanks *self);
/* Whether the DAG, which was sound or empty before @delta, still is: no cycle, and no node at
 * fault. If not, undo @delta and call ds_ranks_reset(). */
gboolean ds_ranks_check (DsRanks *self, const DsDelta *delta, GError **error);
void ds_ranks_reset (DsRanks *self);
/* Returns: a number that is above that of each operand of @node. */
guint64 ds_ranks_get (const DsRanks *self, const DsNode *node);
