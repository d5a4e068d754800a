/* The folds that need no more than a node and its operands. A plan applies them to each node that
 * it builds, and the general combines to each node that is visited. */
#pragma once

#include "core/combine/plan.h"

/* A node with one result and at least one operand, which may not exist yet. */
typedef struct
{
  const DsForm *form;
  DsFlags flags;
  const DsValue *operands;
  guint n_operands;
} DsSketch;

/* Returns: a simpler value for @sketch, or DS_NO_VALUE. */
typedef DsValue (*DsSimplifyFunc) (DsPlan *plan, const DsSketch *sketch);

DsValue ds_simplify_constants (DsPlan *plan, const DsSketch *sketch);
DsValue ds_simplify_order (DsPlan *plan, const DsSketch *sketch);
DsValue ds_simplify_undef (DsPlan *plan, const DsSketch *sketch);
DsValue ds_simplify_identity (DsPlan *plan, const DsSketch *sketch);
DsValue ds_simplify_casts (DsPlan *plan, const DsSketch *sketch);

/* The type of the operands of a new BUILD_VECTOR of @vector. */
DsType ds_simplify_lane_operand_type (const DsPlan *plan, DsType vector);
