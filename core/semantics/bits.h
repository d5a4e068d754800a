/* Bit-vectors of 1 to 128 bits whose operations either compute or build a formula.
 *
 * An operation on constants gives a constant and allocates nothing. Any other gives a term in the
 * formula of its operands. A truth value is one bit wide. */
#pragma once

#include "core/dag/word.h"

typedef struct _DsExpr DsExpr;

typedef struct
{
  DsWord value;       /* Of a constant. */
  const DsExpr *term; /* NULL for a constant. */
  guint width;
} DsBits;

/* Division by zero and long shifts give what SMT-LIB says. Floats are laid out as in IEEE 754, in
 * 16, 32, 64, 79 or 128 bits. They round to nearest, and give the one quiet NaN of ds_float_nan().
 */
typedef enum
{
  DS_BITS_SYMBOL, /* An input, or an unknown function of the operands. */
  DS_BITS_AND,
  DS_BITS_OR,
  DS_BITS_XOR,
  DS_BITS_ADD,
  DS_BITS_MUL,
  DS_BITS_MULHU,
  DS_BITS_MULHS,
  DS_BITS_EQ,
  DS_BITS_SUB,
  DS_BITS_UDIV,
  DS_BITS_SDIV,
  DS_BITS_UREM,
  DS_BITS_SREM,
  DS_BITS_SHL,
  DS_BITS_LSHR,
  DS_BITS_ASHR,
  DS_BITS_ULT,
  DS_BITS_SLT,
  DS_BITS_ITE,
  DS_BITS_EXTRACT, /* Operand 1 is the constant number of the lowest bit. */
  DS_BITS_CONCAT,  /* The high part first. */
  DS_BITS_SEXT,
  DS_BITS_ANY_NAN, /* Operand 0, but if that and operand 1 are both NaNs, operand 1. */
  DS_BITS_FADD,
  DS_BITS_FMUL,
  DS_BITS_FSUB,
  DS_BITS_FDIV,
  DS_BITS_FREM,
  DS_BITS_FMA,
  DS_BITS_FSQRT,
  DS_BITS_FFLOOR,
  DS_BITS_FCEIL,
  DS_BITS_FTRUNC,
  DS_BITS_FROUND, /* A half goes away from zero. */
  DS_BITS_FROUNDEVEN,
  DS_BITS_FCONVERT,
  DS_BITS_FLOAT_TO_INT, /* Wraps; 0 unless the number is below 2^128 in size. */
  DS_BITS_SINT_TO_FLOAT,
  DS_BITS_UINT_TO_FLOAT,
} DsBitsOp;

#define DS_BITS_MAX_OPERANDS 3

static inline DsBits
ds_bits_constant (guint width, DsWord value)
{
  return (DsBits){ value & ds_word_mask (width), NULL, width };
}

static inline DsBits
ds_bits_truth (gboolean truth)
{
  return (DsBits){ truth != FALSE, NULL, 1 };
}

/* Whether @bits is the constant @value, cut to its width. */
static inline gboolean
ds_bits_is (DsBits bits, DsWord value)
{
  return !bits.term && bits.value == (value & ds_word_mask (bits.width));
}

/* The same constant or the same term. */
static inline gboolean
ds_bits_same (DsBits a, DsBits b)
{
  return a.term == b.term && a.value == b.value && a.width == b.width;
}

static inline gboolean
ds_bits_op_commutes (DsBitsOp op)
{
  return (op >= DS_BITS_AND && op <= DS_BITS_EQ) || op == DS_BITS_FADD || op == DS_BITS_FMUL;
}

/* Any operation but DS_BITS_SYMBOL, with a result of @width bits. */
DsBits ds_bits_apply (DsBitsOp op, guint width, const DsBits *operands, guint n_operands);
/* The same where every operand is a constant. */
DsWord ds_bits_compute (DsBitsOp op, guint width, const DsBits *operands);

DsBits ds_bits_unary (DsBitsOp op, guint width, DsBits a);
/* For operands of one width. */
DsBits ds_bits_binary (DsBitsOp op, DsBits a, DsBits b);
DsBits ds_bits_with (DsBitsOp op, DsBits a, DsWord constant);

#define ds_bits_and(a, b) ds_bits_binary (DS_BITS_AND, a, b)
#define ds_bits_or(a, b) ds_bits_binary (DS_BITS_OR, a, b)
#define ds_bits_xor(a, b) ds_bits_binary (DS_BITS_XOR, a, b)
#define ds_bits_add(a, b) ds_bits_binary (DS_BITS_ADD, a, b)
#define ds_bits_sub(a, b) ds_bits_binary (DS_BITS_SUB, a, b)
#define ds_bits_eq(a, b) ds_bits_binary (DS_BITS_EQ, a, b)
#define ds_bits_ult(a, b) ds_bits_binary (DS_BITS_ULT, a, b)
#define ds_bits_slt(a, b) ds_bits_binary (DS_BITS_SLT, a, b)

DsBits ds_bits_not (DsBits a);
DsBits ds_bits_negate (DsBits a);
DsBits ds_bits_ne (DsBits a, DsBits b);
DsBits ds_bits_is_zero (DsBits a);
DsBits ds_bits_sign (DsBits a);
DsBits ds_bits_ite (DsBits condition, DsBits yes, DsBits no);
DsBits ds_bits_extract (DsBits a, guint low, guint width);
DsBits ds_bits_concat (DsBits high, DsBits low);
/* @a with the bits from @low on replaced by @part. */
DsBits ds_bits_insert (DsBits a, guint low, DsBits part);
/* Both truncate if @width is the smaller. */
DsBits ds_bits_zext (DsBits a, guint width);
DsBits ds_bits_sext (DsBits a, guint width);
/* Whether the unsigned @a is below @limit, which need not fit its width. */
DsBits ds_bits_below (DsBits a, DsWord limit);

static inline DsBits
ds_bits_is_nonzero (DsBits a)
{
  return a.term ? ds_bits_not (ds_bits_is_zero (a)) : ds_bits_truth (a.value != 0);
}

DsBits ds_bits_count_ones (DsBits a);
DsBits ds_bits_leading_zeros (DsBits a);
DsBits ds_bits_trailing_zeros (DsBits a);
/* Reverses the order of the groups of @unit bits. */
DsBits ds_bits_reverse (DsBits a, guint unit);

/* The bits of a float that lie below its exponent. */
guint ds_float_digits (guint width);
int ds_float_bias (guint width);
DsWord ds_float_infinity (guint width);
DsWord ds_float_nan (guint width);
DsBits ds_bits_is_nan (DsBits a);
