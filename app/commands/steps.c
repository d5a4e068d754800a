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
  DsTraceWriter *writer;
} Printer;

static void
flush (Printer *printer)
{
  fwrite (printer->out->str, 1, printer->out->len, stdout);
  g_string_truncate (printer->out, 0);
}

static void
append_heading (GString *out, const DsPassEntry *entry, guint n_steps)
{
  if (entry->pass == DS_PASS_COMBINE)
    g_string_append_printf (out, "== Run %u", entry->run + 1);
  else
    g_string_append_printf (out, "== %s, after run %u", ds_pass_title (entry->pass),
                            entry->run + 1);
  g_string_append_printf (out, "%s%s", *entry->title ? ": " : "", entry->title);
  if (*entry->phase)
    g_string_append_printf (out, " (%s%s%s)", entry->block, *entry->block ? ", " : "",
                            entry->phase);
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
print_text (DsInput *input, const DsPassEntry *entry, DsTrace *trace, gpointer data, GError **error)
{
  Printer *printer = data;
  const DsEnd *end = ds_trace_get_end (trace);
  guint n_steps = ds_trace_get_n_steps (trace);
  if (end->length > 0)
    n_steps = MIN (n_steps, end->first_step + end->length);
  g_string_append (printer->out, printer->any_printed ? "\n" : "");
  append_heading (printer->out, entry, n_steps);
  g_autoptr (DsDag) dag = n_steps > 0 ? ds_trace_get_dag (trace, 0) : NULL;
  for (guint i = 0; i < n_steps; i++)
    {
      ds_step_append_text (g_string_append_c (printer->out, '\n'), dag,
                           ds_trace_get_step (trace, i), i + 1);
      ds_trace_seek (trace, dag, i, i + 1);
      flush (printer);
    }
  append_end (printer->out, trace);
  flush (printer);
  printer->any_printed = TRUE;
  return TRUE;
}

static gboolean
print_json (DsInput *input, const DsPassEntry *entry, DsTrace *trace, gpointer data, GError **error)
{
  Printer *printer = data;
  g_autoptr (DsListing) listing =
      entry->id.pass == 0 ? ds_document_get_listing (input->document, entry->id.block) : NULL;
  ds_trace_writer_add (printer->writer, trace, entry, listing);
  flush (printer);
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
  if (!ds_input_parse (input, "FILE", "Print each run's steps.", entries, argc, argv, &error))
    return ds_command_fail (error);
  input->all_passes |= json;
  if (!ds_input_open (input, &error))
    return ds_command_fail (error);

  g_autoptr (GString) out = g_string_new (NULL);
  Printer printer = { .out = out, .writer = json ? ds_trace_writer_new (out) : NULL };
  int status = ds_input_for_each (input, DS_DETAIL_FULL, json ? print_json : print_text, &printer);
  g_clear_pointer (&printer.writer, ds_trace_writer_finish);
  flush (&printer);
  return status;
}
