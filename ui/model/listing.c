/* The DAG as text, as a diff from the step before or from any other. */
#include "ui/model/private.h"

typedef struct
{
  DsTrace *trace;
  guint from;
  guint to;
  GArray *lines;
} Listing;

static void
clear_line (gpointer line)
{
  g_free (((DsListingLine *) line)->text);
}

static GArray *
new_lines (void)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (DsListingLine));
  g_array_set_clear_func (lines, clear_line);
  return lines;
}

static void
add_line (Listing *self, char sign, const DsRecord *record)
{
  g_autoptr (GString) text = g_string_new (NULL);
  ds_record_append (text, record);
  DsListingLine line = { sign, record->id, g_utf8_make_valid (text->str, -1) };
  g_array_append_val (self->lines, line);
}

static void
add_removed (Listing *self, const DsDelta *delta)
{
  for (guint i = 0; i < delta->n_changes; i++)
    if (!delta->changes[i].after)
      add_line (self, '-', delta->changes[i].before);
}

/* Removed nodes have no place in the new order, so they stand before the first change. */
static void
make_listing (gpointer data, GCancellable *cancellable)
{
  Listing *self = data;
  g_autoptr (DsDag) before = ds_trace_get_dag (self->trace, self->from);
  g_autoptr (DsDag) after = ds_dag_copy (before);
  ds_trace_seek (self->trace, after, self->from, self->to);
  g_autoptr (DsDelta) delta = ds_dag_diff (before, after);
  g_autoptr (GPtrArray) nodes = ds_dag_sort (after, FALSE);
  gboolean listed_removed = FALSE;
  for (guint i = 0; i < nodes->len; i++)
    {
      g_autoptr (DsRecord) record = ds_record_new_from_node (nodes->pdata[i]);
      const DsChange *change = ds_delta_find (delta, record->id);
      if (!listed_removed && (change || i + 1 == nodes->len))
        {
          add_removed (self, delta);
          listed_removed = TRUE;
        }
      if (change && change->before)
        add_line (self, '-', change->before);
      add_line (self, change ? '+' : ' ', record);
    }
}

static void
set_lines (DsViewModel *self, GArray *lines)
{
  DS_REPLACE (self->state.listing, lines, g_array_unref);
  ds_model_changed (self, DS_CHANGED_LISTING);
}

static void
finish_listing (DsViewModel *self, gpointer data)
{
  set_lines (self, g_array_ref (((Listing *) data)->lines));
}

static void
clear_listing (gpointer data)
{
  Listing *self = data;
  ds_trace_unref (self->trace);
  g_array_unref (self->lines);
}

static void
update (DsViewModel *self)
{
  static const DsJobClass class = { make_listing, finish_listing, clear_listing };
  const DsViewState *state = &self->state;
  if (!state->trace || !ds_model_chose (self, "text-page", "dag"))
    {
      ds_jobs_cancel (self->jobs, DS_SLOT_LISTING);
      if (state->listing->len > 0)
        set_lines (self, new_lines ());
      return;
    }
  guint previous = state->position - (state->position > 0 && state->beat != DS_BEAT_PLAIN);
  Listing *listing = g_new (Listing, 1);
  *listing = (Listing){ ds_trace_ref (state->trace),
                        state->compared == DS_NOWHERE ? previous : state->compared, state->position,
                        new_lines () };
  ds_jobs_start (self->jobs, DS_SLOT_LISTING, &class, listing);
}

static void
compare_with (DsViewModel *self, GVariant *parameter)
{
  guint position = g_variant_get_uint32 (parameter);
  self->state.compared = position == DS_NOWHERE ? position : MIN (position, self->state.limit);
  ds_model_set_flag (self, "compare", position != DS_NOWHERE);
  ds_view_model_do (self, "text-page", "s", "dag");
}

static void
switch_comparing (DsViewModel *self, GVariant *on)
{
  ds_view_model_do (self, "compare-with", "u",
                    g_variant_get_boolean (on) ? self->state.position : DS_NOWHERE);
}

static void
react (DsViewModel *self, DsChanges changes)
{
  if (changes & DS_CHANGED_TRACE)
    {
      self->state.compared = DS_NOWHERE;
      ds_model_set_flag (self, "compare", FALSE);
    }
  if (changes & (DS_CHANGED_POSITION | DS_CHANGED_PAGES))
    update (self);
}

static void
init (DsViewModel *self)
{
  self->state.listing = new_lines ();
}

static void
clear (DsViewModel *self)
{
  g_array_unref (self->state.listing);
}

static const DsCommand commands[] = {
  { "compare", NULL, "false", switch_comparing, ds_model_has_trace },
  { "compare-with", "u", NULL, compare_with, ds_model_has_trace },
  { 0 },
};

const DsFeature ds_listing_feature = { commands, react, init, clear };
