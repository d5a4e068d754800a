#include "app/commands/verify/report.h"

#include <json-glib/json-glib.h>

void
ds_report_append_place (GString *out, const DsCheckedRun *run, guint step)
{
  const char *title = ds_trace_get_info (run->trace)->title;
  g_string_append_printf (out, *title ? "Run %u (%s)" : "Run %u%s", run->index + 1, title);
  if (run->against)
    return;
  const DsStep *info = ds_trace_get_step (run->trace, step);
  g_string_append_printf (out, ", step %u (%s, visit %" G_GUINT64_FORMAT, step + 1, info->rule,
                          info->visit);
  if (info->line > 0)
    g_string_append_printf (out, ", line %" G_GUINT64_FORMAT, info->line);
  g_string_append_c (out, ')');
}

void
ds_report_append_text (GString *out, const DsCheckedRun *run)
{
  for (guint step = 0; step < run->n_steps; step++)
    {
      const DsCheck *check = run->checks[step];
      if (check->verdict == DS_VERDICT_PROVED)
        continue;
      ds_report_append_place (out, run, step);
      g_string_append_printf (out, ": %s: %s\n", ds_verdict_name (check->verdict), check->reason);
      if (!check->counterexample)
        continue;
      g_autoptr (DsDag) before = NULL;
      g_autoptr (DsDag) after = NULL;
      ds_checked_run_get_dags (run, step, &before, &after);
      ds_counterexample_append (out, check->counterexample, before, after, "  ");
    }
}

static void
set_text (JsonObject *object, const char *key, char *text)
{
  json_object_set_string_member (object, key, text);
  g_free (text);
}

static JsonObject *
add_object (JsonObject *parent, const char *key)
{
  JsonObject *object = json_object_new ();
  json_object_set_object_member (parent, key, object);
  return object;
}

static void
add_inputs (JsonObject *inputs, JsonObject *memory, const DsExecution *execution)
{
  const GArray *values = ds_execution_get_inputs (execution);
  for (guint i = 0; i < values->len; i++)
    {
      const DsInputValue *input = &g_array_index (values, DsInputValue, i);
      set_text (inputs, input->name, ds_lanes_format (&(DsLaneValue){ input->value }, input->type));
    }
  const GArray *bytes = ds_execution_get_memory (execution);
  for (guint i = 0; i < bytes->len; i++)
    {
      const DsByte *byte = &g_array_index (bytes, DsByte, i);
      g_autofree char *address = g_strdup_printf ("0x%" G_GINT64_MODIFIER "x", byte->address);
      json_object_set_int_member (memory, address, byte->initial);
    }
}

static char *
name_value (guint32 id, guint result)
{
  return result > 0 ? g_strdup_printf ("t%u:%u", id, result) : g_strdup_printf ("t%u", id);
}

static void
add_values (JsonObject *side, const DsDag *dag, const DsExecution *execution, guint32 first,
            guint first_result)
{
  set_text (side, "first", first == DS_NO_ID ? NULL : name_value (first, first_result));
  JsonObject *values = add_object (side, "values");
  DS_FOR_EACH_NODE (node, dag)
    for (guint result = 0; result < node->form->n_types; result++)
      {
        g_autofree char *name = name_value (node->id, result);
        g_autofree char *value = ds_execution_format_value (execution, node->id, result);
        if (value)
          json_object_set_string_member (values, name, value);
      }
}

static void
add_counterexample (JsonObject *object, const DsCheckedRun *run, guint step)
{
  const DsCounterexample *example = run->checks[step]->counterexample;
  g_autoptr (DsDag) before = NULL;
  g_autoptr (DsDag) after = NULL;
  ds_checked_run_get_dags (run, step, &before, &after);
  JsonObject *inputs = add_object (object, "inputs");
  JsonObject *memory = add_object (object, "memory");
  add_inputs (inputs, memory, example->before);
  add_inputs (inputs, memory, example->after);
  add_values (add_object (object, "before"), before, example->before, example->node_before,
              example->result_before);
  add_values (add_object (object, "after"), after, example->after, example->node_after,
              example->result_after);
}

static JsonObject *
describe_step (const DsCheckedRun *run, guint step)
{
  const DsCheck *check = run->checks[step];
  const DsStep *info = run->against ? NULL : ds_trace_get_step (run->trace, step);
  JsonObject *object = json_object_new ();
  json_object_set_int_member (object, "visit", info ? (gint64) info->visit : 0);
  json_object_set_string_member (object, "rule", info ? info->rule : NULL);
  json_object_set_string_member (object, "verdict", ds_verdict_name (check->verdict));
  json_object_set_string_member (object, "reason", check->reason);
  json_object_set_int_member (object, "microseconds", (gint64) (1000 * run->milliseconds[step]));
  if (check->counterexample)
    add_counterexample (add_object (object, "counterexample"), run, step);
  else
    json_object_set_null_member (object, "counterexample");
  return object;
}

void
ds_report_append_json (GString *out, const DsCheckedRun *run)
{
  JsonObject *object = json_object_new ();
  JsonArray *steps = json_array_new ();
  json_object_set_int_member (object, "run", run->index + 1);
  json_object_set_string_member (object, "title", ds_trace_get_info (run->trace)->title);
  json_object_set_array_member (object, "steps", steps);
  for (guint step = 0; step < run->n_steps; step++)
    json_array_add_object_element (steps, describe_step (run, step));
  g_autoptr (JsonNode) node = json_node_new (JSON_NODE_OBJECT);
  json_node_take_object (node, object);
  g_autofree char *text = json_to_string (node, FALSE);
  g_string_append (out, text);
}
