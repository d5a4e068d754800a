/* The header's choice of engine and target. Source can be built for any target that LLVM has. */
#include "core/read/llvm/recorder.h"
#include "ui/model/experiments.h"
#include "ui/model/opener.h"

struct _DsPicker
{
  DsPart part;
  char *summary;
  char *engine; /* dagscope or llvm */
  char *rival;  /* The label for a comparison with the other engine. */
  char *target;
  char *level;
  char *filter; /* Or a whole triple. */
  gboolean has_source;
  gboolean has_level;
  DsRows *rows;

  GArray *llvm_targets; /* DsLlvmTarget, or NULL. */
  gboolean has_asked;
};

typedef struct
{
  DsDocument *document;
  GArray *targets;
} Asking;

static void
add_target (DsPicker *self, GPtrArray *rows, const char *name, const char *description)
{
  if (!strcasestr (name, self->filter) && !strcasestr (description, self->filter))
    return;
  DsRow *row = ds_row_new ("is-block", name, NULL);
  row->badge = g_strdup (description);
  ds_row_link (row, NULL, "target", g_variant_new_string (name));
  g_ptr_array_add (rows, row);
}

static void
list_targets (DsPicker *self)
{
  GPtrArray *rows = ds_row_array_new ();
  for (const char *const *name = ds_target_list (); *name; name++)
    add_target (self, rows, *name, "");
  for (guint i = 0; self->has_source && self->llvm_targets && i < self->llvm_targets->len; i++)
    {
      DsLlvmTarget target = g_array_index (self->llvm_targets, DsLlvmTarget, i);
      if (!ds_target_get (target.name))
        add_target (self, rows, target.name, target.description);
    }
  if (rows->len == 0)
    add_target (self, rows, self->filter, "as a triple");
  guint current = DS_NOWHERE;
  for (guint i = 0; i < rows->len; i++)
    if (g_strcmp0 (DS_ROW (rows->pdata[i])->title, self->target) == 0)
      current = i;
  ds_rows_take (self->rows, rows);
  g_object_set (self->rows, "current", current, NULL);
}

static void
ask_llvm (Asking *self, GCancellable *cancellable)
{
  self->targets =
      ds_llvm_list_targets (ds_document_get_options (self->document), cancellable, NULL);
}

static void
finish_asking (DsPicker *self, Asking *asking)
{
  self->llvm_targets = g_steal_pointer (&asking->targets);
  list_targets (self);
}

static void
clear_asking (Asking *self)
{
  ds_document_unref (self->document);
  g_clear_pointer (&self->targets, g_array_unref);
}

static void
update (DsPicker *self)
{
  static const DsJobClass job = DS_JOB (ask_llvm, finish_asking, clear_asking);
  const DsSession *session = self->part.session;
  if (!session->trace)
    return;
  const DsTraceInfo *info = ds_trace_get_info (session->trace);
  gboolean has_source = ds_session_shows (session, DS_INPUT_SOURCE);
  gboolean is_llvm = info->engine == DS_ENGINE_LLVM;
  const char *triple = has_source ? ds_document_get_options (session->document)->triple : NULL;
  g_object_set (self, "engine", is_llvm ? "llvm" : "dagscope", "target",
                triple ? triple : ds_target_get_name (info->target), "level",
                ds_level_name (info->level), "has-source", has_source, "has-level", !is_llvm,
                "rival", is_llvm ? "Compare With dagscope" : "Compare With LLVM", NULL);
  ds_properties_printf (self, "summary", "%s%s · %s", self->target,
                        info->target_is_guess && !(has_source && is_llvm) ? "?" : "",
                        is_llvm ? "LLVM" : self->level);
  if (has_source && !self->has_asked)
    ds_part_start (self, &job, DS_NEW (Asking, ds_document_ref (session->document)));
  self->has_asked |= has_source;
}

static void
set_engine (DsPicker *self, GVariant *name)
{
  DsOpener *opener = self->part.model->opener;
  DsOptions options = *ds_opener_get_options (opener);
  options.engine =
      g_str_equal (g_variant_get_string (name, NULL), "llvm") ? DS_ENGINE_LLVM : DS_ENGINE_DAGSCOPE;
  options.skips = NULL;
  ds_opener_load (opener, ds_document_with_options (self->part.session->document, &options),
                  DS_OPEN_OPTIONS);
}

static void
switch_engine (DsPicker *self)
{
  ds_model_do (self->part.model, "engine", "s",
               g_str_equal (self->engine, "llvm") ? "dagscope" : "llvm");
}

static gboolean
can_set_engine (DsPicker *self)
{
  return ds_can_experiment (self) && ds_session_shows (self->part.session, DS_INPUT_SOURCE);
}

static void
set_target (DsPicker *self, GVariant *name)
{
  ds_experiments_use_target (self->part.model->experiments, g_variant_get_string (name, NULL));
}

static void
pick_first (DsPicker *self)
{
  ds_model_do (self->part.model, "target", "s", DS_ROW (self->rows->array->pdata[0])->title);
}

static void
set_level (DsPicker *self, GVariant *name)
{
  DsLevel level;
  if (ds_level_parse (g_variant_get_string (name, NULL), &level))
    ds_experiments_use_level (self->part.model->experiments, level);
}

static gboolean
can_set_target (DsPicker *self)
{
  return ds_can_experiment (self) && !ds_session_shows (self->part.session, DS_INPUT_TRACE);
}

static gboolean
can_set_level (DsPicker *self)
{
  return can_set_target (self) && self->has_level;
}

static void
start (DsPicker *self)
{
  g_object_set (self, "filter", "", "rival", "", NULL);
  self->rows = ds_rows_new ();
  ds_part_follow (self, G_CALLBACK (update), self->part.session, "position");
  ds_part_follow (self, G_CALLBACK (list_targets), self, "filter target has-source");
}

static void
clear (DsPicker *self)
{
  g_clear_pointer (&self->llvm_targets, g_array_unref);
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsPicker, summary),   DS_PROPERTY (DsPicker, engine),
  DS_PROPERTY (DsPicker, target),    DS_PROPERTY (DsPicker, level),
  DS_PROPERTY (DsPicker, filter),    DS_PROPERTY (DsPicker, has_source),
  DS_PROPERTY (DsPicker, has_level), DS_PROPERTY (DsPicker, rows),
  DS_PROPERTY (DsPicker, rival),     { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("engine", set_engine, can_set_engine, "s", "engine"),
  DS_ACTION ("switch-engine", switch_engine, can_set_engine),
  DS_ACTION ("target", set_target, can_set_target, "s", "target"),
  DS_ACTION ("pick-first-target", pick_first, can_set_target),
  DS_ACTION ("level", set_level, can_set_level, "s", "level"),
  { 0 },
};

DS_DEFINE_PART (DsPicker, picker, properties, actions, start, clear);
