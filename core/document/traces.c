/* Makes the trace of a run: by combining, by replaying, or from a saved file. */
#include "core/document/document-private.h"

#include "core/base/intern.h"
#include "core/combine/combiner.h"
#include "core/combine/why.h"
#include "core/explain/describe.h"

static DsTraceInfo
get_info (DsDocument *self, guint run, const DsLogPlace *place)
{
  DsTraceInfo info = { place->title, .block = place->block, .phase = place->phase,
                       .level = self->options.has_level ? self->options.level : place->level };
  ds_document_choose_target (self, run, &info);
  return info;
}

static DsTrace *
read_dump (DsDocument *self, const DsLogRun *run, const DsTraceInfo *info, gboolean combine,
           GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (DsDag) dag =
      ds_log_read_dump (ds_document_get_readers (self)->log, run->first_dump, warnings, error);
  if (!dag)
    return NULL;
  DsTrace *trace =
      combine ? ds_combine_take (g_steal_pointer (&dag), info, self->options.catalogue, cancellable)
              : ds_trace_new (info, g_steal_pointer (&dag));
  for (guint i = 0; i < warnings->len; i++)
    ds_trace_add_warning (trace, warnings->pdata[i]);
  return trace;
}

/* These only say how LLVM printed the change. */
static gboolean
has_vague_name (const DsStep *step)
{
  static const char *const names[] = { "replace", "combine-to", "replace-load", "update", NULL };
  return g_strv_contains (names, step->rule);
}

/* @catalogue: (nullable): the combines to compare each step with. */
static void
name_steps (DsTrace *trace, const DsCatalogue *catalogue, GCancellable *cancellable)
{
  guint n_steps = ds_trace_get_n_steps (trace);
  g_autoptr (DsDag) dag = n_steps > 0 ? ds_trace_get_dag (trace, 0) : NULL;
  for (guint i = 0; i < n_steps && !g_cancellable_is_cancelled (cancellable); i++)
    {
      DsStep *step = ds_trace_edit_step (trace, i);
      if (has_vague_name (step))
        {
          g_autoptr (DsEffect) effect = ds_effect_new (dag, step);
          step->rule = ds_name_step (dag, step, effect);
        }
      const DsEntry *entry =
          catalogue ? ds_looks_like (dag, step, ds_trace_get_info (trace), catalogue) : NULL;
      if (entry)
        {
          step->looks_like = ds_intern (entry->combine.name);
          step->llvm = ds_intern (entry->main_function);
        }
      ds_dag_apply (dag, step->delta);
    }
}

static DsTrace *
make_trace (DsDocument *self, guint index, DsDetail detail, GCancellable *cancellable,
            GError **error)
{
  const DsReaders *readers = ds_document_get_readers (self);
  if (readers->saved)
    return ds_trace_file_read_run (readers->saved, index, error);
  DsLogRun run = ds_log_get_run (readers->log, index);
  DsTraceInfo info = get_info (self, index, &run.place);
  info.replayed = run.n_visits > 0;
  if (!info.replayed)
    return read_dump (self, &run, &info, detail != DS_DETAIL_INITIAL, cancellable, error);
  if (detail == DS_DETAIL_INITIAL && run.first_dump != DS_LOG_NONE)
    return read_dump (self, &run, &info, FALSE, cancellable, error);
  DsTrace *trace = ds_log_replay (readers->log, index, &info, cancellable, error);
  if (trace)
    name_steps (trace, detail == DS_DETAIL_FULL ? self->options.catalogue : NULL, cancellable);
  return trace;
}

DsTrace *
ds_document_get_trace (DsDocument *self, guint index, DsDetail detail, GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (DsTrace) trace = ds_cache_lookup (self->cache, index);
  if (trace)
    return g_steal_pointer (&trace);
  trace = make_trace (self, index, detail, cancellable, error);
  if (!trace || g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  return detail == DS_DETAIL_FULL ? ds_cache_insert (self->cache, index, g_steal_pointer (&trace))
                                  : g_steal_pointer (&trace);
}

/* Returns: the last run that starts before @line, or else the first. */
static guint
find_run_before (DsLog *log, guint64 line)
{
  guint low = 0;
  for (guint high = ds_log_get_n_runs (log); high - low > 1;)
    {
      guint middle = low + (high - low) / 2;
      if (ds_log_get_run (log, middle).place.line < line)
        low = middle;
      else
        high = middle;
    }
  return low;
}

DsTrace *
ds_document_get_stage_trace (DsDocument *self, guint index, GError **error)
{
  DsLog *log = ds_document_get_readers (self)->log;
  guint dump = ds_contents_get_stage_dump (self->contents, index);
  DsLogPlace place = ds_log_get_dump (log, dump).place;
  DsTraceInfo info = get_info (self, find_run_before (log, place.line), &place);
  info.replayed = TRUE;
  return ds_log_compare_dump (log, dump, &info, error);
}
