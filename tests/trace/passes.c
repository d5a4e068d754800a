/* The steps of legalization and selection, and what else a recording has. */
#include "tests/trace/suites.h"

#include "core/explain/breakpoint.h"
#include "core/explain/describe.h"
#include "core/explain/history.h"
#include "core/explain/search.h"

#define START                                                                                      \
  "t0: ch,glue = EntryToken\n"                                                                     \
  "t1: i64,ch = CopyFromReg t0, Register:i64 %0\n"                                                 \
  "t2: i32,ch = CopyFromReg t0, Register:i32 %1\n"
#define LOAD "t3: i32,ch = load<(load (s32))> t0, t1, undef:i64\n"
#define WIDE_AND                                                                                   \
  START "t4: i64 = and t1, Constant:i64<7>\n"                                                      \
        "t9: ch = CopyToReg t0, Register:i64 %2, t4\n"
#define SPLIT_AND "r t4 t10 t11\n" HALVES
#define HALVES                                                                                     \
  "t10: i32 = and t2, Constant:i32<7>\n"                                                           \
  "t11: i32 = and t2, Constant:i32<0>\n"                                                           \
  "t12: i64 = build_pair bridge t10, t11\n"                                                        \
  "t9: ch = CopyToReg t1:1, Register:i64 %2, t12\n"

typedef struct
{
  const char *path;
  DsPass pass;
  const char *before;
  const char *step;
  const char *name;
  const char *sentence;
  DsEffectKinds kinds;
} Case;

static const Case cases[] = {
  { "split", DS_PASS_LEGALIZE_TYPES, WIDE_AND, SPLIT_AND, "split-and",
    "The i64 and t4 is split into the i32 and t10 and the i32 and t11." },
  { "split-as-its-bridge-shows", DS_PASS_LEGALIZE_TYPES, WIDE_AND, "r t4\n" HALVES, "split-and",
    "The i64 and t4 is split into the i32 and t10 and the i32 and t11." },
  { "expand", DS_PASS_LEGALIZE,
    START "t4: i32 = abs t2\nt9: ch = CopyToReg t1:1, Register:i32 %2, t4\n",
    "r t4\nt10: i32 = sub Constant:i32<0>, t2\nt11: i32 = smax t2, t10\n"
    "t9: ch = CopyToReg t1:1, Register:i32 %2, t11\n",
    "abs-to-smax", "The abs t4 becomes the smax t11, with the help of the sub t10." },
  { "call", DS_PASS_LEGALIZE,
    START "t4: i32 = sdiv t2, t2\nt9: ch = CopyToReg t1:1, Register:i32 %2, t4\n",
    "r t4\nt10: ch = ARMISD::CALL t0, TargetExternalSymbol:i32'__divsi3', t2\n"
    "t11: i32,ch = CopyFromReg t10, Register:i32 $r0\n"
    "t9: ch = CopyToReg t1:1, Register:i32 %2, t11\n",
    "sdiv-to-call", "The sdiv t4 becomes a call of __divsi3." },
  { "load-into-instruction", DS_PASS_SELECT,
    START LOAD "t4: i32 = add t3, t2\nt9: ch = CopyToReg t3:1, Register:i32 %2, t4\n",
    "r t4\nt4: i32,ch = ADD32rm<Mem:(load (s32))> t2, t1, t0\n"
    "t9: ch = CopyToReg t4:1, Register:i32 %2, t4\n",
    "add-to-ADD32rm",
    "The add t4 is selected as the ADD32rm t4, which also does the work of the load t3.",
    DS_EFFECT_FOLDED_LOAD },
  { "load-alone", DS_PASS_SELECT, START LOAD "t9: ch = CopyToReg t2:1, Register:i32 %2, t3\n",
    "r t3\nt10: i32,ch = LDRWui<Mem:(load (s32))> t1, t0\n"
    "t9: ch = CopyToReg t2:1, Register:i32 %2, t10\n",
    "load-to-LDRWui", "The load t3 is selected as the LDRWui t10." },
};

static void
test_case (gconstpointer data)
{
  const Case *row = data;
  g_autoptr (DsTrace) trace =
      pass_through (row->pass, (const char *[]){ row->before, row->step, NULL });
  const DsDag *before = ds_trace_get_initial (trace);
  const DsStep *step = ds_trace_get_step (trace, 0);
  g_autoptr (DsEffect) effect = ds_effect_new (before, step);
  g_autofree char *sentence = ds_describe_step (before, step, effect);
  g_assert_cmpstr (sentence, ==, row->sentence);
  g_assert_cmpstr (ds_name_step (before, step, effect), ==, row->name);
  g_assert_cmpint (effect->kinds, ==, row->kinds);
}

static DsTrace *
new_split (void)
{
  return pass_through (DS_PASS_LEGALIZE_TYPES, (const char *[]){ WIDE_AND, SPLIT_AND, NULL });
}

static void
test_following_passes_over_a_bridge (void)
{
  g_autoptr (DsTrace) trace = new_split ();
  g_autoptr (DsTimeline) timeline = ds_timeline_new (trace);
  const DsMoment start = { 0, 0 };
  const DsMoment end = { 0, 1 };
  g_assert_cmpuint (ds_follow_node (timeline, start, 4, end), ==, 10);
  g_assert_cmpuint (ds_follow_node (timeline, end, 11, start), ==, 4);
}

static void
test_origin (void)
{
  g_autoptr (DsTrace) trace = new_split ();
  DsStep *step = ds_trace_edit_step (trace, 0);
  const DsCall calls[] = { { "ExpandLogical", "Types.cpp:9" }, { "Legalizer::ExpandResult" } };
  step->origin = ds_call_stack_intern (calls, G_N_ELEMENTS (calls));
  step->looks_like = "something";
  step->has_counter = TRUE;
  g_autoptr (GString) text = g_string_new (NULL);
  ds_step_append_text (text, ds_trace_get_initial (trace), step, 1);
  g_assert_true (g_str_has_prefix (
      text->str, "Step 1: r, visit 1, counter 0\n"
                 "  In ExpandLogical (Types.cpp:9) < Legalizer::ExpandResult.\n"));

  static const struct
  {
    const char *name;
    gboolean breaks;
    guint n_hits;
  } rows[] = { { "ExpandLogical", TRUE, 1 },
               { "ExpandResult", TRUE, 1 },
               { "Legalizer::ExpandResult", TRUE, 1 },
               { "Result", FALSE, 1 },
               { "visitAND", FALSE, 0 } };
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      DsBreakpoint breakpoint;
      g_assert_true (ds_breakpoint_parse (rows[i].name, &breakpoint, NULL));
      g_assert_cmpint (ds_breakpoint_hits (&breakpoint, ds_trace_get_initial (trace), step), ==,
                       rows[i].breaks);
      g_autoptr (DsQuery) query = ds_query_new (rows[i].name);
      g_autoptr (GArray) hits = ds_search_trace (trace, query);
      g_assert_cmpuint (hits->len, ==, rows[i].n_hits);
    }
}

static void
test_worklist (void)
{
  static const char *const waiting[] = { "t9 t4 t2", "t1 t4", "t9 t1 t4", "t1 t4" };
  g_autoptr (DsTrace) trace = new_split ();
  ds_trace_add_work (trace, 2, TRUE);
  ds_trace_add_work (trace, 4, TRUE);
  ds_trace_add_work (trace, 9, TRUE);
  ds_trace_add_visit (trace, 9);
  ds_trace_add_work (trace, 2, FALSE);
  ds_trace_add_work (trace, 1, TRUE);
  ds_trace_add_visit (trace, DS_NO_ID);
  ds_trace_add_work (trace, 9, TRUE);
  ds_trace_add_visit (trace, 9);
  for (guint visit = 0; visit < G_N_ELEMENTS (waiting); visit++)
    {
      g_autoptr (GArray) ids = ds_trace_get_worklist (trace, visit);
      assert_ids (ids, waiting[visit]);
    }
}

void
add_pass_tests (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/passes/", cases[i].path, NULL);
      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/passes/following-passes-over-a-bridge", test_following_passes_over_a_bridge);
  g_test_add_func ("/passes/origin", test_origin);
  g_test_add_func ("/passes/worklist", test_worklist);
}
