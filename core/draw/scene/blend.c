#include "core/draw/scene/blend.h"

#include <math.h>

/* A new node has the place of an old one, so the one has gone when the other comes. */
#define TURN 0.45

typedef struct
{
  const DsScene *from;
  const DsScene *to;
  DsPoint shift;
  double glide;
  double fade_out;
  double fade_in;
  GHashTable *successors; /* An id → the node of @from that took its place, on the way back. */
  DsRect *starts;         /* Of each node of @to. Empty until it is known. */
  gboolean *is_extra;     /* It has no place to take, so it comes as room is made for it. */
  DsScene *out;
} Blend;

static gboolean
is_after_step (const DsScene *scene, guint position)
{
  return position > 0 && scene->position == position && scene->beat != DS_BEAT_MATCH;
}

static gboolean
measure_between (const DsScene *from, guint32 old, const DsScene *to, guint32 new, DsPoint *shift)
{
  const DsSceneNode *a = ds_scene_find_host (from, old);
  const DsSceneNode *b = ds_scene_find_host (to, new);
  if (!a || !b)
    return FALSE;
  /* Cards hang from the top of their row. */
  DsRect p = ds_rect_turn (a->box, to->direction);
  DsRect q = ds_rect_turn (b->box, to->direction);
  *shift = ds_point_turn (
      (DsPoint){ round (ds_rect_centre (q).x - ds_rect_centre (p).x), q.y - p.y }, to->direction);
  return TRUE;
}

gboolean
ds_scene_measure_shift (const DsScene *from, const DsScene *to, guint32 pinned, DsPoint *shift)
{
  const DsScene *later = from->position > to->position ? from : to;
  if (measure_between (from, pinned, to, pinned, shift)
      || measure_between (from, later->anchors[is_after_step (from, later->position)], to,
                          later->anchors[is_after_step (to, later->position)], shift))
    return TRUE;
  guint32 nearest = DS_NO_ID;
  double least = G_MAXDOUBLE;
  for (guint i = 0; i < to->nodes->len; i++)
    {
      const DsSceneNode *node = ds_scene_node (to, i);
      DsPoint apart = ds_point_subtract (ds_rect_centre (node->box), ds_rect_centre (to->action));
      if (hypot (apart.x, apart.y) < least && ds_scene_find (from, node->card->id))
        {
          least = hypot (apart.x, apart.y);
          nearest = node->card->id;
        }
    }
  return measure_between (from, nearest, to, nearest, shift);
}

gboolean
ds_scene_swaps (const DsScene *from, const DsScene *to)
{
  for (guint i = 0; i < to->nodes->len; i++)
    if (!ds_scene_find (from, ds_scene_node (to, i)->card->id))
      return TRUE;
  return from->nodes->len != to->nodes->len;
}

static guint
get_index (const DsScene *scene, guint32 id)
{
  return (guint) (ds_scene_find (scene, id) - ds_scene_node (scene, 0));
}

/* Returns: (nullable): the node of @from whose place @node takes. */
static const DsSceneNode *
find_predecessor (const Blend *blend, const DsSceneNode *node)
{
  const DsSceneNode *old = ds_scene_find (blend->from, node->card->id);
  if (!old)
    old = ds_scene_find (blend->from, node->origin);
  return old ? old : g_hash_table_lookup (blend->successors, GUINT_TO_POINTER (node->card->id));
}

/* Returns: a box of the size of @box, in the place of @place. */
static DsRect
put_at (DsRect box, DsRect place, DsDirection direction)
{
  box = ds_rect_turn (box, direction);
  place = ds_rect_turn (place, direction);
  return ds_rect_turn (
      (DsRect){ place.x + (place.width - box.width) / 2, place.y, box.width, box.height },
      direction);
}

/* An extra node comes out of the card that it was folded into, or else moves with a neighbour. */
static void
find_starts (Blend *blend)
{
  const DsScene *to = blend->to;
  for (guint i = 0; i < to->nodes->len; i++)
    {
      const DsSceneNode *node = ds_scene_node (to, i);
      const DsSceneNode *old = find_predecessor (blend, node);
      blend->is_extra[i] = !old;
      if (old || (old = ds_scene_find_host (blend->from, node->card->id)))
        blend->starts[i] = put_at (node->box, ds_rect_move (old->box, blend->shift), to->direction);
    }
  for (guint i = to->edges->len; i-- > 0;)
    {
      guint source = get_index (to, ds_scene_edge (to, i)->source);
      guint user = get_index (to, ds_scene_edge (to, i)->user);
      DsRect goal = ds_scene_node (to, user)->box;
      if (blend->starts[source].width <= 0 && blend->starts[user].width > 0)
        blend->starts[source] = ds_rect_move (
            ds_scene_node (to, source)->box,
            (DsPoint){ blend->starts[user].x - goal.x, blend->starts[user].y - goal.y });
    }
  for (guint i = 0; i < to->nodes->len; i++)
    if (blend->starts[i].width <= 0)
      blend->starts[i] = ds_scene_node (to, i)->box;
}

/* Returns: how far the node @index of @to still is from its place. */
static DsPoint
get_lag (const Blend *blend, guint index)
{
  DsRect goal = ds_scene_node (blend->to, index)->box;
  DsPoint start = { blend->starts[index].x - goal.x, blend->starts[index].y - goal.y };
  return ds_point_mix (start, (DsPoint){ 0 }, blend->glide);
}

static double
get_arrival (const Blend *blend, guint index)
{
  return blend->is_extra[index] ? MAX ((blend->glide - TURN) / (1 - TURN), 0) : blend->fade_in;
}

static void
add_node (Blend *blend, DsSceneNode node)
{
  if (node.strength <= 0)
    return;
  ds_card_ref (node.card);
  g_array_append_val (blend->out->nodes, node);
}

static void
add_old_node (Blend *blend, DsSceneNode node)
{
  node.box = ds_rect_move (node.box, blend->shift);
  node.strength *= blend->fade_out;
  add_node (blend, node);
}

static void
blend_nodes (Blend *blend)
{
  for (guint i = 0; i < blend->from->nodes->len; i++)
    if (!ds_scene_find (blend->to, ds_scene_node (blend->from, i)->card->id))
      add_old_node (blend, *ds_scene_node (blend->from, i));
  for (guint i = 0; i < blend->to->nodes->len; i++)
    {
      DsSceneNode node = *ds_scene_node (blend->to, i);
      const DsSceneNode *old = ds_scene_find (blend->from, node.card->id);
      node.box = ds_rect_move (node.box, get_lag (blend, i));
      node.strength =
          old ? old->strength + (1 - old->strength) * blend->glide : get_arrival (blend, i);
      if (old && blend->fade_out > 0)
        {
          DsRect box = put_at (old->box, node.box, blend->to->direction);
          node = *old;
          node.box = box;
        }
      add_node (blend, node);
    }
}

static const DsSceneEdge *
find_same_edge (const DsScene *scene, const DsSceneEdge *edge)
{
  const DsSceneEdge *other = edge->former ? NULL : ds_scene_find_edge (scene, edge->ref);
  return other && other->source == edge->source && other->user == edge->user
                 && other->outlet == edge->outlet
             ? other
             : NULL;
}

/* Each end of a new edge lags with its card, and its corners stay square. */
static DsWay
drag_way (const Blend *blend, DsWay way, DsPoint source_lag, DsPoint user_lag)
{
  DsDirection direction = blend->to->direction;
  DsPoint upper = ds_point_turn (source_lag, direction);
  DsPoint lower = ds_point_turn (user_lag, direction);
  DsWay turned = ds_way_turn (way, direction);
  DsPoint *p = turned.points;
  DsPoint from = ds_point_add (p[0], upper);
  DsPoint to = ds_point_add (p[DS_WAY_LENGTH - 1], lower);
  return ds_way_turn (ds_way (from, MIN (p[1].y + upper.y, p[3].y + lower.y), p[2].x + lower.x,
                              p[3].y + lower.y, to),
                      direction);
}

static void
add_new_edge (Blend *blend, DsSceneEdge edge)
{
  const DsSceneEdge *old = find_same_edge (blend->from, &edge);
  guint source = get_index (blend->to, edge.source);
  guint user = get_index (blend->to, edge.user);
  if (old)
    {
      for (guint i = 0; i < DS_WAY_LENGTH; i++)
        edge.way.points[i] = ds_point_mix (ds_point_add (old->way.points[i], blend->shift),
                                           edge.way.points[i], blend->glide);
      edge.strength = old->strength + (1 - old->strength) * blend->glide;
    }
  else
    {
      edge.way = drag_way (blend, edge.way, get_lag (blend, source), get_lag (blend, user));
      edge.strength = MIN (get_arrival (blend, source), get_arrival (blend, user));
    }
  if (edge.strength > 0)
    ds_scene_add_edge (blend->out, edge);
}

static void
blend_edges (Blend *blend)
{
  for (guint i = 0; i < blend->to->edges->len; i++)
    add_new_edge (blend, *ds_scene_edge (blend->to, i));
  for (guint i = 0; blend->fade_out > 0 && i < blend->from->edges->len; i++)
    {
      DsSceneEdge edge = *ds_scene_edge (blend->from, i);
      if (find_same_edge (blend->to, &edge))
        continue;
      for (guint k = 0; k < DS_WAY_LENGTH; k++)
        edge.way.points[k] = ds_point_add (edge.way.points[k], blend->shift);
      edge.strength *= blend->fade_out;
      ds_scene_add_edge (blend->out, edge);
    }
}

DsScene *
ds_scene_blend (const DsScene *from, DsPoint shift, const DsScene *to, double swap, double glide)
{
  g_autoptr (GHashTable) successors = g_hash_table_new (NULL, NULL);
  g_autofree DsRect *starts = g_new0 (DsRect, to->nodes->len);
  g_autofree gboolean *is_extra = g_new0 (gboolean, to->nodes->len);
  Blend blend = { .from = from,
                  .to = to,
                  .shift = shift,
                  .glide = glide,
                  .fade_out = MAX (1 - swap / TURN, 0),
                  .fade_in = MAX ((swap - TURN) / (1 - TURN), 0),
                  .successors = successors,
                  .starts = starts,
                  .is_extra = is_extra,
                  .out = ds_scene_new () };
  for (guint i = 0; i < from->nodes->len; i++)
    g_hash_table_insert (successors, GUINT_TO_POINTER (ds_scene_node (from, i)->origin),
                         ds_scene_node (from, i));
  blend.out->direction = to->direction;
  find_starts (&blend);
  blend_nodes (&blend);
  blend_edges (&blend);
  ds_scene_sort_nodes (blend.out);
  ds_scene_sort_edges (blend.out);
  return blend.out;
}
