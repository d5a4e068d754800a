#include "core/semantics/bits.h"

#include "core/semantics/simplify.h"

DsBits
ds_bits_apply (DsBitsOp op, guint width, const DsBits *operands, guint n_operands)
{
  for (guint i = 0; i < n_operands; i++)
    if (operands[i].term)
      return ds_simplify (operands[i].term->formula, op, width, operands, n_operands);
  return (DsBits){ ds_bits_compute (op, width, operands), NULL, width };
}

DsBits
ds_bits_unary (DsBitsOp op, guint width, DsBits a)
{
  return ds_bits_apply (op, width, &a, 1);
}

DsBits
ds_bits_binary (DsBitsOp op, DsBits a, DsBits b)
{
  g_assert (a.width == b.width);
  gboolean compares = op == DS_BITS_EQ || op == DS_BITS_ULT || op == DS_BITS_SLT;
  return ds_bits_apply (op, compares ? 1 : a.width, (DsBits[]){ a, b }, 2);
}

DsBits
ds_bits_with (DsBitsOp op, DsBits a, DsWord constant)
{
  return ds_bits_binary (op, a, ds_bits_constant (a.width, constant));
}

DsBits
ds_bits_not (DsBits a)
{
  return ds_bits_with (DS_BITS_XOR, a, ~(DsWord) 0);
}

DsBits
ds_bits_negate (DsBits a)
{
  return ds_bits_sub (ds_bits_constant (a.width, 0), a);
}

DsBits
ds_bits_ne (DsBits a, DsBits b)
{
  return ds_bits_not (ds_bits_eq (a, b));
}

DsBits
ds_bits_is_zero (DsBits a)
{
  return ds_bits_with (DS_BITS_EQ, a, 0);
}

DsBits
ds_bits_sign (DsBits a)
{
  return ds_bits_extract (a, a.width - 1, 1);
}

DsBits
ds_bits_ite (DsBits condition, DsBits yes, DsBits no)
{
  g_assert (condition.width == 1 && yes.width == no.width);
  return ds_bits_apply (DS_BITS_ITE, yes.width, (DsBits[]){ condition, yes, no }, 3);
}

DsBits
ds_bits_extract (DsBits a, guint low, guint width)
{
  g_assert (width > 0 && low + width <= a.width);
  if (width == a.width)
    return a;
  return ds_bits_apply (DS_BITS_EXTRACT, width, (DsBits[]){ a, ds_bits_constant (8, low) }, 2);
}

DsBits
ds_bits_concat (DsBits high, DsBits low)
{
  g_assert (high.width + low.width <= DS_WORD_BITS);
  return ds_bits_apply (DS_BITS_CONCAT, high.width + low.width, (DsBits[]){ high, low }, 2);
}

DsBits
ds_bits_insert (DsBits a, guint low, DsBits part)
{
  guint end = low + part.width;
  if (low > 0)
    part = ds_bits_concat (part, ds_bits_extract (a, 0, low));
  return end < a.width ? ds_bits_concat (ds_bits_extract (a, end, a.width - end), part) : part;
}

DsBits
ds_bits_zext (DsBits a, guint width)
{
  if (!a.term)
    return ds_bits_constant (width, a.value);
  return width <= a.width ? ds_bits_extract (a, 0, width)
                          : ds_bits_concat (ds_bits_constant (width - a.width, 0), a);
}

DsBits
ds_bits_sext (DsBits a, guint width)
{
  return width <= a.width ? ds_bits_extract (a, 0, width) : ds_bits_unary (DS_BITS_SEXT, width, a);
}

DsBits
ds_bits_below (DsBits a, DsWord limit)
{
  return limit > ds_word_mask (a.width) ? ds_bits_truth (TRUE)
                                        : ds_bits_with (DS_BITS_ULT, a, limit);
}

DsBits
ds_bits_count_ones (DsBits a)
{
  if (!a.term)
    return ds_bits_constant (a.width, ds_word_count_ones (a.value));
  guint count_width = ds_word_length (a.width);
  DsBits count = ds_bits_constant (count_width, 0);
  for (guint i = 0; i < a.width; i++)
    count = ds_bits_add (count, ds_bits_zext (ds_bits_extract (a, i, 1), count_width));
  return ds_bits_zext (count, a.width);
}

/* The set bit that is looked at last decides the count. */
static DsBits
count_zeros (DsBits a, gboolean leading)
{
  if (!a.term)
    return ds_bits_constant (
        a.width, (leading ? ds_word_leading_zeros : ds_word_trailing_zeros) (a.value, a.width));
  guint count_width = ds_word_length (a.width);
  DsBits count = ds_bits_constant (count_width, a.width);
  for (guint zeros = a.width; zeros-- > 0;)
    count = ds_bits_ite (ds_bits_extract (a, leading ? a.width - 1 - zeros : zeros, 1),
                         ds_bits_constant (count_width, zeros), count);
  return ds_bits_zext (count, a.width);
}

DsBits
ds_bits_leading_zeros (DsBits a)
{
  return count_zeros (a, TRUE);
}

DsBits
ds_bits_trailing_zeros (DsBits a)
{
  return count_zeros (a, FALSE);
}

DsBits
ds_bits_reverse (DsBits a, guint unit)
{
  DsBits reversed = ds_bits_extract (a, 0, unit);
  for (guint low = unit; low < a.width; low += unit)
    reversed = ds_bits_concat (reversed, ds_bits_extract (a, low, unit));
  return reversed;
}

guint
ds_float_digits (guint width)
{
  switch (width)
    {
    case 16:
      return 10;
    case 32:
      return 23;
    case 64:
      return 52;
    default:
      return width - 16;
    }
}

int
ds_float_bias (guint width)
{
  return (1 << (width - ds_float_digits (width) - 2)) - 1;
}

DsWord
ds_float_infinity (guint width)
{
  return ds_word_mask (width - 1) & ~ds_word_mask (ds_float_digits (width));
}

DsWord
ds_float_nan (guint width)
{
  return ds_float_infinity (width) | ds_float_infinity (width) >> 1;
}

DsBits
ds_bits_is_nan (DsBits a)
{
  return ds_bits_ult (ds_bits_constant (a.width - 1, ds_float_infinity (a.width)),
                      ds_bits_extract (a, 0, a.width - 1));
}
