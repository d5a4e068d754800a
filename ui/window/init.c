/* Readies the toolkit, the style sheet and the types that templates name. */
#include <gtksourceview/gtksource.h>

#include "config.h"
#include "ui/canvas/canvas.h"
#include "ui/model/buffer.h"
#include "ui/model/rows.h"
#include "ui/widgets/choices.h"
#include "ui/widgets/code-view.h"
#include "ui/widgets/list-view.h"
#include "ui/widgets/slider.h"
#include "ui/window/window-private.h"

static GType (*const types[]) (void) = {
  ds_buffer_get_type,    ds_canvas_get_type, ds_choices_get_type, ds_code_view_get_type,
  ds_list_view_get_type, ds_pane_get_type,   ds_row_get_type,     ds_slider_get_type,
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
