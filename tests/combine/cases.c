/* Runs the .cases files, and checks that they cover each combine and each guard. */
#include "tests/combine/suites.h"

#include "core/combine/cases.h"
#include "core/combine/why.h"
#include "core/dag/dump.h"
#include "core/dag/verify.h"
#include "tests/support/files.h"

static void
fail_case (const DsCase *one, const char *problem, const char *detail)
{
  g_test_message ("line %u: %s %s\n%s", one->line, one->combine, problem, detail);
  g_test_fail ();
}

static void
check_fires (const DsCase *one, const DsDag *dag, const DsTraceInfo *info)
{
  g_autoptr (DsTrace) trace = ds_combine (dag, info, ds_catalogue_get_default (), NULL);
  g_autoptr (GString) names = g_string_new ("steps:");
  if (ds_trace_get_end (trace)->kind != DS_END_FINISHED)
    fail_case (one, "does not finish", ds_trace_get_end (trace)->message);
  for (guint i = 0; i < ds_trace_get_n_steps (trace); i++)
    {
      g_string_append_printf (names, " %s", ds_trace_get_step (trace, i)->rule);
      if (strcmp (ds_trace_get_step (trace, i)->rule, one->combine) != 0)
        continue;
      g_autoptr (DsDag) after = ds_trace_get_dag (trace, i + 1);
      g_autofree char *text = ds_dump_to_string (after);
      if (!ds_dag_verify (after, NULL, NULL))
        fail_case (one, "makes an invalid DAG", text);
      for (guint k = 0; k < one->expected->len; k++)
        if (!strstr (text, one->expected->pdata[k]))
          fail_case (one, "gives another result", text);
      return;
    }
  fail_case (one, "does not fire", names->str);
}

/* Returns: (transfer full): the reasons that the combine gives on the nodes of @dag, a line each.
 */
static char *
collect_reasons (const DsCase *one, const DsDag *dag, const DsTraceInfo *info)
{
  GString *reasons = g_string_new (NULL);
  DS_FOR_EACH_NODE (node, dag)
    {
      g_autoptr (GArray) answers = ds_why (dag, node, info, ds_catalogue_get_default ());
      for (guint i = 0; i < answers->len; i++)
        {
          const DsAnswer *answer = &g_array_index (answers, DsAnswer, i);
          if (answer->reason && strcmp (answer->entry->combine.name, one->combine) == 0)
            g_string_append_printf (reasons, "%s\n", answer->reason);
        }
    }
  return g_string_free (reasons, FALSE);
}

static void
test_family (gconstpointer name)
{
  g_autoptr (GPtrArray) cases = ds_cases_load (name);
  g_assert_cmpuint (cases->len, >, 0);
  for (guint i = 0; i < cases->len; i++)
    {
      const DsCase *one = cases->pdata[i];
      g_autoptr (DsDag) dag = load_example (&one->example);
      DsTraceInfo info = describe_example (&one->example);
      g_autofree char *reasons = one->refusal ? collect_reasons (one, dag, &info) : NULL;
      if (!one->refusal)
        check_fires (one, dag, &info);
      else if (!strstr (reasons, one->refusal))
        fail_case (one, "does not refuse as expected; its reasons are:", reasons);
    }
}

static void
test_each_combine_has_an_example (void)
{
  const DsCatalogue *catalogue = ds_catalogue_get_default ();
  for (guint i = 0; i < ds_catalogue_get_size (catalogue); i++)
    {
      const DsEntry *entry = ds_catalogue_get (catalogue, i);
      g_autoptr (GArray) examples = ds_entry_get_examples (entry);
      if (examples->len == 0 || !entry->first_function
          || !g_str_has_suffix (entry->combine.summary, "."))
        {
          g_test_message ("%s lacks an example, an LLVM function or a sentence",
                          entry->combine.name);
          g_test_fail ();
        }
    }
}

static char *
collect_group_reasons (const char *group)
{
  const DsCatalogue *catalogue = ds_catalogue_get_default ();
  GString *all = g_string_new (NULL);
  const char *previous = NULL;
  for (guint i = 0; i < ds_catalogue_get_size (catalogue); i++)
    {
      const char *name = ds_catalogue_get (catalogue, i)->cases;
      if (!name || name == previous || !g_str_has_prefix (name, group))
        continue;
      previous = name;
      g_autoptr (GPtrArray) cases = ds_cases_load (name);
      for (guint k = 0; k < cases->len; k++)
        {
          const DsCase *one = cases->pdata[k];
          g_autoptr (DsDag) dag = load_example (&one->example);
          DsTraceInfo info = describe_example (&one->example);
          g_autofree char *reasons =
              one->refusal ? collect_reasons (one, dag, &info) : g_strdup ("");
          g_string_append (all, reasons);
        }
    }
  return g_string_free (all, FALSE);
}

/* Whether a line of @reasons could come from the printf format @format. */
static gboolean
has_reason (const char *reasons, const char *format)
{
  g_auto (GStrv) parts = g_regex_split_simple ("%[-0-9.l]*[a-z]?", format, 0, 0);
  g_autoptr (GString) pattern = g_string_new ("^");
  for (char **part = parts; *part; part++)
    {
      g_autofree char *escaped = g_regex_escape_string (*part, -1);
      g_string_append_printf (pattern, "%s.*", escaped);
    }
  return g_regex_match_simple (pattern->str, reasons, G_REGEX_MULTILINE, 0);
}

/* Finds the guards in the source, so that a new one cannot go untested. */
static void
test_guards (gconstpointer group)
{
  g_autofree char *reasons = collect_group_reasons (group);
  g_autofree char *folder = g_test_build_filename (G_TEST_DIST, "..", "core", "combine",
                                                   "structural", (const char *) group, NULL);
  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);
  g_autoptr (GRegex) guard =
      g_regex_new ("\\bREQUIRE(?:_OF)? \\([^;]*?,\\s*\"([^\"]* [^\"]*)\"", 0, 0, NULL);
  g_assert_nonnull (files);
  for (const char *file; (file = g_dir_read_name (files));)
    {
      g_autofree char *path = g_build_filename (folder, file, NULL);
      g_autofree char *source = read_file (path);
      g_autoptr (GMatchInfo) match = NULL;
      for (g_regex_match (guard, source, 0, &match); g_match_info_matches (match);
           g_match_info_next (match, NULL))
        {
          g_autofree char *format = g_match_info_fetch (match, 1);
          if (!has_reason (reasons, format))
            {
              g_test_message ("%s: no case refuses with \"%s\"", file, format);
              g_test_fail ();
            }
        }
    }
}

void
add_case_tests (void)
{
  const DsCatalogue *catalogue = ds_catalogue_get_default ();
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < ds_catalogue_get_size (catalogue); i++)
    {
      const char *name = ds_catalogue_get (catalogue, i)->cases;
      if (!name || !g_hash_table_add (seen, (gpointer) name))
        continue;
      g_autofree char *folder = g_path_get_dirname (name);
      const char *group = g_intern_string (folder);
      g_autofree char *cases_path = g_strconcat ("/cases/", name, NULL);
      g_autofree char *guards_path = g_strconcat ("/guards/", group, NULL);
      g_test_add_data_func (cases_path, name, test_family);
      if (g_hash_table_add (seen, (gpointer) group))
        g_test_add_data_func (guards_path, group, test_guards);
    }
  g_test_add_func ("/catalogue/each-combine-has-an-example", test_each_combine_has_an_example);
}
