/* The inside of a DAG, shared by the files that implement dag.h. */
#pragma once

#include "core/base/small-array.h"
#include "core/dag/dag.h"

#define FEW_OPERANDS 4

typedef struct _Node Node;
struct _Node
{
  DsNode public;
  Node *bucket_next; /* Also links the spare nodes. */
  Node *id_next;
  guint hash;
  guint8 in_table;
  guint8 in_journal;
  DsRecord *before; /* As the journal first saw it; NULL for a new node. */
};

/* A run of the combiner starts by copying a DAG, and most are small. So nodes and operands come
 * from blocks, and the tables are chained through them: a copy takes a handful of allocations. */
struct _DsDag
{
  DsNode *first;
  DsNode *last;
  const DsNode *root;
  const DsNode *entry;
  guint32 next_id;
  guint n_nodes;
  gboolean is_unsorted; /* A node has come after one with a higher id. */

  DS_SMALL_ARRAY (char *, 4) blocks;
  char *unused; /* The rest of the newest block. */
  gsize n_unused;
  DsDagRoom *room; /* A first block that is not the DAG's own, or NULL. */
  guint capacity;
  Node *spare; /* Those that were deleted. Each keeps its index. */
  /* By their number. Longer lists are not in the blocks. */
  DsUse *spare_operands[FEW_OPERANDS + 1];

  /* The CSE table, with the inline leaves. It may hold twins, since a dump or a log can. */
  Node **buckets;
  Node **by_id;
  guint n_buckets; /* Of each table: a power of 2, and at least @capacity. */

  guint32 root_before;
  DsDagObserver observer;
  gpointer observer_data;
  DS_SMALL_ARRAY (Node *, 16) journal;
};

typedef DS_SMALL_ARRAY (const DsNode *, 64) Nodes;

/* The DAG owns its nodes, so it may take the const away. */
static inline Node *
ds_dag_own (const DsNode *node)
{
  return (Node *) node;
}

/* Makes a node that has no operands yet, so that others can refer to it. */
Node *ds_dag_create (DsDag *self, guint32 id, const DsForm *form);
/* Makes room in both tables for @n_nodes. */
void ds_dag_resize_tables (DsDag *self, guint n_nodes);
void ds_dag_enter_id (DsDag *self, Node *node);
void ds_dag_remove_id (DsDag *self, Node *node);
void ds_dag_enter_leaf (DsDag *self, Node *leaf);
/* Notes that @node is about to change, and takes it out of the CSE table. */
void ds_dag_begin_edit (DsDag *self, Node *node);
void ds_dag_end_edit (DsDag *self, Node *node);
void ds_dag_clear_operands (DsDag *self, Node *node);
void ds_dag_link_use (DsUse *use, DsValue value);
/* Returns: (nullable): a node other than @node that computes the same. */
const DsNode *ds_dag_find_twin (const DsDag *self, const DsNode *node);
/* Takes back a deleted node, for reuse. */
void ds_dag_release (DsDag *self, Node *node);
