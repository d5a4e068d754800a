#include "core/check/refine/decide.h"

#include "core/check/refine/focus.h"
#include "core/check/solve/solver.h"

#define FIRST_TRIALS 48
#define WHOLE_TRIALS 256
#define LAST_TRIALS 4096
#define RERUN_TRIALS 32

typedef enum
{
  OUTCOME_PROVED,
  OUTCOME_TESTED,
  OUTCOME_FAILED,
} Outcome;

DsRerun
ds_rerun (const DsPair *pair, DsAssumptions assumed, DsInputs *inputs)
{
  DsRerun self = { ds_formula_new () };
  ds_focus_open_all (pair);
  self.refinement = ds_refinement_new (pair, assumed, self.formula, inputs);
  self.broken = ds_refinement_find_broken (self.refinement, inputs);
  return self;
}

void
ds_rerun_clear (DsRerun *self)
{
  ds_refinement_free (self->refinement);
  ds_formula_free (self->formula);
}

void
ds_decision_clear (DsDecision *self)
{
  g_clear_pointer (&self->inputs, ds_inputs_free);
}

gint64
ds_check_options_get_deadline (const DsCheckOptions *options)
{
  if (options->quick || !ds_solver_is_installed ())
    return 0;
  return g_get_monotonic_time ()
         + (options->time_limit ? options->time_limit : DS_CHECK_DEFAULT_TIME_LIMIT)
               * G_TIME_SPAN_MILLISECOND;
}

const char *
ds_check_options_explain_open (const DsCheckOptions *options)
{
  return options->quick              ? "a quick check does not ask Z3"
         : ds_solver_is_installed () ? "Z3 ran out of time"
                                     : "this build has no Z3";
}

static guint
count_goals (const GPtrArray *goals, DsGoalState state)
{
  guint count = 0;
  for (guint i = 0; i < goals->len; i++)
    count += ((const DsGoal *) goals->pdata[i])->state == state;
  return count;
}

/* Each goal may have half of the time that is left, so that a hard one does not starve the rest.
 * With @is_whole, a doubt does not end it, since another goal may yet break. */
static void
prove_goals (DsSearch *search, const GPtrArray *goals, gint64 deadline, gboolean is_whole)
{
  for (guint i = 0; i < goals->len && !g_cancellable_is_cancelled (search->cancellable); i++)
    {
      DsGoal *goal = goals->pdata[i];
      gint64 now = g_get_monotonic_time ();
      search->deadline = i + 1 < goals->len && deadline > now ? (now + deadline) / 2 : deadline;
      if (goal->state == DS_GOAL_OPEN)
        ds_search_prove (search, goal);
      if (is_whole && goal->state == DS_GOAL_BROKEN)
        return;
    }
}

static Outcome
settle (DsSearch *search, const DsRefinement *refinement, const DsCheckOptions *options,
        gint64 deadline, gboolean is_whole)
{
  const GPtrArray *claims = refinement->claims;
  DsGoal *const *goals = (DsGoal *const *) claims->pdata;
  ds_search_restart (search, refinement->assumptions);
  if (ds_search_test (search, goals, claims->len, is_whole ? WHOLE_TRIALS : FIRST_TRIALS))
    return OUTCOME_FAILED;
  prove_goals (search, claims, deadline, is_whole);
  if (search->found || (!is_whole && count_goals (claims, DS_GOAL_DOUBTED) > 0))
    return OUTCOME_FAILED;
  if (count_goals (claims, DS_GOAL_HOLDS) == claims->len)
    return OUTCOME_PROVED;
  return ds_search_test (search, goals, claims->len,
                         options->quick ? 2 * FIRST_TRIALS : LAST_TRIALS)
             ? OUTCOME_FAILED
             : OUTCOME_TESTED;
}

static Outcome
settle_in_focus (const DsPair *pair, DsAssumptions assumed, const DsCheckOptions *options)
{
  g_autoptr (DsFormula) formula = ds_formula_new ();
  g_auto (DsSearch) search;
  ds_search_init (&search, pair->constants, options->cancellable);
  gint64 deadline = ds_check_options_get_deadline (options);
  ds_focus_open_change (pair);
  for (guint growth = 0;; growth++)
    {
      g_autoptr (DsRefinement) refinement = ds_refinement_new (pair, assumed, formula, NULL);
      Outcome outcome =
          refinement ? settle (&search, refinement, options, deadline, FALSE) : OUTCOME_FAILED;
      if (!refinement || outcome != OUTCOME_FAILED)
        return outcome;
      while (growth < DS_FOCUS_N_GROWTHS && !ds_focus_grow (refinement, growth))
        growth++;
      if (growth == DS_FOCUS_N_GROWTHS)
        return OUTCOME_FAILED;
    }
}

gboolean
ds_refutes (const DsPair *pair, DsAssumptions assumed, DsInputs *inputs)
{
  g_auto (DsRerun) rerun = ds_rerun (pair, assumed, inputs);
  return rerun.broken != NULL;
}

/* For DAGs whose formula is too large. */
static DsDecision
decide_by_reruns (const DsPair *pair, DsAssumptions assumed, const DsCheckOptions *options)
{
  for (guint seed = 1; seed <= RERUN_TRIALS && !g_cancellable_is_cancelled (options->cancellable);
       seed++)
    {
      g_autoptr (DsInputs) inputs = ds_inputs_new_for_test (seed, pair->constants);
      if (ds_refutes (pair, assumed, inputs))
        return (DsDecision){ DS_VERDICT_REFUTED, NULL, g_steal_pointer (&inputs) };
    }
  return (DsDecision){ DS_VERDICT_TESTED, "the DAGs are too large for Z3" };
}

static gboolean
doubts_a_guess (const GPtrArray *goals)
{
  for (guint i = 0; i < goals->len; i++)
    {
      const DsGoal *goal = goals->pdata[i];
      if (goal->state == DS_GOAL_DOUBTED && ds_bits_depends_on (goal->broken, DS_SYMBOL_OPAQUE))
        return TRUE;
    }
  return FALSE;
}

static DsDecision
decide_whole (const DsPair *pair, DsAssumptions assumed, const DsCheckOptions *options)
{
  g_autoptr (DsFormula) formula = ds_formula_new ();
  ds_focus_open_all (pair);
  g_autoptr (DsRefinement) refinement = ds_refinement_new (pair, assumed, formula, NULL);
  if (!refinement)
    return decide_by_reruns (pair, assumed, options);
  g_auto (DsSearch) search;
  ds_search_init (&search, pair->constants, options->cancellable);
  Outcome outcome =
      settle (&search, refinement, options, ds_check_options_get_deadline (options), TRUE);
  if (outcome == OUTCOME_PROVED)
    return (DsDecision){ DS_VERDICT_PROVED };
  if (outcome == OUTCOME_FAILED && ds_refutes (pair, assumed, search.found))
    return (DsDecision){ DS_VERDICT_REFUTED, NULL, g_steal_pointer (&search.found) };
  if (outcome == OUTCOME_FAILED)
    return decide_by_reruns (pair, assumed, options);
  if (doubts_a_guess (refinement->claims))
    return (DsDecision){ DS_VERDICT_UNKNOWN };
  return (DsDecision){
    DS_VERDICT_TESTED,
    count_goals (refinement->claims, DS_GOAL_DOUBTED) > 0
        ? "a proof must pick bits that the old DAG leaves unspecified, and none was found"
        : ds_check_options_explain_open (options)
  };
}

DsDecision
ds_decide_nearby (const DsPair *pair, DsAssumptions assumed, const DsCheckOptions *options)
{
  switch (settle_in_focus (pair, assumed, options))
    {
    case OUTCOME_PROVED:
      return (DsDecision){ DS_VERDICT_PROVED };
    case OUTCOME_TESTED:
      return (DsDecision){ DS_VERDICT_TESTED, ds_check_options_explain_open (options) };
    default:
      return (DsDecision){ DS_VERDICT_REFUTED };
    }
}

DsDecision
ds_decide (const DsPair *pair, DsAssumptions assumed, const DsCheckOptions *options)
{
  DsDecision nearby = ds_decide_nearby (pair, assumed, options);
  return nearby.verdict == DS_VERDICT_REFUTED ? decide_whole (pair, assumed, options) : nearby;
}
