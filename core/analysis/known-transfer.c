/* How known bits pass through one operation. */
#include "core/analysis/known-bits.h"

static DsKnownBits
unknown (guint bits)
{
  return (DsKnownBits){ 0, 0, bits };
}

static DsKnownBits
at_most (DsWord limit, guint bits)
{
  return (DsKnownBits){ ds_word_mask (bits) & ~ds_word_mask (ds_word_length (limit)), 0, bits };
}

static DsKnownBits
invert (DsKnownBits known)
{
  return (DsKnownBits){ known.one, known.zero, known.bits };
}

/* A bit of the sum is known where both inputs are, and the carry into it is the same for the
 * smallest and the largest inputs. */
DsKnownBits
ds_known_bits_add (DsKnownBits a, DsKnownBits b, gboolean subtract)
{
  if (subtract)
    b = invert (b);
  DsWord smallest = a.one + b.one + !!subtract;
  DsWord largest = ~a.zero + ~b.zero + !!subtract;
  DsWord carries_differ = (smallest ^ a.one ^ b.one) ^ (largest ^ a.zero ^ b.zero);
  DsWord known = (a.zero | a.one) & (b.zero | b.one) & ~carries_differ;
  return (DsKnownBits){ ~smallest & known, smallest & known, a.bits };
}

static DsKnownBits
add (const DsNode *node, DsKnownBits a, DsKnownBits b)
{
  gboolean subtract = node->op == DS_OP_SUB;
  DsKnownBits sum = ds_known_bits_add (a, b, subtract);
  DsKnownBits addend = subtract ? invert (b) : b;
  if (node->flags & DS_FLAG_NSW)
    {
      DsWord sign = ds_word_sign_bit (a.bits) & ~(sum.zero | sum.one);
      sum.zero |= a.zero & addend.zero & sign;
      sum.one |= a.one & addend.one & sign;
    }
  if (node->flags & DS_FLAG_NUW && subtract)
    sum.zero |= at_most (ds_known_bits_max (a), a.bits).zero & ~sum.one;
  return sum;
}

static DsKnownBits
multiply (DsKnownBits a, DsKnownBits b)
{
  DsWord largest = 0;
  DsKnownBits product = unknown (a.bits);
  if (!__builtin_mul_overflow (ds_known_bits_max (a), ds_known_bits_max (b), &largest))
    product = at_most (largest, a.bits);

  guint zeros_a = ds_known_bits_trailing_zeros (a);
  guint zeros_b = ds_known_bits_trailing_zeros (b);
  guint more_a = ds_word_trailing_zeros (~(a.zero | a.one), a.bits) - zeros_a;
  guint more_b = ds_word_trailing_zeros (~(b.zero | b.one), b.bits) - zeros_b;
  DsWord low = ds_word_mask (MIN (a.bits, zeros_a + zeros_b + MIN (more_a, more_b)));
  product.zero |= ~(a.one * b.one) & low;
  product.one = a.one * b.one & low;
  return product;
}

static DsKnownBits
shift_by (DsOpcode op, DsKnownBits a, guint amount)
{
  DsWord mask = ds_word_mask (a.bits);
  if (op == DS_OP_SHL)
    return (DsKnownBits){ (a.zero << amount | ds_word_mask (amount)) & mask, a.one << amount & mask,
                          a.bits };
  DsWord vacated = ds_word_high_mask (amount, a.bits);
  gboolean fills_zeros = op == DS_OP_SRL || ds_known_bits_is_non_negative (a);
  gboolean fills_ones = op == DS_OP_SRA && ds_known_bits_is_negative (a);
  return (DsKnownBits){ a.zero >> amount | (fills_zeros ? vacated : 0),
                        a.one >> amount | (fills_ones ? vacated : 0), a.bits };
}

/* What holds for every amount that is possible and gives no poison. */
static DsKnownBits
shift (DsOpcode op, DsKnownBits a, DsKnownBits amount)
{
  DsKnownBits result = unknown (a.bits);
  gboolean first = TRUE;
  DsWord last = MIN (ds_known_bits_max (amount), a.bits - 1);
  for (DsWord by = amount.one; by <= last && (first || result.zero || result.one); by++)
    if (!(by & amount.zero) && (by & amount.one) == amount.one)
      {
        DsKnownBits shifted = shift_by (op, a, (guint) by);
        result = first ? shifted : ds_known_bits_either (result, shifted);
        first = FALSE;
      }
  return result;
}

static DsKnownBits
rotate (DsOpcode op, DsKnownBits a, DsKnownBits amount)
{
  if (!ds_known_bits_is_constant (amount))
    return unknown (a.bits);
  guint left = (guint) (amount.one % a.bits);
  left = op == DS_OP_ROTL ? left : a.bits - left;
  return (DsKnownBits){ ds_word_rotate_left (a.zero, left, a.bits),
                        ds_word_rotate_left (a.one, left, a.bits), a.bits };
}

static DsKnownBits
extend (DsKnownBits a, guint from, guint to, DsOpcode how)
{
  DsWord low = ds_word_mask (MIN (from, to));
  DsWord high = ds_word_mask (to) & ~low;
  DsWord sign = how == DS_OP_SIGN_EXTEND ? ds_word_sign_bit (from) : 0;
  return (DsKnownBits){ (a.zero & low) | (how == DS_OP_ZERO_EXTEND || a.zero & sign ? high : 0),
                        (a.one & low) | (a.one & sign ? high : 0), to };
}

static DsKnownBits
remainder_of (DsOpcode op, DsKnownBits a, DsKnownBits b)
{
  DsKnownBits result = unknown (a.bits);
  if (op == DS_OP_UREM || (ds_known_bits_is_non_negative (a) && ds_known_bits_is_non_negative (b)))
    result = at_most (MIN (ds_known_bits_max (a), ds_known_bits_max (b) - 1), a.bits);
  else if (ds_known_bits_is_non_negative (a))
    result = at_most (ds_known_bits_max (a), a.bits);
  DsWord kept = ds_word_mask (ds_known_bits_trailing_zeros (b));
  result.zero |= a.zero & kept;
  result.one = a.one & kept & ~result.zero;
  return result;
}

static DsKnownBits
unsigned_minimum (DsKnownBits a, DsKnownBits b)
{
  if (ds_known_bits_max (a) <= b.one)
    return a;
  if (ds_known_bits_max (b) <= a.one)
    return b;
  DsKnownBits result = ds_known_bits_either (a, b);
  DsWord highest = MIN (ds_known_bits_max (a), ds_known_bits_max (b));
  DsWord settled =
      ds_word_mask (a.bits) & ~ds_word_mask (ds_word_length (highest ^ MIN (a.one, b.one)));
  result.zero |= settled & ~highest;
  result.one |= settled & highest;
  return result;
}

/* Flipping the signs, or all the bits, turns the other three into an unsigned minimum. */
static DsKnownBits
extreme (DsOpcode op, DsKnownBits a, DsKnownBits b)
{
  if (op == DS_OP_SMIN || op == DS_OP_SMAX)
    return ds_known_bits_flip_sign (extreme (op == DS_OP_SMIN ? DS_OP_UMIN : DS_OP_UMAX,
                                             ds_known_bits_flip_sign (a),
                                             ds_known_bits_flip_sign (b)));
  return op == DS_OP_UMIN ? unsigned_minimum (a, b)
                          : invert (unsigned_minimum (invert (a), invert (b)));
}

static guint
named_bits (const DsNode *node)
{
  return ds_type_lane_bits (ds_value_get_named_type (ds_node_operand (node, 1)));
}

DsKnownBits
ds_known_bits_transfer (const DsNode *node, DsKnownBits a, DsKnownBits b)
{
  guint bits = ds_type_lane_bits (ds_node_type (node));
  switch (node->op)
    {
    case DS_OP_AND:
      return (DsKnownBits){ a.zero | b.zero, a.one & b.one, bits };
    case DS_OP_OR:
      return (DsKnownBits){ a.zero & b.zero, a.one | b.one, bits };
    case DS_OP_XOR:
      return (DsKnownBits){ (a.zero & b.zero) | (a.one & b.one),
                            (a.zero & b.one) | (a.one & b.zero), bits };
    case DS_OP_ADD:
    case DS_OP_SUB:
      return add (node, a, b);
    case DS_OP_MUL:
      return multiply (a, b);
    case DS_OP_MULHU:
      return at_most (
          ds_word_mask (
              bits - MIN (bits, ds_known_bits_leading_zeros (a) + ds_known_bits_leading_zeros (b))),
          bits);
    case DS_OP_UDIV:
      return at_most (ds_known_bits_max (a) / MAX (b.one, 1), bits);
    case DS_OP_SDIV:
      return ds_known_bits_is_non_negative (a) && ds_known_bits_is_non_negative (b)
                 ? at_most (ds_known_bits_max (a) / MAX (b.one, 1), bits)
                 : unknown (bits);
    case DS_OP_UREM:
    case DS_OP_SREM:
      return remainder_of (node->op, a, b);
    case DS_OP_SHL:
    case DS_OP_SRL:
    case DS_OP_SRA:
      return shift (node->op, a, b);
    case DS_OP_ROTL:
    case DS_OP_ROTR:
      return rotate (node->op, a, b);
    case DS_OP_SMIN:
    case DS_OP_SMAX:
    case DS_OP_UMIN:
    case DS_OP_UMAX:
      return extreme (node->op, a, b);
    case DS_OP_USUBSAT:
      return at_most (ds_known_bits_max (a), bits);
    case DS_OP_ABDU:
    case DS_OP_AVGFLOORU:
    case DS_OP_AVGCEILU:
      return at_most (ds_known_bits_max (a) | ds_known_bits_max (b), bits);
    case DS_OP_ABS:
      return ds_known_bits_is_non_negative (a)
                 ? a
                 : (DsKnownBits){ ds_word_mask (ds_known_bits_trailing_zeros (a)), 0, bits };
    case DS_OP_BSWAP:
      return (DsKnownBits){ ds_word_swap_bytes (a.zero, bits), ds_word_swap_bytes (a.one, bits),
                            bits };
    case DS_OP_BITREVERSE:
      return (DsKnownBits){ ds_word_reverse_bits (a.zero, bits), ds_word_reverse_bits (a.one, bits),
                            bits };
    case DS_OP_CTPOP:
      return at_most (ds_word_count_ones (ds_known_bits_max (a)), bits);
    case DS_OP_CTLZ:
    case DS_OP_CTLZ_ZERO_UNDEF:
      return at_most (ds_word_leading_zeros (a.one, bits), bits);
    case DS_OP_CTTZ:
    case DS_OP_CTTZ_ZERO_UNDEF:
      return at_most (ds_word_trailing_zeros (a.one, bits), bits);
    case DS_OP_ZERO_EXTEND:
    case DS_OP_SIGN_EXTEND:
    case DS_OP_ANY_EXTEND:
    case DS_OP_TRUNCATE:
      return extend (a, a.bits, bits, node->op);
    case DS_OP_SIGN_EXTEND_INREG:
      return extend (a, named_bits (node), bits, DS_OP_SIGN_EXTEND);
    case DS_OP_ASSERT_ZEXT:
      return extend (a, named_bits (node), bits, DS_OP_ZERO_EXTEND);
    case DS_OP_ASSERT_SEXT:
    case DS_OP_ASSERT_ALIGN:
      return a;
    case DS_OP_BUILD_PAIR:
      return (DsKnownBits){ a.zero | b.zero << a.bits, a.one | b.one << a.bits, bits };
    default:
      return unknown (bits);
    }
}
