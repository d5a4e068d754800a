#include "core/read/index.h"

#include "core/base/intern.h"

/* A DsPassEntry, packed: a large input has a million. */
typedef struct
{
  const char *title;
  const char *block;
  const char *phase;
  guint64 line;
  guint64 key;
  guint n_nodes;
  guint n_steps;
  guint run;
  guint pass : 3;
  guint engine : 1;
  guint level : 2;
  guint needs_combining : 1;
  guint unfinished : 1;
} Pass;

struct _DsIndex
{
  GMutex lock;
  GArray *passes;
  GArray *blocks; /* The place in @passes of each block's first. */
  GArray *runs;   /* DsPassId */
};

DsIndex *
ds_index_new (void)
{
  DsIndex *self = g_new0 (DsIndex, 1);
  g_mutex_init (&self->lock);
  self->passes = g_array_new (FALSE, FALSE, sizeof (Pass));
  self->blocks = g_array_new (FALSE, FALSE, sizeof (guint));
  self->runs = g_array_new (FALSE, FALSE, sizeof (DsPassId));
  return self;
}

void
ds_index_free (DsIndex *self)
{
  g_mutex_clear (&self->lock);
  g_array_unref (self->passes);
  g_array_unref (self->blocks);
  g_array_unref (self->runs);
  g_free (self);
}

static guint
get_start (const DsIndex *self, guint block)
{
  g_assert (block <= self->blocks->len);
  return block < self->blocks->len ? g_array_index (self->blocks, guint, block) : self->passes->len;
}

static Pass *
get_entry (const DsIndex *self, DsPassId id)
{
  guint place = get_start (self, id.block) + id.pass;
  g_assert (place < get_start (self, id.block + 1));
  return &g_array_index (self->passes, Pass, place);
}

static DsPassEntry
unpack (const DsIndex *self, DsPassId id)
{
  const Pass *pass = get_entry (self, id);
  return (DsPassEntry){
    .title = pass->title,
    .block = pass->block,
    .phase = pass->phase,
    .pass = pass->pass,
    .engine = pass->engine,
    .level = pass->level,
    .needs_combining = pass->needs_combining,
    .unfinished = pass->unfinished,
    .n_nodes = pass->n_nodes,
    .n_steps = pass->n_steps,
    .line = pass->line,
    .key = pass->key,
    .function = ds_title_get_function (pass->title),
    .id = id,
    .run = pass->run,
  };
}

DsPassId
ds_index_add (DsIndex *self, const DsPassEntry *entry, gboolean starts_block)
{
  g_assert (starts_block || self->blocks->len > 0);
  Pass pass = {
    .title = ds_intern (entry->title ? entry->title : ""),
    .block = ds_intern (entry->block ? entry->block : ""),
    .phase = ds_intern (entry->phase ? entry->phase : ""),
    .line = entry->line,
    .key = entry->key,
    .n_nodes = entry->n_nodes,
    .n_steps = entry->n_steps,
    .pass = entry->pass,
    .engine = entry->engine,
    .level = entry->level,
    .needs_combining = entry->needs_combining != FALSE,
    .unfinished = entry->unfinished != FALSE,
  };
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  if (starts_block)
    g_array_append_val (self->blocks, self->passes->len);
  DsPassId id = { .block = self->blocks->len - 1 };
  id.pass = self->passes->len - get_start (self, id.block);
  if (entry->pass == DS_PASS_COMBINE || starts_block)
    g_array_append_val (self->runs, id);
  pass.run = self->runs->len - 1;
  g_array_append_val (self->passes, pass);
  return id;
}

void
ds_index_set_unfinished (DsIndex *self, DsPassId id)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  get_entry (self, id)->unfinished = TRUE;
}

guint
ds_index_get_n_blocks (DsIndex *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  return self->blocks->len;
}

DsBlockEntry
ds_index_get_block (DsIndex *self, guint block)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const Pass *passes = get_entry (self, (DsPassId){ .block = block });
  DsBlockEntry entry = {
    .title = passes->title,
    .function = ds_title_get_function (passes->title),
    .name = ds_title_get_name (passes->title),
    .block = passes->block,
    .n_passes = get_start (self, block + 1) - get_start (self, block),
    .n_nodes = passes->n_nodes,
    .n_steps = DS_UNCOUNTED,
    .line = passes->line,
  };
  for (guint i = 0; i < entry.n_passes; i++)
    entry.unfinished |= passes[i].unfinished;
  return entry;
}

DsPassEntry
ds_index_get_pass (DsIndex *self, DsPassId id)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  return unpack (self, id);
}

guint
ds_index_get_n_runs (DsIndex *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  return self->runs->len;
}

DsPassEntry
ds_index_get_run (DsIndex *self, guint run)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_assert (run < self->runs->len);
  return unpack (self, g_array_index (self->runs, DsPassId, run));
}
