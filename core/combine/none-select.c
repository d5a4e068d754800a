#include "core/combine/combine.h"

const DsFamily *const ds_select_families[] = { NULL };
