/* Unprinted changes that follow from a turn's printed ones. */
#include "core/read/replay/replayer.h"

#define MAX_NEW_NODES 64

/* Whether @node gives a value as well as a chain, as a load does. */
static gboolean
is_like_load (const DsNode *node)
{
  return node->n_operands > 0 && node->op != DS_OP_COPY_FROM_REG
         && !ds_type_is_token (ds_node_type (node)) && ds_node_chain_out (node).node;
}

static gboolean
has_only_chain_users (const DsNode *node)
{
  DS_FOR_EACH_USE (use, node)
    if (ds_replayer_get_type (use->value) != DS_TYPE_CHAIN)
      return FALSE;
  return TRUE;
}

/* A new load that stands beside an old one joins its chain by a TokenFactor of the two. */
static void
insert_token_factor (DsReplayer *self, const DsNode *node)
{
  if (node->op != DS_OP_TOKEN_FACTOR || node->uses || node->n_operands != 2
      || node == ds_dag_get_root (self->dag) || !ds_replayer_is_new (self, node)
      || ds_replayer_get_memo (self, node->id)->is_replaced)
    return;
  DsValue old = ds_node_operand (node, 0);
  const DsNode *fresh = ds_node_operand (node, 1).node;
  if (is_like_load (old.node) && is_like_load (fresh) && fresh->uses->next
      && !ds_replayer_is_new (self, old.node))
    ds_replayer_transfer (self, old, ds_node_value (node, 0), TRUE);
}

/* Returns: (nullable): the load that this turn has put in the place of @old. */
static const DsNode *
find_new_load (DsReplayer *self, const DsNode *old)
{
  const DsNode *found = NULL;
  for (guint i = 0; i < MIN (self->made->len, MAX_NEW_NODES); i++)
    {
      const DsNode *node = self->made->pdata[i];
      if (!ds_replayer_is_new (self, node) || !is_like_load (node) || node == old)
        continue;
      if (ds_value_equal (ds_node_operand (node, 0), ds_node_operand (old, 0)))
        return node;
      found = found ? found : node;
    }
  return found;
}

/* LLVM prints the deletion of a load whose value is dead. If it never does, the load went in this
 * turn, and handed its chain to the load that took over its value. */
static void
hand_over_chain (DsReplayer *self, const DsNode *old)
{
  if (!is_like_load (old) || ds_evidence_is_mentioned_after (self->evidence, old->id, self->time)
      || !has_only_chain_users (old))
    return;
  const DsNode *successor = find_new_load (self, old);
  if (successor)
    ds_replayer_transfer (self, ds_node_chain_out (old), ds_node_chain_out (successor), TRUE);
}

static void
dissolve_merge (DsReplayer *self, const DsRecord *subject)
{
  const DsNode *node = subject ? ds_dag_lookup (self->dag, subject->id) : NULL;
  if (!node || node->op != DS_OP_MERGE_VALUES
      || ds_evidence_is_mentioned_after (self->evidence, node->id, self->time))
    return;
  for (guint i = 0; i < MIN (node->n_operands, node->form->n_types); i++)
    ds_replayer_transfer (self, ds_node_value (node, i), ds_node_operand (node, i), FALSE);
}

void
ds_replayer_complete_turn (DsReplayer *self)
{
  dissolve_merge (self, ds_events_get_turn (self->events, self->turn)->subject);
  for (guint i = 0; i < self->made->len; i++)
    if (!((const DsNode *) self->made->pdata[i])->deleted)
      insert_token_factor (self, self->made->pdata[i]);
  ds_replayer_apply_hints (self);
  if (self->made->len == 0)
    return;

  ds_replayer_delete_dead (self);
  for (guint i = 0; i < self->lost_users->len; i++)
    {
      const DsNode *node = ds_dag_lookup (self->dag, g_array_index (self->lost_users, guint32, i));
      if (node)
        hand_over_chain (self, node);
    }
}
