/* Runs our combiner from the first DAG of one of LLVM's runs, and says why the results differ. */
#include <stdio.h>

#include "core/base/intern.h"
#include "core/check/check.h"
#include "core/combine/combiner.h"
#include "core/combine/why.h"
#include "core/dag/dump.h"
#include "core/dag/shape.h"
#include "tests/benchmarks/parity/parity.h"

#define ACCESS_COST 3
#define MULTIPLY_COST 3
#define DIVIDE_COST 20

static guint
get_node_cost (const DsNode *node)
{
  if (ds_node_is_leaf (node) || ds_opcode_is (node->op, DS_TRAIT_PLUMBING | DS_TRAIT_ASSERTS)
      || node->op == DS_OP_FREEZE || ds_value_is_constant (ds_node_value (node, 0)))
    return 0;
  if (ds_opcode_is (node->op, DS_TRAIT_DIVIDES) || node->op == DS_OP_FDIV)
    return DIVIDE_COST;
  if (strstr (node->form->name, "mul") || node->op == DS_OP_FMA)
    return MULTIPLY_COST;
  return node->form->memory ? ACCESS_COST : 1;
}

static guint
get_cost (const DsDag *dag)
{
  g_autoptr (GPtrArray) nodes = ds_dag_sort (dag, TRUE);
  guint cost = 0;
  for (guint i = 0; i < nodes->len; i++)
    cost += get_node_cost (nodes->pdata[i]);
  return cost;
}

static void
count (GHashTable *counts, const char *text)
{
  gpointer key = (gpointer) ds_intern (text);
  g_hash_table_insert (counts, key,
                       GINT_TO_POINTER (GPOINTER_TO_INT (g_hash_table_lookup (counts, key)) + 1));
}

static const char *
describe_origin (const DsStep *step)
{
  g_autoptr (GString) text = g_string_new (step->origin ? "" : "(no origin)");
  for (guint i = 0; step->origin && i < step->origin->n_calls; i++)
    g_string_append_printf (text, "%s%s", i ? " < " : "", step->origin->calls[i].function);
  return ds_intern (text->str);
}

/* The origin has "TargetLowering::SimplifySetCC" for SimplifySetCC. */
static gboolean
is_in_origin (const DsCallStack *origin, const char *function)
{
  for (guint i = 0; i < origin->n_calls; i++)
    {
      const char *name = origin->calls[i].function;
      if (g_strcmp0 (strrchr (name, ':') ? strrchr (name, ':') + 1 : name, function) == 0)
        return TRUE;
    }
  return FALSE;
}

/* Returns: (nullable): the first of LLVM's steps that no combine of ours makes. */
static const DsStep *
pair_steps (Tally *tally, const DsTrace *theirs, const DsTraceInfo *info)
{
  const DsStep *lacking = NULL;
  g_autoptr (DsDag) dag = ds_trace_get_dag (theirs, 0);
  for (guint i = 0; i < ds_trace_get_n_steps (theirs); i++)
    {
      const DsStep *step = ds_trace_get_step (theirs, i);
      const DsEntry *entry = ds_looks_like (dag, step, info, ds_catalogue_get_default ());
      if (!entry && !lacking && step->node != DS_NO_ID)
        lacking = step;
      if (entry && step->origin)
        {
          const char *function = ds_entry_get_function (entry, ds_dag_lookup (dag, step->node)->op);
          g_autofree char *text = g_strdup_printf ("%s names %s, not %s", entry->combine.name,
                                                   function, describe_origin (step));
          tally->shared++;
          if (is_in_origin (step->origin, function))
            tally->named++;
          else
            count (tally->misnamed, text);
        }
      ds_dag_apply (dag, step->delta);
    }
  return lacking;
}

static const char *
find_cause (const DsDag *wanted, const DsTraceInfo *info, const DsStep *lacking)
{
  g_autoptr (DsTrace) further = ds_combine (wanted, info, ds_catalogue_get_default (), NULL);
  for (guint i = 0; i < ds_trace_get_n_steps (further); i++)
    if (ds_trace_get_step (further, i)->node != DS_NO_ID)
      {
        g_autofree char *text =
            g_strconcat ("LLVM stops before ", ds_trace_get_step (further, i)->rule, NULL);
        return ds_intern (text);
      }
  return lacking ? describe_origin (lacking) : "the same combines, in another order";
}

static void
append_details (GString *out, const char *cause, gboolean is_dearer, const DsTrace *ours,
                const DsDag *wanted, const DsDag *reached)
{
  const DsTraceInfo *info = ds_trace_get_info (ours);
  g_string_append_printf (out, "== %s%s\n%s, %s, %s:", cause, is_dearer ? " (dearer)" : "",
                          info->title, ds_target_get_name (info->target),
                          ds_level_name (info->level));
  for (guint i = 0; i < ds_trace_get_n_steps (ours); i++)
    g_string_append_printf (out, " %s", ds_trace_get_step (ours, i)->rule);
  const DsDag *dags[] = { ds_trace_get_initial (ours), wanted, reached };
  const char *titles[] = { "Before", "LLVM", "dagscope" };
  for (guint i = 0; i < G_N_ELEMENTS (dags); i++)
    {
      g_autofree char *text = ds_dump_to_string (dags[i]);
      g_string_append_printf (out, "\n-- %s\n%s", titles[i], text);
    }
}

static void
verify (Tally *tally, DsTrace *ours)
{
  g_autoptr (DsChecker) checker = ds_checker_new (ours);
  for (guint i = 0; i < ds_trace_get_n_steps (ours); i++)
    {
      g_autoptr (DsCheck) check = ds_checker_check (checker, i, &(DsCheckOptions){ .quick = TRUE });
      if (check->verdict != DS_VERDICT_REFUTED)
        continue;
      tally->refuted++;
      printf ("%s: %s is refuted: %s\n", ds_trace_get_info (ours)->title,
              ds_trace_get_step (ours, i)->rule, check->reason);
    }
}

void
compare_run (Tally *tally, const DsTrace *theirs, Score *score)
{
  DsTraceInfo info = *ds_trace_get_info (theirs);
  info.engine = DS_ENGINE_DAGSCOPE;
  g_autoptr (DsTrace) ours =
      ds_combine (ds_trace_get_initial (theirs), &info, ds_catalogue_get_default (), NULL);
  g_autoptr (DsDag) wanted = ds_trace_get_dag (theirs, ds_trace_get_n_steps (theirs));
  g_autoptr (DsDag) reached = ds_trace_get_dag (ours, ds_trace_get_n_steps (ours));
  gboolean is_same =
      ds_dag_get_shape (reached, DS_LIKENESS_LOOSE) == ds_dag_get_shape (wanted, DS_LIKENESS_LOOSE);
  gboolean is_dearer = get_cost (reached) > get_cost (wanted);
  score->blocks++;
  score->same += is_same;
  score->no_dearer += !is_dearer;
  tally->steps += ds_trace_get_n_steps (ours);
  tally->endless += ds_trace_get_end (ours)->kind != DS_END_FINISHED;
  if (tally->verifies)
    verify (tally, ours);
  const DsStep *lacking = pair_steps (tally, theirs, &info);
  if (is_same)
    return;
  const char *cause = find_cause (wanted, &info, lacking);
  count (tally->causes, cause);
  if (tally->details)
    append_details (tally->details, cause, is_dearer, ours, wanted, reached);
}
