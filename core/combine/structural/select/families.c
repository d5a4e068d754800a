#include "core/combine/structural/select/select.h"

const DsFamily *const ds_select_families[] = {
  &ds_compare_family,     &ds_compare_load_family, &ds_compare_remainder_family,
  &ds_select_load_family, &ds_freeze_family,       NULL
};
