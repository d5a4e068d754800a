/* Private to core/check: proves a pair of DAGs or finds inputs that refute it. */
#pragma once

#include "core/check/refine/refinement.h"
#include "core/check/refine/verdict.h"

typedef struct
{
  DsVerdict verdict;  /* Unknown if all ways to choose fail on what is guessed. */
  const char *reason; /* Why it is only tested. */
  DsInputs *inputs;   /* On which the interpreter has shown a difference, or NULL. */
} DsDecision;

/* The interpreter's run of both DAGs. */
typedef struct
{
  DsFormula *formula;
  DsRefinement *refinement;
  const DsClaim *broken; /* Or NULL. */
} DsRerun;

DsDecision ds_decide (const DsPair *pair, DsAssumptions assumed, const DsCheckOptions *options);
/* The same, but quicker where it fails: then it is refuted with no inputs, which shows nothing. */
DsDecision ds_decide_nearby (const DsPair *pair, DsAssumptions assumed,
                             const DsCheckOptions *options);
void ds_decision_clear (DsDecision *self);
/* Opens all of @pair. */
DsRerun ds_rerun (const DsPair *pair, DsAssumptions assumed, DsInputs *inputs);
void ds_rerun_clear (DsRerun *self);
/* Whether such a run breaks a claim. */
gboolean ds_refutes (const DsPair *pair, DsAssumptions assumed, DsInputs *inputs);

/* The solver's deadline under @options, or 0 if it is not to be asked. */
gint64 ds_check_options_get_deadline (const DsCheckOptions *options);
/* Why a search under @options has left a goal open. */
const char *ds_check_options_explain_open (const DsCheckOptions *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DsDecision, ds_decision_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DsRerun, ds_rerun_clear)
