/* Private to core/check: cuts the nodes near a step out of two large DAGs. If the new slice refines
 * the old one, so does the new DAG, and that is found at a cost that follows the size of the step.
 */
#pragma once

#include "core/dag/ranks.h"

#define DS_N_SLICE_SIZES 3

/* @delta takes @before to @after, whose @ranks these are. Neither has a dead node. With each @size,
 * a slice reaches further. @slices: (out) (transfer full): the old and the new one.
 * Returns: FALSE if they would be hardly smaller than the DAGs. */
gboolean ds_slice (const DsDag *before, const DsDag *after, const DsRanks *ranks,
                   const DsDelta *delta, guint size, DsDag *slices[2]);
