/* Shrinks a refuted pair. Each cut is made in both DAGs, and keeps the values of the
 * counterexample, so that the fault that is left is the one that was found. */
#include "core/check/check-private.h"

#include "core/check/refine/counterexample.h"
#include "core/check/refine/judge.h"
#include "core/dag/verify.h"
#include "core/meanings/spelling.h"

typedef struct
{
  DsDag *dags[2];
  DsInputs *inputs;
} State;

typedef struct
{
  State state;
  DsPremises premises;
  DsClaimKind kind;
  GCancellable *cancellable;
} Reducer;

/* Changes @state around the node @id. Returns: FALSE if that makes no sense there. */
typedef gboolean (*Cut) (State *state, guint32 id, const DsPremises *premises);

static void
clear_state (State *self)
{
  ds_dag_free (self->dags[0]);
  ds_dag_free (self->dags[1]);
  ds_inputs_free (self->inputs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (State, clear_state)

static guint32
get_next_id (const State *state)
{
  return MAX (ds_dag_get_next_id (state->dags[0]), ds_dag_get_next_id (state->dags[1]));
}

static DsOperand
as_operand (DsValue value)
{
  return value.node->id == DS_NO_ID ? (DsOperand){ value.node->form }
                                    : (DsOperand){ NULL, value.node->id, value.result };
}

/* Adds a CopyToReg of @value, or without one a CopyFromReg, for the register %@id. */
static const DsNode *
add_copy (DsDag *dag, guint32 id, DsType type, DsValue value)
{
  g_autofree char *name = g_strdup_printf (" %%%u", id);
  const DsForm *form =
      value.node ? ds_form_get (DS_OP_COPY_TO_REG, DS_TYPE_CHAIN)
                 : ds_form_get_multiple (DS_OP_COPY_FROM_REG, (DsType[]){ type, DS_TYPE_CHAIN }, 2);
  g_autoptr (DsRecord) record = ds_record_new (id, form, value.node ? 3 : 2);
  record->operands[0] = as_operand (ds_node_value (ds_dag_get_entry (dag), 0));
  record->operands[1] = (DsOperand){ ds_form_parse ("Register", &type, 1, name, NULL) };
  if (value.node)
    record->operands[2] = as_operand (value);
  return ds_dag_put (dag, record);
}

/* Without merging twins, which would give the DAGs different ids. */
static void
move_uses (DsDag *dag, DsValue from, DsValue to)
{
  for (const DsUse *use = from.node->uses, *next = NULL; use; use = next)
    {
      next = use->next;
      if (use->value.result == from.result)
        ds_dag_set_operand (dag, use->user, ds_use_index (use), to);
    }
  if (ds_dag_is_root (dag, from))
    ds_dag_set_root (dag, to.node);
}

static gboolean
end_at (State *state, guint32 id, const DsPremises *premises)
{
  for (guint side = 0; side < 2; side++)
    {
      const DsNode *node = ds_dag_lookup (state->dags[side], id);
      if (!ds_node_chain_out (node).node)
        return FALSE;
      ds_dag_set_root (state->dags[side], node);
    }
  return TRUE;
}

/* Ends at what the node @id waits for, which may have different ids in the two DAGs. */
static gboolean
end_before (State *state, guint32 id, const DsPremises *premises)
{
  for (guint side = 0; side < 2; side++)
    {
      DsValue chain = ds_node_chain_in (ds_dag_lookup (state->dags[side], id));
      if (!chain.node || chain.node->id == DS_NO_ID)
        return FALSE;
      ds_dag_set_root (state->dags[side], chain.node);
    }
  return TRUE;
}

/* Only where each bit of the operand counts; else a bit that nobody demands could be the fault. */
static gboolean
end_at_operand (State *state, guint32 id, guint index)
{
  guint32 new_id = get_next_id (state);
  for (guint side = 0; side < 2; side++)
    {
      const DsNode *node = ds_dag_lookup (state->dags[side], id);
      if (index >= node->n_operands || !ds_node_takes_data (node, index)
          || !ds_dag_get_entry (state->dags[side]))
        return FALSE;
      DsValue value = ds_node_operand (node, index);
      gboolean is_stored =
          node->op == DS_OP_STORE && index == 1 && !node->form->memory->narrow_type;
      gboolean is_passed_on =
          (node->op == DS_OP_ADD || node->op == DS_OP_SUB || node->op == DS_OP_XOR) && node->uses
          && node->uses->user->op == DS_OP_COPY_TO_REG;
      if (!is_stored && !is_passed_on && ds_value_type (value) != DS_TYPE_I1
          && (node->op != DS_OP_COPY_TO_REG || index != 2))
        return FALSE;
      ds_dag_set_root (state->dags[side],
                       add_copy (state->dags[side], new_id, ds_value_type (value), value));
    }
  return TRUE;
}

static gboolean
end_at_first_operand (State *state, guint32 id, const DsPremises *premises)
{
  return end_at_operand (state, id, 0);
}

static gboolean
end_at_value_operand (State *state, guint32 id, const DsPremises *premises)
{
  return end_at_operand (state, id,
                         ds_dag_lookup (state->dags[0], id)->op == DS_OP_COPY_TO_REG ? 2 : 1);
}

static gboolean
start_at (State *state, guint32 id, const DsPremises *premises)
{
  for (guint side = 0; side < 2; side++)
    {
      DsValue chain = ds_node_chain_out (ds_dag_lookup (state->dags[side], id));
      const DsNode *entry = ds_dag_get_entry (state->dags[side]);
      if (!chain.node || !entry || chain.node == entry)
        return FALSE;
      move_uses (state->dags[side], chain, ds_node_value (entry, 0));
    }
  return TRUE;
}

static gboolean
skip (State *state, guint32 id, const DsPremises *premises)
{
  for (guint side = 0; side < 2; side++)
    {
      const DsNode *node = ds_dag_lookup (state->dags[side], id);
      if (!ds_node_chain_out (node).node || !ds_node_chain_in (node).node)
        return FALSE;
      move_uses (state->dags[side], ds_node_chain_out (node), ds_node_chain_in (node));
    }
  return TRUE;
}

/* A register takes the place of a value that is the same in both runs. */
static gboolean
make_input (State *state, guint32 id, const DsPremises *premises)
{
  g_autoptr (DsPair) pair = ds_pair_new (state->dags[0], state->dags[1], premises);
  g_autoptr (DsExecution) before = NULL;
  g_autoptr (DsExecution) after = NULL;
  ds_pair_execute (pair, state->inputs, &before, &after);
  guint n_lanes = 0;
  const DsLaneValue *was = ds_execution_get_value (before, id, 0, &n_lanes);
  const DsLaneValue *is = ds_execution_get_value (after, id, 0, NULL);
  guint32 new_id = get_next_id (state);
  if (!was || !is || !ds_dag_get_entry (state->dags[0]) || !ds_dag_get_entry (state->dags[1]))
    return FALSE;
  for (guint lane = 0; lane < n_lanes; lane++)
    {
      g_autofree char *name = n_lanes > 1 ? g_strdup_printf ("%%%u[%u]", new_id, lane)
                                          : g_strdup_printf ("%%%u", new_id);
      if (was[lane].poison || is[lane].poison || was[lane].bits != is[lane].bits)
        return FALSE;
      ds_inputs_set (state->inputs, name, was[lane].bits);
    }
  for (guint side = 0; side < 2; side++)
    {
      DsValue value = ds_node_value (ds_dag_lookup (state->dags[side], id), 0);
      move_uses (state->dags[side], value,
                 ds_node_value (
                     add_copy (state->dags[side], new_id, ds_value_type (value), DS_NO_VALUE), 0));
    }
  return TRUE;
}

static void
prune (DsDag *dag)
{
  g_autoptr (GPtrArray) nodes = ds_dag_list (dag);
  for (guint i = 0; i < nodes->len; i++)
    if (!((const DsNode *) nodes->pdata[i])->deleted)
      ds_dag_prune (dag, nodes->pdata[i]);
  ds_dag_forget_changes (dag);
}

/* Differences in values count as one kind, since a cut may move them from memory to a register. */
static gboolean
find_fault (const Reducer *self, const State *state, DsClaimKind *kind)
{
  g_autoptr (DsPair) pair = ds_pair_new (state->dags[0], state->dags[1], &self->premises);
  ds_pair_measure (pair);
  g_auto (DsRerun) rerun = ds_rerun (
      pair, ds_premises_get_doubts (&self->premises) | DS_ASSUME_ANY_GUESS, state->inputs);
  if (rerun.broken)
    *kind = rerun.broken->kind >= DS_CLAIM_OPERAND && rerun.broken->kind <= DS_CLAIM_MEMORY
                ? DS_CLAIM_SHOWN
                : rerun.broken->kind;
  return rerun.broken != NULL;
}

static guint
measure (const State *state)
{
  return ds_dag_get_n_nodes (state->dags[0]) + ds_dag_get_n_nodes (state->dags[1]);
}

static gboolean
try_cut (Reducer *self, Cut cut, guint32 id)
{
  const DsNode *before = ds_dag_lookup (self->state.dags[0], id);
  const DsNode *after = ds_dag_lookup (self->state.dags[1], id);
  if (!before || !after || before->form != after->form
      || g_cancellable_is_cancelled (self->cancellable))
    return FALSE;
  g_auto (State) state = { { ds_dag_copy (self->state.dags[0]), ds_dag_copy (self->state.dags[1]) },
                           ds_inputs_copy (self->state.inputs) };
  if (!cut (&state, id, &self->premises))
    return FALSE;
  prune (state.dags[0]);
  prune (state.dags[1]);
  DsClaimKind kind = self->kind;
  if (measure (&state) >= measure (&self->state) || !ds_dag_verify (state.dags[0], NULL, NULL)
      || !ds_dag_verify (state.dags[1], NULL, NULL) || !find_fault (self, &state, &kind)
      || kind != self->kind)
    return FALSE;
  State larger = self->state;
  self->state = state;
  state = larger;
  return TRUE;
}

/* Nodes far apart go first, since one cut there can take much of a large DAG. */
static gboolean
try_everywhere (Reducer *self, Cut cut)
{
  g_autoptr (GPtrArray) order = ds_dag_sort (self->state.dags[0], TRUE);
  g_autofree guint32 *ids = g_new (guint32, order->len);
  for (guint i = 0; i < order->len; i++)
    ids[i] = ((const DsNode *) order->pdata[i])->id;
  gboolean shrunk = FALSE;
  for (guint stride = 1U << ds_word_length (order->len); stride > 0; stride /= 2)
    for (guint position = stride; position <= order->len; position += 2 * stride)
      shrunk |= try_cut (self, cut, ids[position - 1]);
  return shrunk;
}

void
ds_check_reduce (const DsDag *before, const DsDag *after, const DsTraceInfo *info,
                 const DsCheckOptions *options, DsDag **small_before, DsDag **small_after)
{
  static const Cut cuts[] = {
    end_at, start_at, end_before, end_at_first_operand, end_at_value_operand, skip, make_input
  };
  g_autoptr (DsCheck) check = ds_check_dags (before, after, info, options);
  Reducer self = { .premises = ds_premises_of (info),
                   .cancellable = options ? options->cancellable : NULL };
  if (check->counterexample)
    self.premises.architecture = check->counterexample->architecture;
  /* A counterexample is one for the DAGs as they are spelled out. */
  if (!ds_spell_out ((const DsDag *[]){ before, after }, &self.premises.architecture,
                     DS_USUAL_VSCALE, self.state.dags))
    self.state = (State){ { ds_dag_copy (before), ds_dag_copy (after) } };
  prune (self.state.dags[0]);
  prune (self.state.dags[1]);
  self.state.inputs = check->counterexample ? ds_inputs_copy (check->counterexample->inputs) : NULL;
  for (gboolean shrunk = self.state.inputs && find_fault (&self, &self.state, &self.kind); shrunk;)
    {
      shrunk = FALSE;
      for (guint i = 0; i < G_N_ELEMENTS (cuts); i++)
        shrunk |= try_everywhere (&self, cuts[i]);
    }
  *small_before = self.state.dags[0];
  *small_after = self.state.dags[1];
  ds_inputs_free (self.state.inputs);
}
