/* Private to core/check: makes a counterexample of a replay that has broken a claim. */
#pragma once

#include "core/check/refine/decide.h"

/* Both return (transfer full). */
char *ds_replay_describe (const DsReplay *replay, const DsInputs *inputs);
DsCounterexample *ds_counterexample_new (const DsReplay *replay, const DsInputs *inputs);
void ds_counterexample_free (DsCounterexample *self);
