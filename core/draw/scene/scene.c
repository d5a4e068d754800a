#include "core/draw/scene/scene.h"

#define STUB_WIDTH 34
#define STUB_HEIGHT 14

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

static int
compare_edge (const void *key, const void *element)
{
  const DsEdgeRef *ref = key;
  const DsSceneEdge *edge = element;
  if (edge->former)
    return -1;
  if (ref->user != edge->ref.user)
    return ref->user > edge->ref.user ? 1 : -1;
  return (ref->operand > edge->ref.operand) - (ref->operand < edge->ref.operand);
}

DsSceneEdge *
ds_scene_find_edge (const DsScene *self, DsEdgeRef ref)
{
  return self->edges->len ? bsearch (&ref, self->edges->data, self->edges->len,
                                     sizeof (DsSceneEdge), compare_edge)
                          : NULL;
}

DsPoint
ds_scene_node_get_output (const DsSceneNode *self, guint result)
{
  return (DsPoint){ ds_rect_centre (self->box).x
                        + ds_cell_get_port (ds_card_result (self->card, result), self->box.width),
                    self->box.y + self->box.height };
}

DsPoint
ds_scene_node_get_input (const DsSceneNode *self, guint operand)
{
  return (DsPoint){ ds_rect_centre (self->box).x
                        + ds_cell_get_port (ds_card_operand (self->card, operand), self->box.width),
                    self->box.y };
}

DsRect
ds_scene_node_get_cell (const DsSceneNode *self, guint operand)
{
  const DsCell *cell = ds_card_operand (self->card, operand);
  return (DsRect){ self->box.x + cell->start * self->box.width, self->box.y,
                   (cell->end - cell->start) * self->box.width, DS_CARD_ROW_HEIGHT };
}

DsRect
ds_scene_node_get_stub (const DsSceneNode *self)
{
  return (DsRect){ self->box.x + self->box.width - STUB_WIDTH + 12,
                   self->box.y + self->box.height - 3, STUB_WIDTH, STUB_HEIGHT };
}

DsPick
ds_scene_pick (const DsScene *self, DsPoint point)
{
  for (guint i = 0; i < self->nodes->len; i++)
    {
      const DsSceneNode *node = ds_scene_node (self, i);
      if (node->hidden_users && ds_rect_contains (ds_scene_node_get_stub (node), point))
        return (DsPick){ node, node->card->id };
      if (!ds_rect_contains (node->box, point))
        continue;
      for (guint j = 0; j < node->card->operands->len; j++)
        if (ds_card_operand (node->card, j)->kind == DS_CELL_STUB
            && ds_rect_contains (ds_scene_node_get_cell (node, j), point))
          return (DsPick){ node, ds_card_operand (node->card, j)->source };
      return (DsPick){ node, DS_NO_ID };
    }
  return (DsPick){ NULL, DS_NO_ID };
}
