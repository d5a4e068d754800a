#include "core/combine/combiner.h"

#include "core/base/intern.h"
#include "core/combine/plan-private.h"
#include "core/trace/loop.h"

/* Ordinary code takes fewer steps than it has nodes. */
#define ORDINARY_EXTRA_STEPS 64
#define SUSPICIOUS_STEPS_PER_NODE 3
/* The last defence against rules that neither end, repeat nor grow steadily. */
#define STEPS_PER_NODE 200
#define MIN_STEP_LIMIT 5000
#define VISITS_PER_CANCEL_CHECK 256

typedef struct
{
  DsDag *dag;
  const DsCatalogue *catalogue;
  DsPlan plan;
  DsWorklist *worklist;
  guint64 visits;
  guint64 ordinary_steps; /* How many are left. */
  DsDagRoom room;
} Run;

typedef struct
{
  DsLoopDetector *detector;
  DsDag *dag;
  guint seen;
} Watch;

/* Returns: whether anything but an unused leaf went. */
static gboolean
delete_dead_nodes (DsDag *dag)
{
  DS_SMALL_ARRAY (const DsNode *, 32) unused;
  ds_small_array_init (&unused);
  gboolean notable = FALSE;
  DS_FOR_EACH_NODE (node, dag)
    if (!node->uses)
      ds_small_array_add (&unused, node);
  for (guint i = 0; i < unused.length; i++)
    {
      gboolean is_leaf = ds_node_is_leaf (unused.items[i]);
      notable |= ds_dag_prune (dag, unused.items[i]) && !is_leaf;
    }
  ds_small_array_clear (&unused);
  return notable;
}

/* @trace: (nullable): gets the step that deletes dead nodes. Unused leaves, which no picture shows,
 * go with whatever step comes first. */
static void
run_init (Run *run, const DsDag *dag, const DsTraceInfo *info, const DsCatalogue *catalogue,
          DsTrace *trace)
{
  run->dag = ds_dag_copy_in (dag, &run->room);
  run->catalogue = catalogue;
  run->visits = 0;
  run->ordinary_steps = ds_dag_get_n_nodes (dag) + ORDINARY_EXTRA_STEPS;
  if (delete_dead_nodes (run->dag) && trace)
    ds_trace_add_step (
        trace,
        &(DsStep){
            .rule = ds_intern ("delete-dead-nodes"),
            .summary = ds_intern ("Nodes that nothing uses are deleted before the first visit."),
            .llvm = ds_intern ("recursivelyDeleteUnusedNodes"),
            .node = DS_NO_ID,
            .replacement = DS_NO_ID,
            .delta = ds_dag_take_delta (run->dag),
        });
  ds_plan_init (&run->plan, run->dag, info);
  run->worklist = ds_worklist_new (run->dag, run->plan.late);
}

static void
run_clear (Run *run)
{
  ds_worklist_free (run->worklist);
  ds_plan_clear (&run->plan);
  ds_dag_free (run->dag);
}

/* Returns: TRUE with @step filled in if a combine rewrote something. */
static gboolean
visit (Run *run, const DsNode *node, DsStep *step)
{
  const DsEntry *entry = ds_plan_try_all (&run->plan, run->catalogue, node);
  run->visits++;
  if (!entry)
    return FALSE;
  ds_plan_apply (&run->plan, run->dag, entry, node, run->worklist, step);
  step->visit = run->visits;
  /* From the top down, each constant of a long chain climbs through all the nodes above it, which
   * takes quadratic time. From the leaves up, they climb together. */
  if (--run->ordinary_steps == 0)
    ds_worklist_restart_from_leaves (run->worklist);
  if (ds_delta_is_empty (step->delta))
    g_clear_pointer (&step->delta, ds_delta_free);
  return step->delta != NULL;
}

/* Shows the detector the steps of @trace that it has not seen. It starts late, as most runs end
 * before they have made a few steps for each node. */
static void
watch_for_loops (Watch *watch, const DsTrace *trace, DsEnd *end)
{
  if (!watch->detector)
    {
      watch->dag = ds_dag_copy (ds_trace_get_initial (trace));
      watch->detector = ds_loop_detector_new (watch->dag);
    }
  for (; end->kind == DS_END_FINISHED && watch->seen < ds_trace_get_n_steps (trace); watch->seen++)
    {
      const DsDelta *delta = ds_trace_get_step (trace, watch->seen)->delta;
      ds_dag_apply (watch->dag, delta);
      ds_loop_detector_add_step (watch->detector, watch->dag, delta, end);
    }
}

DsTrace *
ds_combine (const DsDag *dag, const DsTraceInfo *info, const DsCatalogue *catalogue,
            GCancellable *cancellable)
{
  DsTrace *trace = ds_trace_new (info, ds_dag_copy (dag));
  ds_combine_until (trace, catalogue, G_MAXUINT, cancellable);
  return trace;
}

void
ds_combine_until (DsTrace *trace, const DsCatalogue *catalogue, guint max_steps,
                  GCancellable *cancellable)
{
  const DsDag *dag = ds_trace_get_initial (trace);
  guint64 suspicious = (guint64) ds_dag_get_n_nodes (dag) * SUSPICIOUS_STEPS_PER_NODE;
  guint64 limit = MAX ((guint64) ds_dag_get_n_nodes (dag) * STEPS_PER_NODE, MIN_STEP_LIMIT);
  Run run;
  run_init (&run, dag, ds_trace_get_info (trace), catalogue, trace);
  Watch watch = { 0 };
  DsEnd end = { DS_END_FINISHED };
  for (const DsNode *node; end.kind == DS_END_FINISHED && (node = ds_worklist_pop (run.worklist));)
    {
      if (ds_trace_get_n_steps (trace) >= max_steps)
        {
          end = (DsEnd){ .kind = DS_END_CUT, .is_pause = TRUE };
          break;
        }
      DsStep step;
      ds_trace_add_visit (trace, node->id);
      if (visit (&run, node, &step))
        ds_trace_add_step (trace, &step);
      if (ds_trace_get_n_steps (trace) > suspicious)
        watch_for_loops (&watch, trace, &end);
      if (end.kind == DS_END_FINISHED && ds_trace_get_n_steps (trace) >= limit
          && !ds_loop_detector_finish (watch.detector, &end))
        end = (DsEnd){
          DS_END_CUT,
          "The combiner was stopped: it made far more steps than a DAG of this size needs."
        };
      if (run.visits % VISITS_PER_CANCEL_CHECK == 0 && g_cancellable_is_cancelled (cancellable))
        end = (DsEnd){ DS_END_CUT, "The run was cancelled." };
    }
  ds_trace_set_end (trace, &end);
  g_clear_pointer (&watch.detector, ds_loop_detector_free);
  g_clear_pointer (&watch.dag, ds_dag_free);
  run_clear (&run);
}

gboolean
ds_combine_once (DsDag *dag, const DsTraceInfo *info, const DsEntry *entry, guint32 id,
                 DsStep *step)
{
  const DsNode *node = ds_dag_lookup (dag, id);
  if (!node || !ds_plan_can_visit (node) || !ds_entry_starts_from (entry, node->op))
    return FALSE;
  g_auto (DsPlan) plan = { 0 };
  ds_plan_init (&plan, dag, info);
  if (!ds_plan_try (&plan, entry, node))
    return FALSE;
  ds_dag_forget_changes (dag);
  ds_plan_apply (&plan, dag, entry, node, NULL, step);
  return TRUE;
}

GArray *
ds_combine_get_worklist (const DsTrace *trace, const DsCatalogue *catalogue, guint64 visit_number)
{
  Run run;
  run_init (&run, ds_trace_get_initial (trace), ds_trace_get_info (trace), catalogue, NULL);
  for (const DsNode *node; run.visits < visit_number && (node = ds_worklist_pop (run.worklist));)
    {
      DsStep step;
      if (visit (&run, node, &step))
        ds_delta_free (step.delta);
    }
  GArray *ids = ds_worklist_get_ids (run.worklist);
  run_clear (&run);
  return ids;
}
