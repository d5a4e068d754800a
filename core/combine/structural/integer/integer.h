#pragma once

#include "core/combine/combine.h"

extern const DsFamily ds_reassociation_family;
extern const DsFamily ds_multiplication_family;
extern const DsFamily ds_division_family;
extern const DsFamily ds_rotation_family;
