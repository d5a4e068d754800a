/* Lays the panes out, and passes the view-model's signals on to the desktop. */
#include "ui/window/commands.h"
#include "ui/window/window-private.h"

/* The widths of the left column, by what it holds. */
#define LIST_WIDTH 260
#define TEXT_WIDTH 400
/* The height of the sidebar, when it shares the column with a text. */
#define LIST_HEIGHT 230
#define LESSON_HEIGHT 400
#define TOAST_SECONDS 3

G_DEFINE_FINAL_TYPE (DsWindow, ds_window, ADW_TYPE_WINDOW)

static char *
get_title (const DsViewState *state)
{
  if (state->play)
    return g_utf8_make_valid (state->play->lesson->title, -1);
  return state->file.name ? g_filename_display_basename (state->file.name) : g_strdup ("dagscope");
}

static void
update_title (DsWindow *self, const DsViewState *state)
{
  const DsTraceInfo *info = state->trace ? ds_trace_get_info (state->trace) : NULL;
  g_autofree char *name = get_title (state);
  g_autofree char *title = g_strconcat (state->file.modified ? "• " : "", name, NULL);
  g_autofree char *subtitle = g_utf8_make_valid (info && !state->play ? info->title : "", -1);
  gtk_window_set_title (GTK_WINDOW (self), title);
  adw_window_title_set_title (self->title, title);
  adw_window_title_set_subtitle (self->title, subtitle);
  gtk_widget_set_visible (GTK_WIDGET (self->engine_button), info != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->export_button), info != NULL);
  if (!info)
    return;
  g_autofree char *engine =
      g_strdup_printf ("%s%s · %s", ds_target_get_name (info->target),
                       info->target_is_guess ? "?" : "", ds_level_name (info->level));
  if (g_strcmp0 (engine, gtk_menu_button_get_label (self->engine_button)) != 0)
    gtk_menu_button_set_label (self->engine_button, engine);
}

static void
update_left (DsWindow *self, const DsViewState *state)
{
  const char *page = ds_view_model_get_choice (self->model, "side-page");
  gboolean has_side = !g_str_equal (page, "none");
  gboolean has_text = !g_str_equal (ds_view_model_get_choice (self->model, "text-page"), "none");
  gtk_widget_set_visible (self->runs_tab, !state->play);
  gtk_widget_set_visible (self->lesson_tab, state->play != NULL);
  if (has_side)
    gtk_stack_set_visible_child_name (self->side_pages, page);
  if (has_side && has_text
      && !(gtk_widget_get_visible (self->side)
           && gtk_widget_get_visible (GTK_WIDGET (self->texts))))
    gtk_paned_set_position (self->left, state->play ? LESSON_HEIGHT : LIST_HEIGHT);
  gtk_widget_set_visible (self->side, has_side);
  gtk_widget_set_visible (GTK_WIDGET (self->texts), has_text);
  gtk_widget_set_visible (GTK_WIDGET (self->left), has_side || has_text);

  int width = has_text || state->play ? TEXT_WIDTH : LIST_WIDTH;
  if (width != self->side_width)
    gtk_paned_set_position (self->outer, width);
  self->side_width = width;
}

static void
update_centre (DsWindow *self, const DsViewState *state)
{
  gboolean is_empty = !state->document && !state->play && !state->file.text && !state->loading;
  const char *page = state->trace ? "picture" : is_empty ? "welcome" : "blank";
  gboolean is_new = g_strcmp0 (page, gtk_stack_get_visible_child_name (self->centre)) != 0;
  gtk_stack_set_visible_child_name (self->centre, page);
  gtk_widget_set_visible (self->right,
                          state->trace && ds_view_model_get_flag (self->model, "show-details"));
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  if (is_new && state->trace && !(focus && GTK_IS_TEXT_VIEW (focus) && state->file.modified))
    gtk_widget_grab_focus (ds_window_get_canvas (self));
}

static void
on_changed (DsWindow *self, DsChanges changes)
{
  const DsViewState *state = ds_view_model_get_state (self->model);
  update_title (self, state);
  update_left (self, state);
  update_centre (self, state);
  ds_window_update_actions (self);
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
  adw_toast_overlay_add_toast (self->toasts, toast);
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
  ds_view_model_do (DS_WINDOW (window)->model, "close", NULL);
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
ds_window_class_init (DsWindowClass *class)
{
  G_OBJECT_CLASS (class)->dispose = dispose;
  G_OBJECT_CLASS (class)->finalize = finalize;
  GTK_WINDOW_CLASS (class)->close_request = close_request;
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (class),
                                               DS_UI_PREFIX "window/window.ui");
  DS_BIND (class, DsWindow, toasts);
  DS_BIND (class, DsWindow, title);
  DS_BIND (class, DsWindow, menu_button);
  DS_BIND (class, DsWindow, engine_button);
  DS_BIND (class, DsWindow, export_button);
  DS_BIND (class, DsWindow, targets);
  DS_BIND (class, DsWindow, outer);
  DS_BIND (class, DsWindow, left);
  DS_BIND (class, DsWindow, side);
  DS_BIND (class, DsWindow, side_pages);
  DS_BIND (class, DsWindow, runs_tab);
  DS_BIND (class, DsWindow, lesson_tab);
  DS_BIND (class, DsWindow, centre);
  DS_BIND (class, DsWindow, right);
  DS_BIND (class, DsWindow, search);
  DS_BIND (class, DsWindow, texts);
  DS_BIND (class, DsWindow, picture);
  DS_BIND (class, DsWindow, transport);
}

static void
ds_window_init (DsWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (const char *const *name = ds_target_list (); *name; name++)
    {
      /* An underscore in a menu's label would mark a mnemonic. */
      g_autoptr (GString) label = g_string_new (*name);
      g_string_replace (label, "_", "__", 0);
      g_autofree char *action = g_strconcat ("dag.target::", *name, NULL);
      g_menu_append (self->targets, label->str, action);
    }
  g_autoptr (GMenuModel) menu = ds_commands_make_menu ();
  gtk_menu_button_set_menu_model (self->menu_button, menu);
  gtk_widget_add_controller (GTK_WIDGET (self), ds_commands_make_keys ());
  ds_window_accept_drops (self);
  ds_window_add_actions (self);
}

DsWindow *
ds_window_new (DsViewModel *model)
{
  static const struct
  {
    const char *name;
    GCallback handler;
  } signals[] = {
    { "changed", G_CALLBACK (on_changed) },        { "message", G_CALLBACK (on_message) },
    { "copied", G_CALLBACK (on_copied) },          { "confirm", G_CALLBACK (ds_window_confirm) },
    { "closed", G_CALLBACK (gtk_window_destroy) },
  };
  DsWindow *self = g_object_new (DS_TYPE_WINDOW, NULL);
  self->model = g_object_ref (model);
  ds_panes_use_model (GTK_ROOT (self), model);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "dag", ds_view_model_get_actions (model));
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_object (model, signals[i].name, signals[i].handler, self, G_CONNECT_SWAPPED);
  on_changed (self, DS_CHANGED_ALL);
  return self;
}

GtkWidget *
ds_window_get_canvas (DsWindow *self)
{
  return ds_picture_pane_get_canvas (self->picture);
}
