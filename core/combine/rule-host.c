/* Runs a rule's guards on a match, and plans its result. */
#include "core/combine/rule-host.h"

#define MAX_PAIRS 4

typedef struct
{
  DsPlan *plan;
  const DsNode *node;
  const DsBindings *bindings;
  /* Both results of a new node come from one draft, even where glue forbids CSE. */
  const DsTerm *pair_keys[MAX_PAIRS];
  const DsNode *pairs[MAX_PAIRS];
  guint n_pairs;
  const DsNode *illegal;
  const char *lacking; /* A condition code that the target lacks, and a new setcc has. */
} Attempt;

/* The type by which the target's tables know @node. */
static DsType
get_deciding_type (const DsNode *node)
{
  switch (node->op)
    {
    case DS_OP_SETCC:
    case DS_OP_SINT_TO_FP:
    case DS_OP_UINT_TO_FP:
    case DS_OP_EXTRACT_VECTOR_ELT:
      return ds_value_type (ds_node_operand (node, 0));
    case DS_OP_BR_CC:
      return ds_value_type (ds_node_operand (node, 2));
    case DS_OP_SIGN_EXTEND_INREG:
      return ds_value_get_named_type (ds_node_operand (node, 1));
    default:
      return ds_node_type (node);
    }
}

/* Whether the part of the DAG that @pattern covers, from @node down, has a node like @made. */
static gboolean
has_like (const DsTerm *pattern, const DsNode *node, const DsNode *made)
{
  if (pattern->kind != DS_TERM_NODE || pattern->op != node->op)
    return FALSE;
  if (node->form == made->form && get_deciding_type (node) == get_deciding_type (made))
    return TRUE;
  for (guint i = 0; i < pattern->n_arguments; i++)
    for (guint k = 0; k < node->n_operands; k++)
      if ((i == k || ds_opcode_is (node->op, DS_TRAIT_COMMUTES))
          && has_like (pattern->arguments[i], ds_node_operand (node, k).node, made))
        return TRUE;
  return FALSE;
}

static DsValue
check_legal (Attempt *self, DsValue value)
{
  const DsNode *made = value.node;
  if (!self->plan->late || made->id != DS_NO_ID || made->n_operands == 0 || made->op == DS_OP_BR
      || made->op == DS_OP_BRCOND)
    return value;
  gboolean type_is_legal = ds_type_is_token (ds_node_type (made))
                           || ds_plan_allows_type (self->plan, ds_node_type (made));
  if (!(type_is_legal
        && (ds_value_is_constant (value)
            || ds_plan_allows (self->plan, made->op, get_deciding_type (made))))
      && !has_like (self->bindings->variant->pattern, self->node, made))
    self->illegal = made;
  DsCondition code =
      made->op == DS_OP_SETCC ? ds_value_get_condition (ds_node_operand (made, 2)) : DS_CC_INVALID;
  if (code != DS_CC_INVALID
      && !ds_plan_allows_condition (self->plan, code, get_deciding_type (made)))
    self->lacking = ds_condition_name (code);
  return value;
}

static DsFlags
get_flags (const DsTerm *term, const DsBindings *bindings)
{
  DsFlags kept = term->kept_flags;
  for (guint i = 0; i < DS_RULE_MAX_VARIABLES && term->kept_from >> i; i++)
    if (term->kept_from >> i & 1)
      kept &= bindings->values[i].node->flags;
  return term->flags | kept;
}

static DsValue build (Attempt *self, const DsTerm *term);

static DsValue
build_node (Attempt *self, const DsTerm *term)
{
  for (guint i = 0; i < self->n_pairs; i++)
    if (self->pair_keys[i] == term->arguments[0])
      return ds_node_value (self->pairs[i], term->result);
  DsValue operands[DS_RULE_MAX_ARGUMENTS] = { 0 };
  for (guint i = 0; i < term->n_arguments; i++)
    {
      const DsForm *leaf = ds_term_get_leaf (term, i, self->bindings);
      operands[i] = leaf ? ds_plan_leaf (self->plan, leaf) : build (self, term->arguments[i]);
    }
  DsValue value = ds_plan_node (self->plan, ds_term_get_form (term, self->bindings),
                                get_flags (term, self->bindings), operands, term->n_arguments);
  if (term->n_results == 1)
    return value;
  if (self->n_pairs < MAX_PAIRS)
    {
      self->pair_keys[self->n_pairs] = term->arguments[0];
      self->pairs[self->n_pairs++] = value.node;
    }
  return ds_node_value (value.node, term->result);
}

static DsValue
build (Attempt *self, const DsTerm *term)
{
  DsType type = self->bindings->types[term->type];
  switch (term->kind)
    {
    case DS_TERM_NODE:
      return check_legal (self, build_node (self, term));
    case DS_TERM_RESIZE:
      return check_legal (
          self, ds_plan_resize (self->plan, term->op, type, build (self, term->arguments[0])));
    case DS_TERM_VARIABLE:
      return ds_bindings_get_value (self->bindings, term);
    case DS_TERM_UNDEF:
      return ds_plan_undef (self->plan, type);
    default:
      return ds_plan_constant (self->plan, type, ds_term_get_bits (term, self->bindings));
    }
}

/* Returns: (nullable): the first node with an id that @test names. */
static const DsNode *
find_subject (const DsTerm *test, const DsBindings *bindings)
{
  if (test->kind == DS_TERM_VARIABLE)
    return bindings->values[test->variable].node->id != DS_NO_ID
               ? bindings->values[test->variable].node
               : NULL;
  const DsNode *subject = NULL;
  for (guint i = 0; i < test->n_arguments && !subject; i++)
    subject = find_subject (test->arguments[i], bindings);
  return subject;
}

static void
refuse (DsPlan *plan, const DsGuard *guard, const DsBindings *bindings)
{
  const DsNode *subject = find_subject (guard->test, bindings);
  g_autofree char *name = subject ? g_strdup_printf ("t%u", subject->id) : g_strdup ("a value");
  g_autoptr (GString) reason = g_string_new (guard->reason);
  g_string_replace (reason, "{}", name, 0);
  ds_plan_refuse (plan, subject, "%s", reason->str);
}

static gboolean
passes_guards (DsPlan *plan, const DsBindings *bindings)
{
  const DsVariant *variant = bindings->variant;
  plan->guards_passed = 0;
  for (guint i = 0; i < variant->n_guards; i++, plan->guards_passed++)
    if (ds_bits_is (ds_term_test (variant->guards[i].test, bindings), 0))
      {
        if (plan->asking && variant->guards[i].reason && ds_bindings_types_fit (bindings))
          refuse (plan, &variant->guards[i], bindings);
        return FALSE;
      }
  return ds_bindings_types_fit (bindings);
}

static gboolean
try_match (const DsBindings *bindings, gpointer data)
{
  DsPlan *plan = data;
  if (!passes_guards (plan, bindings))
    return FALSE;
  Attempt attempt = { .plan = plan, .node = bindings->values[0].node, .bindings = bindings };
  const DsVariant *variant = bindings->variant;
  DsValue results[2] = { DS_NO_VALUE, DS_NO_VALUE };
  for (guint i = 0; i < variant->pattern->n_results && i < G_N_ELEMENTS (results); i++)
    {
      REQUIRE (variant->results[i] || !ds_value_is_used (ds_node_value (attempt.node, i)),
               "its %s result has a user", i == 0 ? "first" : "second");
      if (variant->results[i])
        results[i] = build (&attempt, variant->results[i]);
    }
  REQUIRE (!attempt.illegal, "after legalization, no %s of %s may be made",
           attempt.illegal->form->name, ds_type_name (get_deciding_type (attempt.illegal)));
  REQUIRE (!attempt.lacking, "after legalization, the target cannot compare by %s",
           attempt.lacking);
  if (results[0].node == attempt.node)
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (results); i++)
    if (results[i].node)
      ds_plan_replace (plan, ds_node_value (attempt.node, i), results[i]);
  return TRUE;
}

gboolean
ds_rule_run_variant (const DsVariant *variant, DsPlan *plan, const DsNode *node)
{
  DsBindings bindings;
  bindings.variant = variant;
  bindings.target = plan->target;
  bindings.late = plan->late;
  bindings.get_unknown = NULL;
  return ds_bindings_match (&bindings, node, try_match, plan);
}

gboolean
ds_rule_run (const DsRule *rule, DsPlan *plan, const DsNode *node)
{
  for (guint i = 0; i < rule->n_variants; i++)
    if (rule->variants[i].pattern->op == node->op
        && ds_rule_run_variant (&rule->variants[i], plan, node))
      return TRUE;
  return FALSE;
}

DsCombine
ds_rule_describe (const DsRule *rule)
{
  return (DsCombine){ rule->name, rule->summary, rule->llvm, rule->opcodes, NULL, rule->order };
}
