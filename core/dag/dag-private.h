/* The inside of a DAG, shared by the files that implement dag.h. */
#pragma once

#include "core/dag/dag.h"

typedef struct _Node Node;
struct _Node
{
  DsNode public;
  Node *bucket_next;
  guint hash;
  gboolean in_table;
  gboolean in_journal;
  DsRecord *before; /* As the journal first saw it; NULL for a new node. */
};

struct _DsDag
{
  DsNode *first;
  DsNode *last;
  const DsNode *root;
  const DsNode *entry;
  GHashTable *by_id;
  GHashTable *leaves; /* From a form to its inline leaf. */
  guint32 next_id;
  guint capacity;
  GArray *free_indices;

  /* The CSE table. It may hold twins, since a dump or a log can. */
  Node **buckets;
  guint n_buckets;
  guint n_in_table;

  GPtrArray *journal;
  guint32 root_before;
  DsDagObserver observer;
  gpointer observer_data;
};

/* The DAG owns its nodes, so it may take the const away. */
static inline Node *
ds_dag_own (const DsNode *node)
{
  return (Node *) node;
}

/* Makes a node that has no operands yet, so that others can refer to it. */
Node *ds_dag_create (DsDag *self, guint32 id, const DsForm *form);
/* Notes that @node is about to change, and takes it out of the CSE table. */
void ds_dag_begin_edit (DsDag *self, Node *node);
void ds_dag_end_edit (DsDag *self, Node *node);
void ds_dag_clear_operands (Node *node);
void ds_dag_link_use (DsUse *use, DsValue value);
/* Returns: (nullable): a node other than @node that computes the same. */
const DsNode *ds_dag_find_twin (const DsDag *self, const DsNode *node);
/* Frees a node that is out of the DAG. */
void ds_dag_free_node (Node *node);
