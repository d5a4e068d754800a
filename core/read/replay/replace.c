/* What a printed replacement does. It names two nodes, but not which of their results it means. */
#include "core/read/replay/replayer.h"

#include "core/read/replay/unprinted.h"

#define MAX_SEARCH 64

void
ds_replayer_transfer (DsReplayer *self, DsValue from, DsValue to, gboolean guessed)
{
  const DsHint *hint = guessed ? ds_replayer_find_hint (self, from) : NULL;
  if (hint)
    to = ds_replayer_find_or_add (self, hint->to);
  if (!to.node || ds_replayer_get_type (from) != ds_replayer_get_type (to)
      || ds_value_equal (from, to))
    return;
  gboolean moved = ds_replayer_move (self, from, to, DS_NO_ID, guessed);
  if (!moved && from.node->form->n_types == 1)
    ds_replayer_explain_unused (self, from.node, to);
  ds_evidence_add_transfer (
      self->evidence,
      &(DsTransfer){ self->time, ds_replayer_name_value (from), ds_replayer_name_value (to) },
      !moved && from.result == 0);
}

/* Returns: how many results of @node have @type. @first: the first of them, or DS_NO_VALUE. */
static guint
find_result (const DsNode *node, DsType type, DsValue *first)
{
  guint count = 0;
  *first = DS_NO_VALUE;
  for (guint result = node->form->n_types; result-- > 0;)
    if (node->form->types[result] == type)
      {
        *first = ds_node_value (node, result);
        count++;
      }
  return count;
}

static void
transfer_by_type (DsReplayer *self, DsValue from, const DsNode *successor)
{
  DsValue to;
  guint count = find_result (successor, ds_replayer_get_type (from), &to);
  ds_replayer_transfer (self, from, to, count != 1);
}

/* Returns: the first result of @type at or below @top, among the nodes that this turn made. */
static DsValue
search_new_nodes (DsReplayer *self, const DsNode *top, DsType type, const DsNode *except)
{
  const DsNode *queue[MAX_SEARCH] = { top };
  guint length = 1;
  for (guint i = 0; i < length; i++)
    {
      DsValue found;
      if (queue[i] == except || !ds_replayer_is_new (self, queue[i]))
        continue;
      if (find_result (queue[i], type, &found))
        return found;
      for (guint k = 0; k < queue[i]->n_operands && length < MAX_SEARCH; k++)
        queue[length++] = ds_node_operand (queue[i], k).node;
    }
  return DS_NO_VALUE;
}

/* Returns: the newest result of @type that this turn made and that nothing uses. */
static DsValue
find_spare (DsReplayer *self, DsType type, const DsNode *except)
{
  for (guint i = self->made->len, left = MAX_SEARCH; i-- > 0 && left-- > 0;)
    {
      const DsNode *node = self->made->pdata[i];
      DsValue found;
      if (node != except && ds_replayer_is_new (self, node) && !node->uses
          && find_result (node, type, &found))
        return found;
    }
  return DS_NO_VALUE;
}

/* A new access takes over the chain, maybe through a TokenFactor. With none, it is bypassed. */
static DsValue
guess_chain (DsReplayer *self, const DsNode *old, const DsNode *successor)
{
  DsValue spare = find_spare (self, DS_TYPE_CHAIN, successor);
  if (spare.node && spare.node->op == DS_OP_TOKEN_FACTOR)
    return spare;
  DsValue chain = search_new_nodes (self, successor, DS_TYPE_CHAIN, old);
  if (chain.node)
    return chain;
  if (successor->form->memory && old->form->memory && successor->n_operands > 0
      && old->n_operands > 0
      && ds_value_equal (ds_node_operand (successor, 0), ds_node_operand (old, 0)))
    return ds_node_value (successor, successor->form->n_types - 1);
  return old->n_operands > 0 ? ds_node_operand (old, 0) : DS_NO_VALUE;
}

static DsValue
guess_other_result (DsReplayer *self, DsValue from, const DsNode *successor)
{
  DsValue same = { successor, from.result };
  DsType type = ds_replayer_get_type (from);
  if (type == DS_TYPE_CHAIN)
    return guess_chain (self, from.node, successor);
  return ds_replayer_get_type (same) == type ? same : find_spare (self, type, successor);
}

static void
replace_results (DsReplayer *self, const DsNode *old, const DsNode *successor)
{
  DsValue first = { old, 0 };
  g_autofree DsValue *others = g_new (DsValue, old->form->n_types);
  for (guint result = 1; result < old->form->n_types; result++)
    others[result] = guess_other_result (self, ds_node_value (old, result), successor);
  transfer_by_type (self, first, successor);
  for (guint result = 1; result < old->form->n_types; result++)
    ds_replayer_transfer (self, ds_node_value (old, result), others[result], TRUE);
}

/* Returns: whether the TokenFactor that the load's users must wait for is known. */
static gboolean
rechain_load (DsReplayer *self, const DsEvent *event, const DsNode *old, const DsNode *successor)
{
  guint32 id = event->record->id + 1;
  if (!ds_event_rechains_load (event) || self->events->shows_creation
      || !ds_replayer_is_new (self, successor) || !ds_evidence_has (self->evidence, id))
    return FALSE;
  const DsNode *token = ds_replayer_find_or_add (self, (DsOperand){ NULL, id, 0 }).node;
  if (token->op != DS_OP_TOKEN_FACTOR)
    return FALSE;
  ds_replayer_transfer (self, ds_node_value (old, 0), ds_node_value (successor, 0), FALSE);
  ds_replayer_transfer (self, ds_node_value (old, 1), ds_node_value (token, 0), TRUE);
  return TRUE;
}

static void
replace_node (DsReplayer *self, const DsNode *old, const DsNode *successor)
{
  guint n_types = old->form->n_types;
  if (n_types != successor->form->n_types
      || memcmp (old->form->types, successor->form->types, n_types * sizeof (DsType)) != 0)
    replace_results (self, old, successor);
  else
    for (guint result = 0; result < n_types; result++)
      ds_replayer_transfer (self, ds_node_value (old, result), ds_node_value (successor, result),
                            FALSE);
}

static void
replace_value (DsReplayer *self, const DsNode *old, const DsNode *successor)
{
  DsValue to;
  for (guint result = 0; result < old->form->n_types; result++)
    {
      DsValue from = { old, result };
      if (find_result (successor, ds_value_type (from), &to)
          && (ds_value_is_used (from) || old->form->n_types == 1 || result == 0)
          && (result + 1 == old->form->n_types || ds_value_is_used (from)
              || old->form->types[result + 1] != ds_value_type (from)))
        {
          transfer_by_type (self, from, successor);
          return;
        }
    }
}

/* Returns: the sum of an indexed access's base and offset, if the DAG computes it. */
static DsValue
find_moved_pointer (DsValue base, DsValue offset)
{
  guint left = MAX_SEARCH;
  for (const DsUse *use = base.node->uses; use && left-- > 0; use = use->next)
    {
      const DsNode *user = use->user;
      if (user->n_operands == 2 && user->form->n_types == 1 && ds_value_equal (use->value, base)
          && (user->op == DS_OP_ADD || user->op == DS_OP_SUB || user->op == DS_OP_UNKNOWN)
          && ds_value_equal (ds_node_operand (user, 1 - ds_use_index (use)), offset))
        return ds_node_value (user, 0);
    }
  return DS_NO_VALUE;
}

/* The new pointer stands just before the chain among the successor's results. */
static void
replace_indexed (DsReplayer *self, const DsNode *old, const DsNode *successor)
{
  guint last = old->form->n_types - 1;
  guint base = last > 0 ? 1 : 2;
  if (successor->form->n_types != last + 2 || successor->n_operands < base + 2)
    {
      replace_results (self, old, successor);
      return;
    }
  DsValue pointer =
      find_moved_pointer (ds_node_operand (successor, base), ds_node_operand (successor, base + 1));
  for (guint result = 0; result <= last; result++)
    ds_replayer_transfer (self, ds_node_value (old, result),
                          ds_node_value (successor, result + (result == last)), FALSE);
  if (pointer.node)
    ds_replayer_transfer (self, pointer, ds_node_value (successor, last), TRUE);
}

static const DsNode *
find_or_add_node (DsReplayer *self, const DsRecord *record)
{
  DsOperand operand = { ds_record_is_leaf (record) ? record->form : NULL, record->id, 0 };
  return ds_replayer_find_or_add (self, operand).node;
}

void
ds_replayer_replace (DsReplayer *self, const DsEvent *event)
{
  const DsNode *old = find_or_add_node (self, event->old);
  const DsNode *successor = find_or_add_node (self, event->record);
  const DsRecord *subject = ds_events_get_turn (self->events, self->turn)->subject;
  DsValue chain;
  if (subject && subject->id == event->old->id && event->result == 0)
    self->replacement = successor->id;
  switch (event->how)
    {
    case DS_REPLACE_NODE:
      replace_node (self, old, successor);
      break;
    case DS_REPLACE_RESULTS:
      if (!rechain_load (self, event, old, successor))
        replace_results (self, old, successor);
      break;
    case DS_REPLACE_VALUE:
      replace_value (self, old, successor);
      break;
    case DS_REPLACE_INDEXED:
      replace_indexed (self, old, successor);
      break;
    case DS_REPLACE_CHAIN:
      if (find_result (old, DS_TYPE_CHAIN, &chain))
        transfer_by_type (self, chain, successor);
      break;
    case DS_REPLACE_NUMBERED:
      if (event->result < old->form->n_types)
        transfer_by_type (self, ds_node_value (old, event->result), successor);
      break;
    }
}
