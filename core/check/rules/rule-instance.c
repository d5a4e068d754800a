#include "core/check/rules/rule-instance.h"

/* A chain is a number that stands for all that has happened, so that a branch can change it. */
#define CHAIN_WIDTH 8
#define FLAGS_WITH_MEANING ((DS_FLAGS_POISON) | DS_FLAG_NSZ)

enum
{
  KEY_VALUE = 1,
  KEY_FLAG,
  KEY_JUMP,
};

static DsDatum
make_datum (DsRuleInstance *self, DsType type)
{
  DsDatum datum = { type, g_new0 (DsLane, MAX (1, ds_datum_lanes (type))) };
  g_ptr_array_add (self->storage, datum.lanes);
  return datum;
}

static DsDatum
make_splat (DsRuleInstance *self, DsType type, DsBits bits)
{
  DsDatum datum = make_datum (self, type);
  for (guint lane = 0; lane < ds_datum_lanes (type); lane++)
    datum.lanes[lane] = ds_lane_of (bits);
  return datum;
}

static DsBits
choose (DsScope *scope, guint width)
{
  DsRuleSide *side = (DsRuleSide *) scope;
  DsSymbol symbol = { side->instance->n_choices++, side->choices, width };
  return ds_formula_call (side->instance->formula, &symbol, NULL, 0);
}

void
ds_rule_instance_assume (DsRuleInstance *self, DsBits truth)
{
  if (!ds_bits_is (truth, 1))
    g_array_append_val (self->assumptions, truth);
}

DsBits
ds_rule_instance_has_flag (DsRuleInstance *self, guint variable, DsFlags flag)
{
  const DsTerm *definition = self->bindings->variant->variables[variable].definition;
  if (definition && (definition->flags & flag))
    return ds_bits_truth (TRUE);
  DsSymbol symbol = { ds_key_mix (ds_key_mix (KEY_FLAG, variable), flag), DS_SYMBOL_INPUT, 1 };
  return ds_formula_call (self->formula, &symbol, NULL, 0);
}

static DsDatum
draw_variable (DsRuleInstance *self, guint index)
{
  const DsVariable *variable = &self->bindings->variant->variables[index];
  DsType type = self->bindings->types[variable->type];
  DsDatum datum = make_datum (self, type);
  for (guint lane = 0; lane < MAX (1, ds_datum_lanes (type)); lane++)
    {
      guint64 key = ds_key_mix (ds_key_mix (KEY_VALUE, index),
                                variable->kind >= DS_VARIABLE_CONSTANT ? 0 : lane);
      DsSymbol symbol = { key, DS_SYMBOL_INPUT,
                          type == DS_TYPE_CHAIN ? CHAIN_WIDTH : ds_datum_width (type),
                          .is_float = ds_type_is_float (type) };
      datum.lanes[lane] = ds_lane_of (ds_formula_call (self->formula, &symbol, NULL, 0));
      if (variable->kind == DS_VARIABLE_VALUE && !ds_type_is_token (type))
        datum.lanes[lane].poison =
            ds_formula_call (self->formula, &(DsSymbol){ ~key, DS_SYMBOL_POISON, 1 }, NULL, 0);
    }
  return datum;
}

static gboolean
run_branch (DsRuleSide *side, const DsTerm *term, const DsDatum *operands, DsDatum *result)
{
  DsLane taken;
  if (!ds_meaning_branch (&side->scope, term->op, operands, &taken))
    return FALSE;
  DsBits arguments[] = { operands[0].lanes[0].bits, operands[term->n_arguments - 1].lanes[0].bits };
  DsBits jump = ds_formula_call (side->instance->formula,
                                 &(DsSymbol){ KEY_JUMP, DS_SYMBOL_OPAQUE, CHAIN_WIDTH }, arguments,
                                 G_N_ELEMENTS (arguments));
  result->lanes[0] =
      ds_lane_of (ds_bits_ite (ds_lane_freeze (&side->scope, taken).bits, jump, arguments[0]));
  return TRUE;
}

/* Returns: (transfer none): a datum for each result. */
static DsDatum *
apply (DsRuleSide *side, const DsTerm *term, DsFlags flags, const DsDatum *operands)
{
  DsRuleInstance *self = side->instance;
  const DsForm *form = ds_term_get_form (term, self->bindings);
  DsDatum *results = g_new (DsDatum, form->n_types);
  g_ptr_array_add (self->storage, results);
  for (guint i = 0; i < form->n_types; i++)
    results[i] = make_datum (self, form->types[i]);
  gboolean branches = ds_opcode_is (term->op, DS_TRAIT_BRANCHES);
  if (term->n_arguments > 0 && results[0].type == operands[0].type
      && (ds_opcode_is (term->op, DS_TRAIT_RESIZES) || term->op == DS_OP_FP_EXTEND
          || term->op == DS_OP_FP_ROUND))
    results[0] = operands[0];
  else if (branches ? !run_branch (side, term, operands, results)
                    : results[0].type == DS_TYPE_CHAIN
                          || !ds_meaning_apply (&side->scope, form, flags, operands,
                                                term->n_arguments, results))
    {
      self->obscure = ds_opcode_name (term->op);
      for (guint i = 0; i < form->n_types; i++)
        for (guint lane = 0; lane < MAX (1, ds_datum_lanes (form->types[i])); lane++)
          results[i].lanes[lane] = ds_lane_poison (
              form->types[i] == DS_TYPE_CHAIN ? CHAIN_WIDTH : ds_datum_width (form->types[i]));
    }
  return results;
}

static DsBits
may_have_flag (DsRuleInstance *self, const DsTerm *term, DsFlags flag)
{
  if (term->variable != DS_NO_VARIABLE && (self->asked[term->variable] & flag))
    return ds_rule_instance_has_flag (self, term->variable, flag);
  DsBits kept = ds_bits_truth ((term->kept_flags & flag) != 0);
  for (guint i = 0; i < DS_RULE_MAX_VARIABLES; i++)
    if (term->kept_from >> i & 1)
      kept = ds_bits_and (kept, ds_rule_instance_has_flag (self, i, flag));
  return kept;
}

/* A flag that a node may or may not have adds its poison, or its choices, only if it is there. */
static void
add_optional_flags (DsRuleSide *side, const DsTerm *term, const DsDatum *operands, DsDatum *result)
{
  for (DsFlags flag = 1; flag <= DS_FLAG_NSZ && result->type != DS_TYPE_CHAIN; flag <<= 1)
    {
      DsBits is_there = may_have_flag (side->instance, term, flag);
      if (ds_bits_is (is_there, 0) || (term->flags & flag))
        continue;
      const DsDatum *flagged = apply (side, term, term->flags | flag, operands);
      DsDatum merged = make_datum (side->instance, result->type);
      for (guint lane = 0; lane < ds_datum_lanes (result->type); lane++)
        merged.lanes[lane] =
            (DsLane){ flag == DS_FLAG_NSZ ? ds_bits_ite (is_there, flagged->lanes[lane].bits,
                                                         result->lanes[lane].bits)
                                          : result->lanes[lane].bits,
                      ds_bits_or (result->lanes[lane].poison,
                                  ds_bits_and (is_there, flagged->lanes[lane].poison)) };
      *result = merged;
    }
}

static const DsDatum *
run_node (DsRuleSide *side, const DsTerm *term)
{
  /* The terms for the two results of one node share their arguments. */
  const DsTerm *key = term->n_results == 2 ? term->arguments[0] : term;
  GHashTable *known = side->results;
  gpointer slot = (char *) key + (term->n_results == 2);
  DsDatum *results = g_hash_table_lookup (known, slot);
  if (results)
    return results;
  DsDatum operands[DS_RULE_MAX_ARGUMENTS] = { 0 };
  for (guint i = 0; i < term->n_arguments; i++)
    {
      DsTermKind kind = term->arguments[i]->kind;
      operands[i] = kind == DS_TERM_TYPE || kind == DS_TERM_CONDITION
                        ? (DsDatum){ DS_TYPE_CHAIN, NULL,
                                     ds_term_get_leaf (term, i, side->instance->bindings) }
                        : ds_rule_side_run (side, term->arguments[i]);
    }
  results = apply (side, term, term->flags, operands);
  add_optional_flags (side, term, operands, results);
  g_hash_table_insert (known, slot, results);
  return results;
}

DsDatum
ds_rule_side_get_variable (DsRuleSide *side, guint variable)
{
  const DsTerm *definition = side->instance->bindings->variant->variables[variable].definition;
  return definition ? ds_rule_side_run (side, definition)
                    : draw_variable (side->instance, variable);
}

static DsDatum
resize (DsRuleSide *side, const DsTerm *term, DsType type)
{
  DsDatum from = ds_rule_side_run (side, term->arguments[0]);
  DsDatum to = make_datum (side->instance, type);
  for (guint lane = 0; lane < ds_datum_lanes (type); lane++)
    to.lanes[lane] = ds_lane_resize (&side->scope, from.lanes[lane], ds_datum_width (type),
                                     term->op == DS_OP_ZERO_EXTEND   ? DS_EXTENSION_ZERO
                                     : term->op == DS_OP_SIGN_EXTEND ? DS_EXTENSION_SIGN
                                                                     : DS_EXTENSION_ANY);
  return to;
}

DsDatum
ds_rule_side_run (DsRuleSide *side, const DsTerm *term)
{
  DsRuleInstance *self = side->instance;
  DsType type = self->bindings->types[term->type];
  guint width = ds_datum_width (type);
  const DsTerm *definition = NULL;
  DsDatum datum;
  switch (term->kind)
    {
    case DS_TERM_NODE:
      return run_node (side, term)[term->result];
    case DS_TERM_RESIZE:
      return resize (side, term, type);
    case DS_TERM_VARIABLE:
      definition = self->bindings->variant->variables[term->variable].definition;
      return definition && term->result ? run_node (side, definition)[1]
                                        : ds_rule_side_get_variable (side, term->variable);
    case DS_TERM_CONSTANT:
      return make_splat (
          self, type,
          ds_bits_zext (ds_term_evaluate (term->arguments[0], self->bindings).bits, width));
    case DS_TERM_FLOAT:
      return make_splat (self, type,
                         ds_bits_constant (width, ds_term_get_bits (term, self->bindings)));
    default:
      datum = make_datum (self, type);
      for (guint lane = 0; lane < ds_datum_lanes (type); lane++)
        datum.lanes[lane] = ds_lane_of (choose (&side->scope, width));
      return datum;
    }
}

static void
find_asked_flags (DsRuleInstance *self, const DsTerm *term)
{
  if (!term)
    return;
  if (term->kind == DS_TERM_CALL && term->function == DS_FN_HAS_FLAG)
    self->asked[term->arguments[0]->variable] |= (DsFlags) term->arguments[1]->word;
  for (guint i = 0; i < DS_RULE_MAX_VARIABLES && term->kind == DS_TERM_NODE; i++)
    if (term->kept_from >> i & 1)
      self->asked[i] |= term->kept_flags & FLAGS_WITH_MEANING;
  for (guint i = 0; i < term->n_arguments; i++)
    find_asked_flags (self, term->arguments[i]);
}

static void
assume_guards (DsRuleInstance *self)
{
  const DsVariant *variant = self->bindings->variant;
  for (guint i = 0; i < variant->n_variables; i++)
    if (variant->variables[i].kind == DS_VARIABLE_AMOUNT)
      ds_rule_instance_assume (
          self,
          ds_bits_below (draw_variable (self, i).lanes[0].bits,
                         ds_type_lane_bits (self->bindings->types[variant->variables[i].limit])));
  for (guint i = 0; i < variant->n_guards; i++)
    ds_rule_instance_assume (self, ds_term_test (variant->guards[i].test, self->bindings));
}

static void
init_side (DsRuleSide *side, DsRuleInstance *instance, DsSymbolKind choices)
{
  instance->architecture = ds_architecture_of_target (instance->bindings->target);
  *side = (DsRuleSide){ { choose, .architecture = &instance->architecture,
                          .undefined = ds_bits_truth (FALSE) },
                        instance,
                        choices,
                        g_hash_table_new (NULL, NULL) };
}

DsRuleInstance *
ds_rule_instance_new (const DsBindings *bindings)
{
  const DsVariant *variant = bindings->variant;
  DsRuleInstance *self = g_new0 (DsRuleInstance, 1);
  self->bindings = g_memdup2 (bindings, sizeof *bindings);
  self->bindings->get_unknown = ds_rule_instance_get_unknown;
  self->bindings->data = self;
  self->formula = ds_formula_new ();
  self->assumptions = g_array_new (FALSE, FALSE, sizeof (DsBits));
  self->pairs = g_array_new (FALSE, TRUE, sizeof (DsLanePair));
  self->storage = g_ptr_array_new_with_free_func (g_free);
  init_side (&self->before, self, DS_SYMBOL_OLD_CHOICE);
  init_side (&self->after, self, DS_SYMBOL_CHOICE);
  for (guint i = 0; i < variant->n_guards; i++)
    find_asked_flags (self, variant->guards[i].test);
  for (guint i = 0; i < G_N_ELEMENTS (variant->results); i++)
    find_asked_flags (self, variant->results[i]);

  assume_guards (self);
  const DsDatum *old = run_node (&self->before, variant->pattern);
  for (guint i = 0; i < variant->pattern->n_results; i++)
    {
      if (!variant->results[i])
        continue;
      DsDatum made = ds_rule_side_run (&self->after, variant->results[i]);
      for (guint lane = 0; lane < MAX (1, ds_datum_lanes (old[i].type)); lane++)
        g_array_append_vals (self->pairs, &(DsLanePair){ old[i].lanes[lane], made.lanes[lane] }, 1);
    }
  ds_rule_instance_assume (self, ds_bits_not (self->before.scope.undefined));
  self->undefined = self->after.scope.undefined;
  return self;
}

void
ds_rule_instance_free (DsRuleInstance *self)
{
  g_hash_table_unref (self->before.results);
  g_hash_table_unref (self->after.results);
  g_array_unref (self->assumptions);
  g_array_unref (self->pairs);
  g_ptr_array_unref (self->storage);
  ds_formula_free (self->formula);
  g_free (self->bindings);
  g_free (self);
}
