/* Carries a plan out, as one step. */
#include "core/combine/plan-private.h"

/* LLVM revisits every user of a replacement. That is quadratic for a register with thousands. */
#define MAX_REVISITED_USERS 64

static Replacement *
get_replacement (const DsPlanState *state, guint index)
{
  return &g_array_index (state->replacements, Replacement, index);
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
  DsValue few[8];
  guint n_operands = draft->node.n_operands;
  g_autofree DsValue *many = n_operands > G_N_ELEMENTS (few) ? g_new (DsValue, n_operands) : NULL;
  DsValue *operands = many ? many : few;
  for (guint i = 0; i < n_operands; i++)
    operands[i] = get_real (draft->operands[i].value);
  draft->real =
      ds_dag_add (dag, draft->node.form, draft->node.flags, operands, n_operands, location);
}

static void
make_needed_drafts (DsPlanState *state, DsDag *dag, const char *location)
{
  for (guint i = 0; i < state->replacements->len; i++)
    need (get_replacement (state, i)->to);
  for (guint i = state->drafts->len; i-- > 0;)
    {
      const Draft *draft = state->drafts->pdata[i];
      for (guint k = 0; k < draft->node.n_operands && draft->needed; k++)
        need (draft->operands[k].value);
    }
  for (guint i = 0; i < state->drafts->len; i++)
    {
      Draft *draft = state->drafts->pdata[i];
      if (!draft->needed)
        continue;
      make_real (dag, draft, location);
      if (draft->node.n_operands > 0)
        g_ptr_array_add (state->reused, (gpointer) draft->real);
    }
}

/* A value that stands in for another may be replaced itself: the chain of a load that goes too. */
static void
settle_replacements (DsPlanState *state)
{
  guint count = state->replacements->len;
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
  if (user == to || !g_ptr_array_find (state->reused, user, NULL))
    return user == to;
  g_autoptr (GHashTable) unseen = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < state->reused->len; i++)
    g_hash_table_add (unseen, state->reused->pdata[i]);
  return is_built_on (to, user, unseen);
}

/* Returns: (transfer full): the DsMove that were made. */
static GArray *
replace_all (const DsPlanState *state, DsDag *dag)
{
  GArray *moves = g_array_sized_new (FALSE, FALSE, sizeof (DsMove), 8);
  const DsNode *root = ds_dag_get_root (dag);
  for (guint i = 0; i < state->replacements->len; i++)
    {
      const Replacement *replacement = get_replacement (state, i);
      if (ds_value_equal (replacement->from, replacement->to))
        continue;
      if (ds_dag_is_root (dag, replacement->from))
        root = replacement->to.node;
      DS_FOR_EACH_USE (use, replacement->from.node)
        if (use->value.result == replacement->from.result
            && !must_keep (state, use->user, replacement->to.node))
          g_array_append_vals (moves, &(DsMove){ use->user, ds_use_index (use), replacement->to },
                               1);
    }
  ds_dag_set_root (dag, root);
  ds_dag_move_uses (dag, (const DsMove *) (gpointer) moves->data, moves->len);
  return moves;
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
queue_changed (const DsPlanState *state, const GArray *moves, DsWorklist *worklist)
{
  for (guint i = 0; i < state->revisits->len; i++)
    {
      const DsNode *node = get_real (ds_node_value (state->revisits->pdata[i], 0)).node;
      if (node)
        ds_worklist_push (worklist, follow_merges (node));
    }
  for (guint i = moves->len; i-- > 0;)
    ds_worklist_push (worklist, follow_merges (g_array_index (moves, DsMove, i).user));
  for (guint i = 0; i < state->replacements->len; i++)
    queue_with_users (worklist, follow_merges (get_replacement (state, i)->to.node));
}

static void
delete_dead (const DsPlanState *state, DsDag *dag)
{
  for (guint i = 0; i < state->replacements->len; i++)
    ds_dag_prune (dag, follow_merges (get_replacement (state, i)->from.node));
  for (guint i = 0; i < state->reused->len; i++)
    ds_dag_prune (dag, follow_merges (state->reused->pdata[i]));
}

/* The replacement of the visited node, or else the first. */
static const Replacement *
find_main_replacement (const DsPlanState *state, const DsNode *node)
{
  for (guint i = 0; i < state->replacements->len; i++)
    if (get_replacement (state, i)->from.node == node)
      return get_replacement (state, i);
  return state->replacements->len > 0 ? get_replacement (state, 0) : NULL;
}

void
ds_plan_apply (DsPlan *plan, DsDag *dag, const DsEntry *entry, const DsNode *node,
               DsWorklist *worklist, DsStep *step)
{
  DsPlanState *state = plan->state;
  const Replacement *main = find_main_replacement (state, node);
  for (guint i = 0; i < state->flag_changes->len; i++)
    {
      const FlagChange *change = &g_array_index (state->flag_changes, FlagChange, i);
      ds_dag_set_flags (dag, change->node, change->flags);
    }
  make_needed_drafts (
      state, dag, main && main->from.node->location ? main->from.node->location : node->location);
  settle_replacements (state);
  g_autoptr (GArray) moves = replace_all (state, dag);
  if (worklist && !main)
    ds_worklist_push (worklist, node);
  if (worklist)
    queue_changed (state, moves, worklist);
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
