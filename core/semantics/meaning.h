/* What each opcode without a chain means. The constant folder, the interpreter and the solver's
 * query all come here. */
#pragma once

#include "core/dag/architecture.h"
#include "core/semantics/bits.h"

/* A scalar, or one lane of a vector. Where it is poison its bits mean nothing. */
typedef struct
{
  DsBits bits;
  DsBits poison;
} DsLane;

/* One operand or result. */
typedef struct
{
  DsType type;
  DsLane *lanes;      /* ds_datum_lanes() of them. */
  const DsForm *leaf; /* Needed for a CondCode and a ValueType. */
} DsDatum;

/* What an operation needs from whoever runs it. */
typedef struct _DsScope DsScope;
struct _DsScope
{
  /* Gives bits that the operation leaves unspecified. If NULL, they are zeros. */
  DsBits (*choose) (DsScope *scope, guint width);
  /* Gives bits that we cannot know: the same for the same @key and arguments, in each DAG of a
   * check. If NULL, what needs them has no meaning, or its likeliest one. */
  DsBits (*guess) (DsScope *scope, guint64 key, guint width, const DsBits *arguments,
                   guint n_arguments);
  /* Gives the value of a leaf that is an address. If NULL, what needs one has no meaning. */
  DsDatum (*get_leaf) (DsScope *scope, const DsForm *leaf);
  const DsArchitecture *architecture; /* If NULL: little-endian, and true is 1. */
  guint release;                      /* LLVM's major version, or 0 if it is hidden. */
  DsBits undefined;                   /* Whether behaviour is undefined. Start it at false. */
};

/* A chain has no lanes. Glue and other named types have one, of 64 bits. */
guint ds_datum_lanes (DsType type);
guint ds_datum_width (DsType type);
/* Whether lanes can hold @type: it is not scalable, and no lane is wider than 128 bits. */
gboolean ds_datum_supports (DsType type);
/* Any float but a ppcf128, or a vector of them. */
gboolean ds_float_has_meaning (DsType type);
/* These round between a double and a constant of such a type. */
DsWord ds_float_from_double (double number, DsType type);
double ds_float_to_double (DsWord bits, DsType type);

gboolean ds_opcode_has_meaning (DsOpcode op);

/* Fills in the lanes of @results, one datum for each type of @form. All types must be supported,
 * and such as the verifier accepts.
 * Returns: FALSE if the opcode has no meaning here, or none for these types. */
gboolean ds_meaning_apply (DsScope *scope, const DsForm *form, DsFlags flags,
                           const DsDatum *operands, guint n_operands, DsDatum *results);
/* Sets @taken to whether the branch @op is taken. Returns: FALSE as ds_meaning_apply() does. */
gboolean ds_meaning_branch (DsScope *scope, DsOpcode op, const DsDatum *operands, DsLane *taken);

static inline DsLane
ds_lane_of (DsBits bits)
{
  return (DsLane){ bits, ds_bits_truth (FALSE) };
}

static inline DsLane
ds_lane_poison (guint width)
{
  return (DsLane){ ds_bits_constant (width, 0), ds_bits_truth (TRUE) };
}

DsLane ds_lane_pick (DsBits condition, DsLane yes, DsLane no);
DsLane ds_lane_freeze (DsScope *scope, DsLane lane);
/* Widens or truncates an integer. DS_EXTENSION_NONE counts as any. */
DsLane ds_lane_resize (DsScope *scope, DsLane lane, guint width, DsExtension extension);
/* Between float types. Returns: FALSE unless both have a meaning. */
gboolean ds_lane_convert_float (DsScope *scope, DsLane *lane, DsType from, DsType to);
/* The truth that @lane of a @type holds: poison unless it is written as the target writes them. */
DsLane ds_lane_to_truth (const DsScope *scope, DsLane lane, DsType type);
/* The truth that @lane of the mask of a load or store holds. */
DsLane ds_lane_to_mask (const DsScope *scope, DsLane lane, DsType type);
/* The same bits in memory order, as @n_to lanes of @width bits. */
void ds_lanes_regroup (const DsScope *scope, const DsLane *from, guint n_from, DsLane *to,
                       guint n_to, guint width);

DsBits ds_scope_choose (DsScope *self, guint width);
void ds_scope_forbid (DsScope *self, DsBits condition);
gboolean ds_scope_is_big_endian (const DsScope *self);
