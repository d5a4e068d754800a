#include "core/meanings/node.h"

#include "core/meanings/expansion.h"

#define MAX_ASSERT_DEPTH 6

static gboolean
has_supported_types (const DsNode *node)
{
  gboolean is_numeric = ds_opcode_is (node->op, DS_TRAIT_NUMERIC);
  for (guint i = 0; i < node->form->n_types + node->n_operands; i++)
    {
      DsType type = i < node->n_operands ? ds_value_type (ds_node_operand (node, i))
                                         : node->form->types[i - node->n_operands];
      if (!ds_datum_supports (type)
          || (is_numeric && ds_type_is_float (type) && !ds_float_has_meaning (type)))
        return FALSE;
    }
  return TRUE;
}

gboolean
ds_node_has_meaning (const DsNode *node)
{
  if (!has_supported_types (node))
    return FALSE;
  const DsExpansion *expansion = ds_node_expand (node, NULL);
  return expansion ? !expansion->touches_memory : ds_opcode_has_meaning (node->op);
}

gboolean
ds_node_is_branch (const DsNode *node)
{
  const DsExpansion *expansion = ds_node_expand (node, NULL);
  return (expansion ? expansion->branches : ds_opcode_is (node->op, DS_TRAIT_BRANCHES))
         && has_supported_types (node);
}

/* Targets name theirs as LLVM does: AArch64ISD::ASSERT_ZEXT_BOOL. */
static gboolean
is_assert (const DsNode *node)
{
  return ds_opcode_is (node->op, DS_TRAIT_ASSERTS)
         || (node->op == DS_OP_UNKNOWN && node->n_operands > 0
             && strstr (node->form->name, "::ASSERT")
             && ds_value_type (ds_node_operand (node, 0)) == ds_node_type (node));
}

static gboolean
is_input (const DsNode *node, guint depth)
{
  if (node->op == DS_OP_COPY_FROM_REG || node->op == DS_OP_PLACEHOLDER)
    return TRUE;
  if (depth == 0)
    return FALSE;
  if (node->op == DS_OP_BUILD_PAIR && !is_input (ds_node_operand (node, 1).node, depth - 1))
    return FALSE;
  return (is_assert (node) || node->op == DS_OP_TRUNCATE || node->op == DS_OP_BUILD_PAIR)
         && is_input (ds_node_operand (node, 0).node, depth - 1);
}

gboolean
ds_node_asserts_input (const DsNode *node)
{
  return is_assert (node) && is_input (node, MAX_ASSERT_DEPTH);
}

gboolean
ds_node_apply (DsScope *scope, const DsNode *node, DsFlags flags, const DsDatum *operands,
               DsDatum *results)
{
  const DsExpansion *expansion = ds_node_expand (node, NULL);
  if (expansion)
    return !expansion->touches_memory
           && ds_nodes_run (scope, expansion->dag, expansion->order, operands, results, NULL);
  return ds_meaning_apply (scope, node->form, flags, operands, node->n_operands, results);
}

DsLane
ds_node_branch (DsScope *scope, const DsNode *node, const DsDatum *operands)
{
  DsLane taken = ds_lane_of (ds_bits_truth (TRUE));
  const DsExpansion *expansion = ds_node_expand (node, NULL);
  if (expansion)
    ds_nodes_run (scope, expansion->dag, expansion->order, operands, NULL, &taken);
  else
    ds_meaning_branch (scope, node->op, operands, &taken);
  return taken;
}
