#include "core/check/refine/judge.h"

#include "core/check/refine/audit.h"
#include "core/check/refine/counterexample.h"
#include "core/check/refine/excuses.h"
#include "core/check/refine/sightings.h"

#define EVIDENCE_TRIALS 48
/* Simplifying a counterexample may run this many nodes in all. */
#define SIMPLIFYING_BUDGET 50000

typedef struct
{
  const DsPair *pair;
  const DsCheckOptions *options;
  DsAssumptions assumed;
  DsDecision decision; /* Under @assumed. */
} Case;

DsCheck *
ds_check_new (DsVerdict verdict, char *reason)
{
  DsCheck *self = g_new (DsCheck, 1);
  *self = (DsCheck){ verdict, reason };
  return self;
}

void
ds_check_free (DsCheck *self)
{
  if (!self)
    return;
  g_free (self->reason);
  ds_counterexample_free (self->counterexample);
  g_free (self);
}

DsAssumptions
ds_premises_get_doubts (const DsPremises *premises)
{
  const DsFacts *facts = premises->facts;
  return DS_ASSUME_PROMISES | DS_ASSUME_CLEAN_MEMORY
         | (premises->is_llvm ? DS_ASSUME_READABLE | DS_ASSUME_POISON_STAYS : 0)
         | (ds_facts_know (facts, DS_FACT_OBJECTS) && !premises->is_llvm
                ? 0
                : DS_ASSUME_ALIGNED_OBJECTS)
         | (ds_facts_know (facts, DS_FACT_ALIASES) ? 0 : DS_ASSUME_APART)
         | (ds_facts_know (facts, DS_FACT_FLAGS) ? 0 : DS_ASSUME_LOST_FLAGS);
}

static gboolean
is_refuted (const Case *self)
{
  return self->decision.verdict == DS_VERDICT_REFUTED;
}

/* Decides again, unless the inputs keep to @more too. */
static void
assume (Case *self, DsAssumptions more)
{
  self->assumed |= more;
  if (ds_refutes (self->pair, self->assumed, self->decision.inputs))
    return;
  ds_decision_clear (&self->decision);
  self->decision = ds_decide (self->pair, self->assumed, self->options);
}

static void
assume_what_holds (Case *self)
{
  if (is_refuted (self) && ds_facts_get_fast_math (self->pair->premises.facts))
    assume (self, DS_ASSUME_FAST_MATH);
  /* Alignment can show that two accesses are apart. It has no other part in a DAG's meaning. */
  if (is_refuted (self)
      && !ds_refutes (self->pair, self->assumed | DS_ASSUME_APART, self->decision.inputs))
    assume (self, DS_ASSUME_ALIGNED_ACCESSES);
}

/* Returns: (transfer full) (nullable): what would make the step right, if anything would. */
static char *
assume_what_may_hold (Case *self)
{
  DsAssumptions known = self->assumed;
  DsAssumptions doubts = ds_premises_get_doubts (&self->pair->premises);
  g_autoptr (DsInputs) inputs = ds_inputs_copy (self->decision.inputs);
  assume (self, doubts);
  if (self->decision.verdict == DS_VERDICT_UNKNOWN)
    return ds_name_nearest_guess (self->pair);
  return is_refuted (self) ? NULL : ds_name_assumption (self->pair, known, doubts, inputs);
}

/* Looks for inputs that refute the pair whatever the guesses are. */
static gboolean
find_evidence (Case *self)
{
  DsAssumptions assumed = self->assumed | DS_ASSUME_ANY_GUESS;
  if (ds_refutes (self->pair, assumed, self->decision.inputs))
    return TRUE;
  for (guint seed = 1;
       seed <= EVIDENCE_TRIALS && !g_cancellable_is_cancelled (self->options->cancellable); seed++)
    {
      g_autoptr (DsInputs) inputs = ds_inputs_new_for_test (seed, self->pair->constants);
      if (ds_refutes (self->pair, self->assumed, inputs)
          && ds_refutes (self->pair, assumed, inputs))
        {
          ds_decision_clear (&self->decision);
          self->decision.inputs = g_steal_pointer (&inputs);
          return TRUE;
        }
    }
  return FALSE;
}

static char *
find_excuse (Case *self, DsStepPlace place)
{
  const DsPair *pair = self->pair;
  ds_pair_measure (pair);
  if (!ds_facts_know (pair->premises.facts, DS_FACT_FLAGS))
    ds_mark_doubtful_flags (pair, place.trace, place.index);
  char *reason = assume_what_may_hold (self);
  if (reason)
    return reason;
  if (place.trace && ds_trace_get_step (place.trace, place.index)->inferred)
    return g_strdup ("the log does not show all of this step");
  if (!find_evidence (self))
    return ds_name_guess (pair, self->assumed, self->decision.inputs);
  return place.trace ? ds_find_replay_guess (pair, place.trace, place.index) : NULL;
}

static gboolean
try_value (Case *self, const char *name, DsWord value)
{
  g_autoptr (DsInputs) inputs = ds_inputs_copy (self->decision.inputs);
  ds_inputs_set (inputs, name, value);
  if (!ds_refutes (self->pair, self->assumed, inputs)
      || !ds_refutes (self->pair, self->assumed | DS_ASSUME_ANY_GUESS, inputs))
    return FALSE;
  ds_decision_clear (&self->decision);
  self->decision.inputs = g_steal_pointer (&inputs);
  return TRUE;
}

/* Clears the high bits of each register that have no part in the fault. A pointer stays one. */
static void
simplify_inputs (Case *self)
{
  g_autoptr (DsExecution) before = NULL;
  g_autoptr (DsExecution) after = NULL;
  ds_pair_execute (self->pair, self->decision.inputs, &before, &after);
  const GArray *inputs = ds_execution_get_inputs (before);
  guint n_tries = SIMPLIFYING_BUDGET / MAX (self->pair->before->order->len, 1);
  for (guint i = 0; i < inputs->len; i++)
    {
      const DsInputValue *input = &g_array_index (inputs, DsInputValue, i);
      guint most = ds_type_is_float (input->type) ? 1 : ds_word_length (input->value);
      for (guint kept = 0; !input->is_pointer && kept < most && n_tries > 0;
           kept = MAX (4, 2 * kept), n_tries--)
        if (try_value (self, input->name, input->value & ds_word_mask (kept)))
          break;
    }
}

static DsCheck *
judge_difference (Case *self, DsStepPlace place)
{
  char *reason = find_excuse (self, place);
  if (reason)
    return ds_check_new (DS_VERDICT_UNKNOWN, reason);
  simplify_inputs (self);
  DsInputs *inputs = self->decision.inputs;
  g_auto (DsRerun) rerun = ds_rerun (self->pair, self->assumed | DS_ASSUME_ANY_GUESS, inputs);
  /* What a node with no meaning may touch, or trap on, is not known either. */
  gboolean is_in_values =
      rerun.broken->kind >= DS_CLAIM_SHOWN && rerun.broken->kind <= DS_CLAIM_MEMORY;
  reason = is_in_values ? NULL : ds_find_uninterpreted (self->pair, FALSE);
  if (reason || (reason = ds_find_licence (&rerun)))
    return ds_check_new (DS_VERDICT_UNKNOWN, reason);
  DsCheck *check = ds_check_new (DS_VERDICT_REFUTED, ds_rerun_describe (&rerun, inputs));
  check->counterexample = ds_counterexample_new (&rerun, inputs);
  return check;
}

static DsCheck *
approve (const DsPair *pair, const DsDecision *decision)
{
  char *reason = ds_audit (pair);
  return reason ? ds_check_new (DS_VERDICT_UNKNOWN, reason)
                : ds_check_new (decision->verdict, g_strdup (decision->reason));
}

DsCheck *
ds_judge_nearby (const DsPair *pair, const DsCheckOptions *options)
{
  g_auto (DsDecision) decision = ds_decide_nearby (pair, 0, options);
  return decision.verdict == DS_VERDICT_REFUTED ? NULL : approve (pair, &decision);
}

DsCheck *
ds_judge (const DsPair *pair, DsStepPlace place, const DsCheckOptions *options)
{
  Case self = { pair, options, .decision = ds_decide (pair, 0, options) };
  char *reason = is_refuted (&self) ? ds_find_uninterpreted (pair, TRUE) : NULL;
  if (!reason)
    assume_what_holds (&self);
  if (self.decision.verdict == DS_VERDICT_UNKNOWN)
    reason = ds_name_nearest_guess (pair);
  DsCheck *check = reason               ? ds_check_new (DS_VERDICT_UNKNOWN, reason)
                   : is_refuted (&self) ? judge_difference (&self, place)
                                        : approve (pair, &self.decision);
  ds_decision_clear (&self.decision);
  return check;
}
