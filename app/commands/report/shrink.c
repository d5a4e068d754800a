#include "app/commands/report/shrink.h"

#include "config.h"
#include "core/base/error.h"
#include "core/base/guardian.h"
#include "core/base/process.h"
#include "core/read/llvm/recorder.h"

GBytes *
ds_shrink_get_module (const DsInput *input, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  if (input->options.llc_flags)
    g_strv_builder_addv (builder, (const char **) input->options.llc_flags);
  g_strv_builder_add (builder, "-ds-print-module");
  g_auto (GStrv) flags = g_strv_builder_end (builder);
  DsOptions options = input->options;
  options.llc_flags = (const char *const *) flags;
  return ds_llvm_assemble (ds_document_get_name (input->document),
                           ds_document_get_code (input->document), &options, NULL, NULL, error);
}

static char *
find_reducer (GError **error)
{
  char *path = g_find_program_in_path ("llvm-reduce-" DS_LLVM_VERSION);
  path = path ? path : g_find_program_in_path ("llvm-reduce");
  if (!path)
    g_set_error (error, DS_ERROR, DS_ERROR_UNAVAILABLE,
                 "there is no llvm-reduce; install llvm-" DS_LLVM_VERSION);
  return path;
}

/* Adds @prefix and @value as one argument, unless @value is NULL. */
static void
add_joined (GStrvBuilder *builder, const char *prefix, const char *value)
{
  g_autofree char *argument = g_strconcat (prefix, value, NULL);
  if (value)
    g_strv_builder_add (builder, argument);
}

/* Z3 is slow, and needed only if tests alone do not find the fault. */
static gboolean
is_found_quickly (const DsFault *fault)
{
  g_autoptr (DsCheck) check =
      ds_check_step (fault->trace, fault->step, &(DsCheckOptions){ .quick = TRUE });
  return check->verdict == DS_VERDICT_REFUTED;
}

static void
add_test (GStrvBuilder *builder, const DsFault *fault, const DsOptions *options,
          const DsCheckOptions *checking)
{
  const DsTraceInfo *info = ds_trace_get_info (fault->trace);
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];
  g_strv_builder_add_many (builder, "--test-arg=report", "--test-arg=--find", NULL);
  add_joined (builder, "--test-arg=--run=", ds_title_get_function (info->title));
  add_joined (builder, "--test-arg=--origin=", ds_fault_get_origin (fault));
  add_joined (builder, "--test-arg=--cpu=", options->cpu);
  add_joined (builder, "--test-arg=--features=", options->features);
  add_joined (builder, "--test-arg=--recorder=", options->recorder);
  for (const char *const *flag = options->llc_flags; flag && *flag; flag++)
    add_joined (builder, "--test-arg=--llc=", *flag);
  add_joined (builder, "--test-arg=--time-limit=",
              g_ascii_dtostr (seconds, sizeof seconds, checking->time_limit / 1000.0));
  if (is_found_quickly (fault))
    g_strv_builder_add (builder, "--test-arg=--quick");
}

/* llvm-reduce writes each smaller module as it finds it, so one that is stopped leaves its best. */
static gboolean
run_reducer (const char *const *argv, double seconds, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (DsProcess) process = ds_process_start (
      &(DsLaunch){ .argv = argv, .title = "llvm-reduce", .time_limit = seconds }, error);
  g_autoptr (GBytes) output = process ? ds_process_finish (process, NULL, &failure) : NULL;
  if (!process || (!failure && ds_process_get_status (process) == 0))
    return process != NULL;
  if (failure)
    return ds_fail (error, "llvm-reduce was stopped after %g s; --reduce-limit gives it longer",
                    seconds);
  return ds_fail (error, "llvm-reduce failed with status %d", ds_process_get_status (process));
}

GBytes *
ds_shrink (GBytes *module, const DsFault *fault, const DsOptions *options,
           const DsCheckOptions *checking, double seconds, GError **error)
{
  g_autofree char *reducer = find_reducer (error);
  g_autofree char *program = reducer ? g_file_read_link ("/proc/self/exe", error) : NULL;
  g_autoptr (DsTemporaryFolder) folder = program ? ds_temporary_folder_new (error) : NULL;
  if (!folder)
    return NULL;
  g_autofree char *whole = g_build_filename (folder, "whole.ll", NULL);
  g_autofree char *small = g_build_filename (folder, "small.ll", NULL);
  if (!g_file_set_contents (whole, g_bytes_get_data (module, NULL),
                            (gssize) g_bytes_get_size (module), error))
    return NULL;

  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_strv_builder_add (builder, "env");
  add_joined (builder, "TMPDIR=", folder);
  g_strv_builder_add_many (builder, reducer, whole, "-o", small, "--test", program, NULL);
  g_strv_builder_add (builder, "--skip-verify-interesting-after-counting-chunks");
  add_test (builder, fault, options, checking);
  g_auto (GStrv) argv = g_strv_builder_end (builder);
  run_reducer ((const char *const *) argv, seconds, error);
  g_autoptr (GFile) file = g_file_new_for_path (small);
  return g_file_load_bytes (file, NULL, NULL, NULL);
}
