/* The canvas as an object: its properties, and the scenes that it asks for. */
#include <adwaita.h>

#include "core/explain/side.h"
#include "ui/canvas/canvas-private.h"

#define SLOW_MILLISECONDS 250

G_DEFINE_FINAL_TYPE (DsCanvas, ds_canvas, GTK_TYPE_WIDGET)

enum
{
  PROP_SELECTED = 1,
  PROP_CHAINS_ONLY,
  PROP_SHOW_LEGEND,
  PROP_SHOW_MINIMAP,
  PROP_WHOLE,
  PROP_LEFT_TO_RIGHT,
  PROP_ZOOM,
  PROP_BUSY,
  PROP_PROBLEM,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];
static guint activated_signal;
static guint context_menu_signal;

static void
announce (DsCanvas *self, guint property)
{
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_object_notify_by_pspec (G_OBJECT (self), properties[property]);
}

static gboolean
on_slow (gpointer data)
{
  DsCanvas *self = data;
  self->slow_timer = 0;
  self->slow = TRUE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return G_SOURCE_REMOVE;
}

static void
update_busy (DsCanvas *self)
{
  gboolean busy = self->loader && ds_loader_is_busy (self->loader);
  if (busy == self->busy)
    return;
  self->busy = busy;
  self->slow = FALSE;
  g_clear_handle_id (&self->slow_timer, g_source_remove);
  if (busy)
    self->slow_timer = g_timeout_add (SLOW_MILLISECONDS, on_slow, self);
  announce (self, PROP_BUSY);
}

static const char *
get_problem (DsCanvas *self)
{
  return self->scene ? self->scene->problem : NULL;
}

/* A screen reader gets the selected node, or else the step. */
static void
update_description (DsCanvas *self)
{
  const DsScene *scene = self->scene;
  const DsSceneNode *node = scene ? ds_scene_find (scene, ds_canvas_get_selected (self)) : NULL;
  const char *text = node              ? node->card->line
                     : !scene          ? ""
                     : scene->sentence ? scene->sentence
                                       : scene->heading;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                  -1);
}

static DsRect
measure_room (DsCanvas *self)
{
  DsRect view = ds_canvas_get_view (self);
  if (self->uncut || gtk_widget_get_width (GTK_WIDGET (self)) == 0)
    return (DsRect){ 0 };
  return (DsRect){ 0, 0, view.width / DS_ZOOM_LEGIBLE, view.height / DS_ZOOM_LEGIBLE };
}

static void
ask (DsCanvas *self)
{
  self->shot.room = measure_room (self);
  self->shot.map_width = ds_canvas_get_map_width (self) / DS_ZOOM_LEGIBLE;
  if (self->loader)
    ds_loader_ask (self->loader, &self->shot);
  update_busy (self);
}

static void
follow_room (DsCanvas *self)
{
  DsRect room = measure_room (self);
  ds_canvas_follow_resize (self);
  if (room.width != self->shot.room.width || room.height != self->shot.room.height)
    ask (self);
}

void
ds_canvas_set_uncut (DsCanvas *self, gboolean uncut)
{
  if (uncut == self->uncut)
    return;
  self->uncut = uncut;
  ask (self);
}

/* The selected node gets a card of its own. For any other, the card that it is in will do. */
static void
pursue (DsCanvas *self)
{
  guint32 id = self->to_reveal;
  if (!self->scene || self->busy || id == DS_NO_ID)
    return;
  const DsSceneNode *node = ds_scene_find_host (self->scene, id);
  gboolean opens = id == ds_canvas_get_selected (self) && (!node || node->card->id != id);
  gboolean expands = !node && self->scene->n_hidden > 0;
  if (self->has_expanded || !(opens || expands))
    {
      self->to_reveal = DS_NO_ID;
      if (node)
        ds_canvas_bring_into_view (self, node->box);
      return;
    }
  self->has_expanded = TRUE;
  if (opens)
    ds_ids_add (self->shot.opened, id);
  if (self->scene->n_hidden > 0)
    ds_ids_add (self->shot.expanded, id);
  ask (self);
}

static void
on_scene (DsScene *scene, gpointer data)
{
  DsCanvas *self = data;
  g_object_freeze_notify (G_OBJECT (self));
  if (g_strcmp0 (get_problem (self), scene ? scene->problem : NULL) != 0)
    announce (self, PROP_PROBLEM);
  ds_canvas_set_scene (self, scene);
  update_description (self);
  update_busy (self);
  if (!self->busy)
    self->pinned = DS_NO_ID;
  pursue (self);
  g_object_thaw_notify (G_OBJECT (self));
}

/* Returns: the index of @trace in the timeline, or -1. */
static int
find_pass (DsCanvas *self, const DsTrace *trace)
{
  for (guint i = 0; self->timeline && i < ds_timeline_get_n_passes (self->timeline); i++)
    if (ds_timeline_get_pass (self->timeline, i) == trace)
      return (int) i;
  return -1;
}

/* The old picture stays until the new one is there, so that nothing flickers. */
static void
restart (DsCanvas *self, gboolean follows_on)
{
  g_clear_pointer (&self->loader, ds_loader_free);
  self->is_stale |= !follows_on;
  self->to_reveal = DS_NO_ID;
  if (!follows_on)
    {
      self->uncut = FALSE;
      g_array_set_size (self->shot.opened, 0);
    }
  if (!self->trace)
    {
      on_scene (NULL, self);
      return;
    }
  int pass = find_pass (self, self->trace);
  DsStageScope scope = self->whole ? DS_SCOPE_WHOLE : DS_SCOPE_AUTO;
  DsDirection direction = self->left_to_right ? DS_DIRECTION_RIGHT : DS_DIRECTION_DOWN;
  self->loader =
      ds_loader_new (pass < 0 ? ds_stage_new (self->trace, scope, direction)
                              : ds_stage_new_for_pass (self->timeline, pass, scope, direction),
                     on_scene, self);
  ask (self);
}

void
ds_canvas_show (DsCanvas *self, DsTrace *trace, guint position, DsBeat beat)
{
  DsShot *shot = &self->shot;
  position = trace ? MIN (position, ds_trace_get_n_steps (trace)) : 0;
  gboolean moves = position != shot->position || (beat != shot->beat && position > 0);
  if (position != shot->position || trace != self->trace)
    {
      g_array_set_size (shot->expanded, 0);
      self->uncut &= self->steering == DS_STEER_FIT || self->goal.zoom < DS_ZOOM_LEGIBLE;
    }
  shot->position = position;
  shot->beat = beat;
  if (trace != self->trace)
    {
      self->is_other_pass = find_pass (self, trace) >= 0 && find_pass (self, self->trace) >= 0;
      g_clear_pointer (&self->trace, ds_trace_unref);
      self->trace = trace ? ds_trace_ref (trace) : NULL;
      restart (self, self->is_other_pass);
    }
  else if (moves)
    {
      self->to_reveal = DS_NO_ID;
      ask (self);
    }
}

void
ds_canvas_set_timeline (DsCanvas *self, DsTimeline *timeline)
{
  if (timeline == self->timeline)
    return;
  g_clear_pointer (&self->timeline, ds_timeline_unref);
  self->timeline = timeline ? ds_timeline_ref (timeline) : NULL;
  if (find_pass (self, self->trace) > 0)
    restart (self, TRUE);
}

void
ds_canvas_expand (DsCanvas *self, guint32 id)
{
  self->to_reveal = id;
  self->has_expanded = TRUE;
  ds_ids_add (self->shot.expanded, id);
  ask (self);
}

void
ds_canvas_open (DsCanvas *self, guint32 id)
{
  self->pinned = id;
  ds_ids_add (self->shot.opened, id);
  if (self->scene->n_hidden > 0)
    ds_ids_add (self->shot.expanded, id);
  ask (self);
}

void
ds_canvas_reveal (DsCanvas *self, guint32 id)
{
  if (!self->loader || id == DS_NO_ID)
    return;
  self->to_reveal = id;
  self->has_expanded = FALSE;
  pursue (self);
}

guint32
ds_canvas_get_selected (DsCanvas *self)
{
  return ds_overlay_get_selected (self->overlay);
}

void
ds_canvas_select (DsCanvas *self, guint32 id)
{
  if (id == ds_canvas_get_selected (self))
    return;
  if (id == DS_NO_ID && self->shot.opened->len > 0)
    {
      self->pinned = ds_canvas_get_selected (self);
      g_array_set_size (self->shot.opened, 0);
      ask (self);
    }
  ds_overlay_set_selected (self->overlay, id);
  update_description (self);
  announce (self, PROP_SELECTED);
}

void
ds_canvas_set_selected (DsCanvas *self, guint32 id)
{
  if (id == ds_canvas_get_selected (self))
    return;
  ds_canvas_select (self, id);
  ds_canvas_reveal (self, id);
}

void
ds_canvas_set_nodes (DsCanvas *self, DsMarkKind kind, const guint32 *ids, guint n_ids)
{
  ds_overlay_set_nodes (self->overlay, kind, ids, n_ids);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
ds_canvas_set_edges (DsCanvas *self, DsMarkKind kind, const DsEdgeRef *edges, guint n_edges)
{
  ds_overlay_set_edges (self->overlay, kind, edges, n_edges);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
ds_canvas_set_values (DsCanvas *self, const DsValueLabel *values, guint n_values)
{
  ds_overlay_set_values (self->overlay, values, n_values);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

gboolean
ds_canvas_get_busy (DsCanvas *self)
{
  return self->busy;
}

gboolean
ds_canvas_get_node_bounds (DsCanvas *self, guint32 id, graphene_rect_t *bounds)
{
  const DsSceneNode *node = self->scene ? ds_scene_find_host (self->scene, id) : NULL;
  if (!node)
    return FALSE;
  DsRect box = ds_camera_to_widget (self->goal, ds_canvas_get_view (self), node->box);
  graphene_rect_init (bounds, (float) box.x, (float) box.y, (float) box.width, (float) box.height);
  return TRUE;
}

void
ds_canvas_emit_activated (DsCanvas *self, guint32 id)
{
  g_signal_emit (self, activated_signal, 0, id);
}

void
ds_canvas_emit_context_menu (DsCanvas *self, guint32 id, DsPoint point)
{
  g_signal_emit (self, context_menu_signal, 0, id, point.x, point.y);
}

void
ds_canvas_notify_zoom (DsCanvas *self)
{
  announce (self, PROP_ZOOM);
}

static gboolean *
find_switch (DsCanvas *self, guint property)
{
  gboolean *switches[] = { [PROP_SHOW_LEGEND] = &self->show_legend,
                           [PROP_SHOW_MINIMAP] = &self->show_minimap,
                           [PROP_WHOLE] = &self->whole,
                           [PROP_LEFT_TO_RIGHT] = &self->left_to_right };
  return switches[property];
}

static void
ds_canvas_get_property (GObject *object, guint property, GValue *value, GParamSpec *spec)
{
  DsCanvas *self = DS_CANVAS (object);
  switch (property)
    {
    case PROP_SELECTED:
      g_value_set_uint (value, ds_canvas_get_selected (self));
      break;
    case PROP_CHAINS_ONLY:
      g_value_set_boolean (value, ds_overlay_get_chains_only (self->overlay));
      break;
    case PROP_ZOOM:
      g_value_set_double (value, self->goal.zoom);
      break;
    case PROP_BUSY:
      g_value_set_boolean (value, self->busy);
      break;
    case PROP_PROBLEM:
      g_value_set_string (value, get_problem (self));
      break;
    default:
      g_value_set_boolean (value, *find_switch (self, property));
    }
}

static void
ds_canvas_set_property (GObject *object, guint property, const GValue *value, GParamSpec *spec)
{
  DsCanvas *self = DS_CANVAS (object);
  if (property == PROP_SELECTED)
    {
      ds_canvas_set_selected (self, g_value_get_uint (value));
      return;
    }
  gboolean on = g_value_get_boolean (value);
  if (on
      == (property == PROP_CHAINS_ONLY ? ds_overlay_get_chains_only (self->overlay)
                                       : *find_switch (self, property)))
    return;
  if (property == PROP_CHAINS_ONLY)
    ds_overlay_set_chains_only (self->overlay, on);
  else
    *find_switch (self, property) = on;
  if (property == PROP_WHOLE || property == PROP_LEFT_TO_RIGHT)
    restart (self, property == PROP_WHOLE);
  else if (property == PROP_SHOW_LEGEND)
    follow_room (self);
  announce (self, property);
}

static void
ds_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  follow_room (DS_CANVAS (widget));
  /* The owner may hang a context menu on the canvas. */
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_POPOVER (child))
      gtk_popover_present (GTK_POPOVER (child));
}

static void
ds_canvas_unmap (GtkWidget *widget)
{
  ds_canvas_end_glide (DS_CANVAS (widget));
  GTK_WIDGET_CLASS (ds_canvas_parent_class)->unmap (widget);
}

static void
ds_canvas_dispose (GObject *object)
{
  DsCanvas *self = DS_CANVAS (object);
  g_clear_handle_id (&self->slow_timer, g_source_remove);
  g_clear_pointer (&self->loader, ds_loader_free);
  g_clear_pointer (&self->scene, ds_scene_unref);
  g_clear_pointer (&self->trace, ds_trace_unref);
  g_clear_pointer (&self->timeline, ds_timeline_unref);
  G_OBJECT_CLASS (ds_canvas_parent_class)->dispose (object);
}

static void
ds_canvas_finalize (GObject *object)
{
  DsCanvas *self = DS_CANVAS (object);
  ds_overlay_free (self->overlay);
  g_array_unref (self->shot.opened);
  g_array_unref (self->shot.expanded);
  ds_typesetter_free (self->typesetter);
  G_OBJECT_CLASS (ds_canvas_parent_class)->finalize (object);
}

static void
install_properties (GObjectClass *object_class)
{
  const GParamFlags fixed = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  const GParamFlags open = fixed | G_PARAM_WRITABLE | G_PARAM_EXPLICIT_NOTIFY;
  properties[PROP_SELECTED] =
      g_param_spec_uint ("selected", NULL, NULL, 0, G_MAXUINT32, DS_NO_ID, open);
  properties[PROP_CHAINS_ONLY] = g_param_spec_boolean ("chains-only", NULL, NULL, FALSE, open);
  properties[PROP_SHOW_LEGEND] = g_param_spec_boolean ("show-legend", NULL, NULL, TRUE, open);
  properties[PROP_SHOW_MINIMAP] = g_param_spec_boolean ("show-minimap", NULL, NULL, TRUE, open);
  properties[PROP_WHOLE] = g_param_spec_boolean ("whole", NULL, NULL, FALSE, open);
  properties[PROP_LEFT_TO_RIGHT] = g_param_spec_boolean ("left-to-right", NULL, NULL, FALSE, open);
  properties[PROP_ZOOM] = g_param_spec_double ("zoom", NULL, NULL, 0, DS_MAX_ZOOM, 1, fixed);
  properties[PROP_BUSY] = g_param_spec_boolean ("busy", NULL, NULL, FALSE, fixed);
  properties[PROP_PROBLEM] = g_param_spec_string ("problem", NULL, NULL, NULL, fixed);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
ds_canvas_class_init (DsCanvasClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  object_class->get_property = ds_canvas_get_property;
  object_class->set_property = ds_canvas_set_property;
  object_class->dispose = ds_canvas_dispose;
  object_class->finalize = ds_canvas_finalize;
  widget_class->snapshot = ds_canvas_snapshot;
  widget_class->size_allocate = ds_canvas_size_allocate;
  widget_class->unmap = ds_canvas_unmap;
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  install_properties (object_class);
  activated_signal = g_signal_new ("node-activated", DS_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  context_menu_signal =
      g_signal_new ("context-menu", DS_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 3, G_TYPE_UINT, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
}

static void
ds_canvas_init (DsCanvas *self)
{
  self->overlay = ds_overlay_new ();
  self->typesetter = ds_typesetter_new ();
  self->show_legend = self->show_minimap = TRUE;
  self->hovered = self->to_reveal = self->pinned = DS_NO_ID;
  self->shot.opened = ds_ids_new_list ();
  self->shot.expanded = ds_ids_new_list ();
  self->camera.zoom = self->goal.zoom = 1;
  g_object_set (self, "focusable", TRUE, "hexpand", TRUE, "vexpand", TRUE, "overflow",
                GTK_OVERFLOW_HIDDEN, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  "Picture of the DAG", -1);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
  ds_canvas_init_pointer (self);
  ds_canvas_init_keys (self);
}
