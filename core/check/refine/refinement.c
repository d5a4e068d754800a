#include "core/check/refine/refinement.h"

#include "core/check/solve/evaluator.h"

static void
free_claim (gpointer data)
{
  DsClaim *claim = data;
  g_clear_pointer (&claim->goal.pairs, g_array_unref);
  g_free (claim);
}

void
ds_refinement_assume (DsRefinement *self, DsBits truth)
{
  if (!ds_bits_is (truth, 1))
    g_array_append_val (self->assumptions, truth);
}

void
ds_refinement_claim (DsRefinement *self, DsClaim claim)
{
  GArray *pairs = claim.goal.pairs;
  if (pairs)
    claim.goal.broken = ds_bits_truth (FALSE);
  for (guint i = 0; pairs && i < pairs->len; i++)
    claim.goal.broken =
        ds_bits_or (claim.goal.broken, ds_lane_pair_broken (&g_array_index (pairs, DsLanePair, i)));
  if (!ds_bits_is (claim.goal.broken, 0))
    g_ptr_array_add (self->claims, g_memdup2 (&claim, sizeof claim));
  else if (pairs)
    g_array_unref (pairs);
}

static void
claim_lanes (DsRefinement *self, DsClaim claim, const DsLane *before, guint n_before,
             const DsLane *after, guint n_after)
{
  gboolean is_comparable = n_before == n_after;
  gboolean is_same = is_comparable;
  for (guint i = 0; is_comparable && i < n_before; i++)
    {
      is_comparable = before[i].bits.width == after[i].bits.width;
      is_same &= ds_bits_same (before[i].bits, after[i].bits)
                 && ds_bits_same (before[i].poison, after[i].poison);
    }
  if (is_same)
    return;
  claim.goal.broken = ds_bits_truth (TRUE);
  claim.goal.pairs = is_comparable ? g_array_new (FALSE, FALSE, sizeof (DsLanePair)) : NULL;
  for (guint i = 0; is_comparable && i < n_before; i++)
    g_array_append_vals (claim.goal.pairs, &(DsLanePair){ before[i], after[i] }, 1);
  ds_refinement_claim (self, claim);
}

static void
claim_data (DsRefinement *self, DsClaim claim, DsDatum before, DsDatum after)
{
  claim_lanes (self, claim, before.lanes, ds_machine_count_lanes (before.type), after.lanes,
               ds_machine_count_lanes (after.type));
}

/* Whether the values are one unknown, or one leaf, so that there is no need to work them out. */
static gboolean
are_shared (const DsPair *pair, DsValue before, DsValue after)
{
  const DsMember *member = ds_roster_get (pair->before, before.node);
  if (!member)
    return before.node->form == after.node->form;
  return !member->is_open && member->twin->node == after.node && before.result == after.result
         && (member->part != DS_PART_INPUT
             || (member->barrier ? member->barrier->twin : NULL) == member->twin->barrier);
}

/* The results of twins that are not open are the same unknowns, which holds if their operands are
 * refined. */
static void
claim_operands (DsRefinement *self, const DsMember *before)
{
  const DsMember *after = before->twin;
  for (guint i = 0; before->part != DS_PART_TOKEN && i < before->node->n_operands; i++)
    if (ds_node_takes_data (before->node, i)
        && !are_shared (self->pair, ds_node_operand (before->node, i),
                        ds_node_operand (after->node, i)))
      claim_data (self, (DsClaim){ .kind = DS_CLAIM_OPERAND, before, after, .operand = i },
                  ds_machine_get_operand (self->before, before, i),
                  ds_machine_get_operand (self->after, after, i));
}

/* A branch that is never taken may come and go. */
static DsBits
happens (const DsMachine *machine, const DsMember *effect)
{
  const DsLane *taken = ds_machine_get_outcome (machine, effect)->shown;
  return effect->part == DS_PART_BRANCH ? ds_bits_and (taken->bits, ds_bits_not (taken->poison))
                                        : ds_bits_truth (TRUE);
}

static void
compare_old_member (DsRefinement *self, const DsMember *member)
{
  const DsOutcome *outcome = ds_machine_get_outcome (self->before, member);
  if (outcome->undefined)
    ds_refinement_assume (self, ds_bits_not (*outcome->undefined));
  if (!member->is_open)
    claim_operands (self, member);
  else if (ds_member_is_effect (member) && !member->twin)
    ds_refinement_claim (self,
                         (DsClaim){ { happens (self->before, member) }, DS_CLAIM_KEPT, member });
  else if (ds_member_is_effect (member))
    {
      const DsOutcome *twin = ds_machine_get_outcome (self->after, member->twin);
      claim_lanes (self, (DsClaim){ .kind = DS_CLAIM_SHOWN, member, member->twin }, outcome->shown,
                   outcome->n_shown, twin->shown, twin->n_shown);
    }
}

static void
compare_new_member (DsRefinement *self, const DsMember *member)
{
  const DsBits *undefined = ds_machine_get_outcome (self->after, member)->undefined;
  const DsBits *was_undefined =
      member->twin ? ds_machine_get_outcome (self->before, member->twin)->undefined : NULL;
  if (undefined && !(was_undefined && ds_bits_same (*undefined, *was_undefined)))
    ds_refinement_claim (self, (DsClaim){ { *undefined }, DS_CLAIM_DEFINED, member->twin, member });
  if (ds_member_is_effect (member) && !member->twin)
    ds_refinement_claim (
        self, (DsClaim){ { happens (self->after, member) }, DS_CLAIM_KEPT, NULL, member });
}

/* A DAG without a chain at its root is an expression, and its value is what counts. */
static void
compare_roots (DsRefinement *self)
{
  const DsNode *before = ds_dag_get_root (self->pair->before->dag);
  const DsNode *after = ds_dag_get_root (self->pair->after->dag);
  if (!ds_node_chain_out (before).node)
    claim_data (self,
                (DsClaim){ .kind = DS_CLAIM_RESULT,
                           ds_roster_get (self->pair->before, before),
                           ds_roster_get (self->pair->after, after) },
                ds_machine_get_value (self->before, ds_node_value (before, 0)),
                ds_machine_get_value (self->after, ds_node_value (after, 0)));
}

static int
compare_claims (gconstpointer a, gconstpointer b)
{
  return (int) (*(const DsClaim *const *) a)->kind - (int) (*(const DsClaim *const *) b)->kind;
}

DsRefinement *
ds_refinement_new (const DsPair *pair, DsAssumptions facts, DsFormula *formula, DsInputs *inputs)
{
  g_autoptr (DsRefinement) self = g_new (DsRefinement, 1);
  *self = (DsRefinement){ pair, facts, .assumptions = g_array_new (FALSE, FALSE, sizeof (DsBits)),
                          .claims = g_ptr_array_new_with_free_func (free_claim) };
  self->before = ds_machine_run (
      &(DsMachineSetup){ pair->before, pair->target, formula, inputs, DS_SYMBOL_OLD_CHOICE });
  self->after = ds_machine_run (
      &(DsMachineSetup){ pair->after, pair->target, formula, inputs, DS_SYMBOL_CHOICE,
                         .drops_poison = (facts & DS_ASSUME_NO_POISON) != 0 });
  if (ds_machine_is_full (self->after))
    return NULL;
  for (guint i = 0; i < pair->before->order->len; i++)
    compare_old_member (self, pair->before->order->pdata[i]);
  for (guint i = 0; i < pair->after->order->len; i++)
    compare_new_member (self, pair->after->order->pdata[i]);
  compare_roots (self);
  ds_refinement_add_memory (self);
  g_ptr_array_sort (self->claims, compare_claims);
  return ds_machine_is_full (self->after) ? NULL : g_steal_pointer (&self);
}

void
ds_refinement_free (DsRefinement *self)
{
  ds_machine_free (self->before);
  ds_machine_free (self->after);
  g_array_unref (self->assumptions);
  g_ptr_array_unref (self->claims);
  g_free (self);
}

const DsClaim *
ds_refinement_find_broken (const DsRefinement *self, const DsInputs *inputs)
{
  g_autoptr (GArray) roots = g_array_copy (self->assumptions);
  for (guint i = 0; i < self->claims->len; i++)
    g_array_append_val (roots, ((const DsClaim *) self->claims->pdata[i])->goal.broken);
  g_autoptr (DsEvaluator) evaluator =
      ds_evaluator_new ((DsBits *) (gpointer) roots->data, roots->len);
  ds_evaluator_run (evaluator, inputs);
  for (guint i = 0; i < roots->len; i++)
    {
      gboolean holds = ds_evaluator_is_true (evaluator, g_array_index (roots, DsBits, i));
      if (i < self->assumptions->len && !holds)
        return NULL;
      if (i >= self->assumptions->len && holds)
        return self->claims->pdata[i - self->assumptions->len];
    }
  return NULL;
}
