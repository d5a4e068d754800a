/* Replays one run of a log, and tells how it ends. */
#include "core/read/text/log-private.h"

#include "core/base/error.h"
#include "core/read/replay/replayer.h"
#include "core/read/text/crash.h"
#include "core/trace/loop.h"

#define MAX_ROUNDS 8
#define MAX_VISITS 2000000
/* Of a run that never ended, this much is searched for a loop before more is read. */
#define FIRST_VISITS 4000
#define FIRST_VISITS_PER_NODE 8
#define KEPT_ROUNDS 4
#define CERTAIN_ROUNDS 500
#define UNSURE_VISITS 8

typedef struct
{
  DsLog *log;
  const DsRunEntry *run;
  DsTraceInfo info;
  DsDag *first;
  DsDag *last;
  GPtrArray *warnings;
  GCancellable *cancellable;
} Replay;

static void
clear_replay (Replay *self)
{
  ds_dag_free (self->first);
  ds_dag_free (self->last);
  g_ptr_array_unref (self->warnings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Replay, clear_replay)

static void
warn (Replay *self, const char *cause)
{
  g_ptr_array_add (self->warnings, g_strdup_printf ("%s:%" G_GUINT64_FORMAT ": %s", self->log->name,
                                                    self->run->public.place.line, cause));
}

/* A dump that a cut has left with holes would undo the run, so the trace stops short of it. */
static void
read_last_dump (Replay *self)
{
  g_autoptr (GError) fault = NULL;
  g_autoptr (GPtrArray) holes = g_ptr_array_new_with_free_func (g_free);
  DsDumpEntry entry = ds_log_get_dump_entry (self->log, self->run->public.last_dump);
  self->last = ds_log_read_dump (self->log, self->run->public.last_dump, holes, &fault);
  if (fault)
    g_ptr_array_add (self->warnings, g_strdup (fault->message));
  if (self->last && entry.is_last && holes->len > 0)
    g_clear_pointer (&self->last, ds_dag_free);
  if (!self->last)
    warn (self, "the dump after this run is not whole, so the last steps may lack something");
  else
    g_ptr_array_extend_and_steal (self->warnings, g_steal_pointer (&holes));
}

static gboolean
read_dumps (Replay *self, GError **error)
{
  const DsLogRun *run = &self->run->public;
  if (run->first_dump != DS_LOG_NONE
      && !(self->first = ds_log_read_dump (self->log, run->first_dump, self->warnings, error)))
    return FALSE;
  if (!self->first)
    warn (self, "this run has no dump, so its DAG is pieced together from the visits. For the "
                "whole DAG, use -debug-only=isel,dagcombine,selectiondag,legalizedag");
  if (run->last_dump != DS_LOG_NONE)
    read_last_dump (self);
  return TRUE;
}

/* The first round only learns the replacements, without which the next cannot read ahead. */
static DsTrace *
play (Replay *self, const DsEvents *events, GError **error)
{
  g_autoptr (DsEvidence) evidence = ds_evidence_new (events, self->first);
  g_autoptr (GHashTable) hints = ds_replayer_new_hints ();
  for (guint count = 1;; count++)
    {
      DsReplayer replayer = { events, evidence, hints };
      DsTrace *trace =
          ds_replayer_run (&replayer, self->log->name, &self->info, self->first,
                           events->is_partial ? NULL : self->last, self->cancellable, error);
      if (!trace || count == MAX_ROUNDS
          || (replayer.n_new_hints == 0 && (count > 2 || !replayer.has_read_ahead)))
        return trace;
      ds_trace_unref (trace);
      ds_evidence_next_round (evidence);
      if (count == 1)
        g_hash_table_remove_all (hints);
    }
}

/* The last visits lack the later lines that complete them, so their steps are no evidence. */
static gboolean
find_loop (const DsTrace *trace, guint64 n_visits, DsEnd *end)
{
  g_autoptr (DsDag) dag = ds_dag_copy (ds_trace_get_initial (trace));
  g_autoptr (DsLoopDetector) detector = ds_loop_detector_new (dag);
  for (guint i = 0; i < ds_trace_get_n_steps (trace); i++)
    {
      const DsStep *step = ds_trace_get_step (trace, i);
      if (step->visit + UNSURE_VISITS > n_visits)
        break;
      ds_dag_apply (dag, step->delta);
      ds_loop_detector_add_step (detector, dag, step->delta, end);
    }
  return ds_loop_detector_finish (detector, end);
}

/* By the visits, since only the start of a long loop is read. */
static void
count_rounds (const DsTrace *trace, guint64 n_visits, DsEnd *end)
{
  if (end->rounds < 3)
    return;
  guint64 start = ds_trace_get_step (trace, end->first_step)->visit;
  guint64 period = ds_trace_get_step (trace, end->first_step + 2 * end->length)->visit
                   - ds_trace_get_step (trace, end->first_step + end->length)->visit;
  if (period > 0 && n_visits > start)
    ds_loop_set_rounds (end, MAX (end->rounds, (n_visits - start) / period));
}

/* Returns: (transfer full): @trace with just the first few rounds of its loop. */
static DsTrace *
shorten (const DsTrace *trace, const DsEnd *end)
{
  DsTrace *kept =
      ds_trace_new (ds_trace_get_info (trace), ds_dag_copy (ds_trace_get_initial (trace)));
  guint n_steps = end->first_step + end->length * MIN (end->rounds, KEPT_ROUNDS);
  guint64 n_visits = 0;
  for (guint i = 0; i < n_steps; i++)
    {
      DsStep step = *ds_trace_get_step (trace, i);
      step.delta = ds_delta_copy (step.delta);
      ds_trace_add_step (kept, &step);
      n_visits = step.visit;
    }
  gsize n_known = 0;
  const guint32 *visits = ds_trace_get_visits (trace, &n_known);
  for (guint64 i = 0; i < MIN (n_visits, n_known); i++)
    ds_trace_add_visit (kept, visits[i]);
  const GPtrArray *warnings = ds_trace_get_warnings (trace);
  for (guint i = 0; i < warnings->len; i++)
    ds_trace_add_warning (kept, warnings->pdata[i]);
  return kept;
}

/* Returns: (transfer full): the first @max_visits visits. It ends as DS_END_CUT if there are more,
 * unless they loop. */
static DsTrace *
replay_start (Replay *self, guint64 max_visits, GError **error)
{
  g_autoptr (DsEvents) events = ds_events_read (self->log, self->run->span, self->first, self->last,
                                                max_visits, self->cancellable, error);
  g_autoptr (DsTrace) trace = events ? play (self, events, error) : NULL;
  if (!trace)
    return NULL;
  if (events->warning)
    ds_trace_add_warning (trace, events->warning);
  DsEnd end;
  if (!self->run->ended && find_loop (trace, events->n_visits, &end))
    {
      count_rounds (trace, self->run->public.n_visits, &end);
      DsTrace *kept = shorten (trace, &end);
      ds_trace_set_end (kept, &end);
      return kept;
    }
  if (events->is_partial)
    ds_trace_set_end (trace, &(DsEnd){ DS_END_CUT, "The run is past the limit of 2,000,000 visits, "
                                                   "so only its start is replayed." });
  return g_steal_pointer (&trace);
}

static DsTrace *
replay_all (Replay *self, GError **error)
{
  guint64 limit = FIRST_VISITS + (guint64) FIRST_VISITS_PER_NODE * self->run->public.place.n_nodes;
  for (limit = self->run->ended ? MAX_VISITS : limit;; limit *= 4)
    {
      DsTrace *trace = replay_start (self, MIN (limit, MAX_VISITS), error);
      if (!trace || ds_trace_get_end (trace)->kind != DS_END_CUT || limit >= MAX_VISITS)
        return trace;
      ds_trace_unref (trace);
    }
}

static void
tell_ending (Replay *self, DsTrace *trace)
{
  const DsRunEntry *run = self->run;
  const char *crash =
      run->crash || run->ended ? run->crash : ds_crash_find (self->log->source, run->span);
  if (run->stopped)
    warn (self, "the run never ends, so the rest of the input was not read");
  if (ds_trace_get_end (trace)->kind != DS_END_FINISHED)
    return;
  g_autofree char *message =
      g_strconcat (run->ended ? "After this run: " : "", crash ? crash : "", NULL);
  if (crash)
    ds_trace_set_end (trace, &(DsEnd){ DS_END_CRASHED, message });
  else if (!run->ended)
    ds_trace_set_end (trace, &(DsEnd){ DS_END_CUT, "The log stops in the middle of this run." });
}

DsTrace *
ds_log_replay (DsLog *self, guint run, const DsTraceInfo *info, GCancellable *cancellable,
               GError **error)
{
  DsRunEntry entry = ds_log_get_run_entry (self, run);
  g_auto (Replay)
      replay = { self, &entry, *info, .warnings = g_ptr_array_new_with_free_func (g_free),
                 .cancellable = cancellable };
  if (!ds_log_check_unchanged (self, entry.public.place.line, error)
      || !read_dumps (&replay, error))
    return NULL;
  DsTrace *trace = replay_all (&replay, error);
  if (!trace)
    return NULL;
  tell_ending (&replay, trace);
  for (guint i = 0; i < replay.warnings->len; i++)
    ds_trace_add_warning (trace, replay.warnings->pdata[i]);
  return trace;
}

gboolean
ds_log_is_endless (DsLog *self, const DsRunEntry *run, GCancellable *cancellable)
{
  g_auto (Replay) replay = { self,
                             run,
                             { .title = run->public.place.title,
                               .target = ds_target_get (ds_target_list ()[0]) },
                             .warnings = g_ptr_array_new_with_free_func (g_free),
                             .cancellable = cancellable };
  g_autoptr (DsTrace) trace = run->public.n_visits <= MAX_VISITS && read_dumps (&replay, NULL)
                                  ? replay_start (&replay, MAX_VISITS, NULL)
                                  : NULL;
  const DsEnd *end = trace ? ds_trace_get_end (trace) : NULL;
  if (!end || (end->kind != DS_END_LOOP && end->kind != DS_END_GROWTH))
    return FALSE;
  /* Stopping cannot be undone, so the repeat must outlast any that a DAG of this size can feed.
   * Growth with no pattern is one round, and is only reported when it is far past that. */
  guint64 n_nodes = ds_dag_get_n_nodes (ds_trace_get_initial (trace));
  return end->rounds == 1 || end->rounds >= CERTAIN_ROUNDS + 2 * n_nodes;
}
