#include "core/combine/why.h"

#include "core/combine/plan-private.h"

/* How many nodes above one are asked whether they would take it in. */
#define MAX_USERS_ASKED 32

static void
clear_answer (gpointer answer)
{
  g_free (((DsAnswer *) answer)->reason);
}

static int
compare_answers (gconstpointer left, gconstpointer right)
{
  const DsAnswer *a = left;
  const DsAnswer *b = right;
  if (!a->reason || !b->reason)
    return !b->reason - !a->reason;
  return (a->guards_passed < b->guards_passed) - (a->guards_passed > b->guards_passed);
}

/* Returns: FALSE if the combine has nothing to say. */
static gboolean
ask (DsPlan *plan, const DsEntry *entry, const DsNode *node, DsAnswer *answer)
{
  *answer = (DsAnswer){ .entry = entry, .node = node->id, .blocker = DS_NO_ID };
  if (ds_plan_try (plan, entry, node))
    return TRUE;
  answer->reason = g_steal_pointer (&plan->state->reason);
  answer->blocker = answer->reason && plan->state->blocker ? plan->state->blocker->id : DS_NO_ID;
  answer->guards_passed = plan->state->reason_guards;
  return answer->reason != NULL;
}

static gboolean
matches_operand (const DsRule *rule, const DsNode *user, const DsNode *operand)
{
  for (guint i = 0; i < rule->n_variants; i++)
    {
      const DsTerm *pattern = rule->variants[i].pattern;
      for (guint k = 0; k < pattern->n_arguments && pattern->op == user->op; k++)
        if (pattern->arguments[k]->kind == DS_TERM_NODE && pattern->arguments[k]->op == operand->op)
          return TRUE;
    }
  return FALSE;
}

static gboolean
replaces (const DsPlanState *state, const DsNode *node)
{
  for (guint i = 0; i < state->replacements.length; i++)
    if (state->replacements.items[i].from.node == node)
      return TRUE;
  return FALSE;
}

static gboolean
builds_on (const DsPlanState *state, const DsNode *node)
{
  for (guint i = 0; i < state->drafts.length; i++)
    {
      const DsNode *draft = &state->drafts.items[i]->node;
      for (guint k = 0; k < draft->n_operands; k++)
        if (ds_node_operand (draft, k).node == node)
          return TRUE;
    }
  return FALSE;
}

/* Whether @answer, which @plan has just given for @user, is about @subject too. */
static gboolean
concerns (const DsPlan *plan, const DsAnswer *answer, const DsNode *user, const DsNode *subject)
{
  if (answer->reason ? answer->blocker == subject->id : replaces (plan->state, subject))
    return TRUE;
  gboolean is_direct = FALSE;
  for (guint i = 0; i < user->n_operands; i++)
    is_direct |= ds_value_equal (ds_node_operand (user, i), ds_node_value (subject, 0));
  if (!is_direct || (!answer->reason && builds_on (plan->state, subject)))
    return FALSE;
  if (answer->entry->rule)
    return matches_operand (answer->entry->rule, user, subject);
  return !answer->reason
         || (subject->form->memory && g_str_has_prefix (answer->entry->cases, "memory/"));
}

static void
add_answers (GArray *answers, DsPlan *plan, const DsCatalogue *catalogue, const DsNode *node,
             const DsNode *subject)
{
  const GPtrArray *candidates = ds_catalogue_get_candidates (catalogue, node->op);
  for (guint i = 0; i < candidates->len && ds_plan_can_visit (node); i++)
    {
      DsAnswer answer;
      if (ask (plan, candidates->pdata[i], node, &answer)
          && (node == subject || concerns (plan, &answer, node, subject)))
        g_array_append_val (answers, answer);
      else
        g_free (answer.reason);
    }
}

/* Asks @node, and then the nearest nodes that are built on its value, @n_asked in all. */
static GArray *
collect_answers (const DsDag *dag, const DsNode *node, const DsTraceInfo *info,
                 const DsCatalogue *catalogue, guint n_asked)
{
  GArray *answers = g_array_new (FALSE, FALSE, sizeof (DsAnswer));
  g_array_set_clear_func (answers, clear_answer);
  g_auto (DsPlan) plan = { 0 };
  ds_plan_init (&plan, dag, info);
  plan.asking = TRUE;
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();
  g_ptr_array_add (queue, (gpointer) node);
  for (guint i = 0; i < queue->len; i++)
    {
      const DsNode *next = queue->pdata[i];
      add_answers (answers, &plan, catalogue, next, node);
      for (const DsUse *use = next->uses; use && queue->len < n_asked; use = use->next)
        if ((next == node || !ds_type_is_token (ds_value_type (use->value)))
            && !g_ptr_array_find (queue, use->user, NULL))
          g_ptr_array_add (queue, (gpointer) use->user);
    }
  g_array_sort (answers, compare_answers); /* Stable, so ties stay in the order of trial. */
  return answers;
}

GArray *
ds_why (const DsDag *dag, const DsNode *node, const DsTraceInfo *info, const DsCatalogue *catalogue)
{
  return collect_answers (dag, node, info, catalogue, 1);
}

/* Finds the last visit of the node @id, and how many steps came before it. Returns: its number, or
 * 0 if there is none or it made a step. */
static guint64
find_idle_visit (const DsTrace *trace, guint32 id, guint *position)
{
  gsize visit = 0;
  const guint32 *visits = ds_trace_get_visits (trace, &visit);
  while (visit > 0 && visits[visit - 1] != id)
    visit--;
  guint n_steps = ds_trace_get_n_steps (trace);
  *position = 0;
  while (*position < n_steps && ds_trace_get_step (trace, *position)->visit < visit)
    ++*position;
  gboolean is_idle = *position == n_steps || ds_trace_get_step (trace, *position)->visit != visit;
  return is_idle ? visit : 0;
}

/* Returns: whether LLVM left the node of @answer alone while the combine applied to it. */
static gboolean
remark_on_idle_visit (DsWhyNot *self, const DsTrace *trace, const DsAnswer *answer)
{
  guint position = 0;
  guint64 visit = find_idle_visit (trace, answer->node, &position);
  g_autoptr (DsDag) dag = visit ? ds_trace_get_dag (trace, position) : NULL;
  const DsNode *node = dag ? ds_dag_lookup (dag, answer->node) : NULL;
  if (!node || !ds_plan_can_visit (node))
    return FALSE;
  g_auto (DsPlan) plan = { 0 };
  ds_plan_init (&plan, dag, ds_trace_get_info (trace));
  if (!ds_entry_starts_from (answer->entry, node->op) || !ds_plan_try (&plan, answer->entry, node))
    return FALSE;
  g_ptr_array_add (self->remarks, g_strdup_printf ("LLVM visited t%u (visit %" G_GUINT64_FORMAT
                                                   ") and did nothing, "
                                                   "where dagscope would have applied %s.",
                                                   node->id, visit, answer->entry->combine.name));
  return TRUE;
}

DsWhyNot *
ds_why_not (const DsTrace *trace, guint position, const DsDag *dag, const DsNode *node,
            const DsCatalogue *catalogue)
{
  const DsTraceInfo *info = ds_trace_get_info (trace);
  DsWhyNot *self = g_new (DsWhyNot, 1);
  self->remarks = g_ptr_array_new_with_free_func (g_free);
  if (info->pass == DS_PASS_SELECT)
    {
      self->answers = g_array_new (FALSE, FALSE, sizeof (DsAnswer));
      ds_explain_unfolded_loads (trace, position, node->id, self->remarks);
      return self;
    }
  self->answers = collect_answers (dag, node, info, catalogue, MAX_USERS_ASKED);
  for (guint i = 0; i < self->answers->len && info->engine == DS_ENGINE_LLVM; i++)
    {
      const DsAnswer *answer = &g_array_index (self->answers, DsAnswer, i);
      if (answer->reason || remark_on_idle_visit (self, trace, answer))
        break;
    }
  return self;
}

void
ds_why_not_free (DsWhyNot *self)
{
  g_ptr_array_unref (self->remarks);
  g_array_unref (self->answers);
  g_free (self);
}
