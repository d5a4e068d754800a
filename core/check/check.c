#include "core/check/check.h"

#include "core/check/refine/counterexample.h"
#include "core/check/refine/unseen.h"
#include "core/check/solve/solver.h"
#include "core/dag/verify.h"

static const DsCheckOptions default_options;

const char *
ds_verdict_name (DsVerdict verdict)
{
  static const char *const names[] = { "proved", "tested", "refuted", "unknown" };
  return names[verdict];
}

gboolean
ds_check_has_solver (void)
{
  return ds_solver_is_installed ();
}

/* Takes over @reason. */
static DsCheck *
new_check (DsVerdict verdict, char *reason)
{
  DsCheck *self = g_new (DsCheck, 1);
  *self = (DsCheck){ verdict, reason };
  return self;
}

void
ds_check_free (DsCheck *self)
{
  if (!self)
    return;
  g_free (self->reason);
  ds_counterexample_free (self->counterexample);
  g_free (self);
}

static gboolean
is_refuted (const DsPair *pair, DsAssumptions facts, DsInputs *inputs)
{
  g_auto (DsRerun) rerun = ds_rerun (pair, facts, inputs);
  return rerun.broken != NULL;
}

/* Replaces @decision by one that is refuted even given @facts.
 * Returns: (transfer full) (nullable): if there is none, the fact that the step needs. */
static char *
doubt (const DsPair *pair, DsAssumptions facts, const DsCheckOptions *options, DsDecision *decision)
{
  if (facts == 0 || is_refuted (pair, facts, decision->inputs))
    return NULL;
  g_auto (DsDecision) lenient = ds_decide (pair, facts, options);
  if (lenient.verdict != DS_VERDICT_REFUTED)
    return ds_name_fact (pair, facts, decision->inputs);
  ds_decision_clear (decision);
  decision->inputs = g_steal_pointer (&lenient.inputs);
  return NULL;
}

static DsCheck *
judge_difference (const DsPair *pair, const DsTraceInfo *info, const DsCheckOptions *options,
                  DsDecision *decision)
{
  DsAssumptions facts = info->replayed ? DS_ASSUME_ALL_OF_LOGS : 0;
  char *reason = info->replayed ? NULL : ds_find_uninterpreted (pair, info);
  if (!reason)
    reason = doubt (pair, facts, options, decision);
  /* Alignment can show that two accesses are apart. It has no other part in a DAG's meaning. */
  if (!reason && !info->replayed && !is_refuted (pair, DS_ASSUME_APART, decision->inputs))
    reason = doubt (pair, DS_ASSUME_ALIGNED_ACCESSES, options, decision);
  if (reason)
    return new_check (DS_VERDICT_UNKNOWN, reason);

  g_auto (DsRerun) rerun = ds_rerun (pair, facts, decision->inputs);
  reason = ds_find_blind_spot (&rerun, info);
  if (reason)
    return new_check (DS_VERDICT_UNKNOWN, reason);
  DsCheck *self = new_check (DS_VERDICT_REFUTED, ds_rerun_describe (&rerun, decision->inputs));
  self->counterexample = ds_counterexample_new (&rerun, decision->inputs);
  return self;
}

static DsCheck *
judge_pair (const DsPair *pair, const DsTraceInfo *info, const DsCheckOptions *options)
{
  g_auto (DsDecision) decision = ds_decide (pair, 0, options);
  if (decision.verdict != DS_VERDICT_REFUTED)
    return new_check (decision.verdict, g_strdup (decision.reason));
  char *reason = info->replayed ? ds_find_uninterpreted (pair, info) : NULL;
  return reason ? new_check (DS_VERDICT_UNKNOWN, reason)
                : judge_difference (pair, info, options, &decision);
}

static const DsTarget *
find_other_byte_order (const DsTarget *target)
{
  const char *const *name = ds_target_list ();
  while (name[1]
         && ds_target_is_big_endian (ds_target_get (*name)) == ds_target_is_big_endian (target))
    name++;
  return ds_target_get (*name);
}

DsCheck *
ds_check_dags (const DsDag *before, const DsDag *after, const DsTraceInfo *info,
               const DsCheckOptions *options)
{
  options = options ? options : &default_options;
  g_autoptr (DsPair) pair = ds_pair_new (before, after, info->target);
  if (!pair)
    return new_check (DS_VERDICT_UNKNOWN,
                      g_strdup_printf ("a DAG has more than %u loads, stores and other effects",
                                       DS_ROSTER_MAX_EVENTS));
  g_autoptr (DsCheck) self = judge_pair (pair, info, options);
  if (self->verdict == DS_VERDICT_REFUTED && info->replayed && info->target_is_guess)
    {
      pair->target = find_other_byte_order (info->target);
      g_autoptr (DsCheck) other = judge_pair (pair, info, options);
      if (other->verdict != DS_VERDICT_REFUTED)
        return new_check (
            DS_VERDICT_UNKNOWN,
            g_strdup (
                "it rests on the target's byte order or booleans; name the target with --target"));
    }
  if (g_cancellable_is_cancelled (options->cancellable))
    return new_check (DS_VERDICT_UNKNOWN, g_strdup ("the check was cancelled"));
  return g_steal_pointer (&self);
}

DsCheck *
ds_check_step_between (const DsTrace *trace, guint index, const DsDag *before, const DsDag *after,
                       const DsCheckOptions *options)
{
  const DsTraceInfo *info = ds_trace_get_info (trace);
  g_autoptr (GError) error = NULL;
  if (info->replayed
      && !(ds_dag_verify (before, NULL, &error) && ds_dag_verify (after, NULL, &error)))
    return new_check (DS_VERDICT_UNKNOWN,
                      g_strconcat ("the replayed DAG is malformed: ", error->message, NULL));
  if (ds_trace_get_step (trace, index)->inferred)
    return new_check (DS_VERDICT_UNKNOWN, g_strdup ("the log does not show all of this step"));
  return ds_check_dags (before, after, info, options);
}

DsCheck *
ds_check_step (const DsTrace *trace, guint index, const DsCheckOptions *options)
{
  g_autoptr (DsDag) before = ds_trace_get_dag (trace, index);
  g_autoptr (DsDag) after = ds_dag_copy (before);
  ds_trace_seek (trace, after, index, index + 1);
  return ds_check_step_between (trace, index, before, after, options);
}

struct _DsChecker
{
  DsTrace *trace;
};

DsChecker *
ds_checker_new (DsTrace *trace)
{
  return g_memdup2 (&(DsChecker){ ds_trace_ref (trace) }, sizeof (DsChecker));
}

DsCheck *
ds_checker_check (DsChecker *self, guint index, const DsCheckOptions *options)
{
  return ds_check_step (self->trace, index, options);
}

void
ds_checker_free (DsChecker *self)
{
  ds_trace_unref (self->trace);
  g_free (self);
}
