/* MPFR computes with digits to spare, rounding towards zero. The last digit then notes whether
 * anything was lost, so that one more rounding, to the format, gives what IEEE 754 asks for. */
#include "core/semantics/wide-float.h"

#include <stdint.h>

#include <mpfr.h>

#define SPARE_DIGITS 120

static void
set_word (mpfr_t number, gboolean is_negative, DsWord word, long exponent)
{
  MPFR_DECL_INIT (low, 64);
  mpfr_set_uj_2exp (low, (guint64) word, exponent, MPFR_RNDZ);
  mpfr_set_uj_2exp (number, (guint64) (word >> 64), exponent + 64, MPFR_RNDZ);
  mpfr_add (number, number, low, MPFR_RNDZ);
  mpfr_setsign (number, number, is_negative, MPFR_RNDZ);
}

/* The whole part of @number times 2^@exponent, without its sign. That must be below 2^128. */
static DsWord
get_word (const mpfr_t number, long exponent)
{
  MPFR_DECL_INIT (rest, DS_WORD_BITS);
  mpfr_abs (rest, number, MPFR_RNDZ);
  mpfr_mul_2si (rest, rest, exponent - 64, MPFR_RNDZ);
  DsWord high = mpfr_get_uj (rest, MPFR_RNDZ);
  mpfr_frac (rest, rest, MPFR_RNDZ);
  mpfr_mul_2si (rest, rest, 64, MPFR_RNDZ);
  return high << 64 | mpfr_get_uj (rest, MPFR_RNDZ);
}

static void
set_float (mpfr_t number, DsBits bits)
{
  guint digits = ds_float_digits (bits.width);
  gboolean is_negative = ds_bits_sign (bits).value != 0;
  DsWord size = bits.value & ds_word_mask (bits.width - 1);
  long exponent = (long) (size >> digits);
  if (size > ds_float_infinity (bits.width))
    mpfr_set_nan (number);
  else if (size == ds_float_infinity (bits.width))
    mpfr_set_inf (number, is_negative ? -1 : 1);
  else
    set_word (number, is_negative,
              (size & ds_word_mask (digits)) | (DsWord) (exponent > 0) << digits,
              MAX (exponent, 1) - ds_float_bias (bits.width) - digits);
}

/* Rounds to nearest, and a tie to even. A carry out of the digits moves into the exponent. */
static DsWord
round_size (const mpfr_t number, gboolean is_inexact, guint width)
{
  long digits = ds_float_digits (width);
  long exponent = mpfr_get_exp (number) - 1 + ds_float_bias (width);
  if (exponent > 2L * ds_float_bias (width))
    return ds_float_infinity (width);
  DsWord all = get_word (number, SPARE_DIGITS - mpfr_get_exp (number)) | (is_inexact != FALSE);
  long dropped = SPARE_DIGITS - 1 - digits + MAX (0, 1 - exponent);
  if (dropped > SPARE_DIGITS)
    return 0;
  DsWord kept = (all + ds_word_mask (dropped - 1) + (all >> dropped & 1)) >> dropped;
  return ((DsWord) MAX (exponent - 1, 0) << digits) + kept;
}

static DsWord
get_float (const mpfr_t number, gboolean is_inexact, guint width)
{
  DsWord sign = mpfr_signbit (number) ? ds_word_sign_bit (width) : 0;
  if (mpfr_nan_p (number))
    return ds_float_nan (width);
  if (mpfr_inf_p (number))
    return sign | ds_float_infinity (width);
  return mpfr_zero_p (number) ? sign : sign | round_size (number, is_inexact, width);
}

static DsWord
get_integer (const mpfr_t number)
{
  if (!mpfr_regular_p (number) || mpfr_get_exp (number) > DS_WORD_BITS)
    return 0;
  return mpfr_signbit (number) ? -get_word (number, 0) : get_word (number, 0);
}

/* Returns: whether digits were lost. */
static gboolean
calculate (mpfr_t result, DsBitsOp op, const mpfr_t a, const DsBits *operands)
{
  static int (*const binaries[]) (mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t) = {
    [DS_BITS_FADD] = mpfr_add, [DS_BITS_FSUB] = mpfr_sub,  [DS_BITS_FMUL] = mpfr_mul,
    [DS_BITS_FDIV] = mpfr_div, [DS_BITS_FREM] = mpfr_fmod,
  };
  MPFR_DECL_INIT (b, DS_WORD_BITS);
  MPFR_DECL_INIT (c, DS_WORD_BITS);
  switch (op)
    {
    case DS_BITS_FADD:
    case DS_BITS_FSUB:
    case DS_BITS_FMUL:
    case DS_BITS_FDIV:
    case DS_BITS_FREM:
      set_float (b, operands[1]);
      return binaries[op](result, a, b, MPFR_RNDZ) != 0;
    case DS_BITS_FMA:
      set_float (b, operands[1]);
      set_float (c, operands[2]);
      return mpfr_fma (result, a, b, c, MPFR_RNDZ) != 0;
    case DS_BITS_FSQRT:
      return mpfr_sqrt (result, a, MPFR_RNDZ) != 0;
    case DS_BITS_FFLOOR:
      return mpfr_rint_floor (result, a, MPFR_RNDZ) != 0;
    case DS_BITS_FCEIL:
      return mpfr_rint_ceil (result, a, MPFR_RNDZ) != 0;
    case DS_BITS_FTRUNC:
      return mpfr_rint_trunc (result, a, MPFR_RNDZ) != 0;
    case DS_BITS_FROUND:
      return mpfr_rint_round (result, a, MPFR_RNDZ) != 0;
    case DS_BITS_FROUNDEVEN:
      return mpfr_rint_roundeven (result, a, MPFR_RNDZ) != 0;
    default:
      return mpfr_set (result, a, MPFR_RNDZ) != 0;
    }
}

DsWord
ds_wide_float_compute (DsBitsOp op, guint width, const DsBits *operands)
{
  MPFR_DECL_INIT (a, DS_WORD_BITS);
  MPFR_DECL_INIT (result, SPARE_DIGITS);
  gboolean is_negative = op == DS_BITS_SINT_TO_FLOAT && ds_bits_sign (operands[0]).value;
  if (op == DS_BITS_SINT_TO_FLOAT || op == DS_BITS_UINT_TO_FLOAT)
    set_word (a, is_negative, (is_negative ? ds_bits_negate (operands[0]) : operands[0]).value, 0);
  else
    set_float (a, operands[0]);
  if (op == DS_BITS_FLOAT_TO_INT)
    return get_integer (a);
  gboolean is_inexact = calculate (result, op, a, operands);
  /* The remainder keeps numbers in a pool, which would be lost with the thread. */
  mpfr_free_cache2 (MPFR_FREE_LOCAL_CACHE);
  return get_float (result, is_inexact, width);
}
