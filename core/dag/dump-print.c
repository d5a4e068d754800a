#include "core/dag/dump.h"

/* LLVM indents without limit, which makes the dump of a long chain quadratic in size. */
#define MAX_INDENT 32

typedef struct
{
  const DsNode *node;
  guint next_operand;
} Frame;

guint
ds_dump_count_nodes (const DsDag *dag)
{
  guint count = ds_dag_get_n_nodes (dag);
  DS_FOR_EACH_NODE (node, dag)
    for (guint i = 0; i < node->n_operands; i++)
      {
        const DsUse *use = &node->operands[i];
        count += use->value.node->id == DS_NO_ID && use->value.node->uses == use;
      }
  return count;
}

/* As in LLVM, a node with one use stands just above its user, and further in. */
static gboolean
is_nested (const DsDag *dag, const DsNode *node)
{
  return node->id != DS_NO_ID && ds_node_has_one_use (node) && node != ds_dag_get_entry (dag);
}

static void
append_line (GString *out, const DsNode *node, guint depth)
{
  for (guint i = 0; i < MIN (depth, MAX_INDENT); i++)
    g_string_append (out, "  ");
  ds_node_append (out, node);
  g_string_append_c (out, '\n');
}

static void
append_tree (GString *out, const DsDag *dag, const DsNode *start, Frame *stack)
{
  guint depth = 0;
  stack[depth++] = (Frame){ start, 0 };
  while (depth > 0)
    {
      Frame *top = &stack[depth - 1];
      if (top->next_operand < top->node->n_operands)
        {
          const DsNode *operand = ds_node_operand (top->node, top->next_operand++).node;
          if (is_nested (dag, operand))
            stack[depth++] = (Frame){ operand, 0 };
          continue;
        }
      append_line (out, top->node, depth--);
    }
}

void
ds_dump_append (GString *out, const DsDag *dag)
{
  const DsNode *root = ds_dag_get_root (dag);
  g_autoptr (GPtrArray) nodes = ds_dag_list (dag);
  g_autofree Frame *stack = g_new (Frame, nodes->len + 1);
  g_string_append_printf (out, "SelectionDAG has %u nodes:\n", ds_dump_count_nodes (dag));
  for (guint i = 0; i < nodes->len; i++)
    if (nodes->pdata[i] != root && !is_nested (dag, nodes->pdata[i]))
      append_tree (out, dag, nodes->pdata[i], stack);
  if (root && is_nested (dag, root))
    append_line (out, root, 1); /* A second time, since the last line names the root. */
  else if (root)
    append_tree (out, dag, root, stack);
}

char *
ds_dump_to_string (const DsDag *dag)
{
  GString *out = g_string_new (NULL);
  ds_dump_append (out, dag);
  return g_string_free (out, FALSE);
}
