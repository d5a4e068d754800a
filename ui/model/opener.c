#include "core/base/resource.h"
#include "core/dag/dump.h"
#include "core/read/llvm/language.h"
#include "ui/model/editor.h"
#include "ui/model/examples.h"
#include "ui/model/loading.h"
#include "ui/model/panes.h"
#include "ui/model/tutor.h"

#define POLL_INTERVAL 100

static void
set_file (DsOpener *self, DsDocument *document, const char *text, gboolean editable)
{
  ds_editor_set_file (self->part.model->editor, ds_document_get_name (document),
                      ds_document_get_path (document), text, editable);
}

static void
arrange_panes (DsOpener *self, DsDocument *document)
{
  DsModel *model = self->part.model;
  const char *text_page = ds_panes_show_text (model->panes, "dag") ? "dag" : NULL;
  if (self->mode == DS_OPEN_COPY)
    text_page = "file";
  else if (ds_document_get_kind (document) == DS_INPUT_SOURCE)
    {
      /* Nodes point at their IR instruction, but not at its line in the file. */
      DsLanguage language = ds_language_from_path (ds_document_get_name (document));
      gboolean is_c = language == DS_LANGUAGE_C || language == DS_LANGUAGE_CPP;
      text_page = is_c && model->editor->file->text ? "file" : "ir";
    }
  ds_panes_arrange (model->panes, ds_document_get_n_blocks (document) > 1 ? "blocks" : NULL,
                    text_page);
  ds_model_do (model, "filter-blocks", "s", "");
  ds_model_do (model, "filter-steps", "s", "all");
}

/* Blocks may have come or gone before the one on show, or it may have been renamed. */
static gboolean
is_on_show (const DsSession *session, DsDocument *document, guint block)
{
  return block == session->block
         || (session->trace
             && ds_document_get_block (document, block).title
                    == ds_trace_get_info (session->trace)->title);
}

static void
show_pass (DsOpener *self, DsPassId id)
{
  DsShowing *showing = ds_showing_new_for_block (self->part.session->document, id.block);
  showing->moment.pass = id.pass;
  ds_session_show (self->part.session, showing);
}

static void
adopt (DsOpener *self, DsDocument *document, DsPassId id)
{
  DsSession *session = self->part.session;
  gboolean is_fresh = ds_open_mode_is_fresh (self->mode);
  gboolean is_alike = !is_fresh && session->document
                      && ds_document_get_options (session->document)->engine
                             == ds_document_get_options (document)->engine;
  if (is_fresh)
    {
      ds_tutor_leave (self->part.model->tutor);
      arrange_panes (self, document);
    }
  ds_buffer_set_diagnostics (self->part.model->editor->file,
                             ds_document_get_diagnostics (document));
  ds_session_set_document (session, document);
  if (!is_alike || !is_on_show (session, document, id.block))
    {
      show_pass (self, id);
      return;
    }
  DsShowing *showing = ds_showing_new_for_block (document, id.block);
  (self->mode == DS_OPEN_OPTIONS ? ds_showing_compare : ds_showing_keep_place) (showing, session);
  ds_session_show (session, showing);
}

/* A block is whole once the next has begun. */
static void
adopt_early (DsOpener *self, DsDocument *document)
{
  const DsSession *session = self->part.session;
  if (ds_open_mode_is_fresh (self->mode) && self->n_blocks > 1)
    {
      g_autofree char *source = ds_document_get_source (document);
      set_file (self, document, source, FALSE);
      adopt (self, document, (DsPassId){ 0 });
    }
  if (self->mode != DS_OPEN_OPTIONS || !session->trace)
    return;
  guint block = ds_find_block (document, ds_trace_get_info (session->trace)->title, session->block);
  if (block != DS_NOWHERE && block + 1 < self->n_blocks)
    adopt (self, document, (DsPassId){ block });
}

static void
poll_progress (DsOpener *self)
{
  double progress = ds_document_get_progress (self->incoming);
  g_object_set (self, "percent", progress < 0 ? DS_NOWHERE : (guint) (100 * progress), "n-blocks",
                ds_document_get_n_blocks (self->incoming), NULL);
  if (self->incoming != self->part.session->document)
    adopt_early (self, self->incoming);
  ds_part_wait (self, G_CALLBACK (poll_progress), POLL_INTERVAL);
}

static void
end_loading (DsOpener *self)
{
  ds_part_stop_waiting (self, G_CALLBACK (poll_progress));
  g_clear_pointer (&self->incoming, ds_document_unref);
  g_object_set (self, "loading", FALSE, NULL);
}

static void
report_failure (DsOpener *self, DsLoading *loading)
{
  DsModel *model = self->part.model;
  gboolean is_fresh = ds_open_mode_is_fresh (loading->mode);
  gboolean is_first = is_fresh && loading->text && !model->session->timeline
                      && !model->session->document && !model->tutor->play;
  if (is_first || loading->mode == DS_OPEN_RELOAD)
    set_file (self, loading->document, loading->text, TRUE);
  if (is_first)
    ds_panes_arrange (model->panes, NULL, "file");
  if (is_first || !is_fresh)
    ds_buffer_set_diagnostics (model->editor->file, g_steal_pointer (&loading->diagnostics));
  /* While the user types, the editor shows the errors. */
  if (loading->mode != DS_OPEN_EDIT)
    g_object_set (model->session, "problem", loading->error->message, NULL);
}

/* The document has been on show since its first blocks were found. */
static void
complete_adoption (DsOpener *self, DsLoading *loading)
{
  const DsSession *session = self->part.session;
  ds_buffer_set_diagnostics (self->part.model->editor->file,
                             ds_document_get_diagnostics (loading->document));
  if (loading->indexed && loading->mode != DS_OPEN_OPTIONS && session->block == 0
      && session->position == 0 && loading->id.block + loading->id.pass > 0)
    show_pass (self, loading->id);
}

static void
finish_loading (DsOpener *self, DsLoading *loading)
{
  DsDocument *document = loading->document;
  gboolean cancelled = g_error_matches (loading->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  gboolean is_adopted = document == self->part.session->document;
  gboolean has_some = cancelled && !loading->indexed && ds_document_get_n_blocks (document) > 0
                      && (is_adopted || ds_open_mode_is_fresh (loading->mode));
  end_loading (self);
  /* The user has typed since, and that must not be overwritten. */
  if (loading->n_edits != self->part.model->editor->n_edits && loading->mode != DS_OPEN_OPTIONS)
    return;

  gboolean is_usable = is_adopted || has_some || !loading->error;
  if (is_usable && loading->mode != DS_OPEN_EDIT && loading->mode != DS_OPEN_OPTIONS)
    set_file (self, document, loading->text, TRUE);
  if (is_adopted)
    complete_adoption (self, loading);
  else if (is_usable)
    adopt (self, document, loading->id);

  if (has_some)
    ds_part_say (self, "Stopped. The list has the blocks found so far.");
  else if (loading->error && !cancelled)
    report_failure (self, loading);
  else if (loading->complaint)
    ds_part_say (self, "%s", loading->complaint);
}

static const DsJobClass load_job = DS_JOB (ds_loading_work, finish_loading, ds_loading_clear);

static void
start_loading (DsOpener *self, DsLoading *loading)
{
  DsModel *model = self->part.model;
  const DsSession *session = model->session;
  loading->n_edits = model->editor->n_edits;
  loading->line = loading->mode == DS_OPEN_EDIT ? model->editor->line : 0;
  if (ds_open_mode_is_fresh (loading->mode))
    {
      ds_tutor_cancel (model->tutor);
      ds_editor_drop_pending (model->editor);
    }
  else if (session->document)
    {
      loading->id.block = session->block;
      loading->title = ds_document_get_block (session->document, session->block).title;
    }
  DS_REPLACE (self->incoming, ds_document_ref (loading->document), ds_document_unref);
  self->mode = loading->mode;
  g_object_set (self, "loading", TRUE, "percent", DS_NOWHERE, "n-blocks", 0, NULL);
  ds_part_start (self, &load_job, loading);
  ds_part_wait (self, G_CALLBACK (poll_progress), POLL_INTERVAL);
}

void
ds_opener_load (DsOpener *self, DsDocument *document, DsOpenMode mode)
{
  start_loading (self, DS_NEW (DsLoading, document, mode));
}

void
ds_opener_load_text (DsOpener *self, const char *name, const char *text, const DsOptions *options,
                     DsOpenMode mode)
{
  GBytes *bytes = g_bytes_new (text, strlen (text));
  start_loading (self,
                 DS_NEW (DsLoading, ds_document_new_for_bytes (name, bytes, options), mode, bytes));
}

void
ds_opener_open (DsOpener *self, const char *path, const char *run, const DsPass *pass)
{
  if (g_str_has_suffix (path, ".lesson"))
    {
      ds_tutor_open (self->part.model->tutor, path);
      return;
    }
  start_loading (self,
                 DS_NEW (DsLoading, ds_document_new_for_path (path, &self->defaults), DS_OPEN_FRESH,
                         .choice = g_strdup (run), .pass = pass ? *pass : DS_PASS_COMBINE));
  /* These count the visits of the first input, and mean nothing in the next. */
  g_strfreev ((GStrv) g_steal_pointer (&self->defaults.skips));
}

const DsOptions *
ds_opener_get_options (DsOpener *self)
{
  DsDocument *document = self->incoming ? self->incoming : self->part.session->document;
  return document ? ds_document_get_options (document) : &self->defaults;
}

void
ds_opener_interrupt (DsOpener *self)
{
  ds_part_interrupt (self, &load_job);
}

void
ds_opener_drop_document (DsOpener *self)
{
  ds_part_cancel (self, &load_job);
  end_loading (self);
  ds_session_set_document (self->part.session, NULL);
}

void
ds_opener_set_defaults (DsOpener *self, const DsOptions *options)
{
  DsOptions *defaults = &self->defaults;
  ds_options_init (defaults, options);
  /* The user can go to any block, so all are recorded. */
  g_free ((char *) g_steal_pointer (&defaults->function));
  defaults->catalogue =
      ds_catalogue_ref (defaults->catalogue ? defaults->catalogue : ds_catalogue_get_default ());
  ds_session_show_nothing (self->part.session, defaults->catalogue);
}

static void
open_path (DsOpener *self, GVariant *path)
{
  ds_opener_open (self, g_variant_get_bytestring (path), NULL, NULL);
}

static void
open_text (DsOpener *self, GVariant *text)
{
  ds_opener_load_text (self, "pasted.dag", g_variant_get_string (text, NULL), &self->defaults,
                       DS_OPEN_FRESH);
}

static void
open_example (DsOpener *self, GVariant *parameter)
{
  const char *name = g_variant_get_string (parameter, NULL);
  g_autoptr (GKeyFile) examples = ds_examples_load ();
  g_autofree char *file = g_key_file_get_string (examples, name, "file", NULL);
  g_return_if_fail (file != NULL);
  g_autofree char *path = g_strconcat ("examples/", file, NULL);
  g_autoptr (GBytes) text = ds_resource_get (path);
  ds_opener_load_text (self, file, g_bytes_get_data (text, NULL), &self->defaults, DS_OPEN_FRESH);
}

/* Any DAG, even one from the middle of a log, becomes a text of its own. */
static void
edit_copy (DsOpener *self)
{
  const DsSession *session = self->part.session;
  const DsTraceInfo *info = ds_trace_get_info (session->trace);
  DsOptions options = {
    .target = info->target, .has_level = TRUE, .level = info->level, .catalogue = session->catalogue
  };
  g_autofree char *text = ds_dump_to_string (session->dag);
  ds_opener_load_text (self, "copy.dag", text, &options, DS_OPEN_COPY);
}

static void
go_home (DsOpener *self)
{
  DsModel *model = self->part.model;
  ds_tutor_leave (model->tutor);
  ds_editor_set_file (model->editor, NULL, NULL, NULL, FALSE);
  ds_opener_drop_document (self);
  ds_session_show_nothing (model->session, self->defaults.catalogue);
  ds_panes_arrange (model->panes, NULL, NULL);
}

static void
close_window (DsOpener *self)
{
  g_signal_emit_by_name (self->part.model, "closed");
}

static void
clear (DsOpener *self)
{
  g_clear_pointer (&self->incoming, ds_document_unref);
  ds_catalogue_unref (self->defaults.catalogue);
  ds_options_clear (&self->defaults);
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsOpener, loading),
  DS_PROPERTY (DsOpener, percent),
  DS_PROPERTY (DsOpener, n_blocks),
  { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("open", open_path, NULL, "ay", .discards_edits = TRUE),
  DS_ACTION ("open-text", open_text, NULL, "s", .discards_edits = TRUE),
  DS_ACTION ("open-example", open_example, NULL, "s", .discards_edits = TRUE),
  DS_ACTION ("edit-copy", edit_copy, ds_has_timeline, .discards_edits = TRUE),
  DS_ACTION ("home", go_home, NULL, .discards_edits = TRUE),
  DS_ACTION ("close", close_window, NULL, .discards_edits = TRUE),
  { 0 },
};

DS_DEFINE_PART (DsOpener, opener, properties, actions, NULL, clear);
