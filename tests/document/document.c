/* Opening each kind of input, and making its traces. */
#include "core/document/document.h"

#include <unistd.h>

#include "config.h"
#include "core/base/error.h"
#include "core/document/cache.h"
#include "core/read/saved/json.h"
#include "tests/support/samples.h"

static DsDocument *
open_text (const char *name, const char *text, const DsOptions *options)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GError) error = NULL;
  DsDocument *document = ds_document_new_for_bytes (name, bytes, options);
  ds_document_index (document, NULL, &error);
  g_assert_no_error (error);
  return document;
}

static DsTrace *
get_trace (DsDocument *document, guint index)
{
  g_autoptr (GError) error = NULL;
  DsTrace *trace = ds_document_get_trace (document, index, DS_DETAIL_FULL, NULL, &error);
  g_assert_no_error (error);
  return trace;
}

static char *
repeat (const char *text, guint count)
{
  GString *out = g_string_new (NULL);
  for (guint i = 0; i < count; i++)
    g_string_append (out, text);
  return g_string_free (out, FALSE);
}

static void
test_dumps (void)
{
  g_autoptr (DsDocument) document =
      open_text ("a.dag", SAMPLE_BAD_DUMP SAMPLE_DUMP ("f:entry"), NULL);
  g_assert_cmpint (ds_document_get_kind (document), ==, DS_INPUT_DUMPS);
  g_assert_cmpuint (ds_document_get_n_runs (document), ==, 2);
  g_assert_cmpuint (ds_document_get_n_blocks (document), ==, 2);
  DsPassEntry run = ds_document_get_run (document, 1);
  g_assert_true (run.needs_combining);
  g_assert_cmpstr (run.title, ==, "f:entry");
  g_assert_cmpuint (run.line, ==, 6);

  g_autoptr (GError) error = NULL;
  g_assert_null (ds_document_get_trace (document, 0, DS_DETAIL_FULL, NULL, &error));
  g_assert_true (g_str_has_prefix (error->message, "a.dag:4: "));
  g_autoptr (DsTrace) bare = ds_document_get_trace (document, 1, DS_DETAIL_INITIAL, NULL, NULL);
  g_autoptr (DsTrace) full = get_trace (document, 1);
  g_assert_cmpuint (ds_trace_get_n_steps (bare), ==, 0);
  g_assert_cmpuint (ds_trace_get_n_steps (full), ==, 1);
}

static void
test_log (void)
{
  g_autoptr (DsDocument) document = open_text ("a.log", SAMPLE_LOG, NULL);
  g_assert_cmpint (ds_document_get_kind (document), ==, DS_INPUT_LOG);
  g_assert_cmpuint (ds_document_get_n_runs (document), ==, 1);
  g_autoptr (DsTrace) trace = get_trace (document, 0);
  const DsStep *step = ds_trace_get_step (trace, 0);
  g_assert_cmpint (ds_trace_get_info (trace)->engine, ==, DS_ENGINE_LLVM);
  g_assert_cmpstr (step->rule, ==, "mul-to-shl");
  g_assert_nonnull (step->looks_like);
  g_assert_nonnull (ds_catalogue_lookup (ds_catalogue_get_default (), step->looks_like));
  g_assert_cmpstr (step->llvm, ==, "visitMUL");
  g_autofree char *line = ds_document_get_lines (document, step->line, 1);
  g_assert_cmpstr (line, ==, "Combining: t4: i32 = mul t2, Constant:i32<8>\n");
}

static void
test_saved_trace (void)
{
  g_autoptr (DsDocument) log = open_text ("a.log", SAMPLE_LOG, NULL);
  g_autoptr (DsTrace) trace = get_trace (log, 0);
  g_autoptr (DsTimeline) timeline = ds_timeline_new (trace);
  g_autofree char *json = ds_timeline_to_json (timeline);
  g_autoptr (DsDocument) document =
      open_text ("any-name", json, &(DsOptions){ ds_target_get ("riscv64") });
  g_assert_cmpint (ds_document_get_kind (document), ==, DS_INPUT_TRACE);
  g_assert_cmpstr (ds_document_get_run (document, 0).function, ==, "twice");
  g_assert_true (ds_document_get_target (document, NULL) == ds_target_get ("aarch64"));
  g_auto (GStrv) warnings = ds_document_get_warnings (document);
  g_assert_cmpstr (warnings[0], ==, "any-name: a saved trace keeps its own target and level");
}

static void
test_source (void)
{
  if (!DS_HAVE_LLVM)
    {
      g_test_skip ("built without LLVM");
      return;
    }
  g_autoptr (DsDocument) document = open_text ("<stdin>", "; ModuleID = 'a'\n" SAMPLE_IR, NULL);
  g_autofree char *source = ds_document_get_source (document);
  g_assert_cmpint (ds_document_get_kind (document), ==, DS_INPUT_SOURCE);
  g_assert_true (g_str_has_suffix (source, SAMPLE_IR));

  g_autoptr (DsDocument) other =
      ds_document_with_options (document, &(DsOptions){ ds_target_get ("riscv64") });
  g_assert_cmpuint (ds_document_get_n_runs (other), ==, 0);
  g_assert_true (ds_document_index (other, NULL, NULL));
  g_assert_cmpstr (ds_document_get_run (other, 0).title, ==, "next:entry");
}

static void
test_target_inference (void)
{
  static const char *const rows[][3] = {
    { "a.dag", SAMPLE_NODES, "Target: x86_64, as the input names none." },
    { "aarch64/a-riscv64.dag", SAMPLE_NODES, "Target: riscv64, as the file's name says." },
    { "a-riscv64.log", SAMPLE_LOG,
      "Target: aarch64, as the input suggests; it does not show the byte order." },
    { "a.dag", SAMPLE_NODES "  t6: ch = AMDGPUISD::ENDPGM t5\n",
      "Target: amdgcn, as the input shows." },
    { "a-aarch64_be.dag", SAMPLE_NODES, "Target: aarch64_be, as the file's name says." },
  };
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (DsDocument) document = open_text (rows[i][0], rows[i][1], NULL);
      g_autoptr (DsTrace) trace = get_trace (document, 0);
      const char *how = NULL;
      g_assert_true (ds_document_get_target (document, &how) == ds_trace_get_info (trace)->target);
      g_assert_cmpstr (how, ==, rows[i][2]);
      g_assert_cmpint (ds_trace_get_info (trace)->target_is_guess, ==,
                       strstr (how, "amdgcn") != NULL);
    }
}

static void
test_other_options (void)
{
  DsDocument *first = open_text ("a.dag", SAMPLE_NODES, NULL);
  g_autoptr (DsTrace) early = get_trace (first, 0);
  g_autoptr (DsDocument) second = ds_document_with_options (
      first, &(DsOptions){ ds_target_get ("powerpc64"), TRUE, DS_LEVEL_LATE });
  ds_document_unref (first);
  g_assert_cmpuint (ds_document_get_n_runs (second), ==, 1);
  g_autoptr (DsTrace) late = get_trace (second, 0);
  g_assert_cmpint (ds_trace_get_info (early)->level, ==, DS_LEVEL_EARLY);
  g_assert_cmpint (ds_trace_get_info (late)->level, ==, DS_LEVEL_LATE);
  g_assert_true (ds_target_is_big_endian (ds_trace_get_info (late)->target));
}

static void
test_choosing_runs (void)
{
  static const char *const rows[][2] = {
    { "2", "1" },  { "f", "01" }, { "f:loop", "1" }, { "ff:%bb.0", "2" },
    { "0", NULL }, { "4", NULL }, { "f:", NULL },    { "99999999999999999999999", NULL },
  };
  g_autoptr (DsDocument) document =
      open_text ("a.dag", SAMPLE_DUMP ("f:entry") SAMPLE_DUMP ("f:loop") SAMPLE_DUMP ("ff:"), NULL);
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GArray) runs = ds_document_find_runs (document, rows[i][0], &error);
      char digits[4] = "";
      for (guint k = 0; runs && k < runs->len; k++)
        digits[k] = (char) ('0' + g_array_index (runs, guint, k));
      g_assert_cmpstr (error ? NULL : digits, ==, rows[i][1]);
    }
}

static void
test_cache_is_bounded (void)
{
  g_autofree char *text = repeat (SAMPLE_DUMP ("f:"), DS_CACHE_MAX_TRACES + 1);
  g_autoptr (DsDocument) document = open_text ("a.dag", text, NULL);
  g_autoptr (DsTrace) often = get_trace (document, 0);
  g_autoptr (DsTrace) once = get_trace (document, 1);
  for (guint i = 2; i <= DS_CACHE_MAX_TRACES; i++)
    {
      g_autoptr (DsTrace) again = get_trace (document, 0);
      g_assert_true (again == often);
      ds_trace_unref (get_trace (document, i));
    }
  g_autoptr (DsTrace) remade = get_trace (document, 1);
  g_assert_true (remade != once);
}

static void
test_cancelled_trace_is_not_kept (void)
{
  g_autoptr (DsDocument) document = open_text ("a.log", SAMPLE_LOG, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_cancellable_cancel (cancellable);
  g_assert_null (ds_document_get_trace (document, 0, DS_DETAIL_FULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_autoptr (DsTrace) trace = get_trace (document, 0);
  g_assert_cmpstr (ds_trace_get_step (trace, 0)->rule, ==, "mul-to-shl");
}

static gpointer
index_document (gpointer document)
{
  return GINT_TO_POINTER (ds_document_index (document, NULL, NULL));
}

/* The pipe stays open, so the first runs must come before indexing ends. */
static void
test_runs_are_usable_while_indexing (void)
{
  int ends[2];
  g_assert_cmpint (pipe (ends), ==, 0);
  g_autofree char *path = g_strdup_printf ("/dev/fd/%d", ends[0]);
  g_autofree char *text = repeat (SAMPLE_LOG, 10);
  g_autoptr (DsDocument) document = ds_document_new_for_path (path, NULL);
  GThread *thread = g_thread_new ("index", index_document, document);
  g_assert_cmpint (write (ends[1], text, strlen (text)), ==, strlen (text));
  while (ds_document_get_n_runs (document) < 5)
    g_usleep (1000);
  g_autoptr (DsTrace) trace = get_trace (document, 4);
  g_assert_cmpuint (ds_trace_get_n_steps (trace), ==, 1);
  g_assert_cmpfloat (ds_document_get_progress (document), <, 0);

  close (ends[1]);
  g_assert_true (g_thread_join (thread));
  close (ends[0]);
  g_assert_cmpuint (ds_document_get_n_runs (document), ==, 10);
  g_assert_cmpfloat (ds_document_get_progress (document), ==, 1);
}

static void
test_failure_is_repeated (void)
{
  g_autoptr (GBytes) nothing = g_bytes_new (NULL, 0);
  g_autoptr (DsDocument) document = ds_document_new_for_bytes ("a.dag", nothing, NULL);
  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (GError) error = NULL;
      g_assert_false (ds_document_index (document, NULL, &error));
      g_assert_error (error, DS_ERROR, DS_ERROR_INPUT);
    }
  g_assert_cmpuint (ds_document_get_n_runs (document), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/document/dumps", test_dumps);
  g_test_add_func ("/document/log", test_log);
  g_test_add_func ("/document/saved-trace", test_saved_trace);
  g_test_add_func ("/document/source", test_source);
  g_test_add_func ("/document/target-inference", test_target_inference);
  g_test_add_func ("/document/other-options", test_other_options);
  g_test_add_func ("/document/choosing-runs", test_choosing_runs);
  g_test_add_func ("/document/cache-is-bounded", test_cache_is_bounded);
  g_test_add_func ("/document/cancelled-trace-is-not-kept", test_cancelled_trace_is_not_kept);
  g_test_add_func ("/document/runs-are-usable-while-indexing", test_runs_are_usable_while_indexing);
  g_test_add_func ("/document/failure-is-repeated", test_failure_is_repeated);
  return g_test_run ();
}
