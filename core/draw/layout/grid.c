#include "core/draw/layout/grid.h"

/* Sorts the numbers below @n_items into @n_lists lists by their @keys. DS_NO_INDEX is in none. */
static DsLists
make_lists (const guint *keys, guint n_items, guint n_lists)
{
  DsLists lists = { g_new0 (guint, n_lists + 2), g_new (guint, n_items + 1) };
  for (guint i = 0; i < n_items; i++)
    if (keys[i] != DS_NO_INDEX)
      lists.starts[keys[i] + 2]++;
  for (guint i = 2; i < n_lists + 2; i++)
    lists.starts[i] += lists.starts[i - 1];
  for (guint i = 0; i < n_items; i++)
    if (keys[i] != DS_NO_INDEX)
      lists.items[lists.starts[keys[i] + 1]++] = i;
  return lists;
}

static void
add_nets (DsGrid *self)
{
  const DsGraph *graph = self->graph;
  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < graph->wires->len; i++)
    {
      const DsWire *wire = ds_graph_wire (graph, i);
      gpointer key = GSIZE_TO_POINTER ((gsize) wire->output * graph->boxes->len + wire->tail);
      self->wire_nets[i] = DS_NO_INDEX;
      if (wire->is_loose)
        continue;
      if (!g_hash_table_contains (known, key))
        {
          g_hash_table_insert (known, key, GUINT_TO_POINTER (self->n_nets));
          self->nets[self->n_nets++] = (DsNet){ .tail = wire->tail,
                                                .output = wire->output,
                                                .trunk = wire->tail,
                                                .is_token = wire->is_token };
        }
      self->wire_nets[i] = GPOINTER_TO_UINT (g_hash_table_lookup (known, key));
      DsNet *net = &self->nets[self->wire_nets[i]];
      net->last_row = MAX (net->last_row, ds_graph_box (graph, wire->head)->row);
    }
}

/* Returns: the number of cells. */
static guint
add_columns (DsGrid *self)
{
  guint n_cells = 0;
  for (guint i = 0; i < self->graph->boxes->len; i++)
    {
      guint row = ds_graph_box (self->graph, i)->row;
      self->columns[self->n_columns++] =
          (DsColumn){ .top = row, .bottom = row, .net = DS_NO_INDEX, .cell = n_cells++ };
      self->n_rows = MAX (self->n_rows, row + 1);
    }
  for (guint i = 0; i < self->n_nets; i++)
    {
      DsNet *net = &self->nets[i];
      guint top = self->columns[net->tail].top + 1;
      if (net->last_row == top)
        continue;
      net->trunk = self->n_columns++;
      self->columns[net->trunk] =
          (DsColumn){ .top = top, .bottom = net->last_row - 1, .net = i, .cell = n_cells };
      n_cells += net->last_row - top;
    }
  return n_cells;
}

/* @rows gets the upper row of each link. */
static void
add_link (DsGrid *self, guint *rows, guint row, DsLink link)
{
  const DsNet *net = &self->nets[link.net];
  link.upper = row == self->columns[net->tail].top ? net->tail : net->trunk;
  rows[self->n_links] = row;
  self->links[self->n_links++] = link;
}

static void
add_links (DsGrid *self, guint *rows)
{
  for (guint i = self->graph->boxes->len; i < self->n_columns; i++)
    for (guint row = self->columns[i].top; row <= self->columns[i].bottom; row++)
      add_link (self, rows, row - 1,
                (DsLink){ .lower = i, .net = self->columns[i].net, .wire = DS_NO_INDEX });
  for (guint i = 0; i < self->graph->wires->len; i++)
    {
      guint head = ds_graph_wire (self->graph, i)->head;
      if (self->wire_nets[i] != DS_NO_INDEX)
        add_link (self, rows, self->columns[head].top - 1,
                  (DsLink){ .lower = head, .net = self->wire_nets[i], .wire = i });
    }
}

static guint
get_cell (const DsGrid *self, guint column, guint row)
{
  return self->columns[column].cell + row - self->columns[column].top;
}

static void
index_links (DsGrid *self, const guint *rows, guint n_cells)
{
  const DsGraph *graph = self->graph;
  g_autofree guint *keys = g_new (guint, self->n_links + graph->wires->len + 1);
  self->gaps = make_lists (rows, self->n_links, self->n_rows);
  for (guint i = 0; i < self->n_links; i++)
    keys[i] = get_cell (self, self->links[i].lower, rows[i] + 1);
  self->ups = make_lists (keys, self->n_links, n_cells);
  for (guint i = 0; i < self->n_links; i++)
    keys[i] = get_cell (self, self->links[i].upper, rows[i]);
  self->downs = make_lists (keys, self->n_links, n_cells);
  for (guint i = 0; i < graph->wires->len; i++)
    keys[i] = ds_graph_wire (graph, i)->is_loose ? DS_NO_INDEX : ds_graph_wire (graph, i)->head;
  self->inputs = make_lists (keys, graph->wires->len, graph->boxes->len);
  for (guint i = 0; i < self->n_nets; i++)
    keys[i] = self->nets[i].tail;
  self->outputs = make_lists (keys, self->n_nets, graph->boxes->len);
}

DsGrid *
ds_grid_new (DsGraph *graph)
{
  guint n_wires = graph->wires->len;
  DsGrid *self = g_new0 (DsGrid, 1);
  self->graph = graph;
  self->nets = g_new0 (DsNet, n_wires + 1);
  self->wire_nets = g_new (guint, n_wires + 1);
  self->ports = g_new0 (double, n_wires + 1);
  add_nets (self);
  self->columns = g_new0 (DsColumn, graph->boxes->len + self->n_nets + 1);
  guint n_cells = add_columns (self);
  self->order = g_new0 (guint, self->n_columns + 1);
  self->links = g_new0 (DsLink, n_cells + n_wires + 1);
  g_autofree guint *rows = g_new (guint, n_cells + n_wires + 1);
  add_links (self, rows);
  index_links (self, rows, n_cells);
  return self;
}

void
ds_grid_free (DsGrid *self)
{
  DsLists lists[] = { self->ups, self->downs, self->gaps, self->inputs, self->outputs };
  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    {
      g_free (lists[i].starts);
      g_free (lists[i].items);
    }
  g_free (self->nets);
  g_free (self->columns);
  g_free (self->links);
  g_free (self->wire_nets);
  g_free (self->ports);
  g_free (self->order);
  g_free (self);
}

guint64
ds_grid_hash_shape (const DsGrid *self)
{
  const guint64 prime = 1099511628211U;
  guint64 hash = 1;
  for (guint i = 0; i < self->graph->boxes->len; i++)
    hash = hash * prime + self->columns[i].top;
  for (const DsLink *link = self->links; link < self->links + self->n_links; link++)
    hash = ((hash * prime + link->upper) * prime + link->lower) * prime + link->net;
  return hash;
}
