/* Yes-or-no questions about a value. */
#include "core/analysis/known-bits.h"

gboolean
ds_known_zero (const DsTarget *target, DsValue value, DsWord mask)
{
  DsKnownBits known = ds_known_bits (target, value);
  return known.bits <= DS_WORD_BITS && !(mask & ds_known_bits_max (known));
}

static gboolean
is_power_of_2 (const DsTarget *target, DsValue value, guint depth)
{
  const DsNode *node = value.node;
  DsWord word = 0;
  if (ds_value_get_splat (value, &word))
    return ds_word_is_power_of_2 (word);
  if (depth++ >= DS_ANALYSIS_DEPTH || ds_value_bits (value) > DS_WORD_BITS)
    return FALSE;
  switch (node->op)
    {
    case DS_OP_SHL:
      return ds_value_is_splat_of (ds_node_operand (node, 0), 1);
    case DS_OP_SRL:
      return ds_value_is_splat_of (ds_node_operand (node, 0),
                                   ds_word_sign_bit (ds_value_bits (value)));
    case DS_OP_ROTL:
    case DS_OP_ROTR:
    case DS_OP_ZERO_EXTEND:
      return is_power_of_2 (target, ds_node_operand (node, 0), depth);
    case DS_OP_SMIN:
    case DS_OP_SMAX:
    case DS_OP_UMIN:
    case DS_OP_UMAX:
    case DS_OP_SELECT:
    case DS_OP_VSELECT:
      return is_power_of_2 (target, ds_node_operand (node, node->n_operands - 2), depth)
             && is_power_of_2 (target, ds_node_operand (node, node->n_operands - 1), depth);
    case DS_OP_BUILD_VECTOR:
      for (guint i = 0; i < node->n_operands; i++)
        if (!ds_value_get_constant (ds_node_operand (node, i), &word)
            || !ds_word_is_power_of_2 (word & ds_word_mask (ds_value_bits (value))))
          return FALSE;
      return TRUE;
    default:
      return FALSE;
    }
}

gboolean
ds_known_power_of_2 (const DsTarget *target, DsValue value)
{
  return is_power_of_2 (target, value, 0);
}

static gboolean
is_non_zero (const DsTarget *target, DsValue value, guint depth)
{
  const DsNode *node = value.node;
  if (ds_known_bits_at (target, value, depth).one || is_power_of_2 (target, value, depth))
    return TRUE;
  if (depth++ >= DS_ANALYSIS_DEPTH)
    return FALSE;
  switch (node->op)
    {
    case DS_OP_ADD:
      if (!(node->flags & DS_FLAG_NUW))
        return FALSE;
      G_GNUC_FALLTHROUGH;
    case DS_OP_OR:
    case DS_OP_UMAX:
    case DS_OP_UADDSAT:
      return is_non_zero (target, ds_node_operand (node, 0), depth)
             || is_non_zero (target, ds_node_operand (node, 1), depth);
    case DS_OP_SELECT:
    case DS_OP_VSELECT:
    case DS_OP_UMIN:
      return is_non_zero (target, ds_node_operand (node, node->n_operands - 2), depth)
             && is_non_zero (target, ds_node_operand (node, node->n_operands - 1), depth);
    case DS_OP_SHL:
    case DS_OP_SRL:
    case DS_OP_SRA:
      return node->flags & (node->op == DS_OP_SHL ? DS_FLAG_NUW | DS_FLAG_NSW : DS_FLAG_EXACT)
             && is_non_zero (target, ds_node_operand (node, 0), depth);
    case DS_OP_ROTL:
    case DS_OP_ROTR:
    case DS_OP_BSWAP:
    case DS_OP_BITREVERSE:
    case DS_OP_CTPOP:
    case DS_OP_ABS:
    case DS_OP_ZERO_EXTEND:
    case DS_OP_SIGN_EXTEND:
      return is_non_zero (target, ds_node_operand (node, 0), depth);
    default:
      return FALSE;
    }
}

gboolean
ds_known_non_zero (const DsTarget *target, DsValue value)
{
  return is_non_zero (target, value, 0);
}

static gboolean
is_masked_by (DsValue value, DsValue mask)
{
  return ds_value_equal (value, mask)
         || (ds_value_op (value) == DS_OP_AND
             && (ds_value_equal (ds_value_operand (value, 0), mask)
                 || ds_value_equal (ds_value_operand (value, 1), mask)));
}

/* x & ~m against m, or against y & m. An undef m could differ between its uses. */
static gboolean
have_opposite_masks (DsValue a, DsValue b)
{
  for (guint i = 0; i < 2 && ds_value_op (a) == DS_OP_AND; i++)
    {
      DsValue inverse = ds_value_operand (a, i);
      if (ds_value_op (inverse) == DS_OP_XOR
          && ds_value_is_splat_of (ds_value_operand (inverse, 1), ~(DsWord) 0)
          && is_masked_by (b, ds_value_operand (inverse, 0))
          && !ds_value_is_undef (ds_value_operand (inverse, 0)))
        return TRUE;
    }
  return FALSE;
}

gboolean
ds_known_disjoint (const DsTarget *target, DsValue a, DsValue b)
{
  if (have_opposite_masks (a, b) || have_opposite_masks (b, a))
    return TRUE;
  /* Else only an @a of 0 would do, and other combines take care of that. */
  DsKnownBits known = ds_known_bits (target, b);
  return known.zero && ds_known_zero (target, a, ds_known_bits_max (known));
}

/* Whether @node gives a fixed value whenever its operands are fixed. */
static gboolean
keeps_defined (const DsNode *node)
{
  DsWord word = 0;
  if (node->flags & DS_FLAGS_POISON)
    return FALSE;
  switch (node->op)
    {
    case DS_OP_SHL:
    case DS_OP_SRL:
    case DS_OP_SRA:
      return ds_value_get_splat (ds_node_operand (node, 1), &word)
             && word < ds_type_lane_bits (ds_node_type (node));
    case DS_OP_INSERT_VECTOR_ELT:
    case DS_OP_EXTRACT_VECTOR_ELT:
      return ds_value_get_constant (ds_node_operand (node, node->n_operands - 1), &word)
             && word < ds_type_lanes (ds_value_type (ds_node_operand (node, 0)))
             && ds_value_bits (ds_node_operand (node, 0))
                    == ds_type_lane_bits (ds_node_type (node));
    case DS_OP_SETCC:
      return ds_type_is_integer (ds_value_type (ds_node_operand (node, 0)))
             || ds_value_get_condition (ds_node_operand (node, 2)) <= DS_CC_TRUE;
    case DS_OP_FADD:
    case DS_OP_FSUB:
    case DS_OP_FMUL:
    case DS_OP_FDIV:
    case DS_OP_FSQRT:
    case DS_OP_FNEG:
    case DS_OP_FABS:
      return !(node->flags & DS_FLAGS_FAST_MATH);
    case DS_OP_SELECT:
    case DS_OP_BITCAST:
    case DS_OP_BUILD_PAIR:
    case DS_OP_BUILD_VECTOR:
    case DS_OP_SPLAT_VECTOR:
    case DS_OP_CONCAT_VECTORS:
      return TRUE;
    default:
      return ds_opcode_is (node->op, DS_TRAIT_LANEWISE)
             && !ds_opcode_is (node->op, DS_TRAIT_PARTIAL)
             && !ds_type_is_float (ds_node_type (node));
    }
}

static gboolean
is_defined (DsValue value, guint depth)
{
  const DsNode *node = value.node;
  if (node->n_operands == 0)
    return !ds_value_is_undef (value) && node->op != DS_OP_PLACEHOLDER;
  if (node->op == DS_OP_FREEZE || node->op == DS_OP_COPY_FROM_REG)
    return TRUE;
  if (depth >= DS_ANALYSIS_DEPTH || !keeps_defined (node))
    return FALSE;
  for (guint i = 0; i < node->n_operands; i++)
    if ((i == 0 || !ds_value_equal (ds_node_operand (node, i), ds_node_operand (node, i - 1)))
        && !is_defined (ds_node_operand (node, i), depth + 1))
      return FALSE;
  return TRUE;
}

gboolean
ds_known_defined (DsValue value)
{
  return is_defined (value, 0);
}
