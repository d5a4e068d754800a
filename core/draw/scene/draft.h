/* One beat of one position, before it is laid out: its DAG, its folds and its step. */
#pragma once

#include "core/draw/scene/act.h"
#include "core/draw/scene/fold.h"
#include "core/draw/view.h"

typedef struct
{
  const DsTrace *trace;
  guint position;
  DsBeat beat;
  DsDirection direction;
  gboolean node_for_node;
  gboolean narrow; /* Its cards have short lines. */
  const DsDag *dag;
  const DsDag *before; /* The DAG before the step. */
  /* The step to @position, or at 0 the first, which is then still to come. NULL if there is none.
   */
  const DsAct *act;
  DsFolds *folds;
  /* The unknown opcodes that selection started with, or NULL if no node is a machine node. */
  GHashTable *unselected;
} DsDraft;

static inline gboolean
ds_draft_is_after_step (const DsDraft *self)
{
  return self->position > 0 && self->beat != DS_BEAT_MATCH;
}

/* Returns: (nullable): the node whose card shows the node @id. */
static inline const DsNode *
ds_draft_find_host (const DsDraft *self, guint32 id)
{
  const DsNode *node = ds_dag_lookup (self->dag, id);
  return node ? ds_folds_get_host (self->folds, node) : NULL;
}

static inline void
ds_draft_clear (DsDraft *self)
{
  g_clear_pointer (&self->folds, ds_folds_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DsDraft, ds_draft_clear)
