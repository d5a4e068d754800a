/* The float types, and conversions to and from them.
 *
 * Arithmetic works on a type's "number": a float in one of the formats of bits.h. That of an f80
 * lacks the integer bit, and that of a bf16 is the f32 with the same value. */
#include "core/semantics/formula.h"
#include "core/semantics/lanewise.h"

#define F80_WIDTH 80
#define F80_INTEGER_BIT 63
#define BF16 DS_TYPE_MAKE (DS_KIND_OTHER_FLOAT, 16)

static gboolean
is_bf16 (DsType type)
{
  return ds_type_element (type) == BF16;
}

gboolean
ds_float_has_meaning (DsType type)
{
  guint width = ds_type_lane_bits (type);
  return is_bf16 (type)
         || (ds_type_kind (type) == DS_KIND_FLOAT
             && (width == 16 || width == 32 || width == 64 || width == F80_WIDTH || width == 128));
}

guint
ds_float_number_width (DsType type)
{
  guint width = ds_type_lane_bits (type);
  return is_bf16 (type) ? 32 : width - (width == F80_WIDTH);
}

static DsBits
has_exponent (DsBits f80_or_number)
{
  return ds_bits_is_nonzero (ds_bits_extract (f80_or_number, f80_or_number.width - 16, 15));
}

/* No operation makes an f80 whose integer bit contradicts its exponent, and C knows of none. */
DsLane
ds_float_unpack (DsLane lane, DsType type)
{
  DsBits bits = lane.bits;
  if (is_bf16 (type))
    return (DsLane){ ds_bits_concat (bits, ds_bits_constant (16, 0)), lane.poison };
  if (bits.width != F80_WIDTH)
    return lane;
  DsBits number = ds_bits_concat (ds_bits_extract (bits, F80_INTEGER_BIT + 1, 16),
                                  ds_bits_extract (bits, 0, F80_INTEGER_BIT));
  DsBits is_invalid = ds_bits_xor (ds_bits_extract (bits, F80_INTEGER_BIT, 1), has_exponent (bits));
  return (DsLane){ number, ds_bits_or (lane.poison, is_invalid) };
}

DsBits
ds_float_pack (DsBits number, DsType type)
{
  if (is_bf16 (type))
    return ds_bits_extract (number, 16, 16);
  if (ds_type_lane_bits (type) != F80_WIDTH)
    return number;
  return ds_bits_concat (
      ds_bits_concat (ds_bits_extract (number, F80_INTEGER_BIT, 16), has_exponent (number)),
      ds_bits_extract (number, 0, F80_INTEGER_BIT));
}

static DsBits
convert (DsBits number, guint width)
{
  return number.width == width ? number : ds_bits_unary (DS_BITS_FCONVERT, width, number);
}

/* The f32 next to @number whose last digit is odd, unless one is equal. That can be rounded again.
 */
static DsBits
round_to_odd (DsBits number)
{
  DsBits near = convert (number, 32);
  if (number.width <= 32)
    return near;
  DsBits size = ds_float_magnitude (number);
  DsBits near_size = ds_float_magnitude (convert (near, number.width));
  DsBits below = ds_bits_sub (near, ds_bits_zext (ds_bits_ult (size, near_size), 32));
  return ds_bits_or (below, ds_bits_zext (ds_bits_ne (size, near_size), 32));
}

static DsBits
round_to_bf16 (DsBits number)
{
  DsBits single = round_to_odd (number);
  DsBits half =
      ds_bits_with (DS_BITS_ADD, ds_bits_zext (ds_bits_extract (single, 16, 1), 32), 0x7fff);
  return ds_bits_ite (ds_bits_is_nan (number), ds_bits_constant (32, ds_float_nan (32)),
                      ds_bits_with (DS_BITS_AND, ds_bits_add (single, half), 0xffff0000));
}

DsBits
ds_float_round (DsScope *scope, DsBits number, DsType type)
{
  guint width = ds_float_number_width (type);
  number = ds_float_plain (number);
  if (!is_bf16 (type))
    return ds_bits_binary (DS_BITS_ANY_NAN, convert (number, width),
                           ds_scope_choose (scope, width));
  return ds_bits_binary (DS_BITS_ANY_NAN, round_to_bf16 (number),
                         ds_bits_concat (ds_scope_choose (scope, 16), ds_bits_constant (16, 0)));
}

DsBits
ds_float_from_integer (DsBits integer, gboolean is_signed, DsType type)
{
  DsBitsOp op = is_signed ? DS_BITS_SINT_TO_FLOAT : DS_BITS_UINT_TO_FLOAT;
  if (!is_bf16 (type))
    return ds_bits_unary (op, ds_float_number_width (type), integer);
  guint exact = 32;
  while (exact <= DS_WORD_BITS && ds_float_digits (exact) < integer.width)
    exact *= 2;
  return exact <= DS_WORD_BITS ? round_to_bf16 (ds_bits_unary (op, exact, integer)) : DS_NO_MEANING;
}

/* 2^@exponent, or infinity if the format ends before that. */
static DsWord
power_of_2 (guint exponent, guint width)
{
  return exponent > (guint) ds_float_bias (width)
             ? ds_float_infinity (width)
             : (DsWord) (exponent + ds_float_bias (width)) << ds_float_digits (width);
}

/* The size of the largest float that is at least 1 below -2^@exponent. */
static DsWord
find_too_low (guint exponent, guint width)
{
  DsWord least = power_of_2 (exponent, width);
  guint digits = ds_float_digits (width);
  if (least == ds_float_infinity (width))
    return least;
  return least + (exponent < digits ? (DsWord) 1 << (digits - exponent) : 1);
}

DsBits
ds_float_fits (DsBits number, guint width, gboolean is_signed)
{
  DsWord too_low =
      is_signed ? find_too_low (width - 1, number.width) : power_of_2 (0, number.width);
  DsWord too_high = power_of_2 (width - is_signed, number.width);
  return ds_bits_and (
      ds_float_less (ds_bits_constant (number.width, too_low | ds_word_sign_bit (number.width)),
                     number),
      ds_float_less (number, ds_bits_constant (number.width, too_high)));
}

gboolean
ds_lane_convert_float (DsScope *scope, DsLane *lane, DsType from, DsType to)
{
  if (!ds_float_has_meaning (from) || !ds_float_has_meaning (to))
    return FALSE;
  if (ds_type_element (from) == ds_type_element (to))
    return TRUE;
  *lane = ds_float_unpack (*lane, from);
  lane->bits = ds_float_pack (ds_float_round (scope, lane->bits, to), to);
  return TRUE;
}

static DsWord
convert_constant (DsWord bits, DsType from, DsType to)
{
  DsLane lane = ds_lane_of (ds_bits_constant (ds_type_lane_bits (from), bits));
  ds_lane_convert_float (&(DsScope){ 0 }, &lane, from, to);
  return lane.bits.value;
}

DsWord
ds_float_from_double (double number, DsType type)
{
  return convert_constant (ds_float_to_bits (number, DS_TYPE_F64), DS_TYPE_F64, type);
}

double
ds_float_to_double (DsWord bits, DsType type)
{
  return ds_float_from_bits (convert_constant (bits, type, DS_TYPE_F64), DS_TYPE_F64);
}
