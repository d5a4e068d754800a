#pragma once

#include "core/combine/combiner.h"

void add_case_tests (void);
void add_random_tests (void);

/* Returns: (transfer full): the DAG of @example, which must be valid. */
DsDag *load_example (const DsExample *example);
DsTraceInfo describe_example (const DsExample *example);
