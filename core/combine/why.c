#include "core/combine/why.h"

#include "core/combine/plan-private.h"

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

GArray *
ds_why (const DsDag *dag, const DsNode *node, const DsTraceInfo *info, const DsCatalogue *catalogue)
{
  GArray *answers = g_array_new (FALSE, FALSE, sizeof (DsAnswer));
  g_array_set_clear_func (answers, clear_answer);
  const GPtrArray *candidates = ds_catalogue_get_candidates (catalogue, node->op);
  g_auto (DsPlan) plan = { 0 };
  ds_plan_init (&plan, dag, info);
  plan.asking = TRUE;
  for (guint i = 0; i < candidates->len && ds_plan_can_visit (node); i++)
    {
      DsAnswer answer = { candidates->pdata[i], NULL, DS_NO_ID, 0 };
      gboolean applies = ds_plan_try (&plan, answer.entry, node);
      if (!applies && !plan.state->reason)
        continue;
      if (!applies)
        {
          answer.reason = g_steal_pointer (&plan.state->reason);
          answer.blocker = plan.state->blocker ? plan.state->blocker->id : DS_NO_ID;
          answer.guards_passed = plan.state->reason_guards;
        }
      g_array_append_val (answers, answer);
    }
  g_array_sort (answers, compare_answers); /* Stable, so ties stay in the order of trial. */
  return answers;
}
