/* The open file's text: edits, saving, and changes on disk. */
#include "core/dag/dump.h"
#include "ui/model/private.h"

/* In milliseconds: how long typing, or writing to the file, must pause before it is read. */
#define TYPING_PAUSE 300
#define WRITING_PAUSE 150

void
ds_text_clear (DsText *self)
{
  g_free (self->name);
  g_free (self->path);
  g_free (self->text);
  g_clear_pointer (&self->diagnostics, g_ptr_array_unref);
}

void
ds_text_set (DsText *self, const char *name, const char *path, const char *text)
{
  DsText fresh = { g_strdup (name), g_strdup (path), g_strdup (text),
                   self->revision + (g_strcmp0 (text, self->text) != 0) };
  ds_text_clear (self);
  *self = fresh;
}

void
ds_model_set_diagnostics (DsViewModel *self, GPtrArray *diagnostics)
{
  DS_REPLACE (self->state.file.diagnostics, diagnostics, g_ptr_array_unref);
  ds_model_changed (self, DS_CHANGED_TEXTS);
}

/* Returns: (transfer full) (nullable): a string that changes whenever the file does. */
static char *
get_etag (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info = g_file_query_info (
      file, G_FILE_ATTRIBUTE_ETAG_VALUE "," G_FILE_ATTRIBUTE_STANDARD_SIZE, 0, NULL, NULL);
  if (!info)
    return NULL;
  return g_strdup_printf ("%s %" G_GOFFSET_FORMAT, g_file_info_get_etag (info),
                          g_file_info_get_size (info));
}

static void
reload (DsViewModel *self, GVariant *unused)
{
  const char *path = self->state.file.path;
  DS_REPLACE_STRING (self->etag, get_etag (path));
  ds_jobs_clear_timer (self->jobs, DS_TIMER_EDIT);
  if (self->state.play)
    ds_model_reload_exercise (self);
  else
    ds_model_load (self, ds_document_new_for_path (path, ds_model_get_options (self)),
                   DS_OPEN_RELOAD, NULL, NULL);
}

static void
look_at_disk (DsViewModel *self)
{
  g_autofree char *etag = get_etag (self->state.file.path);
  if (!etag || g_strcmp0 (etag, self->etag) == 0)
    return;
  if (self->state.loading || self->n_saving > 0)
    ds_jobs_set_timer (self->jobs, DS_TIMER_RELOAD, WRITING_PAUSE, look_at_disk);
  else if (!self->state.file.modified)
    reload (self, NULL);
  else
    {
      self->stale = TRUE;
      ds_model_changed (self, DS_CHANGED_NOTICES);
    }
}

static void
on_file_changed (DsViewModel *self)
{
  ds_jobs_set_timer (self->jobs, DS_TIMER_RELOAD, WRITING_PAUSE, look_at_disk);
}

static void
stop_watching (DsViewModel *self)
{
  if (self->monitor)
    g_file_monitor_cancel (self->monitor);
  g_clear_object (&self->monitor);
  g_clear_pointer (&self->etag, g_free);
  ds_jobs_clear_timer (self->jobs, DS_TIMER_RELOAD);
}

static void
watch (DsViewModel *self, const char *path)
{
  stop_watching (self);
  if (!path || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return;
  g_autoptr (GFile) file = g_file_new_for_path (path);
  self->etag = get_etag (path);
  self->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (on_file_changed), self,
                             G_CONNECT_SWAPPED);
}

void
ds_model_set_file (DsViewModel *self, const char *name, const char *path, const char *text,
                   gboolean editable)
{
  DsText *file = &self->state.file;
  if (g_strcmp0 (path, file->path) != 0)
    watch (self, path);
  ds_text_set (file, name, path, text);
  file->editable = editable && text;
  self->stale = FALSE;
  ds_jobs_clear_timer (self->jobs, DS_TIMER_EDIT);
  ds_model_changed (self, DS_CHANGED_TEXTS | DS_CHANGED_NOTICES);
}

static void
apply_edit (DsViewModel *self)
{
  const DsText *file = &self->state.file;
  if (self->state.play)
    ds_model_grade (self);
  else
    ds_model_load_text (self, file->name, file->text, ds_model_get_options (self), DS_OPEN_EDIT);
}

void
ds_view_model_edit (DsViewModel *self, const char *text, guint line)
{
  DsText *file = &self->state.file;
  if (!file->editable || g_str_equal (text, file->text))
    return;
  DS_REPLACE_STRING (file->text, g_strdup (text));
  file->modified = TRUE;
  self->n_edits++;
  self->edit_line = line;
  ds_jobs_set_timer (self->jobs, DS_TIMER_EDIT, TYPING_PAUSE, apply_edit);
  ds_model_changed (self, DS_CHANGED_TEXTS);
}

typedef struct
{
  char *name; /* Of the text, which may be gone by the time that it is saved. */
  char *path;
  char *text;
  GError *error;
} Saving;

static void
write_text (gpointer data, GCancellable *cancellable)
{
  Saving *self = data;
  g_autoptr (GFile) file = g_file_new_for_path (self->path);
  g_file_replace_contents (file, self->text, strlen (self->text), NULL, FALSE, G_FILE_CREATE_NONE,
                           NULL, NULL, &self->error);
}

static void
finish_saving (DsViewModel *self, gpointer data)
{
  Saving *saving = data;
  DsText *file = &self->state.file;
  self->n_saving--;
  if (saving->error)
    ds_model_set_problem (self, saving->error->message);
  else if (g_strcmp0 (saving->name, file->name) == 0)
    {
      gboolean moved = g_strcmp0 (saving->path, file->path) != 0;
      watch (self, saving->path);
      DS_REPLACE_STRING (file->path, g_strdup (saving->path));
      DS_REPLACE_STRING (file->name, g_strdup (moved ? saving->path : saving->name));
      file->modified = g_strcmp0 (saving->text, file->text) != 0;
      self->stale = FALSE;
      /* The nodes' locations name the file. */
      if (moved)
        apply_edit (self);
      ds_model_changed (self, DS_CHANGED_TEXTS | DS_CHANGED_NOTICES);
    }
  ds_model_release (self, !file->modified);
}

static void
clear_saving (gpointer data)
{
  Saving *self = data;
  g_free (self->name);
  g_free (self->path);
  g_free (self->text);
  g_clear_error (&self->error);
}

static void
save_to (DsViewModel *self, const char *path)
{
  static const DsJobClass class = { write_text, finish_saving, clear_saving };
  const DsText *file = &self->state.file;
  Saving *saving = g_new (Saving, 1);
  *saving = (Saving){ g_strdup (file->name), g_strdup (path), g_strdup (file->text) };
  self->n_saving++;
  ds_jobs_start (self->jobs, DS_SLOT_WRITE, &class, saving);
}

static void
save (DsViewModel *self, GVariant *unused)
{
  save_to (self, self->state.file.path);
}

static void
save_as (DsViewModel *self, GVariant *path)
{
  save_to (self, g_variant_get_bytestring (path));
}

static void
discard (DsViewModel *self, GVariant *unused)
{
  ds_model_release (self, TRUE);
}

static void
keep (DsViewModel *self, GVariant *unused)
{
  ds_model_release (self, FALSE);
}

/* Any DAG, even one from the middle of a log, becomes a text of its own. */
static void
edit_copy (DsViewModel *self, GVariant *unused)
{
  const DsViewState *state = &self->state;
  const DsTraceInfo *info = ds_trace_get_info (state->trace);
  DsOptions options = { info->target, TRUE, info->level, state->catalogue };
  g_autofree char *text = ds_dump_to_string (state->dag);
  ds_model_load_text (self, "copy.dag", text, &options, DS_OPEN_FRESH);
  self->wants_editor = TRUE;
}

static gboolean
is_editable (DsViewModel *self)
{
  return self->state.file.editable;
}

static gboolean
can_save (DsViewModel *self)
{
  return self->state.file.editable && self->state.file.path;
}

static gboolean
is_on_disk (DsViewModel *self)
{
  return self->monitor != NULL;
}

static void
clear (DsViewModel *self)
{
  stop_watching (self);
  ds_text_clear (&self->state.file);
}

static const DsCommand commands[] = {
  { "save", NULL, NULL, save, can_save },
  { "save-as", "ay", NULL, save_as, is_editable },
  { "reload", NULL, NULL, reload, is_on_disk, TRUE },
  { "edit-copy", NULL, NULL, edit_copy, ds_model_has_trace, TRUE },
  { "discard", NULL, NULL, discard },
  { "keep", NULL, NULL, keep },
  { 0 },
};

const DsFeature ds_editing_feature = { commands, .clear = clear };
