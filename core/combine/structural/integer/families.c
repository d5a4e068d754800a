#include "core/combine/structural/integer/integer.h"

const DsFamily *const ds_integer_families[] = { &ds_reassociation_family, &ds_multiplication_family,
                                                &ds_division_family, &ds_rotation_family, NULL };
