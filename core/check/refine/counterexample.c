#include "core/check/refine/counterexample.h"

#include "core/check/solve/evaluator.h"
#include "core/check/run/execution.h"

#include <math.h>

#define BYTES_PER_LINE 16
#define MAX_LINES 24

/* Returns: (nullable): the first lane or byte that is at fault whatever is guessed. */
static const DsLanePair *
find_broken_pair (const DsClaim *claim, const DsInputs *inputs)
{
  const DsLanePair *first = NULL;
  for (guint i = 0; claim->goal.pairs && i < claim->goal.pairs->len; i++)
    {
      const DsLanePair *pair = &g_array_index (claim->goal.pairs, DsLanePair, i);
      DsBits broken = ds_lane_pair_broken (pair);
      g_autoptr (DsEvaluator) evaluator = ds_evaluator_new (&broken, 1);
      ds_evaluator_leave_open (evaluator, DS_SYMBOL_OPAQUE);
      ds_evaluator_run (evaluator, inputs);
      if (ds_evaluator_is_true (evaluator, broken))
        return pair;
      first = first ? first : pair;
    }
  return first;
}

static char *
format_lane (DsLane lane, DsType type, const DsInputs *inputs)
{
  DsLaneValue value = { ds_evaluate (lane.bits, inputs).value,
                        ds_evaluate (lane.poison, inputs).value != 0,
                        ds_evaluate (lane.bits, inputs).unknown };
  /* Only its bits tell one NaN from another, or show which of them are open. */
  if (ds_float_has_meaning (type)
      && (value.unspecified || isnan (ds_float_to_double (value.bits, type))))
    type = ds_type_integer (lane.bits.width);
  if (type == DS_TYPE_NONE && !value.poison && !value.unspecified)
    return g_strdup_printf ("0x%02x", (guint) value.bits);
  return ds_lanes_format (&value, type ? type : DS_TYPE_I8);
}

/* The type of the lane at fault, if it is plain which that is. */
static DsType
find_type (const DsClaim *claim, const DsLanePair *pair)
{
  const DsNode *node = claim->before->node;
  DsType type = claim->kind == DS_CLAIM_RESULT  ? ds_node_type (node)
                : node->op == DS_OP_COPY_TO_REG ? ds_value_type (ds_node_operand (node, 2))
                                                : DS_TYPE_NONE;
  return ds_type_lane_bits (type) == pair->before.bits.width
             ? ds_type_element (type)
             : ds_type_integer (pair->before.bits.width);
}

static char *
describe_values (const DsClaim *claim, const DsLanePair *pair, const DsInputs *inputs)
{
  const DsNode *node = claim->after->node;
  if (!pair)
    return g_strdup_printf ("t%u has values of other types than t%u had", node->id,
                            claim->before->node->id);
  g_autofree char *was = format_lane (pair->before, find_type (claim, pair), inputs);
  g_autofree char *is = format_lane (pair->after, find_type (claim, pair), inputs);
  gboolean has_lanes = claim->goal.pairs->len > 1
                       && (claim->kind == DS_CLAIM_RESULT || node->op == DS_OP_COPY_TO_REG);
  g_autofree char *lane =
      has_lanes ? g_strdup_printf (
          "lane %u of ", (guint) (pair - &g_array_index (claim->goal.pairs, DsLanePair, 0)))
                : g_strdup ("");
  if (claim->kind == DS_CLAIM_RESULT)
    return g_strdup_printf ("%sthe result is %s, not %s", lane, is, was);
  if (node->op == DS_OP_COPY_TO_REG)
    return g_strdup_printf ("%s%s gets %s, not %s", lane, ds_node_name_register (node), is, was);
  return g_strdup_printf ("t%u, a %s%s, is given %s, not %s", node->id,
                          ds_member_is_volatile (claim->after) ? "volatile " : "", node->form->name,
                          is, was);
}

static char *
name_destination (const DsRoster *roster, DsLane destination, const DsInputs *inputs)
{
  DsWord key = ds_evaluate (destination.bits, inputs).value;
  for (guint i = 0; i < roster->events->len; i++)
    {
      const DsMember *branch = roster->events->pdata[i];
      const DsForm *block = ds_branch_get_block (branch->node);
      if (branch->part == DS_PART_BRANCH && ds_form_get_key (block) == key)
        return g_strdup_printf ("%s%s by t%u", block->name, block->detail, branch->node->id);
    }
  return g_strdup ("the next block");
}

static char *
describe_branch (const DsPair *pair, const DsLanePair *lanes, const DsInputs *inputs)
{
  g_autofree char *was = name_destination (pair->before, lanes->before, inputs);
  g_autofree char *is = name_destination (pair->after, lanes->after, inputs);
  return g_strdup_printf ("the block branches to %s, not to %s", is, was);
}

static char *
describe_byte (const DsClaim *claim, const DsLanePair *pair, const DsInputs *inputs)
{
  guint64 address = (guint64) ds_evaluate (pair->address, inputs).value;
  if (claim->kind == DS_CLAIM_TOUCH)
    return g_strdup_printf (
        "t%u %s the byte at 0x%" G_GINT64_MODIFIER "x, which the old DAG leaves alone",
        claim->after->node->id, claim->after->part == DS_PART_READ ? "reads" : "writes", address);
  g_autofree char *was = format_lane (pair->before, DS_TYPE_NONE, inputs);
  g_autofree char *is = format_lane (pair->after, DS_TYPE_NONE, inputs);
  g_autofree char *when = claim->other
                              ? g_strdup_printf (" at t%u (%s)", claim->other->twin->node->id,
                                                 claim->other->node->form->name)
                              : g_strdup (" at the end");
  return g_strdup_printf ("the byte at 0x%" G_GINT64_MODIFIER "x is %s, not %s,%s", address, is,
                          was, when);
}

char *
ds_rerun_describe (const DsRerun *rerun, const DsInputs *inputs)
{
  const DsClaim *claim = rerun->broken;
  const DsLanePair *pair = find_broken_pair (claim, inputs);
  const DsMember *member = claim->after ? claim->after : claim->before;
  const DsNode *node = member->node;
  switch (claim->kind)
    {
    case DS_CLAIM_KEPT:
      return g_strdup_printf ("the %s DAG has nothing like t%u, a %s%s",
                              claim->after ? "old" : "new", node->id,
                              ds_member_is_volatile (member) ? "volatile " : "", node->form->name);
    case DS_CLAIM_TOUCH:
    case DS_CLAIM_MEMORY:
      return describe_byte (claim, pair, inputs);
    case DS_CLAIM_BRANCH:
      return describe_branch (rerun->refinement->pair, pair, inputs);
    case DS_CLAIM_DEFINED:
      return g_strdup_printf (
          "the behaviour of t%u, a %s, is undefined, and that of the old DAG is not", node->id,
          node->form->name);
    case DS_CLAIM_ORDER:
      return g_strdup_printf ("t%u no longer waits for t%u", node->id, claim->other->node->id);
    case DS_CLAIM_APART:
      return g_strdup_printf ("t%u and t%u %s the same bytes, and no chain orders them",
                              claim->other->node->id, node->id,
                              claim->other->part == DS_PART_BARRIER ? "may touch" : "touch");
    default:
      return describe_values (claim, pair, inputs);
    }
}

static gboolean
differ (const DsRefinement *refinement, const DsMember *before, guint index, const DsInputs *inputs)
{
  DsDatum was = ds_machine_get_operand (refinement->before, before, index);
  DsDatum is = ds_machine_get_operand (refinement->after, before->twin, index);
  for (guint lane = 0; lane < ds_machine_count_lanes (was.type); lane++)
    if (ds_evaluate (ds_lane_pair_broken (&(DsLanePair){ was.lanes[lane], is.lanes[lane] }), inputs)
            .value)
      return TRUE;
  return FALSE;
}

/* Follows a difference up through the nodes that both DAGs have, to where it starts. */
static void
find_first_difference (DsCounterexample *self, const DsRefinement *refinement,
                       const DsMember *member)
{
  while (member && member->is_same)
    {
      guint index = 0;
      while (index < member->node->n_operands
             && !(ds_node_takes_data (member->node, index)
                  && differ (refinement, member, index, self->inputs)))
        index++;
      if (index == member->node->n_operands)
        return;
      DsValue before = ds_node_operand (member->node, index);
      DsValue after = ds_node_operand (member->twin->node, index);
      /* A leaf is drawn in its user. */
      self->node_before = before.node->id == DS_NO_ID ? member->node->id : before.node->id;
      self->node_after = after.node->id == DS_NO_ID ? member->twin->node->id : after.node->id;
      self->result_before = before.result;
      self->result_after = after.result;
      member = ds_roster_get (refinement->pair->before, before.node);
      if (member && (!member->twin || member->twin->node != after.node))
        return;
    }
}

/* Returns: (nullable): the last member of @machine that writes the byte at @address. */
static const DsMember *
find_writer (const DsMachine *machine, const DsMember *barrier, DsWord address,
             const DsInputs *inputs)
{
  for (guint i = machine->writes->len; i-- > 0;)
    {
      const DsAccess *write = machine->writes->pdata[i];
      if (address - ds_evaluate (write->address, inputs).value < write->size
          && !ds_bits_is (write->happens, 0)
          && (!barrier || ds_member_precedes (write->member, barrier)))
        return write->member;
    }
  return NULL;
}

void
ds_pair_execute (const DsPair *pair, DsInputs *inputs, DsExecution **before, DsExecution **after)
{
  *before = ds_execution_new (&(DsMachineSetup){ .roster = pair->before,
                                                 .inputs = inputs,
                                                 .choices = DS_SYMBOL_OLD_CHOICE,
                                                 .chooses_zeros = TRUE });
  *after = ds_execution_new (
      &(DsMachineSetup){ .roster = pair->after, .inputs = inputs, .choices = DS_SYMBOL_CHOICE });
}

/* Runs @roster once more with its choices left open, to see which bits depend on them. */
static void
mark_unspecified (DsExecution *execution, const DsRoster *roster, DsInputs *inputs)
{
  g_autoptr (DsFormula) formula = ds_formula_new ();
  g_autoptr (DsMachine) machine = ds_machine_run (&(DsMachineSetup){
      .roster = roster, .formula = formula, .inputs = inputs, .choices = DS_SYMBOL_OLD_CHOICE });
  for (guint i = 0; i < roster->order->len; i++)
    {
      const DsMember *member = roster->order->pdata[i];
      const DsDatum *results = ds_machine_get_outcome (machine, member)->results;
      for (guint k = 0;
           results && member->distance <= DS_ANALYSIS_DEPTH && k < member->node->form->n_types; k++)
        for (guint lane = 0; lane < ds_machine_count_lanes (results[k].type); lane++)
          ds_execution_set_unspecified (execution, ds_node_value (member->node, k), lane,
                                        ds_evaluate (results[k].lanes[lane].bits, inputs).unknown);
    }
}

DsCounterexample *
ds_counterexample_new (const DsRerun *rerun, const DsInputs *inputs)
{
  const DsRefinement *refinement = rerun->refinement;
  const DsPair *pair = refinement->pair;
  const DsClaim *claim = rerun->broken;
  DsCounterexample *self = g_new0 (DsCounterexample, 1);
  self->architecture = pair->premises.architecture;
  self->inputs = ds_inputs_copy (inputs);
  ds_pair_execute (pair, self->inputs, &self->before, &self->after);
  mark_unspecified (self->before, pair->before, self->inputs);
  mark_unspecified (self->after, pair->after, self->inputs);

  const DsMember *before = claim->before;
  const DsMember *after = claim->after;
  if (claim->kind == DS_CLAIM_MEMORY)
    {
      DsWord address = ds_evaluate (find_broken_pair (claim, inputs)->address, inputs).value;
      before = find_writer (refinement->before, claim->other, address, inputs);
      after = find_writer (refinement->after, claim->other ? claim->other->twin : NULL, address,
                           inputs);
    }
  self->node_before = before ? before->node->id : DS_NO_ID;
  self->node_after = after ? after->node->id : DS_NO_ID;
  if (before && after && before->twin == after)
    find_first_difference (self, refinement, before);
  return self;
}

void
ds_counterexample_free (DsCounterexample *self)
{
  if (!self)
    return;
  ds_inputs_free (self->inputs);
  ds_execution_free (self->before);
  ds_execution_free (self->after);
  g_free (self);
}

static void
append_inputs (GString *out, const DsCounterexample *self, const char *indent)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  const GArray *lists[] = { ds_execution_get_inputs (self->before),
                            ds_execution_get_inputs (self->after) };
  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < lists[side]->len; i++)
      {
        const DsInputValue *input = &g_array_index (lists[side], DsInputValue, i);
        if (!g_hash_table_add (seen, (gpointer) input->name))
          continue;
        g_autofree char *value = ds_lanes_format (&(DsLaneValue){ input->value }, input->type);
        if (g_hash_table_size (seen) == 1)
          g_string_append_printf (out, "%sInputs:", indent);
        g_string_append_printf (out, "%s %s = %s", g_hash_table_size (seen) == 1 ? "" : ",",
                                input->name, value);
      }
  g_string_append (out, g_hash_table_size (seen) > 0 ? "\n" : "");
}

static void
append_memory (GString *out, const GArray *memory, const char *indent)
{
  guint n_lines = 0;
  guint in_line = 0;
  guint64 next = 0;
  for (guint i = 0; i < memory->len && n_lines <= MAX_LINES; i++)
    {
      const DsByte *byte = &g_array_index (memory, DsByte, i);
      if (!byte->read)
        continue;
      if (n_lines == 0 || byte->address != next || in_line == BYTES_PER_LINE)
        {
          g_string_append_printf (out,
                                  "%s%sMemory at 0x%" G_GINT64_MODIFIER "x:", n_lines++ ? "\n" : "",
                                  indent, byte->address);
          in_line = 0;
        }
      g_string_append_printf (out, n_lines > MAX_LINES ? " %02x ..." : " %02x", byte->initial);
      next = byte->address + 1;
      in_line++;
    }
  g_string_append (out, n_lines > 0 ? "\n" : "");
}

static gboolean
is_changed (const DsNode *node, const DsDag *other)
{
  const DsNode *twin = ds_dag_lookup (other, node->id);
  g_autoptr (DsRecord) own = ds_record_new_from_node (node);
  g_autoptr (DsRecord) theirs = twin ? ds_record_new_from_node (twin) : NULL;
  return !ds_record_equal (own, theirs);
}

static void
append_nodes (GString *out, const DsDag *dag, const DsDag *other, const DsExecution *execution,
              guint32 marked, const char *indent)
{
  g_autoptr (GPtrArray) order = ds_dag_sort (dag, TRUE);
  guint n_lines = 0;
  for (guint i = 0; i < order->len; i++)
    {
      const DsNode *node = order->pdata[i];
      if (node->id != marked && (!is_changed (node, other) || n_lines++ >= MAX_LINES))
        continue;
      g_string_append_printf (out, "%s%s ", indent, node->id == marked ? ">" : " ");
      ds_node_append (out, node);
      for (guint result = 0, n_shown = 0; result < node->form->n_types; result++)
        {
          g_autofree char *value = ds_execution_format_value (execution, node->id, result);
          if (value)
            g_string_append_printf (out, "%s%s", n_shown++ ? ", " : "  => ", value);
        }
      g_string_append_c (out, '\n');
    }
  if (n_lines > MAX_LINES)
    g_string_append_printf (out, "%s  and %u more\n", indent, n_lines - MAX_LINES);
}

void
ds_counterexample_append (GString *out, const DsCounterexample *self, const DsDag *before,
                          const DsDag *after, const char *indent)
{
  append_inputs (out, self, indent);
  append_memory (out, ds_execution_get_memory (self->before), indent);
  g_string_append_printf (out, "%sBefore:\n", indent);
  append_nodes (out, before, after, self->before, self->node_before, indent);
  g_string_append_printf (out, "%sAfter:\n", indent);
  append_nodes (out, after, before, self->after, self->node_after, indent);
}
