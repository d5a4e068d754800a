/* Finds rotates by a variable amount, and swaps of the bytes in half words. */
#include "core/combine/combine.h"

#define ORDER_ROTATE 20
#define MAX_PEELED 6
#define MAX_BYTES 8
#define MAX_TREE_DEPTH 5

/* Strips the casts that keep the low @bits of an amount, and with @masks_too the masks that do. */
static DsValue
peel (DsValue amount, guint bits, gboolean masks_too)
{
  for (guint i = 0; i < MAX_PEELED; i++)
    {
      DsOpcode op = ds_value_op (amount);
      DsWord mask = 0;
      gboolean keeps = ds_opcode_is (op, DS_TRAIT_RESIZES)
                       || (masks_too && op == DS_OP_AND
                           && ds_value_get_splat (ds_value_operand (amount, 1), &mask)
                           && !(~mask & ds_word_mask (bits)));
      if (!keeps || ds_value_bits (ds_value_operand (amount, 0)) < bits)
        break;
      amount = ds_value_operand (amount, 0);
    }
  return amount;
}

/* Whether @rest is @width minus @amount. For a rotate, that need hold only modulo the width: if
 * both amounts are 0, the or gives the value back, as the rotate does. */
static gboolean
is_rest_of (DsValue rest, DsValue amount, guint width, gboolean rotates)
{
  guint bits = ds_word_length (width) - rotates;
  DsValue difference = peel (rest, bits, rotates);
  DsWord total = 0;
  return ds_value_bits (rest) >= bits && ds_value_bits (amount) >= bits
         && ds_value_op (difference) == DS_OP_SUB
         && ds_value_get_splat (ds_value_operand (difference, 0), &total)
         && !((total ^ width) & ds_word_mask (bits))
         && ds_value_equal (peel (ds_value_operand (difference, 1), bits, rotates),
                            peel (amount, bits, rotates));
}

static gboolean
rotate_by_variable (DsPlan *plan, const DsNode *node)
{
  guint first = ds_value_op (ds_node_operand (node, 0)) != DS_OP_SHL;
  const DsNode *up = ds_node_operand (node, first).node;
  const DsNode *down = ds_node_operand (node, !first).node;
  DsType type = ds_node_type (node);
  guint width = ds_type_lane_bits (type);
  if (up->op != DS_OP_SHL || down->op != DS_OP_SRL || !ds_word_is_power_of_2 (width)
      || ds_value_is_constant (ds_node_operand (up, 1)))
    return FALSE;
  DsValue amounts[] = { ds_node_operand (up, 1), ds_node_operand (down, 1) };
  gboolean rotates = ds_value_equal (ds_node_operand (up, 0), ds_node_operand (down, 0));
  guint right = !is_rest_of (amounts[1], amounts[0], width, rotates);
  REQUIRE (!right || is_rest_of (amounts[0], amounts[1], width, rotates),
           "the two amounts are not known to add up to the width");
  DsOpcode left_op = rotates ? DS_OP_ROTL : DS_OP_FSHL;
  /* A funnel shift by the width is not one by 0 the other way, but that amount was poison. */
  right ^= !ds_plan_has_operation (plan, left_op + right, type);
  REQUIRE (ds_plan_has_operation (plan, left_op + right, type), "the target cannot rotate %s",
           ds_type_name (type));
  DsValue operands[] = { ds_node_operand (up, 0), ds_node_operand (down, 0), amounts[right] };
  return ds_plan_become (
      plan, node,
      ds_plan_node (plan, ds_form_get (left_op + right, type), 0, operands + rotates, 3 - rotates));
}

/* One byte of a value. It is zero if @source has no node. */
typedef struct
{
  DsValue source;
  guint index;
} Byte;

/* Follows byte @index of @value down through masks, shifts and ors that nothing else uses. */
static Byte
trace_byte (const DsPlan *plan, DsValue value, guint index, guint depth)
{
  DsOpcode op = ds_value_op (value);
  DsWord word = 0;
  gboolean opens = depth < MAX_TREE_DEPTH && (depth == 0 || ds_value_has_one_use (value));
  gboolean has_constant = opens && value.node->n_operands == 2
                          && ds_value_get_constant (ds_value_operand (value, 1), &word);
  if (opens && op == DS_OP_OR)
    {
      Byte a = trace_byte (plan, ds_value_operand (value, 0), index, depth + 1);
      Byte b = trace_byte (plan, ds_value_operand (value, 1), index, depth + 1);
      if (!a.source.node || !b.source.node)
        return a.source.node ? a : b;
    }
  guint8 mask = (guint8) (word >> 8 * index);
  if (has_constant && op == DS_OP_AND && (mask == 0 || mask == 0xff))
    return mask ? trace_byte (plan, ds_value_operand (value, 0), index, depth + 1) : (Byte){ 0 };
  if (has_constant && (op == DS_OP_SHL || op == DS_OP_SRL) && word == 8)
    {
      guint from = op == DS_OP_SHL ? index - 1 : index + 1;
      return from < ds_value_bits (value) / 8
                 ? trace_byte (plan, ds_value_operand (value, 0), from, depth + 1)
                 : (Byte){ 0 };
    }
  return ds_known_zero (plan->target, value, (DsWord) 0xff << 8 * index) ? (Byte){ 0 }
                                                                         : (Byte){ value, index };
}

/* Returns: the value whose low @count bytes @node swaps in pairs, with zeros above; or DS_NO_VALUE.
 */
static DsValue
find_swapped (const DsPlan *plan, const DsNode *node, guint count)
{
  guint size = ds_type_bytes (ds_node_type (node));
  if (!plan->late || ds_type_is_vector (ds_node_type (node)) || size > MAX_BYTES || size < count
      || ds_type_bits (ds_node_type (node)) % 16 != 0)
    return DS_NO_VALUE;
  DsValue source = DS_NO_VALUE;
  for (guint i = 0; i < size; i++)
    {
      Byte byte = trace_byte (plan, ds_node_value (node, 0), i, 0);
      source = i == 0 ? byte.source : source;
      if (i < count ? !source.node || !ds_value_equal (byte.source, source) || byte.index != (i ^ 1)
                    : byte.source.node != NULL)
        return DS_NO_VALUE;
    }
  return source;
}

static gboolean
swap_low_half_word (DsPlan *plan, const DsNode *node)
{
  DsValue source = find_swapped (plan, node, 2);
  DsType type = ds_node_type (node);
  if (!source.node)
    return FALSE;
  REQUIRE (ds_plan_allows (plan, DS_OP_BSWAP, type), "the target cannot swap the bytes of %s",
           ds_type_name (type));
  return ds_plan_become (plan, node,
                         ds_plan_immediate (plan, DS_OP_SRL,
                                            ds_plan_unary (plan, DS_OP_BSWAP, type, source),
                                            ds_type_bits (type) - 16));
}

static gboolean
swap_both_half_words (DsPlan *plan, const DsNode *node)
{
  DsValue source = ds_node_type (node) == DS_TYPE_I32 ? find_swapped (plan, node, 4) : DS_NO_VALUE;
  DsOpcode rotate = ds_plan_allows (plan, DS_OP_ROTR, DS_TYPE_I32) ? DS_OP_ROTR : DS_OP_ROTL;
  if (!source.node)
    return FALSE;
  REQUIRE (ds_plan_allows (plan, DS_OP_BSWAP, DS_TYPE_I32)
               && ds_plan_allows (plan, rotate, DS_TYPE_I32),
           "the target cannot both swap bytes and rotate");
  return ds_plan_become (
      plan, node,
      ds_plan_immediate (plan, rotate, ds_plan_unary (plan, DS_OP_BSWAP, DS_TYPE_I32, source), 16));
}

static const DsCombine combines[] = {
  { "swap-both-half-words",
    "Swapping the bytes of each half is swapping all four and rotating by 16.", "MatchBSwapHWord",
    "or", swap_both_half_words, -20 },
  { "swap-low-half-word", "Swapping the two low bytes is swapping them all and shifting down.",
    "MatchBSwapHWordLow", "or and", swap_low_half_word, -20 },
  { "variable-shifts-to-rotate",
    "Two opposite shifts whose amounts add up to the width are a rotate or a funnel shift.",
    "MatchRotate visitOR", "or", rotate_by_variable, ORDER_ROTATE },
};

DS_DEFINE_FAMILY (rotation, "integer/rotation", "Rotates and half-word swaps");
