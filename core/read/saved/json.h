/* Writes timelines as JSON; docs/trace-format.md has the format. Nothing is lost on the way. */
#pragma once

#include <json-glib/json-glib.h>

#include "core/read/index.h"

#define DS_TRACE_FORMAT 1

/* Indexed by DsEndKind. */
extern const char *const ds_end_names[DS_END_CRASHED + 1];

/* Appends a file to a string run by run, so that its caller can empty that as it goes. */
typedef struct _DsTraceWriter DsTraceWriter;

DsTraceWriter *ds_trace_writer_new (GString *out);
/* A pass that is no combine goes into the "then" of its run, if that was added.
 * @entry: (nullable): how the input listed it. @listing: (nullable): with a block's first pass. */
void ds_trace_writer_add (DsTraceWriter *self, const DsTrace *trace, const DsPassEntry *entry,
                          const DsListing *listing);
/* Ends the file, and frees @self. */
void ds_trace_writer_finish (DsTraceWriter *self);

/* Returns: (transfer full): a whole file. */
char *ds_timeline_to_json (const DsTimeline *timeline);
/* Returns: (transfer full): @step as it stands in a file. */
JsonObject *ds_step_to_json (const DsDag *before, const DsStep *step);
