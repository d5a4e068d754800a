/* Tests divisibility without dividing (Hacker's Delight, 10-17).
 *
 * Multiplying by the inverse of an odd d, modulo 2^bits, sends the multiples of d to their
 * quotients and everything else above them. For an even d, a rotation also moves the low bits,
 * which must be zero, to the top. */
#include "core/combine/combine.h"

#include "core/combine/structural/select/comparison.h"

static DsWord
invert_odd (DsWord odd)
{
  DsWord inverse = odd;
  while (odd * inverse != 1)
    inverse *= 2 - odd * inverse;
  return inverse;
}

static DsValue
rotate_right (DsPlan *plan, DsValue value, guint amount)
{
  DsType type = ds_value_type (value);
  guint rest = ds_type_bits (type) - amount;
  if (amount == 0 || ds_plan_allows (plan, DS_OP_ROTR, type))
    return ds_plan_immediate (plan, DS_OP_ROTR, value, amount);
  if (ds_plan_allows (plan, DS_OP_ROTL, type))
    return ds_plan_immediate (plan, DS_OP_ROTL, value, rest);
  return ds_plan_binary (plan, DS_OP_OR, ds_plan_immediate (plan, DS_OP_SRL, value, amount),
                         ds_plan_immediate (plan, DS_OP_SHL, value, rest));
}

static gboolean
divisible_by_multiplying (DsPlan *plan, const DsNode *node)
{
  DsComparison test = ds_comparison_of (node);
  gboolean is_signed = ds_value_op (test.a) == DS_OP_SREM;
  DsWord wanted = 0;
  DsWord divisor = 0;
  if ((!is_signed && ds_value_op (test.a) != DS_OP_UREM)
      || !ds_comparison_equals_constant (test, &wanted)
      || !ds_value_get_constant (ds_value_operand (test.a, 1), &divisor))
    return FALSE;
  DsType type = ds_value_type (test.a);
  guint bits = ds_type_bits (type);
  DsWord ones = ds_word_mask (bits);
  if (is_signed && ds_word_signed (divisor, bits) < 0)
    divisor = -divisor & ones;
  if (wanted >= divisor || (is_signed && wanted != 0) || !ds_plan_allows (plan, DS_OP_MUL, type))
    return FALSE;
  REQUIRE (!ds_word_is_power_of_2 (divisor),
           "the divisor is a power of two, for which a mask is cheaper");
  REQUIRE_OF (test.a.node, ds_value_has_one_use (test.a),
              "the remainder has another user, so it is computed anyway");

  guint zeros = ds_word_trailing_zeros (divisor, bits);
  /* Signed quotients lie around zero, and the bias lifts the lowest to zero. */
  DsWord bias = is_signed ? (ones >> 1) / (divisor >> zeros) & ~ds_word_mask (zeros) : 0;
  DsWord highest = is_signed ? 2 * bias >> zeros : (ones - wanted) / divisor;
  DsValue value = ds_plan_immediate (plan, DS_OP_SUB, ds_value_operand (test.a, 0), wanted);
  value = ds_plan_immediate (plan, DS_OP_MUL, value, invert_odd (divisor >> zeros));
  value = rotate_right (plan, ds_plan_immediate (plan, DS_OP_ADD, value, bias), zeros);
  return ds_comparison_replace (plan, node,
                                (DsComparison){ value, ds_plan_constant (plan, type, highest),
                                                test.code == DS_CC_EQ ? DS_CC_ULE : DS_CC_UGT });
}

static const DsCombine combines[] = {
  { "divisible-by-multiplying",
    "Whether a division leaves a given remainder is found with one multiplication, by the "
    "divisor's inverse.",
    "SimplifySetCC visitSETCC buildUREMEqFold buildSREMEqFold", DS_COMPARING,
    divisible_by_multiplying },
};

DS_DEFINE_FAMILY (compare_remainder, "select/compare-remainder", "Comparisons of remainders");
