/* The meaning of the float opcodes. */
#include "core/semantics/formula.h"
#include "core/semantics/lanewise.h"

#define F16 DS_TYPE_MAKE (DS_KIND_FLOAT, 16)
#define BF16 DS_TYPE_MAKE (DS_KIND_OTHER_FLOAT, 16)

/* The bits of the mask of is_fpclass. The classes of positive numbers mirror the negative ones. */
enum
{
  CLASS_SIGNALLING,
  CLASS_QUIET,
  CLASS_NEGATIVE_INFINITY,
  CLASS_POSITIVE_INFINITY = 9,
};

DsBits
ds_float_magnitude (DsBits a)
{
  return ds_bits_extract (a, 0, a.width - 1);
}

DsBits
ds_float_plain (DsBits a)
{
  return ds_bits_match (a, DS_BITS_ANY_NAN) ? a.term->operands[0] : a;
}

static DsBits
is_nan (DsBits a)
{
  return ds_bits_is_nan (ds_float_plain (a));
}

static DsBits
is_signalling (DsBits a)
{
  return ds_bits_and (is_nan (a),
                      ds_bits_not (ds_bits_extract (a, ds_float_digits (a.width) - 1, 1)));
}

static DsBits
is_infinite (DsBits a)
{
  return ds_bits_with (DS_BITS_EQ, ds_float_magnitude (ds_float_plain (a)),
                       ds_float_infinity (a.width));
}

static DsBits
ordered (DsBits a, DsBits b)
{
  return ds_bits_not (ds_bits_or (is_nan (a), is_nan (b)));
}

/* A signed integer that sorts as the float does, and is 0 for both zeros. */
static DsBits
rank (DsBits a)
{
  DsBits size = ds_bits_zext (ds_float_magnitude (ds_float_plain (a)), a.width);
  return ds_bits_ite (ds_bits_sign (ds_float_plain (a)), ds_bits_negate (size), size);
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
  DsBits broken = flags & DS_FLAG_NNAN ? is_nan (a) : ds_bits_truth (FALSE);
  return flags & DS_FLAG_NINF ? ds_bits_or (broken, is_infinite (a)) : broken;
}

/* @a, but with either sign if it is a zero and @flags has nsz. */
static DsBits
blur_zero (DsScope *scope, DsBits a, DsFlags flags)
{
  if (!(flags & DS_FLAG_NSZ))
    return a;
  return ds_bits_ite (
      ds_bits_is_zero (ds_float_magnitude (ds_float_plain (a))),
      ds_bits_concat (ds_scope_choose (scope, 1), ds_bits_constant (a.width - 1, 0)), a);
}

static DsBits
is_of_class (DsBits a, DsWord mask)
{
  DsBits size = ds_float_magnitude (ds_float_plain (a));
  DsBits is_small = ds_bits_below (size, (DsWord) 1 << ds_float_digits (a.width));
  const DsBits sizes[] = {
    is_infinite (a),
    ds_bits_and (ds_bits_below (size, ds_float_infinity (a.width)), ds_bits_not (is_small)),
    ds_bits_and (is_small, ds_bits_is_nonzero (size)),
    ds_bits_is_zero (size),
  };
  DsBits truth = ds_bits_and (is_nan (a), ds_bits_ite (is_signalling (a),
                                                       ds_bits_truth (mask >> CLASS_SIGNALLING & 1),
                                                       ds_bits_truth (mask >> CLASS_QUIET & 1)));
  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      DsBits is_listed = ds_bits_ite (ds_bits_sign (ds_float_plain (a)),
                                      ds_bits_truth (mask >> (CLASS_NEGATIVE_INFINITY + i) & 1),
                                      ds_bits_truth (mask >> (CLASS_POSITIVE_INFINITY - i) & 1));
      truth = ds_bits_or (truth, ds_bits_and (sizes[i], is_listed));
    }
  return truth;
}

static DsBits
round_result (const DsLaneOp *op, DsBits number)
{
  return ds_float_round (op->scope, number, op->form->types[0]);
}

/* An f32 has over twice the digits of a bf16, so rounding twice does no harm, but to an fma. */
static DsBits
calculate (const DsLaneOp *op, DsBitsOp kind, guint n_operands)
{
  DsBits operands[] = { op->a, op->b, op->c };
  if (kind == DS_BITS_FMA && ds_type_element (op->form->types[0]) == BF16)
    return DS_NO_MEANING;
  return round_result (op, ds_bits_apply (kind, op->a.width, operands, n_operands));
}

static DsBits
multiply_then_add (const DsLaneOp *op)
{
  return round_result (op, ds_bits_binary (DS_BITS_FADD, calculate (op, DS_BITS_FMUL, 2), op->c));
}

static DsBits
fuse_or_not (const DsLaneOp *op)
{
  DsBits fused = calculate (op, DS_BITS_FMA, 3);
  if (fused.width == 0)
    return fused;
  DsBits apart = multiply_then_add (op);
  return round_result (op, ds_bits_ite (ds_scope_choose (op->scope, 1), ds_float_plain (fused),
                                        ds_float_plain (apart)));
}

/* @is_sloppy: whether either of two zeros may win. @spreads: whether a NaN does. */
static DsBits
pick_number (const DsLaneOp *op, gboolean larger, DsBits is_sloppy, DsBits spreads)
{
  DsBits a = ds_float_plain (op->a);
  DsBits b = ds_float_plain (op->b);
  DsBits wins_tie =
      ds_bits_ite (is_sloppy, ds_scope_choose (op->scope, 1), ds_bits_sign (larger ? a : b));
  DsBits b_wins = ds_bits_or (larger ? ds_float_less (a, b) : ds_float_less (b, a),
                              ds_bits_and (ds_float_equal (a, b), wins_tie));
  DsBits picked = ds_bits_ite (ds_bits_or (b_wins, is_nan (a)), b, a);
  return round_result (
      op, ds_bits_ite (spreads, ds_bits_constant (a.width, ds_float_nan (a.width)), picked));
}

/* Up to LLVM 20, fminnum ignores any NaN and the sign of a zero. Later documents say otherwise, and
 * not all targets follow them. Any operation may take a signalling NaN for a quiet one. */
static DsBits
pick_as_disputed (const DsLaneOp *op, gboolean larger, gboolean is_ieee)
{
  guint release = op->scope->release;
  DsBits is_new = release > 0 && release <= 20 && !is_ieee
                      ? ds_bits_truth (FALSE)
                      : ds_scope_dispute (op->scope, DS_DISPUTE_MINNUM, is_ieee);
  DsBits signals = ds_bits_and (ds_bits_or (is_signalling (op->a), is_signalling (op->b)),
                                is_ieee ? ds_bits_truth (TRUE) : ds_scope_choose (op->scope, 1));
  return pick_number (op, larger, is_ieee ? ds_bits_truth (FALSE) : ds_bits_not (is_new),
                      ds_bits_and (is_new, signals));
}

static DsBits
round_to_narrower (DsLaneOp *op)
{
  DsBits result = round_result (op, op->a);
  if (ds_bits_is (op->b, 1))
    {
      DsBits back = ds_float_plain (ds_float_round (op->scope, result, op->operands[0].type));
      op->poison = ds_bits_or (op->poison, ds_bits_and (ordered (op->a, op->a),
                                                        ds_bits_ne (back, ds_float_plain (op->a))));
    }
  return result;
}

static DsBits
round_in_register (const DsLaneOp *op)
{
  DsType narrow = (DsType) op->operands[1].leaf->value;
  return ds_float_has_meaning (narrow)
             ? round_result (op, ds_float_round (op->scope, op->a, narrow))
             : DS_NO_MEANING;
}

static DsBits
widen_half (const DsLaneOp *op, DsType half)
{
  if (!ds_type_is_integer (op->operands[0].type) || op->a.width < 16)
    return DS_NO_MEANING;
  return round_result (op,
                       ds_float_unpack (ds_lane_of (ds_bits_extract (op->a, 0, 16)), half).bits);
}

static DsBits
narrow_to_half (const DsLaneOp *op, DsType half)
{
  if (!ds_type_is_integer (op->form->types[0]))
    return DS_NO_MEANING;
  DsLane lane = ds_lane_of (ds_float_pack (ds_float_round (op->scope, op->a, half), half));
  return ds_lane_resize (op->scope, lane, op->width, DS_EXTENSION_ANY).bits;
}

/* x86's lowering counts on the bits that the processor gives for poison: the lowest integer. */
static DsBits
convert_to_integer (DsLaneOp *op, gboolean is_signed)
{
  const DsArchitecture *architecture = op->scope->architecture;
  DsBits fits = ds_float_fits (op->a, op->width, is_signed);
  DsBits result = ds_bits_unary (DS_BITS_FLOAT_TO_INT, op->width, op->a);
  op->poison = ds_bits_or (op->poison, ds_bits_not (fits));
  if (!is_signed || !architecture || strcmp (architecture->family, "X86") != 0)
    return result;
  return ds_bits_ite (fits, result, ds_bits_constant (op->width, ds_word_sign_bit (op->width)));
}

static DsBits
round_to_integer (const DsLaneOp *op, DsBitsOp rounding)
{
  DsBits whole = ds_bits_unary (rounding, op->a.width, op->a);
  return ds_bits_ite (ds_float_fits (whole, op->width, TRUE),
                      ds_bits_unary (DS_BITS_FLOAT_TO_INT, op->width, whole),
                      ds_scope_choose (op->scope, op->width));
}

static DsBits
saturate_to_integer (const DsLaneOp *op, gboolean is_signed)
{
  guint width = ds_type_lane_bits ((DsType) op->operands[1].leaf->value);
  if (width == 0 || width > op->width)
    return DS_NO_MEANING;
  DsWord largest = ds_word_mask (width - is_signed);
  DsBits limit = ds_bits_ite (ds_bits_sign (ds_float_plain (op->a)),
                              ds_bits_constant (op->width, is_signed ? ~largest : 0),
                              ds_bits_constant (op->width, largest));
  return ds_bits_ite (ds_float_fits (op->a, width, is_signed),
                      ds_bits_unary (DS_BITS_FLOAT_TO_INT, op->width, op->a),
                      ds_bits_ite (is_nan (op->a), ds_bits_constant (op->width, 0), limit));
}

static DsBits
split_off_fraction (DsLaneOp *op)
{
  DsBits whole = calculate (op, DS_BITS_FTRUNC, 1);
  DsBits rest = ds_bits_ite (is_infinite (op->a), ds_bits_constant (op->a.width, 0),
                             ds_bits_binary (DS_BITS_FSUB, op->a, whole));
  op->second = ds_float_pack (whole, op->form->types[1]);
  return round_result (op, ds_bits_concat (ds_bits_sign (op->a), ds_float_magnitude (rest)));
}

/* A function of the C library: equal operands give equal results, and that is all we say. */
static DsBits
call_library (const DsLaneOp *op, DsOpcode function, guint width)
{
  DsBits arguments[] = { ds_float_plain (op->a), op->b };
  if (op->b.width)
    arguments[1] =
        ds_type_is_float (op->operands[1].type) ? ds_float_plain (op->b) : ds_bits_sext (op->b, 64);
  guint64 key = ds_key_mix_text (ds_type_element (op->operands[0].type), ds_opcode_name (function));
  return op->scope->guess (op->scope, ds_key_mix (key, width), width, arguments,
                           op->b.width ? 2 : 1);
}

static DsBits
apply_library (DsLaneOp *op)
{
  DsOpcode opcode = op->form->op;
  if (!op->scope->guess)
    return DS_NO_MEANING;
  if (opcode == DS_OP_FFREXP)
    op->second = ds_bits_sext (call_library (op, opcode, 17), ds_datum_width (op->form->types[1]));
  if (opcode == DS_OP_FSINCOS)
    op->second = ds_float_pack (round_result (op, call_library (op, DS_OP_FCOS, op->a.width)),
                                op->form->types[1]);
  return round_result (
      op, call_library (op, opcode == DS_OP_FSINCOS ? DS_OP_FSIN : opcode, op->a.width));
}

static DsBits
apply_conversion (DsLaneOp *op)
{
  DsOpcode opcode = op->form->op;
  switch (opcode)
    {
    case DS_OP_FP_EXTEND:
    case DS_OP_FCANONICALIZE:
      return round_result (op, op->a);
    case DS_OP_FP_ROUND:
      return round_to_narrower (op);
    case DS_OP_FP_ROUND_INREG:
      return round_in_register (op);
    case DS_OP_FP16_TO_FP:
    case DS_OP_BF16_TO_FP:
      return widen_half (op, opcode == DS_OP_FP16_TO_FP ? F16 : BF16);
    case DS_OP_FP_TO_FP16:
    case DS_OP_FP_TO_BF16:
      return narrow_to_half (op, opcode == DS_OP_FP_TO_FP16 ? F16 : BF16);
    case DS_OP_SINT_TO_FP:
      return ds_float_from_integer (op->a, TRUE, op->form->types[0]);
    case DS_OP_UINT_TO_FP:
      DS_POISON_IF (op, DS_FLAG_NNEG, ds_bits_sign (op->a));
      return ds_float_from_integer (op->a, FALSE, op->form->types[0]);
    case DS_OP_FP_TO_SINT:
    case DS_OP_FP_TO_UINT:
      return convert_to_integer (op, opcode == DS_OP_FP_TO_SINT);
    case DS_OP_FP_TO_SINT_SAT:
    case DS_OP_FP_TO_UINT_SAT:
      return saturate_to_integer (op, opcode == DS_OP_FP_TO_SINT_SAT);
    case DS_OP_LRINT:
    case DS_OP_LLRINT:
      return round_to_integer (op, DS_BITS_FROUNDEVEN);
    case DS_OP_LROUND:
    case DS_OP_LLROUND:
      return round_to_integer (op, DS_BITS_FROUND);
    case DS_OP_IS_FPCLASS:
      return op->b.term ? DS_NO_MEANING : is_of_class (op->a, op->b.value);
    case DS_OP_ASSERT_NO_FPCLASS:
      op->poison = ds_bits_or (op->poison, is_of_class (op->a, op->b.value));
      return op->a;
    default:
      return apply_library (op);
    }
}

static DsBits
apply_arithmetic (DsLaneOp *op)
{
  DsOpcode opcode = op->form->op;
  DsBits never = ds_bits_truth (FALSE);
  switch (opcode)
    {
    case DS_OP_FADD:
      return calculate (op, DS_BITS_FADD, 2);
    case DS_OP_FSUB:
      return calculate (op, DS_BITS_FSUB, 2);
    case DS_OP_FMUL:
      return calculate (op, DS_BITS_FMUL, 2);
    case DS_OP_FDIV:
      /* Here and in fcopysign, the sign of a zero changes more than the sign of a zero. */
      op->b = blur_zero (op->scope, op->b, op->flags);
      return calculate (op, DS_BITS_FDIV, 2);
    case DS_OP_FREM:
      return calculate (op, DS_BITS_FREM, 2);
    case DS_OP_FMA:
      return calculate (op, DS_BITS_FMA, 3);
    case DS_OP_FMAD:
      return multiply_then_add (op);
    case DS_OP_FMULADD:
      return fuse_or_not (op);
    case DS_OP_FSQRT:
      return calculate (op, DS_BITS_FSQRT, 1);
    case DS_OP_FFLOOR:
      return calculate (op, DS_BITS_FFLOOR, 1);
    case DS_OP_FCEIL:
      return calculate (op, DS_BITS_FCEIL, 1);
    case DS_OP_FTRUNC:
      return calculate (op, DS_BITS_FTRUNC, 1);
    case DS_OP_FROUND:
      return calculate (op, DS_BITS_FROUND, 1);
    case DS_OP_FRINT:
    case DS_OP_FNEARBYINT:
    case DS_OP_FROUNDEVEN:
      return calculate (op, DS_BITS_FROUNDEVEN, 1);
    case DS_OP_FMODF:
      return split_off_fraction (op);
    case DS_OP_FMINNUM:
    case DS_OP_FMAXNUM:
      return pick_as_disputed (op, opcode == DS_OP_FMAXNUM, FALSE);
    case DS_OP_FMINNUM_IEEE:
    case DS_OP_FMAXNUM_IEEE:
      return pick_as_disputed (op, opcode == DS_OP_FMAXNUM_IEEE, TRUE);
    case DS_OP_FMINIMUM:
    case DS_OP_FMAXIMUM:
      return pick_number (op, opcode == DS_OP_FMAXIMUM, never,
                          ds_bits_not (ordered (op->a, op->b)));
    case DS_OP_FMINIMUMNUM:
    case DS_OP_FMAXIMUMNUM:
      return pick_number (op, opcode == DS_OP_FMAXIMUMNUM, never, never);
    default:
      return apply_conversion (op);
    }
}

/* Runs @op on the numbers of its floats. */
static DsBits
apply_to_numbers (DsLaneOp *op)
{
  DsBits *const inputs[] = { &op->a, &op->b, &op->c };
  DsLane lanes[G_N_ELEMENTS (inputs)];
  for (guint i = 0; i < G_N_ELEMENTS (inputs); i++)
    {
      lanes[i] = ds_lane_of (*inputs[i]);
      if (inputs[i]->width == 0 || !ds_type_is_float (op->operands[i].type))
        continue;
      DsLane number = ds_float_unpack (lanes[i], op->operands[i].type);
      *inputs[i] = number.bits;
      op->poison = ds_bits_or (op->poison, number.poison);
    }
  DsBits result = apply_arithmetic (op);
  for (guint i = 0; i < G_N_ELEMENTS (inputs); i++)
    *inputs[i] = lanes[i].bits;
  return result.width && ds_type_is_float (op->form->types[0])
             ? ds_float_pack (result, op->form->types[0])
             : result;
}

static DsBits
apply_to_bits (DsLaneOp *op)
{
  switch (op->form->op)
    {
    case DS_OP_FNEG:
      return ds_bits_with (DS_BITS_XOR, op->a, ds_word_sign_bit (op->width));
    case DS_OP_FABS:
      return ds_bits_zext (ds_float_magnitude (op->a), op->width);
    case DS_OP_FCOPYSIGN:
      return ds_bits_concat (ds_bits_sign (blur_zero (op->scope, op->b, op->flags)),
                             ds_float_magnitude (op->a));
    case DS_OP_FGETSIGN:
      return ds_bits_zext (ds_bits_sign (op->a), op->width);
    default:
      return apply_to_numbers (op);
    }
}

DsLane
ds_float_obey_flags (DsScope *scope, DsLane lane, DsType type, DsFlags flags)
{
  DsBits broken = ds_float_breaks_flags (ds_float_unpack (lane, type).bits, flags);
  return (DsLane){ blur_zero (scope, lane.bits, flags), ds_bits_or (lane.poison, broken) };
}

DsBits
ds_float_apply (DsLaneOp *op)
{
  const DsBits inputs[] = { op->a, op->b, op->c };
  DsType to = op->form->types[0];
  for (guint i = 0; i < G_N_ELEMENTS (inputs); i++)
    {
      DsType type = inputs[i].width ? op->operands[i].type : DS_TYPE_NONE;
      if (!ds_type_is_float (type))
        continue;
      if (!ds_float_has_meaning (type))
        return DS_NO_MEANING;
      op->poison = ds_float_obey_flags (op->scope, (DsLane){ inputs[i], op->poison }, type,
                                        op->flags & ~DS_FLAG_NSZ)
                       .poison;
    }
  if (ds_type_is_float (to) && !ds_float_has_meaning (to))
    return DS_NO_MEANING;
  DsBits result = apply_to_bits (op);
  if (result.width == 0 || !ds_type_is_float (to))
    return result;
  DsLane lane = ds_float_obey_flags (op->scope, (DsLane){ result, op->poison }, to, op->flags);
  op->poison = lane.poison;
  return lane.bits;
}
