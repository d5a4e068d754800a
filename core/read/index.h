/* The blocks and passes that a reader has found. One thread adds to it, while any may read it. */
#pragma once

#include "core/trace/timeline.h"

#define DS_UNCOUNTED G_MAXUINT

/* A block among its input's, and a pass among that block's. Both count from 0. */
typedef struct
{
  guint block;
  guint pass;
} DsPassId;

/* Its strings are interned, and "" where the input does not say. */
typedef struct
{
  const char *title; /* "f:entry" */
  const char *block; /* "%bb.0" */
  const char *phase; /* Of its first DAG: "Legalized". */
  DsPass pass;
  DsEngine engine;
  DsLevel level;
  gboolean needs_combining; /* The input has only its first DAG. Our combiner makes the steps. */
  gboolean unfinished;      /* The input ends in it: in a loop, a crash or a cut. */
  guint n_nodes;            /* Of its first DAG, or 0. */
  guint n_steps;            /* Or DS_UNCOUNTED. */
  guint64 line;             /* Where it starts in the input, or 0. */
  guint64 key;              /* Its reader's own: an offset, or an index. */

  /* The index sets these. */
  const char *function;
  DsPassId id;
  guint run; /* Its number if it is a combine, or else that of the last combine before it. */
} DsPassEntry;

typedef struct
{
  const char *title;
  const char *function;
  const char *name;  /* In the IR: "entry". */
  const char *block; /* "%bb.0" */
  guint n_passes;
  guint n_nodes;       /* Of its first DAG. */
  guint n_steps;       /* DS_UNCOUNTED while those of any pass are. */
  guint64 line;        /* Of its first pass. */
  gboolean unfinished; /* Its last pass is. */
} DsBlockEntry;

typedef struct _DsIndex DsIndex;

DsIndex *ds_index_new (void);
void ds_index_free (DsIndex *self);

/* Adds a pass to the last block, or as the first of a new one, which counts as a run. The
 * entry's strings may be NULL, and need not be interned. */
DsPassId ds_index_add (DsIndex *self, const DsPassEntry *entry, gboolean starts_block);
void ds_index_set_unfinished (DsIndex *self, DsPassId id);

guint ds_index_get_n_blocks (DsIndex *self);
DsBlockEntry ds_index_get_block (DsIndex *self, guint block);
DsPassEntry ds_index_get_pass (DsIndex *self, DsPassId id);
guint ds_index_get_n_runs (DsIndex *self);
DsPassEntry ds_index_get_run (DsIndex *self, guint run);
