/* Folds that depend on the number in a float constant. */
#include "core/combine/combine.h"

#include <math.h>

/* Whether @value is an f32 or f64 constant, or a vector with one in every lane. */
static gboolean
get_number (DsValue value, double *number)
{
  DsValue lane = ds_value_op (value) == DS_OP_BUILD_VECTOR ? ds_value_operand (value, 0) : value;
  DsType type = ds_value_type (lane);
  if (ds_value_op (lane) != DS_OP_CONSTANT_FP || (type != DS_TYPE_F32 && type != DS_TYPE_F64))
    return FALSE;
  for (guint i = 1; i < value.node->n_operands; i++)
    if (!ds_value_equal (ds_value_operand (value, i), lane))
      return FALSE;
  *number = ds_float_from_bits (lane.node->form->value, type);
  return TRUE;
}

static gboolean
multiply_by_reciprocal (DsPlan *plan, const DsNode *node)
{
  DsType type = ds_node_type (node);
  double divisor = 0;
  int exponent = 0;
  if (!get_number (ds_node_operand (node, 1), &divisor) || !isnormal (divisor) || plan->late)
    return FALSE;
  double reciprocal = 1 / divisor;
  REQUIRE (ds_type_element (type) == DS_TYPE_F32 ? isnormal ((float) reciprocal)
                                                 : isnormal (reciprocal),
           "the reciprocal is too small or too large for the type");
  REQUIRE (fabs (frexp (divisor, &exponent)) == 0.5 || (node->flags & DS_FLAG_ARCP),
           "the reciprocal is not exact, and no arcp flag allows that");
  return ds_plan_become (plan, node,
                         ds_plan_flagged (plan, DS_OP_FMUL, node->flags, ds_node_operand (node, 0),
                                          ds_plan_float (plan, type, reciprocal)));
}

static gboolean
copy_known_sign (DsPlan *plan, const DsNode *node)
{
  DsType type = ds_node_type (node);
  double sign = 0;
  if (!get_number (ds_node_operand (node, 1), &sign) || isnan (sign)
      || !ds_plan_allows (plan, DS_OP_FABS, type) || !ds_plan_allows (plan, DS_OP_FNEG, type))
    return FALSE;
  DsValue size = ds_plan_unary (plan, DS_OP_FABS, type, ds_node_operand (node, 0));
  return ds_plan_become (plan, node,
                         signbit (sign) ? ds_plan_unary (plan, DS_OP_FNEG, type, size) : size);
}

static gboolean
remainder_of_constants (DsPlan *plan, const DsNode *node)
{
  double a = 0;
  double b = 0;
  if (!get_number (ds_node_operand (node, 0), &a) || !get_number (ds_node_operand (node, 1), &b)
      || plan->late)
    return FALSE;
  REQUIRE (!isnan (fmod (a, b)), "the result is a NaN, whose bits the target chooses");
  return ds_plan_become (plan, node, ds_plan_float (plan, ds_node_type (node), fmod (a, b)));
}

static const DsCombine combines[] = {
  { "fdiv-by-constant",
    "Dividing by a constant is multiplying by its reciprocal, which is much faster.", "visitFDIV",
    "fdiv", multiply_by_reciprocal },
  { "copy-known-sign", "The sign to copy is known, so the sign bit is just cleared or set.",
    "visitFCOPYSIGN", "fcopysign", copy_known_sign },
  { "frem-of-constants",
    "The remainder of two constants is worked out now, which saves a call of fmod.", "visitFREM",
    "frem", remainder_of_constants, DS_ORDER_FOLD - 1 },
};

DS_DEFINE_FAMILY (float_constant, "float/constant", "Float constants");
