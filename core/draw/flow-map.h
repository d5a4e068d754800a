/* A function's control-flow graph as a small map. Graphviz places its blocks and its branches. */
#pragma once

#include "core/document/flow.h"
#include "core/draw/paint/painter.h"

typedef struct
{
  DsFlow *flow;
  GArray *boxes;     /* DsRect, one for each block. */
  GPtrArray *curves; /* One for each branch. */
  DsRect bounds;
} DsFlowMap;

/* Takes over @flow, and blocks. Returns: (transfer full): the map, or NULL with @error set. */
DsFlowMap *ds_flow_map_new (DsFlow *flow, GCancellable *cancellable, GError **error);
void ds_flow_map_free (DsFlowMap *self);

/* Returns: the index of the block at @point, or -1. */
int ds_flow_map_pick (const DsFlowMap *self, DsPoint point);
/* Marks the block @current, and those that write or read @value if that has a name. */
void ds_paint_flow_map (const DsPainter *painter, const DsFlowMap *map, guint current,
                        DsCrossing value);
