/* The families in this folder. */
#pragma once

#include "core/combine/combine.h"

extern const DsFamily ds_compare_family;
extern const DsFamily ds_compare_load_family;
extern const DsFamily ds_compare_remainder_family;
extern const DsFamily ds_select_load_family;
extern const DsFamily ds_freeze_family;
