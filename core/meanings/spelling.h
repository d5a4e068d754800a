/* Spells out, in generic nodes, what has no meaning as a single node: scalable vectors, targets'
 * loads and stores, calls to the compiler's runtime, and reads of the global offset table. */
#pragma once

#include "core/dag/architecture.h"
#include "core/dag/dag.h"

/* Whether some node of @dag depends on vscale. */
gboolean ds_dag_is_scalable (const DsDag *dag);

/* Makes copies of two DAGs that mean the same, if vscale is @vscale. Nodes keep their ids, and what
 * stands for one node has the same ids in both.
 * @spelled: (out) (transfer full)
 * Returns: FALSE, with no copies, if there is nothing to spell out. */
gboolean ds_spell_out (const DsDag *const dags[2], const DsArchitecture *architecture, guint vscale,
                       DsDag *spelled[2]);
