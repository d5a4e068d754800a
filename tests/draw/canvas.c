/* The canvas in the real window, at 1280×720. An argument names other C to step through. */
#include "config.h"
#include "core/draw/scene/card.h"
#include "tests/ui/driver.h"
#include "ui/canvas/canvas.h"
#include "ui/model/flow.h"
#include "ui/window/window.h"

#define LEAST_TEXT_PIXELS 11

static const char *source_path;

static void
wait_for_picture (DsCanvas *canvas)
{
  WAIT_FOR (gtk_widget_get_width (GTK_WIDGET (canvas)) > 0 && !ds_canvas_get_busy (canvas));
}

static DsCanvas *
show (Driver *self)
{
  DsWindow *window = ds_window_new (self->model);
  DsCanvas *canvas = DS_CANVAS (ds_window_get_canvas (window));
  gtk_window_set_default_size (GTK_WINDOW (window), 1280, 720);
  gtk_window_present (GTK_WINDOW (window));
  wait_for_picture (canvas);
  return canvas;
}

static void
close_window (DsCanvas *canvas)
{
  gtk_window_destroy (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (canvas))));
}

static gboolean
is_in_view (DsCanvas *canvas, guint32 id)
{
  GtkWidget *widget = GTK_WIDGET (canvas);
  graphene_rect_t bounds;
  return ds_canvas_get_node_bounds (canvas, id, &bounds)
         && graphene_rect_contains_rect (&GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (widget),
                                                              gtk_widget_get_height (widget)),
                                         &bounds);
}

static void
assert_legible (DsCanvas *canvas)
{
  double zoom = 0;
  wait_for_picture (canvas);
  g_object_get (canvas, "zoom", &zoom, NULL);
  g_assert_cmpfloat (zoom * DS_CARD_SMALL_SIZE, >=, LEAST_TEXT_PIXELS);
}

/* Of a step that replaces a node, the replacement is in view. */
static void
assert_shows_step (Driver *self, DsCanvas *canvas)
{
  const DsStep *step = ds_session_get_step (self->session);
  const DsChange *change = step ? ds_delta_find (step->delta, step->replacement) : NULL;
  if (change && !change->before)
    g_assert_true (is_in_view (canvas, step->replacement));
}

static void
step_through (Driver *self, const char *engine)
{
  if (!DS_HAVE_LLVM)
    {
      g_test_skip ("this build cannot open C");
      return;
    }
  ACT (self, "open", "^ay",
       source_path ? source_path
                   : g_test_get_filename (G_TEST_DIST, "draw/samples/everyday.c", NULL));
  ACT (self, "engine", "s", engine);
  DsCanvas *canvas = show (self);
  guint n_steps = 0;
  for (guint block = 0; block < ds_document_get_n_blocks (self->session->document); block++)
    {
      ACT (self, "show-block", "u", block);
      g_assert_cmpuint (self->session->block, ==, block);
      g_assert_cmpint (ds_trace_get_info (self->session->trace)->engine == DS_ENGINE_LLVM, ==,
                       g_str_equal (engine, "llvm"));
      assert_legible (canvas);
      for (guint position = 1; position <= count_steps (self); position++, n_steps++)
        {
          ds_model_do (self->model, "go-to", "u", position);
          assert_legible (canvas);
          assert_shows_step (self, canvas);
        }
    }
  g_assert_cmpuint (n_steps, >, 5);
  g_test_message ("%u steps", n_steps);
  close_window (canvas);
}

static void
test_legible (Driver *self, gconstpointer unused)
{
  step_through (self, "dagscope");
}

static void
test_legible_recording (Driver *self, gconstpointer unused)
{
  step_through (self, "llvm");
}

static float
get_top (DsCanvas *canvas, guint32 id)
{
  graphene_rect_t bounds;
  wait_for_picture (canvas);
  g_assert_true (ds_canvas_get_node_bounds (canvas, id, &bounds));
  return bounds.origin.y;
}

static void
test_selection_opens (Driver *self, gconstpointer unused)
{
  ACT (self, "open-text", "s",
       "t0: ch,glue = EntryToken\n"
       "t1: i64,ch = CopyFromReg t0, Register:i64 %0\n"
       "t2: i64 = add t1, Constant:i64<3>\n"
       "t3: ch = store<(store (s64))> t0, t1, t2, undef:i64\n");
  DsCanvas *canvas = show (self);
  g_assert_cmpfloat (get_top (canvas, 2), ==, get_top (canvas, 3));
  ACT (self, "select", "u", 2);
  g_assert_cmpfloat (get_top (canvas, 2), <, get_top (canvas, 3));
  ACT (self, "select", "u", DS_NO_ID);
  g_assert_cmpfloat (get_top (canvas, 2), ==, get_top (canvas, 3));
  close_window (canvas);
}

static void
test_step_holds_still (Driver *self, gconstpointer unused)
{
  ACT (self, "open-text", "s",
       "t0: ch,glue = EntryToken\n"
       "t1: i32,ch = CopyFromReg t0, Register:i32 %0\n"
       "t2: i32 = add t1, Constant:i32<3>\n"
       "t3: i32 = add t2, Constant:i32<4>\n"
       "t4: ch = CopyToReg t0, Register:i32 %1, t3\n");
  DsCanvas *canvas = show (self);
  ACT (self, "go-to", "u", 1);
  ACT (self, "beat", "s", "before");
  const DsStep *step = ds_session_get_step (self->session);
  float before = get_top (canvas, step->node);
  ACT (self, "beat", "s", "after");
  g_assert_cmpfloat_with_epsilon (get_top (canvas, step->replacement), before, 1);
  close_window (canvas);
}

static void
test_value_crosses_blocks (Driver *self, gconstpointer unused)
{
  if (!DS_HAVE_LLVM)
    {
      g_test_skip ("this build cannot open IR");
      return;
    }
  g_autofree char *path = scratch_file ("flow.ll", "define i32 @f(i32 %x, i1 %c, ptr %p) {\n"
                                                   "entry:\n"
                                                   "  %y = udiv i32 %x, 3\n"
                                                   "  store volatile i32 %y, ptr %p\n"
                                                   "  br i1 %c, label %then, label %else\n"
                                                   "then:\n"
                                                   "  store volatile i32 %y, ptr null\n"
                                                   "  ret i32 1\n"
                                                   "else:\n"
                                                   "  ret i32 %y\n"
                                                   "}\n");
  const DsFlowPart *flow = self->model->flow;
  ACT (self, "open", "^ay", path);
  ACT (self, "enter-block", "u", 2);
  g_assert_cmpuint (flow->map->boxes->len, ==, 3);
  g_assert_cmpuint (flow->map->curves->len, ==, 2);
  g_assert_cmpint (
      ds_flow_map_pick (flow->map, ds_rect_centre (g_array_index (flow->map->boxes, DsRect, 1))),
      ==, 1);
  g_assert_cmpuint (self->session->block, ==, 2);

  DsCrossing read = g_array_index (ds_flow_block (flow->map->flow, 2)->crossings, DsCrossing, 0);
  ACT (self, "select", "u", read.node);
  ACT (self, "follow-value", NULL);
  g_assert_cmpuint (self->session->block, ==, 0);
  g_assert_cmpint (ds_session_get_selected (self->session)->op, ==, DS_OP_COPY_TO_REG);
  g_assert_cmpstr (flow->value.name, ==, read.name);
  ACT (self, "show-flow", NULL);
  g_assert_null (flow->map);
}

/* GTK and Mesa leak. The tests of the scenes look for leaks of ours. */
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
  gdk_set_allowed_backends ("x11");
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL);
  if (!g_getenv ("DISPLAY"))
    {
      g_print ("1..0 # SKIP there is no X display; ./dev test makes one\n");
      return 0;
    }
  g_assert_true (ds_ui_init ());
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
  source_path = argc > 1 ? argv[1] : NULL;
  add_driven_test ("/legible", test_legible);
  add_driven_test ("/legible-recording", test_legible_recording);
  add_driven_test ("/selection-opens", test_selection_opens);
  add_driven_test ("/step-holds-still", test_step_holds_still);
  add_driven_test ("/value-crosses-blocks", test_value_crosses_blocks);
  return g_test_run ();
}
