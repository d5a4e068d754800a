/* Changes to a DAG that come from a file, and so may be wrong in any way. */
#pragma once

#include "core/dag/dag.h"

/* Removes the guint32 ids in @removed, puts each DsRecord of @records, and moves the root, unless
 * @root is DS_NO_ID. @dag is verified or empty; so is it afterwards, or else it is of no more use.
 * Returns: (transfer full): what changed, or NULL with @error set to the cause alone. */
DsDelta *ds_dag_patch (DsDag *dag, const GArray *removed, const GPtrArray *records, guint32 root,
                       GError **error);
