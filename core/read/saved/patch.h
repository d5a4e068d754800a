/* Builds a DAG from changes that come from a file, and so may be wrong in any way. */
#pragma once

#include "core/dag/dag.h"

typedef struct _DsPatcher DsPatcher;

/* Its DAG is empty at first. */
DsPatcher *ds_patcher_new (void);
void ds_patcher_free (DsPatcher *self);
const DsDag *ds_patcher_get_dag (const DsPatcher *self);

/* Removes the guint32 ids in @removed, puts each DsRecord of @records, and moves the root, unless
 * @root is DS_NO_ID. The DAG is then verified; after a failure it is of no more use.
 * Returns: (transfer full): what changed, or NULL with @error set to the cause alone. */
DsDelta *ds_patcher_apply (DsPatcher *self, const GArray *removed, const GPtrArray *records,
                           guint32 root, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsPatcher, ds_patcher_free)
