/* dagscope verify: checks each step, or each DAG against that of another file. */
#include <stdio.h>

#include "app/command.h"
#include "app/input.h"
#include "app/commands/verify/report.h"
#include "core/base/error.h"
#include "core/base/output.h"
#include "core/dag/dump.h"

#define MAX_SECONDS 3600

typedef struct
{
  gboolean json;
  gboolean reduces;
  char *against_path;
  char *output;
  double seconds;
  DsCheckOptions options;

  DsDocument *against;
  DsVerifier *jobs;
  guint n_runs;
  guint counts[DS_VERDICT_UNKNOWN + 1];
  GString *first_fault; /* Where it is, or empty. */
  GError *error;        /* From writing the reduced DAGs. */
} Verifier;

static void
clear_verifier (Verifier *self)
{
  g_free (self->against_path);
  g_free (self->output);
  g_clear_pointer (&self->against, ds_document_unref);
  g_string_free (self->first_fault, TRUE);
  g_clear_error (&self->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Verifier, clear_verifier)

static void
write_reduced (Verifier *self, GString *out, const char *side, const DsDag *dag)
{
  g_autofree char *dump = ds_dump_to_string (dag);
  g_autofree char *path = self->output ? g_strdup_printf ("%s.%s.dag", self->output, side) : NULL;
  g_string_append_printf (out, "\n%c%s:\n%s", g_ascii_toupper (side[0]), side + 1, dump);
  if (path && !self->error)
    ds_output_write (path, dump, -1, &self->error);
}

static void
append_reduced (Verifier *self, GString *out, const DsCheckedRun *run, guint step)
{
  DsTraceInfo info = *ds_trace_get_info (run->trace);
  info.replayed &= !run->against;
  g_autoptr (DsDag) before = NULL;
  g_autoptr (DsDag) after = NULL;
  g_autoptr (DsDag) small_before = NULL;
  g_autoptr (DsDag) small_after = NULL;
  ds_checked_run_get_dags (run, step, &before, &after);
  ds_check_reduce (before, after, &info, &self->options, &small_before, &small_after);
  info.replayed = FALSE;
  g_autoptr (DsCheck) check = ds_check_dags (small_before, small_after, &info, &self->options);
  g_string_append_printf (out, "%s is wrong on %s. Reduced:\n", self->first_fault->str,
                          ds_target_get_name (info.target));
  write_reduced (self, out, "before", small_before);
  write_reduced (self, out, "after", small_after);
  if (!check->counterexample)
    return;
  g_string_append_printf (out, "\nCounterexample: %s\n", check->reason);
  ds_counterexample_append (out, check->counterexample, small_before, small_after, "  # ");
}

static void
report_run (const DsCheckedRun *run, gpointer data)
{
  Verifier *self = data;
  g_autoptr (GString) out = g_string_new (self->json && self->n_runs++ > 0 ? ",\n" : "");
  if (self->json)
    ds_report_append_json (out, run);
  else if (!self->reduces)
    ds_report_append_text (out, run);
  for (guint step = 0; step < run->n_steps; step++)
    if (self->counts[run->checks[step]->verdict]++ == 0
        && run->checks[step]->verdict == DS_VERDICT_REFUTED)
      {
        ds_report_append_place (self->first_fault, run, step);
        if (self->reduces)
          append_reduced (self, out, run, step);
      }
  fputs (out->str, stdout);
  /* The rest has no part in the report. */
  if (self->reduces && self->first_fault->len > 0)
    g_cancellable_cancel (self->options.cancellable);
}

static gboolean
add_run (DsInput *input, const DsPassEntry *entry, DsTrace *trace, gpointer data, GError **error)
{
  Verifier *self = data;
  guint index = entry->run;
  g_autoptr (DsTrace) other =
      self->against ? ds_document_get_trace (self->against, index, DS_DETAIL_INITIAL, NULL, error)
                    : NULL;
  if (self->against && !other)
    return FALSE;
  if (!g_cancellable_is_cancelled (self->options.cancellable))
    ds_verifier_add (self->jobs, index, trace, other ? ds_trace_get_dag (other, 0) : NULL);
  return TRUE;
}

static gboolean
refuse_usage (GError **error, const char *message)
{
  g_set_error (error, DS_ERROR, DS_ERROR_USAGE, "dagscope verify: %s", message);
  return FALSE;
}

static gboolean
check_usage (Verifier *self, const DsInput *input, GError **error)
{
  if (self->json && self->reduces)
    return refuse_usage (error, "--reduce writes dumps, so it does not go with --json");
  if (self->output && !self->reduces)
    return refuse_usage (error, "-o is for --reduce");
  if (!(self->seconds >= 0.001 && self->seconds <= MAX_SECONDS))
    return refuse_usage (error,
                         "--time-limit takes from 0.001 to " G_STRINGIFY (MAX_SECONDS) " seconds");
  if (g_strcmp0 (self->against_path, "-") == 0 && strcmp (input->arguments[0], "-") == 0)
    return refuse_usage (error, "only one of the two files can be standard input");
  self->options.time_limit = (guint) (1000 * self->seconds);
  return TRUE;
}

static gboolean
open_against (Verifier *self, const DsInput *input, GError **error)
{
  if (!self->against_path)
    return TRUE;
  self->against = ds_document_new_for_path (self->against_path, &input->options);
  if (!ds_document_index (self->against, NULL, error))
    return FALSE;
  guint wanted = ds_document_get_n_runs (input->document);
  guint found = ds_document_get_n_runs (self->against);
  return found == wanted
         || ds_fail (error, "%s: it has %u %s, and %s has %u", ds_document_get_name (self->against),
                     found, found == 1 ? "DAG" : "DAGs", ds_document_get_name (input->document),
                     wanted);
}

static void
print_summary (const Verifier *self)
{
  const guint *counts = self->counts;
  guint total = counts[DS_VERDICT_PROVED] + counts[DS_VERDICT_TESTED] + counts[DS_VERDICT_REFUTED]
                + counts[DS_VERDICT_UNKNOWN];
  printf ("%u %s%s: %u proved, %u tested, %u refuted, %u unknown.\n", total,
          self->against ? "pair" : "step", total == 1 ? "" : "s", counts[DS_VERDICT_PROVED],
          counts[DS_VERDICT_TESTED], counts[DS_VERDICT_REFUTED], counts[DS_VERDICT_UNKNOWN]);
  if (self->first_fault->len > 0)
    printf ("First wrong: %s. --reduce shrinks it for a bug report.\n", self->first_fault->str);
  else if (self->reduces)
    printf ("There is nothing to reduce.\n");
}

int
ds_command_verify (int argc, char **argv)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_auto (Verifier) self = { .seconds = DS_CHECK_DEFAULT_TIME_LIMIT / 1000.0,
                             .options.cancellable = cancellable,
                             .first_fault = g_string_new (NULL) };
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &self.json, "Print the verdicts as JSON" },
    { "against", 0, 0, G_OPTION_ARG_FILENAME, &self.against_path,
      "Compare each DAG with the one at the same place in OTHER", "OTHER" },
    { "reduce", 0, 0, G_OPTION_ARG_NONE, &self.reduces,
      "Print the smallest pair of DAGs that shows the first fault" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self.output,
      "Also write that pair to NAME.before.dag and NAME.after.dag", "NAME" },
    { "time-limit", 0, 0, G_OPTION_ARG_DOUBLE, &self.seconds,
      "How long Z3 may try each step (default 2)", "SECONDS" },
    { "quick", 0, 0, G_OPTION_ARG_NONE, &self.options.quick, "Only test, without Z3" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (DsInput) input = ds_input_new ();
  g_autoptr (GError) error = NULL;
  if (!ds_input_parse (input, "FILE", "Check that each step keeps the meaning of its DAG.", entries,
                       argc, argv, &error)
      || !check_usage (&self, input, &error) || !ds_input_open (input, &error)
      || !open_against (&self, input, &error))
    return ds_command_fail (error);
  if (!ds_check_has_solver () && !self.options.quick)
    fputs ("This dagscope was built without Z3 (-Dz3=disabled), so it tests most steps and cannot "
           "prove them.\n",
           stderr);

  fputs (self.json ? "{\"format\": 1, \"runs\": [\n" : "", stdout);
  self.jobs = ds_verifier_new (&self.options, input->passes->len, report_run, &self);
  int status =
      ds_input_for_each (input, self.against ? DS_DETAIL_INITIAL : DS_DETAIL_STEPS, add_run, &self);
  ds_verifier_finish (self.jobs);
  if (self.json)
    fputs ("\n]}\n", stdout);
  else if (!self.reduces || self.first_fault->len == 0)
    print_summary (&self);
  if (self.error)
    return ds_command_fail (self.error);
  return self.first_fault->len > 0 ? DS_EXIT_REFUTED : status;
}
