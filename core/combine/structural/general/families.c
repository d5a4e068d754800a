#include "core/combine/structural/general/general.h"

const DsFamily *const ds_general_families[] = { &ds_folding_family, &ds_demanded_family, NULL };
