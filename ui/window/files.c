/* The ways in and out that need the desktop: choosers, the clipboard, drops, and the questions
 * before work is lost. */
#include "core/lesson/workbook.h"
#include "ui/model/editor.h"
#include "ui/model/exporter.h"
#include "ui/window/window-private.h"

static void
on_chosen (GtkFileChooser *chooser, int response, DsWindow *self)
{
  g_autoptr (GtkFileChooserNative) done = g_steal_pointer (&self->chooser);
  g_autoptr (GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL;
  const char *path = file ? g_file_peek_path (file) : NULL;
  if (!path)
    {
      ds_model_do (self->model, "keep", NULL);
      return;
    }
  g_clear_object (&self->folder);
  self->folder = g_file_get_parent (file);
  ds_model_do (self->model, g_object_get_data (G_OBJECT (done), "action"), "^ay", path);
}

/* @name: (nullable): what to call a new file. NULL chooses one that exists. */
static void
choose (DsWindow *self, const char *title, const char *action, const char *name)
{
  if (self->chooser)
    return;
  self->chooser = gtk_file_chooser_native_new (
      title, GTK_WINDOW (self), name ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN,
      NULL, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (self->chooser);
  g_autoptr (GFile) here = g_file_new_for_path (".");
  gtk_file_chooser_set_current_folder (chooser, self->folder ? self->folder : here, NULL);
  if (name)
    gtk_file_chooser_set_current_name (chooser, name);
  g_object_set_data (G_OBJECT (chooser), "action", (gpointer) action);
  g_signal_connect_object (chooser, "response", G_CALLBACK (on_chosen), self, 0);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
ds_window_choose_input (DsWindow *self)
{
  choose (self, "Open a Dump, Log, Trace, Lesson, C, C++ or IR", "open", NULL);
}

void
ds_window_choose_rival (DsWindow *self)
{
  choose (self, "Compare With", "compare-with", NULL);
}

void
ds_window_choose_export (DsWindow *self)
{
  g_autofree char *name = ds_exporter_suggest_name (self->model->exporter, FALSE);
  choose (self, "Export a Picture", "export", name);
}

void
ds_window_choose_trace (DsWindow *self)
{
  g_autofree char *name = ds_exporter_suggest_name (self->model->exporter, TRUE);
  choose (self, "Save the Trace", "save-trace", name);
}

void
ds_window_choose_answers (DsWindow *self)
{
  g_autofree char *name = g_strconcat (g_get_user_name (), DS_WORKBOOK_SUFFIX, NULL);
  choose (self, "Save My Answers", "save-answers", name);
}

void
ds_window_save_as (DsWindow *self)
{
  g_autofree char *name = g_filename_display_basename (self->model->editor->file->name);
  choose (self, "Save As", "save-as", name);
}

void
ds_window_save (DsWindow *self)
{
  if (self->model->editor->path)
    ds_model_do (self->model, "save", NULL);
  else
    ds_window_save_as (self);
}

static void
on_confirmed (DsWindow *self, const char *response)
{
  if (g_str_equal (response, "save"))
    ds_window_save (self);
  else if (g_str_equal (response, "save-as"))
    ds_window_save_as (self);
  else
    ds_model_do (self->model, response, NULL);
}

/* Each response is an action and its label: first one that loses work, then the default. */
static void
ask (DsWindow *self, const char *heading, const char *predicate, const char *const responses[4])
{
  g_autofree char *name = g_filename_display_basename (self->model->editor->file->name);
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self), heading, NULL));
  adw_message_dialog_format_body (dialog, "“%s” %s", name, predicate);
  adw_message_dialog_add_responses (dialog, "keep", "_Cancel", responses[0], responses[1],
                                    responses[2], responses[3], NULL);
  adw_message_dialog_set_response_appearance (dialog, responses[0], ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, responses[2], ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, responses[2]);
  adw_message_dialog_set_close_response (dialog, "keep");
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_confirmed), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
ds_window_confirm_discarding (DsWindow *self)
{
  ask (self, "Save your edits?", "has edits that are not saved.",
       (const char *[]){ "discard", "_Discard", "save", "_Save" });
}

void
ds_window_confirm_overwriting (DsWindow *self)
{
  ask (self, "Replace the changes on disk?", "was changed by another program since it was read.",
       (const char *[]){ "overwrite", "_Replace", "save-as", "Save _As…" });
}

static gboolean
open_value (DsModel *model, const GValue *value)
{
  if (G_VALUE_HOLDS_STRING (value) && g_value_get_string (value))
    {
      g_autofree char *text = g_utf8_make_valid (g_value_get_string (value), -1);
      ds_model_do (model, "open-text", "s", text);
      return TRUE;
    }
  GFile *file = G_VALUE_HOLDS (value, G_TYPE_FILE) ? g_value_get_object (value) : NULL;
  const char *path = file ? g_file_peek_path (file) : NULL;
  if (path)
    ds_model_do (model, "open", "^ay", path);
  return path != NULL;
}

static void
on_pasted (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (DsModel) model = data;
  const GValue *value = gdk_clipboard_read_value_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  if (!value || !open_value (model, value))
    g_signal_emit_by_name (model, "message", "The clipboard holds no text.");
}

void
ds_window_paste (DsWindow *self)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (self));
  gboolean has_file =
      gdk_content_formats_contain_gtype (gdk_clipboard_get_formats (clipboard), G_TYPE_FILE);
  gdk_clipboard_read_value_async (clipboard, has_file ? G_TYPE_FILE : G_TYPE_STRING,
                                  G_PRIORITY_DEFAULT, NULL, on_pasted, g_object_ref (self->model));
}

static gboolean
on_dropped (DsWindow *self, const GValue *value)
{
  return open_value (self->model, value);
}

void
ds_window_accept_drops (DsWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new (G_TYPE_INVALID, GDK_ACTION_COPY);
  gtk_drop_target_set_gtypes (target, (GType[]){ G_TYPE_FILE, G_TYPE_STRING }, 2);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_dropped), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}
