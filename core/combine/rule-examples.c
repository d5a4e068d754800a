/* Runs the examples and refusals of rules. */
#include "core/base/error.h"
#include "core/base/intern.h"
#include "core/combine/combiner.h"
#include "core/combine/rule-host.h"
#include "core/combine/why.h"
#include "core/dag/dump.h"
#include "core/rules/example.h"

GPtrArray *
ds_rule_host_read (const char *name, const char *text, gsize length, GError **error)
{
  g_autoptr (GPtrArray) rules = ds_rules_read (name, text, length, error);
  if (!rules || (rules->len == 0 && !ds_fail_at (error, name, 1, "the file holds no (rule ...)")))
    return NULL;
  for (guint i = 0; i < rules->len; i++)
    {
      const DsRule *rule = rules->pdata[i];
      for (guint k = 0; k < rule->n_examples; k++)
        {
          g_autoptr (DsBuiltExample) built =
              ds_rule_example_build (rule, &rule->examples[k], error);
          if (!built)
            return NULL;
        }
    }
  return g_steal_pointer (&rules);
}

GArray *
ds_rule_get_dump_examples (const DsRule *rule)
{
  GArray *examples = g_array_new (FALSE, FALSE, sizeof (DsExample));
  for (guint i = 0; i < rule->n_examples; i++)
    {
      g_autoptr (DsBuiltExample) built =
          rule->examples[i].is_refusal ? NULL
                                       : ds_rule_example_build (rule, &rule->examples[i], NULL);
      g_autofree char *dump = built ? ds_dump_to_string (built->dag) : NULL;
      if (built)
        g_array_append_vals (examples,
                             &(DsExample){ ds_intern (dump), built->target, built->level }, 1);
    }
  return examples;
}

static gboolean
check_refusal (const DsEntry *entry, const DsCatalogue *catalogue, const DsBuiltExample *built,
               const DsTraceInfo *info, GError **error)
{
  g_autoptr (GArray) answers =
      ds_why (built->dag, ds_dag_lookup (built->dag, built->node), info, catalogue);
  for (guint i = 0; i < answers->len; i++)
    {
      const DsAnswer *answer = &g_array_index (answers, DsAnswer, i);
      if (answer->entry != entry)
        continue;
      if (!answer->reason)
        return ds_fail (error, "%s applies where it should refuse", entry->combine.name);
      return strstr (answer->reason, built->reason)
             || ds_fail (error, "%s refuses for another reason: %s", entry->combine.name,
                         answer->reason);
    }
  return ds_fail (error, "the pattern of %s does not match this refusal", entry->combine.name);
}

static gboolean
check_example (const DsEntry *entry, const DsCatalogue *catalogue, const DsBuiltExample *built,
               const DsTraceInfo *info, GError **error)
{
  g_autoptr (DsTrace) trace = ds_combine (built->dag, info, catalogue, NULL);
  const DsEnd *end = ds_trace_get_end (trace);
  if (end->kind != DS_END_FINISHED)
    return ds_fail (error, "the combiner does not finish on this example. %s", end->message);
  for (guint i = 0; i < ds_trace_get_n_steps (trace); i++)
    {
      if (ds_trace_get_step (trace, i)->rule != entry->combine.name)
        continue;
      g_autoptr (DsDag) after = ds_trace_get_dag (trace, i + 1);
      g_autofree char *dump = ds_dump_to_string (after);
      return ds_built_example_is_met (built, after)
             || ds_fail (error, "%s gives another result:\n%s", entry->combine.name,
                         g_strchomp (dump));
    }
  if (ds_trace_get_n_steps (trace) == 0)
    return ds_fail (error, "%s does not fire on this example", entry->combine.name);
  return ds_fail (error, "%s does not fire on this example; %s comes first", entry->combine.name,
                  ds_trace_get_step (trace, 0)->rule);
}

gboolean
ds_rule_check_examples (const DsEntry *entry, const DsCatalogue *catalogue, GError **error)
{
  const DsRule *rule = entry->rule;
  for (guint i = 0; i < rule->n_examples; i++)
    {
      g_autoptr (DsBuiltExample) built = ds_rule_example_build (rule, &rule->examples[i], error);
      if (!built)
        return FALSE;
      DsTraceInfo info = { .title = entry->combine.name,
                           .target = built->target,
                           .level = built->level };
      if (!(built->reason ? check_refusal : check_example) (entry, catalogue, built, &info, error))
        return ds_error_locate (error, rule->file, rule->examples[i].text->line);
    }
  return TRUE;
}
