/* Walks down the operands for known bits. */
#include "core/analysis/known-bits.h"

#include "core/meanings/expansion.h"

static DsKnownBits
resize (DsKnownBits known, guint bits)
{
  return (DsKnownBits){ known.zero & ds_word_mask (bits), known.one & ds_word_mask (bits), bits };
}

/* What holds of each of the operands from @first to before @end, cut to @bits. */
static DsKnownBits
common_bits (const DsTarget *target, const DsNode *node, guint first, guint end, guint depth)
{
  guint bits = ds_type_lane_bits (ds_node_type (node));
  DsKnownBits known =
      resize (ds_known_bits_at (target, ds_node_operand (node, first), depth + 1), bits);
  for (guint i = first + 1; i < end && (known.zero || known.one); i++)
    if (!ds_value_equal (ds_node_operand (node, i), ds_node_operand (node, i - 1)))
      known = ds_known_bits_either (
          known, ds_known_bits_at (target, ds_node_operand (node, i), depth + 1));
  return known;
}

static DsKnownBits
shuffle_bits (const DsTarget *target, const DsNode *node, guint depth)
{
  int lanes = (int) ds_type_lanes (ds_node_type (node));
  gboolean uses[2] = { FALSE, FALSE };
  for (int i = 0; i < lanes; i++)
    if (node->form->mask[i] < 0)
      return (DsKnownBits){ 0, 0, ds_type_lane_bits (ds_node_type (node)) };
    else
      uses[node->form->mask[i] >= lanes] = TRUE;
  return common_bits (target, node, !uses[0], 1 + uses[1], depth);
}

/* Each lane of the result is made of whole lanes of the operand, or is a part of one. */
static DsKnownBits
bitcast_bits (const DsTarget *target, DsValue value, guint depth)
{
  guint bits = ds_value_bits (value);
  DsKnownBits from = ds_known_bits_at (target, ds_value_operand (value, 0), depth + 1);
  DsKnownBits known = resize (from, bits);
  if (!(from.zero | from.one) || MAX (bits, from.bits) % MIN (bits, from.bits) != 0)
    return (DsKnownBits){ 0, 0, bits };
  for (guint at = from.bits; at < bits; at += from.bits)
    known = (DsKnownBits){ known.zero | from.zero << at, known.one | from.one << at, bits };
  for (guint at = bits; at < from.bits; at += bits)
    known = ds_known_bits_either (known, (DsKnownBits){ from.zero >> at, from.one >> at, bits });
  return known;
}

static DsKnownBits
funnel_bits (const DsTarget *target, DsValue value, guint depth)
{
  guint bits = ds_value_bits (value);
  DsWord amount = 0;
  if (!ds_value_get_splat (ds_value_operand (value, 2), &amount))
    return (DsKnownBits){ 0, 0, bits };
  guint left = (guint) (ds_value_op (value) == DS_OP_FSHL ? amount % bits : bits - amount % bits);
  DsKnownBits high = ds_known_bits_at (target, ds_value_operand (value, 0), depth + 1);
  DsKnownBits low = ds_known_bits_at (target, ds_value_operand (value, 1), depth + 1);
  return resize ((DsKnownBits){ ds_word_shl (high.zero, left) | ds_word_shr (low.zero, bits - left),
                                ds_word_shl (high.one, left) | ds_word_shr (low.one, bits - left),
                                bits },
                 bits);
}

static DsKnownBits
boolean_bits (const DsTarget *target, DsValue value)
{
  guint bits = ds_value_bits (value);
  gboolean zero_or_one =
      ds_target_get_booleans (target, ds_value_type (value)) == DS_BOOLEANS_ZERO_OR_ONE;
  return (DsKnownBits){ zero_or_one ? ds_word_mask (bits) - 1 : 0, 0, bits };
}

static DsKnownBits
computed_bits (const DsTarget *target, const DsNode *node, guint depth)
{
  DsKnownBits a = ds_known_bits_at (target, ds_node_operand (node, 0), depth + 1);
  /* An operand that may be anything makes these anything too, so the other is not looked at. */
  if (!(a.zero | a.one)
      && (node->op == DS_OP_XOR
          || ((node->op == DS_OP_ADD || node->op == DS_OP_SUB) && !(node->flags & DS_FLAG_NUW))))
    return a;
  DsKnownBits b =
      node->n_operands > 1 ? ds_known_bits_at (target, ds_node_operand (node, 1), depth + 1) : a;
  DsKnownBits known = ds_known_bits_transfer (node, a, b);
  if (node->op == DS_OP_ABS && ds_sign_bits_at (target, ds_node_operand (node, 0), depth + 1) > 1)
    known.zero |= ds_word_high_mask (
        ds_sign_bits_at (target, ds_node_operand (node, 0), depth + 1) - 1, a.bits);
  return known;
}

guint
ds_target_node_list_outcomes (DsValue value, DsValue outcomes[2])
{
  const DsExpansion *expansion =
      ds_type_is_vector (ds_value_type (value)) || ds_node_chain_in (value.node).node
          ? NULL
          : ds_node_expand (value.node, NULL);
  if (!expansion || expansion->touches_memory)
    return 0;
  DsValue result = ds_node_operand (ds_dag_get_root (expansion->dag), value.result);
  guint count = ds_value_op (result) == DS_OP_SELECT ? 2 : 1;
  for (guint i = 0; i < count; i++)
    {
      DsValue outcome = count == 2 ? ds_value_operand (result, 1 + i) : result;
      outcomes[i] = ds_value_op (outcome) == DS_OP_PLACEHOLDER
                        ? ds_value_operand (value, outcome.node->id)
                        : outcome;
      if (ds_value_type (outcomes[i]) != ds_value_type (value))
        return 0;
    }
  return count;
}

static DsKnownBits
target_node_bits (const DsTarget *target, DsValue value, guint depth)
{
  DsValue outcomes[2];
  guint count = ds_target_node_list_outcomes (value, outcomes);
  if (count == 0)
    return (DsKnownBits){ .bits = ds_value_bits (value) };
  DsKnownBits known = ds_known_bits_at (target, outcomes[0], depth + 1);
  return count == 1
             ? known
             : ds_known_bits_either (known, ds_known_bits_at (target, outcomes[1], depth + 1));
}

DsKnownBits
ds_known_bits_at (const DsTarget *target, DsValue value, guint depth)
{
  const DsNode *node = value.node;
  guint bits = ds_value_bits (value);
  DsKnownBits unknown = { 0, 0, bits };
  if (node->op == DS_OP_CONSTANT || node->op == DS_OP_OPAQUE_CONSTANT
      || node->op == DS_OP_TARGET_CONSTANT)
    return ds_known_bits_exactly (node->form->value, bits);
  if (node->op == DS_OP_FRAME_INDEX && bits <= DS_WORD_BITS)
    unknown.zero = ds_word_mask (ds_word_trailing_zeros (
        ds_target_get_slot (target, (gint64) node->form->value).align, bits));
  if (depth >= DS_ANALYSIS_DEPTH || bits > DS_WORD_BITS || node->n_operands == 0
      || !ds_type_is_integer (ds_value_type (value)))
    return unknown;

  switch (node->op)
    {
    case DS_OP_UNKNOWN:
      return target_node_bits (target, value, depth);
    case DS_OP_COPY_FROM_REG:
      return unknown;
    case DS_OP_LOAD:
      if (value.result == 0 && node->form->memory->extension == DS_EXTENSION_ZERO)
        unknown.zero = ds_word_mask (bits)
                       & ~ds_word_mask (ds_type_lane_bits (node->form->memory->narrow_type));
      return unknown;
    case DS_OP_MERGE_VALUES:
      return ds_known_bits_at (target, ds_node_operand (node, value.result), depth + 1);
    case DS_OP_FREEZE:
      return ds_known_defined (ds_node_operand (node, 0)) ? common_bits (target, node, 0, 1, depth)
                                                          : unknown;
    case DS_OP_SETCC:
      return boolean_bits (target, value);
    case DS_OP_SADDO:
    case DS_OP_UADDO:
    case DS_OP_SSUBO:
    case DS_OP_USUBO:
    case DS_OP_SMULO:
    case DS_OP_UMULO:
    case DS_OP_UADDO_CARRY:
    case DS_OP_USUBO_CARRY:
      return value.result == 1 ? boolean_bits (target, value) : unknown;
    case DS_OP_SELECT:
    case DS_OP_VSELECT:
      return common_bits (target, node, 1, 3, depth);
    case DS_OP_SELECT_CC:
      return common_bits (target, node, 2, 4, depth);
    case DS_OP_BUILD_VECTOR:
    case DS_OP_SPLAT_VECTOR:
    case DS_OP_CONCAT_VECTORS:
      return common_bits (target, node, 0, node->n_operands, depth);
    case DS_OP_INSERT_VECTOR_ELT:
    case DS_OP_INSERT_SUBVECTOR:
      return common_bits (target, node, 0, 2, depth);
    case DS_OP_EXTRACT_VECTOR_ELT:
    case DS_OP_EXTRACT_SUBVECTOR:
      return common_bits (target, node, 0, 1, depth);
    case DS_OP_VECTOR_SHUFFLE:
      return shuffle_bits (target, node, depth);
    case DS_OP_BITCAST:
      return bitcast_bits (target, value, depth);
    case DS_OP_FSHL:
    case DS_OP_FSHR:
      return funnel_bits (target, value, depth);
    default:
      return node->form->n_types == 1 && !node->form->memory ? computed_bits (target, node, depth)
                                                             : unknown;
    }
}

DsKnownBits
ds_known_bits (const DsTarget *target, DsValue value)
{
  return ds_known_bits_at (target, value, 0);
}
