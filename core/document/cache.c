#include "core/document/cache.h"

typedef struct
{
  DsPassId id;
  DsTrace *trace;
} Entry;

struct _DsCache
{
  GMutex lock;
  GArray *entries;    /* The latest first. */
  GHashTable *counts; /* From a block to an array with the steps of each pass, plus 1. */
};

DsCache *
ds_cache_new (void)
{
  DsCache *self = g_new0 (DsCache, 1);
  g_mutex_init (&self->lock);
  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  self->counts = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  return self;
}

static void
keep_first (DsCache *self, guint count)
{
  for (guint i = count; i < self->entries->len; i++)
    ds_trace_unref (g_array_index (self->entries, Entry, i).trace);
  g_array_set_size (self->entries, count);
}

void
ds_cache_free (DsCache *self)
{
  keep_first (self, 0);
  g_array_unref (self->entries);
  g_hash_table_unref (self->counts);
  g_mutex_clear (&self->lock);
  g_free (self);
}

static DsTrace *
use (DsCache *self, DsPassId id)
{
  for (guint i = 0; i < self->entries->len; i++)
    {
      Entry entry = g_array_index (self->entries, Entry, i);
      if (entry.id.block != id.block || entry.id.pass != id.pass)
        continue;
      g_array_remove_index (self->entries, i);
      g_array_prepend_val (self->entries, entry);
      return ds_trace_ref (entry.trace);
    }
  return NULL;
}

DsTrace *
ds_cache_lookup (DsCache *self, DsPassId id)
{
  g_mutex_lock (&self->lock);
  DsTrace *trace = use (self, id);
  g_mutex_unlock (&self->lock);
  return trace;
}

static void
evict (DsCache *self)
{
  guint kept = 0;
  for (guint64 weight = 0; kept < MIN (self->entries->len, DS_CACHE_MAX_TRACES); kept++)
    {
      const DsTrace *trace = g_array_index (self->entries, Entry, kept).trace;
      weight += ds_dag_get_n_nodes (ds_trace_get_initial (trace)) + ds_trace_get_n_steps (trace);
      if (kept > 0 && weight > DS_CACHE_MAX_WEIGHT)
        break;
    }
  keep_first (self, kept);
}

DsTrace *
ds_cache_insert (DsCache *self, DsPassId id, DsTrace *trace)
{
  g_mutex_lock (&self->lock);
  DsTrace *earlier = use (self, id);
  if (earlier)
    ds_trace_unref (trace);
  else
    {
      g_array_prepend_vals (self->entries, &(Entry){ id, ds_trace_ref (trace) }, 1);
      evict (self);
    }
  g_mutex_unlock (&self->lock);
  return earlier ? earlier : trace;
}

void
ds_cache_set_n_steps (DsCache *self, DsPassId id, guint n_steps)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  GArray *counts = g_hash_table_lookup (self->counts, GUINT_TO_POINTER (id.block));
  if (!counts)
    {
      counts = g_array_new (FALSE, TRUE, sizeof (guint));
      g_hash_table_insert (self->counts, GUINT_TO_POINTER (id.block), counts);
    }
  g_array_set_size (counts, MAX (counts->len, id.pass + 1));
  g_array_index (counts, guint, id.pass) = n_steps + 1;
}

guint
ds_cache_get_n_steps (DsCache *self, DsPassId id)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  GArray *counts = g_hash_table_lookup (self->counts, GUINT_TO_POINTER (id.block));
  guint count = counts && id.pass < counts->len ? g_array_index (counts, guint, id.pass) : 0;
  return count > 0 ? count - 1 : DS_UNCOUNTED;
}
