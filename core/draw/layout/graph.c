#include "core/draw/layout/grid.h"
#include "core/draw/layout/spacing.h"

/* What one row of length costs. A trunk is paid for once, however many wires share it. */
#define DATA_TRUNK_COST 16
#define TOKEN_TRUNK_COST 12
/* These settle ties. A node stays near its user if a trunk goes there anyway. Else one with a
 * single operand goes right below that. */
#define SHARED_WIRE_COST 1
#define WIRE_COST 2
#define ONLY_WIRE_COST 3
#define LOOSE_BOND_COST 48
#define FIRM_BOND_COST 400
/* Routing a wire costs as much as it has rows, so a huge graph leaves its longest ones loose. */
#define MAX_BOXES_WITH_LONG_WIRES 1000
#define LONG_WIRE_ROWS 24

DsGraph *
ds_graph_new (void)
{
  DsGraph *self = g_new (DsGraph, 1);
  self->boxes = g_array_new (FALSE, TRUE, sizeof (DsBox));
  self->wires = g_array_new (FALSE, TRUE, sizeof (DsWire));
  return self;
}

void
ds_graph_free (DsGraph *self)
{
  g_array_unref (self->boxes);
  g_array_unref (self->wires);
  g_free (self);
}

static guint
price_wire (const DsGraph *self, guint index, guint n_in_trunk)
{
  const DsWire *wire = ds_graph_wire (self, index);
  if (n_in_trunk > 1)
    return SHARED_WIRE_COST;
  if ((index > 0 && wire[-1].head == wire->head)
      || (index + 1 < self->wires->len && wire[1].head == wire->head))
    return WIRE_COST;
  return ONLY_WIRE_COST;
}

static guint
get_trunk_end (const DsGraph *self, const DsWire *wire)
{
  return wire->tail + (wire->is_token ? 2 : 1) * self->boxes->len;
}

/* Each box has three numbers: its row, and those in which its data and its tokens end. */
static void
wish_for_short_wires (const DsGraph *self, DsSpacing *spacing)
{
  g_autofree guint *counts = g_new0 (guint, 3 * self->boxes->len);
  for (guint i = 0; i < self->wires->len; i++)
    {
      const DsWire *wire = ds_graph_wire (self, i);
      guint end = get_trunk_end (self, wire);
      ds_spacing_demand (spacing, wire->tail, wire->head, 1);
      if (counts[end]++ == 0 && !wire->is_loose)
        ds_spacing_pull (spacing, wire->tail, end, 1,
                         wire->is_token ? TOKEN_TRUNK_COST : DATA_TRUNK_COST);
    }
  for (guint i = 0; i < self->wires->len; i++)
    {
      const DsWire *wire = ds_graph_wire (self, i);
      guint end = get_trunk_end (self, wire);
      ds_spacing_demand (spacing, wire->head, end, 0);
      ds_spacing_pull (spacing, wire->tail, wire->head, 1, price_wire (self, i, counts[end]));
    }
}

/* Leaves out the rows that are empty. */
static void
number_rows (DsGraph *self, const gint64 *rows)
{
  gint64 top = G_MAXINT64;
  gint64 bottom = G_MININT64;
  for (guint i = 0; i < self->boxes->len; i++)
    {
      top = MIN (top, rows[i]);
      bottom = MAX (bottom, rows[i]);
    }
  g_autofree guint *numbers = g_new0 (guint, bottom - top + 1);
  for (guint i = 0; i < self->boxes->len; i++)
    numbers[rows[i] - top] = 1;
  for (gint64 i = 1; i <= bottom - top; i++)
    numbers[i] += numbers[i - 1];
  for (guint i = 0; i < self->boxes->len; i++)
    ds_graph_box (self, i)->row = numbers[rows[i] - top] - 1;
}

void
ds_graph_assign_rows (DsGraph *self)
{
  g_return_if_fail (self->boxes->len > 0);
  g_autoptr (DsSpacing) spacing = ds_spacing_new (3 * self->boxes->len);
  wish_for_short_wires (self, spacing);
  for (guint i = 0; i < self->boxes->len; i++)
    {
      const DsBox *box = ds_graph_box (self, i);
      if (box->bond && box->peer != i)
        ds_spacing_align (spacing, box->peer, i, 0, 0,
                          box->bond == DS_BOND_LOOSE ? LOOSE_BOND_COST : FIRM_BOND_COST);
    }
  g_autofree gint64 *rows = ds_spacing_solve (spacing);
  number_rows (self, rows);
  for (guint i = 0; i < self->wires->len && self->boxes->len > MAX_BOXES_WITH_LONG_WIRES; i++)
    {
      DsWire *wire = ds_graph_wire (self, i);
      wire->is_loose |= rows[wire->head] - rows[wire->tail] > LONG_WIRE_ROWS;
    }
}

guint64
ds_seat_key (guint32 id, guint output)
{
  return (guint64) id << 32 | output;
}

static int
compare_seats (const void *a, const void *b)
{
  guint64 p = ((const DsSeat *) a)->key;
  guint64 q = ((const DsSeat *) b)->key;
  return (p > q) - (p < q);
}

DsOrder *
ds_order_new (guint n_seats)
{
  DsOrder *self = g_malloc0 (sizeof *self + n_seats * sizeof (DsSeat));
  self->n_seats = n_seats;
  return self;
}

void
ds_order_sort (DsOrder *self)
{
  qsort (self->seats, self->n_seats, sizeof (DsSeat), compare_seats);
}

const DsSeat *
ds_order_find (const DsOrder *self, guint64 key)
{
  return bsearch (&(DsSeat){ .key = key }, self->seats, self->n_seats, sizeof (DsSeat),
                  compare_seats);
}

DsOrder *
ds_order_copy (const DsOrder *self, GHashTable *rename)
{
  DsOrder *copy = g_memdup2 (self, sizeof *self + self->n_seats * sizeof (DsSeat));
  for (DsSeat *seat = copy->seats; rename && seat < copy->seats + copy->n_seats; seat++)
    {
      gpointer id = GUINT_TO_POINTER (G_MAXUINT32);
      g_hash_table_lookup_extended (rename, GUINT_TO_POINTER (seat->key >> 32), NULL, &id);
      seat->key = ds_seat_key (GPOINTER_TO_UINT (id), (guint32) seat->key);
    }
  ds_order_sort (copy);
  return copy;
}

static DsOrder *
take_order (const DsGrid *grid)
{
  DsOrder *order = ds_order_new (grid->n_columns);
  order->shape = ds_grid_hash_shape (grid);
  for (guint i = 0; i < grid->n_columns; i++)
    {
      const DsColumn *column = &grid->columns[i];
      const DsNet *net = ds_grid_is_box (grid, i) ? NULL : &grid->nets[column->net];
      guint32 id = ds_graph_box (grid->graph, net ? net->tail : i)->id;
      order->seats[i] = (DsSeat){ .key = ds_seat_key (id, net ? net->output : DS_NO_INDEX),
                                  .x = column->x,
                                  .row = column->top };
    }
  ds_order_sort (order);
  return order;
}

DsOrder *
ds_graph_place (DsGraph *self, const DsOrder *order)
{
  g_autoptr (DsGrid) grid = ds_grid_new (self);
  ds_grid_order (grid, order);
  ds_grid_place (grid);
  ds_grid_route (grid);
  return take_order (grid);
}
