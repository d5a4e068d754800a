#include "core/combine/combine.h"

const DsFamily *const ds_memory_families[] = { NULL };
