#include "core/semantics/simplify.h"

/* What each function below returns when it has nothing simpler. */
#define AS_IT_IS ((DsBits){ 0 })

static guint
low_bit_of (const DsExpr *extract)
{
  return (guint) extract->operands[1].value;
}

/* Shifts by constants become slices, which other slices see through. */
static DsBits
simplify_shift (DsBitsOp op, DsBits a, DsWord amount)
{
  if (amount == 0)
    return a;
  if (op == DS_BITS_ASHR)
    amount = MIN (amount, a.width - 1);
  if (amount >= a.width)
    return ds_bits_constant (a.width, 0);
  guint kept = a.width - (guint) amount;
  if (op == DS_BITS_SHL)
    return ds_bits_concat (ds_bits_extract (a, 0, kept), ds_bits_constant (a.width - kept, 0));
  DsBits high = ds_bits_extract (a, a.width - kept, kept);
  return op == DS_BITS_ASHR ? ds_bits_sext (high, a.width) : ds_bits_zext (high, a.width);
}

static DsBits
simplify_mask (DsBits a, DsWord mask)
{
  if (!ds_word_is_shifted_mask (mask))
    return AS_IT_IS;
  guint low = ds_word_trailing_zeros (mask, a.width);
  return ds_bits_insert (ds_bits_constant (a.width, 0), low,
                         ds_bits_extract (a, low, ds_word_count_ones (mask)));
}

static DsBits
simplify_with_constant (DsBitsOp op, DsBits a, DsBits b)
{
  gboolean associates = op >= DS_BITS_AND && op <= DS_BITS_MUL;
  if (associates && ds_bits_match_constant (a, op))
    return ds_bits_binary (op, a.term->operands[0], ds_bits_binary (op, a.term->operands[1], b));
  switch (op)
    {
    case DS_BITS_AND:
      return b.value == 0 ? b : simplify_mask (a, b.value);
    case DS_BITS_OR:
      return b.value == 0 ? a : ds_bits_is (b, ~(DsWord) 0) ? b : AS_IT_IS;
    case DS_BITS_XOR:
    case DS_BITS_ADD:
      return b.value == 0 ? a : AS_IT_IS;
    case DS_BITS_SUB:
      return ds_bits_add (a, ds_bits_negate (b));
    case DS_BITS_MUL:
      if (ds_word_is_power_of_2 (b.value))
        return simplify_shift (DS_BITS_SHL, a, ds_word_length (b.value) - 1);
      return b.value == 0 ? b : AS_IT_IS;
    case DS_BITS_SHL:
    case DS_BITS_LSHR:
    case DS_BITS_ASHR:
      return simplify_shift (op, a, b.value);
    case DS_BITS_ULT:
      return b.value == 0 ? ds_bits_truth (FALSE) : AS_IT_IS;
    case DS_BITS_EQ:
      if (ds_bits_match_constant (a, DS_BITS_ADD))
        return ds_bits_eq (a.term->operands[0], ds_bits_sub (b, a.term->operands[1]));
      return a.width == 1 ? ds_bits_xor (a, ds_bits_not (b)) : AS_IT_IS;
    default:
      return AS_IT_IS;
    }
}

static gboolean
is_complement (DsBits a, DsBits b)
{
  return ds_bits_match (a, DS_BITS_XOR) && ds_bits_same (a.term->operands[0], b)
         && ds_bits_is (a.term->operands[1], ~(DsWord) 0);
}

static gboolean
takes_away (DsBits difference, DsBits part)
{
  return ds_bits_match (difference, DS_BITS_SUB)
         && ds_bits_same (difference.term->operands[1], part);
}

static DsBits
simplify_binary (DsBitsOp op, guint width, DsBits a, DsBits b)
{
  if (!b.term)
    return simplify_with_constant (op, a, b);
  if (ds_bits_same (a, b))
    {
      if (op == DS_BITS_AND || op == DS_BITS_OR)
        return a;
      if (op == DS_BITS_XOR || op == DS_BITS_SUB || op == DS_BITS_ULT || op == DS_BITS_SLT)
        return ds_bits_constant (width, 0);
      if (op == DS_BITS_EQ)
        return ds_bits_truth (TRUE);
    }
  if ((op == DS_BITS_AND || op == DS_BITS_OR) && (is_complement (a, b) || is_complement (b, a)))
    return ds_bits_constant (width, op == DS_BITS_AND ? 0 : ~(DsWord) 0);
  if (op != DS_BITS_ADD && op != DS_BITS_SUB)
    return AS_IT_IS;
  /* Targets take an address apart, and add it up again. */
  if (op == DS_BITS_ADD && (takes_away (a, b) || takes_away (b, a)))
    return (takes_away (a, b) ? a : b).term->operands[0];
  /* Constants move outwards, so that an address is a base plus an offset. */
  if (ds_bits_match_constant (a, DS_BITS_ADD))
    return ds_bits_add (ds_bits_binary (op, a.term->operands[0], b), a.term->operands[1]);
  if (ds_bits_match_constant (b, DS_BITS_ADD))
    return ds_bits_binary (op, ds_bits_binary (op, a, b.term->operands[0]), b.term->operands[1]);
  return AS_IT_IS;
}

static DsBits
simplify_ite (DsBits condition, DsBits yes, DsBits no)
{
  if (!condition.term)
    return condition.value ? yes : no;
  if (ds_bits_same (yes, no))
    return yes;
  if (ds_bits_match_constant (condition, DS_BITS_XOR))
    return ds_bits_ite (condition.term->operands[0], no, yes);
  if (yes.width == 1 && !yes.term)
    return yes.value ? ds_bits_or (condition, no) : ds_bits_and (ds_bits_not (condition), no);
  if (no.width == 1 && !no.term)
    return no.value ? ds_bits_or (ds_bits_not (condition), yes) : ds_bits_and (condition, yes);
  return AS_IT_IS;
}

/* The recursion ends soon: each level is a narrower part of at most 128 bits. */
static DsBits
simplify_extract (const DsExpr *whole, guint low, guint width)
{
  if (whole->op == DS_BITS_EXTRACT)
    return ds_bits_extract (whole->operands[0], low + low_bit_of (whole), width);
  if (whole->op == DS_BITS_SEXT)
    {
      DsBits narrow = whole->operands[0];
      low = MIN (low, narrow.width - 1);
      return ds_bits_sext (ds_bits_extract (narrow, low, MIN (width, narrow.width - low)), width);
    }
  if (whole->op != DS_BITS_CONCAT)
    return AS_IT_IS;

  guint seam = whole->operands[1].width;
  if (low + width <= seam)
    return ds_bits_extract (whole->operands[1], low, width);
  if (low >= seam)
    return ds_bits_extract (whole->operands[0], low - seam, width);
  return ds_bits_concat (ds_bits_extract (whole->operands[0], 0, low + width - seam),
                         ds_bits_extract (whole->operands[1], low, seam - low));
}

/* Two constants, or two neighbouring slices of one term. */
static DsBits
join_parts (DsBits high, DsBits low)
{
  if (!high.term || !low.term)
    return high.term || low.term ? AS_IT_IS : ds_bits_concat (high, low);
  if (ds_bits_match (high, DS_BITS_EXTRACT) && ds_bits_match (low, DS_BITS_EXTRACT)
      && ds_bits_same (high.term->operands[0], low.term->operands[0])
      && low_bit_of (high.term) == low_bit_of (low.term) + low.width)
    return ds_bits_extract (low.term->operands[0], low_bit_of (low.term), high.width + low.width);
  return AS_IT_IS;
}

/* A run of parts nests on its low side. */
static DsBits
simplify_concat (DsBits high, DsBits low)
{
  if (ds_bits_match (high, DS_BITS_CONCAT))
    return ds_bits_concat (high.term->operands[0], ds_bits_concat (high.term->operands[1], low));
  if (!ds_bits_match (low, DS_BITS_CONCAT))
    return join_parts (high, low);
  DsBits joined = join_parts (high, low.term->operands[0]);
  return joined.width ? ds_bits_concat (joined, low.term->operands[1]) : AS_IT_IS;
}

static DsBits
simplify_sext (const DsExpr *narrow, guint width)
{
  if (narrow->op == DS_BITS_SEXT)
    return ds_bits_sext (narrow->operands[0], width);
  if (narrow->op == DS_BITS_CONCAT && !narrow->operands[0].term)
    return ds_bits_concat (ds_bits_sext (narrow->operands[0], width - narrow->operands[1].width),
                           narrow->operands[1]);
  return AS_IT_IS;
}

static DsBits
find_simpler (DsBitsOp op, guint width, const DsBits *operands)
{
  switch (op)
    {
    case DS_BITS_ITE:
      return simplify_ite (operands[0], operands[1], operands[2]);
    case DS_BITS_EXTRACT:
      return simplify_extract (operands[0].term, (guint) operands[1].value, width);
    case DS_BITS_CONCAT:
      return simplify_concat (operands[0], operands[1]);
    case DS_BITS_SEXT:
      return simplify_sext (operands[0].term, width);
    case DS_BITS_ANY_NAN:
      return ds_bits_is (ds_bits_is_nan (operands[0]), 0) ? operands[0] : AS_IT_IS;
    default:
      return op < DS_BITS_ITE ? simplify_binary (op, width, operands[0], operands[1]) : AS_IT_IS;
    }
}

DsBits
ds_simplify (DsFormula *formula, DsBitsOp op, guint width, const DsBits *operands, guint n_operands)
{
  DsBits tidy[DS_BITS_MAX_OPERANDS] = { 0 };
  gboolean takes_floats = op >= DS_BITS_FADD && op <= DS_BITS_FLOAT_TO_INT;
  for (guint i = 0; i < n_operands; i++)
    {
      /* Arithmetic does not care which NaN it is given. */
      if (takes_floats && ds_bits_match (operands[i], DS_BITS_ANY_NAN))
        {
          memcpy (tidy, operands, n_operands * sizeof *operands);
          tidy[i] = operands[i].term->operands[0];
          return ds_bits_apply (op, width, tidy, n_operands);
        }
      tidy[i] = operands[i];
    }
  if (ds_bits_op_commutes (op)
      && (!tidy[0].term || (tidy[1].term && tidy[0].term->index > tidy[1].term->index)))
    {
      tidy[0] = operands[1];
      tidy[1] = operands[0];
    }
  DsBits simpler = find_simpler (op, width, tidy);
  return simpler.width ? simpler : ds_formula_make (formula, op, width, tidy, n_operands);
}
