/* Moves through the timeline: by steps, by beats, by visits, or on a timer. */
#include "ui/model/breakpoints.h"
#include "ui/model/comparer.h"

#define DEFAULT_PACE 550

struct _DsStepper
{
  DsPart part;
  gboolean playing;
  gboolean all_visits;
  guint pace; /* How long a step shows its match before its result, in milliseconds. */
  char *beat; /* before or after */
  char *play_icon;

  gboolean is_moving; /* Any other move ends the playing. */
};

static void
move (DsStepper *self, DsPlace place)
{
  self->is_moving = TRUE;
  ds_session_set_place (self->part.session, place);
  self->is_moving = FALSE;
}

static void play_next (DsStepper *self);

static void
show_result (DsStepper *self)
{
  DsPlace place = self->part.session->place;
  if (self->playing && ds_breakpoints_are_hit (self->part.model->breakpoints))
    g_object_set (self, "playing", FALSE, NULL);
  move (self, (DsPlace){ place.moment, DS_BEAT_RESULT, place.visit });
  if (self->playing)
    ds_part_wait (self, G_CALLBACK (play_next), 2 * self->pace);
}

/* Whether the next visit changes nothing, and the user wants to see such visits. */
static gboolean
has_idle_visit_ahead (DsStepper *self, const DsTrace *trace, DsPlace place)
{
  gsize n_visits;
  ds_trace_get_visits (trace, &n_visits);
  if (!self->all_visits || place.visit >= n_visits)
    return FALSE;
  return place.moment.position == ds_trace_get_n_steps (trace)
         || place.visit + 1 < ds_trace_get_step (trace, place.moment.position)->visit;
}

static gboolean
find_next (DsStepper *self, DsPlace *next)
{
  const DsSession *session = self->part.session;
  for (DsPlace place = session->place;
       place.moment.pass < ds_timeline_get_n_passes (session->timeline);
       place = (DsPlace){ { place.moment.pass + 1 } })
    {
      const DsTrace *trace = ds_timeline_get_pass (session->timeline, place.moment.pass);
      if (has_idle_visit_ahead (self, trace, place))
        {
          *next = (DsPlace){ place.moment, DS_BEAT_PLAIN, place.visit + 1 };
          return TRUE;
        }
      if (place.moment.position++ < ds_trace_get_n_steps (trace))
        {
          *next = ds_session_find_place (session, place.moment, DS_BEAT_MATCH);
          return session->position < session->limit;
        }
    }
  return FALSE;
}

static gboolean
can_go_forward (DsStepper *self)
{
  DsPlace next;
  guint row;
  return ds_has_timeline (self)
         && (self->part.session->place.beat == DS_BEAT_MATCH || find_next (self, &next)
             || ds_comparer_find_step (self->part.model->comparer, TRUE, &row, &next));
}

static gboolean
can_go_back (DsStepper *self)
{
  return self->part.session->position > 0 || self->part.session->place.visit > 0
         || self->part.model->comparer->row > 0;
}

/* In a comparison, a step may be the other side's alone. */
static gboolean
step_both_sides (DsStepper *self, gboolean forwards, DsPlace *place)
{
  guint row;
  if (!ds_comparer_find_step (self->part.model->comparer, forwards, &row, place))
    return FALSE;
  g_object_set (self->part.model->comparer, "row", row, NULL);
  return TRUE;
}

static void
advance (DsStepper *self)
{
  DsPlace next;
  if (!step_both_sides (self, TRUE, &next) && !find_next (self, &next))
    {
      show_result (self);
      return;
    }
  move (self, next);
  if (next.beat == DS_BEAT_MATCH)
    ds_part_wait (self, G_CALLBACK (show_result), self->pace);
  else if (self->playing)
    ds_part_wait (self, G_CALLBACK (play_next), self->pace);
}

static void
play_next (DsStepper *self)
{
  if (can_go_forward (self))
    advance (self);
  else
    g_object_set (self, "playing", FALSE, NULL);
}

static void
on_moved (DsStepper *self)
{
  ds_part_stop_waiting (self, G_CALLBACK (show_result));
  ds_part_stop_waiting (self, G_CALLBACK (play_next));
  g_object_set (self, "playing", self->playing && self->is_moving, "beat",
                self->part.session->place.beat == DS_BEAT_MATCH ? "before" : "after", NULL);
}

static void
play (DsStepper *self)
{
  if (self->playing)
    {
      on_moved (self);
      return;
    }
  if (!can_go_forward (self))
    ds_model_do (self->part.model, "first", NULL);
  g_object_set (self, "playing", TRUE, NULL);
  if (self->part.session->place.beat == DS_BEAT_MATCH)
    show_result (self);
  else
    play_next (self);
}

static void
step_forward (DsStepper *self)
{
  g_object_set (self, "playing", FALSE, NULL);
  advance (self);
}

static void
step_to (DsStepper *self, GVariant *position)
{
  ds_session_go_to (self->part.session, g_variant_get_uint32 (position), DS_BEAT_MATCH);
  ds_part_wait (self, G_CALLBACK (show_result), self->pace);
}

static void
step_back (DsStepper *self)
{
  DsSession *session = self->part.session;
  DsPlace place = session->place;
  gboolean is_idle = place.beat == DS_BEAT_PLAIN;
  DsMoment moment = { place.moment.pass, place.moment.position - (!is_idle && ds_has_step (self)) };
  guint64 last_change = ds_session_find_place (session, moment, DS_BEAT_RESULT).visit;
  if (step_both_sides (self, FALSE, &place))
    ds_session_set_place (session, place);
  else if (self->all_visits && place.visit > last_change + 1)
    ds_session_set_place (session, (DsPlace){ moment, DS_BEAT_PLAIN, place.visit - 1 });
  else
    ds_session_go_to (session, session->position - !is_idle, DS_BEAT_RESULT);
}

static void
go_first (DsStepper *self)
{
  g_object_set (self->part.model->comparer, "row", 0, NULL);
  ds_session_go_to (self->part.session, 0, DS_BEAT_RESULT);
}

static void
go_last (DsStepper *self)
{
  DsComparer *comparer = self->part.model->comparer;
  if (comparer->alignment)
    g_object_set (comparer, "row", comparer->alignment->rows->len - 1, NULL);
  ds_session_go_to (self->part.session, self->part.session->limit, DS_BEAT_RESULT);
}

/* These two stop at the ends of passes. */
static void
next_pass (DsStepper *self)
{
  DsSession *session = self->part.session;
  DsMoment end =
      ds_timeline_find_moment (session->timeline, MIN (session->position + 1, session->limit));
  end.position = ds_trace_get_n_steps (ds_timeline_get_pass (session->timeline, end.pass));
  ds_session_go_to (session, ds_timeline_count_steps (session->timeline, end), DS_BEAT_RESULT);
}

static void
previous_pass (DsStepper *self)
{
  DsSession *session = self->part.session;
  DsMoment moment = ds_timeline_find_moment (session->timeline, session->position);
  ds_session_go_to (session, session->position - moment.position, DS_BEAT_RESULT);
}

static void
set_beat (DsStepper *self, GVariant *beat)
{
  gboolean before = g_str_equal (g_variant_get_string (beat, NULL), "before");
  ds_session_go_to (self->part.session, self->part.session->position,
                    before ? DS_BEAT_MATCH : DS_BEAT_RESULT);
}

static void
flip_beat (DsStepper *self)
{
  ds_model_do (self->part.model, "beat", "s",
               g_str_equal (self->beat, "after") ? "before" : "after");
}

static gboolean
has_steps (DsStepper *self)
{
  return self->part.session->limit > 0;
}

static void
switch_visits (DsStepper *self, GVariant *on)
{
  g_object_set (self, "all-visits", g_variant_get_boolean (on), NULL);
  if (ds_has_timeline (self))
    ds_session_go_to (self->part.session, self->part.session->position, DS_BEAT_RESULT);
}

static void
update_icon (DsStepper *self)
{
  ds_properties_printf (self, "play-icon", "media-playback-%s-symbolic",
                        self->playing ? "pause" : "start");
}

static void
start (DsStepper *self)
{
  self->pace = DEFAULT_PACE;
  update_icon (self);
  g_signal_connect_swapped (self->part.session, "notify::position", G_CALLBACK (on_moved), self);
  g_signal_connect (self, "notify::playing", G_CALLBACK (update_icon), NULL);
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsStepper, playing),   DS_PROPERTY (DsStepper, all_visits),
  DS_PROPERTY (DsStepper, pace),      DS_PROPERTY (DsStepper, beat),
  DS_PROPERTY (DsStepper, play_icon), { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("first", go_first, can_go_back),
  DS_ACTION ("previous-pass", previous_pass, can_go_back),
  DS_ACTION ("step-back", step_back, can_go_back),
  DS_ACTION ("step-forward", step_forward, can_go_forward),
  DS_ACTION ("next-pass", next_pass, can_go_forward),
  DS_ACTION ("last", go_last, can_go_forward),
  DS_ACTION ("step-to", step_to, has_steps, "u"), /* With both beats. */
  DS_ACTION ("play", play, has_steps),
  DS_ACTION ("beat", set_beat, ds_has_step, "s", "beat"),
  DS_ACTION ("flip-beat", flip_beat, ds_has_step),
  DS_ACTION ("all-visits", switch_visits, NULL, .property = "all-visits"),
  { 0 },
};

DS_DEFINE_PART (DsStepper, stepper, properties, actions, start, NULL);
