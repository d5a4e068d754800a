/* Makes passes and timelines: from what the reader has, and where it has no steps, by combining. */
#include "core/document/document-private.h"

#include "core/base/intern.h"
#include "core/combine/combiner.h"
#include "core/combine/why.h"
#include "core/explain/describe.h"

/* Returns: as ds_document_get_target()'s @how. */
static const char *
describe (DsDocument *self, const DsPassEntry *entry, DsTraceInfo *info)
{
  DsReader *reader = ds_document_get_reader (self);
  *info = (DsTraceInfo){
    .title = entry->title,
    .block = entry->block,
    .phase = entry->phase,
    .pass = entry->pass,
    .engine = entry->engine,
    .level = self->options.has_level ? self->options.level : entry->level,
  };
  return reader->class->describe (reader, entry, &self->options, info);
}

const DsTarget *
ds_document_get_target (DsDocument *self, const char **how)
{
  DsPassEntry entry = ds_document_get_run (self, 0);
  DsTraceInfo info;
  const char *sentence = describe (self, &entry, &info);
  if (how)
    *how = sentence;
  return info.target;
}

const char *
ds_document_describe_assumption (DsDocument *self, const DsTraceInfo *info)
{
  const DsOptions *options = &self->options;
  const DsTarget *target = info->target;
  DsInputKind kind = ds_document_get_kind (self);
  if (info->pass == DS_PASS_SELECT || ds_options_have_target_file (options))
    return NULL;
  g_autofree char *text = NULL;
  const char *features = ds_target_get_features (target);
  if (ds_target_get_base (target))
    text = g_strdup_printf (
        "This assumes that %s has the instructions of %s, as LLVM could not be asked.",
        ds_target_get_name (target), ds_target_get_base (target));
  else if ((kind == DS_INPUT_LOG || kind == DS_INPUT_DUMPS) && !options->cpu && !options->features)
    text = g_strdup_printf ("This assumes %s with %s%s, as the input does not name its processor. "
                            "--target, --cpu and --features do.",
                            ds_target_get_triple (target),
                            *features ? "just " : "no optional features", features);
  return ds_intern (text);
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
  g_autoptr (DsDag) dag = NULL;
  for (guint i = 0, position = 0; i < n_steps && !g_cancellable_is_cancelled (cancellable); i++)
    {
      DsStep *step = ds_trace_edit_step (trace, i);
      gboolean is_compared = catalogue && !step->has_counter && !step->origin;
      if (!is_compared && !has_vague_name (step))
        continue;
      dag = dag ? dag : ds_trace_get_dag (trace, 0);
      ds_trace_seek (trace, dag, position, i);
      position = i;
      if (has_vague_name (step))
        {
          g_autoptr (DsEffect) effect = ds_effect_new (dag, step);
          step->rule = ds_name_step (dag, step, effect);
        }
      const DsEntry *entry =
          is_compared ? ds_looks_like (dag, step, ds_trace_get_info (trace), catalogue) : NULL;
      if (entry)
        {
          step->looks_like = ds_intern (entry->combine.name);
          step->llvm = ds_entry_get_function (entry, ds_dag_lookup (dag, step->node)->op);
        }
    }
}

static DsTrace *
make_trace (DsDocument *self, DsPassId id, DsDetail detail, guint n_steps,
            GCancellable *cancellable, GError **error)
{
  DsReader *reader = ds_document_get_reader (self);
  DsPassEntry entry = ds_document_get_pass (self, id);
  gboolean with_steps = detail != DS_DETAIL_INITIAL;
  DsTraceInfo info;
  describe (self, &entry, &info);
  g_autoptr (DsTrace) trace =
      reader->class->read_pass (reader, &entry, &info, with_steps, cancellable, error);
  if (trace && with_steps && entry.needs_combining)
    ds_combine_until (trace, self->options.catalogue, n_steps, cancellable);
  else if (trace && with_steps && reader->kind != DS_INPUT_TRACE)
    name_steps (trace,
                detail == DS_DETAIL_FULL && entry.pass == DS_PASS_COMBINE ? self->options.catalogue
                                                                          : NULL,
                cancellable);
  return g_steal_pointer (&trace);
}

DsTrace *
ds_document_get_first_steps (DsDocument *self, DsPassId id, DsDetail detail, guint n_steps,
                             GCancellable *cancellable, GError **error)
{
  g_autoptr (DsTrace) trace = ds_cache_lookup (self->cache, id);
  if (trace)
    return g_steal_pointer (&trace);
  trace = make_trace (self, id, detail, n_steps, cancellable, error);
  if (!trace || g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  if (detail == DS_DETAIL_INITIAL || ds_trace_get_end (trace)->is_pause)
    return g_steal_pointer (&trace);
  ds_cache_set_n_steps (self->cache, id, ds_trace_get_n_steps (trace));
  return detail == DS_DETAIL_FULL ? ds_cache_insert (self->cache, id, g_steal_pointer (&trace))
                                  : g_steal_pointer (&trace);
}

DsTrace *
ds_document_get_pass_trace (DsDocument *self, DsPassId id, DsDetail detail,
                            GCancellable *cancellable, GError **error)
{
  return ds_document_get_first_steps (self, id, detail, G_MAXUINT, cancellable, error);
}

DsTrace *
ds_document_get_trace (DsDocument *self, guint run, DsDetail detail, GCancellable *cancellable,
                       GError **error)
{
  return ds_document_get_pass_trace (self, ds_document_get_run (self, run).id, detail, cancellable,
                                     error);
}

/* Stands for the pass @id, which cannot be read, and stays where @previous ends. */
static DsTrace *
new_gap (DsDocument *self, DsPassId id, const DsTrace *previous, const GError *fault)
{
  DsPassEntry entry = ds_document_get_pass (self, id);
  DsTraceInfo info;
  describe (self, &entry, &info);
  DsTrace *gap = ds_trace_new (&info, ds_trace_get_dag (previous, ds_trace_get_n_steps (previous)));
  ds_trace_set_end (gap, &(DsEnd){ .kind = DS_END_CUT, .message = fault->message });
  return gap;
}

DsTimeline *
ds_document_get_timeline (DsDocument *self, guint block, DsDetail detail, GCancellable *cancellable,
                          GError **error)
{
  DsPassId id = { .block = block };
  g_autoptr (DsTrace) first = ds_document_get_pass_trace (self, id, detail, cancellable, error);
  if (!first)
    return NULL;
  g_autoptr (DsTimeline) timeline = ds_timeline_new (first);
  while (++id.pass < ds_document_get_block (self, block).n_passes)
    {
      g_autoptr (GError) fault = NULL;
      g_autoptr (DsTrace) trace =
          ds_document_get_pass_trace (self, id, detail, cancellable, &fault);
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      if (!trace)
        trace = new_gap (self, id, ds_timeline_get_pass (timeline, id.pass - 1), fault);
      ds_timeline_add_pass (timeline, trace);
    }
  g_autoptr (DsListing) listing = ds_document_get_listing (self, block);
  ds_timeline_set_listing (timeline, listing);
  return g_steal_pointer (&timeline);
}

DsListing *
ds_document_get_listing (DsDocument *self, guint block)
{
  DsReader *reader = ds_document_get_reader (self);
  return reader->class->read_listing ? reader->class->read_listing (reader, block) : NULL;
}
