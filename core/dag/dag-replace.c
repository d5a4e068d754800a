/* Moving uses from one value to another, and merging the twins that this makes. */
#include "core/dag/dag-private.h"

DsValue
ds_dag_get_root_value (const DsDag *self)
{
  return self->root ? ds_node_value (self->root, ds_node_chain_out (self->root).result)
                    : DS_NO_VALUE;
}

gboolean
ds_dag_is_root (const DsDag *self, DsValue value)
{
  return value.node == self->root && value.result == ds_dag_get_root_value (self).result;
}

static void
move_use (DsDag *self, const DsMove *move, GPtrArray *edited)
{
  ds_dag_begin_edit (self, ds_dag_own (move->user));
  ds_dag_link_use (&move->user->operands[move->index], move->to);
  if (edited->len == 0 || edited->pdata[edited->len - 1] != move->user)
    g_ptr_array_add (edited, (gpointer) move->user);
}

static void
merge (DsDag *self, const DsNode *node, const DsNode *twin, GPtrArray *edited)
{
  ds_dag_set_flags (self, twin, twin->flags & (node->flags | DS_FLAG_DIVERGENT));
  while (node->uses)
    {
      const DsUse *use = node->uses;
      move_use (self, &(DsMove){ use->user, ds_use_index (use), { twin, use->value.result } },
                edited);
    }
  if (self->root == node)
    self->root = twin;
  ds_dag_own (node)->public.merged_into = twin;
  ds_dag_delete (self, node);
}

void
ds_dag_move_uses (DsDag *self, const DsMove *moves, guint n_moves)
{
  g_autoptr (GPtrArray) edited = g_ptr_array_sized_new (n_moves);
  for (guint i = 0; i < n_moves; i++)
    move_use (self, &moves[i], edited);

  /* A merge edits more nodes, which join the end of the list. */
  for (guint i = 0; i < edited->len; i++)
    {
      const DsNode *node = edited->pdata[i];
      if (node->deleted || ds_dag_own (node)->in_table)
        continue;
      const DsNode *twin = ds_dag_find_twin (self, node);
      if (twin)
        merge (self, node, twin, edited);
      else
        {
          ds_dag_end_edit (self, ds_dag_own (node));
          if (self->observer.updated)
            self->observer.updated (node, self->observer_data);
        }
    }
}

void
ds_dag_replace (DsDag *self, const DsValue *from, const DsValue *to, guint n_values)
{
  g_autoptr (GArray) moves = g_array_new (FALSE, FALSE, sizeof (DsMove));
  const DsNode *root = self->root;
  for (guint i = 0; i < n_values; i++)
    {
      if (ds_value_equal (from[i], to[i]))
        continue;
      if (ds_dag_is_root (self, from[i]))
        root = to[i].node;
      DS_FOR_EACH_USE (use, from[i].node)
        if (use->value.result == from[i].result && use->user != to[i].node)
          g_array_append_vals (moves, &(DsMove){ use->user, ds_use_index (use), to[i] }, 1);
    }
  ds_dag_set_root (self, root);
  ds_dag_move_uses (self, (const DsMove *) (gpointer) moves->data, moves->len);
}
