/* Counts the copies of a value's sign bit. */
#include "core/analysis/known-bits.h"

static int
operand_sign_bits (const DsTarget *target, const DsNode *node, guint index, guint depth)
{
  return (int) ds_sign_bits_at (target, ds_node_operand (node, index), depth + 1);
}

/* The fewest among the operands from @first to before @end, each cut to the node's lanes. */
static int
fewest (const DsTarget *target, const DsNode *node, guint first, guint end, guint depth)
{
  int bits = (int) ds_type_lane_bits (ds_node_type (node));
  int count = bits;
  for (guint i = first; i < end && count > 1; i++)
    if (i == first || !ds_value_equal (ds_node_operand (node, i), ds_node_operand (node, i - 1)))
      {
        int found = operand_sign_bits (target, node, i, depth) + bits
                    - (int) ds_value_bits (ds_node_operand (node, i));
        count = MIN (count, found);
      }
  return count;
}

static int
load_sign_bits (const DsNode *node, int bits)
{
  const DsMemory *memory = node->form->memory;
  return memory->extension == DS_EXTENSION_SIGN
             ? bits - (int) ds_type_lane_bits (memory->narrow_type) + 1
             : 1;
}

static int
shift_sign_bits (const DsTarget *target, const DsNode *node, int bits, guint depth)
{
  DsKnownBits amount = ds_known_bits_at (target, ds_node_operand (node, 1), depth + 1);
  int count = operand_sign_bits (target, node, 0, depth);
  if (node->op == DS_OP_SRA)
    return count + (int) MIN (amount.one, (DsWord) bits);
  return count - (int) MIN (ds_known_bits_max (amount), (DsWord) bits);
}

static int
sum_sign_bits (const DsTarget *target, const DsNode *node, int bits, guint depth)
{
  /* Both 0 - b and b - 1 turn a b of 0 or 1 into 0 or -1. */
  gboolean negates = node->op == DS_OP_SUB && ds_value_is_splat_of (ds_node_operand (node, 0), 0);
  gboolean decrements =
      node->op == DS_OP_ADD && ds_value_is_splat_of (ds_node_operand (node, 1), ~(DsWord) 0);
  if (negates || decrements)
    {
      DsKnownBits known = ds_known_bits_at (target, ds_node_operand (node, negates), depth + 1);
      if (ds_known_bits_max (known) <= 1)
        return bits;
      if (ds_known_bits_is_non_negative (known))
        return operand_sign_bits (target, node, negates, depth);
    }
  return fewest (target, node, 0, 2, depth) - 1;
}

static int
target_node_sign_bits (const DsTarget *target, DsValue value, guint depth)
{
  DsValue outcomes[2];
  guint count = ds_target_node_list_outcomes (value, outcomes);
  guint least = count > 0 ? G_MAXINT : 1;
  for (guint i = 0; i < count; i++)
    {
      guint found = ds_sign_bits_at (target, outcomes[i], depth + 1);
      least = MIN (least, found);
    }
  return (int) least;
}

/* Returns: a lower bound, which may lie outside 1 to @bits. */
static int
count_by_opcode (const DsTarget *target, DsValue value, int bits, guint depth)
{
  const DsNode *node = value.node;
  switch (node->op)
    {
    case DS_OP_ASSERT_SEXT:
    case DS_OP_SIGN_EXTEND_INREG:
      {
        int own = bits
                  - (int) ds_type_lane_bits (ds_value_get_named_type (ds_node_operand (node, 1)))
                  + 1;
        int inner = operand_sign_bits (target, node, 0, depth);
        return MAX (own, inner);
      }
    case DS_OP_SIGN_EXTEND:
    case DS_OP_TRUNCATE:
    case DS_OP_SPLAT_VECTOR:
    case DS_OP_EXTRACT_SUBVECTOR:
    case DS_OP_SREM:
      return fewest (target, node, 0, 1, depth);
    case DS_OP_EXTRACT_VECTOR_ELT:
    case DS_OP_BITCAST:
      return ds_value_bits (ds_node_operand (node, 0)) == (guint) bits
                 ? fewest (target, node, 0, 1, depth)
                 : 1;
    case DS_OP_UNKNOWN:
      return target_node_sign_bits (target, value, depth);
    case DS_OP_LOAD:
      return load_sign_bits (node, bits);
    case DS_OP_SRA:
    case DS_OP_SHL:
      return shift_sign_bits (target, node, bits, depth);
    case DS_OP_AND:
    case DS_OP_OR:
    case DS_OP_XOR:
    case DS_OP_SMIN:
    case DS_OP_SMAX:
    case DS_OP_UMIN:
    case DS_OP_UMAX:
    case DS_OP_AVGFLOORS:
    case DS_OP_AVGCEILS:
    case DS_OP_INSERT_VECTOR_ELT:
      return fewest (target, node, 0, 2, depth);
    case DS_OP_BUILD_VECTOR:
    case DS_OP_CONCAT_VECTORS:
      return fewest (target, node, 0, node->n_operands, depth);
    case DS_OP_SELECT:
    case DS_OP_VSELECT:
      return fewest (target, node, 1, 3, depth);
    case DS_OP_SELECT_CC:
      return fewest (target, node, 2, 4, depth);
    case DS_OP_SETCC:
      return ds_target_get_booleans (target, ds_value_type (value)) == DS_BOOLEANS_ZERO_OR_ALL_ONES
                 ? bits
                 : 1;
    case DS_OP_ADD:
    case DS_OP_SUB:
      return sum_sign_bits (target, node, bits, depth);
    case DS_OP_MUL:
      return operand_sign_bits (target, node, 0, depth) + operand_sign_bits (target, node, 1, depth)
             - bits - 1;
    default:
      return 1;
    }
}

guint
ds_sign_bits_at (const DsTarget *target, DsValue value, guint depth)
{
  int bits = (int) ds_value_bits (value);
  if (!ds_type_is_integer (ds_value_type (value)) || bits > DS_WORD_BITS)
    return 1;
  int count = depth < DS_ANALYSIS_DEPTH && value.result == 0
                  ? count_by_opcode (target, value, bits, depth)
                  : 1;
  if (count >= bits)
    return bits;
  DsKnownBits known = ds_known_bits_at (target, value, depth);
  int copies = (int) ds_word_leading_zeros (
      ds_known_bits_is_negative (known) ? ~known.one : ~known.zero, bits);
  return MAX (MAX (count, copies), 1);
}

guint
ds_sign_bits (const DsTarget *target, DsValue value)
{
  return ds_sign_bits_at (target, value, 0);
}
