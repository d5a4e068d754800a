/* Carries a plan out, as one step. */
#include "core/combine/plan-private.h"

/* LLVM revisits every user of a replacement. That is quadratic for a register with thousands. */
#define MAX_REVISITED_USERS 64

typedef DS_SMALL_ARRAY (DsMove, 16) Moves;

static Replacement *
get_replacement (const DsPlanState *state, guint index)
{
  return &state->replacements.items[index];
}

static void
need (DsValue value)
{
  Draft *draft = ds_plan_get_draft (value.node);
  if (draft)
    draft->needed = TRUE;
}

static DsValue
get_real (DsValue value)
{
  const Draft *draft = ds_plan_get_draft (value.node);
  return draft ? ds_node_value (draft->real, value.result) : value;
}

static void
make_real (DsDag *dag, Draft *draft, const char *location)
{
  DS_SMALL_ARRAY (DsValue, 16) operands;
  ds_small_array_init (&operands);
  for (guint i = 0; i < draft->node.n_operands; i++)
    ds_small_array_add (&operands, get_real (draft->operands[i].value));
  draft->real = ds_dag_add (dag, draft->node.form, draft->node.flags, operands.items,
                            operands.length, location);
  ds_small_array_clear (&operands);
}

static void
make_needed_drafts (DsPlanState *state, DsDag *dag, const char *location)
{
  for (guint i = 0; i < state->replacements.length; i++)
    need (get_replacement (state, i)->to);
  for (guint i = state->drafts.length; i-- > 0;)
    {
      const Draft *draft = state->drafts.items[i];
      for (guint k = 0; k < draft->node.n_operands && draft->needed; k++)
        need (draft->operands[k].value);
    }
  for (guint i = 0; i < state->drafts.length; i++)
    {
      Draft *draft = state->drafts.items[i];
      if (!draft->needed)
        continue;
      make_real (dag, draft, location);
      if (draft->node.n_operands > 0)
        ds_small_array_add (&state->reused, draft->real);
    }
}

/* A value that stands in for another may be replaced itself: the chain of a load that goes too. */
static void
settle_replacements (DsPlanState *state)
{
  guint count = state->replacements.length;
  for (guint i = 0; i < count; i++)
    {
      Replacement *replacement = get_replacement (state, i);
      gboolean moved = !ds_plan_get_draft (replacement->to.node);
      for (guint hops = 1; hops < count && moved; hops++)
        {
          moved = FALSE;
          for (guint k = 0; k < count && !moved; k++)
            if ((moved =
                     k != i && ds_value_equal (get_replacement (state, k)->from, replacement->to)))
              replacement->to = get_replacement (state, k)->to;
        }
    }
  for (guint i = 0; i < count; i++)
    get_replacement (state, i)->to = get_real (get_replacement (state, i)->to);
}

/* Whether @node is @user, or is built on it through nodes of the plan. Each of @unseen is tried
 * once. */
static gboolean
is_built_on (const DsNode *node, const DsNode *user, GHashTable *unseen)
{
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();
  g_ptr_array_add (pending, (gpointer) node);
  while (pending->len > 0)
    {
      const DsNode *next = g_ptr_array_steal_index_fast (pending, pending->len - 1);
      if (next == user)
        return TRUE;
      if (g_hash_table_remove (unseen, next) || next == node)
        for (guint i = 0; i < next->n_operands; i++)
          g_ptr_array_add (pending, (gpointer) ds_node_operand (next, i).node);
    }
  return FALSE;
}

/* Whether moving a use in @user to @to would make a cycle. */
static gboolean
must_keep (const DsPlanState *state, const DsNode *user, const DsNode *to)
{
  gboolean is_reused = FALSE;
  for (guint i = 0; i < state->reused.length && !is_reused; i++)
    is_reused = state->reused.items[i] == user;
  if (user == to || !is_reused)
    return user == to;
  g_autoptr (GHashTable) unseen = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < state->reused.length; i++)
    g_hash_table_add (unseen, (gpointer) state->reused.items[i]);
  return is_built_on (to, user, unseen);
}

/* @moves: gets those that were made. */
static void
replace_all (const DsPlanState *state, DsDag *dag, Moves *moves)
{
  const DsNode *root = ds_dag_get_root (dag);
  for (guint i = 0; i < state->replacements.length; i++)
    {
      const Replacement *replacement = get_replacement (state, i);
      if (ds_value_equal (replacement->from, replacement->to))
        continue;
      if (ds_dag_is_root (dag, replacement->from))
        root = replacement->to.node;
      DS_FOR_EACH_USE (use, replacement->from.node)
        if (use->value.result == replacement->from.result
            && !must_keep (state, use->user, replacement->to.node))
          ds_small_array_add (moves, (DsMove){ use->user, ds_use_index (use), replacement->to });
    }
  ds_dag_set_root (dag, root);
  ds_dag_move_uses (dag, moves->items, moves->length);
}

static const DsNode *
follow_merges (const DsNode *node)
{
  while (node->merged_into)
    node = node->merged_into;
  return node;
}

static void
queue_with_users (DsWorklist *worklist, const DsNode *node)
{
  guint count = 0;
  if (node->id == DS_NO_ID || node->op == DS_OP_ENTRY_TOKEN)
    return;
  for (const DsUse *use = node->uses; use && count < MAX_REVISITED_USERS; use = use->next, count++)
    ds_worklist_push (worklist, use->user);
  ds_worklist_push (worklist, node);
}

static void
queue_changed (const DsPlanState *state, const Moves *moves, DsWorklist *worklist)
{
  for (guint i = 0; i < state->revisits.length; i++)
    {
      const DsNode *node = get_real (ds_node_value (state->revisits.items[i], 0)).node;
      if (node)
        ds_worklist_push (worklist, follow_merges (node));
    }
  if (state->skips_users)
    return;
  for (guint i = moves->length; i-- > 0;)
    ds_worklist_push (worklist, follow_merges (moves->items[i].user));
  for (guint i = 0; i < state->replacements.length; i++)
    queue_with_users (worklist, follow_merges (get_replacement (state, i)->to.node));
}

static void
delete_dead (const DsPlanState *state, DsDag *dag)
{
  for (guint i = 0; i < state->replacements.length; i++)
    ds_dag_prune (dag, follow_merges (get_replacement (state, i)->from.node));
  for (guint i = 0; i < state->reused.length; i++)
    ds_dag_prune (dag, follow_merges (state->reused.items[i]));
}

/* The replacement of the visited node, or else the first. */
static const Replacement *
find_main_replacement (const DsPlanState *state, const DsNode *node)
{
  for (guint i = 0; i < state->replacements.length; i++)
    if (get_replacement (state, i)->from.node == node)
      return get_replacement (state, i);
  return state->replacements.length > 0 ? get_replacement (state, 0) : NULL;
}

void
ds_plan_apply (DsPlan *plan, DsDag *dag, const DsEntry *entry, const DsNode *node,
               DsWorklist *worklist, DsStep *step)
{
  DsPlanState *state = plan->state;
  const Replacement *main = find_main_replacement (state, node);
  for (guint i = 0; i < state->flag_changes.length; i++)
    {
      const FlagChange *change = &state->flag_changes.items[i];
      ds_dag_set_flags (dag, change->node, change->flags);
    }
  make_needed_drafts (
      state, dag, main && main->from.node->location ? main->from.node->location : node->location);
  settle_replacements (state);
  Moves moves;
  ds_small_array_init (&moves);
  replace_all (state, dag, &moves);
  if (worklist && !main)
    ds_worklist_push (worklist, node);
  if (worklist)
    queue_changed (state, &moves, worklist);
  ds_small_array_clear (&moves);
  delete_dead (state, dag);

  const DsNode *heir = main && main->from.node == node ? follow_merges (main->to.node) : NULL;
  *step = (DsStep){
    .rule = entry->combine.name,
    .summary = state->sentence ? state->sentence : entry->combine.summary,
    .llvm = ds_entry_get_function (entry, node->op),
    .node = node->id,
    .replacement = heir && !heir->deleted ? heir->id : DS_NO_ID,
  };
  step->delta = ds_dag_take_delta (dag);
}
