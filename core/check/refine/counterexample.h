/* Private to core/check: makes a counterexample of a rerun that has broken a claim. */
#pragma once

#include "core/check/refine/decide.h"

/* Both return (transfer full). */
char *ds_rerun_describe (const DsRerun *rerun, const DsInputs *inputs);
DsCounterexample *ds_counterexample_new (const DsRerun *rerun, const DsInputs *inputs);
void ds_counterexample_free (DsCounterexample *self);
/* Runs all of both DAGs. The old one chooses zeros. @before, @after: (out) (transfer full) */
void ds_pair_execute (const DsPair *pair, DsInputs *inputs, DsExecution **before,
                      DsExecution **after);
