/* The rules in data/rules: their examples hold, and each of their guards refuses somewhere. */
#include "tests/rules/suites.h"

#include "core/combine/rule-host.h"
#include "core/combine/why.h"
#include "core/rules/example.h"

static void
collect_reasons (GPtrArray *reasons, const DsEntry *entry, const DsDag *dag, guint32 id,
                 const DsTraceInfo *info)
{
  g_autoptr (GArray) answers =
      ds_why (dag, ds_dag_lookup (dag, id), info, ds_catalogue_get_default ());
  for (guint i = 0; i < answers->len; i++)
    {
      DsAnswer *answer = &g_array_index (answers, DsAnswer, i);
      if (answer->entry == entry && answer->reason)
        g_ptr_array_add (reasons, g_steal_pointer (&answer->reason));
    }
}

static void
add_user (DsDag *dag, DsValue value)
{
  ds_dag_add (dag, ds_form_get (DS_OP_FREEZE, ds_value_type (value)), 0, &value, 1, NULL);
}

/* An example refuses on other targets and levels, and once its values have more users. */
static void
collect_variations (GPtrArray *reasons, const DsEntry *entry, const DsBuiltExample *built)
{
  for (const char *const *target = ds_target_list (); *target; target++)
    for (DsLevel level = DS_LEVEL_EARLY; level <= DS_LEVEL_LATE; level++)
      collect_reasons (reasons, entry, built->dag, built->node,
                       &(DsTraceInfo){ .target = ds_target_get (*target), .level = level });
  DsTraceInfo info = { .target = built->target, .level = built->level };
  g_autoptr (DsDag) all_shared = ds_dag_copy (built->dag);
  DS_FOR_EACH_NODE (node, built->dag)
    {
      if (ds_opcode_is (node->op, DS_TRAIT_PLUMBING) || node->id == built->node)
        continue;
      g_autoptr (DsDag) one_shared = ds_dag_copy (built->dag);
      for (guint i = 0; i < node->form->n_types; i++)
        {
          add_user (one_shared, ds_node_value (ds_dag_lookup (one_shared, node->id), i));
          add_user (all_shared, ds_node_value (ds_dag_lookup (all_shared, node->id), i));
        }
      collect_reasons (reasons, entry, one_shared, built->node, &info);
    }
  collect_reasons (reasons, entry, all_shared, built->node, &info);
}

static gboolean
has_reason (const GPtrArray *reasons, const char *reason)
{
  g_autoptr (GString) pattern = g_string_new (reason);
  g_string_replace (pattern, "{}", "*", 0);
  for (guint i = 0; i < reasons->len; i++)
    if (g_pattern_match_simple (pattern->str, reasons->pdata[i]))
      return TRUE;
  return FALSE;
}

static void
check_guards (const DsEntry *entry)
{
  const DsRule *rule = entry->rule;
  g_autoptr (GPtrArray) reasons = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < rule->n_examples; i++)
    {
      g_autoptr (DsBuiltExample) built = ds_rule_example_build (rule, &rule->examples[i], NULL);
      if (built)
        collect_variations (reasons, entry, built);
    }
  for (guint i = 0; i < rule->variants[0].n_guards; i++)
    {
      const DsGuard *guard = &rule->variants[0].guards[i];
      if (!guard->reason || has_reason (reasons, guard->reason))
        continue;
      g_test_message ("%s:%u: nothing makes %s refuse with \"%s\"", rule->file, guard->line,
                      rule->name, guard->reason);
      g_test_fail ();
    }
}

static void
test_file (gconstpointer file)
{
  const DsCatalogue *catalogue = ds_catalogue_get_default ();
  for (guint i = 0; i < ds_catalogue_get_size (catalogue); i++)
    {
      const DsEntry *entry = ds_catalogue_get (catalogue, i);
      g_autoptr (GError) error = NULL;
      if (!entry->rule || entry->rule->file != file)
        continue;
      if (ds_rule_check_examples (entry, catalogue, &error))
        check_guards (entry);
      else
        {
          g_test_message ("%s", error->message);
          g_test_fail ();
        }
    }
}

void
add_builtin_tests (void)
{
  const DsCatalogue *catalogue = ds_catalogue_get_default ();
  const char *previous = NULL;
  for (guint i = 0; i < ds_catalogue_get_size (catalogue); i++)
    {
      const DsRule *rule = ds_catalogue_get (catalogue, i)->rule;
      if (!rule || rule->file == previous)
        continue;
      g_autofree char *path = g_strconcat ("/", rule->file, NULL);
      previous = rule->file;
      g_test_add_data_func (path, rule->file, test_file);
    }
}
