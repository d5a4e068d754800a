/* Replays of whole, thinned, looping and crashed logs. */
#include <unistd.h>

#include "core/dag/dump.h"
#include "tests/log/suites.h"
#include "tests/support/samples.h"

static DsTrace *
replay (DsLog *log, guint run)
{
  g_autoptr (GError) error = NULL;
  DsTrace *trace =
      ds_log_replay (log, run, &(DsTraceInfo){ "", ds_target_get ("x86_64") }, NULL, &error);
  g_assert_no_error (error);
  return trace;
}

static DsTrace *
replay_text (const char *text)
{
  g_autoptr (DsLog) log = open_text (text);
  return replay (log, 0);
}

static char *
print_position (const DsTrace *trace, guint position)
{
  g_autoptr (DsDag) dag = ds_trace_get_dag (trace, position);
  return ds_dump_to_string (dag);
}

static void
test_steps (void)
{
  g_autofree char *text = read_sample ("log/samples/full.log");
  g_autoptr (DsLog) log = open_text (text);
  g_autoptr (DsTrace) trace = replay (log, 0);
  DsLogRun run = ds_log_get_run (log, 0);
  g_assert_cmpstr (run.place.title, ==, "bump:entry");
  g_assert_cmpuint (run.n_visits, ==, 11);
  g_assert_cmpuint (ds_trace_get_n_steps (trace), ==, 3);
  g_assert_cmpuint (ds_trace_get_step (trace, 0)->visit, ==, 4);
  g_assert_false (ds_trace_get_step (trace, 0)->inferred);
  g_autofree char *line = ds_log_get_lines (log, ds_trace_get_step (trace, 1)->line, 1);
  g_assert_true (g_str_has_prefix (line, "Combining: t10: "));

  /* The log never says that the old load's chain user moves to the narrow one. */
  g_autofree char *second = print_position (trace, 2);
  assert_contains (second, "t14: ch,glue = CopyToReg t19:1,");
  g_assert_true (ds_trace_get_step (trace, 1)->inferred);
  g_autoptr (DsDag) reached = ds_trace_get_dag (trace, 3);
  g_autoptr (DsDag) printed = ds_log_read_dump (log, run.last_dump, NULL, NULL);
  g_assert_true (ds_dag_equal (reached, printed));
}

/* Without `selectiondag`, and amid other passes' lines, the same DAGs come out. */
static void
test_thinner_and_noisier (void)
{
  static const char *const edits[][2] = {
    { "^Creating .*\n", "" },
    { "^Combining", "LV: noise t3: from elsewhere\nCombining" },
    { "\n", "\r\n" },
  };
  g_autofree char *text = read_sample ("log/samples/full.log");
  g_autoptr (DsTrace) full = replay_text (text);
  for (guint i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      g_autofree char *edited = rewrite (text, edits[i][0], edits[i][1]);
      g_autoptr (DsTrace) trace = replay_text (edited);
      g_assert_cmpuint (ds_trace_get_n_steps (trace), ==, ds_trace_get_n_steps (full));
      for (guint position = 0; position <= ds_trace_get_n_steps (full); position++)
        {
          g_autofree char *wanted = print_position (full, position);
          g_autofree char *found = print_position (trace, position);
          g_assert_cmpstr (found, ==, wanted);
        }
    }
}

/* A target's own nodes replay like any other, however odd their operands. */
static void
test_odd_nodes (void)
{
  static const char *const edits[][2] = {
    { "= (shl t\\d+)", "= \\1, t2" },
    { "= shl (t\\d+)", "= and \\1" },
  };
  g_autofree char *text = read_sample ("log/samples/full.log");
  g_autoptr (DsTrace) plain = replay_text (text);
  for (guint i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      g_autofree char *edited = rewrite (text, edits[i][0], edits[i][1]);
      g_autoptr (DsTrace) trace = replay_text (edited);
      g_assert_cmpuint (ds_trace_get_n_steps (trace), ==, ds_trace_get_n_steps (plain));
      g_autoptr (DsDag) dag = ds_trace_get_dag (trace, 1);
      g_assert_cmpuint (ds_dag_lookup (dag, 18)->op, ==, DS_OP_UNKNOWN);
    }
}

static void
test_unlogged_change (void)
{
  g_autoptr (DsTrace) trace =
      replay_text (SAMPLE_LOG_DUMP ("Initial", "mul t2, Constant:i32<8>", "t4") /**/
                   "Combining: t0: ch,glue = EntryToken\n\n"                    /**/
                   SAMPLE_LOG_DUMP ("Optimized lowered", "add t2, t2", "t9"));
  guint n_steps = ds_trace_get_n_steps (trace);
  g_autofree char *last = print_position (trace, n_steps);
  assert_contains (last, "t9: i32 = add t2, t2");
  g_assert_true (ds_trace_get_step (trace, n_steps - 1)->inferred);
}

static void
test_without_dumps (void)
{
  g_autoptr (DsTrace) trace = replay_text (strstr (SAMPLE_LOG_START, "Combining"));
  g_autofree char *last = print_position (trace, ds_trace_get_n_steps (trace));
  assert_contains (last, "t9: i32 = shl t2");
  g_assert_cmpuint (ds_trace_get_warnings (trace)->len, >, 0);
  assert_contains (ds_trace_get_warnings (trace)->pdata[0], "isel");
}

static void
test_crash (void)
{
  g_autoptr (DsTrace) trace = replay_text (
      SAMPLE_LOG_START "Combining: t9: i32 = shl t2, Constant:i64<3>\n"
                       "llc: DAG.cpp:7: void f(): Assertion `VT.isVector()' failed.\n");
  g_assert_cmpint (ds_trace_get_end (trace)->kind, ==, DS_END_CRASHED);
  assert_contains (ds_trace_get_end (trace)->message, "VT.isVector()");
  g_assert_cmpuint (ds_trace_get_n_steps (trace), ==, 1);
}

/* Ids wrap as LLVM's do. With @grows, each new node uses the one before. */
static char *
make_endless_log (guint n_steps, guint first_id, gboolean grows)
{
  GString *log = g_string_new (SAMPLE_LOG_DUMP ("Initial", "mul t2, Constant:i32<8>", "t4"));
  g_autofree char *node = g_strdup ("t4: i32 = mul t2, Constant:i32<8>");
  g_autofree char *inner = g_strdup ("t2");
  for (guint i = 0, id = first_id; i < n_steps; i++, id = MAX ((id + 2) % 65536, 10))
    {
      g_string_append_printf (log, "Combining: %s\n", node);
      if (grows)
        {
          g_string_append_printf (log, "Creating new node: t%u: i32 = bswap %s\n", id, inner);
          g_free (inner);
          inner = g_strdup_printf ("t%u", id);
        }
      g_free (node);
      node = g_strdup_printf ("t%u: i32 = %s %s, Constant:i32<%u>", id + 1,
                              i % 2 || grows ? "mul" : "shl", inner, i % 2 || grows ? 8 : 3);
      g_string_append_printf (log, "Creating new node: %s\n ... into: %s\n\n", node, node);
    }
  return g_string_free (log, FALSE);
}

static void
test_loop (void)
{
  g_autofree char *text = make_endless_log (2000, 65000, FALSE);
  g_autoptr (DsTrace) trace = replay_text (text);
  const DsEnd *end = ds_trace_get_end (trace);
  g_assert_cmpint (end->kind, ==, DS_END_LOOP);
  g_assert_cmpuint (end->length, ==, 2);
  assert_contains (end->message, "2 rewrites undo each other");
  g_assert_cmpuint (end->rounds, >=, 999);
}

static void
test_growth (void)
{
  g_autofree char *text = make_endless_log (2000, 10, TRUE);
  g_autoptr (DsTrace) trace = replay_text (text);
  g_assert_cmpint (ds_trace_get_end (trace)->kind, ==, DS_END_GROWTH);
}

/* The pipe never ends by itself, so the command must stop reading. */
static void
test_endless_pipe (void)
{
  g_autofree char *text = make_endless_log (32000, 10, FALSE);
  g_autofree char *path = scratch_file ("loop.log", text);
  const char *argv[] = {
    "sh", "-c", "(cat \"$1\"; while tail -n +9 \"$1\"; do :; done) | \"$DAGSCOPE\" steps -",
    "sh", path, NULL
  };
  g_autofree char *output = NULL;
  g_assert_true (g_spawn_sync (NULL, (char **) argv, NULL,
                               G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                               &output, NULL, NULL, NULL));
  assert_contains (output, "2 rewrites undo each other");
}

void
add_replay_tests (void)
{
  g_test_add_func ("/replay/steps", test_steps);
  g_test_add_func ("/replay/thinner-and-noisier", test_thinner_and_noisier);
  g_test_add_func ("/replay/odd-nodes", test_odd_nodes);
  g_test_add_func ("/replay/unlogged-change", test_unlogged_change);
  g_test_add_func ("/replay/without-dumps", test_without_dumps);
  g_test_add_func ("/replay/crash", test_crash);
  g_test_add_func ("/replay/loop", test_loop);
  g_test_add_func ("/replay/growth", test_growth);
  g_test_add_func ("/replay/endless-pipe", test_endless_pipe);
}
