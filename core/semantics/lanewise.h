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

/* These give result 0. Where that is a boolean, they give one bit. */
DsBits ds_integer_apply (DsLaneOp *op);
DsBits ds_float_apply (DsLaneOp *op);
gboolean ds_vector_apply (DsScope *scope, const DsForm *form, const DsDatum *operands,
                          guint n_operands, DsDatum *result);
gboolean ds_opcode_reduces (DsOpcode op);
gboolean ds_reduction_apply (DsScope *scope, const DsForm *form, DsFlags flags,
                             const DsDatum *operands, guint n_operands, DsDatum *result);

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

/* The truth that @lane holds, as a boolean of @type that compares values of @compared. */
DsLane ds_lane_from_truth (DsScope *scope, DsLane truth, DsType type, DsType compared);

/* Between a float of @type and its number: see float-format.c. */
guint ds_float_number_width (DsType type);
DsLane ds_float_unpack (DsLane lane, DsType type);
DsBits ds_float_pack (DsBits number, DsType type);
/* @lane, a float of @type, as nnan, ninf and nsz among @flags leave it. */
DsLane ds_float_obey_flags (DsScope *scope, DsLane lane, DsType type, DsFlags flags);

/* The rest take and give numbers. */

/* The nearest number of a @type. If that is a NaN, it may be any. */
DsBits ds_float_round (DsScope *scope, DsBits number, DsType type);
DsBits ds_float_from_integer (DsBits integer, gboolean is_signed, DsType type);
/* Whether the whole part of @number fits an integer of @width bits. */
DsBits ds_float_fits (DsBits number, guint width, gboolean is_signed);
DsBits ds_float_magnitude (DsBits a);
/* @a with one NaN for all, for tests that treat them alike. */
DsBits ds_float_plain (DsBits a);
/* Both are false if either is a NaN. */
DsBits ds_float_less (DsBits a, DsBits b);
DsBits ds_float_equal (DsBits a, DsBits b);
/* Whether @a breaks the promise of an nnan or ninf among @flags. */
DsBits ds_float_breaks_flags (DsBits a, DsFlags flags);
