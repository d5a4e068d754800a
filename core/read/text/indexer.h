/* Sorts the statements of a text, as they come, into dumps and runs. It parses no node. */
#pragma once

#include "core/read/text/log-private.h"

typedef struct
{
  DsDumpEntry entry;
  gboolean open;
  gboolean has_entry;
  gboolean is_announced; /* By a heading, a count or an error. */
  guint n_lines;
  gboolean blank_since; /* Since its last node. */
  gboolean prose_since;
  char sign; /* Of its first node, as in a diff. */
  /* By DsLineKind: its heading, count or EntryToken was marked -, so one marked + may follow. */
  gboolean is_withdrawn[DS_LINE_NODE + 1];
} DsOpenDump;

typedef struct
{
  DsLog *log;
  const DsLines *lines;
  DsLogPlace nowhere;
  DsOpenDump dump;
  DsDumpEntry latest; /* The last that was listed. */
  guint n_dumps;
  /* Nodes with no heading and no EntryToken. They count only if the text has nothing else. */
  GArray *fragments;
  DsRunEntry run; /* Open while it has visits. */
  guint n_runs;
  DsSpan since; /* The start and line of what follows the last dump or visit. */
  gboolean after_dump;
  const char *processor;
  DsSpan read; /* Its line is the last one. */
  guint64 next_mark;
  char visit_sign;
  gboolean is_diff_of_logs;
} DsIndexer;

void ds_indexer_init (DsIndexer *self, DsLog *log);
void ds_indexer_clear (DsIndexer *self);
/* Reads all that @statements has so far. */
void ds_indexer_read (DsIndexer *self, DsStatements *statements);
/* Lists what is still open. A dump counts only if the text @is_whole. */
void ds_indexer_finish (DsIndexer *self, gboolean is_whole);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DsIndexer, ds_indexer_clear)
