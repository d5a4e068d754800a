/* What the families on loads and stores share, and the order in which they are tried. */
#pragma once

#include "core/combine/combine.h"
#include "core/combine/structural/memory/access.h"

enum
{
  /* Before the rules, which would take apart the casts and masks that a load can absorb. */
  DS_ORDER_INTO_LOAD = -10,

  /* On a load or store, LLVM's order. */
  DS_ORDER_BEFORE_CHAINS = 1,
  DS_ORDER_CHAINS,
  DS_ORDER_AFTER_CHAINS,
  DS_ORDER_TRUNCATE_STORE,
  DS_ORDER_MERGE_STORES,
  DS_ORDER_INDEX,
  DS_ORDER_RESHAPE,
};

/* Whether @store is all that @chain waits for among the nodes that may touch its bytes. */
gboolean ds_chain_waits_only_for (const DsPlan *plan, DsValue chain, const DsNode *store);
