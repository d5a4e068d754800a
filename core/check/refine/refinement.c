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

static gboolean
is_undef (DsBits bits)
{
  if (ds_bits_match (bits, DS_BITS_EXTRACT))
    return is_undef (bits.term->operands[0]);
  return bits.term && bits.term->symbol && bits.term->symbol->kind == DS_SYMBOL_OLD_CHOICE;
}

/* LLVM pads a vector with undef, and computes on the padding. Once such a lane leaves the block it
 * is just some bits, whether it was undef or poison. */
static void
forgive_padding (GArray *pairs)
{
  for (guint i = 0; i < pairs->len; i++)
    {
      DsLanePair *pair = &g_array_index (pairs, DsLanePair, i);
      if (is_undef (pair->before.bits))
        pair->after.poison = ds_bits_truth (FALSE);
    }
}

void
ds_refinement_claim (DsRefinement *self, DsClaim claim)
{
  GArray *pairs = claim.goal.pairs;
  if (pairs)
    claim.goal.broken = ds_bits_truth (FALSE);
  if (pairs && self->pair->premises.is_llvm
      && (claim.kind == DS_CLAIM_MEMORY
          || (claim.kind == DS_CLAIM_SHOWN && claim.after->node->form != ds_form_get_outside ())))
    forgive_padding (pairs);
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
  if (member->is_open || member->twin->node != after.node || before.result != after.result)
    return FALSE;
  if (member->node->op != DS_OP_COPY_FROM_REG
      || (ds_value_op (ds_node_operand (member->node, 0)) == DS_OP_ENTRY_TOKEN
          && ds_value_op (ds_node_operand (member->twin->node, 0)) == DS_OP_ENTRY_TOKEN))
    return TRUE;
  g_autofree char *was = ds_roster_name_input (pair->before, member);
  g_autofree char *is = ds_roster_name_input (pair->after, member->twin);
  return strcmp (was, is) == 0;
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

static gboolean
is_shown (const DsMember *member)
{
  return ds_member_is_effect (member) && member->part != DS_PART_BRANCH;
}

const DsForm *
ds_branch_get_block (const DsNode *branch)
{
  for (guint i = 0; i < branch->n_operands; i++)
    if (ds_value_op (ds_node_operand (branch, i)) == DS_OP_BASIC_BLOCK)
      return ds_node_operand (branch, i).node->form;
  return branch->form;
}

/* The key of the block that the first branch that is taken goes to, or 0 if none is.
 * @changed: set to an open branch, and if there is one to a changed one. */
static DsLane
find_destination (const DsMachine *machine, const DsMember **changed)
{
  const GPtrArray *events = machine->setup.roster->events;
  DsLane destination = ds_lane_of (ds_bits_constant (64, 0));
  for (guint i = events->len; i-- > 0;)
    {
      const DsMember *branch = events->pdata[i];
      if (branch->part != DS_PART_BRANCH || !branch->is_open)
        continue;
      DsLane taken = *ds_machine_get_outcome (machine, branch)->shown;
      DsBits block = ds_bits_constant (64, ds_form_get_key (ds_branch_get_block (branch->node)));
      destination = ds_lane_pick (taken.bits, ds_lane_of (block), destination);
      destination.poison = ds_bits_or (destination.poison, taken.poison);
      *changed = *changed && !(*changed)->is_same ? *changed : branch;
    }
  return destination;
}

static void
compare_branches (DsRefinement *self)
{
  DsClaim claim = { .kind = DS_CLAIM_BRANCH };
  DsLane before = find_destination (self->before, &claim.before);
  DsLane after = find_destination (self->after, &claim.after);
  claim_lanes (self, claim, &before, 1, &after, 1);
}

static void
compare_old_member (DsRefinement *self, const DsMember *member)
{
  const DsOutcome *outcome = ds_machine_get_outcome (self->before, member);
  if (outcome->undefined)
    ds_refinement_assume (self, ds_bits_not (*outcome->undefined));
  if (!member->is_open)
    claim_operands (self, member);
  else if (is_shown (member) && !member->twin)
    ds_refinement_claim (self, (DsClaim){ { ds_bits_truth (TRUE) }, DS_CLAIM_KEPT, member });
  else if (is_shown (member))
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
  if (is_shown (member) && !member->twin)
    ds_refinement_claim (self, (DsClaim){ { ds_bits_truth (TRUE) }, DS_CLAIM_KEPT, NULL, member });
}

/* A DAG without a chain at its root is an expression, and its value is what counts. */
static void
compare_roots (DsRefinement *self)
{
  const DsNode *before = ds_dag_get_root (self->pair->before->dag);
  const DsNode *after = ds_dag_get_root (self->pair->after->dag);
  for (guint i = 0; !ds_node_chain_out (before).node && i < before->form->n_types; i++)
    {
      DsClaim claim = { .goal.broken = ds_bits_truth (TRUE),
                        .kind = DS_CLAIM_RESULT,
                        .before = ds_roster_get (self->pair->before, before),
                        .after = ds_roster_get (self->pair->after, after) };
      /* Only the first result goes on if a node with fewer takes the root's place. */
      if (i < after->form->n_types && (i == 0 || before->form->n_types == after->form->n_types))
        claim_data (self, claim, ds_machine_get_value (self->before, ds_node_value (before, i)),
                    ds_machine_get_value (self->after, ds_node_value (after, i)));
    }
}

static int
compare_claims (gconstpointer a, gconstpointer b)
{
  return (int) (*(const DsClaim *const *) a)->kind - (int) (*(const DsClaim *const *) b)->kind;
}

static gboolean
rounds_freely (const DsPair *pair)
{
  DsFlags flags = ds_facts_get_fast_math (pair->premises.facts);
  for (guint i = 0; i < pair->before->order->len; i++)
    {
      const DsMember *member = pair->before->order->pdata[i];
      flags |= member->distance == 0 ? member->node->flags : 0;
    }
  return (flags & DS_FLAGS_THAT_ROUND_FREELY) != 0;
}

static gboolean
has_vector (const DsNode *node)
{
  for (guint i = 0; i < node->n_operands; i++)
    if (ds_type_is_vector (ds_value_type (ds_node_operand (node, i))))
      return TRUE;
  return ds_type_is_vector (ds_node_type (node));
}

/* Whether the change is to vectors, and takes away no node whose job is to keep poison out. */
static gboolean
may_mix_lanes (const DsRoster *before)
{
  gboolean has_lanes = FALSE;
  for (guint i = 0; i < before->order->len; i++)
    {
      const DsMember *member = before->order->pdata[i];
      DsOpcode op = member->node->op;
      if (!member->is_same && (op == DS_OP_SELECT || op == DS_OP_VSELECT || op == DS_OP_FREEZE))
        return FALSE;
      has_lanes |= member->distance == 0 && has_vector (member->node);
    }
  return has_lanes;
}

static void
run_machines (DsRefinement *self, DsFormula *formula, DsInputs *inputs)
{
  const DsPair *pair = self->pair;
  gboolean doubts = (self->assumed & DS_ASSUME_ANY_GUESS) != 0;
  DsMachineSetup before = {
    .roster = pair->before,
    .formula = formula,
    .inputs = inputs,
    .choices = DS_SYMBOL_OLD_CHOICE,
    .doubts = doubts,
    .rounds_freely = doubts && rounds_freely (pair),
    .loads_poison = pair->guards_poison && !(self->assumed & DS_ASSUME_CLEAN_MEMORY),
  };
  DsMachineSetup after = before;
  after.roster = pair->after;
  after.choices = DS_SYMBOL_CHOICE;
  after.confines_poison = (self->assumed & DS_ASSUME_POISON_STAYS) != 0;
  after.cleans_operands = after.confines_poison && may_mix_lanes (pair->before);
  after.loses_flags = (self->assumed & DS_ASSUME_LOST_FLAGS) != 0;
  if (self->assumed & DS_ASSUME_FAST_MATH)
    before.fast_math = ds_facts_get_fast_math (pair->premises.facts);
  self->before = ds_machine_run (&before);
  self->after = ds_machine_run (&after);
}

DsRefinement *
ds_refinement_new (const DsPair *pair, DsAssumptions assumed, DsFormula *formula, DsInputs *inputs)
{
  g_autoptr (DsRefinement) self = g_new (DsRefinement, 1);
  *self = (DsRefinement){ .pair = pair,
                          .assumed = assumed,
                          .assumptions = g_array_new (FALSE, FALSE, sizeof (DsBits)),
                          .claims = g_ptr_array_new_with_free_func (free_claim) };
  run_machines (self, formula, inputs);
  if (ds_machine_is_full (self->after))
    return NULL;
  for (guint i = 0; i < pair->before->order->len; i++)
    compare_old_member (self, pair->before->order->pdata[i]);
  for (guint i = 0; i < pair->after->order->len; i++)
    compare_new_member (self, pair->after->order->pdata[i]);
  compare_branches (self);
  compare_roots (self);
  ds_refinement_add_memory (self);
  if (!(assumed & DS_ASSUME_PROMISES))
    ds_refinement_add_promises (self);
  g_array_append_vals (self->assumptions, self->before->truths->data, self->before->truths->len);
  g_array_append_vals (self->assumptions, self->after->truths->data, self->after->truths->len);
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

static gboolean
is_stranger (const DsMember *member)
{
  return member && member->part == DS_PART_BARRIER && !ds_member_is_call (member);
}

/* A target may know that its own node ignores some bits. "llvm.loop.decrement" is no target's. */
static gboolean
takes_all_bits (const DsMember *barrier)
{
  static const char *const other_prefixes[] = { "wasm", "s390", "nvvm", NULL };
  g_auto (GStrv) parts = g_strsplit (barrier->node->form->name, ".", 3);
  return g_strcmp0 (parts[0], "llvm") == 0 && parts[1] && !ds_architecture_find (parts[1])
         && !ds_architecture_find_family (parts[1]) && !g_strv_contains (other_prefixes, parts[1]);
}

static gboolean
is_last_barrier (const DsRoster *roster, const DsMember *barrier)
{
  for (guint i = 0; i < roster->events->len; i++)
    if (ds_member_uses_memory (roster->events->pdata[i])
        && ds_member_precedes (barrier, roster->events->pdata[i]))
      return FALSE;
  return TRUE;
}

const DsMember *
ds_refinement_find_stranger (const DsRefinement *self, const DsClaim *claim)
{
  if (claim->kind == DS_CLAIM_SHOWN && takes_all_bits (claim->after))
    return NULL;
  if (is_stranger (claim->before) || is_stranger (claim->after))
    return claim->after ? claim->after : claim->before;
  gboolean is_at_end = claim->kind == DS_CLAIM_MEMORY && claim->other
                       && is_last_barrier (self->pair->before, claim->other);
  return is_stranger (claim->other) && !is_at_end ? claim->other : NULL;
}

static gboolean
keeps_assumptions (const DsRefinement *self, const DsInputs *inputs)
{
  const DsBits *truths = (const DsBits *) (gpointer) self->assumptions->data;
  g_autoptr (DsEvaluator) evaluator = ds_evaluator_new (truths, self->assumptions->len);
  ds_evaluator_run (evaluator, inputs);
  for (guint i = 0; i < self->assumptions->len; i++)
    if (!ds_evaluator_is_true (evaluator, truths[i]))
      return FALSE;
  return TRUE;
}

const DsClaim *
ds_refinement_find_broken (const DsRefinement *self, const DsInputs *inputs)
{
  gboolean doubts = (self->assumed & DS_ASSUME_ANY_GUESS) != 0;
  if (self->claims->len == 0 || !keeps_assumptions (self, inputs))
    return NULL;
  g_autofree DsBits *goals = g_new (DsBits, self->claims->len);
  for (guint i = 0; i < self->claims->len; i++)
    goals[i] = ((const DsClaim *) self->claims->pdata[i])->goal.broken;
  g_autoptr (DsEvaluator) evaluator = ds_evaluator_new (goals, self->claims->len);
  if (doubts)
    ds_evaluator_leave_open (evaluator, DS_SYMBOL_OPAQUE);
  ds_evaluator_run (evaluator, inputs);
  for (guint i = 0; i < self->claims->len; i++)
    if (ds_evaluator_is_true (evaluator, goals[i])
        && !(doubts && ds_refinement_find_stranger (self, self->claims->pdata[i])))
      return self->claims->pdata[i];
  return NULL;
}
