#include "ui/model/showing.h"

#include "core/explain/compare.h"

DsShowing *
ds_showing_new (DsOrigin origin, DsTrace *base, DsCatalogue *catalogue)
{
  DsShowing *self = g_new (DsShowing, 1);
  *self = (DsShowing){
    .origin = origin,
    .base = base ? ds_trace_ref (base) : NULL,
    .catalogue = ds_catalogue_ref (catalogue),
    .position = DS_NOWHERE,
    .limit = DS_NOWHERE,
    .select = DS_NO_ID,
    .parting = DS_NOWHERE,
  };
  return self;
}

static DsTrace *
make_run (DsShowing *self, GCancellable *cancellable)
{
  if (self->run.is_stage)
    return ds_document_get_stage_trace (self->document, self->run.index, &self->error);
  return ds_document_get_trace (self->document, self->run.index, DS_DETAIL_FULL, cancellable,
                                &self->error);
}

DsShowing *
ds_showing_new_for_run (DsDocument *document, DsRunRef run)
{
  DsShowing *self =
      ds_showing_new (DS_ORIGIN_RUN, NULL, ds_document_get_options (document)->catalogue);
  self->make = make_run;
  self->document = ds_document_ref (document);
  self->run = run;
  return self;
}

void
ds_showing_keep_place (DsShowing *self, DsViewModel *model)
{
  self->position = model->state.trace ? model->state.position : DS_NOWHERE;
  self->select = model->state.selected;
}

void
ds_showing_compare (DsShowing *self, DsViewModel *model)
{
  ds_showing_keep_place (self, model);
  self->rival = model->state.trace ? ds_trace_ref (model->state.trace) : NULL;
}

static void
clear_showing (gpointer data)
{
  DsShowing *self = data;
  g_clear_pointer (&self->catalogue, ds_catalogue_unref);
  g_clear_pointer (&self->document, ds_document_unref);
  g_clear_pointer (&self->base, ds_trace_unref);
  g_clear_pointer (&self->rival, ds_trace_unref);
  g_clear_pointer (&self->trace, ds_trace_unref);
  g_clear_pointer (&self->outline, g_array_unref);
  g_clear_pointer (&self->dag, ds_dag_free);
  g_clear_error (&self->error);
}

static void
free_showing (gpointer self)
{
  clear_showing (self);
  g_free (self);
}

static guint
get_opening_position (const DsShowing *self)
{
  const DsEnd *end = ds_trace_get_end (self->trace);
  if (end->kind == DS_END_LOOP || end->kind == DS_END_GROWTH)
    return end->first_step + 1;
  return end->kind == DS_END_CRASHED || self->run.is_stage ? ds_trace_get_n_steps (self->trace) : 0;
}

static void
work (gpointer data, GCancellable *cancellable)
{
  DsShowing *self = data;
  self->trace = self->make ? self->make (self, cancellable) : ds_trace_ref (self->base);
  if (!self->trace)
    return;
  guint parting;
  if (self->rival && ds_traces_part (self->rival, self->trace, &parting))
    self->position = self->parting = parting;
  if (self->position == DS_NOWHERE)
    self->position = get_opening_position (self);
  self->limit = MIN (self->limit, ds_trace_get_n_steps (self->trace));
  self->position = MIN (self->position, self->limit);
  self->outline = ds_trace_outline (self->trace);
  self->dag = ds_trace_get_dag (self->trace, self->position);
}

static void
install (DsViewModel *self, DsShowing *showing)
{
  DsViewState *state = &self->state;
  ds_jobs_clear_timer (self->jobs, DS_TIMER_BEAT);
  DS_REPLACE (state->trace, g_steal_pointer (&showing->trace), ds_trace_unref);
  DS_REPLACE (state->outline, g_steal_pointer (&showing->outline), g_array_unref);
  DS_REPLACE (state->dag, g_steal_pointer (&showing->dag), ds_dag_free);
  /* The list of combines points into the old one until the change has gone round. */
  g_autoptr (DsCatalogue) old = state->catalogue;
  state->catalogue = ds_catalogue_ref (showing->catalogue);
  state->origin = showing->origin;
  state->position = state->trace ? showing->position : 0;
  state->limit = state->trace ? showing->limit : 0;
  state->parting = showing->parting;
  state->beat = DS_BEAT_RESULT;
  state->playing = FALSE;
  state->working = FALSE;
  state->pinned = DS_NO_ID;
  state->selected = showing->select;
  const DsStep *step = ds_model_get_step (self);
  state->visit = step ? step->visit : 0;
  DS_REPLACE_STRING (self->problem, showing->error ? g_strdup (showing->error->message) : NULL);
  ds_model_changed (self, DS_CHANGED_TRACE | DS_CHANGED_POSITION | DS_CHANGED_SELECTION
                              | DS_CHANGED_PROGRESS);
}

static void
remember (DsViewModel *self)
{
  const DsViewState *state = &self->state;
  DsShowing *back = ds_showing_new (state->origin, state->trace, state->catalogue);
  ds_showing_keep_place (back, self);
  back->limit = state->limit;
  g_ptr_array_add (self->undo, back);
}

static void
finish (DsViewModel *self, gpointer data)
{
  DsShowing *showing = data;
  gboolean cancelled = g_error_matches (showing->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  if (!showing->trace && !showing->document)
    {
      self->state.working = FALSE;
      if (!cancelled)
        ds_model_say (self, "%s", showing->error->message);
      ds_model_changed (self, DS_CHANGED_PROGRESS);
      return;
    }
  if (showing->undoable && self->state.trace)
    remember (self);
  else if (showing->document)
    g_ptr_array_set_size (self->undo, 0);
  if (showing->rival && showing->trace && showing->parting == DS_NOWHERE)
    ds_model_say (self, "The steps are the same as before.");
  if (cancelled)
    g_clear_error (&showing->error);
  install (self, showing);
}

void
ds_model_show (DsViewModel *self, DsShowing *showing)
{
  static const DsJobClass class = { work, finish, clear_showing };
  ds_model_pause (self);
  /* At once, so that a held key runs through the list. */
  if (showing->document)
    self->state.run = showing->run;
  self->state.working = TRUE;
  ds_jobs_start (self->jobs, DS_SLOT_SHOW, &class, showing);
  ds_model_changed (self, DS_CHANGED_PROGRESS | DS_CHANGED_RUNS);
}

void
ds_model_show_nothing (DsViewModel *self)
{
  DsShowing *nothing = ds_showing_new (DS_ORIGIN_RUN, NULL, self->defaults.catalogue);
  ds_jobs_cancel (self->jobs, DS_SLOT_SHOW);
  g_ptr_array_set_size (self->undo, 0);
  install (self, nothing);
  free_showing (nothing);
}

DsTrace *
ds_trace_copy_start (const DsTrace *trace, guint n_steps)
{
  DsTrace *copy =
      ds_trace_new (ds_trace_get_info (trace), ds_dag_copy (ds_trace_get_initial (trace)));
  guint64 last_visit = 0;
  for (guint i = 0; i < n_steps; i++)
    {
      DsStep step = *ds_trace_get_step (trace, i);
      step.delta = ds_delta_copy (step.delta);
      ds_trace_add_step (copy, &step);
      last_visit = step.visit;
    }
  gsize n_visits;
  const guint32 *visits = ds_trace_get_visits (trace, &n_visits);
  for (gsize i = 0; i < MIN (n_visits, last_visit); i++)
    ds_trace_add_visit (copy, visits[i]);
  return copy;
}

static void
undo (DsViewModel *self, GVariant *unused)
{
  ds_model_show (self, g_ptr_array_steal_index (self->undo, self->undo->len - 1));
}

static gboolean
can_undo (DsViewModel *self)
{
  return self->undo->len > 0;
}

static void
init (DsViewModel *self)
{
  self->undo = g_ptr_array_new_with_free_func (free_showing);
  self->state.parting = DS_NOWHERE;
}

static void
clear (DsViewModel *self)
{
  g_ptr_array_unref (self->undo);
  g_clear_pointer (&self->state.trace, ds_trace_unref);
  g_clear_pointer (&self->state.outline, g_array_unref);
  g_clear_pointer (&self->state.dag, ds_dag_free);
  ds_catalogue_unref (self->state.catalogue);
}

static const DsCommand commands[] = {
  { "undo", NULL, NULL, undo, can_undo },
  { 0 },
};

const DsFeature ds_showing_feature = { commands, NULL, init, clear };
