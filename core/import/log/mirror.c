/* Edits of the mirror that behave as LLVM's do. */
#include "core/import/log/pass.h"

#include "core/dag/placeholder.h"

#define MAX_TWIN_SEARCH 256
#define MAX_WRAPPERS 256

DsMemo *
ds_pass_get_memo (DsPass *self, guint32 id)
{
  return &self->memos[ds_evidence_get (self->evidence, id)->index];
}

DsOperand
ds_pass_name_value (DsValue value)
{
  return ds_node_is_leaf (value.node) ? (DsOperand){ value.node->form, DS_NO_ID, 0 }
                                      : (DsOperand){ NULL, value.node->id, value.result };
}

DsType
ds_pass_get_type (DsValue value)
{
  return value.result < value.node->form->n_types ? ds_value_type (value) : DS_TYPE_NONE;
}

/* Returns: (transfer full) (nullable): the node @id as it most likely is now. */
static DsRecord *
recall (DsPass *self, guint32 id)
{
  DsMemo *memo = ds_pass_get_memo (self, id);
  if (memo->grave)
    {
      DsRecord *record = ds_record_copy (memo->grave);
      for (DsOperand *at = record->operands; at < record->operands + record->n_operands; at++)
        if (!at->leaf && at->result == 0 && ds_pass_get_memo (self, at->id)->has_heir
            && !ds_dag_lookup (self->dag, at->id))
          *at = ds_pass_get_memo (self, at->id)->heir;
      return record;
    }
  guint seen = ds_evidence_find_sighting (self->evidence, id, self->time);
  if (seen == DS_NEVER)
    return NULL;
  const DsEvent *event = ds_events_get (self->events, seen);
  DsRecord *record = ds_record_copy (event->record);
  /* A node that is just being made has no operand that is younger. */
  const DsFacts *facts = ds_evidence_get (self->evidence, id);
  guint32 too_new = facts->birth == self->turn && self->turn > 0 ? id : DS_NO_ID;
  for (guint i = 0; i < record->n_operands; i++)
    record->operands[i] =
        ds_evidence_rewind (self->evidence, record->operands[i], seen, self->time, too_new);
  self->has_read_ahead = TRUE;
  self->inferred |= event->turn > self->turn;
  memo->known_from = self->turn;
  return record;
}

/* Makes a node with the results of @form and, for now, no operands. */
static const DsNode *
reserve (DsPass *self, guint32 id, const DsType *types, guint n_types)
{
  DsRecord blank = { .form = ds_form_get_multiple (DS_OP_PLACEHOLDER, types, n_types), .id = id };
  const DsNode *node = ds_dag_put (self->dag, &blank);
  g_array_append_val (self->suspects, id);
  return node;
}

/* Gives the placeholder for @operand that result, if it lacks it. */
static const DsNode *
widen_placeholder (DsPass *self, DsOperand operand, DsType type)
{
  const DsNode *node = ds_dag_lookup (self->dag, operand.id);
  guint n_known = node ? node->form->n_types : 0;
  if (operand.result < n_known && node->form->types[operand.result] != DS_TYPE_UNTYPED)
    return node;
  guint n_types = MAX (n_known, operand.result + 1);
  g_autofree DsType *types = g_new (DsType, n_types);
  for (guint i = 0; i < n_types; i++)
    types[i] = i == operand.result && type ? type
               : i < n_known               ? node->form->types[i]
                                           : DS_TYPE_UNTYPED;
  self->inferred = TRUE;
  return reserve (self, operand.id, types, n_types);
}

/* Returns: (nullable): the form of @operand, once it is in the mirror or waits in @pending. A leaf
 * that is named by its id turns inline. */
static const DsForm *
enlist (DsPass *self, DsOperand *operand, GPtrArray *pending)
{
  const DsNode *node = operand->leaf ? NULL : ds_dag_lookup (self->dag, operand->id);
  DsRecord *record = operand->leaf || node ? NULL : recall (self, operand->id);
  const DsForm *form = node ? node->form : record ? record->form : operand->leaf;
  if (node ? ds_node_is_leaf (node) : record && ds_record_is_leaf (record))
    {
      *operand = (DsOperand){ form, DS_NO_ID, 0 };
      g_free (record);
    }
  else if (record)
    {
      g_ptr_array_add (self->made,
                       (gpointer) reserve (self, record->id, form->types, form->n_types));
      g_ptr_array_add (pending, record);
    }
  return form;
}

static gboolean
is_unprinted (DsPass *self, DsOperand operand)
{
  const DsFacts *facts = operand.leaf ? NULL : ds_evidence_get (self->evidence, operand.id);
  const DsNode *node = facts ? ds_dag_lookup (self->dag, operand.id) : NULL;
  return facts && (!node || (node->op == DS_OP_PLACEHOLDER && !facts->sightings));
}

/* Takes over @pending's records, whose nodes are reserved. */
static void
fill_in (DsPass *self, GPtrArray *pending)
{
  while (pending->len > 0)
    {
      g_autoptr (DsRecord) record = g_ptr_array_steal_index_fast (pending, pending->len - 1);
      g_autofree DsType *types = g_new0 (DsType, record->n_operands + 1);
      for (guint i = 0; i < record->n_operands; i++)
        {
          const DsForm *form = enlist (self, &record->operands[i], pending);
          if (form && record->operands[i].result < form->n_types
              && !is_unprinted (self, record->operands[i]))
            types[i] = form->types[record->operands[i].result];
        }
      for (guint i = 0; i < record->n_operands; i++)
        if (is_unprinted (self, record->operands[i]))
          widen_placeholder (self, record->operands[i],
                             ds_placeholder_guess (record, types, i).type);
      ds_dag_put (self->dag, record);
    }
}

DsValue
ds_pass_summon (DsPass *self, DsOperand operand, DsType type)
{
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();
  enlist (self, &operand, pending);
  fill_in (self, pending);
  if (operand.leaf)
    return ds_dag_leaf (self->dag, operand.leaf);
  return ds_node_value (is_unprinted (self, operand) ? widen_placeholder (self, operand, type)
                                                     : ds_dag_lookup (self->dag, operand.id),
                        operand.result);
}

static void
suspect (DsPass *self, const DsNode *node)
{
  if (node->id != DS_NO_ID)
    g_array_append_val (self->suspects, node->id);
}

const DsNode *
ds_pass_put (DsPass *self, const DsRecord *record)
{
  const DsNode *node = ds_dag_lookup (self->dag, record->id);
  if (!node)
    {
      node = reserve (self, record->id, record->form->types, record->form->n_types);
      g_ptr_array_add (self->made, (gpointer) node);
    }
  for (guint i = 0; i < node->n_operands; i++)
    suspect (self, ds_node_operand (node, i).node);
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();
  g_ptr_array_add (pending, ds_record_copy (record));
  fill_in (self, pending);
  return node;
}

/* A new node may wrap the one that it replaces, so the nodes between the two keep their operands.
 * This marks them. */
static void
mark_wrappers (DsPass *self, const DsNode *to)
{
  const DsNode *stack[MAX_WRAPPERS];
  guint n_marked = 0;
  guint depth = 0;
  self->mark++;
  stack[depth++] = to;
  while (depth > 0 && n_marked++ < MAX_WRAPPERS)
    {
      const DsNode *node = stack[--depth];
      if (node->id == DS_NO_ID || ds_pass_get_memo (self, node->id)->mark == self->mark)
        continue;
      ds_pass_get_memo (self, node->id)->mark = self->mark;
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
note_move (DsPass *self, const DsUse *use, gboolean guessed)
{
  DsMemo *memo = ds_pass_get_memo (self, use->user->id);
  if (!memo->moves)
    memo->moves = g_array_new (FALSE, FALSE, sizeof (DsOperandMove));
  DsOperandMove move = { self->turn, ds_use_index (use), ds_pass_name_value (use->value), guessed };
  g_array_append_val (memo->moves, move);
}

static gboolean
move_uses (DsPass *self, DsValue from, DsValue to, guint32 user, gboolean guessed,
           GPtrArray *edited)
{
  gboolean moved = FALSE;
  mark_wrappers (self, to.node);
  for (const DsUse *use = from.node->uses, *next; use; use = next)
    {
      next = use->next;
      if (use->value.result != from.result || (user != DS_NO_ID && use->user->id != user)
          || ds_pass_get_memo (self, use->user->id)->mark == self->mark)
        continue;
      note_move (self, use, guessed);
      ds_dag_set_operand (self->dag, use->user, ds_use_index (use), to);
      g_ptr_array_add (edited, (gpointer) use->user);
      moved = TRUE;
    }
  if (user == DS_NO_ID && to.node->id != DS_NO_ID && ds_dag_is_root (self->dag, from))
    {
      ds_dag_set_root (self->dag, to.node);
      moved = TRUE;
    }
  suspect (self, from.node);
  if (from.node->id != DS_NO_ID && user == DS_NO_ID)
    {
      DsMemo *memo = ds_pass_get_memo (self, from.node->id);
      memo->touched = self->turn;
      memo->has_heir |= from.result == 0;
      memo->heir = from.result == 0 ? ds_pass_name_value (to) : memo->heir;
    }
  return moved;
}

/* LLVM merges a user that has become the twin of another node, unless later lines show it. */
static void
merge_twins (DsPass *self, GPtrArray *edited)
{
  for (guint i = 0; i < edited->len; i++)
    {
      const DsNode *node = edited->pdata[i];
      if (!node->uses
          || ds_evidence_get (self->evidence, node->id)->mentioned_until > self->time + 1)
        continue;
      const DsNode *twin = find_twin (node);
      if (!twin || (!twin->uses && ds_pass_get_memo (self, twin->id)->has_heir))
        continue;
      for (guint result = 0; result < node->form->n_types; result++)
        {
          DsValue from = { node, result };
          DsValue to = { twin, result };
          move_uses (self, from, to, DS_NO_ID, FALSE, edited);
          ds_evidence_add_transfer (
              self->evidence,
              &(DsTransfer){ self->time, ds_pass_name_value (from), ds_pass_name_value (to) },
              FALSE);
        }
    }
}

gboolean
ds_pass_move (DsPass *self, DsValue from, DsValue to, guint32 user, gboolean guessed)
{
  if (ds_value_equal (from, to))
    return TRUE;
  g_autoptr (GPtrArray) edited = g_ptr_array_new ();
  gboolean moved = move_uses (self, from, to, user, guessed, edited);
  self->inferred |= guessed && moved;
  merge_twins (self, edited);
  return moved;
}

void
ds_pass_sweep (DsPass *self)
{
  while (self->suspects->len > 0)
    {
      guint32 id = g_array_index (self->suspects, guint32, self->suspects->len - 1);
      const DsNode *node = ds_dag_lookup (self->dag, id);
      g_array_set_size (self->suspects, self->suspects->len - 1);
      if (!node || node->uses || node == ds_dag_get_root (self->dag)
          || node == ds_dag_get_entry (self->dag))
        continue;
      for (guint i = 0; i < node->n_operands; i++)
        {
          const DsNode *operand = ds_node_operand (node, i).node;
          suspect (self, operand);
          if (operand->id != DS_NO_ID)
            ds_pass_get_memo (self, operand->id)->touched = self->turn;
        }
      DsMemo *memo = ds_pass_get_memo (self, id);
      g_free (memo->grave);
      memo->grave = node->op == DS_OP_PLACEHOLDER ? NULL : ds_record_new_from_node (node);
      ds_dag_delete (self->dag, node);
    }
}
