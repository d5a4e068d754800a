/* The mouse, the touchpad and touch: hover, tooltips, clicks, drags and zoom. */
#include <math.h>

#include "core/meanings/definition.h"
#include "ui/canvas/canvas-private.h"

#define WHEEL_ZOOM 1.18
#define WHEEL_PIXELS 60
#define DRAG_THRESHOLD 4
#define MAX_NAMED_USERS 12

static DsPick
pick (DsCanvas *self, DsPoint point)
{
  DsRect view = ds_canvas_get_view (self);
  if (!self->scene || self->is_stale || !ds_rect_contains (view, point)
      || ds_rect_contains (ds_canvas_get_minimap (self), point))
    return DS_NO_PICK;
  DsPick found = ds_scene_pick (self->scene, ds_camera_to_scene (self->camera, view, point));
  if (self->camera.zoom < DS_ZOOM_DETAIL)
    found.stub = found.folded = DS_NO_ID;
  return found;
}

static guint32
get_id (DsPick found)
{
  return found.node ? found.node->card->id : DS_NO_ID;
}

/* Returns: the node whose fold a click would open, or DS_NO_ID. */
static guint32
find_fold (DsPick found)
{
  return found.folded == DS_NO_ID && found.node && found.node->card->fold ? get_id (found)
                                                                          : found.folded;
}

static void
set_hovered (DsCanvas *self, guint32 id)
{
  if (id != self->hovered)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->hovered = id;
}

static void
on_motion (DsCanvas *self, double x, double y)
{
  /* GTK repeats the last motion when the picture changes below a resting pointer. */
  if (x == self->pointer.x && y == self->pointer.y)
    return;
  self->pointer = (DsPoint){ x, y };
  if (self->dragged)
    return;
  DsPick found = pick (self, self->pointer);
  set_hovered (self, get_id (found));
  gboolean leads_on = found.stub != DS_NO_ID || find_fold (found) != DS_NO_ID
                      || ds_canvas_pick_sign (self, self->pointer) != DS_NO_ID;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), leads_on ? "pointer" : NULL);
}

static void
on_leave (DsCanvas *self)
{
  set_hovered (self, DS_NO_ID);
}

static void
append_users (GString *out, const DsScene *scene, const DsSceneNode *node)
{
  guint32 last = DS_NO_ID;
  guint named = 0;
  guint others = node->hidden_users;
  for (guint i = 0; i < scene->edges->len; i++)
    {
      const DsSceneEdge *edge = ds_scene_edge (scene, i);
      if (edge->source != node->card->id || edge->former || edge->user == last)
        continue;
      last = edge->user;
      if (named < MAX_NAMED_USERS)
        g_string_append_printf (out, "%s t%u", named++ ? "," : "\nUsed by", last);
      else
        others++;
    }
  if (others > 0)
    g_string_append_printf (out, named ? " and %u more." : "\nIt has %u uses out of view.", others);
  else
    g_string_append (out, named                           ? "."
                          : node->card->id == scene->root ? "\nIt is the root."
                                                          : "\nNothing uses it.");
}

static gboolean
on_query_tooltip (DsCanvas *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  DsPick found = pick (self, (DsPoint){ x, y });
  if (by_keyboard && self->scene)
    found =
        (DsPick){ ds_scene_find (self->scene, ds_canvas_get_selected (self)), DS_NO_ID, DS_NO_ID };
  if (!found.node || self->dragged)
    return FALSE;
  const DsCard *card = found.node->card;
  g_autofree char *head =
      g_markup_printf_escaped ("<tt>%s</tt>\n%s", card->line, ds_form_describe (card->form));
  g_autoptr (GString) text = g_string_new (head);
  append_users (text, self->scene, found.node);
  if (found.stub != DS_NO_ID)
    g_string_append_printf (text, "\n<b>Click to show the nodes around t%u.</b>", found.stub);
  else if (find_fold (found) != DS_NO_ID)
    g_string_append (text, "\n<b>Click to unfold it.</b>");
  gtk_tooltip_set_markup (tooltip, text->str);
  return TRUE;
}

static void
on_pressed (DsCanvas *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) != GDK_BUTTON_SECONDARY)
    return;
  guint32 id = get_id (pick (self, (DsPoint){ x, y }));
  if (id != DS_NO_ID)
    ds_canvas_select (self, id);
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  ds_canvas_emit_context_menu (self, id, (DsPoint){ x, y });
}

static void
on_released (DsCanvas *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  if (gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) != GDK_BUTTON_PRIMARY)
    return;
  DsPick found = pick (self, (DsPoint){ x, y });
  guint32 sign = ds_canvas_pick_sign (self, (DsPoint){ x, y });
  guint32 id = found.folded != DS_NO_ID ? found.folded : get_id (found);
  if (sign != DS_NO_ID)
    ds_canvas_set_selected (self, sign);
  else if (found.stub != DS_NO_ID)
    ds_canvas_expand (self, found.stub);
  else if (n_presses == 2 && ds_canvas_get_selected (self) != DS_NO_ID)
    ds_canvas_emit_activated (self, ds_canvas_get_selected (self));
  else
    {
      ds_canvas_select (self, id);
      if (find_fold (found) != DS_NO_ID)
        ds_canvas_open (self, id);
    }
}

static void
on_drag_update (DsCanvas *self, double dx, double dy, GtkGesture *gesture)
{
  if (!self->drags_minimap && !self->dragged && hypot (dx, dy) < DRAG_THRESHOLD)
    return;
  self->dragged = TRUE;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "grabbing");

  DsCamera camera = self->camera;
  DsPoint start;
  gtk_gesture_drag_get_start_point (GTK_GESTURE_DRAG (gesture), &start.x, &start.y);
  camera.centre = (DsPoint){ camera.centre.x - (dx - self->drag.x) / camera.zoom,
                             camera.centre.y - (dy - self->drag.y) / camera.zoom };
  self->drag = (DsPoint){ dx, dy };
  if (self->drags_minimap)
    ds_canvas_follow_minimap (self, ds_point_add (start, self->drag));
  else
    ds_canvas_steer (self, camera);
}

static void
on_drag_begin (DsCanvas *self, double x, double y, GtkGesture *gesture)
{
  self->drag = (DsPoint){ 0 };
  self->drags_minimap = ds_rect_contains (ds_canvas_get_minimap (self), (DsPoint){ x, y });
  if (self->drags_minimap)
    on_drag_update (self, 0, 0, gesture);
}

static void
on_drag_end (DsCanvas *self)
{
  self->dragged = FALSE;
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
}

/* A wheel zooms, and a touchpad pans. With Ctrl both zoom, and with Shift both pan. */
static gboolean
on_scroll (DsCanvas *self, double dx, double dy, GtkEventController *controller)
{
  GdkModifierType state = gtk_event_controller_get_current_event_state (controller);
  GdkDevice *device = gtk_event_controller_get_current_event_device (controller);
  gboolean in_clicks =
      gtk_event_controller_scroll_get_unit (GTK_EVENT_CONTROLLER_SCROLL (controller))
      == GDK_SCROLL_UNIT_WHEEL;
  gboolean is_wheel =
      in_clicks && !(device && gdk_device_get_source (device) == GDK_SOURCE_TOUCHPAD);
  double pixels = in_clicks ? WHEEL_PIXELS : 1;
  DsCamera camera = self->camera;
  if (state & GDK_CONTROL_MASK || (is_wheel && dx == 0 && !(state & GDK_SHIFT_MASK)))
    ds_canvas_zoom_at (self, self->pointer,
                       camera.zoom * pow (WHEEL_ZOOM, -dy * pixels / WHEEL_PIXELS));
  else
    ds_canvas_steer (self, (DsCamera){ { camera.centre.x + dx * pixels / camera.zoom,
                                         camera.centre.y + dy * pixels / camera.zoom },
                                       camera.zoom });
  return TRUE;
}

static void
on_pinch_begin (DsCanvas *self)
{
  self->pinched_zoom = self->camera.zoom;
}

static void
on_pinch (DsCanvas *self, double scale, GtkGesture *gesture)
{
  DsPoint centre = self->pointer;
  gtk_gesture_get_bounding_box_center (gesture, &centre.x, &centre.y);
  ds_canvas_zoom_at (self, centre, self->pinched_zoom * scale);
}

static gpointer
add_controller (DsCanvas *self, gpointer controller)
{
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  return controller;
}

static void
add_drag (DsCanvas *self, guint button)
{
  GtkGestureSingle *drag = add_controller (self, gtk_gesture_drag_new ());
  gtk_gesture_single_set_button (drag, button);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
}

void
ds_canvas_init_pointer (DsCanvas *self)
{
  GtkEventController *motion = add_controller (self, gtk_event_controller_motion_new ());
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);

  add_drag (self, GDK_BUTTON_PRIMARY);
  add_drag (self, GDK_BUTTON_MIDDLE);
  GtkGestureSingle *click = add_controller (self, gtk_gesture_click_new ());
  gtk_gesture_single_set_button (click, 0);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);

  GtkEventController *scroll = add_controller (
      self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES));
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  GtkGesture *pinch = add_controller (self, gtk_gesture_zoom_new ());
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);

  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
}
