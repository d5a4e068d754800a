/* Edits of the mirror that behave as LLVM's do. */
#include "core/read/replay/replayer.h"

#define MAX_TWIN_SEARCH 256
#define MAX_WRAPPERS 256

DsMemo *
ds_replayer_get_memo (DsReplayer *self, guint32 id)
{
  return &self->memos[ds_evidence_get (self->evidence, id)->index];
}

gboolean
ds_replayer_is_new (DsReplayer *self, const DsNode *node)
{
  return node->id != DS_NO_ID && !node->deleted && self->turn > 0
         && ds_evidence_get (self->evidence, node->id)->birth >= self->turn;
}

static void
touch (DsReplayer *self, const DsNode *node)
{
  if (node->id == DS_NO_ID)
    return;
  DsMemo *memo = ds_replayer_get_memo (self, node->id);
  if (!memo->touches)
    memo->touches = g_array_new (FALSE, FALSE, sizeof (guint));
  guint n = memo->touches->len;
  if (n == 0 || g_array_index (memo->touches, guint, n - 1) != self->turn)
    g_array_append_val (memo->touches, self->turn);
}

DsOperand
ds_replayer_name_value (DsValue value)
{
  return ds_node_is_leaf (value.node) ? (DsOperand){ value.node->form, DS_NO_ID, 0 }
                                      : (DsOperand){ NULL, value.node->id, value.result };
}

DsType
ds_replayer_get_type (DsValue value)
{
  return value.result < value.node->form->n_types ? ds_value_type (value) : DS_TYPE_NONE;
}

/* Returns: (transfer full): the node @id as it most likely is now. */
static DsRecord *
reconstruct (DsReplayer *self, guint32 id)
{
  DsMemo *memo = ds_replayer_get_memo (self, id);
  if (memo->last_state)
    {
      DsRecord *record = ds_record_copy (memo->last_state);
      for (DsOperand *at = record->operands; at < record->operands + record->n_operands; at++)
        if (!at->leaf && at->result == 0 && ds_replayer_get_memo (self, at->id)->is_replaced
            && !ds_dag_lookup (self->dag, at->id))
          *at = ds_replayer_get_memo (self, at->id)->successor;
      return record;
    }
  guint seen = ds_evidence_find_sighting (self->evidence, id, self->time);
  const DsNodeEvidence *known = ds_evidence_get (self->evidence, id);
  self->inferred |= seen == DS_NEVER;
  if (known->guess)
    return ds_record_copy (known->guess);
  /* A turn that was left out can have taken it away after its last line. */
  if (seen == DS_NEVER)
    return ds_record_copy (
        ds_events_get (self->events, ds_evidence_find_sighting (self->evidence, id, 0))->record);
  const DsEvent *event = ds_events_get (self->events, seen);
  DsRecord *record = ds_record_copy (event->record);
  /* A node that is just being made has no operand that is younger. */
  guint32 too_new = known->birth == self->turn && self->turn > 0 ? id : DS_NO_ID;
  for (guint i = 0; i < record->n_operands; i++)
    record->operands[i] =
        ds_evidence_rewind (self->evidence, record->operands[i], seen, self->time, too_new);
  guint last = self->events->turns->len - 1;
  self->has_read_ahead = TRUE;
  /* It is certain if nothing is rewritten in between. */
  self->inferred |= ds_events_get_turn (self->events, MIN (event->turn + 1, last))->n_acts_before
                    > ds_events_get_turn (self->events, MIN (self->turn + 1, last))->n_acts_before;
  memo->known_from = self->turn;
  return record;
}

/* Makes the node of @record, for now with no operands, so that others can use it. */
static const DsNode *
reserve (DsReplayer *self, const DsRecord *record)
{
  const DsForm *form = record->form;
  DsRecord blank = { ds_form_get_multiple (DS_OP_PLACEHOLDER, form->types, form->n_types),
                     .id = record->id };
  const DsNode *node = ds_dag_put (self->dag, &blank);
  g_array_append_val (self->maybe_dead, node->id);
  g_ptr_array_add (self->made, (gpointer) node);
  return node;
}

/* Sees that @operand is in the mirror or waits in @pending. A leaf that is named by its id turns
 * inline. */
static void
reserve_operand (DsReplayer *self, DsOperand *operand, GPtrArray *pending)
{
  if (operand->leaf)
    return;
  const DsNode *node = ds_dag_lookup (self->dag, operand->id);
  g_autoptr (DsRecord) record = node ? NULL : reconstruct (self, operand->id);
  if (node ? ds_node_is_leaf (node) : ds_record_is_leaf (record))
    *operand = (DsOperand){ node ? node->form : record->form, DS_NO_ID, 0 };
  else if (!node)
    {
      reserve (self, record);
      g_ptr_array_add (pending, g_steal_pointer (&record));
    }
}

/* Takes over @pending's records, whose nodes are reserved. */
static void
fill_in (DsReplayer *self, GPtrArray *pending)
{
  while (pending->len > 0)
    {
      g_autoptr (DsRecord) record = g_ptr_array_steal_index_fast (pending, pending->len - 1);
      for (guint i = 0; i < record->n_operands; i++)
        reserve_operand (self, &record->operands[i], pending);
      const DsNode *node = ds_dag_put (self->dag, record);
      for (guint i = 0; i < node->n_operands; i++)
        touch (self, ds_node_operand (node, i).node);
    }
}

DsValue
ds_replayer_find_or_add (DsReplayer *self, DsOperand operand)
{
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();
  reserve_operand (self, &operand, pending);
  fill_in (self, pending);
  return operand.leaf ? ds_dag_leaf (self->dag, operand.leaf)
                      : ds_node_value (ds_dag_lookup (self->dag, operand.id), operand.result);
}

static void
note_maybe_dead (DsReplayer *self, const DsNode *node)
{
  if (node->id != DS_NO_ID)
    g_array_append_val (self->maybe_dead, node->id);
}

const DsNode *
ds_replayer_put (DsReplayer *self, const DsRecord *record)
{
  const DsNode *node = ds_dag_lookup (self->dag, record->id);
  if (!node)
    node = reserve (self, record);
  for (guint i = 0; i < node->n_operands; i++)
    note_maybe_dead (self, ds_node_operand (node, i).node);
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();
  g_ptr_array_add (pending, ds_record_copy (record));
  fill_in (self, pending);
  return node;
}

/* A new node may wrap the one that it replaces, so the nodes between the two keep their operands.
 * This marks them. */
static void
mark_wrappers (DsReplayer *self, const DsNode *to)
{
  const DsNode *stack[MAX_WRAPPERS];
  guint n_marked = 0;
  guint depth = 0;
  self->mark++;
  stack[depth++] = to;
  while (depth > 0 && n_marked++ < MAX_WRAPPERS)
    {
      const DsNode *node = stack[--depth];
      if (node->id == DS_NO_ID || ds_replayer_get_memo (self, node->id)->mark == self->mark)
        continue;
      ds_replayer_get_memo (self, node->id)->mark = self->mark;
      if (ds_evidence_get (self->evidence, node->id)->birth >= self->turn || node == to)
        for (guint i = 0; i < node->n_operands && depth < MAX_WRAPPERS; i++)
          stack[depth++] = ds_node_operand (node, i).node;
    }
}

static gboolean
are_twins (const DsNode *a, const DsNode *b)
{
  if (a == b || a->n_operands != b->n_operands
      || (a->form != b->form && (!a->form->twin || a->form->twin != b->form->twin)))
    return FALSE;
  for (guint i = 0; i < a->n_operands; i++)
    if (!ds_value_equal (ds_node_operand (a, i), ds_node_operand (b, i)))
      return FALSE;
  return a->form->types[a->form->n_types - 1] != DS_TYPE_GLUE;
}

/* A twin uses each of @node's operands, so the operand with the fewest users settles it. */
static const DsNode *
find_twin (const DsNode *node)
{
  const DsUse *uses[4];
  guint n_lists = MIN (node->n_operands, G_N_ELEMENTS (uses));
  for (guint i = 0; i < n_lists; i++)
    uses[i] = ds_node_operand (node, i).node->uses;
  for (guint round = 0; round < MAX_TWIN_SEARCH; round++)
    for (guint i = 0; i < n_lists; i++)
      {
        if (!uses[i])
          return NULL;
        if (are_twins (node, uses[i]->user))
          return uses[i]->user;
        uses[i] = uses[i]->next;
      }
  return NULL;
}

static void
move_use (DsReplayer *self, const DsUse *use, DsValue to, gboolean guessed, GPtrArray *edited)
{
  DsMemo *memo = ds_replayer_get_memo (self, use->user->id);
  if (memo->mark == self->mark)
    return;
  if (!memo->moves)
    memo->moves = g_array_new (FALSE, FALSE, sizeof (DsOperandMove));
  DsOperandMove move = { self->turn, ds_use_index (use), ds_replayer_name_value (use->value),
                         guessed };
  g_array_append_val (memo->moves, move);
  note_maybe_dead (self, use->value.node);
  g_ptr_array_add (edited, (gpointer) use->user);
  ds_dag_set_operand (self->dag, use->user, move.operand, to);
}

/* Returns: whether @from had a user, or was the root. */
static gboolean
move_all_uses (DsReplayer *self, DsValue from, DsValue to, gboolean guessed, GPtrArray *edited)
{
  guint n_edited = edited->len;
  gboolean was_root = to.node->id != DS_NO_ID && ds_dag_is_root (self->dag, from);
  mark_wrappers (self, to.node);
  for (const DsUse *use = from.node->uses, *next; use; use = next)
    {
      next = use->next;
      if (use->value.result == from.result)
        move_use (self, use, to, guessed, edited);
    }
  if (was_root)
    ds_dag_set_root (self->dag, to.node);
  note_maybe_dead (self, from.node);
  touch (self, from.node);
  if (from.node->id != DS_NO_ID && from.result == 0)
    {
      ds_replayer_get_memo (self, from.node->id)->is_replaced = TRUE;
      ds_replayer_get_memo (self, from.node->id)->successor = ds_replayer_name_value (to);
    }
  return was_root || edited->len > n_edited;
}

static gboolean
move_own_uses (DsReplayer *self, const DsNode *user, DsValue from, DsValue to, GPtrArray *edited)
{
  mark_wrappers (self, to.node);
  for (guint i = 0; user && i < user->n_operands; i++)
    if (ds_value_equal (ds_node_operand (user, i), from))
      move_use (self, &user->operands[i], to, FALSE, edited);
  return edited->len > 0;
}

/* LLVM merges a user that has become the twin of another node, unless later lines show it. */
static void
merge_twins (DsReplayer *self, GPtrArray *edited)
{
  for (guint i = 0; i < edited->len; i++)
    {
      const DsNode *node = edited->pdata[i];
      if (!node->uses || ds_evidence_is_mentioned_after (self->evidence, node->id, self->time))
        continue;
      const DsNode *twin = find_twin (node);
      if (!twin
          || (!twin->uses
              && !ds_evidence_is_mentioned_after (self->evidence, twin->id, self->time)))
        continue;
      for (guint result = 0; result < node->form->n_types; result++)
        {
          DsValue from = { node, result };
          DsValue to = { twin, result };
          move_all_uses (self, from, to, FALSE, edited);
          ds_evidence_add_transfer (self->evidence,
                                    &(DsTransfer){ self->time, ds_replayer_name_value (from),
                                                   ds_replayer_name_value (to) },
                                    FALSE);
        }
    }
}

gboolean
ds_replayer_move (DsReplayer *self, DsValue from, DsValue to, guint32 user, gboolean guessed)
{
  if (ds_value_equal (from, to))
    return TRUE;
  g_autoptr (GPtrArray) edited = g_ptr_array_new ();
  gboolean moved = user == DS_NO_ID
                       ? move_all_uses (self, from, to, guessed, edited)
                       : move_own_uses (self, ds_dag_lookup (self->dag, user), from, to, edited);
  self->inferred |= guessed && moved;
  merge_twins (self, edited);
  return moved;
}

void
ds_replayer_delete_dead (DsReplayer *self)
{
  while (self->maybe_dead->len > 0)
    {
      guint32 id = g_array_index (self->maybe_dead, guint32, self->maybe_dead->len - 1);
      const DsNode *node = ds_dag_lookup (self->dag, id);
      g_array_set_size (self->maybe_dead, self->maybe_dead->len - 1);
      if (!node || node->uses || node == ds_dag_get_root (self->dag)
          || node == ds_dag_get_entry (self->dag))
        continue;
      for (guint i = 0; i < node->n_operands; i++)
        {
          const DsNode *operand = ds_node_operand (node, i).node;
          note_maybe_dead (self, operand);
          touch (self, operand);
          if (operand->id != DS_NO_ID)
            g_array_append_val (self->lost_users, operand->id);
        }
      DsMemo *memo = ds_replayer_get_memo (self, id);
      g_free (memo->last_state);
      memo->last_state = ds_record_new_from_node (node);
      ds_dag_delete (self->dag, node);
    }
}
