/* The x of every port and column: wires as straight as the order lets them be. */
#include <math.h>

#include "core/draw/layout/grid.h"
#include "core/draw/layout/spacing.h"

#define BOX_GAP 16
#define BOX_TRUNK_GAP 12
#define TRUNK_GAP 9
#define PORT_GAP 9
#define MAX_PORTS_WIDTH 400.0
#define PORT_MARGIN 11
/* What a pixel sideways costs: for any wire, and once more past each of two distances. So one wire
 * is made straight, but not at the price of a long way round for another. */
#define DATA_BEND_COST 5
#define TOKEN_BEND_COST 4
#define LIMB_BEND_COST 12
#define SPINE_BEND_COST 18
#define WIDE_BEND_COST 3
#define WIDE_BEND 40
#define WIDEST_BEND 140
#define WIDTH_COST 3

typedef struct
{
  double key;
  guint index;
} Slot;

static int
compare_slots (gconstpointer a, gconstpointer b)
{
  const Slot *p = a;
  const Slot *q = b;
  return p->key != q->key ? (p->key > q->key) - (p->key < q->key)
                          : (p->index > q->index) - (p->index < q->index);
}

static double
get_width (const DsGrid *self, guint column)
{
  return ds_grid_is_box (self, column) ? ds_graph_box (self->graph, column)->rect.width : 0;
}

static double
get_slot_offset (const DsGrid *self, guint box, guint slot, guint n_slots)
{
  return round (((slot + 0.5) / n_slots - 0.5) * get_width (self, box));
}

static guint
count_items (DsLists lists, guint index)
{
  return lists.starts[index + 1] - lists.starts[index];
}

static void
widen_for_ports (DsGrid *self, guint box)
{
  DsRect *rect = &ds_graph_box (self->graph, box)->rect;
  guint n_ports = MAX (count_items (self->inputs, box), count_items (self->outputs, box));
  double width = MAX (rect->width, MIN (n_ports * (PORT_GAP + 3), MAX_PORTS_WIDTH));
  rect->width = 2 * ceil (width / 2);
}

/* Data keeps its order, and each token goes in on the side that it comes from. */
static void
place_inputs (DsGrid *self, guint box, GArray *slots)
{
  double rightmost = 0;
  g_array_set_size (slots, 0);
  DS_FOR_EACH_ITEM (i, self->ups, self->columns[box].cell)
    {
      const DsLink *link = &self->links[*i];
      const DsNet *net = &self->nets[link->net];
      guint n_slots = ds_graph_box (self->graph, net->tail)->n_slots;
      Slot slot = { self->columns[link->upper].place + (n_slots ? 0.9 * net->output / n_slots : 0),
                    link->wire };
      if (!net->is_token)
        slot.key = rightmost = MAX (rightmost, slot.key);
      g_array_append_val (slots, slot);
    }
  g_array_sort (slots, compare_slots);
  for (guint i = 0; i < slots->len; i++)
    self->ports[g_array_index (slots, Slot, i).index] = get_slot_offset (self, box, i, slots->len);
}

/* Returns: where the links of @net go, on average. */
static double
find_pull (const DsGrid *self, guint box, guint net)
{
  double sum = 0;
  guint count = 0;
  DS_FOR_EACH_ITEM (i, self->downs, self->columns[box].cell)
    {
      const DsLink *link = &self->links[*i];
      if (link->net != net)
        continue;
      sum += self->columns[link->lower].place
             + ds_grid_get_lower_port (self, link) / (get_width (self, link->lower) + 1);
      count++;
    }
  return sum / MAX (count, 1);
}

/* A chain that only passes through a box leaves below where it came in. */
static void
straighten_chain (DsGrid *self, guint box, DsNet *net)
{
  guint n_tokens = 0;
  double port = 0;
  DS_FOR_EACH_ITEM (wire, self->inputs, box)
    if (ds_graph_wire (self->graph, *wire)->is_token)
      {
        n_tokens++;
        port = self->ports[*wire];
      }
  if (n_tokens == 1 && net->is_token)
    net->port = port;
}

static void
place_outputs (DsGrid *self, guint box, GArray *slots)
{
  guint n_fixed = ds_graph_box (self->graph, box)->n_slots;
  g_array_set_size (slots, 0);
  DS_FOR_EACH_ITEM (net, self->outputs, box)
    g_array_append_vals (slots, &(Slot){ find_pull (self, box, *net), *net }, 1);
  g_array_sort (slots, compare_slots);
  for (guint i = 0; i < slots->len; i++)
    {
      DsNet *net = &self->nets[g_array_index (slots, Slot, i).index];
      net->port = n_fixed ? get_slot_offset (self, box, net->output, n_fixed)
                          : get_slot_offset (self, box, i, slots->len);
      if (!n_fixed && slots->len == 1)
        straighten_chain (self, box, net);
    }
}

static gint64
get_gap (const DsGrid *self, guint left, guint right)
{
  static const int gaps[] = { TRUNK_GAP, BOX_TRUNK_GAP, BOX_GAP };
  return (gint64) ((get_width (self, left) + get_width (self, right)) / 2)
         + gaps[ds_grid_is_box (self, left) + ds_grid_is_box (self, right)];
}

/* Two more numbers are the picture's sides. */
static void
demand_gaps (const DsGrid *self, DsSpacing *spacing)
{
  guint left_side = self->n_columns;
  guint right_side = left_side + 1;
  g_autofree guint *last = g_new (guint, self->n_rows);
  for (guint row = 0; row < self->n_rows; row++)
    last[row] = left_side;
  for (guint i = 0; i < self->n_columns; i++)
    {
      guint column = self->order[i];
      guint known = DS_NO_INDEX;
      for (guint row = self->columns[column].top; row <= self->columns[column].bottom; row++)
        {
          if (last[row] != known)
            ds_spacing_demand (spacing, last[row], column,
                               last[row] == left_side ? (gint64) get_width (self, column) / 2
                                                      : get_gap (self, last[row], column));
          known = last[row];
          last[row] = column;
        }
    }
  for (guint row = 0; row < self->n_rows; row++)
    ds_spacing_demand (spacing, last[row], right_side, (gint64) get_width (self, last[row]) / 2);
  ds_spacing_pull (spacing, left_side, right_side, 0, WIDTH_COST);
}

/* A chain that neither forks nor joins is the picture's spine, and a run of nodes with one operand
 * each is a limb. Other chains give way to data. */
static guint
price_bend (const DsGrid *self, const DsLink *link)
{
  if (!self->nets[link->net].is_token)
    return link->wire != DS_NO_INDEX && count_items (self->inputs, link->lower) == 1
                   && count_items (self->downs, self->columns[link->upper].cell) == 1
               ? LIMB_BEND_COST
               : DATA_BEND_COST;
  if (link->wire == DS_NO_INDEX || link->upper != self->nets[link->net].tail)
    return TOKEN_BEND_COST;
  DS_FOR_EACH_ITEM (i, self->downs, self->columns[link->upper].cell)
    if (self->links[*i].net == link->net && &self->links[*i] != link)
      return TOKEN_BEND_COST;
  DS_FOR_EACH_ITEM (i, self->ups, self->columns[link->lower].cell)
    if (self->nets[self->links[*i].net].is_token && self->links[*i].upper != link->upper)
      return TOKEN_BEND_COST;
  return SPINE_BEND_COST;
}

static void
place_columns (DsGrid *self)
{
  g_autoptr (DsSpacing) spacing = ds_spacing_new (self->n_columns + 2);
  demand_gaps (self, spacing);
  for (const DsLink *link = self->links; link < self->links + self->n_links; link++)
    {
      if (link->upper == link->lower)
        continue;
      gint64 offset =
          (gint64) (ds_grid_get_upper_port (self, link) - ds_grid_get_lower_port (self, link));
      ds_spacing_align (spacing, link->upper, link->lower, offset, 0, price_bend (self, link));
      /* On a trunk, these would split one bend into two. */
      if (!ds_grid_is_box (self, link->upper) || !ds_grid_is_box (self, link->lower))
        continue;
      ds_spacing_align (spacing, link->upper, link->lower, offset, WIDE_BEND, WIDE_BEND_COST);
      ds_spacing_align (spacing, link->upper, link->lower, offset, WIDEST_BEND, WIDE_BEND_COST);
    }
  g_autofree gint64 *places = ds_spacing_solve (spacing);
  for (guint i = 0; i < self->n_columns; i++)
    self->columns[i].x = (double) (places[i] - places[self->n_columns]);
}

/* Whether the port at @from of @box can move to @to without passing or crowding one at @other. */
static gboolean
keeps_clear (double from, double to, double other)
{
  return other < from ? to >= other + PORT_GAP : to <= other - PORT_GAP;
}

static gboolean
slide_input (DsGrid *self, const DsLink *link, double port)
{
  if (link->wire == DS_NO_INDEX || fabs (port) > get_width (self, link->lower) / 2 - PORT_MARGIN)
    return FALSE;
  DS_FOR_EACH_ITEM (wire, self->inputs, link->lower)
    if (*wire != link->wire && !keeps_clear (self->ports[link->wire], port, self->ports[*wire]))
      return FALSE;
  self->ports[link->wire] = port;
  return TRUE;
}

static gboolean
is_straight (const DsGrid *self, const DsLink *link)
{
  return self->columns[link->upper].x + ds_grid_get_upper_port (self, link)
         == self->columns[link->lower].x + ds_grid_get_lower_port (self, link);
}

static void
slide_output (DsGrid *self, const DsLink *link, double port)
{
  guint box = link->upper;
  if (!ds_grid_is_box (self, box) || ds_graph_box (self->graph, box)->n_slots
      || fabs (port) > get_width (self, box) / 2 - PORT_MARGIN)
    return;
  DS_FOR_EACH_ITEM (net, self->outputs, box)
    if (*net != link->net && !keeps_clear (self->nets[link->net].port, port, self->nets[*net].port))
      return;
  DS_FOR_EACH_ITEM (i, self->downs, self->columns[box].cell)
    if (self->links[*i].net == link->net && is_straight (self, &self->links[*i]))
      return;
  self->nets[link->net].port = port;
}

/* A wire that would only just miss its port is met there. */
static void
slide_ports (DsGrid *self)
{
  for (const DsLink *link = self->links; link < self->links + self->n_links; link++)
    {
      double apart = self->columns[link->lower].x - self->columns[link->upper].x;
      if (!is_straight (self, link)
          && !slide_input (self, link, ds_grid_get_upper_port (self, link) - apart))
        slide_output (self, link, ds_grid_get_lower_port (self, link) + apart);
    }
}

void
ds_grid_place (DsGrid *self)
{
  guint n_boxes = self->graph->boxes->len;
  g_autoptr (GArray) slots = g_array_new (FALSE, FALSE, sizeof (Slot));
  for (guint i = 0; i < n_boxes; i++)
    {
      widen_for_ports (self, i);
      place_inputs (self, i, slots);
    }
  for (guint i = 0; i < n_boxes; i++)
    place_outputs (self, i, slots);
  place_columns (self);
  slide_ports (self);
  slide_ports (self);
  for (guint i = 0; i < n_boxes; i++)
    ds_graph_box (self->graph, i)->rect.x = self->columns[i].x - get_width (self, i) / 2;
}
