/* A bounded set of nodes that lives on the stack, so that a search which fails allocates nothing.
 */
#pragma once

#include "core/dag/node.h"

#define DS_NODE_SET_SIZE 1024

typedef struct
{
  guint length;
  const DsNode *nodes[DS_NODE_SET_SIZE]; /* In the order of adding, so also a queue. */
  guint16 slots[2 * DS_NODE_SET_SIZE];   /* 0, or 1 more than a place in @nodes. */
} DsNodeSet;

static inline void
ds_node_set_init (DsNodeSet *self)
{
  self->length = 0;
  memset (self->slots, 0, sizeof self->slots);
}

static inline guint
ds_node_set_find_slot (const DsNodeSet *self, const DsNode *node)
{
  guint slot = node->index * 2654435761U >> 21;
  while (self->slots[slot] && self->nodes[self->slots[slot] - 1] != node)
    slot = (slot + 1) % G_N_ELEMENTS (self->slots);
  return slot;
}

/* Returns: the place of @node in the order of adding, or -1. */
static inline int
ds_node_set_find (const DsNodeSet *self, const DsNode *node)
{
  return self->slots[ds_node_set_find_slot (self, node)] - 1;
}

static inline gboolean
ds_node_set_contains (const DsNodeSet *self, const DsNode *node)
{
  return ds_node_set_find (self, node) >= 0;
}

static inline gboolean
ds_node_set_is_full (const DsNodeSet *self)
{
  return self->length == DS_NODE_SET_SIZE;
}

/* Returns: FALSE if @node is there already, or the set is full. */
static inline gboolean
ds_node_set_add (DsNodeSet *self, const DsNode *node)
{
  guint slot = ds_node_set_find_slot (self, node);
  if (self->slots[slot] || ds_node_set_is_full (self))
    return FALSE;
  self->nodes[self->length++] = node;
  self->slots[slot] = (guint16) self->length;
  return TRUE;
}

static inline void
ds_node_set_add_operands (DsNodeSet *self, const DsNode *node)
{
  for (guint i = 0; i < node->n_operands; i++)
    if (ds_node_operand (node, i).node->n_operands > 0)
      ds_node_set_add (self, ds_node_operand (node, i).node);
}

/* Adds all that the nodes from place @first on depend on. Those before it end the search.
 * Returns: FALSE if that is too much to hold. */
static inline gboolean
ds_node_set_add_predecessors (DsNodeSet *self, guint first)
{
  for (guint i = first; i < self->length && !ds_node_set_is_full (self); i++)
    ds_node_set_add_operands (self, self->nodes[i]);
  return !ds_node_set_is_full (self);
}
