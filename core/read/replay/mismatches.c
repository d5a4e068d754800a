/* Where a printed node differs from the mirror: what happened unprinted, and in which turn. */
#include "core/read/replay/replayer.h"

#define MAX_TOUCHES 16
#define MAX_HINTS_PER_TURN 1024
/* Operands that only change places are looked for among so many. */
#define MAX_SWAPPED 8

/* What speaks for a turn as the one in which an operand changed. A node is touched when it gains or
 * loses a user. */
enum
{
  WEIGHT_CANDIDATE = 1,
  WEIGHT_VISITS_USER = 1,
  WEIGHT_VISITS_NEW_OPERAND = 1,
  WEIGHT_TOUCHES_USER = 2,
  WEIGHT_TOUCHES_NEW_OPERAND = 2,
  WEIGHT_VISITS_OLD_OPERAND = 3,
  WEIGHT_TOUCHES_OLD_OPERAND = 4,
  /* A store's visit frees the stores before it from each other. */
  WEIGHT_VISITS_LATER_STORE = 8,
  WEIGHT_REPLACES_LATER_STORE = 16,
  /* A TokenFactor's visit hides nothing, so any other turn outweighs it. */
  WEIGHT_MAY_HIDE_CHANGES = 32,
};

static gboolean
is_same_matter (const DsHint *a, const DsHint *b)
{
  return a->user == b->user && !a->attributes == !b->attributes
         && (a->attributes || ds_operand_equal (a->from, b->from));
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
    if (is_same_matter (&g_array_index (hints, DsHint, i), key))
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
  if (known && ds_operand_equal (known->to, hint->to) && known->attributes == hint->attributes)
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
copy_attributes (DsReplayer *self, const DsNode *node, const DsRecord *attributes)
{
  g_autoptr (DsRecord) record = ds_record_new_from_node (node);
  record->form = attributes->form;
  record->flags = attributes->flags;
  record->location = attributes->location;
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
  DsValue to = ds_replayer_find_or_add (self, hint->to);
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
      const DsNode *node = hint->attributes ? ds_dag_lookup (self->dag, hint->user) : NULL;
      if (!hint->attributes)
        apply_move (self, hint, self->time);
      else if (node && node->form->name == hint->attributes->form->name
               && (node->form != hint->attributes->form || node->flags != hint->attributes->flags
                   || node->location != hint->attributes->location))
        {
          copy_attributes (self, node, hint->attributes);
          self->inferred = TRUE;
        }
    }
}

/* The turns in which an operand can have changed, and how the round has moved it since. */
typedef struct
{
  guint32 user; /* DS_NO_ID for the root. */
  guint operand;
  guint first_turn;
  guint last_turn;
  const GArray *moves;
  DsOperand held;
  DsOperand printed;
} Mismatch;

static const DsOperandMove *
get_move (const Mismatch *mismatch, guint index)
{
  const DsOperandMove *move = &g_array_index (mismatch->moves, DsOperandMove, index);
  return move->operand == mismatch->operand ? move : NULL;
}

/* Returns: what the operand held at the end of @turn. */
static DsOperand
held_after (const Mismatch *mismatch, guint turn)
{
  for (guint i = 0; mismatch->moves && i < mismatch->moves->len; i++)
    if (get_move (mismatch, i) && get_move (mismatch, i)->turn > turn)
      return get_move (mismatch, i)->from;
  return mismatch->held;
}

static guint
last_time_of (DsReplayer *self, guint turn)
{
  return MIN (MAX (ds_events_get_turn_end (self->events, turn), 1) - 1, self->time);
}

static DsOperand
printed_after (DsReplayer *self, const Mismatch *mismatch, guint turn)
{
  return ds_evidence_rewind (self->evidence, mismatch->printed, self->time,
                             last_time_of (self, turn), DS_NO_ID);
}

static gboolean
can_exist (DsReplayer *self, DsOperand value, guint turn)
{
  return value.leaf || ds_evidence_get (self->evidence, value.id)->first_birth <= turn;
}

/* The likeliest cause is a guess of our own. */
static gboolean
correct_guess (DsReplayer *self, const Mismatch *mismatch)
{
  for (guint i = mismatch->moves ? mismatch->moves->len : 0; i-- > 0;)
    {
      const DsOperandMove *move = get_move (mismatch, i);
      if (!move || !move->guessed)
        continue;
      DsOperand to = printed_after (self, mismatch, move->turn);
      const DsHint key = { DS_NO_ID, move->from, to };
      if (!can_exist (self, to, move->turn) || find_hint (self, move->turn, &key)
          || ds_operand_equal (to, held_after (mismatch, move->turn)))
        return FALSE;
      add_hint (self, move->turn, &key);
      return TRUE;
    }
  return FALSE;
}

/* The search for the turn, from @low to @high, that most likely changed a node. */
typedef struct
{
  DsReplayer *replayer;
  guint low;
  guint high;
  const DsMemo *user;
  const DsMemo *old; /* The operand that it lost. */
  const DsMemo *new; /* The one that it gained. */
  gboolean is_store_chain;
  guint best;
  guint best_score;
} Search;

static const DsMemo no_memo;

static guint
count_touches (const DsMemo *memo)
{
  return memo->touches ? MIN (memo->touches->len, MAX_TOUCHES) : 0;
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

static guint
weigh (const DsMemo *memo, guint turn, guint if_visited, guint if_touched)
{
  return (memo->visited == turn ? if_visited : 0) + (was_touched (memo, turn) ? if_touched : 0);
}

static void
consider (Search *self, guint index)
{
  if (index < self->low || index > self->high || index == 0)
    return;
  const DsTurn *turn = ds_events_get_turn (self->replayer->events, index);
  DsOpcode op = turn->subject ? turn->subject->form->op : DS_OP_UNKNOWN;
  guint score = WEIGHT_CANDIDATE
                + weigh (self->user, index, WEIGHT_VISITS_USER, WEIGHT_TOUCHES_USER)
                + weigh (self->old, index, WEIGHT_VISITS_OLD_OPERAND, WEIGHT_TOUCHES_OLD_OPERAND)
                + weigh (self->new, index, WEIGHT_VISITS_NEW_OPERAND, WEIGHT_TOUCHES_NEW_OPERAND);
  if (self->is_store_chain && op == DS_OP_STORE && was_touched (self->user, index))
    score +=
        turn->act == DS_TURN_COMBINE_TO ? WEIGHT_REPLACES_LATER_STORE : WEIGHT_VISITS_LATER_STORE;
  if (op != DS_OP_TOKEN_FACTOR)
    score += WEIGHT_MAY_HIDE_CHANGES;
  if (score > self->best_score || (score == self->best_score && index > self->best))
    {
      self->best = index;
      self->best_score = score;
    }
}

static guint
find_best_turn (Search *self)
{
  for (guint i = 0; i < count_touches (self->old); i++)
    consider (self, get_touch (self->old, i));
  for (guint i = 0; i < count_touches (self->user); i++)
    consider (self, get_touch (self->user, i));
  consider (self, self->new->visited);
  consider (self, self->old->visited);
  consider (self, self->user->visited);
  consider (self, self->replayer->last_change);
  return self->best ? self->best : self->high;
}

/* Returns: the turn that most likely moved the operand. A new operand dates the move by its id. */
static guint
choose_turn (DsReplayer *self, const Mismatch *mismatch)
{
  Search search = { self, mismatch->first_turn, mismatch->last_turn, &no_memo, &no_memo, &no_memo };
  DsOperand origin =
      search.low > 0 ? printed_after (self, mismatch, search.low - 1) : mismatch->printed;
  const DsNodeEvidence *known = origin.leaf ? NULL : ds_evidence_get (self->evidence, origin.id);
  gboolean is_new = known && !known->is_original && known->birth >= search.low;
  if (is_new)
    {
      search.high = MIN (search.high, known->birth);
      search.low = CLAMP (known->first_birth, search.low, search.high);
    }

  DsOperand held = held_after (mismatch, search.high);
  if (!held.leaf)
    search.old = ds_replayer_get_memo (self, held.id);
  if (known)
    search.new = ds_replayer_get_memo (self, origin.id);
  if (mismatch->user != DS_NO_ID)
    {
      search.user = ds_replayer_get_memo (self, mismatch->user);
      search.is_store_chain =
          mismatch->operand == 0 && ds_dag_lookup (self->dag, mismatch->user)->op == DS_OP_STORE;
    }
  guint turn = find_best_turn (&search);
  return is_new && known->birth == search.high && !was_touched (search.old, turn) ? search.high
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
make_hint (DsReplayer *self, const Mismatch *mismatch, guint turn)
{
  DsHint hint = { mismatch->user, held_after (mismatch, turn),
                  printed_after (self, mismatch, turn) };
  if (!ds_evidence_is_used_after (self->evidence, hint.from, last_time_of (self, turn))
      || is_wrapping (self, &hint))
    hint.user = DS_NO_ID;
  return hint;
}

static void
correct_operand (DsReplayer *self, const Mismatch *mismatch)
{
  guint turn = choose_turn (self, mismatch);
  ds_replayer_find_or_add (self, mismatch->printed);
  if (!correct_guess (self, mismatch))
    {
      DsHint hint = make_hint (self, mismatch, turn);
      add_hint (self, turn, &hint);
    }
  DsHint now = { mismatch->user, mismatch->held, mismatch->printed };
  if (!ds_evidence_is_used_after (self->evidence, mismatch->held, self->time)
      && mismatch->user != DS_NO_ID)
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
date_attributes (DsReplayer *self, const DsNode *node, const DsRecord *record)
{
  const DsMemo *memo = ds_replayer_get_memo (self, node->id);
  Search search = { self, memo->known_from, last_real_turn (self), memo, memo, &no_memo };
  guint turn = node->form != record->form && memo->visited >= search.low && memo->visited > 0
                   ? memo->visited
                   : find_best_turn (&search);
  add_hint (self, turn, &(DsHint){ .user = node->id, .attributes = record });
}

/* It was slipped in above its own operand, and leaves no other trace once it is folded away. */
void
ds_replayer_explain_unused (DsReplayer *self, const DsNode *node, DsValue successor)
{
  const DsNodeEvidence *known =
      node->id == DS_NO_ID ? NULL : ds_evidence_get (self->evidence, node->id);
  if (!known || known->is_original || known->is_replacement || known->is_used
      || known->birth >= self->turn || node->n_operands == 0
      || !ds_value_equal (ds_node_operand (node, 0), successor))
    return;
  DsOperand wrapped = ds_evidence_rewind (self->evidence, ds_replayer_name_value (successor),
                                          self->time, last_time_of (self, known->birth), DS_NO_ID);
  if (!wrapped.leaf)
    add_hint (self, known->birth, &(DsHint){ DS_NO_ID, wrapped, { NULL, node->id, 0 } });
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
  for (guint i = 0; i < MIN (node->n_operands, MAX_SWAPPED); i++)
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
      Mismatch mismatch = {
        node->id,           i,           MIN (memo->known_from, last_turn),
        last_turn,          memo->moves, ds_replayer_name_value (ds_node_operand (node, i)),
        record->operands[i]
      };
      if (!ds_operand_equal (mismatch.held, mismatch.printed) && !is_swap (node, record, i))
        correct_operand (self, &mismatch);
    }
  if (is_same_node
      && (node->form != record->form || node->flags != record->flags
          || node->location != record->location))
    date_attributes (self, node, record);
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
  if (!node && memo->last_state && !ds_record_is_leaf (memo->last_state))
    node = ds_replayer_find_or_add (self, (DsOperand){ NULL, record->id, 0 }).node;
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
  Mismatch mismatch = { .user = DS_NO_ID,
                        .last_turn = last_real_turn (self),
                        .held = { NULL, root->id, ds_node_chain_out (root).result },
                        .printed = { NULL, id, ds_node_chain_out (printed).result } };
  correct_operand (self, &mismatch);
}
