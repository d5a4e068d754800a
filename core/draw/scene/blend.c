/* The frames of a glide. What both scenes have moves; the rest fades out, and then in. */
#include <math.h>

#include "core/draw/scene/scene.h"

#define MORPH_PIECES 10

typedef struct
{
  const DsScene *from;
  const DsScene *to;
  DsPoint shift;
  double share;
  double fade_out;
  double fade_in;
  DsScene *out;
} Blend;

static DsPoint
shifted (const Blend *blend, DsPoint point)
{
  return (DsPoint){ point.x + blend->shift.x, point.y + blend->shift.y };
}

static void
add_node (Blend *blend, const DsSceneNode *old, const DsSceneNode *new)
{
  DsSceneNode node = new ? *new : *old;
  DsPoint corner = old ? shifted (blend, (DsPoint){ old->box.x, old->box.y })
                       : (DsPoint){ node.box.x, node.box.y };
  if (old && new)
    corner = ds_point_mix (corner, (DsPoint){ new->box.x, new->box.y }, blend->share);
  node.box.x = corner.x;
  node.box.y = corner.y;
  node.strength = !old   ? blend->fade_in
                  : !new ? old->strength * blend->fade_out
                         : old->strength + (1 - old->strength) * blend->share;
  if (node.strength <= 0)
    return;
  ds_card_ref (node.card);
  g_array_append_val (blend->out->nodes, node);
}

static void
blend_nodes (Blend *blend)
{
  for (guint i = 0, j = 0; i < blend->from->nodes->len || j < blend->to->nodes->len;)
    {
      const DsSceneNode *old = i < blend->from->nodes->len ? ds_scene_node (blend->from, i) : NULL;
      const DsSceneNode *new = j < blend->to->nodes->len ? ds_scene_node (blend->to, j) : NULL;
      guint32 id = MIN (old ? old->card->id : DS_NO_ID, new ? new->card->id : DS_NO_ID);
      old = old && old->card->id == id ? old : NULL;
      new = new &&new->card->id == id ? new : NULL;
      if (old || new)
        add_node (blend, old, new);
      i += old != NULL;
      j += new != NULL;
    }
}

static GArray *
morph (const Blend *blend, GArray *old, GArray *new)
{
  if (old->len == new->len && blend->shift.x == 0 && blend->shift.y == 0
      && memcmp (old->data, new->data, old->len * sizeof (DsPoint)) == 0)
    return g_array_ref (new);
  GArray *curve = ds_curve_new ();
  if (old->len == new->len)
    for (guint i = 0; i < old->len; i++)
      {
        DsPoint point = ds_point_mix (shifted (blend, g_array_index (old, DsPoint, i)),
                                      g_array_index (new, DsPoint, i), blend->share);
        g_array_append_val (curve, point);
      }
  else
    for (guint i = 0; i <= MORPH_PIECES; i++)
      {
        double along = (double) i / MORPH_PIECES;
        ds_curve_line_to (curve, ds_point_mix (shifted (blend, ds_curve_at (old, along)),
                                               ds_curve_at (new, along), blend->share));
      }
  return curve;
}

/* Takes over @curve. */
static void
add_edge (Blend *blend, DsSceneEdge edge, GArray *curve, double strength)
{
  if (curve != edge.curve)
    edge.bounds = ds_curve_bounds (curve);
  edge.curve = curve;
  edge.strength = strength;
  g_array_append_val (blend->out->edges, edge);
}

static const DsSceneEdge *
find_same_edge (const DsScene *scene, const DsSceneEdge *edge)
{
  const DsSceneEdge *other = edge->former ? NULL : ds_scene_find_edge (scene, edge->ref);
  return other && other->source == edge->source && other->result == edge->result ? other : NULL;
}

static int
compare_edges (gconstpointer a, gconstpointer b)
{
  const DsSceneEdge *p = a;
  const DsSceneEdge *q = b;
  guint64 left = (guint64) p->former << 63 | (guint64) p->ref.user << 32 | p->ref.operand;
  guint64 right = (guint64) q->former << 63 | (guint64) q->ref.user << 32 | q->ref.operand;
  return (left > right) - (left < right);
}

static void
blend_edges (Blend *blend)
{
  for (guint i = 0; i < blend->to->edges->len; i++)
    {
      const DsSceneEdge *new = ds_scene_edge (blend->to, i);
      const DsSceneEdge *old = find_same_edge (blend->from, new);
      if (old)
        add_edge (blend, *new, morph (blend, old->curve, new->curve),
                  old->strength + (1 - old->strength) * blend->share);
      else if (blend->fade_in > 0)
        add_edge (blend, *new, g_array_ref (new->curve), blend->fade_in);
    }
  Blend still = *blend;
  still.share = 0;
  for (guint i = 0; blend->fade_out > 0 && i < blend->from->edges->len; i++)
    {
      const DsSceneEdge *old = ds_scene_edge (blend->from, i);
      if (!find_same_edge (blend->to, old))
        add_edge (blend, *old, morph (&still, old->curve, old->curve),
                  old->strength * blend->fade_out);
    }
  g_array_sort (blend->out->edges, compare_edges);
}

DsScene *
ds_scene_blend (const DsScene *from, DsPoint shift, const DsScene *to, double share)
{
  /* A new node often has the place of an old one, so the two fades must not overlap. */
  const double turn = 0.4;
  Blend blend = { from,
                  to,
                  shift,
                  share,
                  MAX (1 - share / turn, 0),
                  MAX ((share - turn) / (1 - turn), 0),
                  ds_scene_new () };
  blend.out->root = to->root;
  blend.out->beat = to->beat;
  blend_nodes (&blend);
  blend_edges (&blend);
  return blend.out;
}
