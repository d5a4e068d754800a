#include "core/draw/layout/graph.h"

#define MIN_SHELF_WIDTH 520
#define SHELF_GAP 12

static void
clear_wire (gpointer data)
{
  DsWire *wire = data;
  g_clear_pointer (&wire->curve, g_array_unref);
}

DsGraph *
ds_graph_new (void)
{
  DsGraph *self = g_new (DsGraph, 1);
  self->boxes = g_array_new (FALSE, TRUE, sizeof (DsRect));
  self->wires = g_array_new (FALSE, TRUE, sizeof (DsWire));
  g_array_set_clear_func (self->wires, clear_wire);
  return self;
}

void
ds_graph_free (DsGraph *self)
{
  g_array_unref (self->boxes);
  g_array_unref (self->wires);
  g_free (self);
}

/* Returns: the boxes that have a wire. @numbers gets each one's new index plus one. */
static DsGraph *
take_wired_part (const DsGraph *self, guint *numbers)
{
  DsGraph *part = ds_graph_new ();
  for (guint i = 0; i < self->wires->len; i++)
    numbers[ds_graph_wire (self, i)->tail] = numbers[ds_graph_wire (self, i)->head] = 1;
  for (guint i = 0; i < self->boxes->len; i++)
    if (numbers[i])
      numbers[i] = g_array_append_vals (part->boxes, ds_graph_box (self, i), 1)->len;
  for (guint i = 0; i < self->wires->len; i++)
    {
      DsWire wire = *ds_graph_wire (self, i);
      wire.tail = numbers[wire.tail] - 1;
      wire.head = numbers[wire.head] - 1;
      g_array_append_val (part->wires, wire);
    }
  return part;
}

/* Boxes without wires would widen the first row without end, so they wrap in rows above it. */
static void
fill_shelf (DsGraph *self, const guint *numbers, DsRect below)
{
  double width = MAX (below.width, MIN_SHELF_WIDTH);
  double floor = below.y - DS_GRAPH_ROW_GAP;
  for (guint first = 0, end = 0; first < self->boxes->len; first = end)
    {
      double used = 0;
      double height = 0;
      for (; end < self->boxes->len; end++)
        {
          DsRect *box = ds_graph_box (self, end);
          if (numbers[end])
            continue;
          if (used > 0 && used + box->width > width)
            break;
          box->x = used;
          box->y = floor - box->height;
          used += box->width + SHELF_GAP;
          height = MAX (height, box->height);
        }
      for (guint i = first; i < end; i++)
        if (!numbers[i])
          ds_graph_box (self, i)->x += (int) (below.x + (below.width - used + SHELF_GAP) / 2);
      floor -= height + SHELF_GAP;
    }
}

gboolean
ds_graph_place (DsGraph *self, char **problem, GCancellable *cancellable, GError **error)
{
  g_autofree guint *numbers = g_new0 (guint, self->boxes->len + 1);
  g_autoptr (DsGraph) part = take_wired_part (self, numbers);
  g_autoptr (GError) failure = NULL;
  if (part->wires->len > 0 && !ds_graph_place_with_graphviz (part, cancellable, &failure))
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      *problem = g_strdup_printf ("This layout is a rough one: %s.", failure->message);
      ds_graph_place_roughly (part);
    }

  DsRect bounds = { 0 };
  for (guint i = 0; i < self->boxes->len; i++)
    if (numbers[i])
      {
        *ds_graph_box (self, i) = *ds_graph_box (part, numbers[i] - 1);
        bounds = ds_rect_union (bounds, *ds_graph_box (self, i));
      }
  for (guint i = 0; i < self->wires->len; i++)
    ds_graph_wire (self, i)->curve = g_steal_pointer (&ds_graph_wire (part, i)->curve);
  fill_shelf (self, numbers, bounds);
  return TRUE;
}
