/* Why selection did not fold a load into the instruction that uses it. The reasons lie in the DAG
 * that selection started from, where the load is still LLVM's own node. */
#include "core/combine/why.h"

#define MAX_LOADS 4

/* Returns: the id that the node @id, at @position, had at the start. */
static guint32
trace_back (const DsTrace *trace, guint position, guint32 id)
{
  while (position-- > 0 && !ds_dag_lookup (ds_trace_get_initial (trace), id))
    {
      const DsStep *step = ds_trace_get_step (trace, position);
      guint32 source = step->replacement == id ? step->node : DS_NO_ID;
      for (guint i = 0; i < step->n_pairs && source == DS_NO_ID; i++)
        if (step->pairs[i].after == id)
          source = step->pairs[i].before;
      id = source == DS_NO_ID ? id : source;
    }
  return id;
}

/* Returns: (nullable): a node that waits for the chain of @load, and that @user depends on. An
 * instruction for both would have to come before it and after it. */
static const DsNode *
find_node_between (const DsDag *dag, const DsNode *load, const DsNode *user)
{
  g_autofree guint8 *seen = g_new0 (guint8, ds_dag_get_capacity (dag));
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();
  g_ptr_array_add (queue, (gpointer) user);
  for (guint i = 0; i < queue->len; i++)
    {
      const DsNode *node = queue->pdata[i];
      for (guint k = 0; k < node->n_operands; k++)
        {
          const DsNode *operand = ds_node_operand (node, k).node;
          /* The user's own chain can be merged with the load's. */
          gboolean is_own_chain =
              node == user
              || (node->op == DS_OP_TOKEN_FACTOR && node == ds_node_chain_in (user).node);
          if (operand == load && !is_own_chain)
            return node;
          if (operand != load && !seen[operand->index])
            g_ptr_array_add (queue, (gpointer) operand);
          seen[operand->index] = TRUE;
        }
    }
  return NULL;
}

static char *
explain (const DsDag *dag, const DsNode *load)
{
  const DsNode *users[2] = { NULL, NULL };
  DS_FOR_EACH_USE (use, load)
    if (use->value.result == 0)
      users[users[0] != NULL] = use->user;
  const DsNode *user = users[0];
  if (!user)
    return g_strdup_printf ("Nothing uses the value of the load t%u.", load->id);
  if (users[1])
    return g_strdup_printf ("The load t%u is not folded into the %s t%u, as it has another use, in "
                            "the %s t%u. Memory would be read twice.",
                            load->id, user->form->name, user->id, users[1]->form->name,
                            users[1]->id);
  if (ds_opcode_is (user->op, DS_TRAIT_PLUMBING))
    return g_strdup_printf ("The load t%u has no instruction to fold into: its user is the %s t%u.",
                            load->id, user->form->name, user->id);
  const DsNode *between = find_node_between (dag, load, user);
  if (between)
    return g_strdup_printf ("The load t%u is not folded into the %s t%u, as a chain lies between "
                            "them: the %s t%u must come after the load, and before t%u.",
                            load->id, user->form->name, user->id, between->form->name, between->id,
                            user->id);
  if (!ds_memory_is_simple (load->form->memory))
    return g_strdup_printf (
        "The load t%u is %s, so it folds into the %s t%u only if an instruction "
        "reads just the same bytes, just once.",
        load->id, load->form->memory->ordering ? "atomic" : "volatile", user->form->name, user->id);
  return g_strdup_printf (
      "Nothing in the DAG keeps the load t%u from folding into the %s t%u. It "
      "folds if the target has an instruction that takes this operand from memory.",
      load->id, user->form->name, user->id);
}

void
ds_explain_unfolded_loads (const DsTrace *trace, guint position, guint32 id, GPtrArray *remarks)
{
  const DsDag *dag = ds_trace_get_initial (trace);
  const DsNode *node = ds_dag_lookup (dag, trace_back (trace, position, id));
  if (node && node->op == DS_OP_LOAD)
    g_ptr_array_add (remarks, explain (dag, node));
  for (guint i = 0;
       node && node->op != DS_OP_LOAD && i < node->n_operands && remarks->len < MAX_LOADS; i++)
    {
      DsValue operand = ds_node_operand (node, i);
      gboolean is_repeated = i > 0 && ds_value_equal (operand, ds_node_operand (node, i - 1));
      if (ds_value_op (operand) == DS_OP_LOAD && operand.result == 0 && !is_repeated)
        g_ptr_array_add (remarks, explain (dag, operand.node));
    }
  if (remarks->len == 0)
    g_ptr_array_add (
        remarks, g_strdup ("No combine runs during selection, and no load could be folded here."));
}
