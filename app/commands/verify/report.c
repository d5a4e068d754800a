#include "app/commands/verify/report.h"

#include "core/trace/pass.h"

void
ds_report_append_place (GString *out, const DsCheckedPass *pass, guint step)
{
  const DsTraceInfo *info = ds_trace_get_info (pass->trace);
  g_string_append_printf (out, *info->title ? "Run %u (%s)" : "Run %u%s", pass->run + 1,
                          info->title);
  if (info->pass != DS_PASS_COMBINE)
    g_string_append_printf (out, ", pass %s", ds_pass_name (info->pass));
  if (pass->is_pair)
    return;
  const DsStep *made = ds_trace_get_step (pass->trace, step);
  g_string_append_printf (out, ", step %u (%s", step + 1, made->rule);
  if (made->origin)
    g_string_append_printf (out, " in %s", made->origin->calls[0].function);
  if (info->pass == DS_PASS_COMBINE)
    g_string_append_printf (out, ", visit %" G_GUINT64_FORMAT, made->visit);
  if (made->has_counter)
    g_string_append_printf (out, ", counter %" G_GUINT64_FORMAT, made->counter);
  if (made->line > 0)
    g_string_append_printf (out, ", line %" G_GUINT64_FORMAT, made->line);
  g_string_append_c (out, ')');
}

void
ds_report_append_text (GString *out, const DsCheckedPass *pass)
{
  if (ds_trace_get_info (pass->trace)->pass == DS_PASS_SELECT && !pass->is_pair)
    return;
  for (guint step = 0; step < pass->n_steps; step++)
    {
      const DsCheck *check = pass->checks[step];
      if (check->verdict == DS_VERDICT_PROVED)
        continue;
      ds_report_append_place (out, pass, step);
      g_string_append_printf (out, ": %s: %s\n", ds_verdict_name (check->verdict), check->reason);
      if (!check->counterexample)
        continue;
      g_autoptr (DsDag) before = NULL;
      g_autoptr (DsDag) after = NULL;
      ds_checked_pass_get_dags (pass, step, &before, &after);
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
add_counterexample (JsonObject *object, const DsCheckedPass *pass, guint step)
{
  const DsCounterexample *example = pass->checks[step]->counterexample;
  g_autoptr (DsDag) before = NULL;
  g_autoptr (DsDag) after = NULL;
  ds_checked_pass_get_dags (pass, step, &before, &after);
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
describe_step (const DsCheckedPass *pass, guint step)
{
  const DsCheck *check = pass->checks[step];
  const DsStep *info = pass->is_pair ? NULL : ds_trace_get_step (pass->trace, step);
  JsonObject *object = json_object_new ();
  json_object_set_int_member (object, "visit", info ? (gint64) info->visit : 0);
  json_object_set_string_member (object, "rule", info ? info->rule : NULL);
  if (info && info->origin)
    {
      JsonArray *origin = json_array_new ();
      for (guint i = 0; i < info->origin->n_calls; i++)
        json_array_add_string_element (origin, info->origin->calls[i].function);
      json_object_set_array_member (object, "origin", origin);
    }
  if (info && info->has_counter)
    json_object_set_int_member (object, "counter", (gint64) info->counter);
  json_object_set_string_member (object, "verdict", ds_verdict_name (check->verdict));
  json_object_set_string_member (object, "reason", check->reason);
  json_object_set_int_member (object, "microseconds", (gint64) (1000 * pass->milliseconds[step]));
  if (check->counterexample)
    add_counterexample (add_object (object, "counterexample"), pass, step);
  else
    json_object_set_null_member (object, "counterexample");
  return object;
}

JsonObject *
ds_report_describe (const DsCheckedPass *pass)
{
  const DsTraceInfo *info = ds_trace_get_info (pass->trace);
  JsonObject *object = json_object_new ();
  JsonArray *steps = json_array_new ();
  json_object_set_int_member (object, "run", pass->run + 1);
  json_object_set_string_member (object, "title", info->title);
  json_object_set_string_member (object, "pass", ds_pass_name (info->pass));
  json_object_set_array_member (object, "steps", steps);
  for (guint step = 0; step < pass->n_steps; step++)
    json_array_add_object_element (steps, describe_step (pass, step));
  return object;
}

static void
append_counts (GString *out, const guint *counts, const char *noun)
{
  guint total = 0;
  for (guint verdict = 0; verdict < DS_N_VERDICTS; verdict++)
    total += counts[verdict];
  g_string_append_printf (out, "%u %s%s", total, noun, total == 1 ? "" : "s");
  for (guint verdict = 0; verdict < DS_N_VERDICTS; verdict++)
    g_string_append_printf (out, "%s %u %s", verdict == 0 ? ":" : ",", counts[verdict],
                            ds_verdict_name (verdict));
  g_string_append (out, ".\n");
}

void
ds_tally_add (DsTally *self, const DsCheckedPass *pass)
{
  const DsTraceInfo *info = ds_trace_get_info (pass->trace);
  self->passes |= 1U << info->pass;
  self->is_llvm |= info->engine == DS_ENGINE_LLVM;
  self->has_pairs |= pass->is_pair;
  for (guint step = 0; step < pass->n_steps; step++)
    self->counts[info->pass][pass->checks[step]->verdict]++;
}

static void
append_unchecked (GString *out, const DsTally *self, gboolean took_all)
{
  guint n_selections = self->counts[DS_PASS_SELECT][DS_VERDICT_UNKNOWN];
  gboolean has_legalization = (self->passes & ~(1U << DS_PASS_COMBINE | 1U << DS_PASS_SELECT)) != 0;
  if (self->is_llvm && took_all && !has_legalization)
    g_string_append (out,
                     "Not checked: legalization and selection, which the input does not show.\n");
  else if (n_selections > 0)
    g_string_append_printf (out, "Not checked: selection. Its %u step%s unknown.\n", n_selections,
                            n_selections == 1 ? " counts as" : "s count as");
  else if (self->is_llvm && took_all)
    g_string_append (out, "Not checked: selection.\n");
}

void
ds_tally_append (GString *out, const DsTally *self, gboolean took_all)
{
  guint totals[DS_N_VERDICTS] = { 0 };
  gboolean has_many = (self->passes & (self->passes - 1)) != 0;
  for (DsPass pass = 0; pass < DS_N_PASSES; pass++)
    {
      for (guint verdict = 0; verdict < DS_N_VERDICTS; verdict++)
        totals[verdict] += self->counts[pass][verdict];
      if (!has_many || pass == DS_PASS_SELECT || !(self->passes & 1U << pass))
        continue;
      g_string_append_printf (out, "%s, ", ds_pass_title (pass));
      append_counts (out, self->counts[pass], "step");
    }
  if (!self->has_pairs)
    append_unchecked (out, self, took_all);
  append_counts (out, totals, self->has_pairs ? "pair" : "step");
}
