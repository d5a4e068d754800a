/* Where a printed node differs from the mirror: what happened unprinted, and in which turn. */
#include "core/import/log/pass.h"

static gboolean
is_same_case (const DsHint *a, const DsHint *b)
{
  return a->user == b->user && !a->look == !b->look
         && (a->look || ds_operand_equal (a->from, b->from));
}

static GArray *
get_hints (DsPass *self, guint turn)
{
  return g_hash_table_lookup (self->hints, GUINT_TO_POINTER (turn));
}

/* Returns: (nullable): the hint of @turn on the same matter as @key. */
static DsHint *
find_hint (DsPass *self, guint turn, const DsHint *key)
{
  GArray *hints = get_hints (self, turn);
  for (guint i = 0; hints && i < hints->len; i++)
    if (is_same_case (&g_array_index (hints, DsHint, i), key))
      return &g_array_index (hints, DsHint, i);
  return NULL;
}

const DsHint *
ds_pass_find_hint (DsPass *self, DsValue from)
{
  return find_hint (self, self->turn, &(DsHint){ DS_NO_ID, ds_pass_name_value (from) });
}

static void
add_hint (DsPass *self, guint turn, const DsHint *hint)
{
  DsHint *known = find_hint (self, turn, hint);
  if (known && ds_operand_equal (known->to, hint->to) && known->look == hint->look)
    return;
  self->n_new_hints++;
  if (!get_hints (self, turn))
    g_hash_table_insert (self->hints, GUINT_TO_POINTER (turn),
                         g_array_new (FALSE, FALSE, sizeof *hint));
  if (known)
    *known = *hint;
  else
    g_array_append_vals (get_hints (self, turn), hint, 1);
}

static gboolean
has_same_results (const DsForm *a, const DsForm *b)
{
  return a->n_types == b->n_types && memcmp (a->types, b->types, a->n_types * sizeof (DsType)) == 0;
}

static void
restyle (DsPass *self, const DsNode *node, const DsRecord *look)
{
  g_autoptr (DsRecord) record = ds_record_new_from_node (node);
  record->form = look->form;
  record->flags = look->flags;
  record->location = look->location;
  ds_dag_put (self->dag, record);
}

static void
apply_move (DsPass *self, const DsHint *hint, guint time)
{
  const DsNode *node = hint->from.leaf ? ds_dag_leaf (self->dag, hint->from.leaf).node
                                       : ds_dag_lookup (self->dag, hint->from.id);
  DsValue from = { node, hint->from.result };
  if (!node || !ds_pass_get_type (from) || ds_operand_equal (hint->from, hint->to))
    return;
  DsValue to = ds_pass_summon (self, hint->to, ds_pass_get_type (from));
  if (ds_pass_get_type (from) != ds_pass_get_type (to) && hint->user == DS_NO_ID)
    return;
  gboolean moved = ds_pass_move (self, from, to, hint->user, FALSE);
  self->inferred |= moved;
  if (moved)
    ds_evidence_add_transfer (self->evidence, &(DsTransfer){ time, hint->from, hint->to }, FALSE);
}

void
ds_pass_apply_hints (DsPass *self)
{
  GArray *hints = get_hints (self, self->turn);
  for (guint i = 0; hints && i < hints->len; i++)
    {
      const DsHint *hint = &g_array_index (hints, DsHint, i);
      const DsNode *node = hint->look ? ds_dag_lookup (self->dag, hint->user) : NULL;
      if (!hint->look)
        apply_move (self, hint, self->time);
      else if (node && node->form->name == hint->look->form->name
               && (node->form != hint->look->form || node->flags != hint->look->flags
                   || node->location != hint->look->location))
        {
          restyle (self, node, hint->look);
          self->inferred = TRUE;
        }
    }
}

/* The turns in which an operand can have changed, and how the pass has moved it since. */
typedef struct
{
  guint32 user; /* DS_NO_ID for the root. */
  guint operand;
  guint first_turn;
  guint last_turn;
  const GArray *moves;
  DsOperand held;
  DsOperand printed;
} Case;

static const DsOperandMove *
get_move (const Case *c, guint index)
{
  const DsOperandMove *move = &g_array_index (c->moves, DsOperandMove, index);
  return move->operand == c->operand ? move : NULL;
}

/* Returns: what the operand held at the end of @turn. */
static DsOperand
held_after (const Case *c, guint turn)
{
  for (guint i = 0; c->moves && i < c->moves->len; i++)
    if (get_move (c, i) && get_move (c, i)->turn > turn)
      return get_move (c, i)->from;
  return c->held;
}

static guint
last_time_of (DsPass *self, guint turn)
{
  return MIN (MAX (ds_events_get_turn_end (self->events, turn), 1) - 1, self->time);
}

static DsOperand
printed_after (DsPass *self, const Case *c, guint turn)
{
  return ds_evidence_rewind (self->evidence, c->printed, self->time, last_time_of (self, turn),
                             DS_NO_ID);
}

static gboolean
can_exist (DsPass *self, DsOperand value, guint turn)
{
  return value.leaf || ds_evidence_get (self->evidence, value.id)->first_birth <= turn;
}

/* The likeliest culprit is a guess of our own. */
static gboolean
blame_guess (DsPass *self, const Case *c)
{
  for (guint i = c->moves ? c->moves->len : 0; i-- > 0;)
    {
      const DsOperandMove *move = get_move (c, i);
      if (!move || !move->guessed)
        continue;
      DsOperand to = printed_after (self, c, move->turn);
      const DsHint key = { DS_NO_ID, move->from, to };
      if (!can_exist (self, to, move->turn) || find_hint (self, move->turn, &key)
          || ds_operand_equal (to, held_after (c, move->turn)))
        return FALSE;
      add_hint (self, move->turn, &key);
      return TRUE;
    }
  return FALSE;
}

static guint
latest_within (guint low, guint high, guint a, guint b)
{
  a = a >= low && a <= high ? a : 0;
  b = b >= low && b <= high ? b : 0;
  return MAX (a, b);
}

/* Returns: the turn that most likely moved the operand. */
static guint
choose_turn (DsPass *self, const Case *c)
{
  guint low = c->first_turn;
  guint high = c->last_turn;
  DsOperand origin = low > 0 ? printed_after (self, c, low - 1) : c->printed;
  const DsFacts *facts = origin.leaf ? NULL : ds_evidence_get (self->evidence, origin.id);
  gboolean is_new = facts && !facts->is_original && facts->birth >= low;
  if (is_new)
    {
      high = MIN (high, facts->birth);
      low = CLAMP (facts->first_birth, low, high);
    }

  DsOperand held = held_after (c, high);
  const DsMemo none = { 0 };
  const DsMemo *value = held.leaf ? &none : ds_pass_get_memo (self, held.id);
  const DsMemo *user = c->user == DS_NO_ID ? &none : ds_pass_get_memo (self, c->user);
  guint turn = latest_within (low, high, value->touched, 0);
  if (!turn && is_new && facts->birth == high)
    return high;
  if (!turn)
    turn = latest_within (low, high, value->visited, user->visited);
  if (!turn)
    turn = latest_within (low, high, self->last_change, 0);
  return turn ? turn : high;
}

/* A value that is never used again has lost all its users, and not just the one that we saw. */
static DsHint
make_hint (DsPass *self, const Case *c, guint turn)
{
  DsHint hint = { c->user, held_after (c, turn), printed_after (self, c, turn) };
  if (!ds_evidence_is_used_after (self->evidence, hint.from, last_time_of (self, turn)))
    hint.user = DS_NO_ID;
  return hint;
}

static void
settle (DsPass *self, const Case *c)
{
  guint turn = choose_turn (self, c);
  if (!blame_guess (self, c))
    {
      DsHint hint = make_hint (self, c, turn);
      add_hint (self, turn, &hint);
    }
  DsHint now = { c->user, c->held, c->printed };
  if (!ds_evidence_is_used_after (self->evidence, c->held, self->time) && c->user != DS_NO_ID)
    now.user = DS_NO_ID;
  apply_move (self, &now, last_time_of (self, turn));
}

/* The last dump is seen in a turn of its own, which is not LLVM's. */
static guint
last_real_turn (DsPass *self)
{
  return self->turn - (ds_events_get_turn (self->events, self->turn)->line == 0);
}

/* Flags are dropped as a node is reused, and an access learns its alignment in its own visit. */
static void
blame_look (DsPass *self, const DsNode *node, const DsRecord *record)
{
  const DsMemo *memo = ds_pass_get_memo (self, node->id);
  guint low = memo->known_from;
  guint high = last_real_turn (self);
  guint turn = latest_within (low, high, memo->touched, 0);
  if (!turn)
    turn = node->form != record->form ? latest_within (low, high, memo->visited, 0) : 0;
  if (!turn)
    turn = latest_within (low, high, self->last_change, 0);
  add_hint (self, turn ? turn : high, &(DsHint){ .user = node->id, .look = record });
}

static gboolean
is_up_to_date (const DsNode *node, const DsRecord *record)
{
  if (node->form != record->form || node->flags != record->flags
      || node->location != record->location || node->n_operands != record->n_operands)
    return FALSE;
  for (guint i = 0; i < node->n_operands; i++)
    if (!ds_operand_equal (ds_pass_name_value (ds_node_operand (node, i)), record->operands[i]))
      return FALSE;
  return TRUE;
}

static gboolean
is_swap (const DsNode *node, const DsRecord *record, guint index)
{
  for (guint i = 0; i < MIN (node->n_operands, 8); i++)
    if (ds_operand_equal (ds_pass_name_value (ds_node_operand (node, index)), record->operands[i]))
      return TRUE;
  return FALSE;
}

static void
reconcile (DsPass *self, const DsNode *node, const DsRecord *record)
{
  DsMemo *memo = ds_pass_get_memo (self, node->id);
  gboolean is_same_node = node->form->name == record->form->name
                          && has_same_results (node->form, record->form)
                          && node->n_operands == record->n_operands;
  guint last_turn = last_real_turn (self);
  for (guint i = 0; is_same_node && i < node->n_operands; i++)
    {
      Case c = { node->id,           i,           MIN (memo->known_from, last_turn),
                 last_turn,          memo->moves, ds_pass_name_value (ds_node_operand (node, i)),
                 record->operands[i] };
      if (!ds_operand_equal (c.held, c.printed) && !is_swap (node, record, i))
        settle (self, &c);
    }
  if (is_same_node
      && (node->form != record->form || node->flags != record->flags
          || node->location != record->location))
    blame_look (self, node, record);
  ds_pass_put (self, record);
  self->inferred |= !is_same_node || memo->known_from < self->turn;
}

void
ds_pass_observe (DsPass *self, const DsEvent *event)
{
  const DsRecord *record = event->record;
  if (ds_record_is_leaf (record))
    return;
  DsMemo *memo = ds_pass_get_memo (self, record->id);
  const DsNode *node = ds_dag_lookup (self->dag, record->id);
  if (!node || node->op == DS_OP_PLACEHOLDER)
    ds_pass_put (self, record);
  else if (!is_up_to_date (node, record))
    reconcile (self, node, record);
  memo->known_from = self->turn + (event->kind == DS_EVENT_VISIT);
  g_clear_pointer (&memo->moves, g_array_unref);
}

void
ds_pass_observe_root (DsPass *self, guint32 id)
{
  const DsNode *root = ds_dag_get_root (self->dag);
  const DsNode *printed = ds_dag_lookup (self->dag, id);
  if (!printed || root == printed || ds_node_is_leaf (root) || ds_node_is_leaf (printed))
    return;
  Case c = { .user = DS_NO_ID,
             .last_turn = last_real_turn (self),
             .held = { NULL, root->id, ds_node_chain_out (root).result },
             .printed = { NULL, id, ds_node_chain_out (printed).result } };
  settle (self, &c);
}
