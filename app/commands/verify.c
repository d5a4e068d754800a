/* dagscope verify: checks each step, or each DAG against that of another file. */
#include <stdio.h>

#include "app/command.h"
#include "app/input.h"
#include "app/commands/verify/report.h"
#include "core/base/error.h"
#include "core/base/output.h"
#include "core/check/survey.h"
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
  DsJobQueue *jobs;
  JsonObject *run; /* It waits for the passes that follow it. Or NULL. */
  guint n_printed;
  DsTally tally;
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
append_reduced (Verifier *self, GString *out, const DsCheckedPass *pass, guint step)
{
  const DsTraceInfo *info = ds_trace_get_info (pass->trace);
  g_autoptr (DsDag) before = NULL;
  g_autoptr (DsDag) after = NULL;
  g_autoptr (DsDag) small_before = NULL;
  g_autoptr (DsDag) small_after = NULL;
  ds_checked_pass_get_dags (pass, step, &before, &after);
  ds_check_reduce (before, after, info, &self->options, &small_before, &small_after);
  g_autoptr (DsCheck) check = ds_check_dags (small_before, small_after, info, &self->options);
  g_string_append_printf (out, "%s is wrong on %s. Reduced:\n", self->first_fault->str,
                          ds_target_get_name (info->target));
  write_reduced (self, out, "before", small_before);
  write_reduced (self, out, "after", small_after);
  if (!check->counterexample)
    return;
  g_string_append_printf (out, "\nCounterexample: %s\n", check->reason);
  ds_counterexample_append (out, check->counterexample, small_before, small_after, "  # ");
}

static void
print_run (Verifier *self)
{
  if (!self->run)
    return;
  g_autoptr (JsonNode) node = json_node_new (JSON_NODE_OBJECT);
  json_node_take_object (node, g_steal_pointer (&self->run));
  g_autofree char *text = json_to_string (node, FALSE);
  printf ("%s%s", self->n_printed++ > 0 ? ",\n" : "", text);
}

static void
add_json (Verifier *self, const DsCheckedPass *pass)
{
  JsonObject *object = ds_report_describe (pass);
  if (self->run && json_object_get_int_member (self->run, "run") == pass->run + 1)
    {
      json_array_add_object_element (json_object_get_array_member (self->run, "then"), object);
      return;
    }
  print_run (self);
  json_object_set_array_member (self->run = object, "then", json_array_new ());
}

static void
report_pass (const DsCheckedPass *pass, gpointer data)
{
  Verifier *self = data;
  g_autoptr (GString) out = g_string_new (NULL);
  if (self->json)
    add_json (self, pass);
  else if (!self->reduces)
    ds_report_append_text (out, pass);
  ds_tally_add (&self->tally, pass);
  for (guint step = 0; step < pass->n_steps && self->first_fault->len == 0; step++)
    if (pass->checks[step]->verdict == DS_VERDICT_REFUTED)
      {
        ds_report_append_place (self->first_fault, pass, step);
        if (self->reduces)
          append_reduced (self, out, pass, step);
      }
  fputs (out->str, stdout);
  /* The rest has no part in the report. */
  if (self->reduces && self->first_fault->len > 0)
    g_cancellable_cancel (self->options.cancellable);
}

/* Returns: (transfer full) (nullable): "X86" if @dag has an X86ISD node. */
static char *
find_family (const DsDag *dag)
{
  DS_FOR_EACH_NODE (node, dag)
    if (strstr (node->form->name, "ISD::"))
      return g_strndup (node->form->name, strstr (node->form->name, "ISD::") - node->form->name);
  return NULL;
}

/* Returns: (transfer full): the first DAG of @trace. A pair is no step of LLVM's, and shares no
 * facts but those of its target. */
static DsTrace *
start_pair (const DsInput *input, const DsTrace *trace)
{
  DsTraceInfo info = *ds_trace_get_info (trace);
  DsArchitecture architecture = ds_facts_get_architecture (info.facts, info.target);
  g_autofree char *family = find_family (ds_trace_get_initial (trace));
  g_autoptr (DsFacts) facts = ds_facts_new_hidden ();
  ds_facts_reveal (facts, DS_FACTS_OF_FUNCTION);
  if (input->options.target
      || (ds_document_get_kind (input->document) != DS_INPUT_DUMPS
          && ds_facts_know (info.facts, DS_FACTS_OF_TARGET)))
    ds_facts_set_architecture (facts, &architecture);
  else if (info.facts || family)
    ds_facts_state (facts, "family\t%s", info.facts ? architecture.family : family);
  info.engine = DS_ENGINE_DAGSCOPE;
  info.facts = facts;
  return ds_trace_new (&info, ds_trace_get_dag (trace, 0));
}

/* LLVM may split a function's blocks before it builds their DAGs, so sources pair by function.
 * Returns: the run of the other input that stands for @entry, or -1 if the blocks do not pair. */
static int
find_partner (const Verifier *self, const DsInput *input, const DsPassEntry *entry)
{
  guint n_runs = ds_document_get_n_runs (input->document);
  if (n_runs == ds_document_get_n_runs (self->against))
    return (int) entry->run;
  g_autoptr (GArray) own = ds_document_find_runs (input->document, entry->function, NULL);
  g_autoptr (GArray) theirs = ds_document_find_runs (self->against, entry->function, NULL);
  for (guint i = 0; own && theirs && own->len == theirs->len && i < own->len; i++)
    if (g_array_index (own, guint, i) == entry->run)
      return (int) g_array_index (theirs, guint, i);
  return -1;
}

static gboolean
add_pair (Verifier *self, const DsInput *input, const DsPassEntry *entry, const DsTrace *trace,
          GError **error)
{
  g_autoptr (DsTrace) start = start_pair (input, trace);
  int run = find_partner (self, input, entry);
  DsPassId id;
  if (run < 0 || !ds_document_find_pass (self->against, (guint) run, entry->pass, &id))
    {
      ds_job_queue_add_pair (self->jobs, entry->run, start, NULL);
      return TRUE;
    }
  g_autoptr (DsTrace) other =
      ds_document_get_pass_trace (self->against, id, DS_DETAIL_INITIAL, NULL, error);
  if (other)
    ds_job_queue_add_pair (self->jobs, entry->run, start, ds_trace_get_dag (other, 0));
  return other != NULL;
}

static gboolean
add_pass (DsInput *input, const DsPassEntry *entry, DsTrace *trace, gpointer data, GError **error)
{
  Verifier *self = data;
  if (g_cancellable_is_cancelled (self->options.cancellable))
    return TRUE;
  if (self->against)
    return add_pair (self, input, entry, trace, error);
  ds_job_queue_add (self->jobs, entry->run, trace);
  return TRUE;
}

static gboolean
check_usage (Verifier *self, const DsInput *input, GError **error)
{
  if (self->json && self->reduces)
    return ds_fail_usage (error, "--reduce writes dumps, so it does not go with --json");
  if (self->output && !self->reduces)
    return ds_fail_usage (error, "-o is for --reduce");
  if (!(self->seconds >= 0.001 && self->seconds <= MAX_SECONDS))
    return ds_fail_usage (error,
                          "--time-limit takes from 0.001 to " G_STRINGIFY (MAX_SECONDS) " seconds");
  if (g_strcmp0 (self->against_path, "-") == 0 && strcmp (input->arguments[0], "-") == 0)
    return ds_fail_usage (error, "only one of the two files can be standard input");
  self->options.time_limit = (guint) (1000 * self->seconds);
  return TRUE;
}

static gboolean
open_against (Verifier *self, DsInput *input, GError **error)
{
  if (!self->against_path)
    return TRUE;
  if (!(self->against = ds_input_open_other (input, self->against_path, error)))
    return FALSE;
  guint wanted = ds_document_get_n_runs (input->document);
  guint found = ds_document_get_n_runs (self->against);
  return found == wanted || ds_document_get_kind (input->document) == DS_INPUT_SOURCE
         || ds_fail (error, "%s: it has %u %s, and %s has %u", ds_document_get_name (self->against),
                     found, found == 1 ? "DAG" : "DAGs", ds_document_get_name (input->document),
                     wanted);
}

static void
print_summary (const Verifier *self, const DsInput *input)
{
  g_autoptr (GString) out = g_string_new (NULL);
  ds_tally_append (out, &self->tally, !input->has_pass);
  fputs (out->str, stdout);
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
      || !check_usage (&self, input, &error))
    return ds_command_fail (error);
  input->all_passes = !self.against_path;
  if (!ds_input_open (input, &error) || !open_against (&self, input, &error))
    return ds_command_fail (error);
  g_autoptr (DsSurvey) survey = ds_survey_new (input->document);
  self.options.survey = survey;
  if (!ds_check_has_solver () && !self.options.quick)
    fputs ("This dagscope was built without Z3 (-Dz3=disabled), so it tests most steps and cannot "
           "prove them.\n",
           stderr);

  fputs (self.json ? "{\"format\": 1, \"runs\": [\n" : "", stdout);
  self.jobs = ds_job_queue_new (&self.options, input->passes->len, report_pass, &self);
  int status = ds_input_for_each (input, self.against ? DS_DETAIL_INITIAL : DS_DETAIL_STEPS,
                                  add_pass, &self);
  ds_job_queue_finish (self.jobs);
  print_run (&self);
  if (self.json)
    fputs ("\n]}\n", stdout);
  else if (!self.reduces || self.first_fault->len == 0)
    print_summary (&self, input);
  if (self.error)
    return ds_command_fail (self.error);
  return self.first_fault->len > 0 ? DS_EXIT_REFUTED : status;
}
