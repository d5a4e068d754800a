/* Cuts a trace into stretches: runs of steps that share one layout. Cuts are made from step 0, so a
 * position looks the same however the user got there. */
#pragma once

#include "core/trace/trace.h"

/* A DAG with more nodes is shown in part, unless the user asks for all of it. */
#define DS_FOCUS_THRESHOLD 300

typedef enum
{
  DS_SCOPE_AUTO,
  DS_SCOPE_FOCUS, /* One step's nodes and their neighbours, in a DAG of any size. */
  DS_SCOPE_WHOLE,
} DsCutScope;

/* One DAG that is moved along a trace. */
typedef struct
{
  DsTrace *trace;
  DsDag *dag;
  guint position;
} DsCursor;

/* Returns: (transfer none): the DAG at @position, until the next call. */
const DsDag *ds_cursor_seek (DsCursor *self, guint position);

/* A stretch ends at the position where the next starts, so both beats of a step share a layout. */
typedef struct
{
  guint first;
  guint last;
  GHashTable *focus; /* The ids that it shows, or NULL for all. */
} DsCut;

/* Returns: the stretch that starts at position @first. The caller owns its focus. */
DsCut ds_cut_next (DsCursor *cursor, guint first, DsCutScope scope);
/* Adds the node @id of @dag to @focus, with some of the nodes nearest to it. */
void ds_focus_expand (GHashTable *focus, const DsDag *dag, guint32 id);

static inline gboolean
ds_cut_shows (const DsCut *self, guint32 id)
{
  return !self->focus || g_hash_table_contains (self->focus, GUINT_TO_POINTER (id));
}
