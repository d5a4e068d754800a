/* Short forms for the nodes that combines build most. */
#include "core/combine/plan.h"

#include "core/combine/simplify.h"

/* After legalization, the operands of a vector with small lanes are of the next legal type. */
DsType
ds_simplify_lane_operand_type (const DsPlan *plan, DsType vector)
{
  DsType element = ds_type_element (vector);
  for (guint bits = ds_type_bits (element); ds_type_is_integer (element) && bits <= 64; bits *= 2)
    if (ds_plan_allows_type (plan, ds_type_integer (bits)))
      return ds_type_integer (bits);
  return element;
}

static DsValue
splat (DsPlan *plan, DsOpcode op, DsType type, DsWord word)
{
  if (!ds_type_is_vector (type))
    return ds_plan_leaf (plan, ds_form_get_valued (op, type, word));
  word &= ds_word_mask (ds_type_lane_bits (type));
  DsValue lane = ds_plan_leaf (
      plan, ds_form_get_valued (op, ds_simplify_lane_operand_type (plan, type), word));
  g_autofree DsValue *lanes = g_new (DsValue, ds_type_lanes (type));
  for (guint i = 0; i < ds_type_lanes (type); i++)
    lanes[i] = lane;
  return ds_node_value (
      ds_plan_exact (plan, ds_form_get (DS_OP_BUILD_VECTOR, type), 0, lanes, ds_type_lanes (type)),
      0);
}

DsValue
ds_plan_constant (DsPlan *plan, DsType type, DsWord word)
{
  return splat (plan, ds_type_is_float (type) ? DS_OP_CONSTANT_FP : DS_OP_CONSTANT, type, word);
}

DsValue
ds_plan_float (DsPlan *plan, DsType type, double number)
{
  return splat (plan, DS_OP_CONSTANT_FP, type, ds_float_to_bits (number, type));
}

DsValue
ds_plan_undef (DsPlan *plan, DsType type)
{
  return ds_plan_leaf (plan, ds_form_get (DS_OP_UNDEF, type));
}

DsValue
ds_plan_condition (DsPlan *plan, DsCondition code)
{
  return ds_plan_leaf (plan, ds_form_get_valued (DS_OP_CONDITION, DS_TYPE_CHAIN, code));
}

DsValue
ds_plan_value_type (DsPlan *plan, DsType type)
{
  return ds_plan_leaf (plan, ds_form_get_valued (DS_OP_VALUE_TYPE, DS_TYPE_CHAIN, type));
}

DsValue
ds_plan_boolean (DsPlan *plan, DsType type, DsType compared, gboolean truth)
{
  gboolean all_ones =
      ds_target_get_booleans (plan->target, compared) == DS_BOOLEANS_ZERO_OR_ALL_ONES;
  return ds_plan_constant (plan, type, !truth ? 0 : all_ones ? ~(DsWord) 0 : 1);
}

DsValue
ds_plan_node (DsPlan *plan, const DsForm *form, DsFlags flags, const DsValue *operands,
              guint n_operands)
{
  static const DsSimplifyFunc simplifiers[] = { ds_simplify_constants, ds_simplify_order,
                                                ds_simplify_undef, ds_simplify_identity,
                                                ds_simplify_casts };
  DsSketch sketch = { form, flags, operands, n_operands };
  for (guint i = 0; i < G_N_ELEMENTS (simplifiers) && form->n_types == 1 && n_operands > 0; i++)
    {
      DsValue simpler = simplifiers[i](plan, &sketch);
      if (simpler.node)
        return simpler;
    }
  return ds_node_value (ds_plan_exact (plan, form, flags, operands, n_operands), 0);
}

DsValue
ds_plan_unary (DsPlan *plan, DsOpcode op, DsType type, DsValue a)
{
  return ds_plan_node (plan, ds_form_get (op, type), 0, &a, 1);
}

DsValue
ds_plan_binary (DsPlan *plan, DsOpcode op, DsValue a, DsValue b)
{
  return ds_plan_flagged (plan, op, 0, a, b);
}

DsValue
ds_plan_flagged (DsPlan *plan, DsOpcode op, DsFlags flags, DsValue a, DsValue b)
{
  return ds_plan_node (plan, ds_form_get (op, ds_value_type (a)), flags, (DsValue[]){ a, b }, 2);
}

DsValue
ds_plan_immediate (DsPlan *plan, DsOpcode op, DsValue a, DsWord word)
{
  DsType type = ds_value_type (a);
  gboolean shifts =
      op == DS_OP_SHL || op == DS_OP_SRL || op == DS_OP_SRA || op == DS_OP_ROTL || op == DS_OP_ROTR;
  return ds_plan_binary (
      plan, op, a,
      ds_plan_constant (plan, shifts ? ds_target_get_shift_type (plan->target, type) : type, word));
}

DsValue
ds_plan_not (DsPlan *plan, DsValue a)
{
  return ds_plan_immediate (plan, DS_OP_XOR, a, ~(DsWord) 0);
}

DsValue
ds_plan_negate (DsPlan *plan, DsValue a)
{
  return ds_plan_binary (plan, DS_OP_SUB, ds_plan_constant (plan, ds_value_type (a), 0), a);
}

DsValue
ds_plan_resize (DsPlan *plan, DsOpcode extension, DsType type, DsValue a)
{
  if (type == ds_value_type (a))
    return a;
  return ds_plan_unary (
      plan, ds_type_lane_bits (type) > ds_value_bits (a) ? extension : DS_OP_TRUNCATE, type, a);
}

DsValue
ds_plan_sign_extend_inreg (DsPlan *plan, DsValue a, guint from_bits)
{
  DsType narrow = ds_type_with_element (ds_value_type (a), ds_type_integer (from_bits));
  return ds_plan_binary (plan, DS_OP_SIGN_EXTEND_INREG, a, ds_plan_value_type (plan, narrow));
}

DsValue
ds_plan_setcc (DsPlan *plan, DsType type, DsValue a, DsValue b, DsCondition code)
{
  return ds_plan_node (plan, ds_form_get (DS_OP_SETCC, type), 0,
                       (DsValue[]){ a, b, ds_plan_condition (plan, code) }, 3);
}

DsValue
ds_plan_select (DsPlan *plan, DsValue condition, DsValue yes, DsValue no)
{
  DsOpcode op = ds_type_is_vector (ds_value_type (condition)) ? DS_OP_VSELECT : DS_OP_SELECT;
  return ds_plan_node (plan, ds_form_get (op, ds_value_type (yes)), 0,
                       (DsValue[]){ condition, yes, no }, 3);
}

DsValue
ds_plan_token_factor (DsPlan *plan, const DsValue *chains, guint n_chains)
{
  if (n_chains == 0)
    return ds_node_value (ds_dag_get_entry (plan->dag), 0);
  return ds_plan_node (plan, ds_form_get (DS_OP_TOKEN_FACTOR, DS_TYPE_CHAIN), 0, chains, n_chains);
}

DsValue
ds_plan_with_operand (DsPlan *plan, const DsNode *node, guint index, DsValue operand)
{
  g_autofree DsValue *operands = g_new (DsValue, node->n_operands);
  for (guint i = 0; i < node->n_operands; i++)
    operands[i] = i == index ? operand : ds_node_operand (node, i);
  return ds_plan_node (plan, node->form, node->flags, operands, node->n_operands);
}

/* An extension or truncation to the value's own type is none. */
static DsMemory
settle (const DsMemory *memory, DsType type)
{
  DsMemory settled = *memory;
  settled.indexing = DS_INDEXING_NONE;
  if (settled.narrow_type == type)
    settled.narrow_type = DS_TYPE_NONE;
  return settled;
}

const DsNode *
ds_plan_load (DsPlan *plan, DsType type, DsValue chain, DsValue pointer, const DsMemory *memory)
{
  DsMemory settled = settle (memory, type);
  const DsForm *form =
      ds_form_get_memory (DS_OP_LOAD, (DsType[]){ type, DS_TYPE_CHAIN }, 2, &settled);
  return ds_plan_exact (
      plan, form, 0, (DsValue[]){ chain, pointer, ds_plan_undef (plan, ds_value_type (pointer)) },
      3);
}

const DsNode *
ds_plan_store (DsPlan *plan, DsValue chain, DsValue value, DsValue pointer, const DsMemory *memory)
{
  DsMemory settled = settle (memory, ds_value_type (value));
  const DsForm *form = ds_form_get_memory (DS_OP_STORE, (DsType[]){ DS_TYPE_CHAIN }, 1, &settled);
  return ds_plan_exact (
      plan, form, 0,
      (DsValue[]){ chain, value, pointer, ds_plan_undef (plan, ds_value_type (pointer)) }, 4);
}
