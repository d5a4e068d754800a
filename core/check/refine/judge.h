/* Private to core/check: turns what is decided of a pair into a verdict. A proof rests only on what
 * is known, and so does a counterexample. */
#pragma once

#include "core/check/refine/decide.h"

/* Where a pair comes from. All zeros if it is no step of a trace. */
typedef struct
{
  const DsTrace *trace;
  guint index;
} DsStepPlace;

/* These return (transfer full). */
DsCheck *ds_judge (const DsPair *pair, DsStepPlace place, const DsCheckOptions *options);
/* Returns: (nullable): NULL unless the nodes near the change show that it is right. */
DsCheck *ds_judge_nearby (const DsPair *pair, const DsCheckOptions *options);

/* All that a counterexample must keep to under @premises. */
DsAssumptions ds_premises_get_doubts (const DsPremises *premises);
