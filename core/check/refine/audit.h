/* Private to core/check: finds what the new DAG claims beyond the old one, and no run models. */
#pragma once

#include "core/check/refine/pair.h"

/* Returns: (transfer full) (nullable): a reason why there can be no proof. */
char *ds_audit (const DsPair *pair);
