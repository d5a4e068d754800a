/* How the session gets a new timeline. */
#include "core/explain/describe.h"
#include "core/trace/compare.h"
#include "ui/model/session.h"

/* In milliseconds: how long a block's steps may take before its first DAG shows without them. */
#define PATIENCE 150

DsShowing *
ds_showing_new (DsShown shown, DsCatalogue *catalogue)
{
  return DS_NEW (DsShowing, .shown = shown, .catalogue = ds_catalogue_ref (catalogue),
                 .moment = { 0, DS_NOWHERE }, .limit = DS_NOWHERE, .select = DS_NO_ID,
                 .parting = DS_NOWHERE);
}

void
ds_showing_take_trace (DsShowing *self, DsTrace *trace)
{
  self->timeline = trace ? ds_timeline_new (trace) : NULL;
  g_clear_pointer (&trace, ds_trace_unref);
}

static void
make_block (DsShowing *self, GCancellable *cancellable)
{
  self->timeline = ds_document_get_timeline (self->document, self->block, DS_DETAIL_FULL,
                                             cancellable, &self->error);
}

static void
make_preview (DsShowing *self, GCancellable *cancellable)
{
  ds_showing_take_trace (self,
                         ds_document_get_pass_trace (self->document, (DsPassId){ self->block, 0 },
                                                     DS_DETAIL_INITIAL, cancellable, NULL));
}

DsShowing *
ds_showing_new_for_block (DsDocument *document, guint block)
{
  DsShowing *self = ds_showing_new (DS_SHOWN_BLOCK, ds_document_get_options (document)->catalogue);
  self->make = make_block;
  self->document = ds_document_ref (document);
  self->block = block;
  return self;
}

void
ds_showing_keep_place (DsShowing *self, const DsSession *session)
{
  if (session->timeline)
    self->moment = session->place.moment;
  self->select = session->selected;
}

void
ds_showing_compare (DsShowing *self, const DsSession *session)
{
  ds_showing_keep_place (self, session);
  if (session->timeline && !session->is_preview)
    self->rival = ds_timeline_ref (session->timeline);
}

static void
clear_showing (DsShowing *self)
{
  g_clear_pointer (&self->catalogue, ds_catalogue_unref);
  g_clear_pointer (&self->document, ds_document_unref);
  g_clear_pointer (&self->base, ds_trace_unref);
  g_clear_pointer (&self->rival, ds_timeline_unref);
  g_clear_pointer (&self->timeline, ds_timeline_unref);
  g_clear_pointer (&self->outlines, g_ptr_array_unref);
  g_clear_pointer (&self->dag, ds_dag_free);
  g_clear_error (&self->error);
}

void
ds_showing_free (DsShowing *self)
{
  clear_showing (self);
  g_free (self);
}

static DsMoment
find_opening (const DsTimeline *timeline, guint pass)
{
  for (guint i = pass; i < ds_timeline_get_n_passes (timeline); i++)
    {
      const DsTrace *trace = ds_timeline_get_pass (timeline, i);
      const DsEnd *end = ds_trace_get_end (trace);
      if (end->kind == DS_END_LOOP || end->kind == DS_END_GROWTH)
        return (DsMoment){ i, end->first_step + 1 };
      if (end->kind == DS_END_CRASHED)
        return (DsMoment){ i, ds_trace_get_n_steps (trace) };
    }
  return (DsMoment){ pass, 0 };
}

static void
find_parting (DsShowing *self, GCancellable *cancellable)
{
  g_autoptr (DsAlignment) alignment = ds_align (self->timeline, self->rival, FALSE, cancellable);
  if (!alignment || alignment->parting == DS_PARTING_NEVER)
    return;
  gboolean at_start = alignment->parting == DS_PARTING_AT_START;
  DsMoment shared =
      at_start ? (DsMoment){ 0 } : ds_alignment_get_row (alignment, alignment->shared)->at[0];
  self->parting = ds_timeline_count_steps (self->timeline, shared) + !at_start;
  self->moment = ds_timeline_find_moment (
      self->timeline, MIN (self->parting, ds_timeline_get_n_steps (self->timeline)));
}

GPtrArray *
ds_outline_passes (const DsTimeline *timeline)
{
  GPtrArray *outlines = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (guint i = 0; i < ds_timeline_get_n_passes (timeline); i++)
    g_ptr_array_add (outlines, ds_trace_outline (ds_timeline_get_pass (timeline, i)));
  return outlines;
}

static void
work (DsShowing *self, GCancellable *cancellable)
{
  if (self->make)
    self->make (self, cancellable);
  const DsTimeline *timeline = self->timeline;
  if (!timeline)
    return;
  if (self->rival)
    find_parting (self, cancellable);
  self->moment.pass = MIN (self->moment.pass, ds_timeline_get_n_passes (timeline) - 1);
  if (self->moment.position == DS_NOWHERE)
    self->moment = find_opening (timeline, self->moment.pass);
  const DsTrace *trace = ds_timeline_get_pass (timeline, self->moment.pass);
  self->moment.position = MIN (self->moment.position, ds_trace_get_n_steps (trace));
  self->limit = MIN (self->limit, ds_timeline_get_n_steps (timeline));
  self->dag = ds_trace_get_dag (trace, self->moment.position);
  self->outlines = ds_outline_passes (timeline);
}

/* A crash comes in a visit that has made no step. */
static DsPlace
find_first_place (const DsSession *self, DsMoment moment)
{
  DsPlace place = ds_session_find_place (self, moment, DS_BEAT_RESULT);
  gsize n_visits;
  ds_trace_get_visits (self->trace, &n_visits);
  if (ds_trace_get_end (self->trace)->kind == DS_END_CRASHED && n_visits > place.visit
      && moment.position == ds_trace_get_n_steps (self->trace))
    return (DsPlace){ moment, DS_BEAT_PLAIN, n_visits };
  return place;
}

static void
install (DsSession *self, DsShowing *showing)
{
  const DsTimeline *timeline = showing->timeline;
  gboolean changes_choice = showing->select != self->selected;
  DS_REPLACE (self->timeline, g_steal_pointer (&showing->timeline), ds_timeline_unref);
  DS_REPLACE (self->outlines, g_steal_pointer (&showing->outlines), g_ptr_array_unref);
  DS_REPLACE (self->dag, g_steal_pointer (&showing->dag), ds_dag_free);
  DS_REPLACE (self->catalogue, ds_catalogue_ref (showing->catalogue), ds_catalogue_unref);
  self->shown = showing->shown;
  self->parting = showing->parting;
  self->is_preview = showing->make == make_preview;
  self->trace = timeline ? ds_timeline_get_pass (timeline, showing->moment.pass) : NULL;
  self->place =
      timeline ? find_first_place (self, showing->moment) : (DsPlace){ .beat = DS_BEAT_RESULT };
  self->position = timeline ? ds_timeline_count_steps (timeline, showing->moment) : 0;
  self->chosen_at = self->selected_at = self->place.moment;
  self->limit = timeline ? showing->limit : 0;
  self->chosen = self->selected = showing->select;
  self->pinned = DS_NO_ID;
  /* First, so that what rests on the old timeline is gone before anything reads the new. */
  g_object_notify (G_OBJECT (self), "timeline");
  g_object_notify (G_OBJECT (self), "limit");
  if (changes_choice)
    g_object_notify (G_OBJECT (self), "chosen");
  g_object_notify (G_OBJECT (self), "selected");
  g_object_notify (G_OBJECT (self), "position");
}

static void
finish_preview (DsSession *self, DsShowing *showing)
{
  if (showing->timeline)
    install (self, showing);
}

static const DsJobClass preview_job = DS_JOB (work, finish_preview, clear_showing);

static void
start_preview (DsSession *self)
{
  if (!self->document)
    return;
  DsShowing *showing = ds_showing_new_for_block (self->document, self->block);
  showing->make = make_preview;
  ds_part_start (self, &preview_job, showing);
}

static void
stop_preview (DsSession *self)
{
  ds_part_stop_waiting (self, G_CALLBACK (start_preview));
  ds_part_cancel (self, &preview_job);
}

static void
remember (DsSession *self)
{
  DsShowing *back = ds_showing_new (self->shown, self->catalogue);
  back->timeline = ds_timeline_ref (self->timeline);
  back->limit = self->limit;
  ds_showing_keep_place (back, self);
  g_ptr_array_add (self->undo, back);
}

static void
finish (DsSession *self, DsShowing *showing)
{
  stop_preview (self);
  g_object_set (self, "working", FALSE, NULL);
  if (g_error_matches (showing->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      if (showing->document)
        start_preview (self);
      return;
    }
  if (showing->error && !showing->document)
    {
      ds_part_say (self, "%s", showing->error->message);
      return;
    }
  if (showing->undoable && self->timeline)
    remember (self);
  else if (showing->document)
    g_ptr_array_set_size (self->undo, 0);
  if (showing->error)
    g_object_set (self, "problem", showing->error->message, NULL);
  else if (showing->rival && showing->parting == DS_NOWHERE)
    ds_part_say (self, "The steps are the same as before.");
  install (self, showing);
}

static const DsJobClass show_job = DS_JOB (work, finish, clear_showing);

void
ds_session_show (DsSession *self, DsShowing *showing)
{
  stop_preview (self);
  g_object_set (self, "working", TRUE, "problem", NULL, NULL);
  /* At once, so that a held key runs through the list. */
  if (showing->document)
    g_object_set (self, "block", showing->block, NULL);
  if (showing->document && showing->moment.position == DS_NOWHERE)
    ds_part_wait (self, G_CALLBACK (start_preview), PATIENCE);
  ds_part_start (self, &show_job, showing);
}

void
ds_session_show_block (DsSession *self, guint block, DsMoment moment, guint32 node)
{
  if (block == self->block && self->shown == DS_SHOWN_BLOCK && self->timeline && !self->working
      && !self->is_preview && moment.pass < ds_timeline_get_n_passes (self->timeline))
    {
      ds_session_set_place (self, ds_session_find_place (self, moment, DS_BEAT_RESULT));
      ds_session_select (self, node);
      return;
    }
  DsShowing *showing = ds_showing_new_for_block (self->document, block);
  showing->moment = moment;
  showing->select = node;
  ds_session_show (self, showing);
}

void
ds_session_show_nothing (DsSession *self, DsCatalogue *catalogue)
{
  DsShowing *nothing = ds_showing_new (DS_SHOWN_BLOCK, catalogue);
  stop_preview (self);
  ds_part_cancel (self, &show_job);
  g_ptr_array_set_size (self->undo, 0);
  g_object_set (self, "working", FALSE, "problem", NULL, NULL);
  install (self, nothing);
  ds_showing_free (nothing);
}

void
ds_session_interrupt (DsSession *self)
{
  ds_part_interrupt (self, &show_job);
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
