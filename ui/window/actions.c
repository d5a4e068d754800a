/* The actions that need a widget or a display. All others are the model's. */
#include "config.h"
#include "ui/canvas/canvas.h"
#include "ui/model/editor.h"
#include "ui/window/commands.h"
#include "ui/window/window-private.h"

static gboolean
has_picture (DsWindow *self)
{
  return self->model->session->timeline != NULL;
}

static gboolean
is_editable (DsWindow *self)
{
  return self->model->editor->file->editable;
}

static gboolean
has_document (DsWindow *self)
{
  return self->model->session->document && has_picture (self);
}

static void
focus_picture (DsWindow *self)
{
  gtk_widget_grab_focus (ds_window_get_canvas (self));
}

static void
search (DsWindow *self)
{
  ds_model_do (self->model, "side-page", "s", "search");
  gtk_widget_grab_focus (ds_widget_find (self, "query"));
}

static void
edit (DsWindow *self)
{
  ds_model_do (self->model, "text-page", "s", "file");
  gtk_widget_grab_focus (ds_widget_find (self, "file"));
}

static void
show_engine (DsWindow *self)
{
  gtk_menu_button_popup (ds_widget_find (self, "engine_button"));
  gtk_widget_grab_focus (ds_widget_find (self, "triple"));
}

static void
show_shortcuts (DsWindow *self)
{
  GtkWindow *window = ds_commands_make_shortcuts_window ();
  gtk_window_set_transient_for (window, GTK_WINDOW (self));
  gtk_window_present (window);
}

static void
show_about (DsWindow *self)
{
  adw_show_about_window (GTK_WINDOW (self), "application-name", "dagscope", "application-icon",
                         DS_APPLICATION_ID, "version", DS_VERSION, "license-type",
                         GTK_LICENSE_MIT_X11, "comments",
                         "A visual debugger for LLVM's SelectionDAG combines.", NULL);
}

static gboolean
is_dark (DsWindow *self)
{
  return adw_style_manager_get_dark (adw_style_manager_get_default ());
}

static void
toggle_dark (DsWindow *self)
{
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      is_dark (self) ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                     : ADW_COLOR_SCHEME_FORCE_DARK);
}

static void
toggle_fullscreen (DsWindow *self)
{
  g_object_set (self, "fullscreened", !gtk_window_is_fullscreen (GTK_WINDOW (self)), NULL);
}

static const struct Action
{
  const char *name;
  void (*run) (DsWindow *self);
  gboolean (*is_enabled) (DsWindow *self); /* NULL for always. */
  gboolean (*is_on) (DsWindow *self);      /* NULL unless it is a switch. */
  /* With no @run, it does this to both pictures, or else opens this button's popover. */
  void (*zoom) (DsCanvas *canvas);
  const char *button;
} actions[] = {
  { "open", ds_window_choose_input },
  { "compare", ds_window_choose_rival, has_document },
  { "paste", ds_window_paste },
  { "save", ds_window_save, is_editable },
  { "save-as", ds_window_save_as, is_editable },
  { "export", ds_window_choose_export, has_picture },
  { "export-options", NULL, has_picture, .button = "export_button" },
  { "save-answers", ds_window_choose_answers },
  { "save-trace", ds_window_choose_trace, has_picture },
  { "zoom-in", NULL, has_picture, .zoom = ds_canvas_zoom_in },
  { "zoom-out", NULL, has_picture, .zoom = ds_canvas_zoom_out },
  { "zoom-reset", NULL, has_picture, .zoom = ds_canvas_zoom_reset },
  { "fit", NULL, has_picture, .zoom = ds_canvas_fit },
  { "focus-picture", focus_picture, has_picture },
  { "search", search, has_picture },
  { "edit", edit, is_editable },
  { "breakpoints", NULL, has_picture, .button = "breakpoints_button" },
  { "engine", show_engine, has_picture },
  { "fullscreen", toggle_fullscreen },
  { "shortcuts", show_shortcuts },
  { "about", show_about },
  { "dark", toggle_dark, NULL, is_dark },
};

static void
on_activate (GSimpleAction *action, GVariant *parameter, DsWindow *self)
{
  const struct Action *row = g_object_get_data (G_OBJECT (action), "row");
  if (row->run)
    row->run (self);
  else if (row->button)
    gtk_menu_button_popup (ds_widget_find (self, row->button));
  else
    {
      row->zoom (ds_widget_find (self, "canvas"));
      row->zoom (ds_widget_find (self, "other_canvas"));
    }
}

static void
update_actions (DsWindow *self)
{
  for (const struct Action *row = actions; row < actions + G_N_ELEMENTS (actions); row++)
    {
      GSimpleAction *action =
          G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), row->name));
      g_simple_action_set_enabled (action, !row->is_enabled || row->is_enabled (self));
      if (row->is_on)
        g_simple_action_set_state (action, g_variant_new_boolean (row->is_on (self)));
    }
}

static void
add_property_action (DsWindow *self, const char *name, gpointer object, const char *property)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (name, object, property);
  g_action_map_add_action (G_ACTION_MAP (self->actions), G_ACTION (action));
}

void
ds_window_add_actions (DsWindow *self)
{
  self->actions = g_simple_action_group_new ();
  for (const struct Action *row = actions; row < actions + G_N_ELEMENTS (actions); row++)
    {
      g_autoptr (GSimpleAction) action =
          row->is_on ? g_simple_action_new_stateful (row->name, NULL, g_variant_new_boolean (FALSE))
                     : g_simple_action_new (row->name, NULL);
      g_object_set_data (G_OBJECT (action), "row", (gpointer) row);
      g_signal_connect_object (action, "activate", G_CALLBACK (on_activate), self, 0);
      g_action_map_add_action (G_ACTION_MAP (self->actions), G_ACTION (action));
    }
  add_property_action (self, "show-legend", ds_window_get_canvas (self), "show-legend");
  add_property_action (self, "show-minimap", ds_window_get_canvas (self), "show-minimap");
  gtk_widget_insert_action_group (GTK_WIDGET (self), "win", G_ACTION_GROUP (self->actions));
  gpointer sources[] = { adw_style_manager_get_default (), self->model->session,
                         self->model->editor->file };
  for (guint i = 0; i < G_N_ELEMENTS (sources); i++)
    g_signal_connect_object (sources[i], "notify", G_CALLBACK (update_actions), self,
                             G_CONNECT_SWAPPED);
  update_actions (self);
}
