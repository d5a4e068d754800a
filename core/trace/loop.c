#include "core/trace/loop.h"

#include "core/base/intern.h"
#include "core/base/key.h"
#include "core/dag/shape.h"

/* The steps are searched for a period each time that their number has doubled. */
#define FIRST_SEARCH 64
#define MIN_ROUNDS 4
/* How many rounds may pass before the DAG must be back in a shape that it had. */
#define MAX_ROUNDS_TO_RETURN 16
/* An ending run repeats a rewrite about once per node at most. These are well past that. */
#define SPARE_ROUNDS 200
#define ROUNDS_PER_NODE 2
#define SPARE_NODES 5000
#define GROWTH_FACTOR 20

typedef struct
{
  guint64 shape;
  guint n_nodes; /* After it. */
} Step;

typedef struct
{
  guint first;
  guint length; /* 0 if the steps do not repeat. */
} Period;

struct _DsLoopDetector
{
  guint n_initial;
  GArray *steps;
  guint next_search;
  Period period;
  /* While the steps repeat and the size holds: the DAG's shape after step @watched. */
  guint64 dag_shape;
  guint watched;
  guint rounds_left;
  Period confirmed; /* By the DAG's return. */
};

DsLoopDetector *
ds_loop_detector_new (const DsDag *initial)
{
  DsLoopDetector *self = g_new0 (DsLoopDetector, 1);
  self->n_initial = ds_dag_get_n_nodes (initial);
  self->steps = g_array_new (FALSE, FALSE, sizeof (Step));
  self->next_search = FIRST_SEARCH;
  return self;
}

void
ds_loop_detector_free (DsLoopDetector *self)
{
  g_array_unref (self->steps);
  g_free (self);
}

static guint64
hash_kind (const DsRecord *record, guint salt)
{
  return record
             ? ds_key_mix (ds_key_mix (salt, (guintptr) record->form->name), record->form->types[0])
             : 0;
}

/* The kinds of nodes that come and go. Constants are left out, so that a loop may count. */
static guint64
hash_step (const DsDelta *delta)
{
  guint64 made = 0;
  guint64 edited = 0;
  for (guint i = 0; i < delta->n_changes; i++)
    {
      const DsChange *change = &delta->changes[i];
      if (change->before && change->after)
        edited += hash_kind (change->after, 3);
      else if (change->after || !ds_record_is_leaf (change->before))
        made += hash_kind (change->before, 1) + hash_kind (change->after, 2);
    }
  return made ? made : edited;
}

static const Step *
get_step (const DsLoopDetector *self, guint index)
{
  return &g_array_index (self->steps, Step, index);
}

/* The period of the longest tail of the steps that holds MIN_ROUNDS rounds, by the borders of
 * Knuth, Morris and Pratt on the steps read backwards. */
static Period
find_period (const DsLoopDetector *self)
{
  guint n = self->steps->len;
  g_autofree guint *borders = g_new0 (guint, n + 1);
  Period best = { n, 0 };
  for (guint length = 2; length <= n; length++)
    {
      guint64 shape = get_step (self, n - length)->shape;
      guint border = borders[length - 1];
      while (border > 0 && get_step (self, n - 1 - border)->shape != shape)
        border = borders[border];
      borders[length] = border + (get_step (self, n - 1 - border)->shape == shape);
      if (length / (length - borders[length]) >= MIN_ROUNDS)
        best = (Period){ n - length, length - borders[length] };
    }
  return best;
}

static guint
count_rounds (const DsLoopDetector *self)
{
  return self->period.length ? (self->steps->len - self->period.first) / self->period.length : 0;
}

/* In nodes per round. */
static int
measure_growth (const DsLoopDetector *self)
{
  guint last = self->steps->len - 1;
  return (int) get_step (self, last)->n_nodes
         - (int) get_step (self, last - self->period.length)->n_nodes;
}

void
ds_loop_set_rounds (DsEnd *end, guint64 rounds)
{
  g_autoptr (GString) times = g_string_new (NULL);
  g_string_printf (times, "%" G_GUINT64_FORMAT, rounds);
  for (gssize at = (gssize) times->len - 3; at > 0; at -= 3)
    g_string_insert_c (times, at, ',');

  g_autofree char *message = NULL;
  if (end->kind == DS_END_LOOP && end->length == 1)
    message = g_strdup_printf ("This rewrite repeats without progress, %s times.", times->str);
  else if (end->kind == DS_END_LOOP)
    message =
        g_strdup_printf ("These %u rewrites undo each other, %s times.", end->length, times->str);
  else if (rounds <= 1)
    message = g_strdup ("The DAG only grows.");
  else if (end->length == 1)
    message = g_strdup_printf ("The DAG only grows: this rewrite repeats %s times.", times->str);
  else
    message = g_strdup_printf ("The DAG only grows: these %u rewrites repeat %s times.",
                               end->length, times->str);
  end->rounds = rounds;
  end->message = ds_intern (message);
}

static gboolean
conclude (const DsLoopDetector *self, DsEndKind kind, Period period, DsEnd *end)
{
  *end = (DsEnd){ .kind = kind, .first_step = period.first, .length = period.length };
  ds_loop_set_rounds (end, (self->steps->len - period.first) / period.length);
  return TRUE;
}

/* For steps that repeat although the DAG never comes back. */
static gboolean
judge_by_rounds (const DsLoopDetector *self, guint64 enough, DsEnd *end)
{
  if (count_rounds (self) < enough || measure_growth (self) < 0)
    return FALSE;
  return conclude (self, measure_growth (self) > 0 ? DS_END_GROWTH : DS_END_LOOP, self->period,
                   end);
}

static gboolean
judge_by_size (const DsLoopDetector *self, DsEnd *end)
{
  guint n = self->steps->len;
  guint n_nodes = get_step (self, n - 1)->n_nodes;
  return n_nodes > (guint64) self->n_initial * GROWTH_FACTOR + SPARE_NODES
         && n_nodes > get_step (self, n / 2)->n_nodes + n_nodes / 4
         && conclude (self, DS_END_GROWTH, (Period){ 0, n }, end);
}

static gboolean
search (DsLoopDetector *self, const DsDag *dag, DsEnd *end)
{
  guint n = self->steps->len;
  self->next_search = 2 * n;
  self->period = find_period (self);
  self->rounds_left = 0;
  if (self->period.length > 0 && n - self->period.first >= n / 4 && measure_growth (self) == 0)
    {
      self->dag_shape = ds_dag_get_shape (dag, DS_LIKENESS_EXACT);
      self->watched = n;
      self->rounds_left = MAX_ROUNDS_TO_RETURN;
      return judge_by_rounds (self, (guint64) self->n_initial * GROWTH_FACTOR + SPARE_NODES, end);
    }
  return judge_by_rounds (self, (guint64) self->n_initial * ROUNDS_PER_NODE + SPARE_ROUNDS, end)
         || judge_by_size (self, end);
}

static gboolean
watch (DsLoopDetector *self, const DsDag *dag, DsEnd *end)
{
  guint n = self->steps->len;
  if (get_step (self, n - 1)->shape != get_step (self, n - 1 - self->period.length)->shape)
    self->rounds_left = 0;
  if (self->rounds_left == 0 || (n - self->watched) % self->period.length != 0)
    return FALSE;
  self->rounds_left--;
  if (ds_dag_get_shape (dag, DS_LIKENESS_EXACT) != self->dag_shape)
    return FALSE;
  self->rounds_left = 0;
  self->confirmed = (Period){ self->period.first, n - self->watched };
  return conclude (self, DS_END_LOOP, self->confirmed, end);
}

gboolean
ds_loop_detector_add_step (DsLoopDetector *self, const DsDag *dag, const DsDelta *delta, DsEnd *end)
{
  g_array_append_vals (self->steps, &(Step){ hash_step (delta), ds_dag_get_n_nodes (dag) }, 1);
  if (self->rounds_left > 0 && watch (self, dag, end))
    return TRUE;
  return self->steps->len == self->next_search && search (self, dag, end);
}

gboolean
ds_loop_detector_finish (DsLoopDetector *self, DsEnd *end)
{
  if (self->steps->len == 0)
    return FALSE;
  self->period = find_period (self);
  if (self->confirmed.length > 0 && self->confirmed.first == self->period.first)
    return conclude (self, DS_END_LOOP, self->confirmed, end);
  return judge_by_rounds (self, MAX (self->n_initial / 2, 2 * MIN_ROUNDS), end)
         || judge_by_size (self, end);
}
