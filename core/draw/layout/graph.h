/* Boxes and wires to be placed. A wire leaves the bottom of one box and enters the top of another.
 */
#pragma once

#include <gio/gio.h>

#include "core/draw/geometry.h"

#define DS_GRAPH_BOX_GAP 20
#define DS_GRAPH_ROW_GAP 30

/* What dagscope-layout reads and writes, as serialized GVariants. In: each box's size, and each
 * wire's tail, tail port, head, head port and weight. Out: each box's centre, and each curve. */
#define DS_GRAPH_REQUEST_TYPE "(a(ii)a(uiuiu))"
#define DS_GRAPH_REPLY_TYPE "(a(dd)aa(dd))"

typedef struct
{
  guint tail;
  guint head;
  int tail_port; /* From the middle of the box. */
  int head_port;
  guint weight;  /* Heavier wires are kept straighter. */
  GArray *curve; /* NULL until it is routed; a rough layout routes none. */
} DsWire;

typedef struct
{
  GArray *boxes; /* DsRect: sizes in, places out. */
  GArray *wires; /* DsWire */
} DsGraph;

DsGraph *ds_graph_new (void);
void ds_graph_free (DsGraph *self);

/* Has Graphviz place the graph, and blocks until it has. If Graphviz fails or takes too long, the
 * layout is a rough one, and @problem is set to a sentence that says why.
 * Returns: FALSE only if it was cancelled. */
gboolean ds_graph_place (DsGraph *self, char **problem, GCancellable *cancellable, GError **error);

/* The two ways to place a graph in which every box has a wire. */
gboolean ds_graph_place_with_graphviz (DsGraph *self, GCancellable *cancellable, GError **error);
void ds_graph_place_roughly (DsGraph *self);

static inline DsRect *
ds_graph_box (const DsGraph *self, guint index)
{
  return &g_array_index (self->boxes, DsRect, index);
}

static inline DsWire *
ds_graph_wire (const DsGraph *self, guint index)
{
  return &g_array_index (self->wires, DsWire, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsGraph, ds_graph_free)
