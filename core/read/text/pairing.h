/* What each node became in a pass that a log shows only as the dumps before and after it. */
#pragma once

#include "core/trace/trace.h"

/* Returns: (transfer full): DsNodePair for the nodes of @before that are gone from @after. A node
 * gets none if the dumps do not show what became of it, or if selection folds it into its user. */
GArray *ds_pair_dumps (const DsDag *before, const DsDag *after, DsPass pass);
