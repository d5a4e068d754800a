#include "core/draw/scene/scene.h"

#define STUB_WIDTH 34
#define STUB_HEIGHT 15

static void
clear_node (gpointer data)
{
  ds_card_unref (((DsSceneNode *) data)->card);
}

static void
clear_edge (gpointer data)
{
  g_array_unref (((DsSceneEdge *) data)->curve);
}

DsScene *
ds_scene_new (void)
{
  DsScene *self = g_atomic_rc_box_new0 (DsScene);
  self->nodes = g_array_new (FALSE, FALSE, sizeof (DsSceneNode));
  self->edges = g_array_new (FALSE, FALSE, sizeof (DsSceneEdge));
  g_array_set_clear_func (self->nodes, clear_node);
  g_array_set_clear_func (self->edges, clear_edge);
  self->anchors[0] = self->anchors[1] = DS_NO_ID;
  return self;
}

DsScene *
ds_scene_ref (DsScene *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_scene (gpointer data)
{
  DsScene *self = data;
  g_array_unref (self->nodes);
  g_array_unref (self->edges);
  g_clear_pointer (&self->overview, ds_scene_unref);
  g_free (self->order);
  g_free (self->heading);
  g_free (self->sentence);
  g_free (self->problem);
}

void
ds_scene_unref (DsScene *self)
{
  g_atomic_rc_box_release_full (self, clear_scene);
}

static int
compare_nodes (gconstpointer a, gconstpointer b)
{
  guint32 p = ((const DsSceneNode *) a)->card->id;
  guint32 q = ((const DsSceneNode *) b)->card->id;
  return (p > q) - (p < q);
}

void
ds_scene_sort_nodes (DsScene *self)
{
  g_array_sort (self->nodes, compare_nodes);
}

static int
compare_node (const void *key, const void *element)
{
  guint32 wanted = *(const guint32 *) key;
  guint32 id = ((const DsSceneNode *) element)->card->id;
  return (wanted > id) - (wanted < id);
}

DsSceneNode *
ds_scene_find (const DsScene *self, guint32 id)
{
  return self->nodes->len ? bsearch (&id, self->nodes->data, self->nodes->len, sizeof (DsSceneNode),
                                     compare_node)
                          : NULL;
}

DsSceneNode *
ds_scene_find_host (const DsScene *self, guint32 id)
{
  DsSceneNode *found = ds_scene_find (self, id);
  for (guint i = 0; !found && id != DS_NO_ID && i < self->nodes->len; i++)
    {
      const GArray *members = ds_scene_node (self, i)->card->members;
      for (guint k = 0; k < members->len; k++)
        if (g_array_index (members, guint32, k) == id)
          found = ds_scene_node (self, i);
    }
  return found;
}

static int
compare_edges (const void *a, const void *b)
{
  const DsSceneEdge *p = a;
  const DsSceneEdge *q = b;
  guint64 left = (guint64) p->former << 63 | (guint64) p->ref.user << 32 | p->ref.operand;
  guint64 right = (guint64) q->former << 63 | (guint64) q->ref.user << 32 | q->ref.operand;
  return (left > right) - (left < right);
}

DsSceneEdge *
ds_scene_find_edge (const DsScene *self, DsEdgeRef ref)
{
  return self->edges->len ? bsearch (&(DsSceneEdge){ .ref = ref }, self->edges->data,
                                     self->edges->len, sizeof (DsSceneEdge), compare_edges)
                          : NULL;
}

void
ds_scene_add_edge (DsScene *self, DsSceneEdge edge)
{
  const DsPoint *points = edge.way.points;
  edge.curve = edge.is_loose
                   ? ds_curve_new_between (points[0], points[DS_WAY_LENGTH - 1], self->direction)
                   : ds_curve_new_along (&edge.way);
  edge.bounds = ds_curve_bounds (edge.curve);
  g_array_append_val (self->edges, edge);
}

void
ds_scene_sort_edges (DsScene *self)
{
  g_array_sort (self->edges, compare_edges);
}

DsRect
ds_scene_node_get_stub (const DsSceneNode *self)
{
  return (DsRect){ self->box.x + self->box.width - STUB_WIDTH + 12,
                   self->box.y + self->box.height - 3, STUB_WIDTH, STUB_HEIGHT };
}

static DsPick
pick_phrase (const DsSceneNode *node, DsPoint point)
{
  DsPick pick = { .node = node, .stub = DS_NO_ID, .folded = DS_NO_ID };
  for (guint i = 0; i < node->card->phrases->len; i++)
    {
      const DsPhrase *phrase = ds_card_phrase (node->card, i);
      if (ds_rect_contains (ds_card_place_phrase (node->card, phrase, node->box), point))
        *(phrase->kind == DS_PHRASE_STUB ? &pick.stub : &pick.folded) = phrase->node;
    }
  return pick;
}

DsPick
ds_scene_pick (const DsScene *self, DsPoint point)
{
  for (guint i = 0; i < self->nodes->len; i++)
    {
      const DsSceneNode *node = ds_scene_node (self, i);
      if (node->hidden_users && ds_rect_contains (ds_scene_node_get_stub (node), point))
        return (DsPick){ .node = node, .stub = node->card->id, .folded = DS_NO_ID };
      if (ds_rect_contains (node->box, point))
        return pick_phrase (node, point);
    }
  return DS_NO_PICK;
}
