/* Runs the few nodes of an expansion or an example. */
#include "core/meanings/expansion.h"
#include "core/meanings/node.h"

typedef struct
{
  DsScope *scope;
  const DsDatum *inputs;
  DsDatum **results; /* By the index of the node. */
  GPtrArray *storage;
} Run;

/* One block holds the data and their lanes. */
static DsDatum *
make_data (Run *self, const DsForm *form)
{
  gsize n_lanes = 0;
  for (guint i = 0; i < form->n_types; i++)
    n_lanes += ds_datum_lanes (form->types[i]);
  DsLane *lanes = g_malloc (n_lanes * sizeof (DsLane) + form->n_types * sizeof (DsDatum));
  DsDatum *data = (DsDatum *) (lanes + n_lanes);
  g_ptr_array_add (self->storage, lanes);
  for (guint i = 0; i < form->n_types; lanes += ds_datum_lanes (form->types[i++]))
    data[i] = (DsDatum){ form->types[i], lanes };
  return data;
}

/* Glue is wider than the flags that it carries. */
static void
copy_lanes (const DsDatum *from, DsDatum *to)
{
  for (guint lane = 0; lane < ds_datum_lanes (to->type); lane++)
    to->lanes[lane] = (DsLane){ ds_bits_zext (from->lanes[lane].bits, ds_datum_width (to->type)),
                                from->lanes[lane].poison };
}

static gboolean
get_value (Run *self, DsValue value, DsDatum *datum)
{
  const DsForm *form = value.node->form;
  if (!ds_node_is_leaf (value.node))
    {
      *datum = self->results[value.node->index][value.result];
      return TRUE;
    }
  *datum = *make_data (self, form);
  datum->leaf = form;
  if (datum->type == DS_TYPE_CHAIN || ds_meaning_apply (self->scope, form, 0, NULL, 0, datum))
    return TRUE;
  if (self->scope->get_leaf)
    *datum = self->scope->get_leaf (self->scope, form);
  return self->scope->get_leaf != NULL;
}

static gboolean
run_node (Run *self, const DsNode *node, DsLane *taken)
{
  DsDatum *results = self->results[node->index] = make_data (self, node->form);
  if (node->op == DS_OP_PLACEHOLDER)
    {
      copy_lanes (&self->inputs[node->id], results);
      return TRUE;
    }
  g_autofree DsDatum *operands = g_new (DsDatum, node->n_operands);
  for (guint i = 0; i < node->n_operands; i++)
    if (!get_value (self, ds_node_operand (node, i), &operands[i]))
      return FALSE;
  if (!ds_node_is_branch (node))
    return ds_node_apply (self->scope, node, node->flags, operands, results);
  if (taken)
    *taken = ds_node_branch (self->scope, node, operands);
  return taken != NULL;
}

gboolean
ds_nodes_run (DsScope *scope, const DsDag *dag, const GPtrArray *order, const DsDatum *operands,
              DsDatum *results, DsLane *taken)
{
  g_autofree DsDatum **all = g_new (DsDatum *, ds_dag_get_capacity (dag));
  g_autoptr (GPtrArray) storage = g_ptr_array_new_full (2 * order->len, g_free);
  Run self = { scope, operands, all, storage };
  for (guint i = 0; i < order->len; i++)
    if (!run_node (&self, order->pdata[i], taken))
      return FALSE;
  const DsNode *last = order->pdata[order->len - 1];
  for (guint i = 0; results && i < last->form->n_types; i++)
    copy_lanes (&all[last->index][i], &results[i]);
  return TRUE;
}
