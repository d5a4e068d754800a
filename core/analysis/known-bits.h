/* What can be told of an integer's bits without running anything. For a vector, the answers hold in
 * every lane. Of other types, and of integers past 128 bits, nothing is known. */
#pragma once

#include "core/dag/node.h"
#include "core/dag/target.h"

/* How many operands deep an analysis looks, as in LLVM. */
#define DS_ANALYSIS_DEPTH 6

typedef struct
{
  DsWord zero; /* Bits that are certainly 0. */
  DsWord one;  /* Bits that are certainly 1. */
  guint bits;
} DsKnownBits;

DsKnownBits ds_known_bits (const DsTarget *target, DsValue value);
/* For a search that is already @depth operands down. */
DsKnownBits ds_known_bits_at (const DsTarget *target, DsValue value, guint depth);
/* The bits of @a + @b, or of @a - @b. */
DsKnownBits ds_known_bits_add (DsKnownBits a, DsKnownBits b, gboolean subtract);

/* How many of the top bits are copies of the sign bit, that bit included: at least 1. */
guint ds_sign_bits (const DsTarget *target, DsValue value);
guint ds_sign_bits_at (const DsTarget *target, DsValue value, guint depth);

/* MaskedValueIsZero. */
gboolean ds_known_zero (const DsTarget *target, DsValue value, DsWord mask);
gboolean ds_known_non_negative (const DsTarget *target, DsValue value);
gboolean ds_known_non_zero (const DsTarget *target, DsValue value);
gboolean ds_known_power_of_2 (const DsTarget *target, DsValue value);
/* haveNoCommonBitsSet. */
gboolean ds_known_disjoint (const DsTarget *target, DsValue a, DsValue b);
/* isGuaranteedNotToBeUndefOrPoison. Registers and memory are taken to hold no poison. */
gboolean ds_known_defined (DsValue value);

static inline DsWord
ds_known_bits_max (DsKnownBits known)
{
  return ~known.zero & ds_word_mask (known.bits);
}

static inline gboolean
ds_known_bits_is_constant (DsKnownBits known)
{
  return known.bits > 0 && known.bits <= DS_WORD_BITS && ds_known_bits_max (known) == known.one;
}

static inline guint
ds_known_bits_leading_zeros (DsKnownBits known)
{
  return known.bits > DS_WORD_BITS ? 0 : ds_word_leading_zeros (~known.zero, known.bits);
}

static inline guint
ds_known_bits_trailing_zeros (DsKnownBits known)
{
  return ds_word_trailing_zeros (~known.zero, known.bits);
}
