#include "core/dag/node.h"

/* Stops counting at @limit, since a register can have thousands of uses. */
static guint
count_uses (DsValue value, guint limit)
{
  guint count = 0;
  for (const DsUse *use = value.node->uses; use && count < limit; use = use->next)
    count += use->value.result == value.result;
  return count;
}

gboolean
ds_value_is_used (DsValue value)
{
  return count_uses (value, 1) == 1;
}

gboolean
ds_value_has_one_use (DsValue value)
{
  return count_uses (value, 2) == 1;
}

gboolean
ds_value_get_constant (DsValue value, DsWord *word)
{
  if (value.node->op != DS_OP_CONSTANT)
    return FALSE;
  if (word)
    *word = value.node->form->value;
  return TRUE;
}

gboolean
ds_value_get_splat (DsValue value, DsWord *word)
{
  const DsNode *node = value.node;
  if (node->op != DS_OP_BUILD_VECTOR && node->op != DS_OP_SPLAT_VECTOR)
    return ds_value_get_constant (value, word);

  DsValue first = ds_node_operand (node, 0);
  for (guint i = 1; i < node->n_operands; i++)
    if (ds_node_operand (node, i).node->form != first.node->form)
      return FALSE;
  if (!ds_value_get_constant (first, word))
    return FALSE;
  if (word) /* After legalization, an operand can be wider than its lane. */
    *word &= ds_word_mask (ds_value_bits (value));
  return TRUE;
}

gboolean
ds_value_is_splat_of (DsValue value, DsWord word)
{
  DsWord found = 0;
  return ds_value_get_splat (value, &found)
         && found == (word & ds_word_mask (ds_value_bits (value)));
}

static gboolean
is_number (DsValue value)
{
  return value.node->op == DS_OP_CONSTANT || value.node->op == DS_OP_CONSTANT_FP;
}

gboolean
ds_value_is_constant (DsValue value)
{
  const DsNode *node = value.node;
  if (node->op != DS_OP_BUILD_VECTOR && node->op != DS_OP_SPLAT_VECTOR)
    return is_number (value);
  for (guint i = 0; i < node->n_operands; i++)
    if (!is_number (ds_node_operand (node, i)) && !ds_value_is_undef (ds_node_operand (node, i)))
      return FALSE;
  return TRUE;
}

DsCondition
ds_value_get_condition (DsValue value)
{
  return value.node->op == DS_OP_CONDITION ? (DsCondition) value.node->form->value : DS_CC_INVALID;
}

DsType
ds_value_get_named_type (DsValue value)
{
  return value.node->op == DS_OP_VALUE_TYPE ? (DsType) value.node->form->value : DS_TYPE_NONE;
}

DsValue
ds_node_chain_in (const DsNode *node)
{
  /* Blocks, condition codes and the like print with the type ch, but order nothing. */
  for (guint i = 0; i < node->n_operands; i++)
    {
      DsValue operand = ds_node_operand (node, i);
      if (ds_value_type (operand) == DS_TYPE_CHAIN && !ds_node_is_leaf (operand.node))
        return operand;
    }
  return DS_NO_VALUE;
}

DsValue
ds_node_chain_out (const DsNode *node)
{
  int chain = ds_node_is_leaf (node) ? -1 : ds_form_find_chain (node->form);
  return chain < 0 ? DS_NO_VALUE : ds_node_value (node, chain);
}

DsValue
ds_node_pointer (const DsNode *node)
{
  if (node->op == DS_OP_MASKED_GATHER || node->op == DS_OP_MASKED_SCATTER)
    return ds_node_operand (node, 3);
  return ds_node_operand (node, node->form->memory->is_store ? 2 : 1);
}

DsValue
ds_node_stored_value (const DsNode *node)
{
  return ds_node_operand (node, 1);
}

DsType
ds_node_memory_type (const DsNode *node)
{
  const DsMemory *memory = node->form->memory;
  if (memory->narrow_type)
    return memory->narrow_type;
  return memory->is_store ? ds_value_type (ds_node_stored_value (node)) : ds_node_type (node);
}
