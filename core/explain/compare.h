/* Compares traces. */
#pragma once

#include "core/trace/trace.h"

/* Finds the first position at which @a and @b have different DAGs, or which only one of them has.
 * Returns: FALSE if they never part. */
gboolean ds_traces_part (const DsTrace *a, const DsTrace *b, guint *position);
