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
  const DsNode **stack; /* NULL where a node was deleted. */
  guint length;
  guint room;
  guint *states; /* By a node's index. */
  guint n_states;
};

static void
fit_states (DsWorklist *self)
{
  guint n_states = 2 * ds_dag_get_capacity (self->dag);
  self->states = g_renew (guint, self->states, n_states);
  while (self->n_states < n_states)
    self->states[self->n_states++] = FRESH;
}

static inline guint *
get_state (DsWorklist *self, const DsNode *node)
{
  if (G_UNLIKELY (node->index >= self->n_states))
    fit_states (self);
  return &self->states[node->index];
}

void
ds_worklist_push (DsWorklist *self, const DsNode *node)
{
  if (node->id == DS_NO_ID || node->deleted || *get_state (self, node) >= FIRST_PLACE)
    return;
  if (self->length == self->room)
    self->stack = g_renew (const DsNode *, self->stack, self->room *= 2);
  self->states[node->index] = FIRST_PLACE + self->length;
  self->stack[self->length++] = node;
}

/* The operands lose a user, which may let a combine that needs one use fire. */
static void
on_deleting (const DsNode *node, gpointer data)
{
  DsWorklist *self = data;
  guint *state = get_state (self, node);
  if (*state >= FIRST_PLACE)
    self->stack[*state - FIRST_PLACE] = NULL;
  *state = FRESH;
  for (guint i = node->n_operands; i-- > 0 && !node->merged_into;)
    ds_worklist_push (self, ds_node_operand (node, i).node);
}

/* Legalization leaves the nodes sorted breadth first from the leaves. */
static void
push_topologically (DsWorklist *self)
{
  g_autofree guint *waiting = g_new0 (guint, ds_dag_get_capacity (self->dag));
  DS_FOR_EACH_NODE (node, self->dag)
    {
      for (guint k = 0; k < node->n_operands; k++)
        waiting[node->index] += ds_node_operand (node, k).node->id != DS_NO_ID;
      if (waiting[node->index] == 0)
        ds_worklist_push (self, node);
    }
  for (guint i = 0; i < self->length; i++)
    DS_FOR_EACH_USE (use, self->stack[i])
      if (--waiting[use->user->index] == 0)
        ds_worklist_push (self, use->user);
}

DsWorklist *
ds_worklist_new (DsDag *dag, gboolean late)
{
  DsWorklist *self = g_new (DsWorklist, 1);
  *self = (DsWorklist){ .dag = dag, .room = ds_dag_get_capacity (dag) + 1 };
  self->stack = g_new (const DsNode *, self->room);
  if (late)
    push_topologically (self);
  else
    DS_FOR_EACH_NODE (node, dag)
      ds_worklist_push (self, node);
  ds_dag_set_observer (dag, &(DsDagObserver){ .deleting = on_deleting }, self);
  return self;
}

void
ds_worklist_free (DsWorklist *self)
{
  ds_dag_set_observer (self->dag, NULL, NULL);
  g_free (self->stack);
  g_free (self->states);
  g_free (self);
}

void
ds_worklist_restart_from_leaves (DsWorklist *self)
{
  g_autoptr (GPtrArray) nodes = ds_dag_sort (self->dag, FALSE);
  self->length = 0;
  for (guint i = nodes->len; i-- > 0;)
    {
      *get_state (self, nodes->pdata[i]) = FRESH;
      ds_worklist_push (self, nodes->pdata[i]);
    }
}

const DsNode *
ds_worklist_pop (DsWorklist *self)
{
  const DsNode *node = NULL;
  while (!node && self->length > 0)
    node = self->stack[--self->length];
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
  GArray *ids = g_array_sized_new (FALSE, FALSE, sizeof (guint32), self->length);
  for (guint i = self->length; i-- > 0;)
    if (self->stack[i])
      g_array_append_val (ids, self->stack[i]->id);
  return ids;
}
