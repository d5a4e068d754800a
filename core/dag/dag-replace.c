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
move_use (DsDag *self, const DsMove *move, Nodes *edited)
{
  ds_dag_begin_edit (self, ds_dag_own (move->user));
  ds_dag_link_use (&move->user->operands[move->index], move->to);
  if (edited->length == 0 || edited->items[edited->length - 1] != move->user)
    ds_small_array_add (edited, move->user);
}

static void
merge (DsDag *self, const DsNode *node, const DsNode *twin, Nodes *edited)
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
  Nodes edited;
  ds_small_array_init (&edited);
  for (guint i = 0; i < n_moves; i++)
    move_use (self, &moves[i], &edited);

  /* A merge edits more nodes, which join the end of the list. */
  for (guint i = 0; i < edited.length; i++)
    {
      const DsNode *node = edited.items[i];
      if (node->deleted || ds_dag_own (node)->in_table)
        continue;
      const DsNode *twin = ds_dag_find_twin (self, node);
      if (twin)
        merge (self, node, twin, &edited);
      else
        {
          ds_dag_end_edit (self, ds_dag_own (node));
          if (self->observer.updated)
            self->observer.updated (node, self->observer_data);
        }
    }
  ds_small_array_clear (&edited);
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
