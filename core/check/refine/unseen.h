/* Private to core/check: names what a difference may rest on that the DAGs do not show.
 *
 * Each function returns (transfer full) (nullable): a reason for the verdict "unknown". */
#pragma once

#include "core/check/refine/decide.h"
#include "core/trace/trace.h"

/* For a change that no run can judge, since it makes or takes apart a node with no meaning. */
char *ds_find_uninterpreted (const DsPair *pair, const DsTraceInfo *info);
/* For a difference near something that is printed only in part. */
char *ds_find_blind_spot (const DsRerun *rerun, const DsTraceInfo *info);
/* Which of @facts the refuting @inputs break. */
char *ds_name_fact (const DsPair *pair, DsAssumptions facts, DsInputs *inputs);
