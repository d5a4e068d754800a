/* Finds nodes in this step, this run or the whole file. */
#include "core/explain/search.h"
#include "ui/model/showing.h"

typedef struct
{
  DsQuery *query;
  DsTrace *trace;
  guint position;
  guint limit;
  DsDocument *document; /* Set to search all its runs. */
  gboolean in_run;
  GArray *found;
} Search;

static void
clear_hit (gpointer data)
{
  DsSearchHit *hit = data;
  g_free (hit->title);
  g_free (hit->place);
}

static GArray *
new_hits (void)
{
  GArray *hits = g_array_new (FALSE, FALSE, sizeof (DsSearchHit));
  g_array_set_clear_func (hits, clear_hit);
  return hits;
}

static void
add_hit (Search *self, guint run, const char *run_title, DsHit hit)
{
  g_autoptr (GString) title = g_string_new (NULL);
  g_string_printf (title, "t%u: ", hit.node);
  ds_form_append_types (title, hit.form);
  g_string_append_printf (title, " = %s", hit.form->name);
  g_autofree char *step =
      hit.position ? g_strdup_printf ("step %u", hit.position) : g_strdup ("the first DAG");
  DsSearchHit row = { run, hit.position, hit.node, g_strdup (title->str),
                      run_title ? g_strdup_printf ("%s, %s", run_title, step) : g_strdup (step) };
  g_array_append_val (self->found, row);
}

static void
search_trace (Search *self, const DsTrace *trace, guint run, guint limit)
{
  g_autoptr (GArray) hits = ds_search_trace (trace, self->query);
  const char *title = run == DS_NOWHERE ? NULL : ds_trace_get_info (trace)->title;
  for (guint i = 0; i < hits->len && self->found->len < DS_MAX_HITS; i++)
    if (g_array_index (hits, DsHit, i).position <= limit)
      add_hit (self, run, title, g_array_index (hits, DsHit, i));
}

static void
search_document (Search *self, GCancellable *cancellable)
{
  for (guint run = 0;
       run < ds_document_get_n_runs (self->document) && self->found->len < DS_MAX_HITS
       && !g_cancellable_is_cancelled (cancellable);
       run++)
    {
      g_autoptr (DsTrace) trace =
          ds_document_get_trace (self->document, run, DS_DETAIL_STEPS, cancellable, NULL);
      if (trace)
        search_trace (self, trace, run, DS_NOWHERE);
    }
}

static void
search_step (Search *self)
{
  g_autoptr (DsDag) dag = ds_trace_get_dag (self->trace, self->position);
  g_autoptr (GArray) ids = ds_search_dag (dag, self->query);
  for (guint i = 0; i < MIN (ids->len, DS_MAX_HITS); i++)
    {
      const DsNode *node = ds_dag_lookup (dag, g_array_index (ids, guint32, i));
      add_hit (self, DS_NOWHERE, NULL, (DsHit){ self->position, node->id, node->form });
    }
}

static void
find_hits (gpointer data, GCancellable *cancellable)
{
  Search *self = data;
  self->found = new_hits ();
  if (self->document)
    search_document (self, cancellable);
  else if (self->in_run)
    search_trace (self, self->trace, DS_NOWHERE, self->limit);
  else
    search_step (self);
}

static void
find_marks (gpointer data, GCancellable *cancellable)
{
  Search *self = data;
  g_autoptr (DsDag) dag = ds_trace_get_dag (self->trace, self->position);
  self->found = ds_search_dag (dag, self->query);
}

static void
set_hits (DsViewModel *self, GArray *hits, gboolean searching)
{
  DS_REPLACE (self->state.hits, hits, g_array_unref);
  self->state.searching = searching;
  ds_model_changed (self, DS_CHANGED_HITS);
}

static void
finish_hits (DsViewModel *self, gpointer data)
{
  set_hits (self, g_steal_pointer (&((Search *) data)->found), FALSE);
}

static void
finish_marks (DsViewModel *self, gpointer data)
{
  ds_model_mark (self, DS_MARK_HIT, g_steal_pointer (&((Search *) data)->found), NULL);
}

static void
clear_search (gpointer data)
{
  Search *self = data;
  ds_query_free (self->query);
  ds_trace_unref (self->trace);
  g_clear_pointer (&self->document, ds_document_unref);
  g_clear_pointer (&self->found, g_array_unref);
}

static gboolean
is_file_wide (DsViewModel *self)
{
  return self->state.document && ds_model_chose (self, "search-scope", "file");
}

/* Returns: whether there is anything to search for. */
static gboolean
start (DsViewModel *self, DsSlot slot, const DsJobClass *class)
{
  const DsViewState *state = &self->state;
  const char *query = ds_view_model_get_choice (self, "search");
  ds_jobs_cancel (self->jobs, slot);
  if (!state->trace || !*query)
    return FALSE;
  Search *search = g_new (Search, 1);
  *search = (Search){
    .query = ds_query_new (query),
    .trace = ds_trace_ref (state->trace),
    .position = ds_model_get_shown (self),
    .limit = state->limit,
    .document = is_file_wide (self) ? ds_document_ref (state->document) : NULL,
    .in_run = !ds_model_chose (self, "search-scope", "step"),
  };
  ds_jobs_start (self->jobs, slot, class, search);
  return TRUE;
}

static void
update_hits (DsViewModel *self)
{
  static const DsJobClass class = { find_hits, finish_hits, clear_search };
  gboolean searching = start (self, DS_SLOT_HITS, &class);
  if (searching || self->state.searching || self->state.hits->len > 0)
    set_hits (self, new_hits (), searching);
}

static void
update_marks (DsViewModel *self)
{
  static const DsJobClass class = { find_marks, finish_marks, clear_search };
  if (!start (self, DS_SLOT_HIT_MARKS, &class))
    ds_model_mark (self, DS_MARK_HIT, NULL, NULL);
}

static void
search (DsViewModel *self, GVariant *unused)
{
  update_hits (self);
  update_marks (self);
}

static void
go_to_hit (DsViewModel *self, GVariant *row)
{
  const DsViewState *state = &self->state;
  if (g_variant_get_uint32 (row) >= state->hits->len)
    return;
  DsSearchHit hit = g_array_index (state->hits, DsSearchHit, g_variant_get_uint32 (row));
  gboolean is_here = hit.run == state->run.index && !state->run.is_stage
                     && state->origin == DS_ORIGIN_RUN && state->trace && !state->working;
  if (hit.run == DS_NOWHERE || is_here)
    {
      if (hit.position != ds_model_get_shown (self))
        ds_model_move (self, hit.position, DS_BEAT_RESULT);
      ds_model_select (self, hit.node);
      return;
    }
  DsShowing *showing = ds_showing_new_for_run (state->document, (DsRunRef){ hit.run });
  showing->position = hit.position;
  showing->select = hit.node;
  ds_model_show (self, showing);
}

static void
react (DsViewModel *self, DsChanges changes)
{
  DsChanges outdating = DS_CHANGED_DOCUMENT;
  if (ds_model_chose (self, "search-scope", "step"))
    outdating |= DS_CHANGED_POSITION;
  else if (!is_file_wide (self))
    outdating |= DS_CHANGED_TRACE;
  if (changes & outdating)
    update_hits (self);
  if (changes & DS_CHANGED_POSITION)
    update_marks (self);
}

static void
init (DsViewModel *self)
{
  self->state.hits = new_hits ();
}

static void
clear (DsViewModel *self)
{
  g_array_unref (self->state.hits);
}

static const DsCommand commands[] = {
  { "search", "s", "", search },
  { "search-scope", "s", "step", search }, /* step, run or file */
  { "go-to-hit", "u", NULL, go_to_hit },
  { 0 },
};

const DsFeature ds_search_feature = { commands, react, init, clear };
