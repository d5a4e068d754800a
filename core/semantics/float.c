/* The meaning of the float opcodes. Arithmetic has one for f32 and f64. */
#include "core/semantics/formula.h"
#include "core/semantics/lanewise.h"

#include <math.h>

gboolean
ds_float_has_meaning (DsType type)
{
  return ds_type_element (type) == DS_TYPE_F32 || ds_type_element (type) == DS_TYPE_F64;
}

static DsBits
magnitude (DsBits a)
{
  return ds_bits_extract (a, 0, a.width - 1);
}

/* For tests that treat all NaNs alike. */
static DsBits
plain (DsBits a)
{
  return ds_bits_match (a, DS_BITS_ANY_NAN) ? a.term->operands[0] : a;
}

static DsBits
ordered (DsBits a, DsBits b)
{
  return ds_bits_not (ds_bits_or (ds_bits_is_nan (plain (a)), ds_bits_is_nan (plain (b))));
}

/* A signed integer that sorts as the float does, and is 0 for both zeros. */
static DsBits
rank (DsBits a)
{
  DsBits size = ds_bits_zext (magnitude (plain (a)), a.width);
  return ds_bits_ite (ds_bits_sign (plain (a)), ds_bits_negate (size), size);
}

DsBits
ds_float_less (DsBits a, DsBits b)
{
  return ds_bits_and (ordered (a, b), ds_bits_slt (rank (a), rank (b)));
}

DsBits
ds_float_equal (DsBits a, DsBits b)
{
  return ds_bits_and (ordered (a, b), ds_bits_eq (rank (a), rank (b)));
}

DsBits
ds_float_breaks_flags (DsBits a, DsFlags flags)
{
  DsBits broken = flags & DS_FLAG_NNAN ? ds_bits_is_nan (plain (a)) : ds_bits_truth (FALSE);
  if (flags & DS_FLAG_NINF)
    broken = ds_bits_or (
        broken, ds_bits_with (DS_BITS_EQ, magnitude (plain (a)), ds_float_infinity (a.width)));
  return broken;
}

DsBits
ds_float_blur_zero (DsScope *scope, DsBits a, DsFlags flags)
{
  if (!(flags & DS_FLAG_NSZ))
    return a;
  return ds_bits_ite (ds_bits_is_zero (magnitude (plain (a))),
                      ds_bits_concat (ds_scope_choose (scope, 1), ds_bits_constant (a.width - 1, 0)), a);
}

/* An operation that gives a NaN may give any. */
static DsBits
with_any_nan (DsScope *scope, DsBits result)
{
  return ds_bits_binary (DS_BITS_ANY_NAN, result, ds_scope_choose (scope, result.width));
}

gboolean
ds_lane_convert_float (DsScope *scope, DsLane *lane, DsType from, DsType to)
{
  if (!ds_float_has_meaning (from) || !ds_float_has_meaning (to))
    return FALSE;
  if (lane->bits.width != ds_type_lane_bits (to))
    lane->bits =
        with_any_nan (scope, ds_bits_unary (DS_BITS_FCONVERT, ds_type_lane_bits (to), lane->bits));
  return TRUE;
}

static DsBits
calculate (const DsLaneOp *op, DsBitsOp kind, guint n_operands)
{
  DsBits operands[] = { op->a, op->b, op->c };
  return with_any_nan (op->scope, ds_bits_apply (kind, op->width, operands, n_operands));
}

/* Of two zeros, either may be the result. */
static DsBits
pick_number (const DsLaneOp *op, gboolean larger)
{
  DsBits b_wins = larger ? ds_float_less (op->a, op->b) : ds_float_less (op->b, op->a);
  b_wins = ds_bits_or (b_wins,
                       ds_bits_and (ds_float_equal (op->a, op->b), ds_scope_choose (op->scope, 1)));
  b_wins = ds_bits_or (b_wins, ds_bits_is_nan (plain (op->a)));
  return with_any_nan (op->scope, ds_bits_ite (b_wins, plain (op->b), plain (op->a)));
}

static DsBits
round_to_narrower (DsLaneOp *op)
{
  DsBits result = calculate (op, DS_BITS_FCONVERT, 1);
  if (ds_bits_is (op->b, 1))
    {
      DsBits back = ds_bits_unary (DS_BITS_FCONVERT, op->a.width, result);
      op->poison = ds_bits_or (
          op->poison, ds_bits_and (ordered (op->a, op->a), ds_bits_ne (back, plain (op->a))));
    }
  return result;
}

static DsBits
round_in_register (const DsLaneOp *op)
{
  DsLane lane = ds_lane_of (op->a);
  DsType narrow = (DsType) op->operands[1].leaf->value;
  return ds_lane_convert_float (op->scope, &lane, op->form->types[0], narrow)
                 && ds_lane_convert_float (op->scope, &lane, narrow, op->form->types[0])
             ? lane.bits
             : DS_NO_MEANING;
}

static DsBits
convert_to_integer (DsLaneOp *op, gboolean is_signed)
{
  DsType type = ds_type_element (op->operands[0].type);
  double end = ldexp (1, (int) op->width - is_signed);
  /* The largest float that is too low: 1 below the lowest integer, or else the float before it. */
  DsWord too_low = ds_float_to_bits (is_signed ? -end - 1 : -1, type);
  too_low += is_signed && too_low == ds_float_to_bits (-end, type);
  DsBits fits = ds_bits_and (
      ds_float_less (ds_bits_constant (op->a.width, too_low), op->a),
      ds_float_less (op->a, ds_bits_constant (op->a.width, ds_float_to_bits (end, type))));
  op->poison = ds_bits_or (op->poison, ds_bits_not (fits));
  return ds_bits_unary (DS_BITS_FLOAT_TO_INT, op->width, op->a);
}

static DsBits
apply_arithmetic (DsLaneOp *op)
{
  switch (op->form->op)
    {
    case DS_OP_FADD:
      return calculate (op, DS_BITS_FADD, 2);
    case DS_OP_FSUB:
      return calculate (op, DS_BITS_FSUB, 2);
    case DS_OP_FMUL:
      return calculate (op, DS_BITS_FMUL, 2);
    case DS_OP_FDIV:
      return calculate (op, DS_BITS_FDIV, 2);
    case DS_OP_FREM:
      return calculate (op, DS_BITS_FREM, 2);
    case DS_OP_FMA:
      return calculate (op, DS_BITS_FMA, 3);
    case DS_OP_FSQRT:
      return calculate (op, DS_BITS_FSQRT, 1);
    case DS_OP_FFLOOR:
      return calculate (op, DS_BITS_FFLOOR, 1);
    case DS_OP_FCEIL:
      return calculate (op, DS_BITS_FCEIL, 1);
    case DS_OP_FTRUNC:
      return calculate (op, DS_BITS_FTRUNC, 1);
    case DS_OP_FMINNUM:
    case DS_OP_FMAXNUM:
      return pick_number (op, op->form->op == DS_OP_FMAXNUM);
    case DS_OP_FP_EXTEND:
      return calculate (op, DS_BITS_FCONVERT, 1);
    case DS_OP_FP_ROUND:
      return round_to_narrower (op);
    case DS_OP_FP_ROUND_INREG:
      return round_in_register (op);
    case DS_OP_SINT_TO_FP:
      return ds_bits_unary (DS_BITS_SINT_TO_FLOAT, op->width, op->a);
    case DS_OP_UINT_TO_FP:
      DS_POISON_IF (op, DS_FLAG_NNEG, ds_bits_sign (op->a));
      return ds_bits_unary (DS_BITS_UINT_TO_FLOAT, op->width, op->a);
    case DS_OP_FP_TO_SINT:
    case DS_OP_FP_TO_UINT:
      return convert_to_integer (op, op->form->op == DS_OP_FP_TO_SINT);
    default:
      return DS_NO_MEANING;
    }
}

/* A ppcf128 is two doubles, each with a sign. */
static gboolean
has_one_sign (DsType type)
{
  return ds_type_kind (type) == DS_KIND_FLOAT || ds_type_lane_bits (type) == 16;
}

static DsBits
apply_to_sign (const DsLaneOp *op)
{
  if (!has_one_sign (op->form->types[0]))
    return DS_NO_MEANING;
  if (op->form->op == DS_OP_FNEG)
    return ds_bits_with (DS_BITS_XOR, op->a, ds_word_sign_bit (op->width));
  if (op->form->op == DS_OP_FABS)
    return ds_bits_zext (magnitude (op->a), op->width);
  return has_one_sign (op->operands[1].type)
             ? ds_bits_concat (ds_bits_sign (op->b), magnitude (op->a))
             : DS_NO_MEANING;
}

static DsBits
apply_flags (DsLaneOp *op, DsBits result)
{
  const DsBits lanes[] = { op->a, op->b, op->c };
  for (guint i = 0; i < G_N_ELEMENTS (lanes); i++)
    if (lanes[i].width && ds_float_has_meaning (op->operands[i].type))
      op->poison = ds_bits_or (op->poison, ds_float_breaks_flags (lanes[i], op->flags));
  if (!ds_float_has_meaning (op->form->types[0]))
    return result;
  op->poison = ds_bits_or (op->poison, ds_float_breaks_flags (result, op->flags));
  return ds_float_blur_zero (op->scope, result, op->flags);
}

DsBits
ds_float_apply (DsLaneOp *op)
{
  DsOpcode opcode = op->form->op;
  DsType from = op->operands[0].type;
  DsType to = op->form->types[0];
  DsBits result = DS_NO_MEANING;
  /* In these alone, the sign of an operand that is zero changes more than that of a zero. */
  if (opcode == DS_OP_FDIV || opcode == DS_OP_FCOPYSIGN)
    op->b = ds_float_blur_zero (op->scope, op->b, op->flags);
  if (opcode == DS_OP_FNEG || opcode == DS_OP_FABS || opcode == DS_OP_FCOPYSIGN)
    result = apply_to_sign (op);
  else if ((ds_type_is_integer (from) || ds_float_has_meaning (from))
           && (ds_type_is_integer (to) || ds_float_has_meaning (to)))
    result = apply_arithmetic (op);
  return result.width ? apply_flags (op, result) : result;
}
