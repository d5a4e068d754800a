/* A layered layout in near-linear time, for when Graphviz gives none. Boxes never overlap, but
 * wires are not routed around them. */
#include "core/draw/layout/graph.h"

typedef struct
{
  guint box;
  guint row;     /* Counted from the bottom. */
  guint waiting; /* Wires to boxes that have no row yet. */
  double pull;   /* The sum of the places of the ports that it feeds. */
  guint n_pulls;
  GArray *inputs; /* guint: wires. */
} Item;

/* Each box goes just above its highest head. A cycle is cut where the queue runs dry. */
static void
assign_rows (const DsGraph *self, Item *items)
{
  guint n = self->boxes->len;
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < n; i++)
    if (items[i].waiting == 0)
      g_array_append_val (queue, i);
  for (guint next = 0, stuck = n; next < n; next++)
    {
      while (next == queue->len)
        if (items[--stuck].waiting > 0)
          {
            items[stuck].waiting = 0;
            g_array_append_val (queue, stuck);
          }
      const Item *head = &items[g_array_index (queue, guint, next)];
      for (guint i = 0; i < head->inputs->len; i++)
        {
          Item *tail = &items[ds_graph_wire (self, g_array_index (head->inputs, guint, i))->tail];
          if (tail->waiting == 0)
            continue;
          tail->row = MAX (tail->row, head->row + 1);
          if (--tail->waiting == 0)
            g_array_append_val (queue, tail->box);
        }
    }
}

static double
wanted_x (const Item *item)
{
  return item->n_pulls ? item->pull / item->n_pulls : 0;
}

static int
compare_items (gconstpointer a, gconstpointer b, gpointer data)
{
  const Item *p = *(Item *const *) a;
  const Item *q = *(Item *const *) b;
  if (p->row != q->row)
    return p->row < q->row ? -1 : 1;
  return (wanted_x (p) > wanted_x (q)) - (wanted_x (p) < wanted_x (q));
}

/* Returns: the row's height. */
static double
place_row (DsGraph *self, Item *items, Item **row, guint length, double floor)
{
  g_qsort_with_data (row, (int) length, sizeof *row, compare_items, NULL);
  double right = -G_MAXDOUBLE;
  double pushed = 0;
  double height = 0;
  for (guint i = 0; i < length; i++)
    {
      DsRect *box = ds_graph_box (self, row[i]->box);
      box->x = MAX (wanted_x (row[i]) - box->width / 2, right);
      pushed += ds_rect_centre (*box).x - wanted_x (row[i]);
      right = box->x + box->width + DS_GRAPH_BOX_GAP;
      height = MAX (height, box->height);
    }
  for (guint i = 0; i < length; i++)
    {
      DsRect *box = ds_graph_box (self, row[i]->box);
      box->x = (int) (box->x - pushed / length);
      box->y = floor - height;
      for (guint j = 0; j < row[i]->inputs->len; j++)
        {
          const DsWire *wire = ds_graph_wire (self, g_array_index (row[i]->inputs, guint, j));
          items[wire->tail].pull += ds_rect_centre (*box).x + wire->head_port;
          items[wire->tail].n_pulls++;
        }
    }
  return height;
}

void
ds_graph_place_roughly (DsGraph *self)
{
  guint n = self->boxes->len;
  g_autofree Item *items = g_new0 (Item, n + 1);
  g_autofree Item **order = g_new (Item *, n + 1);
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (guint i = 0; i < n; i++)
    {
      items[i] = (Item){ .box = i, .inputs = g_array_new (FALSE, FALSE, sizeof (guint)) };
      g_ptr_array_add (lists, items[i].inputs);
      order[i] = &items[i];
    }
  for (guint i = 0; i < self->wires->len; i++)
    {
      items[ds_graph_wire (self, i)->tail].waiting++;
      g_array_append_val (items[ds_graph_wire (self, i)->head].inputs, i);
    }
  assign_rows (self, items);

  g_qsort_with_data (order, (int) n, sizeof *order, compare_items, NULL);
  double floor = 0;
  for (guint first = 0, end = 0; first < n; first = end)
    {
      while (end < n && order[end]->row == order[first]->row)
        end++;
      floor -= place_row (self, items, order + first, end - first, floor) + DS_GRAPH_ROW_GAP;
    }
}
