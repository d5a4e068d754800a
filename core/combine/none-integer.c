#include "core/combine/combine.h"

const DsFamily *const ds_integer_families[] = { NULL };
