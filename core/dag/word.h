/* Integers of 1 to 128 bits. A word is kept zero-extended; its width travels beside it. */
#pragma once

#include <glib.h>

#define DS_WORD_BITS 128

__extension__ typedef unsigned __int128 DsWord;
__extension__ typedef __int128 DsSignedWord;

extern const DsWord ds_word_masks[DS_WORD_BITS + 1];

/* The low @bits bits set. @bits may be 0, and past 128 it counts as 128. */
static inline DsWord
ds_word_mask (guint bits)
{
  return ds_word_masks[MIN (bits, DS_WORD_BITS)];
}

/* Shifts that give 0 once every bit is shifted out. */
static inline DsWord
ds_word_shl (DsWord word, guint amount)
{
  return amount >= DS_WORD_BITS ? 0 : word << amount;
}

static inline DsWord
ds_word_shr (DsWord word, guint amount)
{
  return amount >= DS_WORD_BITS ? 0 : word >> amount;
}

static inline DsWord
ds_word_sign_bit (guint bits)
{
  return ds_word_shl (1, bits - 1);
}

/* The top @count of @bits bits set. */
static inline DsWord
ds_word_high_mask (guint count, guint bits)
{
  return ds_word_mask (bits) & ~ds_word_mask (bits - MIN (count, bits));
}

/* @amount is at most @bits. */
static inline DsWord
ds_word_rotate_left (DsWord word, guint amount, guint bits)
{
  return (ds_word_shl (word, amount) | ds_word_shr (word, bits - amount)) & ds_word_mask (bits);
}

static inline DsSignedWord
ds_word_signed (DsWord word, guint bits)
{
  DsWord mask = ds_word_mask (bits);
  return (DsSignedWord) ((word & ds_word_sign_bit (bits)) ? word | ~mask : word & mask);
}

static inline guint
ds_word_count_ones (DsWord word)
{
  return __builtin_popcountll ((guint64) word) + __builtin_popcountll ((guint64) (word >> 64));
}

/* How many bits it takes to write @word: 0 for 0. */
static inline guint
ds_word_length (DsWord word)
{
  if (word >> 64)
    return 128 - __builtin_clzll ((guint64) (word >> 64));
  return word ? 64 - __builtin_clzll ((guint64) word) : 0;
}

static inline guint
ds_word_leading_zeros (DsWord word, guint bits)
{
  return bits - ds_word_length (word & ds_word_mask (bits));
}

static inline guint
ds_word_trailing_zeros (DsWord word, guint bits)
{
  return MIN (bits, ds_word_length (~word & (word - 1)));
}

static inline gboolean
ds_word_is_power_of_2 (DsWord word)
{
  return word != 0 && (word & (word - 1)) == 0;
}

/* Whether @word is one or more ones at the bottom, and zeros above them. */
static inline gboolean
ds_word_is_low_mask (DsWord word)
{
  return word != 0 && (word & (word + 1)) == 0;
}

/* Whether the ones of @word form one unbroken run. */
static inline gboolean
ds_word_is_shifted_mask (DsWord word)
{
  return word != 0 && ds_word_is_low_mask (word | (word - 1));
}

DsWord ds_word_swap_bytes (DsWord word, guint bits);
DsWord ds_word_reverse_bits (DsWord word, guint bits);

void ds_word_append_unsigned (GString *out, DsWord word);
void ds_word_append_signed (GString *out, DsWord word, guint bits);
void ds_word_append_hex (GString *out, DsWord word);
/* Reads a decimal or 0x number, which may be negative. Fails unless it fits @bits bits, signed or
 * unsigned. */
gboolean ds_word_parse (const char *text, gsize length, guint bits, DsWord *word);
