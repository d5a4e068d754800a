/* Walking the DAG with the keys. */
#include <math.h>

#include "ui/canvas/canvas-private.h"

#define PAN_PIXELS 80

static const DsSceneNode *
get_selected_node (DsCanvas *self)
{
  return ds_scene_find (self->scene, ds_canvas_get_selected (self));
}

/* A walk starts at the step, or else at the node nearest to the middle of the view. */
static guint32
find_start (DsCanvas *self)
{
  guint32 best = DS_NO_ID;
  double least = G_MAXDOUBLE;
  for (guint i = 0; i < self->scene->nodes->len; i++)
    {
      const DsSceneNode *node = ds_scene_node (self->scene, i);
      DsPoint centre = ds_rect_centre (node->box);
      double distance = hypot (centre.x - self->goal.centre.x, centre.y - self->goal.centre.y);
      if (ds_rect_holds (self->scene->action, node->box) && distance < least)
        {
          best = node->card->id;
          least = distance;
        }
    }
  return best;
}

/* Returns: the nearest operand (@dy is -1) or user (1) that is drawn. */
static guint32
find_linked (const DsScene *scene, const DsSceneNode *from, int dy)
{
  guint32 best = DS_NO_ID;
  double least = G_MAXDOUBLE;
  for (guint i = 0; i < scene->edges->len; i++)
    {
      const DsSceneEdge *edge = ds_scene_edge (scene, i);
      if (edge->former || (dy < 0 ? edge->user : edge->source) != from->card->id)
        continue;
      double length = hypot (edge->bounds.width, edge->bounds.height);
      if (length < least)
        {
          best = dy < 0 ? edge->source : edge->user;
          least = length;
        }
    }
  return best;
}

/* Returns: the next node to the left (@dx is -1) or right (1), in the same row if there is one. */
static guint32
find_beside (const DsScene *scene, const DsSceneNode *from, int dx)
{
  DsRect start = ds_rect_turn (from->box, scene->direction);
  guint32 best = DS_NO_ID;
  double least = G_MAXDOUBLE;
  for (guint i = 0; i < scene->nodes->len; i++)
    {
      DsRect box = ds_rect_turn (ds_scene_node (scene, i)->box, scene->direction);
      double across = dx * (ds_rect_centre (box).x - ds_rect_centre (start).x);
      double cost = across + fabs (box.y - start.y) * (scene->bounds.width + scene->bounds.height);
      if (across > 1 && cost < least)
        {
          best = ds_scene_node (scene, i)->card->id;
          least = cost;
        }
    }
  return best;
}

static guint32
find_stub (const DsSceneNode *node, int dy)
{
  if (dy > 0)
    return node->hidden_users ? node->card->id : DS_NO_ID;
  for (guint i = 0; i < node->card->inlets->len; i++)
    if (ds_card_inlet (node->card, i)->tie == DS_TIE_STUB)
      return ds_card_inlet (node->card, i)->host;
  return DS_NO_ID;
}

static void
walk (DsCanvas *self, int dx, int dy)
{
  const DsSceneNode *node = get_selected_node (self);
  guint32 next = !node ? find_start (self)
                 : dx  ? find_beside (self->scene, node, dx)
                       : find_linked (self->scene, node, dy);
  guint32 stub = node && dy ? find_stub (node, dy) : DS_NO_ID;
  if (next != DS_NO_ID)
    ds_canvas_set_selected (self, next);
  else if (stub != DS_NO_ID)
    {
      ds_canvas_expand (self, stub);
      ds_canvas_select (self, stub);
    }
}

static gboolean
take_arrow (DsCanvas *self, int dx, int dy, GdkModifierType state)
{
  DsCamera camera = self->goal;
  if (state == GDK_CONTROL_MASK)
    ds_canvas_steer (self, (DsCamera){ { camera.centre.x + dx * PAN_PIXELS / camera.zoom,
                                         camera.centre.y + dy * PAN_PIXELS / camera.zoom },
                                       camera.zoom });
  else if (state == (dx ? GDK_SHIFT_MASK : 0))
    walk (self, dx, dy);
  else
    return FALSE;
  return TRUE;
}

static void
open_menu (DsCanvas *self)
{
  const DsSceneNode *node = get_selected_node (self);
  DsRect view = ds_canvas_get_view (self);
  DsPoint point = ds_rect_centre (node ? ds_camera_to_widget (self->goal, view, node->box) : view);
  ds_canvas_emit_context_menu (self, node ? node->card->id : DS_NO_ID,
                               ds_rect_contains (view, point) ? point : ds_rect_centre (view));
}

static void
activate (DsCanvas *self, guint32 id)
{
  const DsSceneNode *node = ds_scene_find (self->scene, id);
  if (node && node->card->fold)
    ds_canvas_open (self, id);
  for (guint i = 0; node && !node->card->fold && i < node->card->members->len; i++)
    ds_canvas_open (self, g_array_index (node->card->members, guint32, i));
  ds_canvas_emit_activated (self, id);
}

static gboolean
on_key (DsCanvas *self, guint key, guint code, GdkModifierType state)
{
  if (!self->scene || self->is_stale)
    return FALSE;
  state &= gtk_accelerator_get_default_mod_mask ();
  int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  guint32 selected = ds_canvas_get_selected (self);
  if (dx || dy)
    return take_arrow (self, dx, dy, state);
  if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && state == GDK_SHIFT_MASK))
    open_menu (self);
  else if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && !state && selected != DS_NO_ID)
    activate (self, selected);
  else if (key == GDK_KEY_Escape && selected != DS_NO_ID)
    ds_canvas_select (self, DS_NO_ID);
  else
    return FALSE;
  return TRUE;
}

void
ds_canvas_init_keys (DsCanvas *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  g_signal_connect (self, "state-flags-changed", G_CALLBACK (gtk_widget_queue_draw), NULL);
}
