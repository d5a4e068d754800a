/* Other traces from the one on show: another target, level or catalogue, a fork of our combiner,
 * or one combine applied by hand. */
#include "core/base/error.h"
#include "core/combine/combiner.h"
#include "ui/model/showing.h"

static DsTrace *
combine_again (DsShowing *self, GCancellable *cancellable)
{
  g_autoptr (DsDag) dag = ds_trace_get_dag (self->base, self->base_position);
  return ds_combine (dag, &self->info, self->catalogue, cancellable);
}

static DsShowing *
new_combining (DsViewModel *self, DsOrigin origin, DsCatalogue *catalogue)
{
  DsShowing *showing = ds_showing_new (origin, self->state.trace, catalogue);
  showing->make = combine_again;
  showing->info = *ds_trace_get_info (self->state.trace);
  showing->info.replayed = FALSE;
  return showing;
}

/* A run of the document changes with all its other runs. Any other trace changes alone. */
static void
experiment (DsViewModel *self, const DsTarget *target, const DsLevel *level, DsCatalogue *catalogue)
{
  const DsViewState *state = &self->state;
  if (state->origin == DS_ORIGIN_RUN && state->document)
    {
      DsOptions options = *ds_model_get_options (self);
      options.target = target ? target : options.target;
      options.catalogue = catalogue ? catalogue : options.catalogue;
      options.has_level |= level != NULL;
      options.level = level ? *level : options.level;
      ds_model_load (self, ds_document_with_options (state->document, &options), DS_OPEN_OPTIONS,
                     NULL, NULL);
      return;
    }
  DsShowing *showing =
      new_combining (self, state->origin, catalogue ? catalogue : state->catalogue);
  if (target)
    {
      showing->info.target = target;
      showing->info.target_is_guess = FALSE;
    }
  if (level)
    showing->info.level = *level;
  ds_showing_compare (showing, self);
  ds_model_show (self, showing);
}

void
ds_model_use_catalogue (DsViewModel *self, DsCatalogue *catalogue)
{
  experiment (self, NULL, NULL, catalogue);
}

static void
set_target (DsViewModel *self, GVariant *name)
{
  const DsTarget *target = ds_target_get (g_variant_get_string (name, NULL));
  if (target)
    experiment (self, target, NULL, NULL);
}

static void
set_level (DsViewModel *self, GVariant *name)
{
  DsLevel level;
  if (ds_level_parse (g_variant_get_string (name, NULL), &level))
    experiment (self, NULL, &level, NULL);
}

/* Reading a document anew would cut short the reading of this one. */
gboolean
ds_model_can_experiment (DsViewModel *self)
{
  return ds_model_is_unhidden (self) && self->state.origin != DS_ORIGIN_HAND
         && (!self->state.loading || self->open_mode == DS_OPEN_OPTIONS);
}

static gboolean
can_set_target (DsViewModel *self)
{
  const DsViewState *state = &self->state;
  return ds_model_can_experiment (self)
         && (state->origin != DS_ORIGIN_RUN || !state->document
             || ds_document_get_kind (state->document) != DS_INPUT_TRACE);
}

static gboolean
can_set_level (DsViewModel *self)
{
  return can_set_target (self) && !ds_trace_get_info (self->state.trace)->replayed;
}

static void
fork_combiner (DsViewModel *self, GVariant *unused)
{
  DsShowing *showing = new_combining (self, DS_ORIGIN_FORK, self->state.catalogue);
  showing->base_position = ds_model_get_shown (self);
  showing->undoable = TRUE;
  ds_model_show (self, showing);
}

static DsTrace *
apply_by_hand (DsShowing *self, GCancellable *cancellable)
{
  g_autoptr (DsDag) dag = ds_trace_get_dag (self->base, self->base_position);
  DsStep step;
  if (!ds_combine_once (dag, ds_trace_get_info (self->base), self->entry, self->node, &step))
    {
      ds_fail (&self->error, "%s does not apply to t%u.", self->entry->combine.name, self->node);
      return NULL;
    }
  DsTrace *trace = ds_trace_copy_start (self->base, self->base_position);
  gsize n_visits;
  ds_trace_add_visit (trace, self->node);
  ds_trace_get_visits (trace, &n_visits);
  step.visit = n_visits;
  ds_trace_add_step (trace, &step);
  return trace;
}

static void
apply (DsViewModel *self, GVariant *name)
{
  const DsViewState *state = &self->state;
  const DsEntry *entry = ds_catalogue_lookup (state->catalogue, g_variant_get_string (name, NULL));
  if (!entry)
    return;
  DsShowing *showing = ds_showing_new (DS_ORIGIN_HAND, state->trace, state->catalogue);
  showing->make = apply_by_hand;
  showing->base_position = ds_model_get_shown (self);
  showing->position = showing->base_position + 1;
  showing->entry = entry;
  showing->node = state->selected;
  showing->undoable = TRUE;
  ds_model_show (self, showing);
}

static gboolean
can_apply (DsViewModel *self)
{
  return ds_model_is_unhidden (self) && ds_model_get_selected (self);
}

static void
react (DsViewModel *self, DsChanges changes)
{
  const DsViewState *state = &self->state;
  if (!(changes & DS_CHANGED_PROGRESS) || !state->trace || state->loading || state->working)
    return;
  const DsTraceInfo *info = ds_trace_get_info (state->trace);
  ds_model_set_choice (self, "target", ds_target_get_name (info->target));
  ds_model_set_choice (self, "level", ds_level_name (info->level));
}

static const DsCommand commands[] = {
  { "target", "s", "", set_target, can_set_target },
  { "level", "s", "", set_level, can_set_level },
  { "fork", NULL, NULL, fork_combiner, ds_model_is_unhidden },
  { "apply", "s", NULL, apply, can_apply }, /* This combine, to the selected node. */
  { 0 },
};

const DsFeature ds_experiments_feature = { commands, react };
