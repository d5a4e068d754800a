#include "core/check/refine/sightings.h"

#define CHAIN_DEPTH 2

/* Goes through a run in the order in which its log was written. */
typedef struct
{
  void (*see) (guint32 id, gpointer data);
  void (*change) (const DsChange *change, const DsStep *step, guint index, gpointer data);
} Watcher;

/* From just after step @first - 1 to just before step @end; and past the last, to the run's end. */
static void
watch (const DsTrace *trace, guint first, guint end, const Watcher *watcher, gpointer data)
{
  gsize n_visits;
  const guint32 *visits = ds_trace_get_visits (trace, &n_visits);
  guint64 seen = first > 0 ? ds_trace_get_step (trace, first - 1)->visit : 0;
  for (guint index = first; index <= end; index++)
    {
      const DsStep *step =
          index < ds_trace_get_n_steps (trace) ? ds_trace_get_step (trace, index) : NULL;
      for (; seen < MIN (step ? step->visit : n_visits, n_visits); seen++)
        watcher->see (visits[seen], data);
      if (index == end || !step)
        return;
      for (guint i = 0; i < step->delta->n_changes; i++)
        watcher->change (&step->delta->changes[i], step, index, data);
      watcher->see (step->replacement, data);
    }
}

static gboolean
ends_in_a_dump (const DsTrace *trace)
{
  return ds_trace_get_end (trace)->kind == DS_END_FINISHED && *ds_trace_get_info (trace)->phase;
}

typedef struct
{
  const DsRoster *roster;
  GHashTable *kept; /* From an id to the flags that the replay has not yet taken from it. */
} Flags;

static void
see_flags (guint32 id, gpointer data)
{
  Flags *self = data;
  DsFlags kept = GPOINTER_TO_UINT (g_hash_table_lookup (self->kept, GUINT_TO_POINTER (id)));
  if (kept)
    ds_roster_get (self->roster, ds_dag_lookup (self->roster->dag, id))->doubtful_flags &= ~kept;
}

static void
change_flags (const DsChange *change, const DsStep *step, guint index, gpointer data)
{
  Flags *self = data;
  gpointer key = GUINT_TO_POINTER (ds_change_get_id (change));
  DsFlags kept = GPOINTER_TO_UINT (g_hash_table_lookup (self->kept, key));
  if (kept)
    g_hash_table_insert (self->kept, key,
                         GUINT_TO_POINTER (change->after ? kept & change->after->flags : 0));
}

void
ds_mark_doubtful_flags (const DsPair *pair, const DsTrace *trace, guint index)
{
  g_autoptr (GHashTable) kept = g_hash_table_new (NULL, NULL);
  Flags self = { pair->after, kept };
  const GPtrArray *order = pair->after->order;
  for (guint i = 0; i < order->len; i++)
    {
      DsMember *member = order->pdata[i];
      member->doubtful_flags = member->node->flags & (DS_FLAGS_POISON | DS_FLAG_NSZ);
      if (member->doubtful_flags)
        g_hash_table_insert (kept, GUINT_TO_POINTER (member->node->id),
                             GUINT_TO_POINTER (member->doubtful_flags));
    }
  if (!trace)
    return;
  see_flags (ds_trace_get_step (trace, index)->replacement, &self);
  watch (trace, index + 1, ds_trace_get_n_steps (trace), &(Watcher){ see_flags, change_flags },
         &self);
  for (guint i = 0; ends_in_a_dump (trace) && i < order->len; i++)
    see_flags (((const DsMember *) order->pdata[i])->node->id, &self);
}

typedef struct
{
  GHashTable *guessed; /* From an id to the number of the step that guessed it. */
  GHashTable *settled; /* The ids of which nothing later can tell how they were at the step. */
} Guesses;

static void
see_earlier (guint32 id, gpointer data)
{
  g_hash_table_remove (((Guesses *) data)->guessed, GUINT_TO_POINTER (id));
}

static void
change_earlier (const DsChange *change, const DsStep *step, guint index, gpointer data)
{
  Guesses *self = data;
  if (step->inferred && change->after)
    g_hash_table_insert (self->guessed, GUINT_TO_POINTER (change->after->id),
                         GUINT_TO_POINTER (index + 1));
}

static void
see_later (guint32 id, gpointer data)
{
  Guesses *self = data;
  if (g_hash_table_add (self->settled, GUINT_TO_POINTER (id)))
    g_hash_table_remove (self->guessed, GUINT_TO_POINTER (id));
}

/* A change that no rewrite explains is one that the replay may have placed too late. */
static void
change_later (const DsChange *change, const DsStep *step, guint index, gpointer data)
{
  Guesses *self = data;
  gpointer key = GUINT_TO_POINTER (ds_change_get_id (change));
  if (g_hash_table_add (self->settled, key) && step->inferred && step->replacement == DS_NO_ID
      && change->before && change->after)
    g_hash_table_insert (self->guessed, key, GUINT_TO_POINTER (index + 1));
}

static char *
find_near (const DsPair *pair, const Guesses *self, DsWalkWays way, guint depth)
{
  g_autoptr (GPtrArray) changed = ds_pair_list_changed (pair);
  g_autoptr (GPtrArray) near = ds_pair_walk (pair, changed, way, depth);
  for (guint i = 0; i < near->len; i++)
    {
      guint32 id = ((const DsMember *) near->pdata[i])->node->id;
      guint number = GPOINTER_TO_UINT (g_hash_table_lookup (self->guessed, GUINT_TO_POINTER (id)));
      if (number > 0)
        return g_strdup_printf ("it rests on t%u, whose change in step %u the log does not show",
                                id, number);
    }
  return NULL;
}

char *
ds_find_replay_guess (const DsPair *pair, const DsTrace *trace, guint index)
{
  g_autoptr (GHashTable) guessed = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) settled = g_hash_table_new (NULL, NULL);
  Guesses self = { guessed, settled };
  watch (trace, 0, index, &(Watcher){ see_earlier, change_earlier }, &self);
  const DsDelta *delta = ds_trace_get_step (trace, index)->delta;
  for (guint i = 0; i < delta->n_changes; i++)
    if (delta->changes[i].before)
      g_hash_table_add (settled, GUINT_TO_POINTER (delta->changes[i].before->id));
  watch (trace, index + 1, ds_trace_get_n_steps (trace), &(Watcher){ see_later, change_later },
         &self);
  for (guint i = 0; ends_in_a_dump (trace) && i < pair->before->order->len; i++)
    see_later (((const DsMember *) pair->before->order->pdata[i])->node->id, &self);

  char *reason = find_near (pair, &self, DS_WAY_UP | DS_WAY_DATA, DS_ANALYSIS_DEPTH);
  reason = reason ? reason : find_near (pair, &self, DS_WAY_DOWN | DS_WAY_DATA, DS_ANALYSIS_DEPTH);
  return reason ? reason
                : find_near (pair, &self, DS_WAY_UP | DS_WAY_DOWN | DS_WAY_CHAINS, CHAIN_DEPTH);
}
