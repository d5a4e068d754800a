/* The y of every row and turn. Between two rows, each net that goes sideways does so on a track,
 * and the gap is as tall as its tracks need. */
#include <math.h>

#include "core/draw/layout/grid.h"

#define LEAST_GAP 22
#define ABOVE_TRACKS 11
#define BELOW_TRACKS 16 /* Room for an arrowhead. */
#define TRACK_GAP 7
#define MAX_TRACKS_HEIGHT 280.0
/* Two wires closer than this look like one. */
#define TOUCHING 5
#define TOUCHING_COST 8
#define MAX_SORTED_RUNS 200

/* What one net does in a gap. */
typedef struct
{
  const guint *links;
  guint n_links;
  double start;
  double left;
  double right;
  guint track;
} Run;

static double
get_end (const DsGrid *self, guint index)
{
  const DsLink *link = &self->links[index];
  return self->columns[link->lower].x + ds_grid_get_lower_port (self, link);
}

static gboolean
spans (const Run *run, double x)
{
  return x > run->left && x < run->right;
}

static gboolean
overlap (const Run *a, const Run *b)
{
  return a->left < b->right + 2 * TOUCHING && b->left < a->right + 2 * TOUCHING;
}

/* What it costs to put @upper above @lower. */
static int
price_stacking (const DsGrid *self, const Run *upper, const Run *lower)
{
  if (!overlap (upper, lower))
    return 0;
  int cost = spans (upper, lower->start);
  for (guint i = 0; i < upper->n_links; i++)
    {
      double end = get_end (self, upper->links[i]);
      cost += spans (lower, end) + TOUCHING_COST * (fabs (end - lower->start) < TOUCHING);
    }
  return cost;
}

static void
insert_run (const DsGrid *self, GArray *runs, Run run)
{
  guint best = runs->len;
  int cost = 0;
  int least = 0;
  for (guint i = runs->len; i-- > 0 && runs->len <= MAX_SORTED_RUNS;)
    {
      const Run *other = &g_array_index (runs, Run, i);
      cost += price_stacking (self, &run, other) - price_stacking (self, other, &run);
      if (cost < least)
        {
          least = cost;
          best = i;
        }
    }
  g_array_insert_val (runs, best, run);
}

static int
compare_links (gconstpointer a, gconstpointer b, gpointer data)
{
  const DsGrid *self = data;
  const DsLink *p = &self->links[*(const guint *) a];
  const DsLink *q = &self->links[*(const guint *) b];
  guint left = p->upper == q->upper ? p->net : self->columns[p->upper].place;
  guint right = p->upper == q->upper ? q->net : self->columns[q->upper].place;
  return (left > right) - (left < right);
}

/* Returns: the runs that go sideways below @row, from the top. */
static GArray *
list_runs (DsGrid *self, guint row)
{
  GArray *runs = g_array_new (FALSE, FALSE, sizeof (Run));
  guint *links = self->gaps.items + self->gaps.starts[row];
  guint n_links = self->gaps.starts[row + 1] - self->gaps.starts[row];
  g_qsort_with_data (links, (int) n_links, sizeof *links, compare_links, self);
  for (guint i = 0; i < n_links;)
    {
      const DsLink *first = &self->links[links[i]];
      double start = self->columns[first->upper].x + ds_grid_get_upper_port (self, first);
      Run run = { .links = links + i, .start = start, .left = start, .right = start };
      for (; i < n_links && self->links[links[i]].net == first->net; i++, run.n_links++)
        {
          run.left = MIN (run.left, get_end (self, links[i]));
          run.right = MAX (run.right, get_end (self, links[i]));
        }
      if (run.left < run.right)
        insert_run (self, runs, run);
    }
  return runs;
}

/* Returns: the number of tracks. */
static guint
assign_tracks (GArray *runs)
{
  guint n_tracks = 0;
  for (guint i = 0; i < runs->len; i++)
    {
      Run *run = &g_array_index (runs, Run, i);
      for (const Run *above = run - MIN (i, MAX_SORTED_RUNS); above < run; above++)
        if (overlap (above, run))
          run->track = MAX (run->track, above->track + 1);
      n_tracks = MAX (n_tracks, run->track + 1);
    }
  return n_tracks;
}

/* @turns gets the y of each link's turn. Returns: the height of the gap that starts at @top. */
static double
route_gap (DsGrid *self, guint row, double top, double *turns)
{
  g_autoptr (GArray) runs = list_runs (self, row);
  guint n_tracks = assign_tracks (runs);
  double pitch = MIN (TRACK_GAP, MAX_TRACKS_HEIGHT / MAX (n_tracks, 1));
  DS_FOR_EACH_ITEM (link, self->gaps, row)
    turns[*link] = top + ABOVE_TRACKS;
  for (guint i = 0; i < runs->len; i++)
    {
      const Run *run = &g_array_index (runs, Run, i);
      for (guint k = 0; k < run->n_links; k++)
        turns[run->links[k]] += round (run->track * pitch);
    }
  return n_tracks ? ABOVE_TRACKS + round ((n_tracks - 1) * pitch) + BELOW_TRACKS : LEAST_GAP;
}

static void
place_rows (DsGrid *self, double *turns)
{
  const DsGraph *graph = self->graph;
  g_autofree double *heights = g_new0 (double, self->n_rows);
  g_autofree double *tops = g_new0 (double, self->n_rows + 1);
  for (guint i = 0; i < graph->boxes->len; i++)
    heights[self->columns[i].top] =
        MAX (heights[self->columns[i].top], ds_graph_box (graph, i)->rect.height);
  for (guint row = 0; row < self->n_rows; row++)
    tops[row + 1] =
        tops[row] + heights[row] + route_gap (self, row, tops[row] + heights[row], turns);
  for (guint i = 0; i < graph->boxes->len; i++)
    ds_graph_box (graph, i)->rect.y = tops[self->columns[i].top];
}

static void
trace_wire (DsGrid *self, const DsLink *link, double turn)
{
  const DsNet *net = &self->nets[link->net];
  DsRect tail = ds_graph_box (self->graph, net->tail)->rect;
  DsPoint from = { self->columns[net->tail].x + net->port, tail.y + tail.height };
  DsPoint to = { self->columns[link->lower].x + self->ports[link->wire],
                 ds_graph_box (self->graph, link->lower)->rect.y };
  gboolean is_direct = link->upper == net->tail;
  ds_graph_wire (self->graph, link->wire)->way =
      ds_way (from, is_direct ? turn : net->first_turn,
              is_direct ? to.x : self->columns[net->trunk].x, turn, to);
}

void
ds_grid_route (DsGrid *self)
{
  g_autofree double *turns = g_new0 (double, self->n_links + 1);
  place_rows (self, turns);
  /* The links of the trunks come first. */
  for (guint i = 0; i < self->n_links; i++)
    if (self->links[i].wire != DS_NO_INDEX)
      trace_wire (self, &self->links[i], turns[i]);
    else if (self->links[i].upper != self->links[i].lower)
      self->nets[self->links[i].net].first_turn = turns[i];
}
