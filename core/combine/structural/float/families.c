#include "core/combine/structural/float/float.h"

const DsFamily *const ds_float_families[] = { &ds_float_negation_family, &ds_float_constant_family,
                                              &ds_float_precision_family, NULL };
