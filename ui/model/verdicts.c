#include "ui/model/verdicts.h"

#include "ui/model/tutor.h"

/* Verdicts reach the window this often, in microseconds. */
#define BATCH_TIME 100000

/* Checks a timeline's steps one after the other. */
typedef struct
{
  DsTimeline *timeline;
  DsSurvey *survey;
  guint position;
  DsChecker *checker; /* Of the pass that @position is in, or NULL. */
  GPtrArray *checks;
} Walk;

/* Later rounds of a loop repeat the first. */
static guint
count_steps_to_check (const DsTimeline *timeline)
{
  for (guint pass = 0; pass < ds_timeline_get_n_passes (timeline); pass++)
    {
      const DsTrace *trace = ds_timeline_get_pass (timeline, pass);
      const DsEnd *end = ds_trace_get_end (trace);
      if (end->kind == DS_END_LOOP)
        return ds_timeline_count_steps (
            timeline,
            (DsMoment){ pass, MIN (end->first_step + end->length, ds_trace_get_n_steps (trace)) });
    }
  return ds_timeline_get_n_steps (timeline);
}

static DsCheck *
check_next (Walk *self, gboolean quick, GCancellable *cancellable)
{
  DsMoment moment = ds_timeline_find_moment (self->timeline, ++self->position);
  if (!self->checker || moment.position == 1)
    DS_REPLACE (self->checker, ds_checker_new (ds_timeline_get_pass (self->timeline, moment.pass)),
                ds_checker_free);
  DsCheckOptions options = { .quick = quick, .cancellable = cancellable, .survey = self->survey };
  return ds_checker_check (self->checker, moment.position - 1, &options);
}

static DsSurvey *
share_survey (DsSurvey *survey)
{
  return survey ? ds_survey_ref (survey) : NULL;
}

static void
clear_walk (Walk *self)
{
  g_clear_pointer (&self->timeline, ds_timeline_unref);
  g_clear_pointer (&self->survey, ds_survey_unref);
  g_clear_pointer (&self->checker, ds_checker_free);
  g_clear_pointer (&self->checks, g_ptr_array_unref);
}

const DsCheck *
ds_verdicts_get (const DsVerdicts *self, guint position)
{
  return position > 0 && position <= self->checks->len ? self->checks->pdata[position - 1] : NULL;
}

gboolean
ds_verdicts_is_wrong (const DsVerdicts *self, guint position)
{
  const DsCheck *check = ds_verdicts_get (self, position);
  return check && check->verdict == DS_VERDICT_REFUTED;
}

const DsCheck *
ds_verdicts_get_current (const DsVerdicts *self)
{
  const DsSession *session = self->part.session;
  return ds_session_get_step (session) && session->place.beat != DS_BEAT_PLAIN
             ? ds_verdicts_get (self, session->position)
             : NULL;
}

/* One block in the search through the file. It goes round twice: first with tests alone, which find
 * most faults in a fraction of the solver's time. */
typedef struct
{
  DsDocument *document;
  DsSurvey *survey;
  guint first;
  guint n_done;
  guint block;
  gboolean found;
  DsMoment moment;
} Hunt;

static void
hunt_in_block (Hunt *self, GCancellable *cancellable)
{
  guint n_blocks = ds_document_get_n_blocks (self->document);
  self->block = (self->first + self->n_done) % n_blocks;
  Walk walk = { ds_document_get_timeline (self->document, self->block, DS_DETAIL_STEPS, cancellable,
                                          NULL),
                share_survey (self->survey) };
  guint end = walk.timeline ? count_steps_to_check (walk.timeline) : 0;
  while (walk.position < end && !self->found && !g_cancellable_is_cancelled (cancellable))
    {
      g_autoptr (DsCheck) check = check_next (&walk, self->n_done < n_blocks, cancellable);
      self->found = check->verdict == DS_VERDICT_REFUTED;
      self->moment = ds_timeline_find_moment (walk.timeline, walk.position);
    }
  clear_walk (&walk);
}

static void
clear_hunt (Hunt *self)
{
  ds_document_unref (self->document);
  ds_survey_unref (self->survey);
}

static void finish_hunt (DsVerdicts *self, Hunt *hunt);
static const DsJobClass hunt_job = DS_JOB (hunt_in_block, finish_hunt, clear_hunt);

void
ds_verdicts_stop_hunt (DsVerdicts *self)
{
  self->hunt_from = DS_NOWHERE;
  ds_part_cancel (self, &hunt_job);
  g_object_set (self, "hunt", NULL, NULL);
}

static void
hunt_on (DsVerdicts *self, guint first, guint n_done)
{
  DsDocument *document = self->part.session->document;
  guint n_blocks = ds_document_get_n_blocks (document);
  if (n_done == 2 * n_blocks)
    {
      ds_verdicts_stop_hunt (self);
      ds_part_say (self, "No step of this file was found wrong.");
      return;
    }
  ds_properties_printf (self, "hunt", "%s block %u of %u",
                        n_done < n_blocks ? "Testing" : "Proving", n_done % n_blocks + 1, n_blocks);
  ds_part_start (
      self, &hunt_job,
      DS_NEW (Hunt, ds_document_ref (document), ds_survey_ref (self->survey), first, n_done));
}

static void
finish_hunt (DsVerdicts *self, Hunt *hunt)
{
  if (!hunt->found)
    {
      hunt_on (self, hunt->first, hunt->n_done + 1);
      return;
    }
  ds_verdicts_stop_hunt (self);
  ds_session_show_block (self->part.session, hunt->block, hunt->moment, DS_NO_ID);
  ds_model_do (self->part.model, "show-counterexample", NULL);
}

static void
go_to_wrong (DsVerdicts *self, guint position)
{
  ds_verdicts_stop_hunt (self);
  ds_session_go_to (self->part.session, position, DS_BEAT_RESULT);
  ds_model_do (self->part.model, "show-counterexample", NULL);
}

static void
hunt_here (DsVerdicts *self)
{
  const DsSession *session = self->part.session;
  for (guint position = self->hunt_from + 1; position <= self->n_checked; position++)
    if (ds_verdicts_is_wrong (self, position))
      {
        go_to_wrong (self, position);
        return;
      }
  if (self->n_checked < self->n_to_check)
    return;
  ds_verdicts_stop_hunt (self);
  if (session->shown == DS_SHOWN_BLOCK && session->document
      && ds_document_get_n_blocks (session->document) > 1)
    hunt_on (self, session->block + 1, 0);
  else if (self->first_wrong != DS_NOWHERE)
    go_to_wrong (self, self->first_wrong);
  else
    ds_part_say (self, "No step was found wrong.");
}

static void
check_batch (Walk *self, GCancellable *cancellable)
{
  guint end = count_steps_to_check (self->timeline);
  gint64 deadline = g_get_monotonic_time () + BATCH_TIME;
  self->checks = g_ptr_array_new_with_free_func ((GDestroyNotify) ds_check_free);
  while (self->position < end && g_get_monotonic_time () < deadline)
    g_ptr_array_add (self->checks, check_next (self, FALSE, cancellable));
}

static void finish_batch (DsVerdicts *self, Walk *walk);
static const DsJobClass check_job = DS_JOB (check_batch, finish_batch, clear_walk);

/* Takes over @checker, which may be NULL. */
static void
start_batch (DsVerdicts *self, DsChecker *checker)
{
  const DsSession *session = self->part.session;
  ds_part_start (self, &check_job,
                 DS_NEW (Walk, ds_timeline_ref (session->timeline),
                         session->shown == DS_SHOWN_BLOCK ? share_survey (self->survey) : NULL,
                         self->n_checked, checker));
}

static void
finish_batch (DsVerdicts *self, Walk *walk)
{
  g_ptr_array_extend_and_steal (self->checks, g_steal_pointer (&walk->checks));
  for (guint i = self->n_checked + 1; i <= self->checks->len && self->first_wrong == DS_NOWHERE;
       i++)
    if (ds_verdicts_is_wrong (self, i))
      g_object_set (self, "first-wrong", i, NULL);
  g_object_set (self, "n-checked", self->checks->len, NULL);
  if (self->n_checked < self->n_to_check)
    start_batch (self, g_steal_pointer (&walk->checker));
  if (self->hunt_from != DS_NOWHERE)
    hunt_here (self);
}

static void
resume (DsVerdicts *self)
{
  ds_part_cancel (self, &check_job);
  if (!self->checking)
    ds_verdicts_stop_hunt (self);
  else if (self->n_checked < self->n_to_check)
    start_batch (self, NULL);
}

/* At a wrong step, it goes on to the next. */
static void
find_wrong (DsVerdicts *self)
{
  guint position = self->part.session->position;
  ds_verdicts_stop_hunt (self);
  self->hunt_from = ds_verdicts_is_wrong (self, position) ? position : 0;
  g_object_set (self, "checking", TRUE, "hunt", "Checking this block", NULL);
  hunt_here (self);
}

static void
show_first_wrong (DsVerdicts *self)
{
  if (self->first_wrong != DS_NOWHERE)
    go_to_wrong (self, self->first_wrong);
}

static void
on_timeline (DsVerdicts *self)
{
  const DsTimeline *timeline = self->part.session->timeline;
  const DsPlay *play = self->part.model->tutor->play;
  gboolean checks = timeline && !(play && play->page->hides_verdicts);
  g_ptr_array_set_size (self->checks, 0);
  g_object_set (self, "n-checked", 0, "first-wrong", DS_NOWHERE, "n-to-check",
                checks ? count_steps_to_check (timeline) : 0, NULL);
  ds_verdicts_stop_hunt (self);
  resume (self);
}

static void
on_document (DsVerdicts *self)
{
  DsDocument *document = self->part.session->document;
  DS_REPLACE (self->survey, document ? ds_survey_new (document) : NULL, ds_survey_unref);
  ds_verdicts_stop_hunt (self);
}

static void
start (DsVerdicts *self)
{
  DsSession *session = self->part.session;
  self->checks = g_ptr_array_new_with_free_func ((GDestroyNotify) ds_check_free);
  self->checking = TRUE;
  g_signal_connect_swapped (session, "notify::timeline", G_CALLBACK (on_timeline), self);
  g_signal_connect_swapped (session, "notify::document", G_CALLBACK (on_document), self);
  g_signal_connect (self, "notify::checking", G_CALLBACK (resume), NULL);
}

static void
clear (DsVerdicts *self)
{
  g_clear_pointer (&self->survey, ds_survey_unref);
  g_ptr_array_unref (self->checks);
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsVerdicts, checking),   DS_PROPERTY (DsVerdicts, n_checked),
  DS_PROPERTY (DsVerdicts, n_to_check), DS_PROPERTY (DsVerdicts, first_wrong),
  DS_PROPERTY (DsVerdicts, hunt),       { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("check-steps", NULL, NULL, .property = "checking"),
  DS_ACTION ("find-wrong", find_wrong, ds_is_unhidden),
  DS_ACTION ("show-wrong", show_first_wrong, ds_is_unhidden),
  { 0 },
};

DS_DEFINE_PART (DsVerdicts, verdicts, properties, actions, start, clear);
