/* The catalogue: browsing it, switching its combines, and following the user's rule files. */
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/combine/combiner.h"
#include "core/dag/dump.h"
#include "ui/model/showing.h"

#define SETTLING_TIME 100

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

static void
list_combines (DsViewModel *self, GVariant *unused)
{
  DsViewState *state = &self->state;
  g_auto (GStrv) words = ds_text_split_words (ds_view_model_get_choice (self, "filter-combines"));
  g_ptr_array_set_size (state->combines, 0);
  for (guint i = 0; i < ds_catalogue_get_size (state->catalogue); i++)
    if (!*words || passes (ds_catalogue_get (state->catalogue, i), words))
      g_ptr_array_add (state->combines, (gpointer) ds_catalogue_get (state->catalogue, i));
  g_ptr_array_sort (state->combines, compare_families);
  ds_model_changed (self, DS_CHANGED_COMBINES);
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
toggle_combine (DsViewModel *self, GVariant *name)
{
  const DsViewState *state = &self->state;
  DsCatalogue *current =
      state->origin == DS_ORIGIN_RUN ? ds_model_get_options (self)->catalogue : state->catalogue;
  g_autoptr (GError) error = NULL;
  g_autoptr (DsCatalogue) catalogue =
      copy_switches (current, current, g_variant_get_string (name, NULL), &error);
  if (catalogue)
    ds_model_use_catalogue (self, catalogue);
  else
    ds_model_say (self, "%s", error->message);
}

static void
disable_step (DsViewModel *self, GVariant *unused)
{
  ds_view_model_do (self, "toggle-combine", "s", ds_model_get_step (self)->rule);
}

static gboolean
can_disable_step (DsViewModel *self)
{
  const DsStep *step = ds_model_get_step (self);
  return step && ds_model_can_experiment (self) && !ds_trace_get_info (self->state.trace)->replayed
         && ds_catalogue_lookup (self->state.catalogue, step->rule);
}

static DsTrace *
combine_example (DsShowing *self, GCancellable *cancellable)
{
  const char *name = self->entry->combine.name;
  g_autoptr (GArray) examples = ds_entry_get_examples (self->entry);
  if (examples->len == 0)
    {
      ds_fail (&self->error, "%s has no example.", name);
      return NULL;
    }
  const DsExample *example = &g_array_index (examples, DsExample, 0);
  g_autoptr (DsDag) dag = ds_dump_parse (name, example->dag, &self->error);
  if (!dag)
    return NULL;
  DsTraceInfo info = { .title = name, .target = example->target, .level = example->level };
  DsTrace *trace = ds_combine (dag, &info, self->catalogue, cancellable);
  for (guint i = ds_trace_get_n_steps (trace); i > 0; i--)
    if (g_str_equal (ds_trace_get_step (trace, i - 1)->rule, name))
      self->position = i;
  return trace;
}

static void
show_example (DsViewModel *self, GVariant *name)
{
  const DsViewState *state = &self->state;
  const DsEntry *entry = ds_catalogue_lookup (state->catalogue, g_variant_get_string (name, NULL));
  if (!entry)
    return;
  DsShowing *showing = ds_showing_new (DS_ORIGIN_EXAMPLE, NULL, state->catalogue);
  showing->make = combine_example;
  showing->entry = entry;
  showing->undoable = state->origin != DS_ORIGIN_EXAMPLE;
  ds_model_show (self, showing);
}

typedef struct
{
  GStrv paths;
  DsCatalogue *catalogue;
  GError *error;
} Rules;

static void
read_rules (gpointer data, GCancellable *cancellable)
{
  Rules *self = data;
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
finish_rules (DsViewModel *self, gpointer data)
{
  Rules *rules = data;
  DsCatalogue *catalogue =
      rules->catalogue
          ? copy_switches (rules->catalogue, self->state.catalogue, NULL, &rules->error)
          : NULL;
  if (!catalogue)
    {
      ds_model_set_problem (self, rules->error->message);
      return;
    }
  DS_REPLACE (self->defaults.catalogue, catalogue, ds_catalogue_unref);
  if (ds_model_can_experiment (self) && !self->state.play)
    ds_model_use_catalogue (self, catalogue);
}

static void
clear_rules (gpointer data)
{
  Rules *self = data;
  g_strfreev (self->paths);
  g_clear_pointer (&self->catalogue, ds_catalogue_unref);
  g_clear_error (&self->error);
}

static void
reload_rules (DsViewModel *self)
{
  static const DsJobClass class = { read_rules, finish_rules, clear_rules };
  Rules *rules = g_new0 (Rules, 1);
  rules->paths = g_strdupv (self->rule_files);
  ds_jobs_start (self->jobs, DS_SLOT_RULES, &class, rules);
}

static void
on_rules_changed (DsViewModel *self)
{
  ds_jobs_set_timer (self->jobs, DS_TIMER_RULES, SETTLING_TIME, reload_rules);
}

void
ds_view_model_watch_rules (DsViewModel *self, const char *const *paths)
{
  DS_REPLACE (self->rule_files, g_strdupv ((GStrv) paths), g_strfreev);
  g_ptr_array_set_size (self->rule_monitors, 0);
  for (; paths && *paths; paths++)
    {
      g_autoptr (GFile) file = g_file_new_for_path (*paths);
      GFileMonitor *monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
      if (!monitor)
        continue;
      g_signal_connect_object (monitor, "changed", G_CALLBACK (on_rules_changed), self,
                               G_CONNECT_SWAPPED);
      g_ptr_array_add (self->rule_monitors, monitor);
    }
}

static void
react (DsViewModel *self, DsChanges changes)
{
  if (changes & DS_CHANGED_TRACE)
    list_combines (self, NULL);
}

static void
init (DsViewModel *self)
{
  self->state.combines = g_ptr_array_new ();
  self->rule_monitors = g_ptr_array_new_with_free_func (g_object_unref);
}

static void
clear (DsViewModel *self)
{
  g_ptr_array_unref (self->state.combines);
  g_ptr_array_unref (self->rule_monitors);
  g_strfreev (self->rule_files);
}

static const DsCommand commands[] = {
  { "filter-combines", "s", "", list_combines },
  { "toggle-combine", "s", NULL, toggle_combine, ds_model_can_experiment },
  { "disable-step", NULL, NULL, disable_step, can_disable_step },
  { "show-example", "s", NULL, show_example },
  { 0 },
};

const DsFeature ds_combines_feature = { commands, react, init, clear };
