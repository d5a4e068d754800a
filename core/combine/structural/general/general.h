/* The families in this folder. */
#pragma once

#include "core/combine/combine.h"

extern const DsFamily ds_folding_family;
extern const DsFamily ds_demanded_family;
