/* A block's passes as one timeline: listed, made, followed, saved and opened again. */
#include "core/document/document.h"

#include "core/base/text.h"
#include "core/explain/effect.h"
#include "core/explain/history.h"
#include "core/read/saved/json.h"
#include "tests/support/samples.h"

#define IDLE_DUMP                                                                                  \
  "Initial selection DAG: %bb.0 'idle:entry'\nSelectionDAG has 1 nodes:\n"                         \
  "  t0: ch,glue = EntryToken\n\n"

static DsDocument *
open_text (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GError) error = NULL;
  DsDocument *document = ds_document_new_for_bytes ("input", bytes, NULL);
  ds_document_index (document, NULL, &error);
  g_assert_no_error (error);
  return document;
}

static DsTimeline *
get_timeline (DsDocument *document, guint block)
{
  g_autoptr (GError) error = NULL;
  DsTimeline *timeline = ds_document_get_timeline (document, block, DS_DETAIL_FULL, NULL, &error);
  g_assert_no_error (error);
  return timeline;
}

static void
assert_is_sample_block (DsDocument *document, guint block)
{
  static const DsPass passes[] = { DS_PASS_COMBINE, DS_PASS_LEGALIZE_TYPES, DS_PASS_LEGALIZE,
                                   DS_PASS_COMBINE, DS_PASS_SELECT };
  DsBlockEntry entry = ds_document_get_block (document, block);
  g_assert_cmpstr (entry.function, ==, "times");
  g_assert_cmpstr (entry.name, ==, "entry");
  g_assert_cmpuint (entry.n_passes, ==, G_N_ELEMENTS (passes));
  g_autoptr (DsTimeline) timeline = get_timeline (document, block);
  g_autoptr (DsDag) dag = ds_trace_get_dag (ds_timeline_get_pass (timeline, 0), 0);
  for (guint i = 0; i < entry.n_passes; i++)
    {
      const DsTrace *trace = ds_timeline_get_pass (timeline, i);
      g_assert_cmpint (ds_trace_get_info (trace)->pass, ==, passes[i]);
      g_assert_cmpuint (ds_document_get_pass (document, (DsPassId){ block, i }).run, ==,
                        2 * block + (i >= 3));
      g_assert_true (ds_dag_equal (dag, ds_trace_get_initial (trace)));
      ds_trace_seek (trace, dag, 0, ds_trace_get_n_steps (trace));
    }
  g_assert_cmpuint (ds_document_count_steps (document, block, NULL), ==,
                    ds_timeline_get_n_steps (timeline));
}

static void
test_blocks_of_a_log (void)
{
  g_autoptr (DsDocument) document = open_text (SAMPLE_BLOCK_LOG SAMPLE_BLOCK_LOG);
  g_assert_cmpuint (ds_document_get_n_blocks (document), ==, 2);
  g_assert_cmpuint (ds_document_get_n_runs (document), ==, 4);
  g_assert_cmpuint (ds_document_get_block (document, 1).n_steps, ==, DS_UNCOUNTED);
  assert_is_sample_block (document, 1);

  DsPassId id;
  g_assert_true (ds_document_find_pass (document, 2, DS_PASS_SELECT, &id));
  g_assert_true (id.block == 1 && id.pass == 4);
  g_assert_false (ds_document_find_pass (document, 1, DS_PASS_LEGALIZE, &id));
}

static void
test_history_crosses_passes (void)
{
  g_autoptr (DsDocument) document = open_text (SAMPLE_BLOCK_LOG);
  g_autoptr (DsTimeline) timeline = get_timeline (document, 0);
  const DsMoment start = { 0, 0 };
  const DsMoment end = { 4, 1 };
  g_autoptr (GArray) forwards = ds_history_new (timeline, start, 6);
  g_autoptr (GArray) backwards = ds_history_new (timeline, end, 11);
  g_autofree char *ahead = ds_history_summarize (forwards);
  g_autofree char *behind = ds_history_summarize (backwards);
  g_assert_cmpstr (ahead, ==, "mul → umul_lohi → MUL32m");
  g_assert_cmpstr (behind, ==, ahead);
  g_assert_cmpuint (g_array_index (forwards, DsHistoryEntry, 1).moment.pass, ==, 2);
  g_assert_cmpuint (ds_follow_node (timeline, start, 5, end), ==, 11);
  g_assert_cmpuint (ds_follow_node (timeline, end, 11, (DsMoment){ 3, 0 }), ==, 10);

  const DsTrace *selection = ds_timeline_get_pass (timeline, 4);
  g_autoptr (DsEffect) effect =
      ds_effect_new (ds_trace_get_initial (selection), ds_trace_get_step (selection, 0));
  g_assert_cmpint (effect->kinds, ==, DS_EFFECT_FOLDED_LOAD);
}

static DsListing *
new_listing (void)
{
  DsListing *listing = ds_listing_new ();
  const DsAssemblyLine lines[] = {
    { ds_listing_keep (listing, "\tpushq\t%rbp"), DS_NO_ID, TRUE, "prologue" },
    { ds_listing_keep (listing, "\tmull\t(%rdi)"), 11, FALSE },
  };
  g_ptr_array_add (listing->ir, ds_listing_keep (listing, "%r = mul i32 %\"a b\", %x"));
  g_ptr_array_add (listing->successors, ds_listing_keep (listing, "%bb.2"));
  g_array_append_vals (listing->schedule, (guint32[]){ 11, 8 }, 2);
  g_array_append_vals (listing->assembly, lines, G_N_ELEMENTS (lines));
  return listing;
}

static void
test_saved_timeline_is_whole (void)
{
  g_autoptr (DsDocument) log = open_text (SAMPLE_BLOCK_LOG);
  g_autoptr (DsTimeline) timeline = get_timeline (log, 0);
  g_autoptr (DsListing) listing = new_listing ();
  ds_timeline_set_listing (timeline, listing);
  g_autofree char *json = ds_timeline_to_json (timeline);
  g_autoptr (DsDocument) saved = open_text (json);
  g_assert_cmpuint (ds_document_get_n_blocks (saved), ==, 1);
  assert_is_sample_block (saved, 0);
  g_autoptr (DsTimeline) opened = get_timeline (saved, 0);
  g_assert_cmpuint (ds_timeline_get_listing (opened)->assembly->len, ==, 2);
  g_autofree char *again = ds_timeline_to_json (opened);
  g_assert_cmpstr (again, ==, json);
}

#define INITIAL "\"initial\": {\"nodes\": [\"t0: ch = EntryToken\"], \"root\": \"t0\"}"

/* Its keys come in any order, and it is too large to be cleaned as a paste. */
static void
test_large_trace_with_a_bad_pass (void)
{
  g_autofree char *filling = g_strnfill (DS_TEXT_MAX_SIZE, 'x');
  g_autofree char *json =
      g_strconcat ("{\"format\": 1, \"later\": \"\\\"]", filling,
                   "\",\r\n\"runs\": [{\"then\": [\r\n{\"pass\": \"legalize\"},\r\n{\"pass\": "
                   "\"select\", " INITIAL "}], " INITIAL ", \"title\": \"gr\\u00f6:b\"}]}",
                   NULL);
  g_autoptr (DsDocument) document = open_text (json);
  g_assert_cmpstr (ds_document_get_block (document, 0).function, ==, "grö");
  g_autoptr (DsTimeline) timeline = get_timeline (document, 0);
  g_assert_cmpuint (ds_timeline_get_n_passes (timeline), ==, 3);
  g_assert_cmpstr (ds_trace_get_end (ds_timeline_get_pass (timeline, 1))->message, ==,
                   "input:3: the run has no \"initial\" DAG");
  g_assert_null (ds_trace_get_end (ds_timeline_get_pass (timeline, 2))->message);
}

static void
test_opening (void)
{
  g_autoptr (DsDocument) busy = open_text (IDLE_DUMP IDLE_DUMP SAMPLE_DUMP ("f:entry") IDLE_DUMP);
  g_assert_cmpuint (ds_document_find_opening (busy, NULL).block, ==, 2);
  g_autoptr (DsDocument) idle = open_text (IDLE_DUMP IDLE_DUMP);
  g_assert_cmpuint (ds_document_find_opening (idle, NULL).block, ==, 0);
  g_autoptr (DsDocument) cut = open_text (SAMPLE_BLOCK_LOG SAMPLE_LOG_START);
  g_assert_cmpuint (ds_document_find_opening (cut, NULL).block, ==, 1);
}

static void
test_steps_on_demand (void)
{
  g_autoptr (GString) text = g_string_new ("t0: ch = EntryToken\n"
                                           "t1: i32,ch = CopyFromReg t0, Register:i32 %0\n");
  for (guint id = 2; id < 40; id++)
    g_string_append_printf (text, "t%u: i32 = add t%u, Constant:i32<1>\n", id, id - 1);
  g_string_append (text, "t40: ch = CopyToReg t0, Register:i32 %1, t39\n");
  g_autoptr (DsDocument) document = open_text (text->str);
  g_autoptr (DsTrace) first =
      ds_document_get_first_steps (document, (DsPassId){ 0 }, DS_DETAIL_FULL, 2, NULL, NULL);
  g_assert_cmpuint (ds_trace_get_n_steps (first), ==, 2);
  g_assert_true (ds_trace_get_end (first)->is_pause);
  g_assert_cmpuint (ds_document_get_block (document, 0).n_steps, ==, DS_UNCOUNTED);

  g_autoptr (DsTrace) whole = ds_document_get_trace (document, 0, DS_DETAIL_FULL, NULL, NULL);
  g_assert_cmpuint (ds_trace_get_n_steps (whole), >, 2);
  g_assert_cmpint (ds_trace_get_end (whole)->kind, ==, DS_END_FINISHED);
  g_autoptr (DsDag) early = ds_trace_get_dag (first, 2);
  g_autoptr (DsDag) late = ds_trace_get_dag (whole, 2);
  g_assert_true (ds_dag_equal (early, late));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/timelines/blocks-of-a-log", test_blocks_of_a_log);
  g_test_add_func ("/timelines/history-crosses-passes", test_history_crosses_passes);
  g_test_add_func ("/timelines/saved-timeline-is-whole", test_saved_timeline_is_whole);
  g_test_add_func ("/timelines/large-trace-with-a-bad-pass", test_large_trace_with_a_bad_pass);
  g_test_add_func ("/timelines/opening", test_opening);
  g_test_add_func ("/timelines/steps-on-demand", test_steps_on_demand);
  return g_test_run ();
}
