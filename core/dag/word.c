#include "core/dag/word.h"

/* A shift of 128 bits takes a dozen instructions, and masks are made all the time. */
#define MASK(bits) (((DsWord) 1 << (bits)) - 1)
#define MASKS_4(bits) MASK (bits), MASK ((bits) + 1), MASK ((bits) + 2), MASK ((bits) + 3)
#define MASKS_16(bits)                                                                             \
  MASKS_4 (bits), MASKS_4 ((bits) + 4), MASKS_4 ((bits) + 8), MASKS_4 ((bits) + 12)
#define MASKS_64(bits)                                                                             \
  MASKS_16 (bits), MASKS_16 ((bits) + 16), MASKS_16 ((bits) + 32), MASKS_16 ((bits) + 48)
const DsWord ds_word_masks[DS_WORD_BITS + 1] = { MASKS_64 (0), MASKS_64 (64), ~(DsWord) 0 };

DsWord
ds_word_swap_bytes (DsWord word, guint bits)
{
  DsWord swapped = 0;
  for (guint i = 0; i < bits; i += 8)
    swapped = swapped << 8 | (ds_word_shr (word, i) & 0xff);
  return swapped;
}

DsWord
ds_word_reverse_bits (DsWord word, guint bits)
{
  DsWord reversed = 0;
  for (guint i = 0; i < bits; i++)
    reversed = reversed << 1 | (ds_word_shr (word, i) & 1);
  return reversed;
}

void
ds_word_append_unsigned (GString *out, DsWord word)
{
  char digits[40];
  gsize start = sizeof digits;
  do
    digits[--start] = (char) ('0' + word % 10);
  while (word /= 10);
  g_string_append_len (out, digits + start, (gssize) (sizeof digits - start));
}

void
ds_word_append_signed (GString *out, DsWord word, guint bits)
{
  DsSignedWord number = ds_word_signed (word, bits);
  if (number < 0)
    g_string_append_c (out, '-');
  ds_word_append_unsigned (out, number < 0 ? -(DsWord) number : (DsWord) number);
}

void
ds_word_append_hex (GString *out, DsWord word)
{
  g_string_append (out, "0x");
  for (guint digit = (MAX (ds_word_length (word), 1) + 3) / 4; digit-- > 0;)
    g_string_append_c (out, "0123456789abcdef"[ds_word_shr (word, digit * 4) & 15]);
}

gboolean
ds_word_parse (const char *text, gsize length, guint bits, DsWord *word)
{
  const char *end = text + length;
  gboolean negative = text < end && *text == '-';
  text += negative;
  int base = end - text > 2 && text[0] == '0' && g_ascii_tolower (text[1]) == 'x' ? 16 : 10;
  text += base == 16 ? 2 : 0;
  if (text == end)
    return FALSE;

  DsWord number = 0;
  for (; text < end; text++)
    {
      int digit = g_ascii_xdigit_value (*text);
      if (digit < 0 || digit >= base || __builtin_mul_overflow (number, base, &number)
          || __builtin_add_overflow (number, digit, &number))
        return FALSE;
    }
  if (number > (negative ? ds_word_sign_bit (MIN (bits, DS_WORD_BITS)) : ds_word_mask (bits)))
    return FALSE;
  *word = (negative ? -number : number) & ds_word_mask (bits);
  return TRUE;
}
