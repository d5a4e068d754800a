/* Operand order, undef, identities and casts of casts. */
#include "core/combine/simplify.h"

static gboolean
is_number (DsValue value)
{
  return ds_value_is_constant (value) || ds_value_op (value) == DS_OP_OPAQUE_CONSTANT;
}

DsValue
ds_simplify_order (DsPlan *plan, const DsSketch *sketch)
{
  const DsValue *operands = sketch->operands;
  if (!ds_opcode_is (sketch->form->op, DS_TRAIT_COMMUTES) || !is_number (operands[0])
      || is_number (operands[1]))
    return DS_NO_VALUE;
  return ds_plan_node (plan, sketch->form, sketch->flags, (DsValue[]){ operands[1], operands[0] },
                       2);
}

static gboolean
has_only_undef (const DsSketch *sketch)
{
  for (guint i = 0; i < sketch->n_operands; i++)
    if (!ds_value_is_undef (sketch->operands[i]))
      return FALSE;
  return TRUE;
}

/* The result is undef only if some choice for the undef operand reaches every value. Otherwise it
 * is one value that some choice does reach. */
DsValue
ds_simplify_undef (DsPlan *plan, const DsSketch *sketch)
{
  DsType type = sketch->form->types[0];
  DsValue last = sketch->operands[sketch->n_operands - 1];
  gboolean left = ds_value_is_undef (sketch->operands[0]);
  gboolean right = ds_value_is_undef (last);
  DsWord amount = 0;
  if (ds_type_is_scalable (type) || ds_type_lane_bits (type) > DS_WORD_BITS)
    return DS_NO_VALUE;
  switch (sketch->form->op)
    {
    case DS_OP_XOR:
      if (left && right) /* People write this to get a zero. */
        return ds_plan_constant (plan, type, 0);
      G_GNUC_FALLTHROUGH;
    case DS_OP_ADD:
    case DS_OP_SUB:
    case DS_OP_ANY_EXTEND:
    case DS_OP_TRUNCATE:
    case DS_OP_BITCAST:
    case DS_OP_BSWAP:
    case DS_OP_BITREVERSE:
    case DS_OP_FNEG:
    case DS_OP_SCALAR_TO_VECTOR:
    case DS_OP_EXTRACT_VECTOR_ELT:
    case DS_OP_EXTRACT_SUBVECTOR:
      return left || right ? ds_plan_undef (plan, type) : DS_NO_VALUE;
    case DS_OP_BUILD_VECTOR:
    case DS_OP_CONCAT_VECTORS:
      return has_only_undef (sketch) ? ds_plan_undef (plan, type) : DS_NO_VALUE;
    case DS_OP_AND:
    case DS_OP_MUL:
    case DS_OP_MULHS:
    case DS_OP_MULHU:
    case DS_OP_ABS:
    case DS_OP_ZERO_EXTEND:
    case DS_OP_SIGN_EXTEND:
    case DS_OP_SIGN_EXTEND_INREG:
      return left || right ? ds_plan_constant (plan, type, 0) : DS_NO_VALUE;
    case DS_OP_OR:
      return left || right ? ds_plan_constant (plan, type, ~(DsWord) 0) : DS_NO_VALUE;
    case DS_OP_SHL:
    case DS_OP_SRL:
    case DS_OP_SRA:
      if (left)
        return ds_plan_constant (plan, type, 0);
      return right || (ds_value_get_splat (last, &amount) && amount >= ds_type_lane_bits (type))
                 ? ds_plan_undef (plan, type)
                 : DS_NO_VALUE;
    case DS_OP_SDIV:
    case DS_OP_UDIV:
    case DS_OP_SREM:
    case DS_OP_UREM:
      if (right || ds_value_is_splat_of (last, 0))
        return ds_plan_undef (plan, type);
      return left ? ds_plan_constant (plan, type, 0) : DS_NO_VALUE;
    default:
      return DS_NO_VALUE;
    }
}

static DsValue
simplify_select (const DsValue *operands)
{
  DsWord condition = 0;
  if (ds_value_get_splat (operands[0], &condition))
    return operands[condition & 1 ? 1 : 2];
  return ds_value_equal (operands[1], operands[2]) ? operands[1] : DS_NO_VALUE;
}

static DsValue
simplify_token_factor (const DsSketch *sketch)
{
  const DsValue *chains = sketch->operands;
  if (sketch->n_operands == 1
      || (sketch->n_operands == 2
          && (ds_value_op (chains[1]) == DS_OP_ENTRY_TOKEN
              || ds_value_equal (chains[0], chains[1]))))
    return chains[0];
  return sketch->n_operands == 2 && ds_value_op (chains[0]) == DS_OP_ENTRY_TOKEN ? chains[1]
                                                                                 : DS_NO_VALUE;
}

static DsValue
simplify_extraction (DsPlan *plan, DsType type, DsValue whole, DsValue index)
{
  DsWord lane = 0;
  if (!ds_value_get_constant (index, &lane) || lane >= whole.node->n_operands)
    return DS_NO_VALUE;
  DsValue part = ds_value_operand (whole, (guint) lane);
  if (ds_value_type (part) == type)
    return part;
  return ds_value_op (whole) == DS_OP_BUILD_VECTOR
             ? ds_plan_resize (plan, DS_OP_ANY_EXTEND, type, part)
             : DS_NO_VALUE;
}

DsValue
ds_simplify_identity (DsPlan *plan, const DsSketch *sketch)
{
  DsType type = sketch->form->types[0];
  DsValue a = sketch->operands[0];
  DsValue b = sketch->operands[sketch->n_operands > 1];
  switch (sketch->form->op)
    {
    case DS_OP_AND:
      return ds_value_is_splat_of (b, 0)             ? b
             : ds_value_is_splat_of (b, ~(DsWord) 0) ? a
                                                     : DS_NO_VALUE;
    case DS_OP_ADD:
    case DS_OP_SUB:
    case DS_OP_OR:
    case DS_OP_XOR:
      return ds_value_is_splat_of (b, 0) ? a : DS_NO_VALUE;
    case DS_OP_SHL:
    case DS_OP_SRL:
    case DS_OP_SRA:
    case DS_OP_ROTL:
    case DS_OP_ROTR:
      return ds_value_is_splat_of (b, 0) || ds_value_is_splat_of (a, 0) ? a : DS_NO_VALUE;
    case DS_OP_SIGN_EXTEND_INREG:
    case DS_OP_ASSERT_SEXT:
    case DS_OP_ASSERT_ZEXT:
      return ds_type_lane_bits (ds_value_get_named_type (b)) == ds_type_lane_bits (type)
                 ? a
                 : DS_NO_VALUE;
    case DS_OP_ZERO_EXTEND:
    case DS_OP_SIGN_EXTEND:
    case DS_OP_ANY_EXTEND:
    case DS_OP_TRUNCATE:
    case DS_OP_BITCAST:
    case DS_OP_FP_EXTEND:
    case DS_OP_FP_ROUND:
    case DS_OP_CONCAT_VECTORS:
    case DS_OP_EXTRACT_SUBVECTOR:
      return ds_value_type (a) == type ? a : DS_NO_VALUE;
    case DS_OP_FREEZE:
      return ds_known_defined (a) ? a : DS_NO_VALUE;
    case DS_OP_FNEG:
      return ds_value_op (a) == DS_OP_FNEG ? ds_value_operand (a, 0) : DS_NO_VALUE;
    case DS_OP_SELECT:
    case DS_OP_VSELECT:
      return simplify_select (sketch->operands);
    case DS_OP_TOKEN_FACTOR:
      return simplify_token_factor (sketch);
    case DS_OP_EXTRACT_VECTOR_ELT:
      return ds_value_op (a) == DS_OP_BUILD_VECTOR && ds_value_is_constant (a)
                 ? simplify_extraction (plan, type, a, b)
                 : DS_NO_VALUE;
    case DS_OP_EXTRACT_ELEMENT:
      return ds_value_op (a) == DS_OP_BUILD_PAIR ? simplify_extraction (plan, type, a, b)
                                                 : DS_NO_VALUE;
    default:
      return DS_NO_VALUE;
    }
}

static gboolean
is_extension (DsOpcode op)
{
  return op == DS_OP_ZERO_EXTEND || op == DS_OP_SIGN_EXTEND || op == DS_OP_ANY_EXTEND;
}

DsValue
ds_simplify_casts (DsPlan *plan, const DsSketch *sketch)
{
  DsOpcode outer = sketch->form->op;
  DsType type = sketch->form->types[0];
  const DsNode *cast = sketch->operands[0].node;
  if (sketch->n_operands != 1 || cast->n_operands != 1)
    return DS_NO_VALUE;

  DsValue source = ds_node_operand (cast, 0);
  if (outer == DS_OP_BITCAST && cast->op == DS_OP_BITCAST)
    return ds_plan_unary (plan, DS_OP_BITCAST, type, source);
  if (outer == DS_OP_TRUNCATE && (is_extension (cast->op) || cast->op == DS_OP_TRUNCATE))
    return ds_plan_resize (plan, cast->op, type, source);
  if (is_extension (outer) && is_extension (cast->op)
      && (outer == cast->op || outer == DS_OP_ANY_EXTEND || cast->op == DS_OP_ZERO_EXTEND))
    return ds_plan_node (plan, ds_form_get (cast->op, type), cast->flags, &source, 1);
  if (cast->op != DS_OP_TRUNCATE || ds_value_type (source) != type)
    return DS_NO_VALUE;
  gboolean restores =
      outer == DS_OP_ANY_EXTEND
      || (outer == DS_OP_ZERO_EXTEND
          && ds_known_zero (plan->target, source,
                            ~ds_word_mask (ds_type_lane_bits (ds_node_type (cast)))));
  return restores ? source : DS_NO_VALUE;
}
