#include "core/combine/structural/vector/vector.h"

const DsFamily *const ds_vector_families[] = {
  &ds_vector_extract_family,   &ds_vector_build_family,
  &ds_vector_shuffle_family,   &ds_vector_subvector_family,
  &ds_vector_operation_family, &ds_vector_bitcast_family,
  &ds_vector_demanded_family,  &ds_vector_load_family,
  &ds_vector_masked_family,    NULL,
};
