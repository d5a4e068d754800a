/* The network simplex method. Each wish is an arc whose capacity is its weight, and the numbers are
 * the potentials of the cheapest circulation. */
#include "core/draw/layout/spacing.h"

#include <math.h>

#define NONE G_MAXUINT
#define UNLIMITED (G_MAXINT64 / 4)
/* Arcs read and numbers moved. A few seconds' worth, and reached only past 10,000 nodes. */
#define MAX_WORK 300000000

/* It wants @to at least @gap above @from. */
typedef struct
{
  guint from;
  guint to;
  gint64 gap;
  gint64 capacity;
  gint64 flow;
} Arc;

/* A number, in the tree of the arcs that are exactly met. */
typedef struct
{
  guint parent;
  guint arc; /* To its parent. */
  guint depth;
  guint child;
  guint next;
  guint previous;
} Joint;

struct _DsSpacing
{
  guint n_numbers; /* One more is the tree's root. */
  GArray *arcs;
  guint n_wishes;
  Joint *joints;
  gint64 *values;
  guint next_arc;
  gint64 work;
};

DsSpacing *
ds_spacing_new (guint n_numbers)
{
  DsSpacing *self = g_new0 (DsSpacing, 1);
  self->n_numbers = n_numbers;
  self->arcs = g_array_sized_new (FALSE, FALSE, sizeof (Arc), 8 * n_numbers);
  self->joints = g_new (Joint, n_numbers + 1);
  self->values = g_new0 (gint64, n_numbers + 1);
  return self;
}

void
ds_spacing_free (DsSpacing *self)
{
  g_array_unref (self->arcs);
  g_free (self->joints);
  g_free (self->values);
  g_free (self);
}

static Arc *
get_arc (const DsSpacing *self, guint index)
{
  return &g_array_index (self->arcs, Arc, index);
}

static void
add_arc (DsSpacing *self, guint from, guint to, gint64 gap, gint64 capacity)
{
  Arc arc = { .from = from, .to = to, .gap = gap, .capacity = capacity };
  g_array_append_val (self->arcs, arc);
}

void
ds_spacing_demand (DsSpacing *self, guint from, guint to, gint64 gap)
{
  add_arc (self, from, to, gap, UNLIMITED);
}

void
ds_spacing_pull (DsSpacing *self, guint from, guint to, gint64 slack, guint weight)
{
  add_arc (self, to, from, -slack, weight);
}

void
ds_spacing_align (DsSpacing *self, guint from, guint to, gint64 offset, gint64 slack, guint weight)
{
  ds_spacing_pull (self, from, to, offset + slack, weight);
  ds_spacing_pull (self, to, from, slack - offset, weight);
}

static void
meet_demands (DsSpacing *self)
{
  for (const Arc *arc = get_arc (self, 0); arc < get_arc (self, self->n_wishes); arc++)
    if (arc->capacity == UNLIMITED)
      self->values[arc->to] = MAX (self->values[arc->to], self->values[arc->from] + arc->gap);
}

static void
attach (DsSpacing *self, guint index, guint parent, guint arc)
{
  Joint *joint = &self->joints[index];
  joint->parent = parent;
  joint->arc = arc;
  joint->previous = NONE;
  joint->next = self->joints[parent].child;
  if (joint->next != NONE)
    self->joints[joint->next].previous = index;
  self->joints[parent].child = index;
}

static void
detach (DsSpacing *self, guint index)
{
  const Joint *joint = &self->joints[index];
  if (joint->previous == NONE)
    self->joints[joint->parent].child = joint->next;
  else
    self->joints[joint->previous].next = joint->next;
  if (joint->next != NONE)
    self->joints[joint->next].previous = joint->previous;
}

/* No arc leaves the root, so those that enter it never carry anything. */
static void
plant_tree (DsSpacing *self)
{
  guint root = self->n_numbers;
  self->joints[root] = (Joint){ .parent = NONE, .child = NONE };
  for (guint i = 0; i < root; i++)
    {
      self->joints[i] = (Joint){ .depth = 1, .child = NONE };
      attach (self, i, root, self->arcs->len);
      add_arc (self, i, root, -self->values[i], UNLIMITED);
    }
}

static gint64
get_excess (const DsSpacing *self, const Arc *arc)
{
  return self->values[arc->to] - self->values[arc->from] - arc->gap;
}

/* Returns: the most strained arc of the next block that has one, or NONE at the optimum. */
static guint
find_strained_arc (DsSpacing *self)
{
  guint block = MAX ((guint) sqrt (self->n_wishes) / 2, 8);
  guint best = NONE;
  gint64 most = 0;
  for (guint seen = 0; seen < self->n_wishes && (best == NONE || seen % block != 0); seen++)
    {
      const Arc *arc = get_arc (self, self->next_arc);
      gint64 strain = arc->flow > 0 ? get_excess (self, arc) : -get_excess (self, arc);
      if (strain > most)
        {
          most = strain;
          best = self->next_arc;
        }
      self->next_arc = self->next_arc + 1 < self->n_wishes ? self->next_arc + 1 : 0;
      self->work++;
    }
  return best;
}

/* How much more can go between @index and its parent. */
static gint64
get_room (const DsSpacing *self, guint index, gboolean upwards)
{
  const Arc *arc = get_arc (self, self->joints[index].arc);
  return (arc->from == index) == upwards ? arc->capacity - arc->flow : arc->flow;
}

static void
send_up (DsSpacing *self, guint from, guint ancestor, gint64 amount)
{
  for (guint i = from; i != ancestor; i = self->joints[i].parent)
    {
      Arc *arc = get_arc (self, self->joints[i].arc);
      arc->flow += arc->from == i ? amount : -amount;
    }
}

static guint
find_ancestor (DsSpacing *self, guint a, guint b)
{
  for (; a != b; self->work++)
    if (self->joints[a].depth > self->joints[b].depth)
      a = self->joints[a].parent;
    else
      b = self->joints[b].parent;
  return a;
}

static void
shift_branch (DsSpacing *self, guint top, gint64 shift)
{
  Joint *joints = self->joints;
  for (guint i = top;; self->work++)
    {
      self->values[i] += shift;
      joints[i].depth = joints[joints[i].parent].depth + 1;
      if (joints[i].child != NONE)
        {
          i = joints[i].child;
          continue;
        }
      while (i != top && joints[i].next == NONE)
        i = joints[i].parent;
      if (i == top)
        return;
      i = joints[i].next;
    }
}

/* Cuts off the branch of @cut, and hangs it from its member @end by the arc @index. */
static void
regraft (DsSpacing *self, guint cut, guint end, guint index)
{
  const Arc *arc = get_arc (self, index);
  gint64 shift = arc->from == end ? get_excess (self, arc) : -get_excess (self, arc);
  guint parent = arc->from == end ? arc->to : arc->from;
  for (guint i = end; parent != cut;)
    {
      Joint old = self->joints[i];
      detach (self, i);
      attach (self, i, parent, index);
      parent = i;
      index = old.arc;
      i = old.parent;
    }
  shift_branch (self, end, shift);
}

/* Sends all it can around the cycle that the arc closes. Of the arcs that this fills or drains, the
 * last one leaves the tree, which rules out going round in circles. */
static void
pivot (DsSpacing *self, guint index)
{
  Arc *arc = get_arc (self, index);
  gboolean is_full = arc->flow > 0;
  guint first = is_full ? arc->to : arc->from;
  guint second = is_full ? arc->from : arc->to;
  guint ancestor = find_ancestor (self, first, second);
  gint64 amount = arc->capacity;
  guint cut = NONE;
  guint end = first;
  for (guint i = first; i != ancestor; i = self->joints[i].parent)
    if (get_room (self, i, FALSE) < amount)
      {
        amount = get_room (self, i, FALSE);
        cut = i;
      }
  for (guint i = second; i != ancestor; i = self->joints[i].parent)
    if (get_room (self, i, TRUE) <= amount)
      {
        amount = get_room (self, i, TRUE);
        cut = i;
        end = second;
      }
  arc->flow += is_full ? -amount : amount;
  send_up (self, first, ancestor, -amount);
  send_up (self, second, ancestor, amount);
  if (cut != NONE)
    regraft (self, cut, end, index);
}

gint64 *
ds_spacing_solve (DsSpacing *self)
{
  self->n_wishes = self->arcs->len;
  meet_demands (self);
  plant_tree (self);
  for (guint arc; self->work < MAX_WORK && (arc = find_strained_arc (self)) != NONE;)
    pivot (self, arc);
  meet_demands (self);
  return g_steal_pointer (&self->values);
}
