/* Dumps and logs as timelines. */
#include "core/read/reader.h"

#include "core/read/llvm/diagnostic.h"
#include "core/read/target.h"
#include "core/read/text/log.h"

typedef struct
{
  DsReader parent;
  DsLog *log;
  guint n_runs; /* Of the log's runs and dumps, so many have been listed or passed over. */
  guint n_dumps;
  guint last_dump; /* The latest of the last block, or DS_LOG_NONE. */
} TextReader;

static gboolean
sniff (const char *name, const char *head, gsize length)
{
  return TRUE;
}

static void
list_run (TextReader *self)
{
  DsLogRun run = ds_log_get_run (self->log, self->n_runs);
  gboolean is_replayed = run.n_visits > 0;
  gboolean is_diff = !is_replayed && ds_log_get_dump (self->log, run.first_dump).is_diff;
  DsPassEntry entry = {
    .title = run.place.title,
    .block = run.place.block,
    .phase = run.place.phase,
    .engine = is_replayed || is_diff ? DS_ENGINE_LLVM : DS_ENGINE_DAGSCOPE,
    .level = run.place.level,
    .needs_combining = !is_replayed && !is_diff,
    .n_nodes = run.place.n_nodes,
    .n_steps = DS_UNCOUNTED,
    .line = run.place.line,
  };
  gboolean continues =
      is_replayed && run.first_dump != DS_LOG_NONE && run.first_dump == self->last_dump;
  if (self->n_runs++ == 0)
    self->parent.kind = is_replayed ? DS_INPUT_LOG : DS_INPUT_DUMPS;
  ds_index_add (self->parent.index, &entry, !continues);
  self->last_dump = run.last_dump != DS_LOG_NONE ? run.last_dump : run.first_dump;
}

/* A dump that no run leads to is the end of another pass. */
static void
list_dump (TextReader *self)
{
  guint index = self->n_dumps++;
  DsLogDump dump = ds_log_get_dump (self->log, index);
  if (self->parent.kind != DS_INPUT_LOG || dump.previous == DS_LOG_NONE
      || dump.previous != self->last_dump)
    return;
  self->last_dump = index;
  DsLogPlace start = ds_log_get_dump (self->log, dump.previous).place;
  DsPassEntry entry = {
    .title = start.title,
    .block = start.block,
    .phase = start.phase,
    .engine = DS_ENGINE_LLVM,
    .level = start.level,
    .n_nodes = start.n_nodes,
    .n_steps = DS_UNCOUNTED,
    .line = dump.place.line,
    .key = index,
  };
  if (ds_phase_get_maker (ds_phase_parse (dump.place.phase), &entry.pass)
      && entry.pass != DS_PASS_COMBINE)
    ds_index_add (self->parent.index, &entry, FALSE);
}

static gboolean
is_dump_next (const TextReader *self)
{
  DsLogRun run = ds_log_get_run (self->log, self->n_runs);
  if (run.first_dump != DS_LOG_NONE)
    return self->n_dumps <= run.first_dump;
  return ds_log_get_dump (self->log, self->n_dumps).place.line < run.place.line;
}

static void
list_passes (guint64 done, guint64 total, gpointer data)
{
  TextReader *self = data;
  guint n_runs = ds_log_get_n_runs (self->log);
  guint n_dumps = ds_log_get_n_dumps (self->log);
  while (self->n_runs < n_runs || self->n_dumps < n_dumps)
    if (self->n_runs == n_runs || (self->n_dumps < n_dumps && is_dump_next (self)))
      list_dump (self);
    else
      list_run (self);
  ds_reader_set_progress (&self->parent, done, total);
}

static gboolean
index_text (DsReader *reader, const DsOptions *options, GCancellable *cancellable, GError **error)
{
  TextReader *self = (TextReader *) reader;
  self->last_dump = DS_LOG_NONE;
  g_atomic_pointer_set (&self->log, ds_log_new (reader->name, g_steal_pointer (&reader->source)));
  gboolean indexed = ds_log_index (self->log, list_passes, self, cancellable, error);
  list_passes (0, 0, self);
  if (indexed && ds_log_get_damage (self->log))
    {
      g_autofree char *warning = g_strconcat ("warning: ", ds_log_get_damage (self->log), NULL);
      reader->diagnostics = ds_diagnostics_new ();
      ds_diagnostics_parse (reader->diagnostics, warning);
    }
  if (self->n_runs > 0 && ds_log_get_run (self->log, self->n_runs - 1).unfinished)
    ds_index_set_unfinished (reader->index, ds_index_get_run (reader->index, self->n_runs - 1).id);
  return indexed;
}

static DsLog *
get_log (DsReader *reader)
{
  return g_atomic_pointer_get (&((TextReader *) reader)->log);
}

static const char *
describe (DsReader *self, const DsPassEntry *entry, const DsOptions *options, DsTraceInfo *info)
{
  return ds_choose_target (options, self->name, ds_log_get_processor (get_log (self), entry->run),
                           info);
}

static DsTrace *
read_pass (DsReader *self, const DsPassEntry *entry, const DsTraceInfo *info, gboolean with_steps,
           GCancellable *cancellable, GError **error)
{
  DsLog *log = get_log (self);
  if (entry->pass != DS_PASS_COMBINE)
    return ds_log_compare_dump (log, entry->key, info, error);
  DsLogRun run = ds_log_get_run (log, entry->run);
  guint dump = run.first_dump;
  if (!entry->needs_combining && run.n_visits == 0)
    return ds_log_compare_dump (log, dump, info, error);
  if (!entry->needs_combining && (with_steps || dump == DS_LOG_NONE))
    return ds_log_replay (log, entry->run, info, cancellable, error);

  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  DsDag *dag = ds_log_read_dump (log, dump, warnings, error);
  DsTrace *trace = dag ? ds_trace_new (info, dag) : NULL;
  for (guint i = 0; trace && i < warnings->len; i++)
    ds_trace_add_warning (trace, warnings->pdata[i]);
  return trace;
}

static char *
get_lines (DsReader *self, guint64 first, guint n_lines)
{
  return ds_log_get_lines (get_log (self), first, n_lines);
}

static guint64
get_n_lines (DsReader *self)
{
  return get_log (self) ? ds_log_get_n_lines (get_log (self)) : 0;
}

static void
clear (DsReader *self)
{
  g_clear_pointer (&((TextReader *) self)->log, ds_log_free);
}

const DsReaderClass ds_text_reader = {
  .size = sizeof (TextReader),
  .sniff = sniff,
  .index = index_text,
  .describe = describe,
  .read_pass = read_pass,
  .clear = clear,
  .get_lines = get_lines,
  .get_n_lines = get_n_lines,
};
