/* dagscope steps: each run's steps as diffs, or as a trace in JSON. */
#include <stdio.h>

#include "app/command.h"
#include "app/input.h"
#include "core/explain/describe.h"
#include "core/read/saved/json.h"

typedef struct
{
  GString *out;
  gboolean any_printed;
} Printer;

static void
flush (Printer *printer)
{
  fwrite (printer->out->str, 1, printer->out->len, stdout);
  g_string_truncate (printer->out, 0);
}

static void
append_step_heading (GString *out, guint index, const DsStep *step, const DsEffect *effect)
{
  g_string_append_printf (out, "\nStep %u: %s", index + 1, step->rule);
  if (step->looks_like)
    g_string_append_printf (out, ", looks like %s", step->looks_like);
  if (step->llvm)
    g_string_append_printf (out, " (%s)", step->llvm);
  if (step->visit > 0)
    g_string_append_printf (out, ", visit %" G_GUINT64_FORMAT, step->visit);
  if (step->line > 0)
    g_string_append_printf (out, ", line %" G_GUINT64_FORMAT, step->line);
  for (guint kind = 1; kind <= effect->kinds; kind <<= 1)
    if (effect->kinds & kind)
      g_string_append_printf (out, " [%s]", ds_effect_kind_name (kind));
  g_string_append (out, step->inferred ? " [inferred]\n" : "\n");
}

static void
append_step (GString *out, const DsDag *before, guint index, const DsStep *step)
{
  g_autoptr (DsEffect) effect = ds_effect_new (before, step);
  g_autofree char *sentence = ds_describe_step (before, step, effect);
  append_step_heading (out, index, step, effect);
  g_string_append_printf (out, "  %s\n", sentence);
  ds_delta_append_diff (out, step->delta, "  ");
}

static void
append_run_heading (GString *out, guint index, const DsRun *run, guint n_steps)
{
  g_string_append_printf (out, "== Run %u%s%s", index + 1, *run->title ? ": " : "", run->title);
  if (*run->phase)
    g_string_append_printf (out, " (%s%s%s)", run->block, *run->block ? ", " : "", run->phase);
  g_string_append_printf (out, ", %u %s\n", n_steps, n_steps == 1 ? "step" : "steps");
}

/* Of steps that repeat, one round is printed. */
static void
append_end (GString *out, const DsTrace *trace)
{
  const DsEnd *end = ds_trace_get_end (trace);
  g_autofree char *sentence = ds_describe_end (trace);
  if (!sentence)
    return;
  if (end->length > 1)
    g_string_append_printf (out, "\nSteps %u %s %u repeat. %s\n", end->first_step + 1,
                            end->length == 2 ? "and" : "to", end->first_step + end->length,
                            sentence);
  else if (end->length == 1)
    g_string_append_printf (out, "\nStep %u repeats. %s\n", end->first_step + 1, sentence);
  else
    g_string_append_printf (out, "\n%s\n", sentence);
}

static gboolean
print_text (DsInput *input, guint index, DsTrace *trace, gpointer data, GError **error)
{
  Printer *printer = data;
  DsRun run = ds_document_get_run (input->document, index);
  const DsEnd *end = ds_trace_get_end (trace);
  guint n_steps = ds_trace_get_n_steps (trace);
  if (end->length > 0)
    n_steps = MIN (n_steps, end->first_step + end->length);
  g_string_append (printer->out, printer->any_printed ? "\n" : "");
  append_run_heading (printer->out, index, &run, n_steps);
  g_autoptr (DsDag) dag = n_steps > 0 ? ds_trace_get_dag (trace, 0) : NULL;
  for (guint i = 0; i < n_steps; i++)
    {
      append_step (printer->out, dag, i, ds_trace_get_step (trace, i));
      ds_trace_seek (trace, dag, i, i + 1);
      flush (printer);
    }
  append_end (printer->out, trace);
  flush (printer);
  printer->any_printed = TRUE;
  return TRUE;
}

static gboolean
print_json (DsInput *input, guint index, DsTrace *trace, gpointer data, GError **error)
{
  Printer *printer = data;
  ds_trace_json_append_run (printer->out, trace, !printer->any_printed);
  flush (printer);
  printer->any_printed = TRUE;
  return TRUE;
}

int
ds_command_steps (int argc, char **argv)
{
  gboolean json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print a trace that dagscope can open again" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (DsInput) input = ds_input_new ();
  g_autoptr (GError) error = NULL;
  if (!ds_input_parse (input, "FILE", "Print each run's steps.", entries, argc, argv, &error)
      || !ds_input_open (input, &error))
    return ds_command_fail (error);

  g_autoptr (GString) out = g_string_new (NULL);
  Printer printer = { out };
  if (json)
    ds_trace_json_append_head (out);
  int status = ds_input_for_each (input, DS_DETAIL_FULL, json ? print_json : print_text, &printer);
  if (json)
    ds_trace_json_append_tail (out);
  flush (&printer);
  return status;
}
