/* The walk behind ds_demanded_simplify(), shared by the files in this folder. */
#pragma once

#include "core/combine/demanded.h"

/* One value on the way down. */
typedef struct
{
  DsPlan *plan;
  const DsNode *node;
  DsValue value;
  DsType type;
  guint bits;
  guint depth;
  DsWord demanded;
  DsKnownBits known; /* Filled in by a visit that finds no rewrite. */
  gboolean changed;  /* Set by one that does: the value may now differ in its other bits. */
} DsDemand;

/* Each of these returns TRUE once the plan holds a rewrite, which ends the walk. */

/* Goes down to operand @index, of which @demanded matter, and sets @known to its bits. */
gboolean ds_demand_operand (DsDemand *self, guint index, DsWord demanded, DsKnownBits *known);
/* Replaces the value. @sentence is a literal that explains the step. */
gboolean ds_demand_rewrite (DsDemand *self, DsValue to, const char *sentence);
/* Lets the node look past shared operands: its first two, as far as their masks are not 0. */
gboolean ds_demand_bypass (DsDemand *self, DsWord first, DsWord second);
gboolean ds_demand_shrink_constant (DsDemand *self, DsWord demanded);

gboolean ds_demand_and (DsDemand *self);
gboolean ds_demand_or (DsDemand *self);
gboolean ds_demand_xor (DsDemand *self);
gboolean ds_demand_arithmetic (DsDemand *self);
gboolean ds_demand_extreme (DsDemand *self);
gboolean ds_demand_shl (DsDemand *self);
gboolean ds_demand_srl (DsDemand *self);
gboolean ds_demand_sra (DsDemand *self);
gboolean ds_demand_rotate (DsDemand *self);
gboolean ds_demand_funnel (DsDemand *self);
gboolean ds_demand_reverse (DsDemand *self);
gboolean ds_demand_extension (DsDemand *self);
gboolean ds_demand_truncate (DsDemand *self);
gboolean ds_demand_sign_extend_inreg (DsDemand *self);

static inline DsValue
ds_demand_get (const DsDemand *self, guint index)
{
  return ds_node_operand (self->node, index);
}

/* Whether @word covers every demanded bit. */
static inline gboolean
ds_demand_within (const DsDemand *self, DsWord word)
{
  return !(self->demanded & ~word);
}

/* Returns: the amount of @shift if it is a constant below the width, else -1. */
int ds_demand_shift_amount (DsValue shift);
/* Whether @demanded are all copies of the sign bit, both before and after the shl @shift. */
gboolean ds_demand_shl_keeps_signs (const DsPlan *plan, DsValue shift, DsWord demanded,
                                    guint depth);
DsValue ds_demand_find_bypass (DsPlan *plan, DsValue value, DsWord demanded, guint depth);
