/* dagscope show and dagscope combine: the DAG of each pass as a dump. */
#include <stdio.h>

#include "app/command.h"
#include "app/input.h"
#include "core/combine/combiner.h"
#include "core/dag/dump.h"
#include "core/explain/describe.h"

typedef struct
{
  gboolean any_printed;
  guint position; /* Past a last step, it means that step. */
  gint64 combine_time;
  gint64 print_time;
} Printer;

/* LLVM's heading for the DAG, so that reading it again gives the same title and level. */
static DsPhase
get_phase (const DsTraceInfo *info, gboolean is_done)
{
  DsPhase phase = ds_phase_parse (info->phase);
  if (info->pass == DS_PASS_COMBINE)
    phase = ds_phase_for_combining (phase, info->level);
  return is_done ? ds_phase_after (phase, info->pass) : phase;
}

static void
print_dag (Printer *printer, const DsTrace *trace, gboolean is_done)
{
  const DsTraceInfo *info = ds_trace_get_info (trace);
  guint position = MIN (printer->position, ds_trace_get_n_steps (trace));
  g_autoptr (DsDag) dag = position > 0 ? ds_trace_get_dag (trace, position) : NULL;
  g_autoptr (GString) out = g_string_new (printer->any_printed ? "\n" : "");
  g_string_append_printf (out, "%s selection DAG: %s '%s'\n",
                          ds_phase_name (get_phase (info, is_done)),
                          *info->block ? info->block : "%bb.0", info->title);
  ds_dump_append (out, dag ? dag : ds_trace_get_initial (trace));
  fwrite (out->str, 1, out->len, stdout);
  printer->any_printed = TRUE;
}

static gboolean
print_pass (DsInput *input, const DsPassEntry *entry, DsTrace *trace, gpointer data, GError **error)
{
  Printer *printer = data;
  /* Among many passes, a step that some lack is no mistake. */
  if (input->passes->len == 1 && !ds_input_check_step (input, trace, error))
    return FALSE;
  gboolean is_done = printer->position > 0 && printer->position >= ds_trace_get_n_steps (trace)
                     && !ds_trace_get_end (trace)->is_pause;
  gint64 start = g_get_monotonic_time ();
  print_dag (printer, trace, is_done);
  printer->print_time += g_get_monotonic_time () - start;

  g_autofree char *end = is_done ? ds_describe_end (trace) : NULL;
  if (end)
    {
      fflush (stdout);
      fprintf (stderr, "%s:%" G_GUINT64_FORMAT ": run %u: %s\n",
               ds_document_get_name (input->document), MAX (entry->line, 1), entry->run + 1, end);
    }
  return TRUE;
}

int
ds_command_show (int argc, char **argv)
{
  g_autoptr (DsInput) input = ds_input_new ();
  g_autoptr (GError) error = NULL;
  input->step_help = "How many steps to take first (default 0)";
  /* One more shows whether the chosen step is the last. */
  input->steps_ahead = 1;
  if (!ds_input_parse (input, "FILE", "Print each run's DAG as a dump.", NULL, argc, argv, &error)
      || !(input->step > 0 ? ds_input_open : ds_input_index) (input, &error))
    return ds_command_fail (error);
  Printer printer = { .position = input->step };
  return ds_input_for_each (input, input->step > 0 ? DS_DETAIL_STEPS : DS_DETAIL_INITIAL,
                            print_pass, &printer);
}

/* The document reads and combines in one call, so timing them apart means combining here. */
static gboolean
time_pass (DsInput *input, const DsPassEntry *entry, DsTrace *first, gpointer data, GError **error)
{
  Printer *printer = data;
  g_autoptr (DsTrace) trace =
      entry->needs_combining ? ds_trace_new (ds_trace_get_info (first), ds_trace_get_dag (first, 0))
                             : NULL;
  gint64 start = g_get_monotonic_time ();
  if (trace)
    ds_combine_until (trace, input->options.catalogue, G_MAXUINT, NULL);
  else
    trace = ds_document_get_pass_trace (input->document, entry->id, DS_DETAIL_STEPS, NULL, error);
  printer->combine_time += g_get_monotonic_time () - start;
  return trace && print_pass (input, entry, trace, printer, error);
}

int
ds_command_combine (int argc, char **argv)
{
  gboolean timed = FALSE;
  const GOptionEntry entries[] = {
    { "time", 0, 0, G_OPTION_ARG_NONE, &timed,
      "Say how long reading, combining and printing took" },
    G_OPTION_ENTRY_NULL,
  };
  gint64 start = g_get_monotonic_time ();
  g_autoptr (DsInput) input = ds_input_new ();
  g_autoptr (GError) error = NULL;
  if (!ds_input_parse (input, "FILE", "Print each run's DAG after its last step.", entries, argc,
                       argv, &error)
      || !ds_input_open (input, &error))
    return ds_command_fail (error);
  Printer printer = { .position = G_MAXUINT };
  if (!timed)
    return ds_input_for_each (input, DS_DETAIL_STEPS, print_pass, &printer);

  /* The first call reads the rule files, which counts as reading. */
  ds_catalogue_get_size (input->options.catalogue);
  int status = ds_input_for_each (input, DS_DETAIL_INITIAL, time_pass, &printer);
  gint64 read_time = g_get_monotonic_time () - start - printer.combine_time - printer.print_time;
  fflush (stdout);
  fprintf (stderr, "read %.2f ms, combine %.2f ms, print %.2f ms\n", (double) read_time / 1000,
           (double) printer.combine_time / 1000, (double) printer.print_time / 1000);
  return status;
}
