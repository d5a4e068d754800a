#include "core/combine/structural/select/comparison.h"

/* The second operand follows the first. */
static guint
place_of_first (const DsNode *node)
{
  return node->op == DS_OP_BR_CC ? 2 : 0;
}

static guint
place_of_code (const DsNode *node)
{
  return node->op == DS_OP_BR_CC ? 1 : node->op == DS_OP_SELECT_CC ? 4 : 2;
}

DsComparison
ds_comparison_of (const DsNode *node)
{
  guint first = place_of_first (node);
  return (DsComparison){ ds_node_operand (node, first), ds_node_operand (node, first + 1),
                         ds_value_get_condition (ds_node_operand (node, place_of_code (node))) };
}

gboolean
ds_comparison_equals_constant (DsComparison self, DsWord *constant)
{
  return (self.code == DS_CC_EQ || self.code == DS_CC_NE)
         && ds_value_get_constant (self.b, constant);
}

gboolean
ds_comparison_replace (DsPlan *plan, const DsNode *node, DsComparison self)
{
  g_autofree DsValue *operands = g_new (DsValue, node->n_operands);
  for (guint i = 0; i < node->n_operands; i++)
    operands[i] = ds_node_operand (node, i);
  operands[place_of_first (node)] = self.a;
  operands[place_of_first (node) + 1] = self.b;
  operands[place_of_code (node)] = ds_plan_condition (plan, self.code);
  return ds_plan_become (plan, node,
                         ds_plan_node (plan, node->form, node->flags & DS_FLAGS_FAST_MATH, operands,
                                       node->n_operands));
}
