/* The index of a text, shared by the files that implement log.h. */
#pragma once

#include "core/read/text/log.h"
#include "core/read/text/statements.h"

typedef struct
{
  DsLogDump public;
  DsSpan span;
  const char *processor; /* The latest that the text has shown. */
  gboolean is_tree;      /* A "Cannot select" error, which starts with its root. */
  gboolean has_count;
  gboolean is_last; /* Nothing follows it, so it may be cut short. */
} DsDumpEntry;

typedef struct
{
  DsLogRun public;
  DsSpan span; /* All between its dumps. */
  const char *processor;
  const char *crash;  /* The message, if the log ends in one after this run. */
  gboolean ended;     /* The combiner came to its end. */
  guint64 n_searched; /* Its visits when it was last searched for a loop. */
  gboolean stopped;   /* We closed the pipe. */
} DsRunEntry;

struct _DsLog
{
  char *name;
  DsSource *source;
  char *damage;

  GMutex lock; /* Guards the rest. */
  GArray *dumps;
  GArray *runs;
  GArray *marks;  /* A DsSpan for every so many lines. */
  DsSpan indexed; /* Its line is the last one. */
  const char *first_processor;
  DsWrapping wrapping;
};

DsDumpEntry ds_log_get_dump_entry (DsLog *self, guint index);
DsRunEntry ds_log_get_run_entry (DsLog *self, guint index);
DsWrapping ds_log_get_wrapping (DsLog *self);
/* Returns: what lies between @dump and the next, as far as that is indexed. Its line is 0. */
DsSpan ds_log_get_gap (DsLog *self, guint dump);
gboolean ds_log_check_unchanged (DsLog *self, guint64 line, GError **error);
/* Whether @run, which is still being written, is sure never to end. */
gboolean ds_log_is_endless (DsLog *self, const DsRunEntry *run, GCancellable *cancellable);
