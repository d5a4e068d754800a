/* Reads one pass of a saved trace. @start is where its object opens. */
#pragma once

#include "core/read/saved/scanner.h"
#include "core/trace/listing.h"
#include "core/trace/trace.h"

/* Sets the target in @info. It finds no fault. */
void ds_saved_read_target (const char *name, DsSource *source, DsScannerMark start,
                           DsTraceInfo *info);
/* Checks the pass, and each DAG on its way.
 * Returns: (transfer full): the trace, or NULL with @error set. */
DsTrace *ds_saved_read_pass (const char *name, DsSource *source, DsScannerMark start,
                             gboolean with_steps, GCancellable *cancellable, GError **error);
/* Returns: (transfer full) (nullable): NULL if there is none, or it is malformed. */
DsListing *ds_saved_read_listing (const char *name, DsSource *source, DsScannerMark start);
