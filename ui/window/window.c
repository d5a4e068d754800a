/* Holds the panes, and passes the model's signals on to the desktop. */
#include "ui/model/editor.h"
#include "ui/model/panes.h"
#include "ui/window/commands.h"
#include "ui/window/window-private.h"

#define TOAST_SECONDS 3

G_DEFINE_FINAL_TYPE (DsWindow, ds_window, ADW_TYPE_WINDOW)

/* A first picture takes the keys, unless the user is typing or taking a lesson. */
static void
on_centre (DsWindow *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  if (self->model->session->timeline && self->model->session->shown != DS_SHOWN_LESSON
      && !(focus && GTK_IS_TEXT_VIEW (focus) && self->model->editor->file->modified))
    gtk_widget_grab_focus (ds_window_get_canvas (self));
}

static void
forget_toast (DsWindow *self, AdwToast *toast)
{
  if (self->toast == toast)
    self->toast = NULL;
}

/* A toast's title is markup. */
static void
on_message (DsWindow *self, const char *text)
{
  g_autofree char *escaped = g_markup_escape_text (text, -1);
  AdwToast *toast = adw_toast_new (escaped);
  adw_toast_set_timeout (toast, TOAST_SECONDS);
  if (self->toast)
    adw_toast_dismiss (self->toast);
  self->toast = toast;
  g_signal_connect_object (toast, "dismissed", G_CALLBACK (forget_toast), self, G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast (ds_widget_find (self, "toasts"), toast);
}

static void
on_copied (DsWindow *self, const char *mime_type, GBytes *bytes)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (self));
  if (g_str_has_prefix (mime_type, "text/"))
    {
      g_autofree char *text =
          g_utf8_make_valid (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
      gdk_clipboard_set_text (clipboard, text);
      return;
    }
  g_autoptr (GdkContentProvider) content = gdk_content_provider_new_for_bytes (mime_type, bytes);
  gdk_clipboard_set_content (clipboard, content);
}

static gboolean
close_request (GtkWindow *window)
{
  ds_model_do (DS_WINDOW (window)->model, "close", NULL);
  return GDK_EVENT_STOP;
}

static void
dispose (GObject *object)
{
  DsWindow *self = DS_WINDOW (object);
  g_clear_object (&self->chooser);
  g_clear_object (&self->folder);
  G_OBJECT_CLASS (ds_window_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  DsWindow *self = DS_WINDOW (object);
  g_object_unref (self->actions);
  g_object_unref (self->model);
  G_OBJECT_CLASS (ds_window_parent_class)->finalize (object);
}

static void
size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GTK_WIDGET_CLASS (ds_window_parent_class)->size_allocate (widget, width, height, baseline);
  g_object_set (DS_WINDOW (widget)->model->panes, "width", (guint) width, NULL);
}

static void
ds_window_class_init (DsWindowClass *class)
{
  G_OBJECT_CLASS (class)->dispose = dispose;
  G_OBJECT_CLASS (class)->finalize = finalize;
  GTK_WIDGET_CLASS (class)->size_allocate = size_allocate;
  GTK_WINDOW_CLASS (class)->close_request = close_request;
}

static void
ds_window_init (DsWindow *self)
{
  gtk_widget_add_controller (GTK_WIDGET (self), ds_commands_make_keys ());
  ds_window_accept_drops (self);
}

DsWindow *
ds_window_new (DsModel *model)
{
  static const struct
  {
    const char *name;
    GCallback handler;
  } signals[] = {
    { "message", G_CALLBACK (on_message) },
    { "copied", G_CALLBACK (on_copied) },
    { "confirm", G_CALLBACK (ds_window_confirm_discarding) },
    { "conflict", G_CALLBACK (ds_window_confirm_overwriting) },
    { "closed", G_CALLBACK (gtk_window_destroy) },
  };
  DsWindow *self =
      g_object_new (DS_TYPE_WINDOW, "default-width", 1280, "default-height", 720, NULL);
  self->model = g_object_ref (model);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "dag", model->actions);
  adw_window_set_content (ADW_WINDOW (self), g_object_new (ds_pane_get_type (), "model", model,
                                                           "template", "frame", NULL));
  g_object_bind_property (model->panes, "title", self, "title", G_BINDING_SYNC_CREATE);
  ds_window_add_actions (self);
  ds_commands_describe_buttons (GTK_WIDGET (self));
  g_autoptr (GMenuModel) menu = ds_commands_make_menu ();
  gtk_menu_button_set_menu_model (ds_widget_find (self, "menu_button"), menu);
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_object (model, signals[i].name, signals[i].handler, self, G_CONNECT_SWAPPED);
  g_signal_connect_object (model->panes, "notify::centre", G_CALLBACK (on_centre), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  on_centre (self);
  return self;
}

GtkWidget *
ds_window_get_canvas (DsWindow *self)
{
  return ds_widget_find (self, "canvas");
}
