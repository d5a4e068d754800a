/* Any text that holds DAGs: a file of dumps, a paste, or a debug log of LLVM.
 *
 * One quick pass indexes it, and a run is parsed only when it is asked for. One thread indexes;
 * meanwhile any thread may use the runs and dumps that are already listed. Errors and warnings read
 * "name:line: cause". */
#pragma once

#include <gio/gio.h>

#include "core/base/source.h"
#include "core/trace/trace.h"

#define DS_LOG_NONE G_MAXUINT

typedef struct _DsLog DsLog;

/* Where a dump or a run stands. Its strings are interned, and never NULL. */
typedef struct
{
  const char *title; /* "f:entry", or "" if the text has no heading. */
  const char *block; /* "%bb.0" */
  /* What stands before " selection DAG" in the heading: "Initial", "Optimized legalized". A
   * replayed run has the phase of the dump that it starts from. */
  const char *phase;
  guint64 line;  /* From 1: a dump's heading, or a replayed run's first visit. */
  guint n_nodes; /* As the dump's heading counts them, or else its lines. 0 if there is no dump. */
  DsLevel level;
} DsLogPlace;

typedef struct
{
  DsLogPlace place;
  guint previous;   /* The dump before it of the same block, or DS_LOG_NONE. */
  guint run;        /* The replayed run that leads to it, or DS_LOG_NONE. */
  gboolean is_diff; /* Its lines are marked with - and +, so it is two DAGs. */
} DsLogDump;

/* In a text with "Combining:" lines, each stretch of them is a run. In any other, each dump is. */
typedef struct
{
  DsLogPlace place;
  guint64 n_visits; /* 0 for a dump, which is for our engine; else the run is to be replayed. */
  guint first_dump; /* The dump that it starts from, or DS_LOG_NONE. */
  guint last_dump;  /* The dump that it ends at, or DS_LOG_NONE. */
  /* It is the last of its log and never ended: a loop, a crash or a cut. Open this run first. */
  gboolean unfinished;
} DsLogRun;

/* Takes over @source. */
DsLog *ds_log_new (const char *name, DsSource *source);
void ds_log_free (DsLog *self);

/* Called on the indexing thread, after each megabyte and whenever a pipe runs dry. @total is 0 for
 * a pipe. */
typedef void (*DsLogProgress) (guint64 done, guint64 total, gpointer data);

/* Reads to the end, or on a pipe until a loop is certain. Call it once. It fails if the text holds
 * no DAG, or on cancellation; all that was read by then stays listed. @progress may be NULL. */
gboolean ds_log_index (DsLog *self, DsLogProgress progress, gpointer data,
                       GCancellable *cancellable, GError **error);

/* After indexing. Returns: (nullable): a sentence, if compressed data broke off. */
const char *ds_log_get_damage (const DsLog *self);

/* The lists only grow. When indexing ends, dumps become runs or the last run may become
 * `unfinished`; nothing else in an entry changes. */
guint ds_log_get_n_runs (DsLog *self);
DsLogRun ds_log_get_run (DsLog *self, guint index);
guint ds_log_get_n_dumps (DsLog *self);
DsLogDump ds_log_get_dump (DsLog *self, guint index);

/* Returns: (nullable): the processor that the text shows, as an interned name. It is one of
 * ds_target_list(), or else one that we have no target for, such as "amdgcn". It is the run's own,
 * or else that of the nearest run that shows one. */
const char *ds_log_get_processor (DsLog *self, guint run);

/* Sentences on placeholders and cuts are added to @warnings, newly allocated.
 * Returns: (transfer full): the DAG of a dump, or the old one of a diff, or NULL with @error set.
 */
DsDag *ds_log_read_dump (DsLog *self, guint dump, GPtrArray *warnings, GError **error);

/* Replays a run that has visits. The trace gets @info. A step's rule is one of
 * "replace", "combine-to", "simplify-demanded", "replace-load", "promote", "legalize", "update",
 * "delete-dead-nodes" and "unlogged-changes"; it has a summary, and no `looks_like`.
 * Returns: (transfer full): the trace, which its caller may still edit, or NULL with @error set. */
DsTrace *ds_log_replay (DsLog *self, guint run, const DsTraceInfo *info, GCancellable *cancellable,
                        GError **error);
/* Returns: (transfer full): a trace whose one step, "next-dump", leads from the dump before @dump
 * to @dump, or from the old side of a diff to the new. It has no step if they are equal. NULL with
 * @error set. */
DsTrace *ds_log_compare_dump (DsLog *self, guint dump, const DsTraceInfo *info, GError **error);

/* Returns: (transfer full): up to @n_lines lines from line @first on, as valid UTF-8, each with its
 * newline. Very long ones are cut short. */
char *ds_log_get_lines (DsLog *self, guint64 first, guint n_lines);
/* The lines that have been indexed. */
guint64 ds_log_get_n_lines (DsLog *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsLog, ds_log_free)
