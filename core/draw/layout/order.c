/* The left-to-right order. It starts from the order to keep, and from walks along the ports, and
 * sifts each: one column at a time moves to the place at which it costs least. A small graph is
 * then placed in each order, so that the length of its wires counts too. */
#include <math.h>

#include "core/draw/layout/grid.h"

#define CROSSING_COST 8
#define OPERANDS_CROSSING_COST 20 /* On their way into one box. */
#define TOKEN_OUT_OF_ORDER_COST 1
#define SWAP_COST 10 /* Of two boxes that shared a row in the order to keep. */
#define LESSER_SWAP_COST 1
#define LOOSE_RANK_COST 1
#define FIRM_RANK_COST 100
/* A round of sifting costs the square of the number of columns. */
#define SIFTING_BUDGET 1000000
#define MAX_SIFTED_COLUMNS 4000
#define MAX_ROUNDS 8
#define MAX_RESEEDED_COLUMNS 250
#define MAX_MEASURED_COLUMNS 120
#define MAX_THOROUGH_COLUMNS 60 /* Up to here, every start can be tried within a frame. */
#define PIXELS_PER_COST 14      /* A crossing is as bad as some 100 pixels more of wire. */
#define HASH_FACTOR 16777619

/* Which of equally good places a column takes. Drifting lets a group get to where it is better off,
 * though no one move gains anything. */
typedef enum
{
  STAY,
  DRIFT_LEFT,
  DRIFT_RIGHT,
} Tie;

typedef struct
{
  DsGrid *grid;
  const DsSeat **seats; /* Of each box that is to keep its side of the others, or NULL. */
  gboolean is_thorough; /* There is no order to keep, or few columns, so it looks further. */
  guint *best;
  double *places; /* The x of each column in the best order, if the graph is small. */
  gint64 least;
  GHashTable *tried; /* The hashes of the orders from which nothing new can come. */
} Search;

static int
compare (double a, double b)
{
  return (a > b) - (a < b);
}

/* These two say which of two links starts, or ends, further right. The column @mover counts as
 * standing at @place. */
static int
compare_starts (const DsGrid *grid, const DsLink *a, const DsLink *b, guint mover, guint place)
{
  if (a->upper != b->upper)
    return compare (a->upper == mover ? place : grid->columns[a->upper].place,
                    grid->columns[b->upper].place);
  if (a->net == b->net || ds_graph_box (grid->graph, a->upper)->n_slots == 0)
    return 0;
  return compare (grid->nets[a->net].output, grid->nets[b->net].output);
}

static int
compare_ends (const DsGrid *grid, const DsLink *a, const DsLink *b, guint mover, guint place)
{
  if (a->lower != b->lower)
    return compare (a->lower == mover ? place : grid->columns[a->lower].place,
                    grid->columns[b->lower].place);
  return grid->nets[a->net].is_token && grid->nets[b->net].is_token ? 0
                                                                    : compare (a->wire, b->wire);
}

static int
price_crossing (const DsGrid *grid, const DsLink *a, const DsLink *b)
{
  if (a->lower != b->lower)
    return CROSSING_COST;
  if (grid->nets[a->net].is_token || grid->nets[b->net].is_token)
    return TOKEN_OUT_OF_ORDER_COST;
  return OPERANDS_CROSSING_COST;
}

/* What it costs that the box @left is left of @right, in one row. */
static int
price_sides (const Search *search, guint left, guint right)
{
  const DsBox *a = ds_graph_box (search->grid->graph, left);
  const DsBox *b = ds_graph_box (search->grid->graph, right);
  const DsSeat *p = search->seats[left];
  const DsSeat *q = search->seats[right];
  int cost = 0;
  if (a->bond && b->bond && a->peer == b->peer && a->rank > b->rank)
    cost += a->bond == DS_BOND_FIRM ? FIRM_RANK_COST : LOOSE_RANK_COST;
  if (p && q && p->x > q->x)
    cost += p->row == q->row ? SWAP_COST : LESSER_SWAP_COST;
  return cost;
}

/* Returns: how the cost changes as @mover passes @other from left to right. */
static int
price_passing (const Search *search, guint mover, guint other)
{
  const DsGrid *grid = search->grid;
  const DsColumn *a = &grid->columns[mover];
  const DsColumn *b = &grid->columns[other];
  int change = 0;
  for (guint row = MAX (a->top, b->top); row <= MIN (a->bottom, b->bottom); row++)
    {
      guint a_cell = a->cell + row - a->top;
      guint b_cell = b->cell + row - b->top;
      DS_FOR_EACH_ITEM (i, grid->ups, a_cell)
        DS_FOR_EACH_ITEM (k, grid->ups, b_cell)
          {
            const DsLink *p = &grid->links[*i];
            const DsLink *q = &grid->links[*k];
            if (p->upper != mover || q->upper != other)
              change -= CROSSING_COST * compare_starts (grid, p, q, mover, b->place);
          }
      DS_FOR_EACH_ITEM (i, grid->downs, a_cell)
        DS_FOR_EACH_ITEM (k, grid->downs, b_cell)
          {
            const DsLink *p = &grid->links[*i];
            const DsLink *q = &grid->links[*k];
            if (p->lower != mover || q->lower != other)
              change -= price_crossing (grid, p, q) * compare_ends (grid, p, q, mover, b->place);
          }
    }
  if (ds_grid_is_box (grid, mover) && ds_grid_is_box (grid, other))
    change += price_sides (search, other, mover) - price_sides (search, mover, other);
  return change;
}

static void
move_column (DsGrid *grid, guint column, guint goal)
{
  for (guint place = grid->columns[column].place; place != goal;)
    {
      guint next = place < goal ? place + 1 : place - 1;
      grid->order[place] = grid->order[next];
      grid->columns[grid->order[place]].place = place;
      place = next;
    }
  grid->order[goal] = column;
  grid->columns[column].place = goal;
}

/* Returns: what it saved. */
static gint64
sift_column (const Search *search, guint column, Tie tie)
{
  DsGrid *grid = search->grid;
  const DsColumn *mover = &grid->columns[column];
  gint64 cost = 0;
  gint64 present = 0;
  gint64 least = 0;
  guint best = 0;
  for (guint i = 0, place = 0; i < grid->n_columns; i++)
    {
      const DsColumn *other = &grid->columns[grid->order[i]];
      if (other == mover)
        {
          present = cost;
          continue;
        }
      if (other->top <= mover->bottom && mover->top <= other->bottom)
        cost += price_passing (search, column, grid->order[i]);
      place++;
      if (cost < least + (tie == DRIFT_RIGHT))
        {
          least = cost;
          best = place;
        }
    }
  if (tie != STAY || least < present)
    move_column (grid, column, best);
  return present - least;
}

static gint64
price_order (const Search *search)
{
  const DsGrid *grid = search->grid;
  gint64 cost = 0;
  for (guint row = 0; row < grid->n_rows; row++)
    DS_FOR_EACH_ITEM (i, grid->gaps, row)
      for (const guint *k = grid->gaps.items + grid->gaps.starts[row]; k < i; k++)
        {
          const DsLink *a = &grid->links[*i];
          const DsLink *b = &grid->links[*k];
          if (compare_starts (grid, a, b, DS_NO_INDEX, 0)
                  * compare_ends (grid, a, b, DS_NO_INDEX, 0)
              < 0)
            cost += price_crossing (grid, a, b);
        }
  for (guint i = 0; i < grid->graph->boxes->len; i++)
    for (guint k = 0; k < grid->graph->boxes->len; k++)
      if (grid->columns[i].top == grid->columns[k].top
          && grid->columns[i].place < grid->columns[k].place)
        cost += price_sides (search, i, k);
  return cost;
}

static int
compare_keys (gconstpointer a, gconstpointer b, gpointer keys)
{
  return compare (((const double *) keys)[*(const guint *) a],
                  ((const double *) keys)[*(const guint *) b]);
}

static void
number_places (DsGrid *grid)
{
  for (guint i = 0; i < grid->n_columns; i++)
    grid->columns[grid->order[i]].place = i;
}

static void
sort_columns (DsGrid *grid, double *keys)
{
  for (guint i = 0; i < grid->n_columns; i++)
    grid->order[i] = i;
  g_qsort_with_data (grid->order, (int) grid->n_columns, sizeof (guint), compare_keys, keys);
  number_places (grid);
}

static gint64
sift_all (const Search *search, Tie tie)
{
  gint64 saved = 0;
  for (guint i = search->grid->n_columns; i-- > 0;)
    saved += sift_column (search, i, tie);
  return saved;
}

static void
restore (DsGrid *grid, const guint *order)
{
  memcpy (grid->order, order, grid->n_columns * sizeof (guint));
  number_places (grid);
}

/* Drift that has gained nothing is undone. Returns: the cost of the order. */
static gint64
sift (const Search *search)
{
  DsGrid *grid = search->grid;
  guint n = grid->n_columns;
  guint n_rounds = CLAMP (SIFTING_BUDGET / (n * n), 2, MAX_ROUNDS);
  gint64 cost = price_order (search);
  g_autofree guint *best = g_memdup2 (grid->order, n * sizeof (guint));
  Tie tie = STAY;
  for (guint round = 0; round < n_rounds && tie <= DRIFT_RIGHT && cost > 0; round++)
    {
      gint64 saved = sift_all (search, tie);
      cost -= saved;
      tie = saved ? STAY : tie + 1;
      if (saved)
        memcpy (best, grid->order, n * sizeof (guint));
    }
  restore (grid, best);
  return cost;
}

static double
get_sidestep (const DsGrid *grid, const DsLink *link)
{
  return grid->columns[link->lower].x + ds_grid_get_lower_port (grid, link)
         - grid->columns[link->upper].x - ds_grid_get_upper_port (grid, link);
}

/* Returns: how far the wires go sideways, and how wide the picture is. */
static gint64
measure_order (DsGrid *grid)
{
  double length = 0;
  double width = 0;
  ds_grid_place (grid);
  for (guint i = 0; i < grid->n_links; i++)
    length += fabs (get_sidestep (grid, &grid->links[i]));
  for (guint i = 0; i < grid->n_columns; i++)
    width = MAX (width, grid->columns[i].x);
  return (gint64) (length + width);
}

/* Two orders that are the same in every row get the same hash. */
static gpointer
hash_rows (const DsGrid *grid)
{
  g_autofree gsize *rows = g_new0 (gsize, grid->n_rows);
  gsize hash = 0;
  for (guint i = 0; i < grid->n_columns; i++)
    for (guint row = grid->columns[grid->order[i]].top; row <= grid->columns[grid->order[i]].bottom;
         row++)
      rows[row] = rows[row] * HASH_FACTOR + grid->order[i] + 1;
  for (guint row = 0; row < grid->n_rows; row++)
    hash = (hash ^ hash >> 15) * HASH_FACTOR + rows[row];
  return GSIZE_TO_POINTER (hash);
}

static void
try_keys (Search *search, double *keys)
{
  DsGrid *grid = search->grid;
  sort_columns (grid, keys);
  gpointer start = hash_rows (grid);
  if (!g_hash_table_add (search->tried, start))
    return;
  gint64 cost = sift (search) * PIXELS_PER_COST;
  gpointer end = hash_rows (grid);
  if (end != start && !g_hash_table_add (search->tried, end))
    return;
  if (search->places && cost < search->least)
    cost += measure_order (grid);
  if (cost >= search->least)
    return;
  search->least = cost;
  memcpy (search->best, grid->order, grid->n_columns * sizeof (guint));
  for (guint i = 0; search->places && i < grid->n_columns; i++)
    search->places[i] = grid->columns[i].x;
}

/* Lets each column start from the middle of what it is wired to, below it or on both sides. */
static void
try_relaxing (Search *search, gboolean both_ways)
{
  const DsGrid *grid = search->grid;
  g_autofree double *sums = g_new0 (double, grid->n_columns);
  g_autofree guint *counts = g_new0 (guint, grid->n_columns);
  for (const DsLink *link = grid->links; link < grid->links + grid->n_links; link++)
    for (guint end = 0; end <= (guint) both_ways && link->upper != link->lower; end++)
      {
        guint column = end ? link->lower : link->upper;
        sums[column] += end ? search->places[link->upper]
                            : search->places[link->lower] + ds_grid_get_lower_port (grid, link);
        counts[column]++;
      }
  for (guint i = 0; i < grid->n_columns; i++)
    sums[i] = counts[i] ? sums[i] / counts[i] : search->places[i];
  try_keys (search, sums);
}

static int
compare_tail_ranks (gconstpointer a, gconstpointer b, gpointer data)
{
  const DsGraph *graph = data;
  const DsBox *p = ds_graph_box (graph, ds_graph_wire (graph, *(const guint *) a)->tail);
  const DsBox *q = ds_graph_box (graph, ds_graph_wire (graph, *(const guint *) b)->tail);
  return p->peer != q->peer ? compare (p->peer, q->peer) : compare (p->rank, q->rank);
}

/* Moves the tokens at the start of @wires to just after the first data. */
static void
delay_tokens (const DsGraph *graph, guint *wires, guint n)
{
  guint first = 0;
  while (first < n && ds_graph_wire (graph, wires[first])->is_token)
    first++;
  if (first == n)
    return;
  guint data = wires[first];
  memmove (wires + 1, wires, first * sizeof *wires);
  wires[0] = data;
}

/* Pushes the columns above @box, so that the leftmost, or with a @side of -1 the rightmost, comes
 * off first. */
static void
push_inputs (const DsGrid *grid, GArray *stack, guint box, int side, gboolean data_first)
{
  guint n = grid->inputs.starts[box + 1] - grid->inputs.starts[box];
  g_autofree guint *wires =
      g_memdup2 (grid->inputs.items + grid->inputs.starts[box], n * sizeof (guint));
  gboolean are_tokens = n > 1;
  for (guint i = 0; i < n; i++)
    are_tokens &= ds_graph_wire (grid->graph, wires[i])->is_token;
  if (are_tokens)
    g_qsort_with_data (wires, (int) n, sizeof (guint), compare_tail_ranks, grid->graph);
  else if (data_first)
    delay_tokens (grid->graph, wires, n);
  for (guint i = 0; i < n; i++)
    {
      const DsNet *net = &grid->nets[grid->wire_nets[wires[side > 0 ? n - 1 - i : i]]];
      g_array_append_val (stack, net->tail);
      g_array_append_val (stack, net->trunk);
    }
}

/* Numbers the columns as a walk up from the last box meets them. A tree then has no crossings. */
static double *
walk_ports (const DsGrid *grid, int side, gboolean data_first)
{
  double *keys = g_new0 (double, grid->n_columns);
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < grid->graph->boxes->len; i++)
    g_array_append_val (stack, i);
  for (int count = 0; stack->len > 0;)
    {
      guint column = g_array_index (stack, guint, stack->len - 1);
      g_array_set_size (stack, stack->len - 1);
      if (keys[column] != 0)
        continue;
      keys[column] = side * ++count;
      if (ds_grid_is_box (grid, column))
        push_inputs (grid, stack, column, side, data_first);
    }
  return keys;
}

/* With @data_first, a chain of stores runs between their values and their addresses. */
static void
try_walks (Search *search, gboolean data_first)
{
  g_autofree double *from_left = walk_ports (search->grid, 1, data_first);
  try_keys (search, from_left);
  if (!search->is_thorough || search->grid->n_columns > MAX_RESEEDED_COLUMNS)
    return;
  g_autofree double *from_right = walk_ports (search->grid, -1, data_first);
  try_keys (search, from_right);
  for (guint i = 0; i < search->grid->n_columns; i++)
    from_left[i] += from_right[i];
  try_keys (search, from_left);
}

/* Returns: whether every box has a seat, its own or one that it takes over. Keys are NAN if not. */
static gboolean
find_seats (Search *search, const DsOrder *kept, double *keys)
{
  const DsGrid *grid = search->grid;
  gboolean are_all_known = TRUE;
  for (guint i = 0; i < grid->n_columns; i++)
    {
      const DsNet *net = ds_grid_is_box (grid, i) ? NULL : &grid->nets[grid->columns[i].net];
      const DsBox *box = ds_graph_box (grid->graph, net ? net->tail : i);
      guint output = net ? net->output : DS_NO_INDEX;
      const DsSeat *seat = ds_order_find (kept, ds_seat_key (box->id, output));
      if (!seat)
        seat = ds_order_find (kept, ds_seat_key (box->former_id, output));
      if (seat && !net && seat->row != DS_NO_INDEX)
        search->seats[i] = seat;
      keys[i] = seat ? seat->x : NAN;
      are_all_known &= seat != NULL;
    }
  return are_all_known;
}

/* A new column starts above a user, on the side of its port. */
static void
guess_keys (const DsGrid *grid, double *keys)
{
  for (guint box = grid->graph->boxes->len; box-- > 0;)
    {
      double side = -0.5 * (grid->inputs.starts[box + 1] - grid->inputs.starts[box] - 1);
      if (isnan (keys[box]))
        keys[box] = 0;
      DS_FOR_EACH_ITEM (wire, grid->inputs, box)
        {
          const DsNet *net = &grid->nets[grid->wire_nets[*wire]];
          if (isnan (keys[net->trunk]))
            keys[net->trunk] = keys[box] + side;
          if (isnan (keys[net->tail]))
            keys[net->tail] = keys[net->trunk];
          side++;
        }
    }
}

void
ds_grid_order (DsGrid *self, const DsOrder *kept)
{
  g_autofree const DsSeat **seats = g_new0 (const DsSeat *, self->n_columns);
  g_autofree guint *best = g_new0 (guint, self->n_columns);
  g_autofree double *keys = walk_ports (self, 1, FALSE);
  g_autofree double *places =
      self->n_columns <= MAX_MEASURED_COLUMNS ? g_new0 (double, self->n_columns) : NULL;
  g_autoptr (GHashTable) tried = g_hash_table_new (NULL, NULL);
  Search search = { .is_thorough = !kept || !kept->shape || self->n_columns <= MAX_THOROUGH_COLUMNS,
                    .tried = tried,
                    .grid = self,
                    .seats = seats,
                    .best = best,
                    .places = places,
                    .least = G_MAXINT64 };
  gboolean is_unchanged =
      kept && find_seats (&search, kept, keys) && kept->shape == ds_grid_hash_shape (self);
  if (is_unchanged || self->n_columns > MAX_SIFTED_COLUMNS)
    {
      guess_keys (self, keys);
      sort_columns (self, keys);
      return;
    }
  if (kept)
    {
      guess_keys (self, keys);
      try_keys (&search, keys);
    }
  if (search.is_thorough || self->n_columns <= MAX_RESEEDED_COLUMNS)
    try_walks (&search, FALSE);
  if (places && search.is_thorough)
    try_walks (&search, TRUE);
  if (places)
    try_relaxing (&search, TRUE);
  if (places && search.is_thorough)
    try_relaxing (&search, FALSE);
  restore (self, best);
}
