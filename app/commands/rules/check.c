/* dagscope rules --check: examples and proofs, on all cores. */
#include <json-glib/json-glib.h>
#include <stdio.h>

#include "app/command.h"
#include "app/commands/rules/rules.h"
#include "core/base/text.h"
#include "core/check/rules/prove-rule.h"
#include "core/combine/combiner.h"
#include "core/combine/rule-host.h"
#include "core/dag/dump.h"

/* One combine, or with no @entry, a file that cannot be read. */
typedef struct
{
  char *file;
  DsCatalogue *catalogue;
  const DsEntry *entry;
  DsCheck *check;
  GError *error; /* Of the file, or of an example. */
} Job;

static void
free_job (gpointer data)
{
  Job *job = data;
  g_free (job->file);
  g_clear_pointer (&job->catalogue, ds_catalogue_unref);
  g_clear_pointer (&job->check, ds_check_free);
  g_clear_error (&job->error);
  g_free (job);
}

/* Adds the entries of @catalogue that are built in, or those that are not and come from @file. */
static void
add_entries (GPtrArray *jobs, DsCatalogue *catalogue, gboolean builtin, const char *file)
{
  for (guint i = 0; i < ds_catalogue_get_size (catalogue); i++)
    {
      const DsEntry *entry = ds_catalogue_get (catalogue, i);
      const char *source = entry->rule ? entry->rule->file : NULL;
      if (entry->enabled && entry->is_builtin == builtin
          && (!file || g_strcmp0 (file, source) == 0))
        g_ptr_array_add (
            jobs, g_memdup2 (&(Job){ g_strdup (source), ds_catalogue_ref (catalogue), entry },
                             sizeof (Job)));
    }
}

static void
add_failure (GPtrArray *jobs, const char *path, GError *error)
{
  g_ptr_array_add (jobs,
                   g_memdup2 (&(Job){ .file = g_strdup (path), .error = error }, sizeof (Job)));
}

static void
add_file (GPtrArray *jobs, DsCatalogue *base, const char *path)
{
  GError *error = NULL;
  g_autofree char *text = ds_text_load (path, &error);
  g_autoptr (DsCatalogue) catalogue =
      text ? ds_catalogue_with_rules (base, path, text, strlen (text), &error) : NULL;
  if (catalogue)
    add_entries (jobs, catalogue, FALSE, path);
  else
    add_failure (jobs, path, error);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static void
add_path (GPtrArray *jobs, DsCatalogue *base, const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  if (!folder)
    g_ptr_array_add (files, g_strdup (path));
  for (const char *name; folder && (name = g_dir_read_name (folder));)
    if (*name != '.' && (g_str_has_suffix (name, ".rules") || g_str_has_suffix (name, ".txt")))
      g_ptr_array_add (files, g_build_filename (path, name, NULL));
  if (files->len == 0)
    add_failure (jobs, path,
                 g_error_new (G_FILE_ERROR, G_FILE_ERROR_NOENT,
                              "%s: the folder holds no .rules or .txt file", path));
  g_ptr_array_sort (files, compare_names);
  for (guint i = 0; i < files->len; i++)
    add_file (jobs, base, files->pdata[i]);
}

/* A structural combine cannot be proved as a whole, so its step in each example is checked. */
static void
check_structural (Job *job)
{
  g_autoptr (GArray) examples = ds_entry_get_examples (job->entry);
  for (guint i = 0; i < examples->len && !job->error; i++)
    {
      const DsExample *example = &g_array_index (examples, DsExample, i);
      g_autoptr (DsDag) dag = ds_dump_parse (job->entry->cases, example->dag, &job->error);
      g_autoptr (DsTrace) trace =
          dag ? ds_combine (dag,
                            &(DsTraceInfo){ .target = example->target, .level = example->level },
                            job->catalogue, NULL)
              : NULL;
      for (guint k = 0; trace && k < ds_trace_get_n_steps (trace); k++)
        if (ds_trace_get_step (trace, k)->rule == job->entry->combine.name
            && !(job->check && job->check->verdict == DS_VERDICT_REFUTED))
          {
            g_clear_pointer (&job->check, ds_check_free);
            job->check = ds_check_step (trace, k, &(DsCheckOptions){ .quick = TRUE });
          }
    }
  if (!job->check && !job->error)
    job->error = g_error_new (G_FILE_ERROR, G_FILE_ERROR_FAILED, "%s fires on none of its examples",
                              job->entry->combine.name);
}

static void
run_job (gpointer data, gpointer unused)
{
  Job *job = data;
  if (job->entry && job->entry->rule)
    {
      job->check = ds_check_rule (job->entry->rule, NULL);
      ds_rule_check_examples (job->entry, job->catalogue, &job->error);
    }
  else if (job->entry)
    check_structural (job);
}

static const char *
get_verdict (const Job *job)
{
  if (!job->entry || !job->check)
    return "error";
  return ds_verdict_name (job->check->verdict == DS_VERDICT_PROVED && !job->entry->rule
                              ? DS_VERDICT_TESTED
                              : job->check->verdict);
}

static int
get_status (const Job *job)
{
  if (!job->entry)
    return DS_EXIT_BAD_INPUT;
  return job->error || job->check->verdict == DS_VERDICT_REFUTED ? DS_EXIT_REFUTED
                                                                 : DS_EXIT_SUCCESS;
}

static void
print_json (const GPtrArray *jobs)
{
  g_autoptr (JsonArray) rows = json_array_new ();
  for (guint i = 0; i < jobs->len; i++)
    {
      const Job *job = jobs->pdata[i];
      JsonObject *row = json_object_new ();
      json_object_set_string_member (row, "file", job->file);
      json_object_set_int_member (row, "line",
                                  job->entry && job->entry->rule ? job->entry->rule->line : 0);
      json_object_set_string_member (row, "name", job->entry ? job->entry->combine.name : NULL);
      json_object_set_boolean_member (row, "passed", get_status (job) == DS_EXIT_SUCCESS);
      json_object_set_string_member (row, "verdict", get_verdict (job));
      json_object_set_string_member (row, "reason", job->check ? job->check->reason : NULL);
      json_object_set_string_member (row, "error", job->error ? job->error->message : NULL);
      json_array_add_object_element (rows, row);
    }
  g_autoptr (JsonNode) root = json_node_init_array (json_node_alloc (), rows);
  g_autofree char *text = json_to_string (root, TRUE);
  puts (text);
}

static void
print_text (const GPtrArray *jobs)
{
  guint verdicts[DS_VERDICT_UNKNOWN + 1] = { 0 };
  guint structural = 0;
  guint errors = 0;
  for (guint i = 0; i < jobs->len; i++)
    {
      const Job *job = jobs->pdata[i];
      const DsRule *rule = job->entry ? job->entry->rule : NULL;
      DsVerdict verdict = job->check ? job->check->verdict : DS_VERDICT_UNKNOWN;
      const char *reason = job->check ? job->check->reason : NULL;
      if (rule && (verdict != DS_VERDICT_PROVED || !job->entry->is_builtin))
        printf ("%s:%u: %s: %s%s%s\n", rule->file, rule->line, rule->name, get_verdict (job),
                reason ? ": " : "", reason ? reason : "");
      else if (job->entry && verdict == DS_VERDICT_REFUTED)
        printf ("%s: refuted on its example: %s\n", job->entry->combine.name, reason);
      if (job->error)
        fprintf (job->entry ? stdout : stderr, "%s\n", job->error->message);
      errors += job->error != NULL;
      verdicts[verdict] += rule || verdict == DS_VERDICT_REFUTED;
      structural += job->check && !rule && verdict != DS_VERDICT_REFUTED;
    }
  printf ("%u proved, %u tested, %u refuted, %u unknown, %u with errors\n",
          verdicts[DS_VERDICT_PROVED], verdicts[DS_VERDICT_TESTED], verdicts[DS_VERDICT_REFUTED],
          verdicts[DS_VERDICT_UNKNOWN], errors);
  if (structural > 0)
    printf ("%u structural combines were tested on their examples\n", structural);
}

int
ds_rules_check (DsCatalogue *catalogue, const char *const *paths, gboolean json)
{
  g_autoptr (GPtrArray) jobs = g_ptr_array_new_with_free_func (free_job);
  for (const char *const *path = paths; *path; path++)
    add_path (jobs, catalogue, *path);
  for (gboolean builtin = FALSE; builtin <= TRUE && jobs->len == 0; builtin++)
    add_entries (jobs, catalogue, builtin, NULL);

  GThreadPool *pool = g_thread_pool_new (run_job, NULL, (int) g_get_num_processors (), TRUE, NULL);
  for (guint i = 0; i < jobs->len; i++)
    g_thread_pool_push (pool, jobs->pdata[i], NULL);
  g_thread_pool_free (pool, FALSE, TRUE);

  (json ? print_json : print_text) (jobs);
  int status = DS_EXIT_SUCCESS;
  for (guint i = 0; i < jobs->len; i++)
    status = MAX (status, get_status (jobs->pdata[i]));
  return status;
}
