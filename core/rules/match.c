/* Matches a pattern, trying both orders of each commutative node. */
#include "core/rules/compiler.h"

#define MAX_COMMUTING 8
#define SKETCH_BITS 64

typedef struct
{
  DsBindings *bindings;
  const DsVariant *variant;
  DsMatchFunc func;
  gpointer data;
  DsValue values[DS_RULE_MAX_PATTERN];
  guint8 swapped[DS_RULE_MAX_PATTERN];
} Search;

/* The marks below these are for the operands that are constants. */
enum
{
  MARK_UNDEF = 1 << DS_RULE_MAX_ARGUMENTS,
  MARK_REPEAT = 2 << DS_RULE_MAX_ARGUMENTS,
};

/* Every kind of constant shares the lowest bit. */
static inline guint64
sketch_opcode (DsOpcode op)
{
  if (ds_opcode_is (op, DS_TRAIT_NUMBER) || op == DS_OP_BUILD_VECTOR || op == DS_OP_SPLAT_VECTOR)
    return 1;
  if (op == DS_OP_UNKNOWN
      || ds_opcode_is (op, DS_TRAIT_PLUMBING | DS_TRAIT_LEAF | DS_TRAIT_READS | DS_TRAIT_WRITES))
    return 0;
  return (guint64) 2 << op % (SKETCH_BITS - 1);
}

DsOutline
ds_outline_of_node (const DsNode *node)
{
  DsOutline outline = { 0 };
  for (guint i = 0; i < MIN (node->n_operands, DS_RULE_MAX_ARGUMENTS); i++)
    {
      const DsNode *operand = ds_node_operand (node, i).node;
      guint64 bit = sketch_opcode (operand->op);
      outline.operands |= bit;
      outline.marks |= (guint32) (bit & 1) << i;
      if (ds_value_is_undef (ds_node_operand (node, i)))
        outline.marks |= MARK_UNDEF;
      for (guint k = 0; k < i; k++)
        if (ds_node_operand (node, k).node == operand)
          outline.marks |= MARK_REPEAT;
      if (operand->op == DS_OP_CONDITION)
        outline.codes = 1U << (guint) operand->form->value;
      for (guint k = 0; bit && k < MIN (operand->n_operands, DS_RULE_MAX_ARGUMENTS); k++)
        outline.below |= sketch_opcode (ds_node_operand (operand, k).node->op);
    }
  return outline;
}

static guint64
sketch_term (const DsVariant *variant, const DsTerm *term)
{
  if (term->kind == DS_TERM_NODE)
    return sketch_opcode (term->op);
  gboolean is_constant = term->kind == DS_TERM_VARIABLE
                             ? variant->variables[term->variable].kind != DS_VARIABLE_VALUE
                             : term->kind == DS_TERM_CONSTANT || term->kind == DS_TERM_FLOAT;
  return is_constant ? sketch_opcode (DS_OP_CONSTANT) : 0;
}

static guint32
find_marks (const DsVariant *variant)
{
  const DsTerm *root = variant->pattern;
  guint32 marks = 0;
  for (guint i = 0; i < root->n_arguments; i++)
    {
      const DsTerm *term = root->arguments[i];
      if (!ds_opcode_is (root->op, DS_TRAIT_COMMUTES))
        marks |= (guint32) (sketch_term (variant, term) & 1) << i;
      if (term->kind == DS_TERM_UNDEF)
        marks |= MARK_UNDEF;
      for (guint k = 0; k < i && term->kind == DS_TERM_VARIABLE; k++)
        if (root->arguments[k]->variable == term->variable)
          marks |= MARK_REPEAT;
    }
  return marks;
}

static gboolean
depends_only_on (const DsTerm *term, guint variable)
{
  if (term->kind != DS_TERM_CALL)
    return term->kind == DS_TERM_LITERAL
           || (term->kind == DS_TERM_VARIABLE && term->variable == variable);
  gboolean only = term->role == DS_ROLE_ARITHMETIC;
  for (guint i = 0; i < term->n_arguments && only; i++)
    only = depends_only_on (term->arguments[i], variable);
  return only;
}

/* Returns: a bit for each code in @variable with which @test may pass. */
static guint32
find_passing_codes (const DsTerm *test, guint variable, DsBindings *bindings)
{
  if (ds_term_is_connective (test))
    {
      guint32 first = find_passing_codes (test->arguments[0], variable, bindings);
      guint32 second = find_passing_codes (test->arguments[1], variable, bindings);
      return test->function == DS_FN_BOTH ? first & second : first | second;
    }
  if (!depends_only_on (test, variable))
    return G_MAXUINT32;
  guint32 codes = 0;
  for (guint code = 0; code < DS_CC_INVALID; code++)
    {
      bindings->words[variable] = code;
      codes |= (guint32) (ds_term_get_word (test, bindings) != 0) << code;
    }
  return codes;
}

static guint32
find_codes (const DsVariant *variant)
{
  guint32 codes = G_MAXUINT32;
  DsBindings bindings = { .variant = variant };
  for (guint i = 0; i < variant->pattern->n_arguments; i++)
    {
      if (variant->pattern->arguments[i]->kind != DS_TERM_CONDITION)
        continue;
      const DsTerm *code = variant->pattern->arguments[i]->arguments[0];
      if (code->kind == DS_TERM_LITERAL)
        return code->word < DS_CC_INVALID ? 1U << (guint) code->word : codes;
      for (guint k = 0; k < variant->n_guards && code->kind == DS_TERM_VARIABLE; k++)
        codes &= find_passing_codes (variant->guards[k].test, code->variable, &bindings);
    }
  return codes;
}

/* Whether the pattern is one node on any two values, and its only guard treats them alike. */
static gboolean
is_symmetric (const DsVariant *variant)
{
  for (guint i = 0; i < variant->n_variables; i++)
    if (variant->variables[i].kind != DS_VARIABLE_VALUE)
      return FALSE;
  const DsTerm *test = variant->n_guards == 1 ? variant->guards[0].test : NULL;
  return variant->n_steps == 3 && variant->n_variables == 3 && test && test->kind == DS_TERM_CALL
         && test->function == DS_FN_KNOWN_DISJOINT && test->arguments[0]->variable != 0
         && test->arguments[1]->variable != 0
         && test->arguments[0]->variable != test->arguments[1]->variable
         && variant->pattern->arguments[0]->kind == DS_TERM_VARIABLE
         && variant->pattern->arguments[1]->kind == DS_TERM_VARIABLE;
}

static gboolean
add_steps (DsVariant *variant, DsMatchStep *steps, DsMatchStep step, guint32 *bound)
{
  const DsTerm *term = step.term;
  guint index = variant->n_steps;
  if (index == DS_RULE_MAX_PATTERN)
    return FALSE;
  guint variable = term->kind == DS_TERM_CONDITION ? term->arguments[0]->variable : term->variable;
  step.flags = term->flags;
  step.op = term->op;
  step.kind = term->kind;
  step.result = term->result;
  step.n_arguments = term->n_arguments;
  step.n_results = term->n_results;
  step.type = term->type;
  step.commutes = term->kind == DS_TERM_NODE && ds_opcode_is (term->op, DS_TRAIT_COMMUTES);
  if (variable != DS_NO_VARIABLE)
    {
      step.has_variable = TRUE;
      step.variable = variable;
      step.variable_kind = variant->variables[variable].kind;
      step.binds = !(*bound >> variable & 1);
      *bound |= 1U << variable;
    }
  if (index > 0 && step.parent == 0)
    variant->outline.operands |= sketch_term (variant, term);
  else if (index > 0 && steps[step.parent].parent == 0)
    variant->outline.below |= sketch_term (variant, term);
  steps[variant->n_steps++] = step;
  for (guint i = 0; i < term->n_arguments && term->kind == DS_TERM_NODE; i++)
    if (!add_steps (variant, steps,
                    (DsMatchStep){ .term = term->arguments[i], .parent = index, .operand = i },
                    bound))
      return FALSE;
  return TRUE;
}

gboolean
ds_variant_plan_match (DsVariant *variant, const DsRuleFile *file)
{
  DsMatchStep steps[DS_RULE_MAX_PATTERN];
  guint32 bound = 0;
  gboolean fits = add_steps (variant, steps, (DsMatchStep){ .term = variant->pattern }, &bound);
  variant->outline.codes = ~find_codes (variant);
  variant->outline.marks = find_marks (variant);
  steps[0].commutes &= !is_symmetric (variant);
  guint commuting = 0;
  for (guint i = 0; i < variant->n_steps; i++)
    commuting += steps[i].commutes;
  variant->steps = ds_rule_store_copy (file->store, steps, variant->n_steps * sizeof *steps);
  if (fits && commuting <= MAX_COMMUTING)
    return TRUE;
  ds_rule_file_fail (file, variant->pattern->line,
                     "the pattern is past the limit of %u items, of which %u commute",
                     DS_RULE_MAX_PATTERN, MAX_COMMUTING);
  return FALSE;
}

gboolean
ds_rule_get_splat (DsValue value, DsWord *word)
{
  const DsNode *lane = value.node;
  if (lane->op == DS_OP_BUILD_VECTOR || lane->op == DS_OP_SPLAT_VECTOR)
    {
      lane = ds_node_operand (value.node, 0).node;
      for (guint i = 1; i < value.node->n_operands; i++)
        if (ds_node_operand (value.node, i).node != lane)
          return FALSE;
    }
  if (lane->op != DS_OP_CONSTANT && lane->op != DS_OP_CONSTANT_FP
      && lane->op != DS_OP_TARGET_CONSTANT)
    return FALSE;
  *word = lane->form->value & ds_word_mask (ds_value_bits (value));
  return TRUE;
}

static gboolean
bind (Search *search, const DsMatchStep *step, DsValue value)
{
  DsBindings *bindings = search->bindings;
  if (!step->binds)
    return ds_value_equal (bindings->values[step->variable], value);
  bindings->values[step->variable] = value;
  switch (step->variable_kind)
    {
    case DS_VARIABLE_CONSTANTS:
      return ds_value_is_constant (value);
    case DS_VARIABLE_CONSTANT:
    case DS_VARIABLE_AMOUNT:
      return ds_rule_get_splat (value, &bindings->words[step->variable]);
    case DS_VARIABLE_CONDITION:
      bindings->words[step->variable] = ds_value_get_condition (value);
      return TRUE;
    default:
      return TRUE;
    }
}

static gboolean
fits (const DsMatchStep *step, DsValue value)
{
  const DsTerm *term = step->term;
  DsWord word = 0;
  switch (step->kind)
    {
    case DS_TERM_NODE:
      return value.node->op == step->op && value.result == step->result
             && value.node->n_operands == step->n_arguments && !(step->flags & ~value.node->flags);
    case DS_TERM_CONSTANT:
      return ds_rule_get_splat (value, &word)
             && word == (term->arguments[0]->word & ds_word_mask (ds_value_bits (value)));
    case DS_TERM_FLOAT:
      {
        DsType element = ds_type_element (ds_value_type (value));
        return (element == DS_TYPE_F32 || element == DS_TYPE_F64)
               && ds_rule_get_splat (value, &word)
               && word == ds_float_to_bits (term->real, element);
      }
    case DS_TERM_UNDEF:
      return ds_value_is_undef (value);
    case DS_TERM_CONDITION:
      return step->has_variable || term->arguments[0]->kind != DS_TERM_LITERAL
             || term->arguments[0]->word == ds_value_get_condition (value);
    default:
      return TRUE;
    }
}

static gboolean
bind_type (DsBindings *bindings, guint slot, DsType type)
{
  gboolean agrees = !bindings->types[slot] || bindings->types[slot] == type;
  bindings->types[slot] = type;
  return agrees;
}

static gboolean
bind_types (const Search *search)
{
  DsBindings *bindings = search->bindings;
  const DsVariant *variant = search->variant;
  memset (bindings->types, 0, variant->n_types * sizeof (DsType));
  for (guint i = 0; i < variant->n_steps; i++)
    {
      const DsMatchStep *step = &variant->steps[i];
      DsValue value = search->values[i];
      if (step->kind != DS_TERM_CONDITION
          && !bind_type (bindings, step->type,
                         step->kind == DS_TERM_TYPE ? ds_value_get_named_type (value)
                                                    : ds_value_type (value)))
        return FALSE;
      if (step->n_results == 2
          && !bind_type (bindings, step->term->result_types[!step->result],
                         value.node->form->types[!step->result]))
        return FALSE;
    }
  for (guint i = 0; i < variant->n_variables; i++)
    if (variant->variables[i].kind == DS_VARIABLE_AMOUNT
        && bindings->words[i] >= ds_type_lane_bits (bindings->types[variant->variables[i].limit]))
      return FALSE;
  return ds_bindings_complete_types (bindings);
}

static gboolean
match_from (Search *search, guint index)
{
  for (; index < search->variant->n_steps; index++)
    {
      const DsMatchStep *step = &search->variant->steps[index];
      if (index > 0)
        search->values[index] = ds_value_operand (search->values[step->parent],
                                                  step->operand ^ search->swapped[step->parent]);
      DsValue value = search->values[index];
      if (!fits (step, value) || (step->has_variable && !bind (search, step, value)))
        return FALSE;
      search->swapped[index] = 0;
      if (!step->commutes)
        continue;
      if (match_from (search, index + 1))
        return TRUE;
      search->swapped[index] = 1;
    }
  return bind_types (search) && search->func (search->bindings, search->data);
}

gboolean
ds_bindings_match (DsBindings *bindings, const DsNode *node, DsMatchFunc func, gpointer data)
{
  Search search;
  search.bindings = bindings;
  search.variant = bindings->variant;
  search.func = func;
  search.data = data;
  search.values[0] = ds_node_value (node, 0);
  return match_from (&search, 0);
}
