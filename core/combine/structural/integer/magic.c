#include "core/combine/structural/integer/magic.h"

/* The factor is 2^power / divisor, rounded up. What the rounding adds grows with the dividend, and
 * does most harm at @worst, the largest dividend that is one short of a multiple. The power is the
 * first at which it does none. */
static DsMagic
find_factor (DsWord divisor, guint bits, DsWord worst)
{
  guint power = bits;
  while (power < DS_WORD_BITS
         && worst * (divisor - 1 - ds_word_mask (power) % divisor) > ds_word_mask (power))
    power++;
  return (DsMagic){ ds_word_mask (power) / divisor + 1, 0, power - bits };
}

DsMagic
ds_magic_unsigned (DsWord divisor, guint bits, guint leading_zeros)
{
  DsWord count = ds_word_shl (1, MAX (bits - leading_zeros, ds_word_length (divisor)));
  DsMagic magic = find_factor (divisor, bits, count - count % divisor - 1);
  guint zeros = ds_word_trailing_zeros (divisor, bits);
  if (magic.factor <= ds_word_mask (bits) || zeros == 0)
    return magic;
  /* Shifting first makes the dividend smaller, and so the factor. */
  magic = ds_magic_unsigned (ds_word_shr (divisor, zeros), bits, MIN (leading_zeros + zeros, bits));
  magic.before = zeros;
  return magic;
}

DsMagic
ds_magic_signed (DsSignedWord divisor, guint bits)
{
  DsWord magnitude = divisor < 0 ? -divisor : divisor;
  DsWord count = ds_word_sign_bit (bits) + (divisor < 0);
  return find_factor (magnitude, bits, count - count % magnitude - 1);
}

/* Newton's method doubles the number of right bits each round, from the first three. */
DsWord
ds_magic_inverse (DsWord odd)
{
  DsWord inverse = odd;
  for (guint right = 3; right < DS_WORD_BITS; right *= 2)
    inverse *= 2 - odd * inverse;
  return inverse;
}
