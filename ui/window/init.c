/* Readies the toolkit, the style sheet and the types that templates name. */
#include <gtksourceview/gtksource.h>

#include "config.h"
#include "ui/widgets/code-view.h"
#include "ui/widgets/row-list.h"
#include "ui/window/window-private.h"

static GType (*const types[]) (void) = {
  ds_breakpoints_pane_get_type, ds_code_view_get_type,    ds_combines_pane_get_type,
  ds_details_pane_get_type,     ds_export_pane_get_type,  ds_lesson_pane_get_type,
  ds_listing_pane_get_type,     ds_notices_pane_get_type, ds_picture_pane_get_type,
  ds_progress_pane_get_type,    ds_row_list_get_type,     ds_runs_pane_get_type,
  ds_search_pane_get_type,      ds_steps_pane_get_type,   ds_texts_pane_get_type,
  ds_transport_pane_get_type,   ds_values_pane_get_type,  ds_welcome_pane_get_type,
};

gboolean
ds_ui_init (void)
{
  /* A locale's decimal comma must not reach dumps, DOT or SVG. */
  gtk_disable_setlocale ();
  if (!gtk_init_check ())
    return FALSE;
  adw_init ();
  gtk_source_init ();
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    g_type_ensure (types[i]());

  GdkDisplay *display = gdk_display_get_default ();
  g_autoptr (GtkCssProvider) css = gtk_css_provider_new ();
  gtk_css_provider_load_from_resource (css, DS_UI_PREFIX "style.css");
  gtk_style_context_add_provider_for_display (display, GTK_STYLE_PROVIDER (css),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  gtk_icon_theme_add_resource_path (gtk_icon_theme_get_for_display (display), DS_UI_PREFIX "icons");
  gtk_window_set_default_icon_name (DS_APPLICATION_ID);
  return TRUE;
}
