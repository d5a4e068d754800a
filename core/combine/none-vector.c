#include "core/combine/combine.h"

const DsFamily *const ds_vector_families[] = { NULL };
