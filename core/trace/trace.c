#include "core/trace/trace.h"

#include "core/base/intern.h"

struct _DsTrace
{
  DsTraceInfo info;
  DsDag *initial;
  GArray *steps;
  GArray *visits;
  GPtrArray *warnings;
  DsEnd end;
};

static void
clear_step (gpointer step)
{
  ds_delta_free (((DsStep *) step)->delta);
}

DsTrace *
ds_trace_new (const DsTraceInfo *info, DsDag *initial)
{
  DsTrace *self = g_atomic_rc_box_new0 (DsTrace);
  self->info = *info;
  self->info.title = ds_intern (info->title ? info->title : "");
  self->info.block = ds_intern (info->block ? info->block : "");
  self->info.phase = ds_intern (info->phase ? info->phase : "");
  self->info.facts = info->facts ? ds_facts_ref (info->facts) : NULL;
  self->initial = initial;
  self->steps = g_array_new (FALSE, FALSE, sizeof (DsStep));
  g_array_set_clear_func (self->steps, clear_step);
  self->visits = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->warnings = g_ptr_array_new ();
  return self;
}

static void
clear_trace (gpointer data)
{
  DsTrace *self = data;
  g_clear_pointer (&self->info.facts, ds_facts_unref);
  ds_dag_free (self->initial);
  g_array_unref (self->steps);
  g_array_unref (self->visits);
  g_ptr_array_unref (self->warnings);
}

DsTrace *
ds_trace_ref (DsTrace *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
ds_trace_unref (DsTrace *self)
{
  g_atomic_rc_box_release_full (self, clear_trace);
}

void
ds_trace_add_step (DsTrace *self, const DsStep *step)
{
  g_array_append_vals (self->steps, step, 1);
}

void
ds_trace_add_warning (DsTrace *self, const char *warning)
{
  g_ptr_array_add (self->warnings, (gpointer) ds_intern (warning));
}

void
ds_trace_set_end (DsTrace *self, const DsEnd *end)
{
  self->end = *end;
  self->end.message = ds_intern (end->message);
}

DsStep *
ds_trace_edit_step (DsTrace *self, guint index)
{
  g_assert (index < self->steps->len);
  return &g_array_index (self->steps, DsStep, index);
}

void
ds_trace_add_visit (DsTrace *self, guint32 node)
{
  g_array_append_val (self->visits, node);
}

const DsTraceInfo *
ds_trace_get_info (const DsTrace *self)
{
  return &self->info;
}

const DsDag *
ds_trace_get_initial (const DsTrace *self)
{
  return self->initial;
}

guint
ds_trace_get_n_steps (const DsTrace *self)
{
  return self->steps->len;
}

const DsStep *
ds_trace_get_step (const DsTrace *self, guint index)
{
  g_assert (index < self->steps->len);
  return &g_array_index (self->steps, DsStep, index);
}

const DsEnd *
ds_trace_get_end (const DsTrace *self)
{
  return &self->end;
}

const GPtrArray *
ds_trace_get_warnings (const DsTrace *self)
{
  return self->warnings;
}

const guint32 *
ds_trace_get_visits (const DsTrace *self, gsize *n_visits)
{
  *n_visits = self->visits->len;
  return (const guint32 *) (gconstpointer) self->visits->data;
}

DsDag *
ds_trace_get_dag (const DsTrace *self, guint position)
{
  DsDag *dag = ds_dag_copy (self->initial);
  ds_trace_seek (self, dag, 0, position);
  return dag;
}

void
ds_trace_seek (const DsTrace *self, DsDag *dag, guint from, guint to)
{
  for (; from < to; from++)
    ds_dag_apply (dag, ds_trace_get_step (self, from)->delta);
  for (; from > to; from--)
    ds_dag_undo (dag, ds_trace_get_step (self, from - 1)->delta);
}
