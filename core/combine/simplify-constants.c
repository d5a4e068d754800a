/* Constant folding, of scalars and lane by lane. */
#include "core/combine/simplify.h"

#include "core/semantics/fold.h"

#define MAX_OPERANDS 3

static gboolean
is_parameter (DsValue value)
{
  DsOpcode op = ds_value_op (value);
  return op == DS_OP_TARGET_CONSTANT || op == DS_OP_CONDITION || op == DS_OP_VALUE_TYPE;
}

/* @shape is the type that tells scalar booleans from vector ones. */
static DsValue
fold_scalar (DsPlan *plan, const DsSketch *sketch, DsType shape)
{
  const DsForm *operands[MAX_OPERANDS];
  DsWord results[2] = { 0, 0 };
  for (guint i = 0; i < sketch->n_operands; i++)
    {
      operands[i] = sketch->operands[i].node->form;
      if (ds_value_is_undef (sketch->operands[i]) || sketch->operands[i].node->n_operands > 0)
        return DS_NO_VALUE;
    }
  if (!ds_fold (sketch->form, operands, sketch->n_operands, results))
    return DS_NO_VALUE;
  if (sketch->form->op == DS_OP_SETCC)
    return ds_plan_boolean (plan, sketch->form->types[0], shape, results[0] != 0);
  return ds_plan_constant (plan, sketch->form->types[0], results[0]);
}

static DsValue
retype_lane (DsPlan *plan, DsValue lane, DsType type)
{
  return ds_value_is_undef (lane) ? ds_plan_undef (plan, type)
                                  : ds_plan_constant (plan, type, lane.node->form->value);
}

static DsValue
get_lane (DsPlan *plan, DsValue vector, guint lane)
{
  if (ds_value_op (vector) == DS_OP_VALUE_TYPE)
    return ds_plan_value_type (plan, ds_type_element (ds_value_get_named_type (vector)));
  if (!ds_type_is_vector (ds_value_type (vector)))
    return vector;
  DsValue scalar = ds_value_operand (vector, ds_value_op (vector) == DS_OP_SPLAT_VECTOR ? 0 : lane);
  return retype_lane (plan, scalar, ds_type_element (ds_value_type (vector)));
}

static DsValue
fold_vector (DsPlan *plan, const DsSketch *sketch)
{
  DsType type = sketch->form->types[0];
  DsValue operands[MAX_OPERANDS];
  DsSketch scalar = { ds_form_get (sketch->form->op, ds_type_element (type)), sketch->flags,
                      operands, sketch->n_operands };
  g_autofree DsValue *lanes = g_new (DsValue, ds_type_lanes (type));
  for (guint lane = 0; lane < ds_type_lanes (type); lane++)
    {
      for (guint i = 0; i < sketch->n_operands; i++)
        operands[i] = get_lane (plan, sketch->operands[i], lane);
      DsValue folded = fold_scalar (plan, &scalar, type);
      if (!folded.node)
        folded = ds_simplify_undef (plan, &scalar);
      if (!folded.node)
        return DS_NO_VALUE;
      lanes[lane] = retype_lane (plan, folded, ds_simplify_lane_operand_type (plan, type));
    }
  return ds_plan_node (plan, ds_form_get (DS_OP_BUILD_VECTOR, type), 0, lanes,
                       ds_type_lanes (type));
}

DsValue
ds_simplify_constants (DsPlan *plan, const DsSketch *sketch)
{
  DsOpcode op = sketch->form->op;
  DsType type = sketch->form->types[0];
  gboolean lanewise = ds_opcode_is (op, DS_TRAIT_LANEWISE);
  if (sketch->n_operands > MAX_OPERANDS
      || !(lanewise || op == DS_OP_BITCAST || op == DS_OP_BUILD_PAIR
           || op == DS_OP_EXTRACT_ELEMENT))
    return DS_NO_VALUE;
  for (guint i = 0; i < sketch->n_operands; i++)
    if (!ds_value_is_constant (sketch->operands[i])
        && (i == 0 || !is_parameter (sketch->operands[i])))
      return DS_NO_VALUE;
  /* After legalization a float constant would have to be loaded from memory. */
  if (ds_type_lane_bits (type) > DS_WORD_BITS || ds_type_bits (type) == 0
      || (plan->late && ds_type_is_float (type)))
    return DS_NO_VALUE;
  if (!ds_type_is_vector (type))
    return fold_scalar (plan, sketch, type);
  return lanewise && !ds_type_is_scalable (type) ? fold_vector (plan, sketch) : DS_NO_VALUE;
}
