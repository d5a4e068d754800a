/* A graph in its rows, while it is laid out. Each box is a column one row tall, and each trunk that
 * passes a row is a column too. One list orders all columns, so a trunk is always straight. */
#pragma once

#include "core/draw/layout/graph.h"

#define DS_NO_INDEX G_MAXUINT

/* The wires from one output. */
typedef struct
{
  guint tail;
  guint output;
  guint last_row; /* Of its lowest head. */
  guint trunk;    /* A column: the tail itself if all heads are in the next row. */
  gboolean is_token;
  double port;       /* From the middle of the tail. */
  double first_turn; /* The y at which it makes for its trunk. */
} DsNet;

typedef struct
{
  guint top;
  guint bottom;
  guint net;   /* Of a trunk. The boxes come first, and have DS_NO_INDEX. */
  guint cell;  /* Its first, of one for each of its rows. */
  guint place; /* In the order. */
  double x;    /* Of its middle. */
} DsColumn;

/* A net's way from one row to the next. */
typedef struct
{
  guint upper;
  guint lower;
  guint net;
  guint wire; /* DS_NO_INDEX if @lower is a trunk. */
} DsLink;

/* Lists of indices, end to end. */
typedef struct
{
  guint *starts;
  guint *items;
} DsLists;

#define DS_FOR_EACH_ITEM(item, lists, index)                                                       \
  for (const guint *item = (lists).items + (lists).starts[index];                                  \
       item < (lists).items + (lists).starts[(index) + 1]; item++)

typedef struct
{
  DsGraph *graph;
  guint n_rows;
  guint n_nets;
  guint n_columns;
  guint n_links;
  DsNet *nets;
  DsColumn *columns;
  DsLink *links;
  guint *wire_nets; /* DS_NO_INDEX for a loose wire. */
  double *ports;    /* Of each wire, from the middle of its head. */
  guint *order;     /* The columns, from the left. */
  DsLists ups;      /* The links into each cell. */
  DsLists downs;
  DsLists gaps;    /* The links below each row. */
  DsLists inputs;  /* The routed wires into each box. */
  DsLists outputs; /* The nets of each box. */
} DsGrid;

DsGrid *ds_grid_new (DsGraph *graph);
void ds_grid_free (DsGrid *self);

/* The three stages, in this order. @kept may be NULL. */
void ds_grid_order (DsGrid *self, const DsOrder *kept);
void ds_grid_place (DsGrid *self);
void ds_grid_route (DsGrid *self);

/* Where a column stood. */
typedef struct
{
  guint64 key;
  double x;
  guint row; /* DS_NO_INDEX in a mere proposal. */
} DsSeat;

struct _DsOrder
{
  guint64 shape; /* A hash of the graph that it is for. */
  guint n_seats;
  DsSeat seats[]; /* By rising key. */
};

/* Returns: (transfer full): one whose seats are to be filled in, and then sorted. */
DsOrder *ds_order_new (guint n_seats);
void ds_order_sort (DsOrder *self);
/* Returns: (nullable) */
const DsSeat *ds_order_find (const DsOrder *self, guint64 key);
/* @output is DS_NO_INDEX for the box itself, and else names a trunk. */
guint64 ds_seat_key (guint32 id, guint output);
guint64 ds_grid_hash_shape (const DsGrid *self);

static inline gboolean
ds_grid_is_box (const DsGrid *self, guint column)
{
  return self->columns[column].net == DS_NO_INDEX;
}

/* Where a link starts and ends, from the middle of its columns. */
static inline double
ds_grid_get_upper_port (const DsGrid *self, const DsLink *link)
{
  return ds_grid_is_box (self, link->upper) ? self->nets[link->net].port : 0;
}

static inline double
ds_grid_get_lower_port (const DsGrid *self, const DsLink *link)
{
  return link->wire == DS_NO_INDEX ? 0 : self->ports[link->wire];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsGrid, ds_grid_free)
