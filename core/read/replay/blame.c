/* Where a printed node differs from the mirror: what happened unprinted, and in which turn. */
#include "core/read/replay/replayer.h"

#define MAX_SUSPECTS 16
#define MAX_HINTS_PER_TURN 1024

static gboolean
is_same_case (const DsHint *a, const DsHint *b)
{
  return a->user == b->user && !a->look == !b->look
         && (a->look || ds_operand_equal (a->from, b->from));
}

static GArray *
get_hints (DsReplayer *self, guint turn)
{
  return g_hash_table_lookup (self->hints, GUINT_TO_POINTER (turn));
}

/* Returns: (nullable): the hint of @turn on the same matter as @key. */
static DsHint *
find_hint (DsReplayer *self, guint turn, const DsHint *key)
{
  GArray *hints = get_hints (self, turn);
  for (guint i = 0; hints && i < hints->len; i++)
    if (is_same_case (&g_array_index (hints, DsHint, i), key))
      return &g_array_index (hints, DsHint, i);
  return NULL;
}

const DsHint *
ds_replayer_find_hint (DsReplayer *self, DsValue from)
{
  return find_hint (self, self->turn, &(DsHint){ DS_NO_ID, ds_replayer_name_value (from) });
}

static void
add_hint (DsReplayer *self, guint turn, const DsHint *hint)
{
  DsHint *known = find_hint (self, turn, hint);
  if (known && ds_operand_equal (known->to, hint->to) && known->look == hint->look)
    return;
  if (!known && get_hints (self, turn) && get_hints (self, turn)->len == MAX_HINTS_PER_TURN)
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
restyle (DsReplayer *self, const DsNode *node, const DsRecord *look)
{
  g_autoptr (DsRecord) record = ds_record_new_from_node (node);
  record->form = look->form;
  record->flags = look->flags;
  record->location = look->location;
  ds_dag_put (self->dag, record);
}

static void
apply_move (DsReplayer *self, const DsHint *hint, guint time)
{
  const DsNode *node = hint->from.leaf ? ds_dag_leaf (self->dag, hint->from.leaf).node
                                       : ds_dag_lookup (self->dag, hint->from.id);
  DsValue from = { node, hint->from.result };
  if (!node || !ds_replayer_get_type (from) || ds_operand_equal (hint->from, hint->to))
    return;
  DsValue to = ds_replayer_summon (self, hint->to);
  if (ds_replayer_get_type (from) != ds_replayer_get_type (to) && hint->user == DS_NO_ID)
    return;
  gboolean moved = ds_replayer_move (self, from, to, hint->user, FALSE);
  self->inferred |= moved;
  if (moved)
    ds_evidence_add_transfer (self->evidence, &(DsTransfer){ time, hint->from, hint->to }, FALSE);
}

void
ds_replayer_apply_hints (DsReplayer *self)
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
last_time_of (DsReplayer *self, guint turn)
{
  return MIN (MAX (ds_events_get_turn_end (self->events, turn), 1) - 1, self->time);
}

static DsOperand
printed_after (DsReplayer *self, const Case *c, guint turn)
{
  return ds_evidence_rewind (self->evidence, c->printed, self->time, last_time_of (self, turn),
                             DS_NO_ID);
}

static gboolean
can_exist (DsReplayer *self, DsOperand value, guint turn)
{
  return value.leaf || ds_evidence_get (self->evidence, value.id)->first_birth <= turn;
}

/* The likeliest culprit is a guess of our own. */
static gboolean
blame_guess (DsReplayer *self, const Case *c)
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

/* The search for the turn, from @low to @high, that most likely changed a node. */
typedef struct
{
  DsReplayer *pass;
  guint low;
  guint high;
  const DsMemo *user;
  const DsMemo *value; /* The operand that it lost. */
  const DsMemo *heir;  /* The one that it gained. */
  gboolean is_store_chain;
  guint best;
  guint best_score;
} Inquiry;

static const DsMemo nobody;

static guint
count_touches (const DsMemo *memo)
{
  return memo->touches ? MIN (memo->touches->len, MAX_SUSPECTS) : 0;
}

/* @index counts back from the latest. */
static guint
get_touch (const DsMemo *memo, guint index)
{
  return g_array_index (memo->touches, guint, memo->touches->len - 1 - index);
}

static gboolean
was_touched (const DsMemo *memo, guint turn)
{
  for (guint i = 0; i < count_touches (memo); i++)
    if (get_touch (memo, i) == turn)
      return TRUE;
  return FALSE;
}

static void
consider (Inquiry *self, guint index)
{
  if (index < self->low || index > self->high || index == 0)
    return;
  const DsTurn *turn = ds_events_get_turn (self->pass->events, index);
  DsOpcode op = turn->subject ? turn->subject->form->op : DS_OP_UNKNOWN;
  guint score = 1 + 4 * was_touched (self->value, index) + 2 * was_touched (self->user, index)
                + 2 * was_touched (self->heir, index) + (self->user->visited == index)
                + (self->heir->visited == index) + 3 * (self->value->visited == index);
  /* A store's visit frees the stores before it from each other. A TokenFactor's hides nothing. */
  if (self->is_store_chain && op == DS_OP_STORE && was_touched (self->user, index))
    score += turn->act == DS_ACT_COMBINE_TO ? 16 : 8;
  if (op != DS_OP_TOKEN_FACTOR)
    score += 32;
  if (score > self->best_score || (score == self->best_score && index > self->best))
    {
      self->best = index;
      self->best_score = score;
    }
}

static guint
inquire (Inquiry *self)
{
  for (guint i = 0; i < count_touches (self->value); i++)
    consider (self, get_touch (self->value, i));
  for (guint i = 0; i < count_touches (self->user); i++)
    consider (self, get_touch (self->user, i));
  consider (self, self->heir->visited);
  consider (self, self->value->visited);
  consider (self, self->user->visited);
  consider (self, self->pass->last_change);
  return self->best ? self->best : self->high;
}

/* Returns: the turn that most likely moved the operand. A new operand dates the move by its id. */
static guint
choose_turn (DsReplayer *self, const Case *c)
{
  Inquiry inquiry = { self, c->first_turn, c->last_turn, &nobody, &nobody, &nobody };
  DsOperand origin = inquiry.low > 0 ? printed_after (self, c, inquiry.low - 1) : c->printed;
  const DsNodeEvidence *facts = origin.leaf ? NULL : ds_evidence_get (self->evidence, origin.id);
  gboolean is_new = facts && !facts->is_original && facts->birth >= inquiry.low;
  if (is_new)
    {
      inquiry.high = MIN (inquiry.high, facts->birth);
      inquiry.low = CLAMP (facts->first_birth, inquiry.low, inquiry.high);
    }

  DsOperand held = held_after (c, inquiry.high);
  if (!held.leaf)
    inquiry.value = ds_replayer_get_memo (self, held.id);
  if (facts)
    inquiry.heir = ds_replayer_get_memo (self, origin.id);
  if (c->user != DS_NO_ID)
    {
      inquiry.user = ds_replayer_get_memo (self, c->user);
      inquiry.is_store_chain =
          c->operand == 0 && ds_dag_lookup (self->dag, c->user)->op == DS_OP_STORE;
    }
  guint turn = inquire (&inquiry);
  return is_new && facts->birth == inquiry.high && !was_touched (inquiry.value, turn) ? inquiry.high
                                                                                      : turn;
}

/* LLVM puts a freeze or a TokenFactor above a value for all its users at once. */
static gboolean
is_wrapping (DsReplayer *self, const DsHint *hint)
{
  const DsNode *node = hint->to.leaf ? NULL : ds_dag_lookup (self->dag, hint->to.id);
  return node && node->n_operands > 0
         && (node->op == DS_OP_FREEZE || node->op == DS_OP_TOKEN_FACTOR)
         && ds_operand_equal (ds_replayer_name_value (ds_node_operand (node, 0)), hint->from);
}

/* A value that is never used again has lost all its users, and not just the one that we saw. */
static DsHint
make_hint (DsReplayer *self, const Case *c, guint turn)
{
  DsHint hint = { c->user, held_after (c, turn), printed_after (self, c, turn) };
  if (!ds_evidence_is_used_after (self->evidence, hint.from, last_time_of (self, turn))
      || is_wrapping (self, &hint))
    hint.user = DS_NO_ID;
  return hint;
}

static void
settle (DsReplayer *self, const Case *c)
{
  guint turn = choose_turn (self, c);
  ds_replayer_summon (self, c->printed);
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
last_real_turn (DsReplayer *self)
{
  return self->turn - (ds_events_get_turn (self->events, self->turn)->line == 0);
}

/* Flags are dropped as a node is reused, and an access learns its alignment in its own visit. */
static void
blame_look (DsReplayer *self, const DsNode *node, const DsRecord *record)
{
  const DsMemo *memo = ds_replayer_get_memo (self, node->id);
  Inquiry inquiry = { self, memo->known_from, last_real_turn (self), memo, memo, &nobody };
  guint turn = node->form != record->form && memo->visited >= inquiry.low && memo->visited > 0
                   ? memo->visited
                   : inquire (&inquiry);
  add_hint (self, turn, &(DsHint){ .user = node->id, .look = record });
}

/* It was slipped in above its own operand, and leaves no other trace once it is folded away. */
void
ds_replayer_blame_orphan (DsReplayer *self, const DsNode *node, DsValue heir)
{
  const DsNodeEvidence *facts =
      node->id == DS_NO_ID ? NULL : ds_evidence_get (self->evidence, node->id);
  if (!facts || facts->is_original || facts->is_heir || facts->is_used || facts->birth >= self->turn
      || node->n_operands == 0 || !ds_value_equal (ds_node_operand (node, 0), heir))
    return;
  DsOperand wrapped = ds_evidence_rewind (self->evidence, ds_replayer_name_value (heir), self->time,
                                          last_time_of (self, facts->birth), DS_NO_ID);
  if (!wrapped.leaf)
    add_hint (self, facts->birth, &(DsHint){ DS_NO_ID, wrapped, { NULL, node->id, 0 } });
}

static gboolean
is_up_to_date (const DsNode *node, const DsRecord *record)
{
  if (node->form != record->form || node->flags != record->flags
      || node->location != record->location || node->n_operands != record->n_operands)
    return FALSE;
  for (guint i = 0; i < node->n_operands; i++)
    if (!ds_operand_equal (ds_replayer_name_value (ds_node_operand (node, i)), record->operands[i]))
      return FALSE;
  return TRUE;
}

static gboolean
is_swap (const DsNode *node, const DsRecord *record, guint index)
{
  for (guint i = 0; i < MIN (node->n_operands, 8); i++)
    if (ds_operand_equal (ds_replayer_name_value (ds_node_operand (node, index)),
                          record->operands[i]))
      return TRUE;
  return FALSE;
}

static void
reconcile (DsReplayer *self, const DsNode *node, const DsRecord *record)
{
  DsMemo *memo = ds_replayer_get_memo (self, node->id);
  gboolean is_same_node = node->form->name == record->form->name
                          && has_same_results (node->form, record->form)
                          && node->n_operands == record->n_operands;
  guint last_turn = last_real_turn (self);
  for (guint i = 0; is_same_node && i < node->n_operands; i++)
    {
      Case c = {
        node->id,           i,           MIN (memo->known_from, last_turn),
        last_turn,          memo->moves, ds_replayer_name_value (ds_node_operand (node, i)),
        record->operands[i]
      };
      if (!ds_operand_equal (c.held, c.printed) && !is_swap (node, record, i))
        settle (self, &c);
    }
  if (is_same_node
      && (node->form != record->form || node->flags != record->flags
          || node->location != record->location))
    blame_look (self, node, record);
  ds_replayer_put (self, record);
  self->inferred |= !is_same_node || memo->known_from < self->turn;
}

void
ds_replayer_observe (DsReplayer *self, const DsEvent *event)
{
  const DsRecord *record = event->record;
  if (ds_record_is_leaf (record))
    return;
  DsMemo *memo = ds_replayer_get_memo (self, record->id);
  const DsNode *node = ds_dag_lookup (self->dag, record->id);
  /* It may have been alive all along, under a user that we do not know yet. */
  if (!node && memo->grave && !ds_record_is_leaf (memo->grave))
    node = ds_replayer_summon (self, (DsOperand){ NULL, record->id, 0 }).node;
  if (!node || node->op == DS_OP_PLACEHOLDER)
    ds_replayer_put (self, record);
  else if (!is_up_to_date (node, record))
    reconcile (self, node, record);
  memo->known_from = self->turn + (event->kind == DS_EVENT_VISIT);
  g_clear_pointer (&memo->moves, g_array_unref);
}

void
ds_replayer_observe_root (DsReplayer *self, guint32 id)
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
