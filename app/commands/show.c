/* dagscope show and dagscope combine: each run's DAG as a dump. */
#include <stdio.h>

#include "app/command.h"
#include "app/input.h"
#include "core/combine/combiner.h"
#include "core/dag/dump.h"
#include "core/explain/describe.h"

typedef struct
{
  gboolean any_printed;
  guint64 position; /* Past a run's last step, it means that step. */
  gint64 combine_time;
  gint64 print_time;
} Printer;

/* LLVM's heading for the DAG, so that reading it again gives the same title and level. */
static const char *
get_phase (const DsRun *run, const DsTraceInfo *info, gboolean is_combined)
{
  static const char *const results[][2] = {
    { "Type-legalized", "Optimized type-legalized" },
    { "Vector/type-legalized", "Optimized vector-legalized" },
    { "Vector-legalized", "Optimized vector-legalized" },
  };
  if (info->level == DS_LEVEL_LATE)
    return is_combined ? "Optimized legalized" : "Legalized";
  for (guint i = 0; i < G_N_ELEMENTS (results); i++)
    if (strcmp (run->phase, results[i][0]) == 0)
      return results[i][is_combined != FALSE];
  return is_combined ? "Optimized lowered" : "Initial";
}

static void
print_dag (Printer *printer, const DsRun *run, const DsTrace *trace)
{
  guint n_steps = ds_trace_get_n_steps (trace);
  guint position = MIN (printer->position, n_steps);
  g_autoptr (DsDag) dag = position > 0 ? ds_trace_get_dag (trace, position) : NULL;
  g_autoptr (GString) out = g_string_new (printer->any_printed ? "\n" : "");
  const char *phase =
      get_phase (run, ds_trace_get_info (trace), printer->position > 0 && position == n_steps);
  g_string_append_printf (out, "%s selection DAG: %s '%s'\n", phase,
                          *run->block ? run->block : "%bb.0", run->title);
  ds_dump_append (out, dag ? dag : ds_trace_get_initial (trace));
  fwrite (out->str, 1, out->len, stdout);
  printer->any_printed = TRUE;
}

static gboolean
print_run (DsInput *input, guint index, DsTrace *trace, gpointer data, GError **error)
{
  Printer *printer = data;
  DsRun run = ds_document_get_run (input->document, index);
  gint64 start = g_get_monotonic_time ();
  print_dag (printer, &run, trace);
  printer->print_time += g_get_monotonic_time () - start;

  g_autofree char *end = printer->position > 0 && printer->position >= ds_trace_get_n_steps (trace)
                             ? ds_describe_end (trace)
                             : NULL;
  if (end)
    {
      fflush (stdout);
      fprintf (stderr, "%s:%" G_GUINT64_FORMAT ": run %u: %s\n",
               ds_document_get_name (input->document), MAX (run.line, 1), index + 1, end);
    }
  return TRUE;
}

/* Among many runs, a step that some lack is no mistake. */
static gboolean
print_only_run (DsInput *input, guint index, DsTrace *trace, gpointer data, GError **error)
{
  const Printer *printer = data;
  g_autofree char *step = g_strdup_printf ("%" G_GUINT64_FORMAT, printer->position);
  guint position = 0;
  return ds_input_parse_step (step, trace, &position, error)
         && print_run (input, index, trace, data, error);
}

int
ds_command_show (int argc, char **argv)
{
  g_autofree char *step = NULL;
  const GOptionEntry entries[] = {
    { "step", 0, 0, G_OPTION_ARG_STRING, &step, "How many steps to take first (default 0)",
      "N|last" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (DsInput) input = ds_input_new ();
  g_autoptr (GError) error = NULL;
  if (!ds_input_parse (input, "FILE", "Print each run's DAG as a dump.", entries, argc, argv,
                       &error))
    return ds_command_fail (error);
  gboolean is_last = g_strcmp0 (step, "last") == 0;
  Printer printer = { .position = is_last ? G_MAXUINT64 : 0 };
  if (step && !is_last
      && !g_ascii_string_to_unsigned (step, 10, 0, G_MAXUINT64, &printer.position, NULL))
    {
      fprintf (stderr, "%s: --step takes a number or 'last', not '%s'\n", g_get_prgname (), step);
      return DS_EXIT_BAD_INPUT;
    }
  if (!(printer.position > 0 ? ds_input_open : ds_input_index) (input, &error))
    return ds_command_fail (error);
  return ds_input_for_each (input, printer.position > 0 ? DS_DETAIL_STEPS : DS_DETAIL_INITIAL,
                            input->runs->len == 1 && !is_last ? print_only_run : print_run,
                            &printer);
}

/* The document reads and combines in one call, so timing them apart means combining here. The copy
 * stands for the DAG that the reader hands to the combiner there. */
static gboolean
time_run (DsInput *input, guint index, DsTrace *first, gpointer data, GError **error)
{
  Printer *printer = data;
  DsDag *dag = ds_document_get_run (input->document, index).needs_combining
                   ? ds_dag_copy (ds_trace_get_initial (first))
                   : NULL;
  gint64 start = g_get_monotonic_time ();
  g_autoptr (DsTrace) trace =
      dag ? ds_combine_until (dag, ds_trace_get_info (first), input->options.catalogue, G_MAXUINT,
                              NULL)
          : ds_document_get_trace (input->document, index, DS_DETAIL_STEPS, NULL, error);
  printer->combine_time += g_get_monotonic_time () - start;
  return trace && print_run (input, index, trace, printer, error);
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
  Printer printer = { .position = G_MAXUINT64 };
  if (!timed)
    return ds_input_for_each (input, DS_DETAIL_STEPS, print_run, &printer);

  int status = ds_input_for_each (input, DS_DETAIL_INITIAL, time_run, &printer);
  gint64 read_time = g_get_monotonic_time () - start - printer.combine_time - printer.print_time;
  fflush (stdout);
  fprintf (stderr, "read %.2f ms, combine %.2f ms, print %.2f ms\n", (double) read_time / 1000,
           (double) printer.combine_time / 1000, (double) printer.print_time / 1000);
  return status;
}
