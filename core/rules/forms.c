/* The forms and constants that terms stand for, once their types are known. */
#include "core/rules/rule.h"

const DsForm *
ds_term_get_form (const DsTerm *node, const DsBindings *bindings)
{
  DsType types[] = { bindings->types[node->result_types[0]],
                     bindings->types[node->result_types[1]] };
  return node->n_results == 1 ? ds_form_get (node->op, types[0])
                              : ds_form_get_multiple (node->op, types, 2);
}

DsWord
ds_term_get_bits (const DsTerm *constant, const DsBindings *bindings)
{
  DsType type = bindings->types[constant->type];
  if (constant->kind == DS_TERM_FLOAT)
    return ds_float_to_bits (constant->real, ds_type_element (type));
  return ds_term_get_word (constant->arguments[0], bindings)
         & ds_word_mask (ds_type_lane_bits (type));
}

const DsForm *
ds_term_get_leaf (const DsTerm *node, guint index, const DsBindings *bindings)
{
  const DsTerm *operand = node->arguments[index];
  DsType type = bindings->types[operand->type];
  if (operand->kind == DS_TERM_TYPE)
    return ds_form_get_valued (DS_OP_VALUE_TYPE, DS_TYPE_CHAIN, type);
  if (operand->kind == DS_TERM_CONDITION)
    return ds_form_get_valued (DS_OP_CONDITION, DS_TYPE_CHAIN,
                               ds_term_get_word (operand->arguments[0], bindings) % DS_CC_INVALID);
  if (node->op == DS_OP_FP_ROUND && index == 1 && operand->kind == DS_TERM_CONSTANT)
    return ds_form_get_valued (DS_OP_TARGET_CONSTANT, type, ds_term_get_bits (operand, bindings));
  return NULL;
}
