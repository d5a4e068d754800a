/* Private to this folder: one lane of an operation, and the files that give it its meaning. */
#pragma once

#include "core/semantics/meaning.h"

typedef struct
{
  DsScope *scope;
  const DsForm *form;
  DsFlags flags;
  guint width; /* Of result 0. */
  const DsDatum *operands;
  DsBits a, b, c; /* This lane of the first three operands. */
  DsBits poison;  /* Of the results. It starts as that of the operands. */
  DsBits second;  /* Result 1. For an overflow or a carry, a truth value. */
} DsLaneOp;

/* What the functions below return for an opcode or a type that is not theirs. */
#define DS_NO_MEANING ((DsBits){ 0 })

DsBits ds_integer_apply (DsLaneOp *op);
DsBits ds_float_apply (DsLaneOp *op);
gboolean ds_vector_apply (DsScope *scope, const DsForm *form, const DsDatum *operands,
                          guint n_operands, DsDatum *result);

/* Makes the result poison where @condition holds, if the node has @flag. */
#define DS_POISON_IF(op, flag, condition)                                                          \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if ((op)->flags & (flag))                                                                      \
      (op)->poison = ds_bits_or ((op)->poison, (condition));                                       \
  }                                                                                                \
  G_STMT_END

/* What LLVM's releases, or its documents and its code, disagree on. */
typedef enum
{
  DS_DISPUTE_FLAGS_OF_SELECT_CC = 1, /* They speak of the picked value too. */
  DS_DISPUTE_MINNUM,                 /* It orders zeros, and a signalling NaN may spread. */
} DsDispute;

/* Returns: a truth that a proof may not rely on, nor a counterexample rest on. */
DsBits ds_scope_dispute (DsScope *self, DsDispute dispute, gboolean likeliest);

/* @a, but with either sign if it is a zero and @flags has nsz. */
DsBits ds_float_blur_zero (DsScope *scope, DsBits a, DsFlags flags);
/* Both are false if either is a NaN. */
DsBits ds_float_less (DsBits a, DsBits b);
DsBits ds_float_equal (DsBits a, DsBits b);
/* Whether @a breaks the promise of an nnan or ninf among @flags. */
DsBits ds_float_breaks_flags (DsBits a, DsFlags flags);
