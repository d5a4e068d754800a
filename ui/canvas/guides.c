/* The minimap, and signs that name what an edge leads to where it leaves the view. */
#include <math.h>

#include "ui/canvas/canvas-private.h"

#define MAP_WIDTH 120
#define MAP_HEIGHT 150
#define MAP_MARGIN 12
#define LEAST_MAP_SIDE 40
#define SIGN_HEIGHT 17
#define SIGN_INSET 3
#define SIGN_COLUMNS 22
#define MAX_SIGNS 24

typedef struct
{
  guint32 id;
  char *text;
  DsRect place;
} Sign;

static const DsScene *
get_mapped_scene (DsCanvas *self)
{
  return self->scene->overview ? self->scene->overview : self->scene;
}

double
ds_canvas_get_map_width (DsCanvas *self)
{
  DsRect view = ds_canvas_get_view (self);
  return self->show_minimap && view.width >= 4 * MAP_WIDTH && view.height >= 1.5 * MAP_HEIGHT
             ? MAP_WIDTH + 2 * MAP_MARGIN
             : 0;
}

DsRect
ds_canvas_get_minimap (DsCanvas *self)
{
  DsRect view = ds_canvas_get_view (self);
  if (!self->scene || ds_canvas_get_map_width (self) == 0
      || (!self->scene->overview
          && ds_rect_holds (ds_rect_grow (ds_camera_get_sight (self->goal, view), MAP_MARGIN),
                            self->scene->bounds)))
    return (DsRect){ 0 };
  /* A very slim picture is widened, to leave something to see and to grab. */
  DsRect frame = get_mapped_scene (self)->bounds;
  double scale = MIN (MAP_WIDTH / frame.width, MAP_HEIGHT / frame.height);
  double width = round (MAX (frame.width * scale, LEAST_MAP_SIDE));
  return (DsRect){ view.width - width - MAP_MARGIN, MAP_MARGIN, width,
                   round (MAX (frame.height * scale, LEAST_MAP_SIDE)) };
}

/* From within @from to the same place within @to. */
static DsRect
map_rect (DsRect rect, DsRect from, DsRect to, double least)
{
  double across = to.width / from.width;
  double down = to.height / from.height;
  return (DsRect){ to.x + (rect.x - from.x) * across, to.y + (rect.y - from.y) * down,
                   MAX (rect.width * across, least), MAX (rect.height * down, least) };
}

void
ds_canvas_follow_minimap (DsCanvas *self, DsPoint point)
{
  DsRect map = ds_canvas_get_minimap (self);
  if (map.width <= 0)
    return;
  if (self->scene->overview)
    {
      g_autoptr (DsScene) whole = ds_scene_ref (self->scene->overview);
      ds_canvas_set_uncut (self, TRUE);
      ds_canvas_set_scene (self, whole);
      ds_canvas_end_glide (self);
    }
  DsRect goal = map_rect ((DsRect){ point.x, point.y }, map, self->scene->bounds, 0);
  ds_canvas_steer (self, (DsCamera){ { goal.x, goal.y }, self->camera.zoom });
}

/* A focus is marked card by card, and the view of a whole picture by its outline. */
static void
paint_map_cards (DsCanvas *self, const DsPainter *painter, DsRect map, gboolean stressed)
{
  const DsTheme *theme = painter->theme;
  const DsScene *scene = get_mapped_scene (self);
  for (guint i = 0; i < scene->nodes->len; i++)
    {
      const DsSceneNode *node = ds_scene_node (scene, i);
      const DsSceneNode *shown = ds_scene_find (self->scene, node->card->id);
      DsRole role = shown ? shown->role : DS_ROLE_NONE;
      gboolean is_focused = scene != self->scene && shown;
      gboolean is_selected = node->card->id == ds_canvas_get_selected (self);
      DsColour colour = ds_theme_get_role_colour (theme, role);
      if (is_selected)
        colour = theme->selection;
      else if (is_focused && !role)
        colour = theme->edges[DS_EDGE_CHAIN];
      if ((is_selected || is_focused || role) == stressed)
        painter->ink->box (painter->ink, map_rect (node->box, scene->bounds, map, stressed ? 3 : 1),
                           0, colour, DS_NO_PEN);
    }
}

static void
paint_minimap (DsCanvas *self, const DsPainter *painter, DsRect map)
{
  DsInk *ink = painter->ink;
  const DsTheme *theme = painter->theme;
  DsColour blue = theme->edges[DS_EDGE_CHAIN];
  ink->box (ink, ds_rect_grow (map, 4.5), 5, theme->paper, ds_theme_get_rule (theme));
  DsRect sight = map_rect (ds_camera_get_sight (self->camera, ds_canvas_get_view (self)),
                           self->scene->bounds, map, 3);
  double left = CLAMP (sight.x, map.x, map.x + map.width);
  double top = CLAMP (sight.y, map.y, map.y + map.height);
  sight = (DsRect){ left, top, CLAMP (sight.x + sight.width, left, map.x + map.width) - left,
                    CLAMP (sight.y + sight.height, top, map.y + map.height) - top };
  if (!self->scene->overview)
    ink->box (ink, sight, 0, ds_theme_fade (theme, blue, 0.1),
              (DsPen){ .colour = blue, .width = 1 });
  paint_map_cards (self, painter, map, FALSE);
  paint_map_cards (self, painter, map, TRUE);
}

/* Returns: where @edge, followed from its user or from its source, leaves @sight. */
static DsPoint
find_exit (const DsSceneEdge *edge, gboolean from_user, DsRect sight)
{
  DsPoint point = { 0 };
  for (guint i = 0; i < DS_WAY_LENGTH; i++)
    {
      point = edge->way.points[from_user ? DS_WAY_LENGTH - 1 - i : i];
      if (!ds_rect_contains (sight, point))
        break;
    }
  return point;
}

static gboolean
is_clear (DsCanvas *self, const GArray *signs, const Sign *sign)
{
  for (guint i = 0; i < signs->len; i++)
    if (g_array_index (signs, Sign, i).id == sign->id
        || ds_rect_overlaps (g_array_index (signs, Sign, i).place, sign->place))
      return FALSE;
  return !ds_rect_overlaps (ds_canvas_get_minimap (self), sign->place);
}

static void
add_sign (DsCanvas *self, GArray *signs, const DsCard *card, DsPoint exit)
{
  DsRect view = ds_canvas_get_view (self);
  DsRect inner = ds_rect_grow (view, -SIGN_INSET);
  DsRect place = ds_camera_to_widget (self->camera, view, (DsRect){ exit.x, exit.y });
  g_autofree char *text = g_strconcat (card->name, " ", ds_card_phrase (card, 0)->text, NULL);
  Sign sign = { .id = card->id, .text = ds_label_clean (text, SIGN_COLUMNS) };
  double width = ceil (ds_label_width (sign.text, DS_CARD_SMALL_SIZE)) + SIGN_HEIGHT;
  sign.place =
      (DsRect){ MAX (MIN (place.x - width / 2, inner.x + inner.width - width), inner.x),
                MAX (MIN (place.y - SIGN_HEIGHT / 2.0, inner.y + inner.height - SIGN_HEIGHT),
                     inner.y),
                width, SIGN_HEIGHT };
  if (is_clear (self, signs, &sign))
    g_array_append_val (signs, sign);
  else
    g_free (sign.text);
}

static void
clear_sign (gpointer data)
{
  g_free (((Sign *) data)->text);
}

/* Only the edges of the step and of the selected node get them. */
static GArray *
list_signs (DsCanvas *self)
{
  const DsScene *scene = self->scene;
  DsRect sight = ds_camera_get_sight (self->camera, ds_canvas_get_view (self));
  GArray *signs = g_array_new (FALSE, FALSE, sizeof (Sign));
  g_array_set_clear_func (signs, clear_sign);
  if (!scene || self->is_stale || self->glide.frame || self->camera.zoom < DS_ZOOM_DETAIL)
    return signs;
  for (guint i = 0; i < 2 * scene->edges->len && signs->len < MAX_SIGNS; i++)
    {
      const DsSceneEdge *edge = ds_scene_edge (scene, i / 2);
      gboolean from_user = i % 2;
      const DsSceneNode *near = ds_scene_find (scene, from_user ? edge->user : edge->source);
      const DsSceneNode *far = ds_scene_find (scene, from_user ? edge->source : edge->user);
      if ((near->role || near->card->id == ds_canvas_get_selected (self)) && !edge->is_loose
          && !edge->former && ds_rect_holds (sight, near->box)
          && !ds_rect_overlaps (sight, far->box))
        add_sign (self, signs, far->card, find_exit (edge, from_user, sight));
    }
  return signs;
}

guint32
ds_canvas_pick_sign (DsCanvas *self, DsPoint point)
{
  g_autoptr (GArray) signs = list_signs (self);
  for (guint i = 0; i < signs->len; i++)
    if (ds_rect_contains (g_array_index (signs, Sign, i).place, point))
      return g_array_index (signs, Sign, i).id;
  return DS_NO_ID;
}

void
ds_canvas_paint_guides (DsCanvas *self, const DsPainter *painter)
{
  g_autoptr (GArray) signs = list_signs (self);
  DsRect map = ds_canvas_get_minimap (self);
  for (guint i = 0; i < signs->len; i++)
    ds_paint_stub (painter, g_array_index (signs, Sign, i).place,
                   g_array_index (signs, Sign, i).text, painter->theme->faint_text);
  if (map.width > 0)
    paint_minimap (self, painter, map);
}
