/* The real window, under real keys and clicks from xdotool. */
#include <gdk/x11/gdkx.h>

#include "tests/support/samples.h"
#include "tests/ui/driver.h"
#include "ui/canvas/canvas.h"
#include "ui/widgets/pane.h"
#include "ui/window/window.h"

G_GNUC_PRINTF (1, 2)
static void
xdotool (const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *words = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_autofree char *command = g_strconcat ("xdotool ", words, NULL);
  int status = 0;
  g_assert_true (g_spawn_command_line_sync (command, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
}

static gulong
get_xid (GtkWindow *window)
{
  return gdk_x11_surface_get_xid (gtk_native_get_surface (GTK_NATIVE (window)));
}

static void
focus (GtkWindow *window)
{
  WAIT_FOR (gtk_widget_get_mapped (GTK_WIDGET (window))
            && gtk_widget_get_width (GTK_WIDGET (window)) > 0);
  gdk_display_sync (gdk_display_get_default ());
  xdotool ("windowfocus %lu", get_xid (window));
  WAIT_FOR (gtk_window_is_active (window));
}

static DsCanvas *
show_example (Driver *self, const char *name)
{
  ACT (self, "open-example", "s", name);
  DsWindow *window = ds_window_new (self->model);
  DsCanvas *canvas = DS_CANVAS (ds_window_get_canvas (window));
  gtk_window_present (GTK_WINDOW (window));
  focus (GTK_WINDOW (window));
  WAIT_FOR (!ds_canvas_get_busy (canvas) && gtk_widget_get_width (GTK_WIDGET (canvas)) > 0);
  return canvas;
}

static GtkWindow *
get_window (DsCanvas *canvas)
{
  return GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (canvas)));
}

static gboolean
draws (DsCanvas *canvas, guint32 id)
{
  graphene_rect_t bounds;
  return !ds_canvas_get_busy (canvas) && ds_canvas_get_node_bounds (canvas, id, &bounds);
}

static GtkWindow *
find_chooser (void)
{
  GListModel *windows = gtk_window_get_toplevels ();
  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWindow) window = g_list_model_get_item (windows, i);
      if (GTK_IS_FILE_CHOOSER (window) && gtk_widget_get_visible (GTK_WIDGET (window)))
        return window;
    }
  return NULL;
}

static void
test_step_and_export (Driver *self, gconstpointer unused)
{
  DsCanvas *canvas = show_example (self, "store-merge");
  g_assert_true (draws (canvas, 8));
  xdotool ("key End");
  WAIT_FOR (self->session->position == count_steps (self) && !draws (canvas, 2)
            && draws (canvas, 0));
  xdotool ("key Home Right");
  WAIT_FOR (self->session->position == 1);
  xdotool ("key Left");
  WAIT_FOR (self->session->position == 0 && draws (canvas, 8));

  g_autofree char *path = scratch_path ("window.svg");
  xdotool ("key ctrl+e");
  WAIT_FOR (find_chooser ());
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (find_chooser ());
  gtk_file_chooser_set_current_name (chooser, path);
  WAIT_FOR (gtk_widget_get_sensitive (
      gtk_dialog_get_widget_for_response (GTK_DIALOG (chooser), GTK_RESPONSE_ACCEPT)));
  gtk_dialog_response (GTK_DIALOG (chooser), GTK_RESPONSE_ACCEPT);
  G_GNUC_END_IGNORE_DEPRECATIONS
  WAIT_FOR (strstr (self->said->str, "Saved window.svg"));
  g_autofree char *svg = read_file (path);
  assert_contains (svg, "write_magic");
  gtk_window_destroy (get_window (canvas));
}

static void
click (GtkWidget *widget, graphene_point_t at)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (widget));
  graphene_point_t point;
  double x = 0;
  double y = 0;
  g_assert_true (gtk_widget_compute_point (widget, GTK_WIDGET (window), &at, &point));
  gtk_native_get_surface_transform (GTK_NATIVE (window), &x, &y);
  xdotool ("mousemove --window %lu %d %d click 1", get_xid (window), (int) (point.x + x),
           (int) (point.y + y));
}

static void
click_node (DsCanvas *canvas, guint32 id)
{
  graphene_rect_t bounds;
  graphene_point_t centre;
  g_assert_true (ds_canvas_get_node_bounds (canvas, id, &bounds));
  graphene_rect_get_center (&bounds, &centre);
  click (GTK_WIDGET (canvas), centre);
}

static void
test_debugging (Driver *self, gconstpointer unused)
{
  DsCanvas *canvas = show_example (self, "folded-load");
  click_node (canvas, 3);
  WAIT_FOR (self->session->selected == 3);
  xdotool ("key F9 F8");
  WAIT_FOR (self->session->position > 0 && !draws (canvas, 3) && draws (canvas, 0));
  g_assert_cmpuint (get_rows (self, "breakpoints")->length, ==, 1);
  xdotool ("key x");
  WAIT_FOR (self->session->parting != DS_NOWHERE);
  xdotool ("key Home t");
  WAIT_FOR (get_rows (self, "dag_text")->length > 0 && self->session->position == 0);
  xdotool ("key ctrl+f");
  WAIT_FOR (GTK_IS_EDITABLE (gtk_window_get_focus (get_window (canvas))));
  xdotool ("type srl");
  WAIT_FOR (tells (self, "finder", "query", "srl") && get_rows (self, "finder")->length == 1);
  gtk_window_destroy (get_window (canvas));
}

static void
test_paste (Driver *self, gconstpointer unused)
{
  DsCanvas *canvas = show_example (self, "algebra");
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (canvas)),
                          "```\r\nt70: ch,glue = EntryToken\r\n```\r\n");
  xdotool ("key ctrl+v");
  WAIT_FOR (draws (canvas, 70));
  gtk_window_destroy (get_window (canvas));
}

static double
get_share (DsCanvas *canvas)
{
  GtkWidget *window = GTK_WIDGET (get_window (canvas));
  return (double) gtk_widget_get_width (GTK_WIDGET (canvas))
         * gtk_widget_get_height (GTK_WIDGET (canvas)) / gtk_widget_get_width (window)
         / gtk_widget_get_height (window);
}

static void
assert_fits (GtkWindow *window, int width, int height)
{
  GtkRequisition least;
  gtk_widget_get_preferred_size (GTK_WIDGET (window), &least, NULL);
  g_assert_cmpint (least.width, <=, width);
  g_assert_cmpint (least.height, <=, height);
}

static void
test_frame (Driver *self, gconstpointer unused)
{
  static const char *const keys[] = { "t", "shift+c", "2", "4", "ctrl+f" };
  DsCanvas *canvas = show_example (self, "algebra");
  GtkWindow *window = get_window (canvas);
  ACT (self, "open-text", "s", SAMPLE_LOG SAMPLE_LOG);
  WAIT_FOR (gtk_widget_get_width (GTK_WIDGET (canvas)) < 900);
  g_assert_true (self->model->panes->show_left && self->model->panes->show_right);
  g_assert_cmpfloat (get_share (canvas), >, 0.5);
  assert_fits (window, 800, 600);

  xdotool ("windowsize %lu 800 600", get_xid (window));
  WAIT_FOR (self->model->panes->width <= 800 && !self->model->panes->show_right);
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      gboolean is_detail = g_ascii_isdigit (keys[i][0]);
      xdotool ("key %s", keys[i]);
      WAIT_FOR (self->model->panes->show_right == is_detail
                && self->model->panes->show_left != is_detail);
      settle (self);
      assert_fits (window, 800, 600);
    }
  gtk_window_destroy (window);
}

static void
test_slider (Driver *self, gconstpointer unused)
{
  DsCanvas *canvas = show_example (self, "algebra");
  GtkWidget *slider = ds_widget_find (get_window (canvas), "slider");
  ACT (self, "open-text", "s", SAMPLE_LOG);
  click (slider, (graphene_point_t){ gtk_widget_get_width (slider) - 30, 20 });
  WAIT_FOR (self->session->position == 2);
  g_assert_cmpint (ds_trace_get_info (self->session->trace)->pass, ==, DS_PASS_LEGALIZE_TYPES);
  gtk_window_destroy (get_window (canvas));
}

/* GTK's file chooser and Mesa leak. The model's tests look for leaks of ours. */
const char *__asan_default_options (void);

const char *
__asan_default_options (void)
{
  return "detect_leaks=0";
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_setenv ("XDG_DATA_HOME", scratch_folder (), TRUE);
  gdk_set_allowed_backends ("x11");
  /* The toolkit warns of a desktop's missing services. Its criticals stay fatal. */
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL);
  if (!g_getenv ("DISPLAY"))
    {
      g_print ("1..0 # SKIP there is no X display; ./dev test makes one\n");
      return 0;
    }
  g_assert_true (ds_ui_init ());
  add_driven_test ("/step-and-export", test_step_and_export);
  add_driven_test ("/debugging", test_debugging);
  add_driven_test ("/frame", test_frame);
  add_driven_test ("/slider", test_slider);
  add_driven_test ("/paste", test_paste);
  return g_test_run ();
}
