/* Floats that are widened and narrowed. */
#include "core/combine/combine.h"

static gboolean
is_exact (const DsNode *round)
{
  return ds_node_operand (round, 1).node->form->value == 1;
}

static DsValue
round_to (DsPlan *plan, DsType type, DsValue value, gboolean exact)
{
  DsValue promise =
      ds_plan_leaf (plan, ds_form_get_valued (DS_OP_TARGET_CONSTANT, DS_TYPE_I64, exact));
  return ds_plan_node (plan, ds_form_get (DS_OP_FP_ROUND, type), 0, (DsValue[]){ value, promise },
                       2);
}

static gboolean
skip_exact_rounding (DsPlan *plan, const DsNode *node)
{
  DsType type = ds_node_type (node);
  const DsNode *round = ds_node_operand (node, 0).node;
  if (round->op != DS_OP_FP_ROUND)
    return FALSE;
  REQUIRE_OF (round, is_exact (round), "the first rounding may change the value");
  DsValue source = ds_node_operand (round, 0);
  if (ds_value_type (source) != type
      && (plan->late || ds_value_bits (source) == ds_type_lane_bits (type)))
    return FALSE;
  gboolean widens = ds_type_lane_bits (type) > ds_value_bits (source);
  return ds_plan_become (
      plan, node,
      widens ? ds_plan_unary (plan, DS_OP_FP_EXTEND, type, source)
             : round_to (plan, type, source, node->op == DS_OP_FP_EXTEND || is_exact (node)));
}

static gboolean
round_constant_in_place (DsPlan *plan, const DsNode *node)
{
  DsValue constant = ds_node_operand (node, 0);
  if (!ds_value_is_constant (constant))
    return FALSE;
  DsValue narrow =
      round_to (plan,
                ds_type_with_element (ds_node_type (node),
                                      ds_value_get_named_type (ds_node_operand (node, 1))),
                constant, FALSE);
  DsValue wide = ds_plan_unary (plan, DS_OP_FP_EXTEND, ds_node_type (node), narrow);
  return ds_value_is_constant (wide) && ds_plan_become (plan, node, wide);
}

static const DsCombine combines[] = {
  { "skip-exact-rounding",
    "The first rounding is known to change nothing, so the value is converted directly.",
    "visitFP_EXTEND visitFP_ROUND", "fp_extend fp_round", skip_exact_rounding },
  { "round-constant-in-place", "A constant is rounded to the narrower precision now.",
    "visitFP_ROUND_INREG", "fp_round_inreg", round_constant_in_place },
};

DS_DEFINE_FAMILY (float_precision, "float/precision", "Float precision");
