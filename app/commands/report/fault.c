#include "app/commands/report/fault.h"

#include "app/commands/verify/report.h"

typedef struct
{
  DsFault *fault;
  GCancellable *cancellable;
} Hunt;

static const char *
get_origin (const DsStep *step)
{
  return step->origin ? step->origin->calls[0].function : step->rule;
}

static DsFault *
new_fault (guint run, DsTrace *trace, guint step)
{
  GString *place = g_string_new (NULL);
  ds_report_append_place (place, &(DsCheckedPass){ .run = run, .trace = trace }, step);
  DsFault *self = g_new (DsFault, 1);
  *self = (DsFault){
    .run = run, .trace = ds_trace_ref (trace), .step = step, .place = g_string_free (place, FALSE)
  };
  return self;
}

static void
take_first (const DsCheckedPass *pass, gpointer data)
{
  Hunt *hunt = data;
  for (guint step = 0; step < pass->n_steps && !hunt->fault; step++)
    if (pass->checks[step]->verdict == DS_VERDICT_REFUTED)
      {
        hunt->fault = new_fault (pass->run, pass->trace, step);
        g_cancellable_cancel (hunt->cancellable);
      }
}

static DsFault *
check_chosen (const DsInput *input, guint run, DsTrace *trace, const char *origin,
              const DsCheckOptions *options)
{
  g_autoptr (DsChecker) checker = ds_checker_new (trace);
  guint n_steps = ds_trace_get_n_steps (trace);
  guint only = input->step_choice == DS_STEP_LAST ? n_steps : input->step;
  for (guint step = 0; step < n_steps; step++)
    {
      if ((input->step_choice != DS_STEP_UNSAID && step + 1 != only)
          || (origin && strcmp (origin, get_origin (ds_trace_get_step (trace, step))) != 0))
        continue;
      g_autoptr (DsCheck) check = ds_checker_check (checker, step, options);
      if (check->verdict == DS_VERDICT_REFUTED)
        return new_fault (run, trace, step);
    }
  return NULL;
}

/* A few steps are checked here, and all of them on every core. */
DsFault *
ds_fault_find (DsInput *input, const char *origin, const DsCheckOptions *options, GError **error)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  DsCheckOptions cancelling = *options;
  cancelling.cancellable = cancellable;
  Hunt hunt = { .cancellable = cancellable };
  gboolean takes_all = !origin && input->step_choice == DS_STEP_UNSAID;
  DsJobQueue *jobs =
      takes_all ? ds_job_queue_new (&cancelling, input->passes->len, take_first, &hunt) : NULL;
  g_autoptr (GError) failure = NULL;
  for (guint i = 0; i < input->passes->len && !hunt.fault; i++)
    {
      DsPassEntry entry =
          ds_document_get_pass (input->document, g_array_index (input->passes, DsPassId, i));
      g_autoptr (DsTrace) trace = ds_document_get_pass_trace (
          input->document, entry.id, DS_DETAIL_STEPS, NULL, failure ? NULL : &failure);
      if (trace && jobs)
        ds_job_queue_add (jobs, entry.run, trace);
      else if (trace)
        hunt.fault = check_chosen (input, entry.run, trace, origin, options);
    }
  g_clear_pointer (&jobs, ds_job_queue_finish);
  if (!hunt.fault && failure)
    g_propagate_error (error, g_steal_pointer (&failure));
  return hunt.fault;
}

void
ds_fault_free (DsFault *self)
{
  ds_trace_unref (self->trace);
  g_free (self->place);
  g_free (self);
}

const DsStep *
ds_fault_get_step (const DsFault *self)
{
  return ds_trace_get_step (self->trace, self->step);
}

const char *
ds_fault_get_origin (const DsFault *self)
{
  return get_origin (ds_fault_get_step (self));
}
