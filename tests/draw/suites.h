#pragma once

#include "core/trace/trace.h"
#include "tests/support/files.h"

/* Both return (transfer full): our combiner's trace. */
DsTrace *combine_dag (const DsDag *dag, const char *title);
DsTrace *combine_example (const char *name);

void add_scene_tests (void);
void add_export_tests (void);
