/* The control-flow graph of a function, and the values that cross its blocks in registers. Only C,
 * IR and saved recordings have one: a log does not show where a block falls through. */
#pragma once

#include "core/document/document.h"

/* A function with more blocks has no graph. */
#define DS_FLOW_MAX_BLOCKS 300

/* A virtual register that a block reads from an earlier one, or writes for a later one. */
typedef struct
{
  const char *name;     /* Interned: "%5". NULL if there is no such register. */
  const char *variable; /* Interned: its name in the source, or NULL. */
  gboolean is_written;
  guint32 node; /* The copy, in the block's first DAG. */
} DsCrossing;

typedef struct
{
  DsBlockEntry entry;
  GArray *successors; /* guint: among the function's blocks. */
  GArray *crossings;  /* DsCrossing */
} DsFlowBlock;

typedef struct
{
  guint first;    /* The function's blocks follow each other in the document, from this one. */
  GArray *blocks; /* DsFlowBlock */
} DsFlow;

/* Reads the first DAG of each block of the function that @block is in, so it blocks.
 * Returns: (transfer full) (nullable): NULL if it has no graph, has one block, or is cancelled. */
DsFlow *ds_flow_new (DsDocument *document, guint block, GCancellable *cancellable);
void ds_flow_free (DsFlow *self);

/* Returns: what crosses at @node of @trace. It has no name unless that is such a copy. */
DsCrossing ds_crossing_at (const DsTrace *trace, const DsNode *node);
/* A phi is in no DAG, so the registers on its two sides are linked by their variable alone.
 * Returns: (nullable): where the function's block @index writes, or else reads, the value. */
const DsCrossing *ds_flow_find_crossing (const DsFlow *self, guint index, DsCrossing value,
                                         gboolean is_written);

static inline const DsFlowBlock *
ds_flow_block (const DsFlow *self, guint index)
{
  return &g_array_index (self->blocks, DsFlowBlock, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsFlow, ds_flow_free)
