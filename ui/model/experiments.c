#include "ui/model/experiments.h"

#include "core/base/error.h"
#include "core/combine/combiner.h"
#include "core/dag/architecture.h"
#include "ui/model/opener.h"

struct _DsExperiments
{
  DsPart part;
};

static void
combine_again (DsShowing *self, GCancellable *cancellable)
{
  DsTrace *trace = ds_trace_new (&self->info, ds_trace_get_dag (self->base, self->base_position));
  ds_combine_until (trace, self->catalogue, G_MAXUINT, cancellable);
  ds_showing_take_trace (self, trace);
}

static DsShowing *
new_combining (const DsSession *session, DsShown shown, DsCatalogue *catalogue)
{
  DsShowing *showing = ds_showing_new (shown, catalogue);
  const DsTraceInfo *info = ds_trace_get_info (session->trace);
  showing->make = combine_again;
  showing->base = ds_trace_ref (session->trace);
  showing->info = (DsTraceInfo){ .title = info->title,
                                 .block = info->block,
                                 .phase = info->phase,
                                 .target = info->target,
                                 .target_is_guess = info->target_is_guess,
                                 .level = info->level };
  return showing;
}

/* A block of the document changes with all its others. Any other timeline changes alone. */
static gboolean
changes_document (DsExperiments *self)
{
  return self->part.session->shown == DS_SHOWN_BLOCK && self->part.session->document;
}

static DsOptions
get_options (DsExperiments *self)
{
  const DsSession *session = self->part.session;
  const DsTraceInfo *info = ds_trace_get_info (session->trace);
  if (changes_document (self))
    return *ds_opener_get_options (self->part.model->opener);
  return (
      DsOptions){ .target = info->target, .level = info->level, .catalogue = session->catalogue };
}

static void
use_options (DsExperiments *self, const DsOptions *options)
{
  DsSession *session = self->part.session;
  if (changes_document (self))
    {
      ds_opener_load (self->part.model->opener,
                      ds_document_with_options (session->document, options), DS_OPEN_OPTIONS);
      return;
    }
  DsShowing *showing = new_combining (session, session->shown, options->catalogue);
  showing->info.target_is_guess &= options->target == showing->info.target;
  showing->info.target = options->target;
  showing->info.level = options->level;
  ds_showing_compare (showing, session);
  ds_session_show (session, showing);
}

void
ds_experiments_use_catalogue (DsExperiments *self, DsCatalogue *catalogue)
{
  DsOptions options = get_options (self);
  options.catalogue = catalogue;
  use_options (self, &options);
}

/* LLVM may know a triple that we don't. */
void
ds_experiments_use_target (DsExperiments *self, const char *name)
{
  DsOptions options = get_options (self);
  options.triple = ds_target_get (name) ? NULL : name;
  options.target = options.triple ? ds_target_for_triple (name) : ds_target_get (name);
  options.cpu = options.features = NULL;
  options.skips = NULL;
  if (options.target || options.engine == DS_ENGINE_LLVM)
    use_options (self, &options);
  else
    ds_part_say (self, "dagscope's combiner knows no target “%s”.", name);
}

void
ds_experiments_use_level (DsExperiments *self, DsLevel level)
{
  DsOptions options = get_options (self);
  options.has_level = TRUE;
  options.level = level;
  use_options (self, &options);
}

/* Reading a document anew would cut short the reading of this one. */
gboolean
ds_can_experiment (gpointer part)
{
  const DsModel *model = ((DsPart *) part)->model;
  return ds_is_unhidden (part) && model->session->shown != DS_SHOWN_HAND
         && (!model->opener->loading || model->opener->mode == DS_OPEN_OPTIONS);
}

static void
fork_combiner (DsExperiments *self)
{
  DsSession *session = self->part.session;
  DsShowing *showing = new_combining (session, DS_SHOWN_FORK, session->catalogue);
  showing->base_position = ds_session_get_dag_moment (session).position;
  showing->undoable = TRUE;
  ds_session_show (session, showing);
}

static void
apply_by_hand (DsShowing *self, GCancellable *cancellable)
{
  g_autoptr (DsDag) dag = ds_trace_get_dag (self->base, self->base_position);
  DsStep step;
  if (!ds_combine_once (dag, ds_trace_get_info (self->base), self->entry, self->node, &step))
    {
      ds_fail (&self->error, "%s does not apply to t%u.", self->entry->combine.name, self->node);
      return;
    }
  DsTrace *trace = ds_trace_copy_start (self->base, self->base_position);
  gsize n_visits;
  ds_trace_add_visit (trace, self->node);
  ds_trace_get_visits (trace, &n_visits);
  step.visit = n_visits;
  ds_trace_add_step (trace, &step);
  ds_showing_take_trace (self, trace);
}

static void
apply (DsExperiments *self, GVariant *name)
{
  DsSession *session = self->part.session;
  const DsEntry *entry =
      ds_catalogue_lookup (session->catalogue, g_variant_get_string (name, NULL));
  if (!entry)
    return;
  DsShowing *showing = ds_showing_new (DS_SHOWN_HAND, session->catalogue);
  showing->make = apply_by_hand;
  showing->base = ds_trace_ref (session->trace);
  showing->base_position = ds_session_get_dag_moment (session).position;
  showing->moment.position = showing->base_position + 1;
  showing->entry = entry;
  showing->node = session->selected;
  showing->undoable = TRUE;
  ds_session_show (session, showing);
}

static gboolean
can_apply (DsExperiments *self)
{
  return ds_is_unhidden (self) && ds_has_selection (self);
}

static const DsAction actions[] = {
  DS_ACTION ("fork", fork_combiner, ds_is_unhidden),
  DS_ACTION ("apply", apply, can_apply, "s"), /* This combine, to the selected node. */
  { 0 },
};

DS_DEFINE_PART (DsExperiments, experiments, NULL, actions, NULL, NULL);
