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
/* The bits of @node, an arithmetic, logic, shift or cast node, given those of its first two
 * operands. */
DsKnownBits ds_known_bits_transfer (const DsNode *node, DsKnownBits a, DsKnownBits b);
/* The bits of @a + @b, or of @a - @b. */
DsKnownBits ds_known_bits_add (DsKnownBits a, DsKnownBits b, gboolean subtract);

/* For a result of a target's node: finds the one or two values that its definition says it is. They
 * are its operands, or nodes of the definition. Returns: how many, or 0. */
guint ds_target_node_list_outcomes (DsValue value, DsValue outcomes[2]);

/* How many of the top bits are copies of the sign bit, that bit included: at least 1. */
guint ds_sign_bits (const DsTarget *target, DsValue value);
guint ds_sign_bits_at (const DsTarget *target, DsValue value, guint depth);

/* MaskedValueIsZero. */
gboolean ds_known_zero (const DsTarget *target, DsValue value, DsWord mask);
gboolean ds_known_non_zero (const DsTarget *target, DsValue value);
gboolean ds_known_power_of_2 (const DsTarget *target, DsValue value);
/* haveNoCommonBitsSet. */
gboolean ds_known_disjoint (const DsTarget *target, DsValue a, DsValue b);
/* isGuaranteedNotToBeUndefOrPoison. A register holds no poison; a load may read some that this
 * block stored. */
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

static inline DsKnownBits
ds_known_bits_exactly (DsWord word, guint bits)
{
  return (DsKnownBits){ ~word & ds_word_mask (bits), word & ds_word_mask (bits), bits };
}

/* What holds of a value that is either @a or @b. */
static inline DsKnownBits
ds_known_bits_either (DsKnownBits a, DsKnownBits b)
{
  return (DsKnownBits){ a.zero & b.zero, a.one & b.one, a.bits };
}

static inline gboolean
ds_known_bits_is_non_negative (DsKnownBits known)
{
  return (known.zero & ds_word_sign_bit (known.bits)) != 0;
}

static inline gboolean
ds_known_bits_is_negative (DsKnownBits known)
{
  return (known.one & ds_word_sign_bit (known.bits)) != 0;
}

/* The same bits with the sign flipped, so that unsigned bounds order signed numbers. */
static inline DsKnownBits
ds_known_bits_flip_sign (DsKnownBits known)
{
  DsWord flip = (known.zero | known.one) & ds_word_sign_bit (known.bits);
  return (DsKnownBits){ known.zero ^ flip, known.one ^ flip, known.bits };
}
