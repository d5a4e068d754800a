/* The families in this folder. */
#pragma once

#include "core/combine/combine.h"

extern const DsFamily ds_vector_extract_family;
extern const DsFamily ds_vector_build_family;
extern const DsFamily ds_vector_shuffle_family;
extern const DsFamily ds_vector_subvector_family;
extern const DsFamily ds_vector_operation_family;
extern const DsFamily ds_vector_bitcast_family;
extern const DsFamily ds_vector_demanded_family;
extern const DsFamily ds_vector_load_family;
extern const DsFamily ds_vector_masked_family;
