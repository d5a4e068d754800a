/* Moves a freeze towards the values that may be poison, so that it hides less from other combines.
 */
#include "core/combine/combine.h"

#define MAX_OPERANDS 16

/* Whether @node, without its flags, is defined whenever its operands are. */
static gboolean
passes_poison_on (const DsNode *node)
{
  DsWord amount = 0;
  switch (node->op)
    {
    case DS_OP_SHL:
      return ds_value_get_splat (ds_node_operand (node, 1), &amount)
             && amount < ds_type_lane_bits (ds_node_type (node));
    case DS_OP_SETCC:
      return ds_type_is_integer (ds_value_type (ds_node_operand (node, 0)))
             || ds_value_get_condition (ds_node_operand (node, 2)) <= DS_CC_TRUE;
    case DS_OP_EXTRACT_VECTOR_ELT:
      return ds_value_get_constant (ds_node_operand (node, 1), &amount)
             && amount < ds_type_lanes (ds_value_type (ds_node_operand (node, 0)))
             && ds_value_bits (ds_node_operand (node, 0)) == ds_type_bits (ds_node_type (node));
    case DS_OP_ADD:
    case DS_OP_SUB:
    case DS_OP_MUL:
    case DS_OP_MULHS:
    case DS_OP_MULHU:
    case DS_OP_AND:
    case DS_OP_OR:
    case DS_OP_XOR:
    case DS_OP_SMIN:
    case DS_OP_SMAX:
    case DS_OP_UMIN:
    case DS_OP_UMAX:
    case DS_OP_ROTL:
    case DS_OP_ROTR:
    case DS_OP_BSWAP:
    case DS_OP_BITREVERSE:
    case DS_OP_CTPOP:
    case DS_OP_ABS:
    case DS_OP_FSQRT:
    case DS_OP_FNEG:
    case DS_OP_FABS:
    case DS_OP_ZERO_EXTEND:
    case DS_OP_SIGN_EXTEND:
    case DS_OP_SIGN_EXTEND_INREG:
    case DS_OP_TRUNCATE:
    case DS_OP_BITCAST:
    case DS_OP_BUILD_PAIR:
    case DS_OP_BUILD_VECTOR:
    case DS_OP_CONCAT_VECTORS:
      return node->n_operands <= MAX_OPERANDS;
    default:
      return FALSE;
    }
}

static gboolean
is_doubtful (DsValue value)
{
  return !ds_type_is_token (ds_value_type (value)) && !ds_known_defined (value);
}

static gboolean
freeze_the_operands (DsPlan *plan, const DsNode *node)
{
  const DsNode *frozen = ds_node_operand (node, 0).node;
  if (!passes_poison_on (frozen))
    return FALSE;
  REQUIRE_OF (frozen, ds_node_has_one_use (frozen), "the frozen value has another user");
  REQUIRE (frozen->n_operands != 2 || !ds_opcode_is (frozen->op, DS_TRAIT_LANEWISE)
               || ds_value_equal (ds_node_operand (frozen, 0), ds_node_operand (frozen, 1))
               || !is_doubtful (ds_node_operand (frozen, 0))
               || !is_doubtful (ds_node_operand (frozen, 1)),
           "both operands may be poison, so one freeze would become two");
  DsValue operands[MAX_OPERANDS];
  for (guint i = 0; i < frozen->n_operands; i++)
    {
      DsValue operand = ds_node_operand (frozen, i);
      operands[i] = is_doubtful (operand)
                        ? ds_plan_unary (plan, DS_OP_FREEZE, ds_value_type (operand), operand)
                        : operand;
    }
  ds_plan_become (plan, node, ds_plan_node (plan, frozen->form, 0, operands, frozen->n_operands));
  /* The operands' other users take the frozen value too, so that they still share one. */
  for (guint i = 0; i < frozen->n_operands; i++)
    {
      guint first = 0;
      while (!ds_value_equal (operands[first], operands[i]))
        first++;
      if (first == i && !ds_value_has_one_use (ds_node_operand (frozen, i)))
        ds_plan_replace (plan, ds_node_operand (frozen, i), operands[i]);
    }
  return TRUE;
}

static gboolean
share_frozen_value (DsPlan *plan, const DsNode *node)
{
  DsValue value = ds_node_operand (node, 0);
  if (value.node->id == DS_NO_ID || ds_value_has_one_use (value))
    return FALSE;
  ds_plan_skip_users (plan);
  return ds_plan_replace (plan, value, ds_node_value (node, 0));
}

static const DsCombine combines[] = {
  { "share-frozen-value",
    "The other users of a frozen value take the frozen one too, so that only one of the two is "
    "kept.",
    "visitFREEZE", "freeze", share_frozen_value },
  { "freeze-the-operands",
    "The operation makes no poison of its own, so its operands are frozen instead of its result.",
    "visitFREEZE", "freeze", freeze_the_operands },
};

DS_DEFINE_FAMILY (freeze, "select/freeze", "Freeze");
