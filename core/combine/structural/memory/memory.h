/* The families in this folder, and the order in which they are tried. */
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

extern const DsFamily ds_token_factors_family;
extern const DsFamily ds_chains_family;
extern const DsFamily ds_loads_family;
extern const DsFamily ds_extending_loads_family;
extern const DsFamily ds_masked_bits_family;
extern const DsFamily ds_narrow_loads_family;
extern const DsFamily ds_joined_loads_family;
extern const DsFamily ds_dead_stores_family;
extern const DsFamily ds_store_types_family;
extern const DsFamily ds_updates_family;
extern const DsFamily ds_merged_stores_family;
extern const DsFamily ds_stored_pieces_family;
extern const DsFamily ds_indexed_family;
extern const DsFamily ds_promotion_family;
