/* Moves through the trace: by steps, by beats, by visits, or on a timer. */
#include "ui/model/private.h"

#define DEFAULT_PACE 550

static guint64
get_visit_at (DsViewModel *self, guint position)
{
  return position ? ds_trace_get_step (self->state.trace, position - 1)->visit : 0;
}

static void
place (DsViewModel *self, guint position, DsBeat beat, guint64 visit)
{
  DsViewState *state = &self->state;
  guint from = ds_model_get_shown (self);
  ds_jobs_clear_timer (self->jobs, DS_TIMER_BEAT);
  ds_jobs_cancel (self->jobs, DS_SLOT_CONTINUE);
  state->position = position;
  state->beat = position == 0 && beat == DS_BEAT_MATCH ? DS_BEAT_RESULT : beat;
  state->visit = visit;
  ds_trace_seek (state->trace, state->dag, from, ds_model_get_shown (self));
  ds_model_changed (self, DS_CHANGED_POSITION);
}

void
ds_model_move (DsViewModel *self, guint position, DsBeat beat)
{
  position = MIN (position, self->state.limit);
  self->state.playing = FALSE;
  place (self, position, beat, get_visit_at (self, position));
}

static void
move_to_visit (DsViewModel *self, guint position, guint64 visit)
{
  place (self, position, visit > get_visit_at (self, position) ? DS_BEAT_PLAIN : DS_BEAT_RESULT,
         visit);
}

static void play_next (DsViewModel *self);

static void
show_result (DsViewModel *self)
{
  if (self->state.playing && ds_model_is_at_breakpoint (self))
    self->state.playing = FALSE;
  place (self, self->state.position, DS_BEAT_RESULT, self->state.visit);
  if (self->state.playing)
    ds_jobs_set_timer (self->jobs, DS_TIMER_BEAT, 2 * self->pace, play_next);
}

void
ds_model_step_to (DsViewModel *self, guint position)
{
  place (self, position, DS_BEAT_MATCH, get_visit_at (self, position));
  if (position > 0)
    ds_jobs_set_timer (self->jobs, DS_TIMER_BEAT, self->pace, show_result);
}

/* Whether the next visit changes nothing, and the user wants to see such visits. */
static gboolean
has_idle_visit_ahead (DsViewModel *self)
{
  const DsViewState *state = &self->state;
  gsize n_visits;
  ds_trace_get_visits (state->trace, &n_visits);
  if (!ds_view_model_get_flag (self, "all-visits") || state->visit >= n_visits)
    return FALSE;
  return state->position == ds_trace_get_n_steps (state->trace)
         || state->visit + 1 < get_visit_at (self, state->position + 1);
}

static gboolean
can_go_forward (DsViewModel *self)
{
  const DsViewState *state = &self->state;
  return state->trace
         && (state->position < state->limit || state->beat == DS_BEAT_MATCH
             || has_idle_visit_ahead (self));
}

static gboolean
can_go_back (DsViewModel *self)
{
  return self->state.position > 0 || self->state.visit > 0;
}

static void
advance (DsViewModel *self)
{
  const DsViewState *state = &self->state;
  if (has_idle_visit_ahead (self))
    move_to_visit (self, state->position, state->visit + 1);
  else if (state->position < state->limit)
    ds_model_step_to (self, state->position + 1);
  else
    show_result (self);
}

static void
play_next (DsViewModel *self)
{
  if (!can_go_forward (self))
    {
      ds_model_pause (self);
      return;
    }
  advance (self);
  if (self->state.beat == DS_BEAT_PLAIN)
    ds_jobs_set_timer (self->jobs, DS_TIMER_BEAT, self->pace, play_next);
}

void
ds_model_pause (DsViewModel *self)
{
  if (!self->state.playing)
    return;
  self->state.playing = FALSE;
  place (self, self->state.position, self->state.beat, self->state.visit);
}

static void
play (DsViewModel *self, GVariant *unused)
{
  if (self->state.playing)
    {
      ds_model_pause (self);
      return;
    }
  if (!can_go_forward (self))
    ds_model_move (self, 0, DS_BEAT_RESULT);
  self->state.playing = TRUE;
  if (self->state.beat == DS_BEAT_MATCH)
    show_result (self);
  else
    play_next (self);
}

static void
step_forward (DsViewModel *self, GVariant *unused)
{
  self->state.playing = FALSE;
  advance (self);
}

static void
step_back (DsViewModel *self, GVariant *unused)
{
  DsViewState *state = &self->state;
  gboolean is_idle = state->beat == DS_BEAT_PLAIN;
  guint position = is_idle ? state->position : state->position - 1;
  state->playing = FALSE;
  if (ds_view_model_get_flag (self, "all-visits") && state->visit > get_visit_at (self, position))
    move_to_visit (self, position, state->visit - 1);
  else
    ds_model_move (self, position, DS_BEAT_RESULT);
}

static void
go_first (DsViewModel *self, GVariant *unused)
{
  ds_model_move (self, 0, DS_BEAT_RESULT);
}

static void
go_last (DsViewModel *self, GVariant *unused)
{
  ds_model_move (self, self->state.limit, DS_BEAT_RESULT);
}

static void
go_to (DsViewModel *self, GVariant *position)
{
  ds_model_move (self, g_variant_get_uint32 (position), DS_BEAT_RESULT);
}

static void
set_beat (DsViewModel *self, GVariant *beat)
{
  gboolean before = g_str_equal (g_variant_get_string (beat, NULL), "before");
  ds_model_move (self, self->state.position, before ? DS_BEAT_MATCH : DS_BEAT_RESULT);
}

static void
flip_beat (DsViewModel *self, GVariant *unused)
{
  gboolean before = self->state.beat == DS_BEAT_MATCH;
  ds_model_move (self, self->state.position, before ? DS_BEAT_RESULT : DS_BEAT_MATCH);
}

static gboolean
is_at_step (DsViewModel *self)
{
  return self->state.position > 0;
}

static gboolean
has_steps (DsViewModel *self)
{
  return self->state.limit > 0;
}

static void
switch_visits (DsViewModel *self, GVariant *unused)
{
  if (self->state.trace)
    ds_model_move (self, self->state.position, DS_BEAT_RESULT);
}

void
ds_view_model_set_pace (DsViewModel *self, guint pace)
{
  self->pace = pace;
}

static void
mark_visit (DsViewModel *self)
{
  const DsViewState *state = &self->state;
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (guint32));
  gsize n_visits = 0;
  const guint32 *visits = state->trace ? ds_trace_get_visits (state->trace, &n_visits) : NULL;
  if (visits && state->beat == DS_BEAT_PLAIN)
    g_array_append_val (nodes, visits[state->visit - 1]);
  ds_model_mark (self, DS_MARK_VISIT, nodes, NULL);
}

/* A crash comes in a visit that has printed no step. */
static void
open_at_crash (DsViewModel *self)
{
  DsViewState *state = &self->state;
  gsize n_visits;
  ds_trace_get_visits (state->trace, &n_visits);
  if (ds_trace_get_end (state->trace)->kind == DS_END_CRASHED && n_visits > state->visit
      && state->position == ds_trace_get_n_steps (state->trace))
    {
      state->visit = n_visits;
      state->beat = DS_BEAT_PLAIN;
    }
}

static void
react (DsViewModel *self, DsChanges changes)
{
  if (changes & DS_CHANGED_TRACE && self->state.trace)
    open_at_crash (self);
  if (!(changes & DS_CHANGED_POSITION))
    return;
  ds_model_set_choice (self, "beat", self->state.beat == DS_BEAT_MATCH ? "before" : "after");
  mark_visit (self);
}

static void
init (DsViewModel *self)
{
  self->pace = DEFAULT_PACE;
}

static const DsCommand commands[] = {
  { "first", NULL, NULL, go_first, can_go_back },
  { "step-back", NULL, NULL, step_back, can_go_back },
  { "step-forward", NULL, NULL, step_forward, can_go_forward },
  { "last", NULL, NULL, go_last, can_go_forward },
  { "go-to", "u", NULL, go_to, ds_model_has_trace },
  { "play", NULL, NULL, play, has_steps },
  { "beat", "s", "after", set_beat, is_at_step },
  { "flip-beat", NULL, NULL, flip_beat, is_at_step },
  { "all-visits", NULL, "false", switch_visits },
  { 0 },
};

const DsFeature ds_stepping_feature = { commands, react, init };
