/* Where the camera goes, and the glide from one scene to the next. */
#include <math.h>

#include "core/draw/scene/blend.h"
#include "ui/canvas/canvas-private.h"

#define SWAP_MICROSECONDS 240000.0
#define GLIDE_MICROSECONDS 300000.0
/* A larger scene takes too long to paint for a glide to look like one. */
#define MAX_GLIDING_NODES 1500
#define MAX_FIT_ZOOM 1.4
#define ZOOM_STEP 1.25
#define STEP_MARGIN 16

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

/* Returns: FALSE once the glide is over. */
static gboolean
set_frame (DsCanvas *self, double elapsed)
{
  DsGlide *glide = &self->glide;
  double time = MAX (elapsed - (glide->swaps ? SWAP_MICROSECONDS : 0), 0) / GLIDE_MICROSECONDS;
  if (time >= 1)
    return FALSE;
  double share = time * time * (3 - 2 * time);
  self->camera = ds_camera_mix (glide->camera, self->goal, share);
  g_clear_pointer (&glide->frame, ds_scene_unref);
  if (glide->from)
    glide->frame = ds_scene_blend (glide->from, glide->shift, self->scene,
                                   MIN (elapsed / SWAP_MICROSECONDS, 1), share);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return TRUE;
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  DsCanvas *self = DS_CANVAS (widget);
  gint64 now = gdk_frame_clock_get_frame_time (clock);
  if (self->glide.start == 0)
    self->glide.start = now - G_USEC_PER_SEC / 60;
  if (!set_frame (self, (double) (now - self->glide.start)))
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

/* Sets off from what is on the screen, with the glide's scene and shift as they are set. */
static void
glide_to (DsCanvas *self, DsCamera goal)
{
  DsGlide *glide = &self->glide;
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

/* A glide between scenes goes on, and takes the camera to the new goal. */
static void
glide_camera (DsCanvas *self, DsCamera goal)
{
  if (self->glide.from)
    {
      set_goal (self, goal);
      return;
    }
  self->glide.swaps = FALSE;
  glide_to (self, goal);
}

/* Returns: the step with the cards next to it if they have room. If even the step has none, the
 * card that it is about. */
static DsRect
find_step (const DsScene *scene, DsRect sight)
{
  DsRect step = ds_rect_grow (scene->action, STEP_MARGIN);
  if (!ds_rect_fits (step, sight))
    {
      gboolean is_after = scene->position > 0 && scene->beat != DS_BEAT_MATCH;
      const DsSceneNode *node = ds_scene_find_host (scene, scene->anchors[is_after]);
      return node ? ds_rect_grow (node->box, STEP_MARGIN) : step;
    }
  for (guint i = 0; i < scene->edges->len; i++)
    {
      DsRect source = ds_scene_find (scene, ds_scene_edge (scene, i)->source)->box;
      DsRect user = ds_scene_find (scene, ds_scene_edge (scene, i)->user)->box;
      DsRect wider = ds_rect_union (step, ds_rect_grow (ds_rect_union (source, user), STEP_MARGIN));
      if ((ds_rect_holds (scene->action, source) || ds_rect_holds (scene->action, user))
          && ds_rect_fits (wider, sight))
        step = wider;
    }
  return step;
}

/* A focus stands beside its minimap. */
static DsRect
get_frame (DsCanvas *self)
{
  DsRect frame = self->scene->bounds;
  if (self->scene->overview)
    frame.width += self->shot.map_width;
  return frame;
}

/* The step stays where it is, unless some of the picture that has room would be out of view. */
static DsCamera
hold (DsCanvas *self, DsCamera camera, double zoom)
{
  DsRect view = ds_canvas_get_view (self);
  DsRect step = ds_rect_grow (self->scene->action, STEP_MARGIN);
  if (zoom < camera.zoom)
    camera = ds_camera_zoom_at (camera, view,
                                ds_rect_centre (ds_camera_to_widget (camera, view, step)), zoom);
  DsRect sight = ds_camera_get_sight (camera, view);
  if (self->steering == DS_STEER_AUTO && ds_rect_fits (get_frame (self), ds_rect_grow (sight, 1)))
    return ds_camera_nudge (camera, view, get_frame (self));
  return ds_camera_nudge (camera, view,
                          ds_rect_fits (step, sight) ? step : find_step (self->scene, sight));
}

/* Returns: where @camera has to go to show the scene's step. */
static DsCamera
aim (DsCanvas *self, DsCamera camera, gboolean holds)
{
  DsRect view = ds_canvas_get_view (self);
  DsCamera fit = ds_camera_fit (view, get_frame (self), MAX_FIT_ZOOM);
  if (self->steering == DS_STEER_FIT)
    return fit;
  double zoom = self->steering == DS_STEER_AUTO ? MAX (fit.zoom, DS_ZOOM_LEGIBLE) : camera.zoom;
  if (holds)
    return hold (self, camera, zoom);
  /* It does not zoom in for a little gain, which would only be restless. */
  if (zoom < camera.zoom || zoom > camera.zoom * ZOOM_STEP || camera.zoom < DS_ZOOM_LEGIBLE)
    camera.zoom = zoom;
  camera =
      ds_camera_reveal (camera, view, find_step (self->scene, ds_camera_get_sight (camera, view)));
  return self->steering == DS_STEER_AUTO ? ds_camera_confine (camera, view, get_frame (self))
                                         : camera;
}

/* No zoom is the one to keep, and no place. */
static DsCamera
aim_afresh (DsCanvas *self)
{
  return aim (self, (DsCamera){ ds_rect_centre (self->scene->action), DS_MAX_ZOOM }, FALSE);
}

static void
start_afresh (DsCanvas *self)
{
  self->is_stale = FALSE;
  self->steering = DS_STEER_AUTO;
  self->hovered = DS_NO_ID;
  if (self->scene)
    set_goal (self, aim_afresh (self));
  ds_canvas_end_glide (self);
}

/* Returns: how many steps of the trace are taken in @scene. */
static int
count_steps (const DsScene *scene)
{
  return (int) scene->position - (scene->beat == DS_BEAT_MATCH);
}

static DsCamera
follow (DsCanvas *self, const DsScene *old, DsCamera camera, gboolean takes_step)
{
  const DsScene *scene = self->scene;
  gboolean moves =
      self->is_other_pass || old->position != scene->position || old->beat != scene->beat;
  if (moves || self->steering == DS_STEER_FIT)
    return aim (self, camera, takes_step);
  return self->steering == DS_STEER_AUTO && self->pinned == DS_NO_ID ? aim (self, camera, FALSE)
                                                                     : camera;
}

void
ds_canvas_set_scene (DsCanvas *self, DsScene *scene)
{
  g_autoptr (DsScene) old = self->scene;
  DsGlide *glide = &self->glide;
  self->scene = scene ? ds_scene_ref (scene) : NULL;
  if (self->is_stale || !old || !scene)
    {
      start_afresh (self);
      return;
    }
  gboolean is_linked = ds_scene_measure_shift (old, scene, self->pinned, &glide->shift);
  if (!is_linked)
    glide->shift = ds_point_subtract (ds_rect_centre (scene->action), self->goal.centre);
  gboolean takes_step =
      is_linked && !self->is_other_pass && abs (count_steps (scene) - count_steps (old)) == 1;
  /* One who steps faster than that has no time for two phases. */
  glide->swaps = takes_step && !glide->from && ds_scene_swaps (old, scene);
  g_clear_pointer (&glide->from, ds_scene_unref);
  glide->from = ds_scene_ref (glide->frame ? glide->frame : old);
  self->camera.centre = ds_point_add (self->camera.centre, glide->shift);
  DsCamera goal = { ds_point_add (self->goal.centre, glide->shift), self->goal.zoom };
  glide_to (self, follow (self, old, goal, takes_step));
  self->is_other_pass = FALSE;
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
  DsRect view = ds_canvas_get_view (self);
  gboolean is_resized = view.width != self->view.width || view.height != self->view.height;
  self->view = view;
  if (is_resized && self->scene && self->steering != DS_STEER_USER)
    jump_camera (self, aim_afresh (self));
}

/* One who zooms out of a focus wants to see what is around it. */
static void
hand_to_user (DsCanvas *self, double zoom)
{
  self->steering = DS_STEER_USER;
  if (zoom < DS_ZOOM_LEGIBLE)
    ds_canvas_set_uncut (self, TRUE);
}

void
ds_canvas_steer (DsCanvas *self, DsCamera camera)
{
  if (!self->scene)
    return;
  /* Some of the picture always stays in sight. */
  DsRect frame = self->scene->bounds;
  DsRect sight = ds_camera_get_sight (camera, ds_canvas_get_view (self));
  camera.centre.x = CLAMP (camera.centre.x, frame.x - 0.45 * sight.width,
                           frame.x + frame.width + 0.45 * sight.width);
  camera.centre.y = CLAMP (camera.centre.y, frame.y - 0.45 * sight.height,
                           frame.y + frame.height + 0.45 * sight.height);
  hand_to_user (self, camera.zoom);
  jump_camera (self, camera);
}

static DsCamera
zoom_camera (DsCanvas *self, DsCamera camera, DsPoint point, double zoom)
{
  DsRect view = ds_canvas_get_view (self);
  double least = MIN (ds_camera_fit (view, self->scene->bounds, 1).zoom / 2, camera.zoom);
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
  if (goal.zoom < DS_ZOOM_TAGS && self->steering != DS_STEER_FIT)
    goal = (DsCamera){ ds_rect_centre (rect), DS_ZOOM_LEGIBLE };
  goal = ds_camera_reveal (goal, ds_canvas_get_view (self), ds_rect_grow (rect, 8));
  if (goal.zoom == self->goal.zoom && goal.centre.x == self->goal.centre.x
      && goal.centre.y == self->goal.centre.y)
    return;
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
  if (!ds_rect_contains (view, point))
    point = ds_rect_centre (view);
  hand_to_user (self, zoom);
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

static void
take_over (DsCanvas *self, DsSteering steering)
{
  self->steering = steering;
  ds_canvas_set_uncut (self, steering == DS_STEER_FIT);
  if (self->scene)
    glide_camera (self, aim_afresh (self));
}

void
ds_canvas_zoom_reset (DsCanvas *self)
{
  take_over (self, DS_STEER_AUTO);
}

void
ds_canvas_fit (DsCanvas *self)
{
  take_over (self, DS_STEER_FIT);
}
