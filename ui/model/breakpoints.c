#include "ui/model/breakpoints.h"

#include "core/explain/breakpoint.h"

struct _DsBreakpointList
{
  DsPart part;
  DsRows *rows;
  char *style; /* Of their button. */
  char *draft; /* What stands in the field for a new one. */

  GArray *breakpoints;
};

typedef struct
{
  DsTimeline *timeline;
  GArray *breakpoints;
  gboolean forwards;
  DsMoment moment;
  gboolean hit;
} Search;

static void
search (Search *self)
{
  for (DsMoment *at = &self->moment;;)
    {
      self->hit = ds_trace_continue (
          ds_timeline_get_pass (self->timeline, at->pass), (gconstpointer) self->breakpoints->data,
          self->breakpoints->len, at->position, self->forwards, &at->position);
      guint next = self->forwards ? at->pass + 1 : at->pass - 1;
      if (self->hit || next >= ds_timeline_get_n_passes (self->timeline))
        return;
      guint past_end = ds_trace_get_n_steps (ds_timeline_get_pass (self->timeline, next)) + 1;
      *at = (DsMoment){ next, self->forwards ? 0 : past_end };
    }
}

static void
finish_search (DsBreakpointList *self, Search *found)
{
  if (!found->hit && found->breakpoints->len > 0)
    ds_part_say (self, "No %s step hits a breakpoint.", found->forwards ? "later" : "earlier");
  ds_session_go_to (self->part.session, ds_timeline_count_steps (found->timeline, found->moment),
                    DS_BEAT_RESULT);
}

static void
clear_search (Search *self)
{
  ds_timeline_unref (self->timeline);
  g_array_unref (self->breakpoints);
}

static const DsJobClass search_job = DS_JOB (search, finish_search, clear_search);

static void
start_search (DsBreakpointList *self, gboolean forwards)
{
  DsSession *session = self->part.session;
  ds_session_go_to (session, session->position, DS_BEAT_RESULT);
  ds_part_start (self, &search_job,
                 DS_NEW (Search, ds_timeline_ref (session->timeline),
                         g_array_copy (self->breakpoints), forwards, session->place.moment));
}

static void
continue_forwards (DsBreakpointList *self)
{
  start_search (self, TRUE);
}

static void
continue_backwards (DsBreakpointList *self)
{
  start_search (self, FALSE);
}

gboolean
ds_breakpoints_are_hit (DsBreakpointList *self)
{
  const DsSession *session = self->part.session;
  for (guint i = 0; i < self->breakpoints->len && session->place.beat == DS_BEAT_MATCH; i++)
    if (ds_breakpoint_hits (&g_array_index (self->breakpoints, DsBreakpoint, i), session->dag,
                            ds_session_get_step (session)))
      return TRUE;
  return FALSE;
}

static DsRow *
make_row (gpointer data, guint index)
{
  DsBreakpointList *self = data;
  g_autofree char *text =
      ds_breakpoint_to_string (&g_array_index (self->breakpoints, DsBreakpoint, index));
  DsRow *row = ds_row_new ("is-code", NULL, text);
  ds_row_link (row, "Remove", "remove-breakpoint", g_variant_new_uint32 (index));
  return row;
}

static void
list (DsBreakpointList *self)
{
  ds_rows_make (self->rows, self->breakpoints->len, make_row, self);
  g_object_set (self, "style", self->breakpoints->len > 0 ? "armed" : NULL, NULL);
}

static gboolean
add (DsBreakpointList *self, const char *prefix, const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *typed = g_strconcat (prefix, name, NULL);
  DsBreakpoint breakpoint;
  if (!ds_breakpoint_parse (typed, &breakpoint, &error))
    {
      ds_part_say (self, "%s", error->message);
      return FALSE;
    }
  g_autofree char *text = ds_breakpoint_to_string (&breakpoint);
  for (guint i = 0; i < self->breakpoints->len; i++)
    {
      g_autoptr (DsRow) row = make_row (self, i);
      if (g_str_equal (text, row->text))
        return TRUE;
    }
  g_array_append_val (self->breakpoints, breakpoint);
  list (self);
  return TRUE;
}

static void
add_from_text (DsBreakpointList *self, GVariant *text)
{
  add (self, "", g_variant_get_string (text, NULL));
}

static void
add_draft (DsBreakpointList *self)
{
  if (add (self, "", self->draft))
    g_object_set (self, "draft", "", NULL);
}

static void
break_on_node (DsBreakpointList *self)
{
  g_autofree char *id = g_strdup_printf ("%u", self->part.session->selected);
  add (self, "t", id);
}

static void
break_on_opcode (DsBreakpointList *self)
{
  add (self, "opcode:", ds_session_get_selected (self->part.session)->form->name);
}

static void
break_on_rule (DsBreakpointList *self)
{
  const DsStep *step = ds_session_get_step (self->part.session);
  add (self, "rule:", step->origin ? step->origin->calls[0].function : step->rule);
}

static void
remove_breakpoint (DsBreakpointList *self, GVariant *index)
{
  if (g_variant_get_uint32 (index) < self->breakpoints->len)
    g_array_remove_index (self->breakpoints, g_variant_get_uint32 (index));
  list (self);
}

static gboolean
is_past_start (DsBreakpointList *self)
{
  return self->part.session->position > 0;
}

static gboolean
is_before_end (DsBreakpointList *self)
{
  return self->part.session->position < self->part.session->limit;
}

static void
on_moved (DsBreakpointList *self)
{
  ds_part_cancel (self, &search_job);
}

static void
start (DsBreakpointList *self)
{
  self->rows = ds_rows_new ();
  self->draft = g_strdup ("");
  self->breakpoints = g_array_new (FALSE, FALSE, sizeof (DsBreakpoint));
  g_signal_connect_swapped (self->part.session, "notify::position", G_CALLBACK (on_moved), self);
}

static void
clear (DsBreakpointList *self)
{
  g_array_unref (self->breakpoints);
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsBreakpointList, rows),
  DS_PROPERTY (DsBreakpointList, style),
  DS_PROPERTY (DsBreakpointList, draft),
  { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("add-breakpoint", add_from_text, NULL, "s"),
  DS_ACTION ("add-drafted-breakpoint", add_draft, NULL),
  DS_ACTION ("remove-breakpoint", remove_breakpoint, NULL, "u"),
  DS_ACTION ("break-on-node", break_on_node, ds_has_selection),
  DS_ACTION ("break-on-opcode", break_on_opcode, ds_has_selection),
  DS_ACTION ("break-on-rule", break_on_rule, ds_has_step),
  DS_ACTION ("continue", continue_forwards, is_before_end),
  DS_ACTION ("continue-back", continue_backwards, is_past_start),
  { 0 },
};

DS_DEFINE_PART (DsBreakpointList, breakpoints, properties, actions, start, clear);
