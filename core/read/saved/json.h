/* Traces as JSON, out and in; docs/trace-format.md has the format. Nothing is lost on the way. */
#pragma once

#include "core/trace/trace.h"

#define DS_TRACE_FORMAT 1

/* Indexed by DsEndKind. */
extern const char *const ds_end_names[DS_END_CRASHED + 1];

/* A file is a head, its runs and a tail, so that a large one can be written run by run. */
void ds_trace_json_append_head (GString *out);
void ds_trace_json_append_run (GString *out, const DsTrace *trace, gboolean is_first);
void ds_trace_json_append_tail (GString *out);
/* Returns: (transfer full): a whole file with one run. */
char *ds_trace_to_json (const DsTrace *trace);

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
