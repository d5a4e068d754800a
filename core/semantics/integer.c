/* The meaning of the integer opcodes. */
#include "core/semantics/lanewise.h"

static DsBits
less (gboolean is_signed, DsBits a, DsBits b)
{
  return is_signed ? ds_bits_slt (a, b) : ds_bits_ult (a, b);
}

static DsBits
high_product (gboolean is_signed, DsBits a, DsBits b)
{
  return ds_bits_binary (is_signed ? DS_BITS_MULHS : DS_BITS_MULHU, a, b);
}

/* Whether @a and @b added, subtracted or multiplied do not fit their width. */
static DsBits
overflows (DsBitsOp kind, gboolean is_signed, DsBits a, DsBits b)
{
  DsBits result = ds_bits_binary (kind, a, b);
  if (kind == DS_BITS_MUL)
    return ds_bits_ne (high_product (is_signed, a, b),
                       is_signed ? ds_bits_sext (ds_bits_sign (result), a.width)
                                 : ds_bits_constant (a.width, 0));
  if (!is_signed)
    return kind == DS_BITS_ADD ? ds_bits_ult (ds_bits_not (b), a) : ds_bits_ult (a, b);
  DsBits signs_differ = ds_bits_xor (ds_bits_sign (a), ds_bits_sign (b));
  return ds_bits_and (kind == DS_BITS_ADD ? ds_bits_not (signs_differ) : signs_differ,
                      ds_bits_xor (ds_bits_sign (a), ds_bits_sign (result)));
}

static DsBits
wrap (DsLaneOp *op, DsBitsOp kind)
{
  DS_POISON_IF (op, DS_FLAG_NUW, overflows (kind, FALSE, op->a, op->b));
  DS_POISON_IF (op, DS_FLAG_NSW, overflows (kind, TRUE, op->a, op->b));
  return ds_bits_binary (kind, op->a, op->b);
}

static DsBits
report_overflow (DsLaneOp *op, DsBitsOp kind, gboolean is_signed)
{
  op->second = overflows (kind, is_signed, op->a, op->b);
  return ds_bits_binary (kind, op->a, op->b);
}

static DsBits
take_carry (DsLaneOp *op)
{
  DsLane truth = ds_lane_to_truth (op->scope, ds_lane_of (op->c), op->operands[2].type);
  op->poison = ds_bits_or (op->poison, truth.poison);
  return truth.bits;
}

/* The carry may undo a signed overflow, and never follows an unsigned one. */
static DsBits
pass_carry (DsLaneOp *op, DsBitsOp kind, gboolean is_signed)
{
  DsBits carry = ds_bits_zext (take_carry (op), op->width);
  DsBits partial = report_overflow (op, kind, is_signed);
  op->second = ds_bits_xor (op->second, overflows (kind, is_signed, partial, carry));
  return ds_bits_binary (kind, partial, carry);
}

/* The borrow says whether the low halves are less, and not whether they are equal. */
static DsBits
compare_with_borrow (DsLaneOp *op)
{
  DsCondition code = (DsCondition) op->operands[3].leaf->value;
  gboolean is_signed = code == DS_CC_LT || code == DS_CC_GE;
  if (!is_signed && code != DS_CC_ULT && code != DS_CC_UGE)
    return DS_NO_MEANING;
  DsBits is_less =
      ds_bits_ite (ds_bits_eq (op->a, op->b), take_carry (op), less (is_signed, op->a, op->b));
  return code == DS_CC_LT || code == DS_CC_ULT ? is_less : ds_bits_not (is_less);
}

static DsBits
compare_three_ways (const DsLaneOp *op, gboolean is_signed)
{
  if (!ds_type_is_integer (op->operands[0].type))
    return DS_NO_MEANING;
  return ds_bits_sub (ds_bits_zext (less (is_signed, op->b, op->a), op->width),
                      ds_bits_zext (less (is_signed, op->a, op->b), op->width));
}

/* The end of the range that lies on the side of @is_negative. */
static DsBits
signed_limit (DsBits is_negative, guint width)
{
  return ds_bits_with (DS_BITS_XOR, ds_bits_sext (is_negative, width), ds_word_mask (width - 1));
}

static DsBits
saturate (const DsLaneOp *op, DsBitsOp kind, gboolean is_signed)
{
  DsBits limit = ds_bits_constant (op->width, kind == DS_BITS_ADD ? ~(DsWord) 0 : 0);
  if (is_signed)
    limit = signed_limit (ds_bits_sign (op->a), op->width);
  return ds_bits_ite (overflows (kind, is_signed, op->a, op->b), limit,
                      ds_bits_binary (kind, op->a, op->b));
}

/* Returns: the quotient, and leaves the remainder as the second result. */
static DsBits
divide (DsLaneOp *op, gboolean is_signed)
{
  ds_scope_forbid (op->scope, ds_bits_is_zero (op->b));
  if (is_signed)
    ds_scope_forbid (
        op->scope,
        ds_bits_and (
            ds_bits_or (op->poison, ds_bits_with (DS_BITS_EQ, op->a, ds_word_sign_bit (op->width))),
            ds_bits_with (DS_BITS_EQ, op->b, ~(DsWord) 0)));
  op->second = ds_bits_binary (is_signed ? DS_BITS_SREM : DS_BITS_UREM, op->a, op->b);
  DS_POISON_IF (op, DS_FLAG_EXACT, ds_bits_is_nonzero (op->second));
  return ds_bits_binary (is_signed ? DS_BITS_SDIV : DS_BITS_UDIV, op->a, op->b);
}

static DsBits
extreme (const DsLaneOp *op, gboolean is_signed, gboolean larger)
{
  return ds_bits_ite (less (is_signed, op->a, op->b), larger ? op->b : op->a,
                      larger ? op->a : op->b);
}

static DsBits
average (const DsLaneOp *op, DsBitsOp shift, gboolean rounds_up)
{
  DsBits half = ds_bits_with (shift, ds_bits_xor (op->a, op->b), 1);
  return rounds_up ? ds_bits_sub (ds_bits_or (op->a, op->b), half)
                   : ds_bits_add (ds_bits_and (op->a, op->b), half);
}

static DsBits
shift (DsLaneOp *op, DsBitsOp kind)
{
  DsBits amount = ds_bits_zext (op->b, op->width);
  DsBits result = ds_bits_binary (kind, op->a, amount);
  op->poison = ds_bits_or (op->poison, ds_bits_not (ds_bits_below (op->b, op->width)));
  if (kind == DS_BITS_SHL)
    {
      DS_POISON_IF (op, DS_FLAG_NUW,
                    ds_bits_ne (ds_bits_binary (DS_BITS_LSHR, result, amount), op->a));
      DS_POISON_IF (op, DS_FLAG_NSW,
                    ds_bits_ne (ds_bits_binary (DS_BITS_ASHR, result, amount), op->a));
    }
  else
    DS_POISON_IF (op, DS_FLAG_EXACT,
                  ds_bits_ne (ds_bits_binary (DS_BITS_SHL, result, amount), op->a));
  return result;
}

static DsBits
funnel (DsBits high, DsBits low, DsBits amount, gboolean left)
{
  guint width = high.width;
  amount = ds_bits_zext (amount, MAX (amount.width, 8));
  amount = ds_word_is_power_of_2 (width) ? ds_bits_with (DS_BITS_AND, amount, width - 1)
                                         : ds_bits_with (DS_BITS_UREM, amount, width);
  /* One shift of both halves is far easier for a solver than two shifts. */
  if (2 * width <= DS_WORD_BITS)
    return ds_bits_extract (ds_bits_binary (left ? DS_BITS_SHL : DS_BITS_LSHR,
                                            ds_bits_concat (high, low),
                                            ds_bits_zext (amount, 2 * width)),
                            left ? width : 0, width);
  amount = ds_bits_zext (amount, width);
  DsBits others = ds_bits_sub (ds_bits_constant (width, width), amount);
  return ds_bits_or (ds_bits_binary (DS_BITS_SHL, high, left ? amount : others),
                     ds_bits_binary (DS_BITS_LSHR, low, left ? others : amount));
}

static DsBits
saturate_shift (DsLaneOp *op, gboolean is_signed)
{
  DsBits result = shift (op, DS_BITS_SHL);
  DsBits back = ds_bits_binary (is_signed ? DS_BITS_ASHR : DS_BITS_LSHR, result,
                                ds_bits_zext (op->b, op->width));
  return ds_bits_ite (ds_bits_eq (back, op->a), result,
                      is_signed ? signed_limit (ds_bits_sign (op->a), op->width)
                                : ds_bits_constant (op->width, ~(DsWord) 0));
}

/* Returns: the low half, and leaves the high half as the second result. */
static DsBits
shift_parts (DsLaneOp *op, DsBitsOp kind)
{
  guint width = op->width;
  gboolean left = kind == DS_BITS_SHL;
  if (!ds_word_is_power_of_2 (width) || width == 1)
    return DS_NO_MEANING;
  DsBits is_short = ds_bits_below (op->c, width);
  DsBits amount = ds_bits_with (DS_BITS_AND, ds_bits_zext (op->c, width), width - 1);
  DsBits moved = ds_bits_binary (kind, left ? op->a : op->b, amount);
  DsBits filling = kind == DS_BITS_ASHR ? ds_bits_sext (ds_bits_sign (op->b), width)
                                        : ds_bits_constant (width, 0);
  DsBits leading = ds_bits_ite (is_short, funnel (op->b, op->a, amount, left), moved);
  DsBits trailing = ds_bits_ite (is_short, moved, filling);
  op->poison = ds_bits_or (op->poison, ds_bits_not (ds_bits_below (op->c, 2 * (DsWord) width)));
  op->second = left ? leading : trailing;
  return left ? trailing : leading;
}

/* The bits from @low on of the number whose halves are @upper and @lower. */
static DsBits
slice_halves (DsBits upper, DsBits lower, guint low)
{
  return ds_bits_or (ds_bits_with (DS_BITS_SHL, upper, upper.width - low),
                     ds_bits_with (DS_BITS_LSHR, lower, low));
}

/* LLVM may round either way, and always rounds down. */
static DsBits
multiply_fixed (const DsLaneOp *op, gboolean is_signed, gboolean saturates)
{
  if (op->c.term || op->c.value > op->width - is_signed)
    return DS_NO_MEANING;
  DsBits high = high_product (is_signed, op->a, op->b);
  DsBits result =
      slice_halves (high, ds_bits_binary (DS_BITS_MUL, op->a, op->b), (guint) op->c.value);
  if (!saturates)
    return result;
  DsBits above = ds_bits_with (is_signed ? DS_BITS_ASHR : DS_BITS_LSHR, high, op->c.value);
  if (!is_signed)
    return ds_bits_or (result, ds_bits_sext (ds_bits_is_nonzero (above), op->width));
  return ds_bits_ite (ds_bits_eq (above, ds_bits_sext (ds_bits_sign (result), op->width)), result,
                      signed_limit (ds_bits_sign (high), op->width));
}

/* The bits from @low on of the product, which has twice the width. */
static DsBits
multiply_without_carries (const DsLaneOp *op, guint low)
{
  DsBits zero = ds_bits_constant (op->width, 0);
  DsBits product = zero;
  for (guint i = 0; i < op->width; i++)
    {
      DsBits moved = i < low ? ds_bits_with (DS_BITS_LSHR, op->a, low - i)
                             : ds_bits_with (DS_BITS_SHL, op->a, i - low);
      product = ds_bits_xor (product, ds_bits_ite (ds_bits_extract (op->b, i, 1), moved, zero));
    }
  return product;
}

static DsBits
count_sign_copies (DsBits a)
{
  DsBits cleared = ds_bits_xor (a, ds_bits_sext (ds_bits_sign (a), a.width));
  return ds_bits_with (DS_BITS_SUB, ds_bits_leading_zeros (cleared), 1);
}

static DsBits
saturate_narrower (const DsLaneOp *op, gboolean from_signed, gboolean to_signed)
{
  DsBits result = ds_bits_zext (op->a, op->width);
  DsBits is_negative = from_signed ? ds_bits_sign (op->a) : ds_bits_truth (FALSE);
  DsBits back = to_signed ? ds_bits_sext (result, op->a.width) : ds_bits_zext (result, op->a.width);
  if (op->width >= op->a.width)
    return DS_NO_MEANING;
  return ds_bits_ite (ds_bits_eq (back, op->a), result,
                      to_signed ? signed_limit (is_negative, op->width)
                                : ds_bits_sext (ds_bits_not (is_negative), op->width));
}

static DsBits
truncate_bits (DsLaneOp *op)
{
  DsBits result = ds_bits_extract (op->a, 0, op->width);
  DS_POISON_IF (op, DS_FLAG_NUW, ds_bits_ne (ds_bits_zext (result, op->a.width), op->a));
  DS_POISON_IF (op, DS_FLAG_NSW, ds_bits_ne (ds_bits_sext (result, op->a.width), op->a));
  return result;
}

/* Operand 0, extended from the type that operand 1 names. */
static DsBits
extend_in_register (const DsLaneOp *op, gboolean is_signed)
{
  DsBits narrow = ds_bits_extract (op->a, 0, ds_type_lane_bits (op->operands[1].leaf->value));
  return is_signed ? ds_bits_sext (narrow, op->width) : ds_bits_zext (narrow, op->width);
}

static DsBits
promise (DsLaneOp *op, DsBits kept)
{
  op->poison = ds_bits_or (op->poison, ds_bits_ne (kept, op->a));
  return kept;
}

static DsBits
apply_arithmetic (DsLaneOp *op)
{
  DsOpcode opcode = op->form->op;
  switch (opcode)
    {
    case DS_OP_ADD:
      return wrap (op, DS_BITS_ADD);
    case DS_OP_PTRADD:
      op->b = ds_bits_sext (op->b, op->width);
      return wrap (op, DS_BITS_ADD);
    case DS_OP_SUB:
      return wrap (op, DS_BITS_SUB);
    case DS_OP_MUL:
      return wrap (op, DS_BITS_MUL);
    case DS_OP_SDIV:
    case DS_OP_SDIVREM:
      return divide (op, TRUE);
    case DS_OP_UDIV:
    case DS_OP_UDIVREM:
      return divide (op, FALSE);
    case DS_OP_SREM:
    case DS_OP_UREM:
      divide (op, opcode == DS_OP_SREM);
      return op->second;
    case DS_OP_MULHS:
    case DS_OP_MULHU:
      return high_product (opcode == DS_OP_MULHS, op->a, op->b);
    case DS_OP_SMUL_LOHI:
    case DS_OP_UMUL_LOHI:
      op->second = high_product (opcode == DS_OP_SMUL_LOHI, op->a, op->b);
      return ds_bits_binary (DS_BITS_MUL, op->a, op->b);
    case DS_OP_ADDC:
    case DS_OP_UADDO:
    case DS_OP_SADDO:
      return report_overflow (op, DS_BITS_ADD, opcode == DS_OP_SADDO);
    case DS_OP_SUBC:
    case DS_OP_USUBO:
    case DS_OP_SSUBO:
      return report_overflow (op, DS_BITS_SUB, opcode == DS_OP_SSUBO);
    case DS_OP_UMULO:
    case DS_OP_SMULO:
      return report_overflow (op, DS_BITS_MUL, opcode == DS_OP_SMULO);
    case DS_OP_ADDE:
    case DS_OP_UADDO_CARRY:
    case DS_OP_ADDCARRY:
    case DS_OP_SADDO_CARRY:
      return pass_carry (op, DS_BITS_ADD, opcode == DS_OP_SADDO_CARRY);
    case DS_OP_SUBE:
    case DS_OP_USUBO_CARRY:
    case DS_OP_SUBCARRY:
    case DS_OP_SSUBO_CARRY:
      return pass_carry (op, DS_BITS_SUB, opcode == DS_OP_SSUBO_CARRY);
    case DS_OP_SETCCCARRY:
      return compare_with_borrow (op);
    case DS_OP_SCMP:
    case DS_OP_UCMP:
      return compare_three_ways (op, opcode == DS_OP_SCMP);
    case DS_OP_SMULFIX:
    case DS_OP_UMULFIX:
      return multiply_fixed (op, opcode == DS_OP_SMULFIX, FALSE);
    case DS_OP_SMULFIXSAT:
    case DS_OP_UMULFIXSAT:
      return multiply_fixed (op, opcode == DS_OP_SMULFIXSAT, TRUE);
    case DS_OP_SADDSAT:
    case DS_OP_UADDSAT:
      return saturate (op, DS_BITS_ADD, opcode == DS_OP_SADDSAT);
    case DS_OP_SSUBSAT:
    case DS_OP_USUBSAT:
      return saturate (op, DS_BITS_SUB, opcode == DS_OP_SSUBSAT);
    case DS_OP_SMIN:
    case DS_OP_SMAX:
      return extreme (op, TRUE, opcode == DS_OP_SMAX);
    case DS_OP_UMIN:
    case DS_OP_UMAX:
      return extreme (op, FALSE, opcode == DS_OP_UMAX);
    case DS_OP_ABS:
      return ds_bits_ite (ds_bits_sign (op->a), ds_bits_negate (op->a), op->a);
    case DS_OP_ABDS:
    case DS_OP_ABDU:
      return ds_bits_ite (less (opcode == DS_OP_ABDS, op->a, op->b), ds_bits_sub (op->b, op->a),
                          ds_bits_sub (op->a, op->b));
    case DS_OP_AVGFLOORS:
    case DS_OP_AVGCEILS:
      return average (op, DS_BITS_ASHR, opcode == DS_OP_AVGCEILS);
    case DS_OP_AVGFLOORU:
    case DS_OP_AVGCEILU:
      return average (op, DS_BITS_LSHR, opcode == DS_OP_AVGCEILU);
    default:
      return DS_NO_MEANING;
    }
}

static DsBits
apply_bitwise (DsLaneOp *op)
{
  DsOpcode opcode = op->form->op;
  if (opcode == DS_OP_CTLZ_ZERO_UNDEF || opcode == DS_OP_CTTZ_ZERO_UNDEF)
    op->poison = ds_bits_or (op->poison, ds_bits_is_zero (op->a));
  switch (opcode)
    {
    case DS_OP_AND:
      return ds_bits_and (op->a, op->b);
    case DS_OP_OR:
      /* A disjoint or is a sum, and as one it shows an address's offset. */
      DS_POISON_IF (op, DS_FLAG_DISJOINT, ds_bits_is_nonzero (ds_bits_and (op->a, op->b)));
      return op->flags & DS_FLAG_DISJOINT && !op->b.term ? ds_bits_add (op->a, op->b)
                                                         : ds_bits_or (op->a, op->b);
    case DS_OP_XOR:
      return ds_bits_xor (op->a, op->b);
    case DS_OP_SHL:
      return shift (op, DS_BITS_SHL);
    case DS_OP_SRL:
      return shift (op, DS_BITS_LSHR);
    case DS_OP_SRA:
      return shift (op, DS_BITS_ASHR);
    case DS_OP_SSHLSAT:
    case DS_OP_USHLSAT:
      return saturate_shift (op, opcode == DS_OP_SSHLSAT);
    case DS_OP_SHL_PARTS:
      return shift_parts (op, DS_BITS_SHL);
    case DS_OP_SRL_PARTS:
      return shift_parts (op, DS_BITS_LSHR);
    case DS_OP_SRA_PARTS:
      return shift_parts (op, DS_BITS_ASHR);
    case DS_OP_CLMUL:
      return multiply_without_carries (op, 0);
    case DS_OP_CLMULH:
    case DS_OP_CLMULR:
      return multiply_without_carries (op, op->width - (opcode == DS_OP_CLMULR));
    case DS_OP_PARITY:
      return ds_bits_with (DS_BITS_AND, ds_bits_count_ones (op->a), 1);
    case DS_OP_CTLS:
      return count_sign_copies (op->a);
    case DS_OP_ROTL:
    case DS_OP_ROTR:
      return funnel (op->a, op->a, op->b, opcode == DS_OP_ROTL);
    case DS_OP_FSHL:
    case DS_OP_FSHR:
      return funnel (op->a, op->b, op->c, opcode == DS_OP_FSHL);
    case DS_OP_BSWAP:
      return op->width % 8 ? DS_NO_MEANING : ds_bits_reverse (op->a, 8);
    case DS_OP_BITREVERSE:
      return ds_bits_reverse (op->a, 1);
    case DS_OP_CTPOP:
      return ds_bits_count_ones (op->a);
    case DS_OP_CTLZ:
    case DS_OP_CTLZ_ZERO_UNDEF:
      return ds_bits_leading_zeros (op->a);
    case DS_OP_CTTZ:
    case DS_OP_CTTZ_ZERO_UNDEF:
      return ds_bits_trailing_zeros (op->a);
    default:
      return apply_arithmetic (op);
    }
}

DsBits
ds_integer_apply (DsLaneOp *op)
{
  switch (op->form->op)
    {
    case DS_OP_ZERO_EXTEND:
      DS_POISON_IF (op, DS_FLAG_NNEG, ds_bits_sign (op->a));
      return ds_bits_zext (op->a, op->width);
    case DS_OP_SIGN_EXTEND:
      return ds_bits_sext (op->a, op->width);
    case DS_OP_ANY_EXTEND:
      return ds_lane_resize (op->scope, ds_lane_of (op->a), op->width, DS_EXTENSION_ANY).bits;
    case DS_OP_TRUNCATE:
      return truncate_bits (op);
    case DS_OP_TRUNCATE_SSAT_S:
      return saturate_narrower (op, TRUE, TRUE);
    case DS_OP_TRUNCATE_SSAT_U:
      return saturate_narrower (op, TRUE, FALSE);
    case DS_OP_TRUNCATE_USAT_U:
      return saturate_narrower (op, FALSE, FALSE);
    case DS_OP_SIGN_EXTEND_INREG:
      return extend_in_register (op, TRUE);
    case DS_OP_ASSERT_ZEXT:
    case DS_OP_ASSERT_SEXT:
      return promise (op, extend_in_register (op, op->form->op == DS_OP_ASSERT_SEXT));
    case DS_OP_ASSERT_ALIGN:
      promise (op, ds_bits_with (DS_BITS_AND, op->a, -MAX (op->form->value, 1)));
      return op->a;
    default:
      return apply_bitwise (op);
    }
}
