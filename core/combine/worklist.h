/* The nodes that wait for a visit. As in LLVM it is a stack, and a node that is already waiting
 * keeps its place. */
#pragma once

#include "core/dag/dag.h"

typedef struct _DsWorklist DsWorklist;

/* Holds every node of @dag, a fresh copy, in the order that LLVM has them in at @late or early.
 * From now on, and until it is freed, it follows the deletions in @dag. */
DsWorklist *ds_worklist_new (DsDag *dag, gboolean late);
void ds_worklist_free (DsWorklist *self);
/* Queues every node again, so that each is visited after its operands. */
void ds_worklist_restart_from_leaves (DsWorklist *self);
void ds_worklist_push (DsWorklist *self, const DsNode *node);
/* Takes the next node, and pushes those of its operands that have never been visited.
 * Returns: (nullable) */
const DsNode *ds_worklist_pop (DsWorklist *self);
/* Returns: (transfer full): the guint32 ids that are waiting, the next first. */
GArray *ds_worklist_get_ids (const DsWorklist *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsWorklist, ds_worklist_free)
