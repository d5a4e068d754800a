#include "ui/widgets/slider.h"

#include <math.h>

#include "ui/model/comparer.h"
#include "ui/model/verdicts.h"
#include "ui/widgets/pane.h"

/* In pixels. */
#define HEIGHT 34
#define MIN_WIDTH 160
#define MARGIN 12
#define GAP 6
#define TRACK 5.0
#define KNOB 7.5
#define MIN_TICK_DISTANCE 7
#define LABELLED_TRACK_Y 24

struct _DsSlider
{
  GtkWidget parent_instance;
  DsModel *model;
};

G_DEFINE_FINAL_TYPE (DsSlider, ds_slider, GTK_TYPE_WIDGET)

typedef struct
{
  PangoLayout *label;
  guint first; /* The position before its first step. */
  guint n_steps;
  double x;
  double width;
} Segment;

static void
clear_segment (gpointer segment)
{
  g_object_unref (((Segment *) segment)->label);
}

static GArray *
list_segments (DsSlider *self)
{
  const DsSession *session = self->model->session;
  GArray *segments = g_array_new (FALSE, FALSE, sizeof (Segment));
  g_array_set_clear_func (segments, clear_segment);
  for (guint pass = 0, first = 0; first < session->limit; pass++)
    {
      const DsTrace *trace = ds_timeline_get_pass (session->timeline, pass);
      guint n_steps = MIN (ds_trace_get_n_steps (trace), session->limit - first);
      if (n_steps == 0)
        continue;
      Segment segment = { gtk_widget_create_pango_layout (
                              GTK_WIDGET (self), ds_pass_title (ds_trace_get_info (trace)->pass)),
                          first, n_steps };
      g_array_append_val (segments, segment);
      first += n_steps;
    }
  return segments;
}

/* Each gets room for its label, if there is so much, and the rest by its number of steps. */
static GArray *
lay_out (DsSlider *self)
{
  GArray *segments = list_segments (self);
  Segment *all = (Segment *) segments->data;
  double room =
      gtk_widget_get_width (GTK_WIDGET (self)) - 2.0 * MARGIN - GAP * (segments->len - 1.0);
  double labels = 0;
  for (guint i = 0; i < segments->len; i++)
    {
      int width;
      pango_layout_get_pixel_size (all[i].label, &width, NULL);
      all[i].width = width + GAP;
      labels += all[i].width;
    }
  double x = MARGIN;
  for (guint i = 0; i < segments->len; i++)
    {
      all[i].x = x;
      all[i].width = all[i].width * MIN (1, room / labels)
                     + MAX (room - labels, 0) * all[i].n_steps / self->model->session->limit;
      x += all[i].width + GAP;
    }
  return segments;
}

static double
get_x (const Segment *segment, guint position)
{
  guint local =
      CLAMP (position, segment->first, segment->first + segment->n_steps) - segment->first;
  return segment->x + segment->width * local / segment->n_steps;
}

static void
use_colour (DsSlider *self, cairo_t *cr, const char *name, double alpha)
{
  GdkRGBA colour;
  gtk_style_context_lookup_color (gtk_widget_get_style_context (GTK_WIDGET (self)), name, &colour);
  cairo_set_source_rgba (cr, colour.red, colour.green, colour.blue, colour.alpha * alpha);
}

static void
draw_track (cairo_t *cr, double from, double to)
{
  cairo_move_to (cr, from + TRACK / 2, 0);
  cairo_line_to (cr, MAX (to - TRACK / 2, from + TRACK / 2), 0);
  cairo_stroke (cr);
}

static void
draw_dot (cairo_t *cr, double x, double radius)
{
  cairo_arc (cr, x, 0, radius, 0, 2 * G_PI);
  cairo_fill (cr);
}

static guint
find_parting (const DsModel *model)
{
  const DsAlignment *alignment = model->comparer->alignment;
  if (!alignment || alignment->parting != DS_PARTING_AT_STEP)
    return model->session->parting;
  guint shared = ds_timeline_count_steps (
      alignment->timelines[0], ds_alignment_get_row (alignment, alignment->shared)->at[0]);
  return MIN (shared + 1, model->session->limit);
}

static void
draw_segment (DsSlider *self, cairo_t *cr, const Segment *segment)
{
  const DsSession *session = self->model->session;
  use_colour (self, cr, "window_fg_color", 0.18);
  draw_track (cr, segment->x, segment->x + segment->width);
  use_colour (self, cr, "accent_bg_color", 1);
  if (session->position > segment->first)
    draw_track (cr, segment->x, get_x (segment, session->position));

  guint parting = find_parting (self->model);
  guint last = segment->first + segment->n_steps;
  use_colour (self, cr, "window_bg_color", 0.9);
  for (guint i = segment->first + 1;
       i < last && segment->width / segment->n_steps >= MIN_TICK_DISTANCE; i++)
    cairo_rectangle (cr, round (get_x (segment, i)), -TRACK, 1, 2 * TRACK);
  cairo_fill (cr);
  for (guint i = segment->first + 1;
       i <= last && session->limit == ds_timeline_get_n_steps (session->timeline); i++)
    if (i == parting || ds_verdicts_is_wrong (self->model->verdicts, i))
      {
        use_colour (self, cr, i == parting ? "warning_bg_color" : "error_bg_color", 1);
        draw_dot (cr, get_x (segment, i), TRACK);
      }
}

static void
draw_label (DsSlider *self, cairo_t *cr, const Segment *segment, gboolean is_current)
{
  pango_layout_set_width (segment->label, (int) (segment->width * PANGO_SCALE));
  pango_layout_set_ellipsize (segment->label, PANGO_ELLIPSIZE_END);
  use_colour (self, cr, is_current ? "accent_color" : "window_fg_color", is_current ? 1 : 0.65);
  cairo_move_to (cr, round (segment->x), 2 - LABELLED_TRACK_Y);
  pango_cairo_show_layout (cr, segment->label);
  cairo_new_path (cr);
}

static void
snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  DsSlider *self = DS_SLIDER (widget);
  const DsSession *session = self->model->session;
  g_autoptr (GArray) segments = lay_out (self);
  gboolean has_labels = session->timeline && ds_timeline_get_n_passes (session->timeline) > 1;
  int width = gtk_widget_get_width (widget);
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, width, HEIGHT));
  cairo_translate (cr, 0, has_labels ? LABELLED_TRACK_Y + 0.5 : HEIGHT / 2.0 + 0.5);
  cairo_set_line_width (cr, TRACK);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  double knob = MARGIN;
  for (guint i = 0; i < segments->len; i++)
    {
      const Segment *segment = &g_array_index (segments, Segment, i);
      gboolean has_begun = session->position > segment->first || i == 0;
      draw_segment (self, cr, segment);
      if (has_labels)
        draw_label (self, cr, segment,
                    has_begun && session->position <= segment->first + segment->n_steps);
      if (has_begun)
        knob = get_x (segment, session->position);
    }
  use_colour (self, cr, "window_fg_color", 0.1);
  if (segments->len == 0)
    draw_track (cr, MARGIN, width - MARGIN);
  else
    {
      gboolean is_wrong = ds_verdicts_is_wrong (self->model->verdicts, session->position);
      use_colour (self, cr, is_wrong ? "error_bg_color" : "accent_bg_color", 1);
      draw_dot (cr, knob, KNOB);
      use_colour (self, cr, "accent_fg_color", 1);
      draw_dot (cr, knob, KNOB - 2.5);
    }
  cairo_destroy (cr);
}

static void
on_dragged (DsSlider *self, double unused_x, double unused_y, GtkGesture *drag)
{
  double x, y;
  g_autoptr (GArray) segments = lay_out (self);
  if (segments->len == 0 || !gtk_gesture_get_point (drag, NULL, &x, &y))
    return;
  const Segment *segment = &g_array_index (segments, Segment, segments->len - 1);
  while (segment->first > 0 && x < segment->x)
    segment--;
  guint position =
      segment->first
      + (guint) round (CLAMP ((x - segment->x) / segment->width, 0, 1) * segment->n_steps);
  /* A click on a pass goes into it. */
  position = MAX (position, segment->first + (segment->first > 0));
  if (position != self->model->session->position)
    ds_widget_do (self, "go-to", g_variant_new_uint32 (position));
}

static gboolean
on_scrolled (DsSlider *self, double dx, double dy)
{
  ds_widget_do (self, dy > 0 ? "step-forward" : "step-back", NULL);
  return TRUE;
}

static void
update (DsSlider *self)
{
  const DsSession *session = self->model->session;
  gtk_accessible_update_property (
      GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, "Step",
      GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, 0.0, GTK_ACCESSIBLE_PROPERTY_VALUE_MAX,
      (double) session->limit, GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, (double) session->position, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_model (DsSlider *self)
{
  gpointer parts[] = { self->model->session, self->model->verdicts, self->model->comparer };
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    g_signal_connect_object (parts[i], "notify", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}

static void
finalize (GObject *self)
{
  g_object_unref (DS_SLIDER (self)->model);
  G_OBJECT_CLASS (ds_slider_parent_class)->finalize (self);
}

static void
ds_slider_class_init (DsSliderClass *class)
{
  static const DsProperty properties[] = { { "model", G_TYPE_OBJECT, offsetof (DsSlider, model) },
                                           { 0 } };
  G_OBJECT_CLASS (class)->finalize = finalize;
  GTK_WIDGET_CLASS (class)->snapshot = snapshot;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "timeline");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (class), GTK_ACCESSIBLE_ROLE_SLIDER);
  ds_properties_install (class, properties);
}

static void
ds_slider_init (DsSlider *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *wheel = gtk_event_controller_scroll_new (
      GTK_EVENT_CONTROLLER_SCROLL_VERTICAL | GTK_EVENT_CONTROLLER_SCROLL_DISCRETE);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_dragged), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_dragged), self);
  g_signal_connect_swapped (wheel, "scroll", G_CALLBACK (on_scrolled), self);
  g_signal_connect (self, "notify::model", G_CALLBACK (on_model), NULL);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (GTK_WIDGET (self), wheel);
  gtk_widget_set_size_request (GTK_WIDGET (self), MIN_WIDTH, HEIGHT);
  g_object_set (self, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
}
