/* Breakpoints, and running to the next one in either direction. */
#include "ui/model/private.h"

typedef struct
{
  DsTrace *trace;
  GArray *breakpoints;
  gboolean forwards;
  guint position;
  gboolean hit;
} Search;

static void
search (gpointer data, GCancellable *cancellable)
{
  Search *self = data;
  self->hit =
      ds_trace_continue (self->trace, (gconstpointer) self->breakpoints->data,
                         self->breakpoints->len, self->position, self->forwards, &self->position);
}

static void
finish_search (DsViewModel *self, gpointer data)
{
  Search *found = data;
  if (!found->hit && found->breakpoints->len > 0)
    ds_model_say (self, "No %s step hits a breakpoint.", found->forwards ? "later" : "earlier");
  ds_model_move (self, found->position, DS_BEAT_RESULT);
}

static void
clear_search (gpointer data)
{
  Search *self = data;
  ds_trace_unref (self->trace);
  g_array_unref (self->breakpoints);
}

static void
start_search (DsViewModel *self, gboolean forwards)
{
  static const DsJobClass class = { search, finish_search, clear_search };
  const DsViewState *state = &self->state;
  ds_model_move (self, state->position, DS_BEAT_RESULT);
  Search *data = g_new (Search, 1);
  *data = (Search){ ds_trace_ref (state->trace), g_array_copy (state->breakpoints), forwards,
                    state->position };
  ds_jobs_start (self->jobs, DS_SLOT_CONTINUE, &class, data);
}

static void
continue_forwards (DsViewModel *self, GVariant *unused)
{
  start_search (self, TRUE);
}

static void
continue_backwards (DsViewModel *self, GVariant *unused)
{
  start_search (self, FALSE);
}

gboolean
ds_model_is_at_breakpoint (DsViewModel *self)
{
  const DsViewState *state = &self->state;
  for (guint i = 0; i < state->breakpoints->len && state->beat == DS_BEAT_MATCH; i++)
    if (ds_breakpoint_hits (&g_array_index (state->breakpoints, DsBreakpoint, i), state->dag,
                            ds_model_get_step (self)))
      return TRUE;
  return FALSE;
}

static guint
find (DsViewModel *self, const char *text)
{
  for (guint i = 0; i < self->state.breakpoints->len; i++)
    {
      g_autofree char *other =
          ds_breakpoint_to_string (&g_array_index (self->state.breakpoints, DsBreakpoint, i));
      if (g_str_equal (text, other))
        return i;
    }
  return DS_NOWHERE;
}

static void
add (DsViewModel *self, const DsBreakpoint *breakpoint)
{
  g_autofree char *text = ds_breakpoint_to_string (breakpoint);
  if (find (self, text) == DS_NOWHERE)
    g_array_append_vals (self->state.breakpoints, breakpoint, 1);
  ds_model_changed (self, DS_CHANGED_BREAKPOINTS);
}

static void
add_from_text (DsViewModel *self, GVariant *text)
{
  g_autoptr (GError) error = NULL;
  DsBreakpoint breakpoint;
  if (ds_breakpoint_parse (g_variant_get_string (text, NULL), &breakpoint, &error))
    add (self, &breakpoint);
  else
    ds_model_say (self, "%s", error->message);
}

static void
break_on_node (DsViewModel *self, GVariant *unused)
{
  add (self, &(DsBreakpoint){ DS_BREAK_NODE, .node = self->state.selected });
}

static void
break_on_opcode (DsViewModel *self, GVariant *unused)
{
  g_autofree char *text = g_strconcat ("opcode:", ds_model_get_selected (self)->form->name, NULL);
  ds_view_model_do (self, "add-breakpoint", "s", text);
}

static void
break_on_rule (DsViewModel *self, GVariant *unused)
{
  add (self, &(DsBreakpoint){ DS_BREAK_RULE, ds_model_get_step (self)->rule });
}

static void
remove_breakpoint (DsViewModel *self, GVariant *text)
{
  guint index = find (self, g_variant_get_string (text, NULL));
  if (index != DS_NOWHERE)
    g_array_remove_index (self->state.breakpoints, index);
  ds_model_changed (self, DS_CHANGED_BREAKPOINTS);
}

static gboolean
has_selection (DsViewModel *self)
{
  return ds_model_get_selected (self) != NULL;
}

static gboolean
is_past_start (DsViewModel *self)
{
  return self->state.position > 0;
}

static gboolean
is_before_end (DsViewModel *self)
{
  return self->state.position < self->state.limit;
}

static void
react (DsViewModel *self, DsChanges changes)
{
  if (changes & DS_CHANGED_TRACE)
    ds_jobs_cancel (self->jobs, DS_SLOT_CONTINUE);
}

static void
init (DsViewModel *self)
{
  self->state.breakpoints = g_array_new (FALSE, FALSE, sizeof (DsBreakpoint));
}

static void
clear (DsViewModel *self)
{
  g_array_unref (self->state.breakpoints);
}

static const DsCommand commands[] = {
  { "add-breakpoint", "s", NULL, add_from_text },
  { "remove-breakpoint", "s", NULL, remove_breakpoint },
  { "break-on-node", NULL, NULL, break_on_node, has_selection },
  { "break-on-opcode", NULL, NULL, break_on_opcode, has_selection },
  { "break-on-rule", NULL, NULL, break_on_rule, is_past_start },
  { "continue", NULL, NULL, continue_forwards, is_before_end },
  { "continue-back", NULL, NULL, continue_backwards, is_past_start },
  { 0 },
};

const DsFeature ds_breakpoints_feature = { commands, react, init, clear };
