#include "tests/log/exercise.h"

#include "core/dag/dump.h"
#include "core/dag/verify.h"
#include "core/read/text/log.h"

static void
assert_message (const GError *error)
{
  g_assert_nonnull (error);
  g_assert_true (g_str_has_prefix (error->message, "text:"));
  g_assert_true (g_utf8_validate (error->message, -1, NULL));
}

static void
assert_sound (const DsDag *dag)
{
  g_autoptr (GError) error = NULL;
  ds_dag_verify (dag, NULL, &error);
  g_assert_no_error (error);
}

static DsLog *
index_text (const char *text, gsize length)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, length);
  g_autoptr (GError) error = NULL;
  DsLog *log = ds_log_new ("text", ds_source_new (bytes));
  if (!ds_log_index (log, NULL, NULL, NULL, &error))
    assert_message (error);
  g_autofree char *lines = ds_log_get_lines (log, 2, 3);
  g_assert_true (g_utf8_validate (lines, -1, NULL));
  return log;
}

static void
assert_reads_back (const DsDag *dag)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *printed = ds_dump_to_string (dag);
  g_autoptr (DsLog) log = index_text (printed, strlen (printed));
  g_autoptr (DsDag) again = ds_log_read_dump (log, 0, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (ds_dag_get_n_nodes (again), <=, ds_dag_get_n_nodes (dag));
}

guint
exercise_dumps (const char *text, gsize length)
{
  g_autoptr (DsLog) log = index_text (text, length);
  guint n_read = 0;
  for (guint i = 0; i < ds_log_get_n_dumps (log); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (DsDag) dag = ds_log_read_dump (log, i, NULL, &error);
      if (!dag)
        {
          assert_message (error);
          continue;
        }
      assert_sound (dag);
      assert_reads_back (dag);
      n_read++;
    }
  return n_read;
}

static void
check_trace (DsLog *log, DsLogRun run, const DsTrace *trace)
{
  guint n_steps = ds_trace_get_n_steps (trace);
  g_autoptr (DsDag) dag = ds_trace_get_dag (trace, 0);
  assert_sound (dag);
  for (guint i = 0; i < n_steps; i++)
    {
      g_assert_false (ds_delta_is_empty (ds_trace_get_step (trace, i)->delta));
      g_assert_cmpuint (ds_trace_get_step (trace, i)->line, <=, ds_log_get_n_lines (log));
      ds_trace_seek (trace, dag, i, i + 1);
      assert_sound (dag);
    }
  const DsEnd *end = ds_trace_get_end (trace);
  g_assert_cmpuint (end->first_step + end->length, <=, n_steps);
  if (run.last_dump != DS_LOG_NONE && ds_trace_get_warnings (trace)->len == 0)
    {
      g_autoptr (DsDag) last = ds_log_read_dump (log, run.last_dump, NULL, NULL);
      g_assert_true (ds_dag_equal (dag, last));
    }
  ds_trace_seek (trace, dag, n_steps, 0);
  g_assert_true (ds_dag_equal (dag, ds_trace_get_initial (trace)));
}

guint
exercise_runs (const char *text, gsize length)
{
  g_autoptr (DsLog) log = index_text (text, length);
  DsTraceInfo info = { "", ds_target_get ("x86_64") };
  guint n_replayed = 0;
  for (guint i = 0; i < ds_log_get_n_runs (log) && ds_log_get_run (log, i).n_visits > 0; i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (DsTrace) trace = ds_log_replay (log, i, &info, NULL, &error);
      if (trace)
        check_trace (log, ds_log_get_run (log, i), trace);
      else
        assert_message (error);
      n_replayed += trace != NULL;
    }
  return n_replayed;
}
