/* Whole traces and deltas in words. */
#include "core/explain/describe.h"

char *
ds_describe_end (const DsTrace *trace)
{
  static const char *const sentences[] = {
    [DS_END_LOOP] = "The same steps repeat for ever.",
    [DS_END_GROWTH] = "The DAG only grows.",
    [DS_END_CUT] = "The run stops before its end.",
    [DS_END_CRASHED] = "The run ends in a crash.",
  };
  const DsEnd *end = ds_trace_get_end (trace);
  return g_strdup (end->message ? end->message : sentences[end->kind]);
}

static void
append_line (GString *out, const char *indent, const char *sign, const DsRecord *record)
{
  if (!record)
    return;
  g_string_append (out, indent);
  g_string_append (out, sign);
  ds_record_append (out, record);
  g_string_append_c (out, '\n');
}

/* What went, then what came, then the users that follow: the order in which a rewrite is read. */
void
ds_delta_append_diff (GString *out, const DsDelta *delta, const char *indent)
{
  const DsChange *end = delta->changes + delta->n_changes;
  for (const DsChange *change = delta->changes; change < end; change++)
    if (!change->after)
      append_line (out, indent, "- ", change->before);
  for (const DsChange *change = delta->changes; change < end; change++)
    if (!change->before)
      append_line (out, indent, "+ ", change->after);
  for (const DsChange *change = delta->changes; change < end; change++)
    if (change->before && change->after)
      {
        append_line (out, indent, "- ", change->before);
        append_line (out, indent, "+ ", change->after);
      }
  if (delta->root_before != delta->root_after)
    g_string_append_printf (out, "%s  root t%u -> t%u\n", indent, delta->root_before,
                            delta->root_after);
}

char *
ds_describe_origin (const DsStep *step)
{
  if (!step->origin)
    return NULL;
  GString *out = g_string_new (NULL);
  for (guint i = 0; i < step->origin->n_calls; i++)
    {
      const DsCall *call = &step->origin->calls[i];
      g_string_append_printf (out, "%s%s", i > 0 ? " < " : "", call->function);
      if (call->location)
        g_string_append_printf (out, " (%s)", call->location);
    }
  return g_string_free (out, FALSE);
}

static void
append_heading (GString *out, const DsStep *step, guint number, DsEffectKinds kinds)
{
  g_string_append_printf (out, "Step %u: %s", number, step->rule);
  if (step->looks_like && !step->origin)
    g_string_append_printf (out, ", looks like %s", step->looks_like);
  if (step->llvm && !step->origin)
    g_string_append_printf (out, " (%s)", step->llvm);
  if (step->visit > 0)
    g_string_append_printf (out, ", visit %" G_GUINT64_FORMAT, step->visit);
  if (step->has_counter)
    g_string_append_printf (out, ", counter %" G_GUINT64_FORMAT, step->counter);
  if (step->line > 0)
    g_string_append_printf (out, ", line %" G_GUINT64_FORMAT, step->line);
  for (guint kind = 1; kind <= kinds; kind <<= 1)
    if (kinds & kind)
      g_string_append_printf (out, " [%s]", ds_effect_kind_name (kind));
  g_string_append (out, step->inferred ? " [inferred]\n" : "\n");
}

void
ds_step_append_text (GString *out, const DsDag *before, const DsStep *step, guint number)
{
  g_autoptr (DsEffect) effect = ds_effect_new (before, step);
  g_autofree char *sentence = ds_describe_step (before, step, effect);
  g_autofree char *origin = ds_describe_origin (step);
  append_heading (out, step, number, effect->kinds);
  if (origin)
    g_string_append_printf (out, "  In %s.\n", origin);
  g_string_append_printf (out, "  %s\n", sentence);
  ds_delta_append_diff (out, step->delta, "  ");
}

static void
clear_row (gpointer row)
{
  g_free (((DsOutlineRow *) row)->sentence);
}

GArray *
ds_trace_outline (const DsTrace *trace)
{
  guint n_steps = ds_trace_get_n_steps (trace);
  GArray *rows = g_array_sized_new (FALSE, FALSE, sizeof (DsOutlineRow), n_steps);
  g_array_set_clear_func (rows, clear_row);
  g_autoptr (DsDag) dag = ds_trace_get_dag (trace, 0);
  for (guint i = 0; i < n_steps; i++)
    {
      const DsStep *step = ds_trace_get_step (trace, i);
      g_autoptr (DsEffect) effect = ds_effect_new (dag, step);
      DsOutlineRow row = { effect->kinds, ds_describe_step (dag, step, effect) };
      g_array_append_val (rows, row);
      ds_dag_apply (dag, step->delta);
    }
  return rows;
}
