#include "core/check/run/machine.h"

#define STAND_IN_WIDTH 64

gpointer
ds_machine_allocate (DsMachine *self, gsize count, gsize size)
{
  gpointer roster = g_malloc0_n (MAX (count, 1), size);
  g_ptr_array_add (self->storage, roster);
  return roster;
}

guint
ds_machine_count_lanes (DsType type)
{
  return ds_datum_supports (type) ? ds_datum_lanes (type) : 1;
}

static guint
width_of (DsType type)
{
  return ds_datum_supports (type) ? ds_datum_width (type) : STAND_IN_WIDTH;
}

static DsDatum
make_datum (DsMachine *self, DsType type)
{
  guint n_lanes = ds_machine_count_lanes (type);
  DsDatum datum = { type, ds_machine_allocate (self, n_lanes, sizeof (DsLane)) };
  for (guint lane = 0; lane < n_lanes; lane++)
    datum.lanes[lane] = ds_lane_of (ds_bits_constant (width_of (type), 0));
  return datum;
}

DsOutcome *
ds_machine_get_outcome (const DsMachine *self, const DsMember *member)
{
  return &self->outcomes[member->node->index];
}

static DsDatum *
make_results (DsMachine *self, const DsMember *member)
{
  const DsForm *form = member->node->form;
  DsDatum *results = ds_machine_allocate (self, form->n_types, sizeof (DsDatum));
  for (guint i = 0; i < form->n_types; i++)
    results[i] = make_datum (self, form->types[i]);
  return ds_machine_get_outcome (self, member)->results = results;
}

static DsBits
choose (DsScope *scope, guint width)
{
  DsMachine *self = (DsMachine *) scope;
  if (self->setup.chooses_zeros)
    return ds_bits_constant (width, 0);
  DsSymbol symbol = { self->choice_key++, self->setup.choices, width,
                      .is_frozen = self->current && self->current->node->op == DS_OP_FREEZE };
  return ds_machine_draw (self, &symbol, NULL, 0);
}

static DsBits
guess (DsScope *scope, guint64 key, guint width, const DsBits *arguments, guint n_arguments)
{
  DsMachine *self = (DsMachine *) scope;
  return ds_machine_guess (self, key, width, arguments, n_arguments,
                           self->current ? ds_machine_blame (self, self->current->node) : NULL);
}

static gboolean
is_data (DsType type, const DsMember *member)
{
  return type != DS_TYPE_CHAIN && (type != DS_TYPE_GLUE || !ds_node_chain_out (member->node).node);
}

static gboolean
may_be_poison (const DsMachine *self, const DsMember *member)
{
  const DsNode *node = member->node;
  if (node->op == DS_OP_PLACEHOLDER)
    node = ds_dag_lookup (ds_machine_get_premises (self)->whole, node->id);
  if (node->op == DS_OP_FREEZE || node->op == DS_OP_COPY_FROM_REG)
    return FALSE;
  return self->setup.loads_poison || !ds_node_chain_out (node).node;
}

/* Results that are not worked out: those of a barrier, or of a member that is not open. */
static void
draw_results (DsMachine *self, const DsMember *member)
{
  const DsNode *node = member->node;
  DsDatum *results = make_results (self, member);
  DsSymbol model = { .kind = DS_SYMBOL_CONTEXT, .origin = member };
  if (member->part == DS_PART_BARRIER)
    model = ds_member_is_call (member)
                ? (DsSymbol){ .kind = DS_SYMBOL_INPUT }
                : (DsSymbol){ .kind = DS_SYMBOL_OPAQUE, .origin = ds_machine_blame (self, node) };
  for (guint i = 0; i < node->form->n_types; i++)
    for (guint lane = 0;
         is_data (results[i].type, member) && lane < ds_machine_count_lanes (results[i].type);
         lane++)
      {
        DsSymbol symbol = model;
        symbol.key = ds_key_mix (ds_key_mix (member->name, i), lane);
        symbol.width = width_of (results[i].type);
        ds_symbol_add_hints (&symbol, results[i].type, ds_node_value (node, i));
        results[i].lanes[lane].bits = ds_machine_draw (self, &symbol, NULL, 0);
        DsSymbol poison = { ~symbol.key, DS_SYMBOL_POISON, 1, member };
        if (may_be_poison (self, member))
          results[i].lanes[lane].poison = ds_machine_draw (self, &poison, NULL, 0);
      }
}

static gboolean
is_outside (const DsMachine *self, const DsMember *member)
{
  return member->node->op == DS_OP_PLACEHOLDER && ds_machine_get_premises (self)->whole;
}

/* An unknown operation need not pass poison on. But it gives no worse for any other operand, so the
 * old DAG may put any lane in the place of a poison one. */
static void
add_argument (DsMachine *self, GArray *arguments, DsLane lane)
{
  if (self->setup.choices == DS_SYMBOL_OLD_CHOICE && !ds_bits_is (lane.poison, 0))
    lane = ds_lane_pick (
        lane.poison, (DsLane){ choose (&self->scope, lane.bits.width), choose (&self->scope, 1) },
        lane);
  g_array_append_val (arguments, lane.bits);
  g_array_append_val (arguments, lane.poison);
}

/* Whether the unknown thing @key goes wrong. Made-up values take it that it never does. */
static DsBits
goes_wrong (DsMachine *self, guint64 key, const GArray *arguments)
{
  return ds_machine_draw (self, &(DsSymbol){ key, DS_SYMBOL_FAULT, 1 },
                          (const DsBits *) (gpointer) arguments->data, arguments->len);
}

static void
apply_unknown (DsMachine *self, const DsNode *node, DsFlags flags, const DsDatum *operands,
               DsDatum *results)
{
  g_autoptr (GArray) arguments = g_array_new (FALSE, FALSE, sizeof (DsBits));
  guint64 key = ds_form_get_key (node->form);
  for (guint i = 0; i < node->n_operands; i++)
    {
      gboolean is_label = operands[i].leaf && operands[i].type == DS_TYPE_CHAIN;
      key = ds_key_mix (key, is_label ? ds_form_get_key (operands[i].leaf) : operands[i].type);
      for (guint lane = 0; lane < ds_machine_count_lanes (operands[i].type); lane++)
        add_argument (self, arguments, operands[i].lanes[lane]);
    }
  if (ds_opcode_is (node->op, DS_TRAIT_DIVIDES))
    ds_scope_forbid (&self->scope, goes_wrong (self, key, arguments));
  DsBits breaks_flag = ds_bits_truth (FALSE);
  for (flags &= DS_FLAGS_POISON; flags; flags &= flags - 1)
    breaks_flag = ds_bits_or (breaks_flag, goes_wrong (self, key + (flags & -flags), arguments));
  const char *reason = ds_machine_blame (self, node);
  for (guint i = 0; i < node->form->n_types; i++)
    for (guint lane = 0; lane < ds_machine_count_lanes (results[i].type); lane++)
      {
        guint64 own = ds_key_mix (ds_key_mix (key, i), lane);
        results[i].lanes[lane] = (DsLane){
          ds_machine_guess (self, own, width_of (results[i].type),
                            (const DsBits *) (gpointer) arguments->data, arguments->len, reason),
          ds_bits_or (breaks_flag, goes_wrong (self, ~own, arguments)),
        };
      }
}

static DsDatum
run_leaf (DsMachine *self, const DsForm *form)
{
  DsDatum datum = make_datum (self, form->types[0]);
  datum.leaf = form;
  if (datum.type == DS_TYPE_CHAIN
      || (ds_datum_supports (datum.type)
          && ds_meaning_apply (&self->scope, form, 0, NULL, 0, &datum)))
    return datum;
  if (form->op == DS_OP_REGISTER)
    {
      ds_machine_read_register (self, &datum);
      return datum;
    }
  /* With a target's flags, a leaf may be just a part of an address, or its distance from another.
   */
  g_autofree char *object = strstr (form->detail, "[TF=") ? NULL : ds_leaf_name_object (form);
  const char *reason = ds_machine_explain (
      self, "it rests on a %s, whose value the input does not show", form->name);
  for (guint lane = 0; lane < ds_machine_count_lanes (datum.type); lane++)
    datum.lanes[lane].bits =
        object ? ds_bits_with (DS_BITS_ADD, ds_machine_find_object (self, form),
                               (DsWord) ds_leaf_get_offset (form))
               : ds_machine_guess (self, ds_key_mix (ds_form_get_key (form), lane),
                                   width_of (datum.type), NULL, 0, reason);
  return datum;
}

static DsDatum
get_leaf (DsScope *scope, const DsForm *leaf)
{
  return run_leaf ((DsMachine *) scope, leaf);
}

DsDatum
ds_machine_get_value (DsMachine *self, DsValue value)
{
  if (ds_node_is_leaf (value.node))
    return run_leaf (self, value.node->form);
  const DsMember *member = ds_roster_get (self->setup.roster, value.node);
  const DsOutcome *outcome = ds_machine_get_outcome (self, member);
  if (!outcome->results && member->part == DS_PART_INPUT && !is_outside (self, member))
    ds_machine_run_input (self, member, make_results (self, member));
  else if (!outcome->results)
    draw_results (self, member);
  g_assert (outcome->results);
  return outcome->results[value.result];
}

static DsDatum
without_poison (DsMachine *self, DsDatum datum)
{
  DsDatum clean = make_datum (self, datum.type);
  for (guint lane = 0; lane < ds_machine_count_lanes (datum.type); lane++)
    clean.lanes[lane].bits = datum.lanes[lane].bits;
  clean.leaf = datum.leaf;
  return clean;
}

DsDatum
ds_machine_get_operand (DsMachine *self, const DsMember *user, guint index)
{
  guint64 key = self->choice_key;
  self->choice_key = ds_key_mix (user->name, index + 1);
  DsDatum datum = ds_machine_get_value (self, ds_node_operand (user->node, index));
  self->choice_key = key;
  const DsMember *source =
      ds_roster_get (self->setup.roster, ds_node_operand (user->node, index).node);
  if (source ? self->setup.cleans_operands && user->is_below && !source->is_below
             : self->setup.confines_poison && !user->is_same)
    datum = without_poison (self, datum);
  if (self->setup.doubts && datum.leaf
      && ds_node_is_leaf (ds_node_operand (user->node, index).node))
    ds_machine_doubt_leaf (self, user, &datum);
  return datum;
}

/* Returns: (transfer container) */
static DsDatum *
get_operands (DsMachine *self, const DsMember *user)
{
  DsDatum *operands = g_new (DsDatum, user->node->n_operands);
  for (guint i = 0; i < user->node->n_operands; i++)
    {
      DsValue operand = ds_node_operand (user->node, i);
      operands[i] = ds_value_type (operand) == DS_TYPE_CHAIN && !ds_node_is_leaf (operand.node)
                        ? (DsDatum){ DS_TYPE_CHAIN }
                        : ds_machine_get_operand (self, user, i);
    }
  return operands;
}

static void
assume_kept (DsMachine *self, const DsDatum *promised, const DsDatum *result)
{
  for (guint lane = 0; lane < ds_machine_count_lanes (result->type); lane++)
    ds_scope_forbid (&self->scope, ds_bits_and (result->lanes[lane].poison,
                                                ds_bits_not (promised->lanes[lane].poison)));
}

void
ds_machine_regroup (DsMachine *self, const DsLane *from, guint n_from, DsLane *to, guint n_to,
                    guint width)
{
  g_autofree DsLane *sound = self->setup.confines_poison ? g_new (DsLane, n_from) : NULL;
  for (guint i = 0; sound && i < n_from; i++)
    sound[i] = (DsLane){ from[i].bits, ds_bits_not (from[i].poison) };
  ds_lanes_regroup (&self->scope, sound ? sound : from, n_from, to, n_to, width);
  for (guint i = 0; sound && i < n_to; i++)
    to[i].poison = ds_bits_not (to[i].poison);
}

/* An undef lane of a mask picks either side, and is no improper boolean. The old DAG gets no such
 * help, since its undef lanes may reach the new one in a form that does not show them. */
static DsDatum
settle_mask (DsMachine *self, const DsNode *source, DsDatum mask)
{
  if (self->setup.choices != DS_SYMBOL_CHOICE || source->op != DS_OP_BUILD_VECTOR)
    return mask;
  DsDatum settled = make_datum (self, mask.type);
  for (guint i = 0; i < ds_machine_count_lanes (mask.type); i++)
    {
      DsLane lane = mask.lanes[i];
      if (ds_value_op (ds_node_operand (source, i)) == DS_OP_UNDEF)
        lane.bits = ds_bits_ite (ds_lane_to_truth (&self->scope, lane, mask.type).poison,
                                 ds_bits_constant (lane.bits.width, 0), lane.bits);
      settled.lanes[i] = lane;
    }
  return settled;
}

static void
run_value (DsMachine *self, const DsMember *member)
{
  const DsNode *node = member->node;
  if (ds_node_is_leaf (node))
    {
      make_results (self, member)[0] = run_leaf (self, node->form);
      return;
    }
  g_autofree DsDatum *operands = get_operands (self, member);
  DsDatum *results = make_results (self, member);
  if (member->part == DS_PART_VALUE && node->op == DS_OP_VSELECT)
    operands[0] = settle_mask (self, ds_node_operand (node, 0).node, operands[0]);
  DsFlags flags = node->flags & ~(self->setup.loses_flags ? member->doubtful_flags : 0);
  if (member->part == DS_PART_VALUE && node->op == DS_OP_BITCAST && self->setup.confines_poison)
    ds_machine_regroup (self, operands->lanes, ds_datum_lanes (operands->type), results->lanes,
                        ds_datum_lanes (results->type), ds_datum_width (results->type));
  else if (member->part == DS_PART_OPAQUE
           || !ds_node_apply (&self->scope, node, flags | self->setup.fast_math, operands, results))
    apply_unknown (self, node, flags, operands, results);
  else if (self->setup.doubts)
    ds_machine_doubt_value (self, member, operands, results);
  if (self->setup.choices == DS_SYMBOL_OLD_CHOICE && ds_node_asserts_input (node))
    assume_kept (self, operands, results);
}

static void
show_operands (DsMachine *self, const DsMember *member)
{
  g_autoptr (GArray) lanes = g_array_new (FALSE, FALSE, sizeof (DsLane));
  for (guint i = 0; i < member->node->n_operands; i++)
    if (ds_node_takes_data (member->node, i)
        && ds_value_op (ds_node_operand (member->node, i)) != DS_OP_REGISTER)
      {
        DsDatum operand = ds_machine_get_operand (self, member, i);
        g_array_append_vals (lanes, operand.lanes, ds_machine_count_lanes (operand.type));
      }
  DsOutcome *outcome = ds_machine_get_outcome (self, member);
  outcome->n_shown = lanes->len;
  outcome->shown = g_array_steal (lanes, NULL);
  g_ptr_array_add (self->storage, outcome->shown);
}

/* In a SelectionDAG, a branch on poison goes either way. */
static void
run_branch (DsMachine *self, const DsMember *member)
{
  g_autofree DsDatum *operands = get_operands (self, member);
  DsLane taken = ds_node_branch (&self->scope, member->node, operands);
  if (self->setup.choices == DS_SYMBOL_CHOICE)
    taken = ds_lane_freeze (&self->scope, taken);
  DsOutcome *outcome = ds_machine_get_outcome (self, member);
  outcome->shown = ds_machine_allocate (self, outcome->n_shown = 1, sizeof (DsLane));
  outcome->shown[0] = taken;
}

static void
run_member (DsMachine *self, const DsMember *member)
{
  switch (member->part)
    {
    case DS_PART_VALUE:
    case DS_PART_OPAQUE:
      run_value (self, member);
      break;
    case DS_PART_TOKEN:
    case DS_PART_EDGE:
      break;
    case DS_PART_INPUT:
      if (!is_outside (self, member))
        ds_machine_run_input (self, member, make_results (self, member));
      break;
    case DS_PART_BRANCH:
      run_branch (self, member);
      break;
    case DS_PART_BARRIER:
      g_ptr_array_add (self->barriers, (gpointer) member);
      draw_results (self, member);
      show_operands (self, member);
      break;
    case DS_PART_OUTPUT:
      show_operands (self, member);
      break;
    default:
      make_results (self, member);
      ds_machine_run_access (self, member);
    }
}

gboolean
ds_machine_is_full (const DsMachine *self)
{
  return !self->setup.inputs && ds_formula_get_n_terms (self->setup.formula) > DS_MACHINE_MAX_TERMS;
}

DsMachine *
ds_machine_run (const DsMachineSetup *setup)
{
  DsMachine *self = g_new (DsMachine, 1);
  const DsPremises *premises = setup->roster->premises;
  *self = (DsMachine){
    .scope = { .choose = choose,
               .guess = guess,
               .get_leaf = get_leaf,
               .architecture = &premises->architecture,
               .release = ds_facts_get_release (premises->facts),
               .undefined = ds_bits_truth (FALSE) },
    .setup = *setup,
    .outcomes = g_new0 (DsOutcome, ds_dag_get_capacity (setup->roster->dag)),
    .accesses = g_ptr_array_new (),
    .writes = g_ptr_array_new (),
    .barriers = g_ptr_array_new (),
    .truths = g_array_new (FALSE, FALSE, sizeof (DsBits)),
    .storage = g_ptr_array_new_with_free_func (g_free),
  };
  for (guint i = 0; i < setup->roster->order->len && !ds_machine_is_full (self); i++)
    {
      const DsMember *member = setup->roster->order->pdata[i];
      if (!member->is_open)
        continue;
      self->current = member;
      self->choice_key = ds_key_mix (member->name, 0);
      self->scope.undefined = ds_bits_truth (FALSE);
      run_member (self, member);
      if (!ds_bits_is (self->scope.undefined, 0))
        ds_machine_get_outcome (self, member)->undefined =
            memcpy (ds_machine_allocate (self, 1, sizeof (DsBits)), &self->scope.undefined,
                    sizeof (DsBits));
    }
  self->current = NULL;
  return self;
}

void
ds_machine_free (DsMachine *self)
{
  if (!self)
    return;
  g_free (self->outcomes);
  g_ptr_array_unref (self->accesses);
  g_ptr_array_unref (self->writes);
  g_ptr_array_unref (self->barriers);
  g_array_unref (self->truths);
  g_ptr_array_unref (self->storage);
  g_free (self);
}
