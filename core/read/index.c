#include "core/read/index.h"

#include "core/base/intern.h"

struct _DsIndex
{
  GMutex lock;
  GArray *passes;
  GArray *blocks; /* The place in @passes of each block's first, and of each run. */
  GArray *runs;
};

DsIndex *
ds_index_new (void)
{
  DsIndex *self = g_new0 (DsIndex, 1);
  g_mutex_init (&self->lock);
  self->passes = g_array_new (FALSE, FALSE, sizeof (DsPassEntry));
  self->blocks = g_array_new (FALSE, FALSE, sizeof (guint));
  self->runs = g_array_new (FALSE, FALSE, sizeof (guint));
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

static DsPassEntry *
get_entry (const DsIndex *self, DsPassId id)
{
  guint place = get_start (self, id.block) + id.pass;
  g_assert (place < get_start (self, id.block + 1));
  return &g_array_index (self->passes, DsPassEntry, place);
}

DsPassId
ds_index_add (DsIndex *self, const DsPassEntry *entry, gboolean starts_block)
{
  g_assert (starts_block || self->blocks->len > 0);
  DsPassEntry own = *entry;
  own.title = ds_intern (entry->title ? entry->title : "");
  own.block = ds_intern (entry->block ? entry->block : "");
  own.phase = ds_intern (entry->phase ? entry->phase : "");
  own.function = ds_title_get_function (own.title);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  if (starts_block)
    g_array_append_val (self->blocks, self->passes->len);
  if (own.pass == DS_PASS_COMBINE || starts_block)
    g_array_append_val (self->runs, self->passes->len);
  own.run = self->runs->len - 1;
  own.id.block = self->blocks->len - 1;
  own.id.pass = self->passes->len - get_start (self, own.id.block);
  g_array_append_val (self->passes, own);
  return own.id;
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
  const DsPassEntry *passes = get_entry (self, (DsPassId){ .block = block });
  DsBlockEntry entry = {
    .title = passes->title,
    .function = passes->function,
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
  return *get_entry (self, id);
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
  return g_array_index (self->passes, DsPassEntry, g_array_index (self->runs, guint, run));
}
