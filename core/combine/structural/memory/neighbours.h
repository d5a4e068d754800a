/* Finds the stores that could merge with one: those beside it in memory that nothing orders. */
#pragma once

#include "core/combine/structural/memory/access.h"

/* How many stores away, on either side, a neighbour may be. */
#define DS_NEIGHBOUR_REACH 32

typedef struct
{
  const DsNode
      *stores[2 * DS_NEIGHBOUR_REACH + 1]; /* By rising address, with no gap, all of one size. */
  guint count;
  const DsNode *root; /* The chain that they all hang from, each directly or through one load. */
} DsNeighbours;

/* Whether @other stores the same kind of value as @store. */
typedef gboolean (*DsStoreTest) (const DsPlan *plan, const DsNode *store, const DsNode *other);

/* getStoreMergeCandidates. Returns: whether @store has a neighbour. It is among the stores itself.
 */
gboolean ds_neighbours_find (DsPlan *plan, const DsNode *store, DsStoreTest is_alike,
                             DsNeighbours *self);
/* A guard: none of the @count stores from @first on depends on another. */
gboolean ds_neighbours_require_independent (DsPlan *plan, const DsNeighbours *self, guint first,
                                            guint count);
/* Puts one store of @value, cut to @memory_type, in their place. Returns: TRUE. */
gboolean ds_neighbours_merge (DsPlan *plan, const DsNeighbours *self, guint first, guint count,
                              DsValue value, DsType memory_type);
