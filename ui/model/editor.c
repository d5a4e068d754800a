#include "ui/model/editor.h"

#include "core/base/output.h"
#include "ui/model/opener.h"
#include "ui/model/tutor.h"

/* In milliseconds: how long typing, or writing to the file, must pause before it is read. */
#define TYPING_PAUSE 300
#define WRITING_PAUSE 150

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

static gboolean
has_changed_on_disk (DsEditor *self)
{
  g_autofree char *etag = get_etag (self->path);
  return self->is_stale || (etag && g_strcmp0 (etag, self->etag) != 0);
}

static void
apply_edit (DsEditor *self)
{
  DsModel *model = self->part.model;
  if (model->tutor->play)
    ds_tutor_grade (model->tutor, self->file->text);
  else
    ds_opener_load_text (model->opener, self->file->name, self->file->text,
                         ds_opener_get_options (model->opener), DS_OPEN_EDIT);
}

void
ds_editor_drop_pending (DsEditor *self)
{
  ds_part_stop_waiting (self, G_CALLBACK (apply_edit));
}

static void
reload (DsEditor *self)
{
  DsModel *model = self->part.model;
  /* Until the new text is here, the one in the editor must not pass for the file's. */
  g_object_set (self, "is-stale", self->file->modified && has_changed_on_disk (self), NULL);
  DS_REPLACE (self->etag, get_etag (self->path), g_free);
  ds_editor_drop_pending (self);
  if (model->tutor->play)
    ds_tutor_grade (model->tutor, NULL);
  else
    ds_opener_load (model->opener,
                    ds_document_new_for_path (self->path, ds_opener_get_options (model->opener)),
                    DS_OPEN_RELOAD);
}

static void
look_at_disk (DsEditor *self)
{
  if (!has_changed_on_disk (self))
    return;
  if (self->part.model->opener->loading || self->n_saving > 0)
    ds_part_wait (self, G_CALLBACK (look_at_disk), WRITING_PAUSE);
  else if (self->file->modified)
    g_object_set (self, "is-stale", TRUE, NULL);
  else
    reload (self);
}

static void
on_file_changed (DsEditor *self)
{
  ds_part_wait (self, G_CALLBACK (look_at_disk), WRITING_PAUSE);
}

static void
clear (DsEditor *self)
{
  if (self->monitor)
    g_file_monitor_cancel (self->monitor);
  g_clear_object (&self->monitor);
  g_clear_pointer (&self->etag, g_free);
  g_clear_pointer (&self->path, g_free);
}

static void
watch (DsEditor *self, const char *path)
{
  clear (self);
  ds_part_stop_waiting (self, G_CALLBACK (look_at_disk));
  self->path = g_strdup (path);
  if (!path || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return;
  ds_output_protect (path);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  self->etag = get_etag (path);
  self->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (on_file_changed), self,
                             G_CONNECT_SWAPPED);
}

void
ds_editor_set_file (DsEditor *self, const char *name, const char *path, const char *text,
                    gboolean editable)
{
  if (g_strcmp0 (path, self->path) != 0 || self->is_stale)
    watch (self, path);
  ds_editor_drop_pending (self);
  ds_buffer_set (self->file, name, text);
  g_object_set (self->file, "editable", editable && text, NULL);
  g_object_set (self, "is-stale", FALSE, NULL);
  g_object_notify (G_OBJECT (self), "file");
}

static void
edit (DsEditor *self, GVariant *parameter)
{
  const char *text;
  g_variant_get (parameter, "(&su)", &text, &self->line);
  if (g_str_equal (text, self->file->text))
    return;
  self->n_edits++;
  g_object_set (self->file, "text", text, "modified", TRUE, NULL);
  ds_part_wait (self, G_CALLBACK (apply_edit), TYPING_PAUSE);
}

typedef struct
{
  const char *name; /* Of the text, which may be gone by the time that it is saved. */
  char *path;
  gboolean moves;
  char *text;
  GError *error;
} Saving;

static void
write_text (Saving *self)
{
  (self->moves ? ds_output_write : ds_output_save) (self->path, self->text, -1, &self->error);
}

static void
finish_saving (DsEditor *self, Saving *saving)
{
  DsBuffer *file = self->file;
  self->n_saving--;
  if (saving->error)
    g_object_set (self->part.session, "problem", saving->error->message, NULL);
  else if (saving->name == file->name)
    {
      watch (self, saving->path);
      g_object_set (file, "modified", g_strcmp0 (saving->text, file->text) != 0, NULL);
      g_object_set (self, "is-stale", FALSE, NULL);
      /* The nodes' locations name the file. */
      if (saving->moves)
        ds_buffer_set_name (file, saving->path);
      if (saving->moves || self->part.model->tutor->play)
        apply_edit (self);
      g_object_notify (G_OBJECT (self), "file");
    }
  ds_model_release (self->part.model, !file->modified);
}

static void
clear_saving (Saving *self)
{
  g_free (self->path);
  g_free (self->text);
  g_clear_error (&self->error);
}

static void
save_to (DsEditor *self, const char *path)
{
  static const DsJobClass job = DS_JOB (write_text, finish_saving, clear_saving, .writes = TRUE);
  g_autoptr (GFile) to = g_file_new_for_path (path);
  g_autoptr (GFile) from = self->path ? g_file_new_for_path (self->path) : NULL;
  self->n_saving++;
  ds_part_start (self, &job,
                 DS_NEW (Saving, self->file->name, g_strdup (path),
                         .moves = !from || !g_file_equal (from, to),
                         .text = g_strdup (self->file->text)));
}

static void
overwrite (DsEditor *self)
{
  save_to (self, self->path);
}

static void
save (DsEditor *self)
{
  if (self->n_saving == 0 && has_changed_on_disk (self))
    g_signal_emit_by_name (self->part.model, "conflict");
  else
    overwrite (self);
}

static void
save_as (DsEditor *self, GVariant *path)
{
  save_to (self, g_variant_get_bytestring (path));
}

static void
discard (DsEditor *self)
{
  ds_model_release (self->part.model, TRUE);
}

static void
keep (DsEditor *self)
{
  ds_model_release (self->part.model, FALSE);
}

static gboolean
is_editable (DsEditor *self)
{
  return self->file->editable;
}

static gboolean
can_save (DsEditor *self)
{
  return self->file->editable && self->path;
}

static gboolean
is_on_disk (DsEditor *self)
{
  return self->monitor != NULL;
}

static void
start (DsEditor *self)
{
  self->file = ds_buffer_new ();
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsEditor, file),
  DS_PROPERTY (DsEditor, is_stale),
  { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("edit", edit, is_editable, "(su)"), /* The whole text, and the cursor's line. */
  DS_ACTION ("save", save, can_save),
  DS_ACTION ("overwrite", overwrite, can_save),
  DS_ACTION ("save-as", save_as, is_editable, "ay"),
  DS_ACTION ("reload", reload, is_on_disk, .discards_edits = TRUE),
  DS_ACTION ("discard", discard, NULL),
  DS_ACTION ("keep", keep, NULL),
  { 0 },
};

DS_DEFINE_PART (DsEditor, editor, properties, actions, start, clear);
