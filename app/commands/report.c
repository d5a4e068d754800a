/* dagscope report: turns a refuted step into a folder for LLVM's tracker. */
#include <stdio.h>

#include "app/command.h"
#include "app/commands/report/folder.h"
#include "app/commands/report/shrink.h"
#include "core/check/survey.h"

#define DEFAULT_REDUCE_SECONDS 600
#define MAX_CHECK_SECONDS 3600

typedef struct
{
  char *folder;
  char *origin;
  gboolean only_finds;
  double check_seconds;
  double reduce_seconds;
  DsCheckOptions checking;

  DsFault *fault;
  GBytes *module; /* In which @fault is, or NULL. */
} Reporter;

static void
clear_reporter (Reporter *self)
{
  g_free (self->folder);
  g_free (self->origin);
  g_clear_pointer (&self->checking.survey, ds_survey_unref);
  g_clear_pointer (&self->fault, ds_fault_free);
  g_clear_pointer (&self->module, g_bytes_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reporter, clear_reporter)

/* Takes @module, and the fault in it, if it has one like that which was found. */
static gboolean
adopt_module (Reporter *self, const DsInput *original, GBytes *module)
{
  DsOptions options = original->options;
  options.clang_flags = NULL;
  options.target = NULL;
  options.triple = NULL;
  options.function = ds_title_get_function (ds_trace_get_info (self->fault->trace)->title);
  g_autoptr (DsInput) input = ds_input_new ();
  input->all_passes = TRUE;
  g_autoptr (DsFault) fault =
      ds_input_adopt (input, ds_document_new_for_bytes ("reduced.ll", module, &options), NULL)
          ? ds_fault_find (input, ds_fault_get_origin (self->fault), &self->checking, NULL)
          : NULL;
  if (!fault)
    return FALSE;
  g_clear_pointer (&self->module, g_bytes_unref);
  ds_fault_free (self->fault);
  self->module = g_bytes_ref (module);
  self->fault = g_steal_pointer (&fault);
  return TRUE;
}

/* What goes wrong here costs the report only some of its brevity. */
static void
shrink (Reporter *self, const DsInput *input)
{
  g_autoptr (GError) trouble = NULL;
  g_autoptr (GBytes) whole = ds_shrink_get_module (input, &trouble);
  if (!whole || !adopt_module (self, input, whole))
    {
      fprintf (stderr, "The report has no IR: %s.\n",
               trouble ? trouble->message : "the step is not refuted when that is compiled again");
      return;
    }
  if (self->reduce_seconds == 0)
    return;
  fputs ("Shrinking the IR with llvm-reduce…\n", stderr);
  g_autoptr (GBytes) small = ds_shrink (whole, self->fault, &input->options, &self->checking,
                                        self->reduce_seconds, &trouble);
  gboolean shrank = small && adopt_module (self, input, small);
  if (trouble)
    fprintf (stderr, "The IR is %s: %s.\n", shrank ? "shrunk in part" : "not shrunk",
             trouble->message);
}

static gboolean
check_usage (Reporter *self, const DsInput *input, GError **error)
{
  if (!self->folder == !self->only_finds)
    return ds_fail_usage (error, "it needs either -o FOLDER or --find");
  if (input->options.engine != DS_ENGINE_LLVM || input->options.skips)
    return ds_fail_usage (error, "a report is about LLVM as it is, so it takes no --skip and no "
                                 "other engine");
  if (!(self->check_seconds >= 0.001 && self->check_seconds <= MAX_CHECK_SECONDS))
    return ds_fail_usage (error, "--time-limit takes from 0.001 to %d seconds", MAX_CHECK_SECONDS);
  if (!(self->reduce_seconds >= 0))
    return ds_fail_usage (error, "--reduce-limit must not be negative");
  self->checking.time_limit = (guint) (1000 * self->check_seconds);
  return self->only_finds || ds_report_folder_check (self->folder, error);
}

static gboolean
open_input (Reporter *self, DsInput *input, GError **error)
{
  input->all_passes = input->step_choice == DS_STEP_UNSAID;
  if (!ds_input_index (input, error))
    return FALSE;
  if (ds_document_get_run (input->document, 0).engine != DS_ENGINE_LLVM)
    return ds_fail_usage (error, "%s has no steps of LLVM's; give C, C++, IR or a log",
                          ds_document_get_name (input->document));
  self->checking.survey = ds_survey_new (input->document);
  return TRUE;
}

int
ds_command_report (int argc, char **argv)
{
  g_autoptr (DsInput) input = ds_input_new ();
  g_auto (Reporter) self = { .check_seconds = DS_CHECK_DEFAULT_TIME_LIMIT / 1000.0,
                             .reduce_seconds = DEFAULT_REDUCE_SECONDS };
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self.folder, "Write into this new folder",
      "FOLDER" },
    { "origin", 0, 0, G_OPTION_ARG_FILENAME, &self.origin,
      "Take a step that this function of LLVM's made", "FUNCTION" },
    { "find", 0, 0, G_OPTION_ARG_NONE, &self.only_finds,
      "Just name the step, and exit with 0 if there is one" },
    { "reduce-limit", 0, 0, G_OPTION_ARG_DOUBLE, &self.reduce_seconds,
      "How long llvm-reduce may take (default " G_STRINGIFY (
          DEFAULT_REDUCE_SECONDS) "); 0 leaves the IR whole",
      "SECONDS" },
    { "time-limit", 0, 0, G_OPTION_ARG_DOUBLE, &self.check_seconds,
      "How long Z3 may try each step (default 2)", "SECONDS" },
    { "quick", 0, 0, G_OPTION_ARG_NONE, &self.checking.quick, "Only test, without Z3" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GError) error = NULL;
  input->options.engine = DS_ENGINE_LLVM;
  input->step_help = "Take this step of its run, in place of the first that is refuted";
  if (!ds_input_parse (input, "FILE", "Turn a refuted step into a folder for LLVM's tracker.",
                       entries, argc, argv, &error)
      || !check_usage (&self, input, &error) || !open_input (&self, input, &error))
    return ds_command_fail (error);

  self.fault = ds_fault_find (input, self.origin, &self.checking, &error);
  if (error)
    return ds_command_fail (error);
  if (!self.fault)
    {
      puts ("No step is refuted, so there is nothing to report.");
      return DS_EXIT_NOT_FOUND;
    }
  printf ("%s is wrong.\n", self.fault->place);
  fflush (stdout);
  if (self.only_finds)
    return DS_EXIT_SUCCESS;
  if (ds_document_get_kind (input->document) == DS_INPUT_SOURCE)
    shrink (&self, input);
  else
    fputs ("The report has no IR, since the input has none.\n", stderr);
  if (!ds_report_folder_write (self.folder, self.fault, self.module, &input->options,
                               &self.checking, &error))
    return ds_command_fail (error);
  g_autofree char *text = g_build_filename (self.folder, "report.md", NULL);
  printf ("The report is %s.\n", text);
  return DS_EXIT_SUCCESS;
}
