#include "core/draw/flow-map.h"

#include <math.h>

#include "core/draw/layout/graph.h"

#define NAME_COLUMNS 12
#define BOX_HEIGHT 20
#define MARGIN 12
#define DOT_RADIUS 4

/* Returns: (transfer full) */
static char *
name_block (const DsFlow *flow, guint index)
{
  DsBlockEntry entry = ds_flow_block (flow, index)->entry;
  return ds_label_clean (*entry.name ? entry.name : entry.block, NAME_COLUMNS);
}

static DsGraph *
make_graph (const DsFlow *flow)
{
  DsGraph *graph = ds_graph_new ();
  for (guint i = 0; i < flow->blocks->len; i++)
    {
      const GArray *successors = ds_flow_block (flow, i)->successors;
      g_autofree char *name = name_block (flow, i);
      double width = 2 * ceil (ds_label_width (name, DS_CARD_SMALL_SIZE) / 2 + DS_CARD_PADDING);
      g_array_append_vals (graph->boxes, &(DsBox){ .rect = { 0, 0, width, BOX_HEIGHT } }, 1);
      for (guint k = 0; k < successors->len; k++)
        g_array_append_vals (
            graph->wires, &(DsWire){ .tail = i, .head = g_array_index (successors, guint, k) }, 1);
    }
  return graph;
}

DsFlowMap *
ds_flow_map_new (DsFlow *flow, GCancellable *cancellable, GError **error)
{
  g_autoptr (DsFlow) owned = flow;
  g_autoptr (DsGraph) graph = make_graph (flow);
  GPtrArray *curves = ds_graph_draw_with_graphviz (graph, cancellable, error);
  if (!curves)
    return NULL;
  DsFlowMap *self = g_new (DsFlowMap, 1);
  *self = (DsFlowMap){ .flow = g_steal_pointer (&owned),
                       .boxes = g_array_new (FALSE, FALSE, sizeof (DsRect)),
                       .curves = curves };
  for (guint i = 0; i < graph->boxes->len; i++)
    {
      g_array_append_val (self->boxes, ds_graph_box (graph, i)->rect);
      self->bounds = ds_rect_union (self->bounds, ds_graph_box (graph, i)->rect);
    }
  for (guint i = 0; i < curves->len; i++)
    self->bounds = ds_rect_union (self->bounds, ds_curve_bounds (curves->pdata[i]));
  self->bounds = ds_rect_grow (self->bounds, MARGIN);
  return self;
}

void
ds_flow_map_free (DsFlowMap *self)
{
  ds_flow_free (self->flow);
  g_array_unref (self->boxes);
  g_ptr_array_unref (self->curves);
  g_free (self);
}

int
ds_flow_map_pick (const DsFlowMap *self, DsPoint point)
{
  for (guint i = 0; i < self->boxes->len; i++)
    if (ds_rect_contains (ds_rect_grow (g_array_index (self->boxes, DsRect, i), 2), point))
      return (int) i;
  return -1;
}

/* A value comes in at the top of a block, and goes out at the bottom. */
static void
paint_dot (const DsPainter *painter, DsRect box, gboolean is_written)
{
  DsRect centre = { box.x + 2, is_written ? box.y + box.height : box.y };
  DsColour colour = painter->theme->marks[DS_MARK_HIT];
  painter->ink->box (painter->ink, ds_rect_grow (centre, DOT_RADIUS), DOT_RADIUS,
                     is_written ? colour : painter->theme->paper,
                     (DsPen){ .colour = colour, .width = 2 });
}

static void
paint_block (const DsPainter *painter, const DsFlowMap *map, guint index, gboolean is_current)
{
  const DsTheme *theme = painter->theme;
  DsRect box = g_array_index (map->boxes, DsRect, index);
  DsColour hue = is_current ? theme->edges[DS_EDGE_CHAIN] : theme->purposes[DS_PURPOSE_COMPUTE];
  g_autofree char *name = name_block (map->flow, index);
  painter->ink->box (painter->ink, box, 4, ds_theme_fade (theme, hue, is_current ? 0.2 : 0.1),
                     (DsPen){ .colour = hue, .width = is_current ? 2 : 1 });
  painter->ink->text (painter->ink, ds_rect_centre (box), name,
                      (DsFont){ .size = DS_CARD_SMALL_SIZE,
                                .colour = theme->text,
                                .align = DS_ALIGN_MIDDLE,
                                .bold = is_current });
}

void
ds_paint_flow_map (const DsPainter *painter, const DsFlowMap *map, guint current, DsCrossing value)
{
  for (guint i = 0; i < map->curves->len; i++)
    ds_paint_edge (painter, &(DsSceneEdge){ .curve = map->curves->pdata[i] }, 1, FALSE);
  for (guint i = 0; i < map->boxes->len; i++)
    {
      paint_block (painter, map, i, i == current);
      for (int is_written = FALSE; is_written <= TRUE; is_written++)
        if (ds_flow_find_crossing (map->flow, i, value, is_written))
          paint_dot (painter, g_array_index (map->boxes, DsRect, i), is_written);
    }
}
