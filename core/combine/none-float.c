#include "core/combine/combine.h"

const DsFamily *const ds_float_families[] = { NULL };
