#include "tests/log/suites.h"

#include "core/dag/dump.h"
#include "core/document/document.h"

DsLog *
open_text (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GError) error = NULL;
  DsLog *log = ds_log_new ("text", ds_source_new (bytes));
  ds_log_index (log, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
  return log;
}

char *
rewrite (const char *text, const char *pattern, const char *replacement)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  return g_regex_replace (regex, text, -1, 0, replacement, 0, NULL);
}

static void
digest_trace (GString *out, const DsTrace *trace)
{
  for (guint i = 0; i <= ds_trace_get_n_steps (trace); i++)
    {
      g_autoptr (DsDag) dag = ds_trace_get_dag (trace, i);
      ds_dump_append (out, dag);
    }
  const GPtrArray *warnings = ds_trace_get_warnings (trace);
  for (guint i = 0; i < warnings->len; i++)
    g_string_append_printf (out, "warning: %s\n", (const char *) warnings->pdata[i]);
}

char *
digest_text (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (DsDocument) document = ds_document_new_for_bytes ("text", bytes, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GString) out = g_string_new (NULL);
  ds_document_index (document, NULL, &error);
  for (guint block = 0; !error && block < ds_document_get_n_blocks (document); block++)
    {
      g_autoptr (DsTimeline) timeline =
          ds_document_get_timeline (document, block, DS_DETAIL_FULL, NULL, &error);
      g_string_append_printf (out, "== %s\n", ds_document_get_block (document, block).title);
      for (guint pass = 0; timeline && pass < ds_timeline_get_n_passes (timeline); pass++)
        digest_trace (out, ds_timeline_get_pass (timeline, pass));
    }
  return error ? g_strconcat ("error: ", error->message, NULL) : g_strdup (out->str);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_replay_tests ();
  add_paste_tests ();
  add_kind_tests ();
  add_pairing_tests ();
  add_raw_text_tests ();
  add_wrapping_tests ();
  add_damage_tests ();
  return g_test_run ();
}
