/* The lists of blocks, passes and runs. */
#include "core/document/document-private.h"

#include "core/base/error.h"

/* The search for a block to open at gives up after so many nodes. */
#define MAX_OPENING_NODES 5000

static DsIndex *
get_index (DsDocument *self)
{
  return ds_document_get_reader (self)->index;
}

guint
ds_document_get_n_blocks (DsDocument *self)
{
  return ds_document_get_reader (self) ? ds_index_get_n_blocks (get_index (self)) : 0;
}

guint
ds_document_get_n_runs (DsDocument *self)
{
  return ds_document_get_reader (self) ? ds_index_get_n_runs (get_index (self)) : 0;
}

static DsPassEntry
with_count (DsDocument *self, DsPassEntry entry)
{
  if (entry.n_steps == DS_UNCOUNTED)
    entry.n_steps = ds_cache_get_n_steps (self->cache, entry.id);
  return entry;
}

DsPassEntry
ds_document_get_pass (DsDocument *self, DsPassId id)
{
  return with_count (self, ds_index_get_pass (get_index (self), id));
}

DsPassEntry
ds_document_get_run (DsDocument *self, guint run)
{
  return with_count (self, ds_index_get_run (get_index (self), run));
}

DsBlockEntry
ds_document_get_block (DsDocument *self, guint block)
{
  DsBlockEntry entry = ds_index_get_block (get_index (self), block);
  entry.n_steps = 0;
  for (DsPassId id = { block, 0 }; id.pass < entry.n_passes && entry.n_steps != DS_UNCOUNTED;
       id.pass++)
    {
      guint n_steps = ds_document_get_pass (self, id).n_steps;
      entry.n_steps = n_steps == DS_UNCOUNTED ? DS_UNCOUNTED : entry.n_steps + n_steps;
    }
  return entry;
}

guint
ds_document_count_following (DsDocument *self, guint run)
{
  DsPassId id = ds_document_get_run (self, run).id;
  guint n_passes = ds_index_get_block (get_index (self), id.block).n_passes;
  guint count = 0;
  while (++id.pass < n_passes && ds_document_get_pass (self, id).run == run)
    count++;
  return count;
}

gboolean
ds_document_find_pass (DsDocument *self, guint run, DsPass pass, DsPassId *id)
{
  *id = ds_document_get_run (self, run).id;
  guint n_passes = ds_index_get_block (get_index (self), id->block).n_passes;
  while (id->pass < n_passes && ds_document_get_pass (self, *id).pass != pass)
    id->pass++;
  if (id->pass == n_passes)
    return FALSE;
  /* Types can be legalized twice with no run between, but only if the first time did nothing. */
  guint found = ds_document_get_pass (self, *id).run;
  for (DsPassId next = *id;
       ++next.pass < n_passes && ds_document_get_pass (self, next).run == found;)
    if (ds_document_get_pass (self, next).pass == pass)
      *id = next;
  return TRUE;
}

/* A block without a name in the IR is still known by its number: "f:%bb.3". */
static gboolean
is_named (const DsPassEntry *run, const char *name)
{
  const char *rest = g_str_has_prefix (name, run->function) ? name + strlen (run->function) : NULL;
  return strcmp (run->title, name) == 0
         || (rest && (!*rest || (*rest == ':' && strcmp (rest + 1, run->block) == 0)));
}

GArray *
ds_document_find_runs (DsDocument *self, const char *choice, GError **error)
{
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (guint));
  guint n_runs = ds_document_get_n_runs (self);
  gboolean is_number = *choice && !choice[strspn (choice, "0123456789")];
  guint64 number = 0;
  if (g_ascii_string_to_unsigned (choice, 10, 1, MAX (n_runs, 1), &number, NULL) && n_runs > 0)
    g_array_append_vals (found, &(guint){ number - 1 }, 1);
  for (guint i = 0; i < n_runs && !is_number; i++)
    {
      DsPassEntry run = ds_document_get_run (self, i);
      if (is_named (&run, choice))
        g_array_append_val (found, i);
    }
  if (found->len > 0)
    return g_steal_pointer (&found);
  if (is_number)
    g_set_error (error, DS_ERROR, DS_ERROR_USAGE, "%s: there is no run %s; they count from 1 to %u",
                 ds_document_get_name (self), choice, n_runs);
  else
    g_set_error (error, DS_ERROR, DS_ERROR_USAGE,
                 "%s: no run is named '%s'; 'dagscope list' shows them",
                 ds_document_get_name (self), choice);
  return NULL;
}

guint
ds_document_count_steps (DsDocument *self, guint block, GCancellable *cancellable)
{
  guint n_passes = ds_document_get_block (self, block).n_passes;
  for (DsPassId id = { block, 0 }; id.pass < n_passes; id.pass++)
    if (ds_document_get_pass (self, id).n_steps == DS_UNCOUNTED)
      {
        g_autoptr (DsTrace) trace =
            ds_document_get_pass_trace (self, id, DS_DETAIL_STEPS, cancellable, NULL);
        if (g_cancellable_is_cancelled (cancellable))
          return DS_UNCOUNTED;
        if (!trace)
          ds_cache_set_n_steps (self->cache, id, 0);
      }
  return ds_document_get_block (self, block).n_steps;
}

/* Every block is selected, so that is no news. */
static gboolean
has_news (DsDocument *self, const DsPassEntry *entry, GCancellable *cancellable)
{
  if (entry->pass == DS_PASS_SELECT)
    return FALSE;
  if (entry->n_steps != DS_UNCOUNTED)
    return entry->n_steps > 0;
  g_autoptr (DsTrace) trace =
      ds_document_get_first_steps (self, entry->id, DS_DETAIL_STEPS, 1, cancellable, NULL);
  return trace && ds_trace_get_n_steps (trace) > 0;
}

DsPassId
ds_document_find_opening (DsDocument *self, GCancellable *cancellable)
{
  guint n_blocks = ds_document_get_n_blocks (self);
  guint n_passes = n_blocks > 0 ? ds_document_get_block (self, n_blocks - 1).n_passes : 0;
  for (DsPassId id = { n_blocks - 1, 0 }; id.pass < n_passes; id.pass++)
    if (ds_document_get_pass (self, id).unfinished)
      return id;

  guint n_nodes = 0;
  for (guint block = 0; n_blocks > 1 && block < n_blocks && n_nodes < MAX_OPENING_NODES; block++)
    for (DsPassId id = { block, 0 }; id.pass < ds_document_get_block (self, block).n_passes;
         id.pass++)
      {
        DsPassEntry entry = ds_document_get_pass (self, id);
        if (has_news (self, &entry, cancellable))
          return (DsPassId){ .block = block };
        n_nodes += MAX (entry.n_nodes, 1);
      }
  return (DsPassId){ 0 };
}
