#include "config.h"
#include "core/base/error.h"
#include "core/dag/dump.h"
#include "tests/ir/suites.h"

DsDocument *
open_code (const char *name, const char *text, const DsOptions *options, GError **error)
{
  g_autoptr (GBytes) code = g_bytes_new (text, strlen (text));
  DsDocument *document = ds_document_new_for_bytes (name, code, options);
  ds_document_index (document, NULL, error);
  return document;
}

DsDocument *
open_well (const char *name, const char *text, const DsOptions *options)
{
  g_autoptr (GError) error = NULL;
  DsDocument *document = open_code (name, text, options, &error);
  g_assert_no_error (error);
  return document;
}

DsDag *
get_first_dag (DsDocument *document, guint run)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (DsTrace) trace =
      ds_document_get_trace (document, run, DS_DETAIL_INITIAL, NULL, &error);
  g_assert_no_error (error);
  return ds_trace_get_dag (trace, 0);
}

DsTimeline *
get_timeline (DsDocument *document, guint block)
{
  g_autoptr (GError) error = NULL;
  DsTimeline *timeline = ds_document_get_timeline (document, block, DS_DETAIL_STEPS, NULL, &error);
  g_assert_no_error (error);
  return timeline;
}

char *
dump_runs (DsDocument *document)
{
  GString *out = g_string_new (NULL);
  for (guint i = 0; i < ds_document_get_n_runs (document); i++)
    {
      g_autoptr (DsDag) dag = get_first_dag (document, i);
      ds_dump_append (out, dag);
    }
  return g_string_free (out, FALSE);
}

static void
test_without_llvm (void)
{
  g_autoptr (GError) error = NULL;
  ds_document_unref (open_code ("f.c", "int f (void) { return 0; }", NULL, &error));
  g_assert_error (error, DS_ERROR, DS_ERROR_UNAVAILABLE);
  g_assert_nonnull (strstr (error->message, "-Dllvm=enabled"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  if (DS_HAVE_LLVM)
    {
      add_reading_tests ();
      add_recording_tests ();
      add_failure_tests ();
      add_lesson_tests ();
      add_native_tests ();
    }
  else
    g_test_add_func ("/without-llvm", test_without_llvm);
  return g_test_run ();
}
