#include "ui/model/experiments.h"

#include "core/base/error.h"
#include "core/combine/combiner.h"
#include "ui/model/opener.h"

struct _DsExperiments
{
  DsPart part;
  char *target;
  char *level;
  char *summary;
  DsRows *targets;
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
static void
experiment (DsExperiments *self, const DsTarget *target, const DsLevel *level,
            DsCatalogue *catalogue)
{
  DsSession *session = self->part.session;
  DsOpener *opener = self->part.model->opener;
  if (session->shown == DS_SHOWN_BLOCK && session->document)
    {
      DsOptions options = *ds_opener_get_options (opener);
      options.target = target ? target : options.target;
      options.catalogue = catalogue ? catalogue : options.catalogue;
      options.has_level |= level != NULL;
      options.level = level ? *level : options.level;
      ds_opener_load (opener, ds_document_with_options (session->document, &options),
                      DS_OPEN_OPTIONS);
      return;
    }
  DsShowing *showing =
      new_combining (session, session->shown, catalogue ? catalogue : session->catalogue);
  if (target)
    {
      showing->info.target = target;
      showing->info.target_is_guess = FALSE;
    }
  if (level)
    showing->info.level = *level;
  ds_showing_compare (showing, session);
  ds_session_show (session, showing);
}

void
ds_experiments_use_catalogue (DsExperiments *self, DsCatalogue *catalogue)
{
  experiment (self, NULL, NULL, catalogue);
}

static void
set_target (DsExperiments *self, GVariant *name)
{
  const DsTarget *target = ds_target_get (g_variant_get_string (name, NULL));
  if (target)
    experiment (self, target, NULL, NULL);
}

static void
set_level (DsExperiments *self, GVariant *name)
{
  DsLevel level;
  if (ds_level_parse (g_variant_get_string (name, NULL), &level))
    experiment (self, NULL, &level, NULL);
}

/* Reading a document anew would cut short the reading of this one. */
gboolean
ds_can_experiment (gpointer part)
{
  const DsModel *model = ((DsPart *) part)->model;
  return ds_is_unhidden (part) && model->session->shown != DS_SHOWN_HAND
         && (!model->opener->loading || model->opener->mode == DS_OPEN_OPTIONS);
}

static gboolean
can_set_target (DsExperiments *self)
{
  return ds_can_experiment (self) && !ds_session_shows (self->part.session, DS_INPUT_TRACE);
}

static gboolean
can_set_level (DsExperiments *self)
{
  return can_set_target (self)
         && ds_trace_get_info (self->part.session->trace)->engine == DS_ENGINE_DAGSCOPE;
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

static void
update (DsExperiments *self)
{
  if (!ds_has_timeline (self))
    return;
  const DsTraceInfo *info = ds_trace_get_info (self->part.session->trace);
  g_object_set (self, "target", ds_target_get_name (info->target), "level",
                ds_level_name (info->level), NULL);
  ds_properties_printf (self, "summary", "%s%s · %s", self->target,
                        info->target_is_guess ? "?" : "",
                        info->engine == DS_ENGINE_LLVM ? "LLVM" : self->level);

  GPtrArray *rows = ds_row_array_new ();
  guint current = DS_NOWHERE;
  for (const char *const *name = ds_target_list (); *name; name++)
    {
      current = g_str_equal (*name, self->target) ? rows->len : current;
      ds_row_link (ds_row_add (rows, "is-block", *name, "%s", ""), NULL, "target",
                   g_variant_new_string (*name));
    }
  ds_rows_take (self->targets, rows);
  g_object_set (self->targets, "current", current, NULL);
}

static void
start (DsExperiments *self)
{
  self->targets = ds_rows_new ();
  ds_part_follow (self, G_CALLBACK (update), self->part.session, "position");
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsExperiments, target),
  DS_PROPERTY (DsExperiments, level),
  DS_PROPERTY (DsExperiments, summary),
  DS_PROPERTY (DsExperiments, targets),
  { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("target", set_target, can_set_target, "s", "target"),
  DS_ACTION ("level", set_level, can_set_level, "s", "level"),
  DS_ACTION ("fork", fork_combiner, ds_is_unhidden),
  DS_ACTION ("apply", apply, can_apply, "s"), /* This combine, to the selected node. */
  { 0 },
};

DS_DEFINE_PART (DsExperiments, experiments, properties, actions, start, NULL);
