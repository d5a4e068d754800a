/* Pushes a change of sign into an expression, where it is free or cancels another. */
#include "core/combine/combine.h"

/* What the negated expression costs, next to the expression itself. */
typedef enum
{
  CHEAPER,
  SAME,
  DEARER,
} Cost;

/* There is no value if it is DEARER. */
typedef struct
{
  DsValue value;
  Cost cost;
} Negation;

static const Negation none = { .cost = DEARER };

static Negation negate (DsPlan *plan, DsValue value, guint depth);

static Negation
negate_constant (DsPlan *plan, DsValue constant)
{
  DsType type = ds_value_type (constant);
  if (plan->late || ds_type_kind (type) != DS_KIND_FLOAT)
    return none;
  DsValue negated = ds_plan_unary (plan, DS_OP_FNEG, type, constant);
  if (!ds_value_is_constant (negated))
    return none;
  /* A scalar with other users stays, so its negation would be one more constant to load. */
  gboolean adds_one =
      !ds_type_is_vector (type) && !ds_value_has_one_use (constant) && !ds_value_is_used (negated);
  return adds_one ? none : (Negation){ negated, SAME };
}

/* Negates the cheaper of the first two operands. Returns: which one. */
static guint
negate_either (DsPlan *plan, const DsNode *node, guint depth, Negation *best)
{
  Negation first = negate (plan, ds_node_operand (node, 0), depth);
  Negation second = first.cost == CHEAPER ? none : negate (plan, ds_node_operand (node, 1), depth);
  *best = second.cost < first.cost ? second : first;
  return second.cost < first.cost;
}

static gboolean
is_two (DsValue value)
{
  DsValue lane = ds_value_op (value) == DS_OP_BUILD_VECTOR ? ds_value_operand (value, 0) : value;
  DsType type = ds_value_type (lane);
  return ds_value_op (lane) == DS_OP_CONSTANT_FP && (type == DS_TYPE_F32 || type == DS_TYPE_F64)
         && lane.node->form->value == ds_float_to_bits (2, type);
}

static Negation
negate_product (DsPlan *plan, const DsNode *node, guint depth)
{
  Negation factor;
  guint index = negate_either (plan, node, depth, &factor);
  /* x * 2 is about to become x + x. */
  if (factor.cost == DEARER
      || (node->op == DS_OP_FMUL && index == 1 && is_two (ds_node_operand (node, 1))))
    return none;
  return (Negation){ ds_plan_with_operand (plan, node, index, factor.value), factor.cost };
}

static Negation
negate_sum (DsPlan *plan, const DsNode *node, guint depth)
{
  Negation term;
  guint index = negate_either (plan, node, depth, &term);
  if (term.cost == DEARER || !ds_plan_allows (plan, DS_OP_FSUB, ds_node_type (node)))
    return none;
  return (Negation){ ds_plan_flagged (plan, DS_OP_FSUB, node->flags, term.value,
                                      ds_node_operand (node, 1 - index)),
                     term.cost };
}

static Negation
negate_fused (DsPlan *plan, const DsNode *node, guint depth)
{
  Negation term = negate (plan, ds_node_operand (node, 2), depth);
  Negation factor = none;
  guint index = term.cost == DEARER ? 0 : negate_either (plan, node, depth, &factor);
  if (factor.cost == DEARER)
    return none;
  DsValue operands[] = { ds_node_operand (node, 0), ds_node_operand (node, 1), term.value };
  operands[index] = factor.value;
  return (Negation){ ds_plan_node (plan, node->form, node->flags, operands, 3),
                     MIN (factor.cost, term.cost) };
}

static Negation
negate_choice (DsPlan *plan, const DsNode *node, guint depth)
{
  Negation yes = negate (plan, ds_node_operand (node, 1), depth);
  Negation no = yes.cost == DEARER ? none : negate (plan, ds_node_operand (node, 2), depth);
  if (no.cost == DEARER || MIN (yes.cost, no.cost) != CHEAPER)
    return none;
  return (Negation){ ds_plan_node (plan, node->form, 0,
                                   (DsValue[]){ ds_node_operand (node, 0), yes.value, no.value },
                                   3),
                     CHEAPER };
}

/* A sum that cancels is +0 whichever way round it is taken, so sums need nsz. */
static Negation
negate (DsPlan *plan, DsValue value, guint depth)
{
  const DsNode *node = value.node;
  gboolean any_zero = (node->flags & DS_FLAG_NSZ) != 0;
  if (node->op == DS_OP_FNEG)
    return (Negation){ ds_node_operand (node, 0), CHEAPER };
  if (depth++ > DS_ANALYSIS_DEPTH
      || (node->op != DS_OP_CONSTANT_FP && !ds_value_has_one_use (value)))
    return none;
  switch (node->op)
    {
    case DS_OP_CONSTANT_FP:
    case DS_OP_BUILD_VECTOR:
      return ds_value_is_constant (value) ? negate_constant (plan, value) : none;
    case DS_OP_FADD:
      return any_zero ? negate_sum (plan, node, depth) : none;
    case DS_OP_FSUB:
      return any_zero ? (Negation){ ds_plan_flagged (plan, DS_OP_FSUB, node->flags,
                                                     ds_node_operand (node, 1),
                                                     ds_node_operand (node, 0)),
                                    SAME }
                      : none;
    case DS_OP_FMA:
      return any_zero ? negate_fused (plan, node, depth) : none;
    case DS_OP_FMUL:
    case DS_OP_FDIV:
      return negate_product (plan, node, depth);
    case DS_OP_SELECT:
    case DS_OP_VSELECT:
      return negate_choice (plan, node, depth);
    case DS_OP_FP_EXTEND:
    case DS_OP_FP_ROUND:
      {
        Negation inner = negate (plan, ds_node_operand (node, 0), depth);
        return inner.cost == DEARER
                   ? none
                   : (Negation){ ds_plan_with_operand (plan, node, 0, inner.value), inner.cost };
      }
    default:
      return none;
    }
}

/* A cheap test that spares most nodes the search, and its drafts. */
static gboolean
holds_negation (DsValue value, guint depth)
{
  const DsNode *node = value.node;
  if (node->op == DS_OP_FNEG)
    return TRUE;
  if (depth > DS_ANALYSIS_DEPTH || !ds_type_is_float (ds_value_type (value))
      || !ds_node_has_one_use (node))
    return FALSE;
  for (guint i = 0; i < node->n_operands; i++)
    if (holds_negation (ds_node_operand (node, i), depth + 1))
      return TRUE;
  return FALSE;
}

static gboolean
absorb_negation (DsPlan *plan, const DsNode *node)
{
  Negation negation = negate (plan, ds_node_operand (node, 0), 0);
  REQUIRE (negation.cost != DEARER, "nothing inside the operand can change its sign for free");
  return ds_plan_become (plan, node, negation.value);
}

static gboolean
add_to_subtract (DsPlan *plan, const DsNode *node)
{
  for (guint side = 2; side-- > 0;)
    {
      DsValue term = ds_node_operand (node, side);
      Negation negation = holds_negation (term, 0) ? negate (plan, term, 0) : none;
      if (negation.cost == CHEAPER
          && (!plan->late || ds_target_supports (plan->target, DS_OP_FSUB, ds_node_type (node))))
        return ds_plan_become (plan, node,
                               ds_plan_flagged (plan, DS_OP_FSUB, node->flags,
                                                ds_node_operand (node, 1 - side), negation.value));
    }
  return FALSE;
}

static gboolean
subtract_to_add (DsPlan *plan, const DsNode *node)
{
  Negation negation = negate (plan, ds_node_operand (node, 1), 0);
  return negation.cost != DEARER
         && (!plan->late || ds_target_supports (plan->target, DS_OP_FADD, ds_node_type (node)))
         && ds_plan_become (plan, node,
                            ds_plan_flagged (plan, DS_OP_FADD, node->flags,
                                             ds_node_operand (node, 0), negation.value));
}

static gboolean
negate_both_factors (DsPlan *plan, const DsNode *node)
{
  if (!holds_negation (ds_node_operand (node, 0), 0)
      && !holds_negation (ds_node_operand (node, 1), 0))
    return FALSE;
  Negation a = negate (plan, ds_node_operand (node, 0), 0);
  Negation b = negate (plan, ds_node_operand (node, 1), 0);
  if (MIN (a.cost, b.cost) != CHEAPER)
    return FALSE;
  REQUIRE (MAX (a.cost, b.cost) != DEARER,
           "only one of the two operands can change its sign for free");
  DsValue operands[] = { a.value, b.value, ds_node_operand (node, node->n_operands - 1) };
  return ds_plan_become (plan, node,
                         ds_plan_node (plan, node->form, node->flags, operands, node->n_operands));
}

static const DsCombine combines[] = {
  { "absorb-negation", "The expression can give the opposite sign by itself, so no fneg is needed.",
    "getNegatedExpression GetNegatedExpression visitFNEG", "fneg", absorb_negation },
  { "fadd-of-negation", "Adding something negated is subtracting it.",
    "visitFADD GetNegatedExpression", "fadd", add_to_subtract },
  { "fsub-of-negatable", "What is subtracted can change its sign for free, so it is added instead.",
    "visitFSUB GetNegatedExpression", "fsub", subtract_to_add },
  { "negate-both-factors", "Two changes of sign in a product or quotient cancel.",
    "getNegatedExpression GetNegatedExpression visitFMUL visitFDIV visitFMA", "fmul fdiv fma",
    negate_both_factors },
};

DS_DEFINE_FAMILY (float_negation, "float/negation", "Negated floats");
