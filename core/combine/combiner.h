/* Our combiner: visits nodes in LLVM's order, and records each rewrite as a step. */
#pragma once

#include <gio/gio.h>

#include "core/combine/catalogue.h"
#include "core/trace/trace.h"

/* Combines a copy of @dag, which is verified, for the target and level in @info. A run that loops,
 * grows without end or is cancelled stops, and its trace's end says so.
 * Returns: (transfer full) */
DsTrace *ds_combine (const DsDag *dag, const DsTraceInfo *info, const DsCatalogue *catalogue,
                     GCancellable *cancellable);
/* The same for the first DAG of @trace, which has no steps yet. The run pauses at @max_steps. */
void ds_combine_until (DsTrace *trace, const DsCatalogue *catalogue, guint max_steps,
                       GCancellable *cancellable);

/* Tries @entry alone on the node @id of @dag, and changes @dag if it applies.
 * Returns: TRUE with @step filled in, whose delta the caller owns. */
gboolean ds_combine_once (DsDag *dag, const DsTraceInfo *info, const DsEntry *entry, guint32 id,
                          DsStep *step);

/* Runs @trace, which ds_combine() made with @catalogue, again up to just after visit @visit_number.
 * Returns: (transfer full): the guint32 ids that are then waiting, the next first. */
GArray *ds_combine_get_worklist (const DsTrace *trace, const DsCatalogue *catalogue,
                                 guint64 visit_number);
