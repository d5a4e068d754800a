#include "app/commands/bisect/tester.h"

#include <stdio.h>

#include "core/base/error.h"
#include "core/base/process.h"
#include "core/read/llvm/recorder.h"

#define MAX_REMARKS 2000

void
ds_tester_clear (DsTester *self)
{
  g_clear_pointer (&self->code, g_bytes_unref);
  g_clear_pointer (&self->folder, ds_temporary_folder_free);
  g_clear_pointer (&self->results, g_hash_table_unref);
  g_clear_error (&self->refusal);
  g_clear_error (&self->error);
  g_free (self->remarks);
}

static void
note_failure (DsTester *self, DsProcess *test, gboolean timed_out)
{
  g_autofree char *said = ds_process_get_remarks (test);
  g_autofree char *start = g_utf8_make_valid (said, MIN (strlen (said), MAX_REMARKS));
  int status = timed_out ? 0 : ds_process_get_status (test);
  g_autofree char *ending = timed_out
                                ? g_strdup_printf ("ran past its limit of %g s", self->time_limit)
                            : status < 0 ? g_strdup_printf ("was ended by signal %d", -status)
                                         : g_strdup_printf ("exited with %d", status);
  g_free (self->remarks);
  self->remarks =
      g_strdup_printf ("The test %s%s%s", ending, *g_strstrip (start) ? ":\n" : ".", start);
}

/* A test that does not end has failed: wrong code often loops. */
static DsTrialResult
run_test (DsTester *self, GBytes *assembly)
{
  if (!self->folder && !(self->folder = ds_temporary_folder_new (&self->error)))
    return DS_TRIAL_ABORTS;
  g_autofree char *path = g_build_filename (self->folder, "code.s", NULL);
  gsize length = 0;
  const char *text = g_bytes_get_data (assembly, &length);
  if (!g_file_set_contents (path, text ? text : "", (gssize) length, &self->error))
    return DS_TRIAL_ABORTS;

  const char *argv[] = { "sh", "-c", self->command, "sh", path, NULL };
  DsLaunch launch = { .argv = argv, .title = "the test", .time_limit = self->time_limit };
  g_autoptr (DsProcess) test = ds_process_start (&launch, &self->error);
  if (!test)
    return DS_TRIAL_ABORTS;
  self->n_tests++;
  /* Its output is dropped as it comes, since a wrong program may print without end. */
  char dropped[4096];
  g_autoptr (GError) failure = NULL;
  while (ds_process_read (test, dropped, sizeof dropped, NULL, &failure) > 0)
    ;
  g_autoptr (GBytes) rest = failure ? NULL : ds_process_finish (test, NULL, &failure);
  if (failure && !g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    {
      self->error = g_steal_pointer (&failure);
      return DS_TRIAL_ABORTS;
    }
  if (!failure && ds_process_get_status (test) == 0)
    return DS_TRIAL_PASSES;
  note_failure (self, test, failure != NULL);
  return DS_TRIAL_FAILS;
}

/* Many cut-offs give the same assembly, which is tested once. */
static DsTrialResult
judge (DsTester *self, const DsOptions *options)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (GBytes) assembly =
      ds_llvm_assemble (self->name, self->code, options, NULL, NULL, &failure);
  if (!assembly)
    {
      gboolean is_llvms = g_error_matches (failure, DS_ERROR, DS_ERROR_INPUT);
      g_clear_error (&self->refusal);
      *(is_llvms ? &self->refusal : &self->error) = g_steal_pointer (&failure);
      return is_llvms ? DS_TRIAL_UNTESTABLE : DS_TRIAL_ABORTS;
    }
  if (!self->results)
    self->results = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  char *checksum = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, assembly);
  gpointer known = NULL;
  DsTrialResult result = g_hash_table_lookup_extended (self->results, checksum, NULL, &known)
                             ? GPOINTER_TO_UINT (known)
                             : run_test (self, assembly);
  g_hash_table_insert (self->results, checksum, GUINT_TO_POINTER (result));
  return result;
}

static DsTrialResult
try_options (DsTester *self, const DsOptions *options, const char *title)
{
  static const char *const words[] = { [DS_TRIAL_PASSES] = "passes",
                                       [DS_TRIAL_FAILS] = "fails",
                                       [DS_TRIAL_UNTESTABLE] = "LLVM cannot compile" };
  DsTrialResult result = judge (self, options);
  if (result != DS_TRIAL_ABORTS)
    fprintf (stderr, "%s: %s\n", title, words[result]);
  return result;
}

DsTrialResult
ds_tester_try_all (DsTester *self)
{
  return try_options (self, self->options, "With all combines");
}

DsTrialResult
ds_tester_try_cut_off (guint64 cut_off, gpointer data)
{
  DsTester *self = data;
  DsOptions options = *self->options;
  options.has_limit = TRUE;
  options.limit = cut_off;
  g_autofree char *title = cut_off == 0
                               ? g_strdup ("With no combines")
                               : g_strdup_printf ("Up to counter %" G_GUINT64_FORMAT, cut_off - 1);
  return try_options (self, &options, title);
}

DsTrialResult
ds_tester_try_without (DsTester *self, guint64 counter)
{
  g_autofree char *number = g_strdup_printf ("%" G_GUINT64_FORMAT, counter);
  g_autofree char *title = g_strconcat ("Without counter ", number, NULL);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  if (self->options->skips)
    g_strv_builder_addv (builder, (const char **) self->options->skips);
  g_strv_builder_add (builder, number);
  g_auto (GStrv) skips = g_strv_builder_end (builder);
  DsOptions options = *self->options;
  options.skips = (const char *const *) skips;
  return try_options (self, &options, title);
}
