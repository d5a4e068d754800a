/* Where the camera goes, and the glide from one scene to the next. */
#include <math.h>

#include "ui/canvas/canvas-private.h"

#define GLIDE_MICROSECONDS 280000.0
/* A larger scene takes too long to paint for a glide to look like one. */
#define MAX_GLIDING_NODES 1500
#define MAX_FIT_ZOOM 1.5
#define CLOSE_ZOOM 0.9
#define ZOOM_STEP 1.25
#define STEP_MARGIN 24

void
ds_canvas_end_glide (DsCanvas *self)
{
  if (self->glide.tick)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->glide.tick);
  g_clear_pointer (&self->glide.from, ds_scene_unref);
  g_clear_pointer (&self->glide.frame, ds_scene_unref);
  self->glide.tick = 0;
  self->camera = self->goal;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
set_frame (DsCanvas *self, double share)
{
  DsGlide *glide = &self->glide;
  self->camera = ds_camera_mix (glide->camera, self->goal, share);
  g_clear_pointer (&glide->frame, ds_scene_unref);
  if (glide->from)
    glide->frame = ds_scene_blend (glide->from, glide->shift, self->scene, share);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  DsCanvas *self = DS_CANVAS (widget);
  gint64 now = gdk_frame_clock_get_frame_time (clock);
  if (self->glide.start == 0)
    self->glide.start = now - G_USEC_PER_SEC / 60;
  double time = (double) (now - self->glide.start) / GLIDE_MICROSECONDS;
  if (time < 1)
    set_frame (self, time * time * (3 - 2 * time));
  else
    ds_canvas_end_glide (self);
  return G_SOURCE_CONTINUE;
}

static gboolean
can_glide (DsCanvas *self)
{
  gboolean enabled = FALSE;
  g_object_get (gtk_widget_get_settings (GTK_WIDGET (self)), "gtk-enable-animations", &enabled,
                NULL);
  return enabled && gtk_widget_get_mapped (GTK_WIDGET (self)) && self->scene
         && self->scene->nodes->len <= MAX_GLIDING_NODES;
}

static void
set_goal (DsCanvas *self, DsCamera goal)
{
  gboolean zooms = goal.zoom != self->goal.zoom;
  self->goal = goal;
  if (zooms)
    ds_canvas_notify_zoom (self);
}

/* Sets off from what is on the screen. Takes over @from, which is NULL if the scene stays. */
static void
glide_to (DsCanvas *self, DsCamera goal, DsScene *from, DsPoint shift)
{
  DsGlide *glide = &self->glide;
  g_clear_pointer (&glide->from, ds_scene_unref);
  glide->from = from ? from : g_steal_pointer (&glide->frame);
  glide->shift = shift;
  glide->camera = self->camera;
  glide->start = 0;
  set_goal (self, goal);
  if (!can_glide (self))
    {
      ds_canvas_end_glide (self);
      return;
    }
  set_frame (self, 0);
  if (!glide->tick)
    glide->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_tick, NULL, NULL);
}

static void
glide_camera (DsCanvas *self, DsCamera goal)
{
  glide_to (self, goal, NULL, (DsPoint){ 0 });
}

/* A step that is too large for the view shows by its lowest node, which the others feed. */
static DsRect
find_step (const DsScene *scene, DsRect sight)
{
  DsRect step = ds_rect_grow (scene->action, STEP_MARGIN);
  if (step.width <= sight.width && step.height <= sight.height)
    return step;
  DsRect lowest = { 0 };
  for (guint i = 0; i < scene->nodes->len; i++)
    if (ds_scene_node (scene, i)->role
        && (lowest.width <= 0 || ds_scene_node (scene, i)->box.y > lowest.y))
      lowest = ds_scene_node (scene, i)->box;
  return ds_rect_grow (lowest, STEP_MARGIN);
}

/* Returns: where @camera has to go to show the scene's step. */
static DsCamera
aim (DsCanvas *self, DsCamera camera)
{
  const DsScene *scene = self->scene;
  DsRect view = ds_canvas_get_view (self);
  DsCamera fit = ds_camera_fit (view, scene->frame, MAX_FIT_ZOOM);
  gboolean has_step = scene->action.width > 0;
  gboolean was_fitted = self->fitted;
  self->fitted = self->steering == DS_STEER_FIT
                 || (self->steering == DS_STEER_AUTO
                     && (fit.zoom >= DS_ZOOM_DETAIL || (!has_step && was_fitted)));
  if (self->fitted)
    return fit;
  if (has_step && self->steering == DS_STEER_AUTO)
    {
      DsCamera close =
          ds_camera_fit (view, ds_rect_grow (scene->action, STEP_MARGIN + 1), CLOSE_ZOOM);
      close.zoom = MAX (close.zoom, DS_ZOOM_DETAIL);
      if (was_fitted || close.zoom < camera.zoom)
        camera = close;
    }
  if (has_step)
    camera = ds_camera_reveal (camera, view, find_step (scene, ds_camera_get_sight (camera, view)));
  gboolean is_lost = !ds_rect_overlaps (ds_camera_get_sight (camera, view), scene->bounds);
  return self->steering == DS_STEER_AUTO || is_lost
             ? ds_camera_confine (camera, view, ds_rect_grow (scene->frame, STEP_MARGIN))
             : camera;
}

/* Two layouts have unrelated origins. Returns: how far the nodes in sight move, on average. */
static DsPoint
measure_shift (const DsScene *from, const DsScene *to, DsRect sight)
{
  DsPoint sum = { 0 };
  guint count = 0;
  for (guint i = 0; i < from->nodes->len; i++)
    {
      const DsSceneNode *old = ds_scene_node (from, i);
      const DsSceneNode *new = ds_scene_find (to, old->card->id);
      if (!new || !ds_rect_overlaps (sight, old->box))
        continue;
      sum = (DsPoint){ sum.x + new->box.x - old->box.x, sum.y + new->box.y - old->box.y };
      count++;
    }
  if (count > 0)
    return (DsPoint){ round (sum.x / count), round (sum.y / count) };
  return (DsPoint){ ds_rect_centre (to->frame).x - ds_rect_centre (sight).x,
                    ds_rect_centre (to->frame).y - ds_rect_centre (sight).y };
}

static void
start_afresh (DsCanvas *self)
{
  self->is_stale = FALSE;
  self->steering = DS_STEER_AUTO;
  self->fitted = TRUE;
  self->hovered = DS_NO_ID;
  if (self->scene)
    set_goal (self, aim (self, self->goal));
  ds_canvas_end_glide (self);
}

void
ds_canvas_set_scene (DsCanvas *self, DsScene *scene)
{
  g_autoptr (DsScene) old = self->scene;
  self->scene = scene ? ds_scene_ref (scene) : NULL;
  if (self->is_stale || !old || !scene)
    {
      start_afresh (self);
      return;
    }
  DsPoint shift = { 0 };
  if (old->stretch != scene->stretch)
    shift = measure_shift (old, scene, ds_camera_get_sight (self->goal, ds_canvas_get_view (self)));
  DsCamera goal = { { self->goal.centre.x + shift.x, self->goal.centre.y + shift.y },
                    self->goal.zoom };
  self->camera.centre =
      (DsPoint){ self->camera.centre.x + shift.x, self->camera.centre.y + shift.y };
  gboolean steps = old->position != scene->position || old->beat != scene->beat;
  glide_to (self, steps || self->fitted ? aim (self, goal) : goal,
            ds_scene_ref (self->glide.frame ? self->glide.frame : old), shift);
}

static void
jump_camera (DsCanvas *self, DsCamera camera)
{
  self->camera = self->glide.camera = camera;
  set_goal (self, camera);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
ds_canvas_follow_resize (DsCanvas *self)
{
  if (self->scene && self->steering != DS_STEER_USER)
    jump_camera (self, aim (self, self->goal));
}

static void
hand_to_user (DsCanvas *self)
{
  self->steering = DS_STEER_USER;
  self->fitted = FALSE;
}

void
ds_canvas_steer (DsCanvas *self, DsCamera camera)
{
  if (!self->scene)
    return;
  /* Some of the picture always stays in sight. */
  DsRect frame = self->scene->frame;
  DsRect sight = ds_camera_get_sight (camera, ds_canvas_get_view (self));
  camera.centre.x = CLAMP (camera.centre.x, frame.x - 0.45 * sight.width,
                           frame.x + frame.width + 0.45 * sight.width);
  camera.centre.y = CLAMP (camera.centre.y, frame.y - 0.45 * sight.height,
                           frame.y + frame.height + 0.45 * sight.height);
  hand_to_user (self);
  jump_camera (self, camera);
}

static DsCamera
zoom_camera (DsCanvas *self, DsCamera camera, DsPoint point, double zoom)
{
  DsRect view = ds_canvas_get_view (self);
  double least = MIN (ds_camera_fit (view, self->scene->frame, 1).zoom / 2, camera.zoom);
  return ds_camera_zoom_at (camera, view, point, MAX (zoom, least));
}

void
ds_canvas_zoom_at (DsCanvas *self, DsPoint point, double zoom)
{
  if (self->scene)
    ds_canvas_steer (self, zoom_camera (self, self->camera, point, zoom));
}

void
ds_canvas_bring_into_view (DsCanvas *self, DsRect rect)
{
  DsCamera goal = self->goal;
  if (goal.zoom < DS_ZOOM_TEXT && self->steering != DS_STEER_FIT)
    goal = (DsCamera){ ds_rect_centre (rect), CLOSE_ZOOM };
  goal = ds_camera_reveal (goal, ds_canvas_get_view (self), ds_rect_grow (rect, 8));
  if (goal.zoom == self->goal.zoom && goal.centre.x == self->goal.centre.x
      && goal.centre.y == self->goal.centre.y)
    return;
  hand_to_user (self);
  glide_camera (self, goal);
}

/* The keys zoom at the selected node, or else at the step, if that is in view. */
static void
zoom_to (DsCanvas *self, double zoom)
{
  if (!self->scene)
    return;
  DsRect view = ds_canvas_get_view (self);
  const DsSceneNode *node = ds_scene_find (self->scene, ds_canvas_get_selected (self));
  DsRect subject = node ? node->box : self->scene->action;
  DsPoint point = ds_rect_centre (ds_camera_to_widget (self->goal, view, subject));
  if (subject.width <= 0 || !ds_rect_contains (view, point))
    point = ds_rect_centre (view);
  hand_to_user (self);
  glide_camera (self, zoom_camera (self, self->goal, point, zoom));
}

void
ds_canvas_zoom_in (DsCanvas *self)
{
  zoom_to (self, self->goal.zoom * ZOOM_STEP);
}

void
ds_canvas_zoom_out (DsCanvas *self)
{
  zoom_to (self, self->goal.zoom / ZOOM_STEP);
}

void
ds_canvas_zoom_reset (DsCanvas *self)
{
  zoom_to (self, 1);
}

void
ds_canvas_fit (DsCanvas *self)
{
  self->steering = DS_STEER_FIT;
  if (self->scene)
    glide_camera (self, aim (self, self->goal));
}
