/* Checks the steps in the background, in order, and finds the first wrong one. */
#include "ui/model/private.h"

/* Verdicts reach the window this often, in microseconds. */
#define BATCH_TIME 100000

typedef struct
{
  DsTrace *trace;
  guint next;
  guint end;
  DsDag *before; /* Both are at the position @next, and pass from batch to batch. */
  DsDag *after;
  GPtrArray *checks;
} Batch;

static GPtrArray *
new_checks (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) ds_check_free);
}

static void
check_batch (gpointer data, GCancellable *cancellable)
{
  Batch *self = data;
  DsCheckOptions options = { .cancellable = cancellable };
  if (!self->before)
    {
      self->before = ds_trace_get_dag (self->trace, self->next);
      self->after = ds_dag_copy (self->before);
    }
  gint64 deadline = g_get_monotonic_time () + BATCH_TIME;
  for (; self->next < self->end && g_get_monotonic_time () < deadline; self->next++)
    {
      ds_trace_seek (self->trace, self->after, self->next, self->next + 1);
      g_ptr_array_add (self->checks, ds_check_step_between (self->trace, self->next, self->before,
                                                            self->after, &options));
      ds_trace_seek (self->trace, self->before, self->next, self->next + 1);
    }
}

static void
clear_batch (gpointer data)
{
  Batch *self = data;
  ds_trace_unref (self->trace);
  g_clear_pointer (&self->before, ds_dag_free);
  g_clear_pointer (&self->after, ds_dag_free);
  g_clear_pointer (&self->checks, g_ptr_array_unref);
}

static void finish_batch (DsViewModel *self, gpointer data);

static void
start_batch (DsViewModel *self, DsDag *before, DsDag *after)
{
  static const DsJobClass class = { check_batch, finish_batch, clear_batch };
  const DsViewState *state = &self->state;
  Batch *batch = g_new (Batch, 1);
  *batch = (Batch){
    ds_trace_ref (state->trace), state->checks->len, state->n_to_check, before, after, new_checks ()
  };
  ds_jobs_start (self->jobs, DS_SLOT_CHECK, &class, batch);
}

static void
answer_seeker (DsViewModel *self)
{
  const DsViewState *state = &self->state;
  if (state->first_wrong == DS_NOWHERE && state->checks->len < state->n_to_check)
    return;
  self->seeking_wrong = FALSE;
  if (state->first_wrong == DS_NOWHERE)
    {
      ds_model_say (self, "No step of this run was found wrong.");
      return;
    }
  ds_model_move (self, state->first_wrong, DS_BEAT_RESULT);
  ds_view_model_do (self, "show-counterexample", NULL);
}

static void
finish_batch (DsViewModel *self, gpointer data)
{
  Batch *batch = data;
  DsViewState *state = &self->state;
  for (guint i = 0; i < batch->checks->len && state->first_wrong == DS_NOWHERE; i++)
    if (((DsCheck *) batch->checks->pdata[i])->verdict == DS_VERDICT_REFUTED)
      state->first_wrong = state->checks->len + i + 1;
  g_ptr_array_extend_and_steal (state->checks, g_steal_pointer (&batch->checks));
  if (state->checks->len < state->n_to_check)
    start_batch (self, g_steal_pointer (&batch->before), g_steal_pointer (&batch->after));
  ds_model_changed (self, DS_CHANGED_VERDICTS);
  if (self->seeking_wrong)
    answer_seeker (self);
}

static void
resume (DsViewModel *self, GVariant *unused)
{
  ds_jobs_cancel (self->jobs, DS_SLOT_CHECK);
  if (ds_view_model_get_flag (self, "check-steps")
      && self->state.checks->len < self->state.n_to_check)
    start_batch (self, NULL, NULL);
  ds_model_changed (self, DS_CHANGED_VERDICTS);
}

/* Later rounds of a loop repeat the first. Legalization and selection are no combines. */
static guint
count_steps_to_check (const DsViewState *state)
{
  if (!state->trace || (state->origin == DS_ORIGIN_RUN && state->run.is_stage))
    return 0;
  const DsEnd *end = ds_trace_get_end (state->trace);
  guint n_steps = ds_trace_get_n_steps (state->trace);
  return end->kind == DS_END_LOOP ? MIN (n_steps, end->first_step + end->length) : n_steps;
}

const DsCheck *
ds_model_get_check (DsViewModel *self)
{
  const DsViewState *state = &self->state;
  if (state->position == 0 || state->position > state->checks->len || state->beat == DS_BEAT_PLAIN)
    return NULL;
  return state->checks->pdata[state->position - 1];
}

static void
go_to_first_wrong (DsViewModel *self, GVariant *unused)
{
  self->seeking_wrong = TRUE;
  if (!ds_view_model_get_flag (self, "check-steps"))
    ds_view_model_do (self, "check-steps", NULL);
  answer_seeker (self);
  if (self->seeking_wrong)
    ds_model_say (self, "Still checking the steps…");
}

static void
react (DsViewModel *self, DsChanges changes)
{
  DsViewState *state = &self->state;
  if (!(changes & DS_CHANGED_TRACE))
    return;
  g_ptr_array_set_size (state->checks, 0);
  state->n_to_check = count_steps_to_check (state);
  state->first_wrong = DS_NOWHERE;
  self->seeking_wrong = FALSE;
  resume (self, NULL);
}

static void
init (DsViewModel *self)
{
  self->state.checks = new_checks ();
}

static void
clear (DsViewModel *self)
{
  g_ptr_array_unref (self->state.checks);
}

static const DsCommand commands[] = {
  { "check-steps", NULL, "true", resume },
  { "first-wrong", NULL, NULL, go_to_first_wrong, ds_model_is_unhidden },
  { 0 },
};

const DsFeature ds_verdicts_feature = { commands, react, init, clear };
