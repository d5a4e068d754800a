/* Traces as JSON, out and in; docs/trace-format.md has the format. Nothing is lost on the way. */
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

/* These two return (transfer full): a whole file. */
char *ds_timeline_to_json (const DsTimeline *timeline);
char *ds_trace_to_json (const DsTrace *trace);
/* Returns: (transfer full): @step as it stands in a file. */
JsonObject *ds_step_to_json (const DsDag *before, const DsStep *step);

/* A parsed file. It never changes, so threads can share it. */
typedef struct _DsTraceFile DsTraceFile;

/* Its strings are interned, and never NULL. */
typedef struct
{
  const char *title;
  const char *block;
  const char *phase;
  guint n_nodes; /* The lines of its first DAG. */
  guint line;
} DsSavedRun;

/* Whether @text is meant as a saved trace, even a broken one. */
gboolean ds_trace_file_detect (const char *text, gsize length);
/* Returns: (transfer full): the file, or NULL with @error set. */
DsTraceFile *ds_trace_file_parse (const char *name, const char *text, gsize length, GError **error);
void ds_trace_file_free (DsTraceFile *self);

guint ds_trace_file_get_n_runs (const DsTraceFile *self);
/* It checks nothing, so it is quick. */
DsSavedRun ds_trace_file_peek_run (const DsTraceFile *self, guint index);
void ds_trace_file_peek_info (const DsTraceFile *self, guint index, DsTraceInfo *info);
/* Checks the run, and each DAG on its way.
 * Returns: (transfer full): the trace, or NULL with @error set. */
DsTrace *ds_trace_file_read_run (const DsTraceFile *self, guint index, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsTraceFile, ds_trace_file_free)
