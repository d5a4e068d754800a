/* The DAGs that the helper builds for the functions in building.ll. A comment there says what the
 * dumps of the function below it must hold, or must not: "; has TEXT", "; riscv64 lacks TEXT". */
#include "core/combine/combiner.h"
#include "tests/ir/suites.h"
#include "tests/support/files.h"

static char *
find_dumps (const DsImport *import, const char *definition)
{
  const char *name = strchr (definition, '@') + 1;
  g_autofree char *title = g_strdup_printf (" '%.*s:", (int) strcspn (name, "("), name);
  const char *first = strstr (import->dumps, title);
  g_assert_nonnull (first);
  return g_strndup (first, strstr (g_strrstr (first, title), "\n\n") + 1 - first);
}

/* Returns: whether @comment is a claim for @target. */
static gboolean
check_claim (const char *comment, const char *target, const char *dumps)
{
  g_autofree char *prefix = g_strdup_printf ("; %s ", target);
  const char *claim =
      g_str_has_prefix (comment, prefix) ? comment + strlen (prefix) : comment + strlen ("; ");
  gboolean has = g_str_has_prefix (claim, "has ");
  if (!has && !g_str_has_prefix (claim, "lacks "))
    return FALSE;
  /* A t with no number stands for any node. */
  g_autofree char *literal = g_regex_escape_string (strchr (claim, ' ') + 1, -1);
  g_autoptr (GRegex) any_node = g_regex_new ("\\bt\\b", 0, 0, NULL);
  g_autofree char *pattern = g_regex_replace_literal (any_node, literal, -1, 0, "t\\d+", 0, NULL);
  if (g_regex_match_simple (pattern, dumps, 0, 0) != has)
    g_test_fail_printf ("on %s, '%s' is not so:\n%s", target, claim, dumps);
  return TRUE;
}

static void
test_claims (gconstpointer target)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = read_sample ("ir/building.ll");
  g_autoptr (DsImport) import = import_text (DS_LANGUAGE_IR, text, target, NULL, NULL, &error);
  g_assert_no_error (error);

  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  guint checked = 0;
  for (guint i = 0; lines[i]; i++)
    {
      g_autofree char *dumps =
          g_str_has_prefix (lines[i], "define ") ? find_dumps (import, lines[i]) : NULL;
      for (guint k = i; dumps && k-- > 0 && lines[k][0] == ';';)
        checked += check_claim (lines[k], target, dumps);
    }
  g_assert_cmpuint (checked, >, 50);

  g_autoptr (GPtrArray) dags = read_blocks (import);
  for (guint i = 0; i < dags->len; i++)
    {
      g_autoptr (DsTrace) trace =
          ds_combine (dags->pdata[i], &(DsTraceInfo){ "block", import->target },
                      ds_catalogue_get_default (), NULL);
      g_assert_cmpint (ds_trace_get_end (trace)->kind, ==, DS_END_FINISHED);
    }
}

void
add_building_tests (void)
{
  for (const char *const *target = ds_target_list (); *target; target++)
    {
      g_autofree char *path = g_strconcat ("/building/", *target, NULL);
      g_test_add_data_func (path, *target, test_claims);
    }
}
