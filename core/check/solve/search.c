#include "core/check/solve/search.h"

#include "core/check/solve/evaluator.h"
#include "core/check/solve/memo.h"

/* A trial counts as more than one once it computes this many terms. */
#define TERMS_PER_TRIAL 2000
#define MIN_TRIALS 16
#define TRIALS_PER_WITNESS 32
/* After so many models that break an assumption, the solver is given all of them. */
#define MAX_LAZY_ROUNDS 4

DsBits
ds_lane_pair_broken (const DsLanePair *pair)
{
  return ds_bits_and (
      ds_bits_not (pair->before.poison),
      ds_bits_or (pair->after.poison, ds_bits_ne (pair->before.bits, pair->after.bits)));
}

void
ds_search_init (DsSearch *self, GArray *constants, GCancellable *cancellable)
{
  *self = (DsSearch){ .constants = constants,
                      .cancellable = cancellable,
                      .frozen = g_hash_table_new_full (NULL, NULL, NULL, g_free) };
}

void
ds_search_clear (DsSearch *self)
{
  ds_inputs_free (self->found);
  g_hash_table_unref (self->frozen);
}

void
ds_search_restart (DsSearch *self, GArray *assumptions)
{
  self->assumptions = assumptions;
  g_clear_pointer (&self->found, ds_inputs_free);
  g_hash_table_remove_all (self->frozen);
}

static DsBits *
get_terms (const GArray *terms)
{
  return (DsBits *) (gpointer) terms->data;
}

static gboolean
all_hold (const DsEvaluator *evaluator, const DsBits *truths, guint n_truths)
{
  for (guint i = 0; i < n_truths; i++)
    if (!ds_evaluator_is_true (evaluator, truths[i]))
      return FALSE;
  return TRUE;
}

static void
note_broken (DsSearch *self, DsGoal *goal, const DsInputs *inputs)
{
  goal->state = DS_GOAL_BROKEN;
  if (!self->found)
    self->found = ds_inputs_copy (inputs);
}

static guint
scale_trials (const DsEvaluator *evaluator, guint n_trials)
{
  return MAX (MIN_TRIALS, n_trials / (1 + ds_evaluator_get_size (evaluator) / TERMS_PER_TRIAL));
}

gboolean
ds_search_test (DsSearch *self, DsGoal *const *goals, guint n_goals, guint n_trials)
{
  g_autoptr (GArray) roots = g_array_new (FALSE, FALSE, sizeof (DsBits));
  for (guint i = 0; i < n_goals; i++)
    if (goals[i]->state == DS_GOAL_OPEN)
      g_array_append_val (roots, goals[i]->broken);
  if (roots->len == 0)
    return FALSE;
  g_autoptr (DsEvaluator) evaluator = ds_evaluator_new (get_terms (roots), roots->len);
  g_autoptr (DsEvaluator) premises =
      ds_evaluator_new (get_terms (self->assumptions), self->assumptions->len);
  g_autoptr (DsInputs) inputs = ds_inputs_new_for_test (0, self->constants);
  gboolean any = FALSE;
  n_trials = scale_trials (evaluator, n_trials);
  for (guint seed = 1; seed <= n_trials && (!any || seed <= MIN_TRIALS)
                       && !g_cancellable_is_cancelled (self->cancellable);
       seed++)
    {
      ds_inputs_set_seed (inputs, seed);
      ds_evaluator_run (evaluator, inputs);
      gboolean is_defined = FALSE;
      for (guint i = 0; i < n_goals; i++)
        {
          if (goals[i]->state != DS_GOAL_OPEN
              || !ds_evaluator_is_true (evaluator, goals[i]->broken))
            continue;
          if (!is_defined)
            ds_evaluator_run (premises, inputs);
          is_defined = all_hold (premises, get_terms (self->assumptions), self->assumptions->len);
          if (!is_defined)
            break;
          note_broken (self, goals[i], inputs);
          any = TRUE;
        }
    }
  return any;
}

/* In what follows, a query is a goal's DsBits followed by those of the assumptions. */

static GArray *
make_query (const DsSearch *self, const DsGoal *goal)
{
  GArray *query = g_array_sized_new (FALSE, FALSE, sizeof (DsBits), self->assumptions->len + 1);
  g_array_append_vals (query, &goal->broken, 1);
  return g_array_append_vals (query, self->assumptions->data, self->assumptions->len);
}

static gboolean
is_satisfied (const GArray *query, const DsInputs *inputs)
{
  g_autoptr (DsEvaluator) evaluator = ds_evaluator_new (get_terms (query), query->len);
  ds_evaluator_run (evaluator, inputs);
  return all_hold (evaluator, get_terms (query), query->len);
}

static gboolean
satisfy_by_tests (const GArray *query, DsEvaluator *evaluator, DsInputs *inputs)
{
  for (guint seed = 1; seed <= scale_trials (evaluator, TRIALS_PER_WITNESS); seed++)
    {
      ds_inputs_set_seed (inputs, seed);
      ds_evaluator_run (evaluator, inputs);
      if (all_hold (evaluator, get_terms (query), query->len))
        return TRUE;
    }
  return FALSE;
}

/* The goal, with the assumptions that speak of nothing but its own symbols. */
static DsBits
join_relevant (const GArray *query)
{
  const DsBits *truths = get_terms (query);
  g_autoptr (GPtrArray) own = ds_bits_list_terms (truths, 1);
  g_autoptr (GPtrArray) all = ds_bits_list_terms (truths, query->len);
  if (own->len == 0)
    return truths[0];
  g_autofree gboolean *foreign =
      g_new0 (gboolean, ((const DsExpr *) all->pdata[all->len - 1])->index + 1);
  for (guint i = 0, next_own = 0; i < all->len; i++)
    {
      const DsExpr *term = all->pdata[i];
      gboolean is_own = next_own < own->len && own->pdata[next_own] == term;
      next_own += is_own;
      foreign[term->index] = !is_own && term->symbol;
      for (guint k = 0; k < term->n_operands; k++)
        foreign[term->index] |= term->operands[k].term && foreign[term->operands[k].term->index];
    }
  DsBits joined = truths[0];
  for (guint i = 1; i < query->len; i++)
    {
      if (ds_bits_is (ds_bits_and (truths[0], truths[i]), 0))
        return ds_bits_truth (FALSE);
      if (!truths[i].term || !foreign[truths[i].term->index])
        joined = ds_bits_and (joined, truths[i]);
    }
  return joined;
}

/* Most assumptions play no part, so the solver gets one only when its model has broken it. */
static DsSolution
solve_lazily (DsSearch *self, const GArray *query, DsBits joined, DsEvaluator *evaluator,
              DsInputs *model)
{
  const DsBits *truths = get_terms (query);
  ds_inputs_set_seed (model, 1);
  for (guint round = 0;; round++)
    {
      DsSolution answer = ds_solve_once (joined, self->deadline, self->cancellable, model);
      if (answer != DS_SOLUTION_POSSIBLE)
        return answer;
      ds_evaluator_run (evaluator, model);
      if (all_hold (evaluator, truths, query->len))
        return DS_SOLUTION_POSSIBLE;
      if (round > MAX_LAZY_ROUNDS || !ds_evaluator_is_true (evaluator, truths[0]))
        return DS_SOLUTION_NONE;
      for (guint i = 1; i < query->len; i++)
        if (round == MAX_LAZY_ROUNDS || !ds_evaluator_is_true (evaluator, truths[i]))
          joined = ds_bits_and (joined, truths[i]);
    }
}

static DsSolution
answer_query (DsSearch *self, const GArray *query, gboolean was_tested, DsInputs *model)
{
  DsBits joined = join_relevant (query);
  if (ds_bits_is (joined, 0))
    return DS_SOLUTION_NEVER;
  /* Tests cannot break what an unknown function makes of a choice until that is made. */
  if (self->deadline == 0
      && (was_tested || !ds_bits_depends_on (get_terms (query)[0], DS_SYMBOL_OPAQUE)))
    return DS_SOLUTION_NONE;
  g_autoptr (DsEvaluator) evaluator = ds_evaluator_new (get_terms (query), query->len);
  if (!was_tested && satisfy_by_tests (query, evaluator, model))
    return DS_SOLUTION_POSSIBLE;
  return self->deadline ? solve_lazily (self, query, joined, evaluator, model) : DS_SOLUTION_NONE;
}

/* A quantifier lets this goal choose for itself, which a frozen choice does not allow. And the
 * solver takes each call of an unknown function for one value, whatever is chosen. */
static gboolean
may_quantify (const DsSearch *self, DsBits truth)
{
  g_autoptr (GPtrArray) terms = ds_bits_list_terms (&truth, 1);
  for (guint i = 0; i < terms->len; i++)
    {
      const DsExpr *term = terms->pdata[i];
      if (g_hash_table_contains (self->frozen, term->symbol)
          || (term->symbol && term->n_operands > 0
              && ds_bits_depends_on (ds_expr_bits (term), DS_SYMBOL_OLD_CHOICE)))
        return FALSE;
    }
  return TRUE;
}

static void
prove_with_quantifier (DsSearch *self, DsGoal *goal, const GArray *query)
{
  DsBits joined = join_relevant (query);
  g_autoptr (DsInputs) model = ds_inputs_new_for_test (1, self->constants);
  gint64 now = g_get_monotonic_time ();
  DsSolution answer =
      self->deadline && may_quantify (self, joined)
          ? ds_solve_once (joined, now + (self->deadline - now) / 4, self->cancellable, model)
          : DS_SOLUTION_NONE;
  goal->state = answer == DS_SOLUTION_NEVER ? DS_GOAL_HOLDS : DS_GOAL_DOUBTED;
  if (answer == DS_SOLUTION_POSSIBLE && is_satisfied (query, model))
    note_broken (self, goal, model);
}

/* Returns: FALSE if another guess at the old choices may do better. */
static gboolean
prove_with_witness (DsSearch *self, DsGoal *goal, const GArray *query, guint strategy,
                    GHashTable *tried)
{
  g_autoptr (DsWitness) witness =
      ds_witness_new (strategy, goal->broken, goal->pairs, self->frozen);
  g_autoptr (GArray) chosen = g_array_copy ((GArray *) query);
  g_autoptr (DsInputs) model = ds_inputs_new_for_test (1, self->constants);
  DsBits *truths = get_terms (chosen);
  DsSolution answer = DS_SOLUTION_NEVER;
  ds_witness_apply (witness, truths, 1);
  if (!ds_bits_is (truths[0], 0))
    {
      if (!g_hash_table_add (tried, (gpointer) truths[0].term))
        return FALSE;
      ds_witness_apply (witness, truths + 1, chosen->len - 1);
      answer = answer_query (self, chosen, ds_bits_same (truths[0], goal->broken), model);
    }
  if (answer == DS_SOLUTION_NEVER)
    {
      goal->state = DS_GOAL_HOLDS;
      ds_witness_commit (witness);
    }
  else if (answer == DS_SOLUTION_POSSIBLE && is_satisfied (query, model))
    note_broken (self, goal, model);
  return answer == DS_SOLUTION_NONE || goal->state != DS_GOAL_OPEN;
}

void
ds_search_prove (DsSearch *self, DsGoal *goal)
{
  g_autoptr (GArray) query = make_query (self, goal);
  g_autoptr (GHashTable) tried = g_hash_table_new (NULL, NULL);
  for (guint strategy = 0; strategy < DS_N_WITNESS_STRATEGIES; strategy++)
    if (prove_with_witness (self, goal, query, strategy, tried))
      return;
  prove_with_quantifier (self, goal, query);
}
