/* The catalogue: browsing it, switching its combines, and following the user's rule files. */
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/combine/combiner.h"
#include "core/dag/dump.h"
#include "ui/model/experiments.h"
#include "ui/model/opener.h"
#include "ui/model/tutor.h"

#define SETTLING_TIME 100

struct _DsCombineList
{
  DsPart part;
  char *filter;
  DsRows *rows;

  DsCatalogue *catalogue;
  GPtrArray *entries; /* Those of @catalogue that pass the filter. */
  GStrv rule_files;
  GPtrArray *monitors;
};

static gboolean
passes (const DsEntry *entry, GStrv words)
{
  const DsCombine *combine = &entry->combine;
  g_autofree char *text =
      g_strjoin (" ", combine->name, combine->summary, entry->family, combine->opcodes,
                 entry->enabled ? "" : "disabled", combine->llvm, NULL);
  for (; *words; words++)
    if (!strcasestr (text, *words))
      return FALSE;
  return TRUE;
}

static int
compare_families (gconstpointer left, gconstpointer right)
{
  const DsEntry *a = *(const DsEntry *const *) left;
  const DsEntry *b = *(const DsEntry *const *) right;
  return a->is_builtin != b->is_builtin ? a->is_builtin - b->is_builtin
                                        : g_ascii_strcasecmp (a->family, b->family);
}

static DsRow *
make_row (gpointer data, guint index)
{
  DsCombineList *self = data;
  const DsEntry *const *entries = (const DsEntry *const *) self->entries->pdata;
  const DsEntry *entry = entries[index];
  DsRow *row = ds_row_new (NULL, entry->combine.name, entry->combine.summary);
  if (index == 0 || !g_str_equal (entries[index - 1]->family, entry->family))
    row->group = g_strdup (entry->family);
  row->has_switch = TRUE;
  row->can_switch = ds_can_experiment (self);
  row->is_on = entry->enabled;
  ds_row_link (row, NULL, "show-example", g_variant_new_string (entry->combine.name));
  return row;
}

static void
list_combines (DsCombineList *self)
{
  const DsSession *session = self->part.session;
  g_auto (GStrv) words = ds_text_split_words (self->filter);
  DS_REPLACE (self->catalogue, ds_catalogue_ref (session->catalogue), ds_catalogue_unref);
  g_ptr_array_set_size (self->entries, 0);
  for (guint i = 0; i < ds_catalogue_get_size (self->catalogue); i++)
    if (!*words || passes (ds_catalogue_get (self->catalogue, i), words))
      g_ptr_array_add (self->entries, (gpointer) ds_catalogue_get (self->catalogue, i));
  g_ptr_array_sort (self->entries, compare_families);
  ds_rows_make (self->rows, self->entries->len, make_row, self);

  guint current = DS_NOWHERE;
  for (guint i = 0; i < self->entries->len && session->shown == DS_SHOWN_EXAMPLE; i++)
    if (g_str_equal (((DsEntry *) self->entries->pdata[i])->combine.name,
                     ds_trace_get_info (session->trace)->title))
      current = i;
  g_object_set (self->rows, "current", current, NULL);
}

/* Returns: (transfer full): @base with those combines off that are off in @model, but for @flip. */
static DsCatalogue *
copy_switches (DsCatalogue *base, const DsCatalogue *model, const char *flip, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  for (guint i = 0; i < ds_catalogue_get_size (model); i++)
    {
      const DsEntry *entry = ds_catalogue_get (model, i);
      const char *name = entry->combine.name;
      if (!entry->enabled != (g_strcmp0 (name, flip) == 0) && ds_catalogue_lookup (base, name))
        g_ptr_array_add (names, (gpointer) name);
    }
  g_ptr_array_add (names, NULL);
  return ds_catalogue_with_disabled (base, (const char *const *) names->pdata, error);
}

static void
toggle_combine (DsCombineList *self, GVariant *name)
{
  const DsModel *model = self->part.model;
  DsCatalogue *current = model->session->shown == DS_SHOWN_BLOCK
                             ? ds_opener_get_options (model->opener)->catalogue
                             : model->session->catalogue;
  g_autoptr (GError) error = NULL;
  g_autoptr (DsCatalogue) catalogue =
      copy_switches (current, current, g_variant_get_string (name, NULL), &error);
  if (catalogue)
    ds_experiments_use_catalogue (model->experiments, catalogue);
  else
    ds_part_say (self, "%s", error->message);
}

static void
disable_step (DsCombineList *self)
{
  ds_model_do (self->part.model, "toggle-combine", "s",
               ds_session_get_step (self->part.session)->rule);
}

static gboolean
can_disable_step (DsCombineList *self)
{
  const DsSession *session = self->part.session;
  return ds_has_step (self) && ds_can_experiment (self)
         && ds_trace_get_info (session->trace)->engine == DS_ENGINE_DAGSCOPE
         && ds_catalogue_lookup (session->catalogue, ds_session_get_step (session)->rule);
}

static void
combine_example (DsShowing *self, GCancellable *cancellable)
{
  const char *name = self->entry->combine.name;
  g_autoptr (GArray) examples = ds_entry_get_examples (self->entry);
  if (examples->len == 0)
    {
      ds_fail (&self->error, "%s has no example.", name);
      return;
    }
  const DsExample *example = &g_array_index (examples, DsExample, 0);
  g_autoptr (DsDag) dag = ds_dump_parse (name, example->dag, &self->error);
  if (!dag)
    return;
  DsTraceInfo info = { .title = name, .target = example->target, .level = example->level };
  DsTrace *trace = ds_combine (dag, &info, self->catalogue, cancellable);
  for (guint i = ds_trace_get_n_steps (trace); i > 0; i--)
    if (g_str_equal (ds_trace_get_step (trace, i - 1)->rule, name))
      self->moment.position = i;
  ds_showing_take_trace (self, trace);
}

static void
show_example (DsCombineList *self, GVariant *name)
{
  DsSession *session = self->part.session;
  const DsEntry *entry =
      ds_catalogue_lookup (session->catalogue, g_variant_get_string (name, NULL));
  if (!entry)
    return;
  DsShowing *showing = ds_showing_new (DS_SHOWN_EXAMPLE, session->catalogue);
  showing->make = combine_example;
  showing->entry = entry;
  showing->undoable = session->shown != DS_SHOWN_EXAMPLE;
  ds_session_show (session, showing);
}

typedef struct
{
  GStrv paths;
  DsCatalogue *catalogue;
  GError *error;
} Rules;

static void
read_rules (Rules *self)
{
  self->catalogue = ds_catalogue_ref (ds_catalogue_get_default ());
  for (GStrv path = self->paths; *path && self->catalogue; path++)
    {
      g_autoptr (DsCatalogue) before = self->catalogue;
      g_autofree char *text = ds_text_load (*path, &self->error);
      self->catalogue =
          text ? ds_catalogue_with_rules (before, *path, text, strlen (text), &self->error) : NULL;
    }
}

static void
finish_rules (DsCombineList *self, Rules *rules)
{
  DsModel *model = self->part.model;
  DsCatalogue *catalogue =
      rules->catalogue
          ? copy_switches (rules->catalogue, model->session->catalogue, NULL, &rules->error)
          : NULL;
  if (!catalogue)
    {
      g_object_set (model->session, "problem", rules->error->message, NULL);
      return;
    }
  DS_REPLACE (model->opener->defaults.catalogue, catalogue, ds_catalogue_unref);
  if (ds_can_experiment (self) && !model->tutor->play)
    ds_experiments_use_catalogue (model->experiments, catalogue);
}

static void
clear_rules (Rules *self)
{
  g_strfreev (self->paths);
  g_clear_pointer (&self->catalogue, ds_catalogue_unref);
  g_clear_error (&self->error);
}

static void
reload_rules (DsCombineList *self)
{
  static const DsJobClass job = DS_JOB (read_rules, finish_rules, clear_rules);
  ds_part_start (self, &job, DS_NEW (Rules, g_strdupv (self->rule_files)));
}

static void
on_rules_changed (DsCombineList *self)
{
  ds_part_wait (self, G_CALLBACK (reload_rules), SETTLING_TIME);
}

static void
watch_rules (DsCombineList *self, GVariant *paths)
{
  DS_REPLACE (self->rule_files, g_variant_dup_bytestring_array (paths, NULL), g_strfreev);
  g_ptr_array_set_size (self->monitors, 0);
  for (GStrv path = self->rule_files; *path; path++)
    {
      g_autoptr (GFile) file = g_file_new_for_path (*path);
      GFileMonitor *monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
      if (!monitor)
        continue;
      g_signal_connect_object (monitor, "changed", G_CALLBACK (on_rules_changed), self,
                               G_CONNECT_SWAPPED);
      g_ptr_array_add (self->monitors, monitor);
    }
}

static void
start (DsCombineList *self)
{
  self->filter = g_strdup ("");
  self->rows = ds_rows_new ();
  self->entries = g_ptr_array_new ();
  self->monitors = g_ptr_array_new_with_free_func (g_object_unref);
  ds_part_follow (self, G_CALLBACK (list_combines), self, "filter");
  ds_part_follow (self, G_CALLBACK (list_combines), self->part.session, "timeline limit");
  ds_part_follow (self, G_CALLBACK (list_combines), self->part.model->opener, "loading");
}

static void
clear (DsCombineList *self)
{
  g_clear_pointer (&self->catalogue, ds_catalogue_unref);
  g_ptr_array_unref (self->entries);
  g_ptr_array_unref (self->monitors);
  g_strfreev (self->rule_files);
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsCombineList, filter),
  DS_PROPERTY (DsCombineList, rows),
  { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("filter-combines", NULL, NULL, "s", "filter"),
  DS_ACTION ("toggle-combine", toggle_combine, ds_can_experiment, "s"),
  DS_ACTION ("disable-step", disable_step, can_disable_step),
  DS_ACTION ("show-example", show_example, NULL, "s"),
  DS_ACTION ("watch-rules", watch_rules, NULL, "aay"), /* They are read again when one changes. */
  { 0 },
};

DS_DEFINE_PART (DsCombineList, combines, properties, actions, start, clear);
