/* Orders of a DAG's nodes. */
#include "core/dag/dag-private.h"

typedef struct
{
  const DsNode *node;
  guint next_operand;
} Frame;

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  guint32 left = (*(const DsNode *const *) a)->id;
  guint32 right = (*(const DsNode *const *) b)->id;
  return (left > right) - (left < right);
}

GPtrArray *
ds_dag_list (const DsDag *self)
{
  GPtrArray *nodes = g_ptr_array_sized_new (ds_dag_get_n_nodes (self));
  DS_FOR_EACH_NODE (node, self)
    g_ptr_array_add (nodes, (gpointer) node);
  if (self->is_unsorted)
    g_ptr_array_sort (nodes, compare_ids);
  return nodes;
}

/* @stack has room for every node, since a chain can be as long as the DAG. */
static void
add_with_operands (GPtrArray *order, const DsNode *start, guint8 *seen, Frame *stack)
{
  guint depth = 0;
  if (!start || seen[start->index])
    return;
  seen[start->index] = TRUE;
  stack[depth++] = (Frame){ start, 0 };
  while (depth > 0)
    {
      Frame *top = &stack[depth - 1];
      if (top->next_operand == top->node->n_operands)
        {
          g_ptr_array_add (order, (gpointer) stack[--depth].node);
          continue;
        }
      const DsNode *operand = ds_node_operand (top->node, top->next_operand++).node;
      if (operand->id != DS_NO_ID && !seen[operand->index])
        {
          seen[operand->index] = TRUE;
          stack[depth++] = (Frame){ operand, 0 };
        }
    }
}

GPtrArray *
ds_dag_sort (const DsDag *self, gboolean live_only)
{
  GPtrArray *order = g_ptr_array_sized_new (ds_dag_get_n_nodes (self));
  g_autofree guint8 *seen = g_new0 (guint8, ds_dag_get_capacity (self));
  g_autofree Frame *stack = g_new (Frame, ds_dag_get_n_nodes (self));
  add_with_operands (order, ds_dag_get_root (self), seen, stack);
  if (live_only || order->len == ds_dag_get_n_nodes (self))
    return order;

  g_autoptr (GPtrArray) all = ds_dag_list (self);
  for (guint i = 0; i < all->len; i++)
    add_with_operands (order, all->pdata[i], seen, stack);
  return order;
}
