/* Boxes and wires, laid out in rows. A wire leaves the bottom of one box and enters the top of a
 * later one. Wires from one output share a trunk. */
#pragma once

#include <gio/gio.h>

#include "core/draw/geometry.h"

/* What dagscope-layout reads and writes, as serialized GVariants. In: whether to route the wires,
 * each box's size, and each wire's tail, head, port there and length in rows. Out: each box's
 * centre, and each curve. */
#define DS_GRAPH_REQUEST_TYPE "(ba(ii)a(uuiu))"
#define DS_GRAPH_REPLY_TYPE "(a(dd)aa(dd))"

/* How much it matters that peers share a row, and follow their ranks. */
typedef enum
{
  DS_BOND_NONE,
  DS_BOND_LOOSE,
  DS_BOND_ROW, /* The row matters, and the ranks little. */
  DS_BOND_FIRM,
} DsBond;

typedef struct
{
  guint32 id;
  guint32 former_id; /* If it is new: the box whose place it takes. */
  DsRect rect;       /* Its least size in, its place out. */
  guint n_slots;     /* Its outputs have so many fixed places. With 0 they go where they fit. */
  DsBond bond;
  guint peer; /* With a bond: the index of the first of its peers. */
  gint64 rank;
  guint row; /* Out. */
} DsBox;

/* The wires into one box come together, and arrive in their order. */
typedef struct
{
  guint tail;
  guint output;
  guint head;
  gboolean is_token; /* It may arrive out of order. */
  gboolean is_loose; /* It is not routed. In a huge graph, the longest wires become so. */
  DsWay way;         /* Out. */
} DsWire;

typedef struct
{
  GArray *boxes; /* DsBox, tails before heads. */
  GArray *wires; /* DsWire, by rising head. */
} DsGraph;

/* The left-to-right order of a layout, for the next one to keep. Free it with g_free(). */
typedef struct _DsOrder DsOrder;

/* @rename, if it is not NULL, gives the id for each id of @self. Returns: (transfer full) */
DsOrder *ds_order_copy (const DsOrder *self, GHashTable *rename);

DsGraph *ds_graph_new (void);
void ds_graph_free (DsGraph *self);

/* First: gives each box its row. */
void ds_graph_assign_rows (DsGraph *self);
/* Then, if there is no order to keep: has Graphviz propose one, and blocks until it has.
 * Returns: (transfer full): NULL if the graph is too large to ask, or with @error set. */
DsOrder *ds_graph_ask_graphviz (const DsGraph *self, GCancellable *cancellable, GError **error);
/* Last: places the boxes and routes the wires. It departs from @order, which may be NULL, only to
 * untangle them. Returns: (transfer full): the order that it chose. */
DsOrder *ds_graph_place (DsGraph *self, const DsOrder *order);

/* Instead of those, for any graph, with cycles too: has Graphviz place and route all of it.
 * Returns: (transfer full): the curves of the wires that it routed, or NULL with @error set. */
GPtrArray *ds_graph_draw_with_graphviz (DsGraph *self, GCancellable *cancellable, GError **error);

static inline DsBox *
ds_graph_box (const DsGraph *self, guint index)
{
  return &g_array_index (self->boxes, DsBox, index);
}

static inline DsWire *
ds_graph_wire (const DsGraph *self, guint index)
{
  return &g_array_index (self->wires, DsWire, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsGraph, ds_graph_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsOrder, g_free)
