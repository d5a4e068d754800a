/* The operations of bits.h on constants. */
#include "core/dag/form.h"
#include "core/semantics/wide-float.h"

#include <math.h>

static DsWord
multiply_high (DsWord a, DsWord b, guint width)
{
  if (width <= 64)
    return a * b >> width;
  DsWord low = (DsWord) (guint64) a * (guint64) b;
  DsWord first = (a >> 64) * (guint64) b + (low >> 64);
  DsWord second = (b >> 64) * (guint64) a + (guint64) first;
  DsWord high = (a >> 64) * (b >> 64) + (first >> 64) + (second >> 64);
  return ds_word_shl (high, DS_WORD_BITS - width) | ds_word_shr (a * b, width);
}

static gboolean
is_negative (DsBits a)
{
  return (a.value & ds_word_sign_bit (a.width)) != 0;
}

static DsWord
magnitude (DsBits a)
{
  return is_negative (a) ? -a.value & ds_word_mask (a.width) : a.value;
}

static DsWord
quotient (DsWord a, DsWord b)
{
  return b ? a / b : ~(DsWord) 0;
}

static DsWord
rest (DsWord a, DsWord b)
{
  return b ? a % b : a;
}

static DsWord
negate_if (gboolean negate, DsWord word)
{
  return negate ? -word : word;
}

static DsWord
compute_binary (DsBitsOp op, DsBits a, DsBits b)
{
  switch (op)
    {
    case DS_BITS_AND:
      return a.value & b.value;
    case DS_BITS_OR:
      return a.value | b.value;
    case DS_BITS_XOR:
      return a.value ^ b.value;
    case DS_BITS_ADD:
      return a.value + b.value;
    case DS_BITS_SUB:
      return a.value - b.value;
    case DS_BITS_MUL:
      return a.value * b.value;
    case DS_BITS_MULHU:
      return multiply_high (a.value, b.value, a.width);
    case DS_BITS_MULHS:
      return multiply_high (a.value, b.value, a.width) - (is_negative (a) ? b.value : 0)
             - (is_negative (b) ? a.value : 0);
    case DS_BITS_UDIV:
      return quotient (a.value, b.value);
    case DS_BITS_UREM:
      return rest (a.value, b.value);
    case DS_BITS_SDIV:
      return negate_if (is_negative (a) != is_negative (b),
                        quotient (magnitude (a), magnitude (b)));
    case DS_BITS_SREM:
      return negate_if (is_negative (a), rest (magnitude (a), magnitude (b)));
    case DS_BITS_SHL:
      return b.value < a.width ? a.value << b.value : 0;
    case DS_BITS_LSHR:
    case DS_BITS_EXTRACT:
      return b.value < a.width ? a.value >> b.value : 0;
    case DS_BITS_ASHR:
      return (DsWord) (ds_word_signed (a.value, a.width) >> MIN (b.value, a.width - 1));
    case DS_BITS_EQ:
      return a.value == b.value;
    case DS_BITS_ULT:
      return a.value < b.value;
    case DS_BITS_SLT:
      return ds_word_signed (a.value, a.width) < ds_word_signed (b.value, b.width);
    case DS_BITS_CONCAT:
      return a.value << b.width | b.value;
    case DS_BITS_ANY_NAN:
      return ds_bits_is_nan (a).value && ds_bits_is_nan (b).value ? b.value : a.value;
    default:
      g_assert_not_reached ();
    }
}

static double
number_of (DsBits a)
{
  return ds_float_from_bits (a.value, DS_TYPE_MAKE (DS_KIND_FLOAT, a.width));
}

/* A double has over twice a float's digits, so rounding a float operation's result twice does no
 * harm. Only fma and conversions from wide integers need care. */
static double
compute_number (DsBitsOp op, guint width, const DsBits *operands)
{
  DsSignedWord whole = ds_word_signed (operands[0].value, operands[0].width);
  double a = number_of (operands[0]);
  switch (op)
    {
    case DS_BITS_FADD:
      return a + number_of (operands[1]);
    case DS_BITS_FSUB:
      return a - number_of (operands[1]);
    case DS_BITS_FMUL:
      return a * number_of (operands[1]);
    case DS_BITS_FDIV:
      return a / number_of (operands[1]);
    case DS_BITS_FREM:
      return fmod (a, number_of (operands[1]));
    case DS_BITS_FMA:
      return width == 32 ? fmaf ((float) a, (float) number_of (operands[1]),
                                 (float) number_of (operands[2]))
                         : fma (a, number_of (operands[1]), number_of (operands[2]));
    case DS_BITS_FSQRT:
      return sqrt (a);
    case DS_BITS_FFLOOR:
      return floor (a);
    case DS_BITS_FCEIL:
      return ceil (a);
    case DS_BITS_FTRUNC:
      return trunc (a);
    case DS_BITS_FROUND:
      return round (a);
    case DS_BITS_FROUNDEVEN:
      return nearbyint (a);
    case DS_BITS_SINT_TO_FLOAT:
      return width == 32 ? (float) whole : (double) whole;
    case DS_BITS_UINT_TO_FLOAT:
      return width == 32 ? (float) operands[0].value : (double) operands[0].value;
    default:
      return a;
    }
}

static gboolean
is_host_float (guint width)
{
  return width == 32 || width == 64;
}

static DsWord
compute_unmasked (DsBitsOp op, guint width, const DsBits *operands)
{
  if (op == DS_BITS_ITE)
    return operands[operands[0].value ? 1 : 2].value;
  if (op == DS_BITS_SEXT)
    return (DsWord) ds_word_signed (operands[0].value, operands[0].width);
  if (op < DS_BITS_FADD)
    return compute_binary (op, operands[0], operands[1]);
  gboolean takes_integer = op == DS_BITS_SINT_TO_FLOAT || op == DS_BITS_UINT_TO_FLOAT;
  if (!(takes_integer || is_host_float (operands[0].width))
      || !(op == DS_BITS_FLOAT_TO_INT || is_host_float (width)))
    return ds_wide_float_compute (op, width, operands);

  double number = compute_number (op, width, operands);
  if (op == DS_BITS_FLOAT_TO_INT)
    return fabs (number) < 0x1p128 ? negate_if (number < 0, (DsWord) fabs (number)) : 0;
  return isnan (number) ? ds_float_nan (width)
                        : ds_float_to_bits (number, DS_TYPE_MAKE (DS_KIND_FLOAT, width));
}

DsWord
ds_bits_compute (DsBitsOp op, guint width, const DsBits *operands)
{
  return compute_unmasked (op, width, operands) & ds_word_mask (width);
}
