/* The families in this folder. */
#pragma once

#include "core/combine/combine.h"

extern const DsFamily ds_float_negation_family;
extern const DsFamily ds_float_constant_family;
extern const DsFamily ds_float_precision_family;
