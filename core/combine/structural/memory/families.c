#include "core/combine/structural/memory/memory.h"

const DsFamily *const ds_memory_families[] = {
  &ds_token_factors_family,   &ds_chains_family,        &ds_loads_family,
  &ds_extending_loads_family, &ds_masked_bits_family,   &ds_narrow_loads_family,
  &ds_joined_loads_family,    &ds_dead_stores_family,   &ds_store_types_family,
  &ds_updates_family,         &ds_merged_stores_family, &ds_stored_pieces_family,
  &ds_indexed_family,         &ds_promotion_family,     NULL,
};
