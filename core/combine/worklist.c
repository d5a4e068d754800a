#include "core/combine/worklist.h"

/* A node's state: one of these, or else FIRST_PLACE plus its place in the stack. */
enum
{
  FRESH,
  VISITED,
  FIRST_PLACE,
};

struct _DsWorklist
{
  DsDag *dag;
  GPtrArray *stack; /* NULL where a node was deleted. */
  GArray *states;
};

static guint *
get_state (DsWorklist *self, const DsNode *node)
{
  if (node->index >= self->states->len)
    g_array_set_size (self->states, 2 * ds_dag_get_capacity (self->dag));
  return &g_array_index (self->states, guint, node->index);
}

void
ds_worklist_push (DsWorklist *self, const DsNode *node)
{
  if (node->id == DS_NO_ID || node->deleted || *get_state (self, node) >= FIRST_PLACE)
    return;
  *get_state (self, node) = FIRST_PLACE + self->stack->len;
  g_ptr_array_add (self->stack, (gpointer) node);
}

/* The operands lose a user, which may let a combine that needs one use fire. */
static void
on_deleting (const DsNode *node, gpointer data)
{
  DsWorklist *self = data;
  guint *state = get_state (self, node);
  if (*state >= FIRST_PLACE)
    self->stack->pdata[*state - FIRST_PLACE] = NULL;
  *state = FRESH;
  for (guint i = node->n_operands; i-- > 0 && !node->merged_into;)
    ds_worklist_push (self, ds_node_operand (node, i).node);
}

/* Legalization leaves the nodes sorted breadth first from the leaves. */
static void
push_topologically (DsWorklist *self, GPtrArray *nodes)
{
  g_autofree guint *waiting = g_new0 (guint, ds_dag_get_capacity (self->dag));
  for (guint i = 0; i < nodes->len; i++)
    {
      const DsNode *node = nodes->pdata[i];
      for (guint k = 0; k < node->n_operands; k++)
        waiting[node->index] += ds_node_operand (node, k).node->id != DS_NO_ID;
      if (waiting[node->index] == 0)
        ds_worklist_push (self, node);
    }
  for (guint i = 0; i < self->stack->len; i++)
    DS_FOR_EACH_USE (use, (const DsNode *) self->stack->pdata[i])
      if (--waiting[use->user->index] == 0)
        ds_worklist_push (self, use->user);
}

DsWorklist *
ds_worklist_new (DsDag *dag, gboolean late)
{
  DsWorklist *self = g_new (DsWorklist, 1);
  self->dag = dag;
  self->stack = g_ptr_array_sized_new (ds_dag_get_n_nodes (dag));
  self->states = g_array_new (FALSE, TRUE, sizeof (guint));
  g_autoptr (GPtrArray) nodes = ds_dag_list (dag);
  if (late)
    push_topologically (self, nodes);
  else
    for (guint i = 0; i < nodes->len; i++)
      ds_worklist_push (self, nodes->pdata[i]);
  ds_dag_set_observer (dag, &(DsDagObserver){ .deleting = on_deleting }, self);
  return self;
}

void
ds_worklist_free (DsWorklist *self)
{
  ds_dag_set_observer (self->dag, NULL, NULL);
  g_ptr_array_unref (self->stack);
  g_array_unref (self->states);
  g_free (self);
}

const DsNode *
ds_worklist_pop (DsWorklist *self)
{
  const DsNode *node = NULL;
  while (!node && self->stack->len > 0)
    node = g_ptr_array_steal_index_fast (self->stack, self->stack->len - 1);
  if (!node)
    return NULL;
  *get_state (self, node) = VISITED;
  for (guint i = 0; i < node->n_operands; i++)
    {
      const DsNode *operand = ds_node_operand (node, i).node;
      if (operand->id != DS_NO_ID && *get_state (self, operand) == FRESH)
        ds_worklist_push (self, operand);
    }
  return node;
}

GArray *
ds_worklist_get_ids (const DsWorklist *self)
{
  GArray *ids = g_array_sized_new (FALSE, FALSE, sizeof (guint32), self->stack->len);
  for (guint i = self->stack->len; i-- > 0;)
    if (self->stack->pdata[i])
      g_array_append_val (ids, ((const DsNode *) self->stack->pdata[i])->id);
  return ids;
}
