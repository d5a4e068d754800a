/* LLVM's call stacks, as users want to read them. */
#pragma once

#include "core/trace/trace.h"

/* Leaves out of the DsCall in @calls what only builds or replaces nodes, or drives a pass.
 * Returns: as ds_call_stack_intern(). */
const DsCallStack *ds_origin_intern (GArray *calls);
/* Appends @prefix and "combineMul < X86TargetLowering::PerformDAGCombine", unless @origin is NULL.
 */
void ds_origin_append (GString *out, const char *prefix, const DsCallStack *origin);
/* Returns: the interned message of @end, with the functions that make its round in @trace. */
const char *ds_origin_blame_loop (const DsTrace *trace, const DsEnd *end);
