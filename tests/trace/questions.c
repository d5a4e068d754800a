/* History, search, breakpoints, chain paths and comparison, all on one small trace. */
#include "tests/trace/suites.h"

#include "core/base/error.h"
#include "core/explain/breakpoint.h"
#include "core/explain/chain-path.h"
#include "core/explain/history.h"
#include "core/explain/search.h"

#define FIRST                                                                                      \
  "t0: ch,glue = EntryToken\n"                                                                     \
  "t1: i64,ch = CopyFromReg t0, Register:i64 %0\n"                                                 \
  "t2: i8,ch = load<(load (s8) from %ir.addr)> t0, t1, undef:i64, f.c:3:12\n"                      \
  "t3: i32 = zero_extend t2, dir/f.c:3:5\n"                                                        \
  "t4: i32 = mul t3, Constant:i32<2>, leaf.c:3:1\n"                                                \
  "t5: i32 = or t4, Constant:i32<0>, f.c:31:3\n"                                                   \
  "t6: ch = store<(store (s32) into %ir.q)> t0, t5, t1, undef:i64\n"                               \
  "t7: ch = CopyToReg t6, Register:i8 %1, Constant:i8<-1>\n"                                       \
  "t8: ch = CopyToReg t7, Register:i64 %2, t1\n"
#define ROOT "t8: ch = CopyToReg t7, Register:i64 %2, t1\n"
#define FOLD                                                                                       \
  "fold t3\n"                                                                                      \
  "t10: i32,ch = load<(load (s8) from %ir.addr), zext from i8> t0, t1, undef:i64\n"                \
  "t4: i32 = mul t10, Constant:i32<2>, leaf.c:3:1\n" ROOT
#define DROP "drop t5\nt6: ch = store<(store (s32) into %ir.q)> t0, t4, t1, undef:i64\n" ROOT
#define DOUBLE                                                                                     \
  "double t4\n"                                                                                    \
  "t11: i32 = add t10, t10\n"                                                                      \
  "t6: ch = store<(store (s32) into %ir.q)> t0, t11, t1, undef:i64\n" ROOT

static DsTrace *
new_trace (void)
{
  return trace_through ((const char *[]){ FIRST, FOLD, DROP, DOUBLE, NULL });
}

static void
test_history (void)
{
  static const struct
  {
    guint position;
    guint32 id;
    const char *story;
  } rows[] = {
    { 0, 4,
      "0 The mul t4 is in the first DAG. 1 The mul t4 now uses t10, by fold. "
      "3 The mul t4 becomes the add t11, by double. " },
    { 0, 2, "0 The load t2 is in the first DAG. 1 The load t2 becomes the load t10, by fold. " },
    { 1, 10,
      "0 The zero_extend t3 is in the first DAG. "
      "1 The zero_extend t3 becomes the load t10, by fold. " },
    { 1, 5,
      "0 The or t5 is in the first DAG. 2 The or t5 gives way to the mul t4, by drop. "
      "3 The mul t4 becomes the add t11, by double. " },
    { 0, 11, "" },
  };
  g_autoptr (DsTrace) trace = new_trace ();
  g_autoptr (DsTimeline) timeline = ds_timeline_new (trace);
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GArray) events =
          ds_history_new (timeline, (DsMoment){ 0, rows[i].position }, rows[i].id);
      g_autoptr (GString) story = g_string_new (NULL);
      for (guint k = 0; k < events->len; k++)
        g_string_append_printf (story, "%u %s ",
                                g_array_index (events, DsHistoryEntry, k).moment.position,
                                g_array_index (events, DsHistoryEntry, k).sentence);
      g_assert_cmpstr (story->str, ==, rows[i].story);
    }
}

static void
test_search_dag (void)
{
  static const char *const rows[][2] = {
    { "t4", "t4" },        { "or", "t5" },    { "add", "" },        { "COPYTOREG", "t7 t8" },
    { "copyto i8", "t7" }, { "2", "t4" },     { "255", "t7" },      { "-1", "t7" },
    { "0xff", "t7" },      { "511", "" },     { "f.c:3", "t2 t3" }, { ":3", "t2 t3 t4" },
    { ":12", "" },         { "%ir.q", "t6" }, { " ", "" },
  };
  g_autoptr (DsDag) dag = parse_dag (FIRST);
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (DsQuery) query = ds_query_new (rows[i][0]);
      g_autoptr (GArray) ids = ds_search_dag (dag, query);
      assert_ids (ids, rows[i][1]);
    }
}

static void
test_search_trace (void)
{
  g_autoptr (DsTrace) trace = new_trace ();
  g_autoptr (DsQuery) query = ds_query_new ("%ir.");
  g_autoptr (GArray) hits = ds_search_trace (trace, query);
  g_autoptr (GString) found = g_string_new (NULL);
  for (guint i = 0; i < hits->len; i++)
    g_string_append_printf (found, "%u:t%u ", g_array_index (hits, DsHit, i).position,
                            g_array_index (hits, DsHit, i).node);
  g_assert_cmpstr (found->str, ==, "0:t2 0:t6 1:t10 ");
}

static void
test_continue (void)
{
  static const struct
  {
    const char *text;
    guint from;
    gboolean forwards;
    gboolean hits;
    guint to;
  } rows[] = {
    { "drop", 0, TRUE, TRUE, 2 },          { "drop", 2, TRUE, FALSE, 3 },
    { "drop", 3, FALSE, TRUE, 2 },         { "drop", 2, FALSE, FALSE, 0 },
    { "folded-load", 3, FALSE, TRUE, 1 },  { "merged-stores", 0, TRUE, FALSE, 3 },
    { "mul", 0, TRUE, TRUE, 3 },           { "add", 0, TRUE, TRUE, 3 },
    { "rule:add", 0, TRUE, FALSE, 3 },     { "t6", 0, TRUE, TRUE, 2 },
    { "opcode:mine", 0, FALSE, FALSE, 0 },
  };
  g_autoptr (DsTrace) trace = new_trace ();
  DsBreakpoint breakpoint;
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      guint position = 99;
      g_assert_true (ds_breakpoint_parse (rows[i].text, &breakpoint, NULL));
      g_assert_cmpint (
          ds_trace_continue (trace, &breakpoint, 1, rows[i].from, rows[i].forwards, &position), ==,
          rows[i].hits);
      g_assert_cmpuint (position, ==, rows[i].to);
      g_autofree char *text = ds_breakpoint_to_string (&breakpoint);
      g_assert_cmpstr (text, ==, rows[i].text);
    }
  g_autoptr (GError) error = NULL;
  g_assert_false (ds_breakpoint_parse ("two words", &breakpoint, &error));
  g_assert_error (error, DS_ERROR, DS_ERROR_INPUT);
}

static void
test_chain_path (void)
{
  static const struct
  {
    guint32 a;
    guint32 b;
    guint length;
    const char *sentence;
  } rows[] = {
    { 6, 8, 2, "t8 waits for t6, through t7." },
    { 8, 6, 2, "t8 waits for t6, through t7." },
    { 2, 6, 4, "t6 waits for t2, through t5, t4 and t3. A value orders them, not the chain." },
    { 1, 8, 1, "t8 waits for t1. A value orders them, not the chain." },
    { 20, 6, 0, "Nothing orders t20 and t6: either may run first." },
  };
  g_autoptr (DsDag) dag = parse_dag ("t20: i8,ch = load<(load (s8))> t0, t1, undef:i64\n" FIRST);
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      const DsNode *a = ds_dag_lookup (dag, rows[i].a);
      const DsNode *b = ds_dag_lookup (dag, rows[i].b);
      g_autoptr (GArray) path = ds_chain_path (dag, a, b);
      g_autofree char *sentence = ds_chain_path_describe (dag, a, b, path);
      g_assert_cmpuint (path->len, ==, rows[i].length);
      g_assert_cmpstr (sentence, ==, rows[i].sentence);
    }
}

void
add_question_tests (void)
{
  g_test_add_func ("/history", test_history);
  g_test_add_func ("/search/dag", test_search_dag);
  g_test_add_func ("/search/trace", test_search_trace);
  g_test_add_func ("/breakpoints", test_continue);
  g_test_add_func ("/chain-path", test_chain_path);
}
