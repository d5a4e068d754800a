/* Opens inputs. What is open stays open until the new input has something to show. */
#include "core/base/resource.h"
#include "ui/model/examples.h"
#include "ui/model/loading.h"
#include "ui/model/showing.h"

#define POLL_INTERVAL 100

static void
set_file (DsViewModel *self, DsDocument *document, const char *text)
{
  ds_model_set_file (self, ds_document_get_name (document), ds_document_get_path (document), text,
                     TRUE);
}

static void
choose_pages (DsViewModel *self, DsDocument *document)
{
  gboolean many = ds_document_get_n_runs (document) + ds_document_get_n_stages (document) > 1;
  ds_model_set_choice (self, "side-page", many ? "runs" : "none");
  ds_model_set_choice (self, "filter-runs", "");
  ds_model_set_choice (self, "filter-steps", "all");
  ds_model_set_choice (self, "detail-page", "step");
  if (self->state.file.text
      && (self->wants_editor || ds_document_get_kind (document) == DS_INPUT_SOURCE))
    ds_model_set_choice (self, "text-page", "file");
  else if (!ds_model_chose (self, "text-page", "dag"))
    ds_model_set_choice (self, "text-page", "none");
}

/* Runs may have come or gone before the one on show, or it may have been renamed. */
static gboolean
is_on_show (DsViewModel *self, DsDocument *document, guint run)
{
  const DsTrace *trace = self->state.trace;
  return run == self->state.run.index
         || (trace
             && ds_document_get_run (document, run).title == ds_trace_get_info (trace)->title);
}

static void
adopt (DsViewModel *self, DsDocument *document, const char *text, guint run)
{
  DsOpenMode mode = self->open_mode;
  if (mode == DS_OPEN_FRESH || mode == DS_OPEN_RELOAD)
    set_file (self, document, text);
  if (mode == DS_OPEN_FRESH)
    {
      ds_model_leave_lesson (self);
      choose_pages (self, document);
    }
  ds_model_set_diagnostics (self, ds_document_get_diagnostics (document));
  DS_REPLACE (self->state.document, ds_document_ref (document), ds_document_unref);
  ds_model_changed (self, DS_CHANGED_DOCUMENT | DS_CHANGED_PAGES);

  DsShowing *showing = ds_showing_new_for_run (document, (DsRunRef){ run });
  if (mode == DS_OPEN_OPTIONS)
    ds_showing_compare (showing, self);
  else if (mode != DS_OPEN_FRESH && is_on_show (self, document, run))
    ds_showing_keep_place (showing, self);
  ds_model_show (self, showing);
}

static void
poll_progress (DsViewModel *self)
{
  DsDocument *document = self->incoming;
  self->state.progress = ds_document_get_progress (document);
  if (document == self->state.document)
    ds_model_list_new_runs (self);
  else if (self->open_mode == DS_OPEN_FRESH && ds_document_get_n_runs (document) > 1)
    adopt (self, document, NULL, 0);
  ds_model_changed (self, DS_CHANGED_PROGRESS);
  ds_jobs_set_timer (self->jobs, DS_TIMER_PROGRESS, POLL_INTERVAL, poll_progress);
}

static void
end_loading (DsViewModel *self)
{
  ds_jobs_clear_timer (self->jobs, DS_TIMER_PROGRESS);
  g_clear_pointer (&self->incoming, ds_document_unref);
  self->state.loading = FALSE;
  ds_model_changed (self, DS_CHANGED_PROGRESS);
}

static void
report_failure (DsViewModel *self, DsLoading *loading)
{
  gboolean is_empty = !self->state.trace && !self->state.document && !self->state.play;
  gboolean is_first = loading->mode == DS_OPEN_FRESH && is_empty && loading->text;
  if (is_first || loading->mode == DS_OPEN_RELOAD)
    set_file (self, loading->document, loading->text);
  if (is_first)
    {
      ds_model_set_choice (self, "text-page", "file");
      ds_model_changed (self, DS_CHANGED_PAGES);
    }
  if (is_first || loading->mode != DS_OPEN_FRESH)
    ds_model_set_diagnostics (self, g_steal_pointer (&loading->diagnostics));
  /* While the user types, the editor shows the errors. */
  if (loading->mode != DS_OPEN_EDIT)
    ds_model_set_problem (self, loading->error->message);
}

/* The document has been on show since its first runs were found. */
static void
complete_adoption (DsViewModel *self, DsLoading *loading)
{
  ds_model_list_new_runs (self);
  if (loading->text)
    {
      set_file (self, loading->document, loading->text);
      if (ds_document_get_kind (loading->document) == DS_INPUT_SOURCE)
        ds_view_model_do (self, "text-page", "s", "file");
    }
  if (loading->indexed && loading->run != 0 && !self->user_chose_run)
    ds_model_show (self, ds_showing_new_for_run (loading->document, (DsRunRef){ loading->run }));
  ds_model_changed (self, DS_CHANGED_NOTICES);
}

static void
finish_loading (DsViewModel *self, gpointer data)
{
  DsLoading *loading = data;
  gboolean cancelled = g_error_matches (loading->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  gboolean has_some = cancelled && !loading->indexed && loading->mode == DS_OPEN_FRESH
                      && ds_document_get_n_runs (loading->document) > 0;
  end_loading (self);
  /* The user has typed since, and that must not be overwritten. */
  if (loading->n_edits != self->n_edits && loading->mode != DS_OPEN_OPTIONS)
    return;

  if (loading->document == self->state.document)
    complete_adoption (self, loading);
  else if (!loading->error || has_some)
    adopt (self, loading->document, loading->text, loading->run);

  if (has_some)
    ds_model_say (self, "Stopped. The list has the runs found so far.");
  else if (loading->error && !cancelled)
    report_failure (self, loading);
  else if (loading->complaint)
    ds_model_say (self, "%s", loading->complaint);
}

void
ds_model_load (DsViewModel *self, DsDocument *document, DsOpenMode mode, GBytes *text,
               const char *run)
{
  static const DsJobClass class = { ds_loading_work, finish_loading, ds_loading_clear };
  const DsViewState *state = &self->state;
  DsLoading *loading = g_new (DsLoading, 1);
  *loading =
      (DsLoading){ document,      mode,           text ? g_bytes_ref (text) : NULL,
                   self->n_edits, g_strdup (run), mode == DS_OPEN_EDIT ? self->edit_line : 0 };
  if (mode != DS_OPEN_FRESH && state->document && !state->run.is_stage
      && state->run.index < ds_document_get_n_runs (state->document))
    {
      loading->run = state->run.index;
      loading->title = ds_document_get_run (state->document, loading->run).title;
    }
  if (mode == DS_OPEN_FRESH)
    {
      ds_jobs_cancel (self->jobs, DS_SLOT_LESSON);
      ds_jobs_clear_timer (self->jobs, DS_TIMER_EDIT);
    }
  DS_REPLACE (self->incoming, ds_document_ref (document), ds_document_unref);
  self->open_mode = mode;
  self->user_chose_run = FALSE;
  self->wants_editor = FALSE;
  self->state.loading = TRUE;
  self->state.progress = -1;
  ds_jobs_start (self->jobs, DS_SLOT_LOAD, &class, loading);
  ds_jobs_set_timer (self->jobs, DS_TIMER_PROGRESS, POLL_INTERVAL, poll_progress);
  ds_model_changed (self, DS_CHANGED_PROGRESS);
}

void
ds_model_load_text (DsViewModel *self, const char *name, const char *text, const DsOptions *options,
                    DsOpenMode mode)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  ds_model_load (self, ds_document_new_for_bytes (name, bytes, options), mode, bytes, NULL);
}

const DsOptions *
ds_model_get_options (DsViewModel *self)
{
  DsDocument *document = self->incoming ? self->incoming : self->state.document;
  return document ? ds_document_get_options (document) : &self->defaults;
}

void
ds_model_drop_document (DsViewModel *self)
{
  ds_jobs_cancel (self->jobs, DS_SLOT_LOAD);
  end_loading (self);
  g_clear_pointer (&self->state.document, ds_document_unref);
  ds_model_changed (self, DS_CHANGED_DOCUMENT);
}

void
ds_view_model_open (DsViewModel *self, const char *path, const char *run)
{
  if (g_str_has_suffix (path, ".lesson"))
    ds_view_model_open_lesson (self, path);
  else
    ds_model_load (self, ds_document_new_for_path (path, &self->defaults), DS_OPEN_FRESH, NULL,
                   run);
}

static void
open_path (DsViewModel *self, GVariant *path)
{
  ds_view_model_open (self, g_variant_get_bytestring (path), NULL);
}

static void
open_text (DsViewModel *self, GVariant *text)
{
  ds_model_load_text (self, "pasted.dag", g_variant_get_string (text, NULL), &self->defaults,
                      DS_OPEN_FRESH);
}

static void
open_example (DsViewModel *self, GVariant *parameter)
{
  const char *name = g_variant_get_string (parameter, NULL);
  g_autoptr (GKeyFile) examples = ds_examples_load ();
  g_autofree char *file = g_key_file_get_string (examples, name, "file", NULL);
  g_return_if_fail (file != NULL);
  g_autofree char *path = g_strconcat ("examples/", file, NULL);
  g_autoptr (GBytes) text = ds_resource_get (path);
  ds_model_load_text (self, file, g_bytes_get_data (text, NULL), &self->defaults, DS_OPEN_FRESH);
}

static void
go_home (DsViewModel *self, GVariant *unused)
{
  ds_model_leave_lesson (self);
  ds_model_set_file (self, NULL, NULL, NULL, FALSE);
  ds_model_drop_document (self);
  ds_model_show_nothing (self);
  ds_model_set_problem (self, NULL);
  ds_view_model_do (self, "side-page", "s", "none");
  ds_view_model_do (self, "text-page", "s", "none");
}

static void
cancel (DsViewModel *self, GVariant *unused)
{
  ds_jobs_interrupt (self->jobs, self->state.loading ? DS_SLOT_LOAD : DS_SLOT_SHOW);
}

static gboolean
can_cancel (DsViewModel *self)
{
  return self->state.loading || self->state.working;
}

static void
close_window (DsViewModel *self, GVariant *unused)
{
  g_signal_emit_by_name (self, "closed");
}

static void
clear (DsViewModel *self)
{
  g_clear_pointer (&self->incoming, ds_document_unref);
  g_clear_pointer (&self->state.document, ds_document_unref);
}

static const DsCommand commands[] = {
  { "open", "ay", NULL, open_path, NULL, TRUE },
  { "open-text", "s", NULL, open_text, NULL, TRUE },
  { "open-example", "s", NULL, open_example, NULL, TRUE },
  { "home", NULL, NULL, go_home, NULL, TRUE },
  { "close", NULL, NULL, close_window, NULL, TRUE },
  { "cancel", NULL, NULL, cancel, can_cancel },
  /* none, runs, search, combines or lesson */
  { "side-page", "s", "none", ds_model_turn_page },
  /* none, dag, file, source or log */
  { "text-page", "s", "none", ds_model_turn_page },
  { 0 },
};

const DsFeature ds_opening_feature = { commands, .clear = clear };
