/* A block's passes as one timeline, the list of blocks, and the room that the panes take. */
#include "tests/support/samples.h"
#include "tests/ui/driver.h"
#include "ui/model/comparer.h"

#define IDLE_DUMP(title) "Initial selection DAG: %bb.0 '" title "'\nt0: ch,glue = EntryToken\n\n"

/* The multiplication becomes a shift, whose amount is legalized, and which is then selected. */
#define WHOLE_LOG SAMPLE_LOG SAMPLE_LOG_DUMP ("Selected", "LSLWri t2, TargetConstant:i32<3>", "t12")

static void
test_passes (Driver *self, gconstpointer unused)
{
  static const struct
  {
    DsPass pass;
    guint32 node;
  } steps[] = { { DS_PASS_COMBINE, 9 }, { DS_PASS_LEGALIZE_TYPES, 9 }, { DS_PASS_SELECT, 12 } };
  ACT (self, "open-text", "s", WHOLE_LOG);
  g_assert_cmpuint (get_rows (self, "blocks")->length, ==, 1);
  find_row (get_rows (self, "blocks"), "twice; entry; 3 steps");
  ACT (self, "select", "u", 4);
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      ACT (self, "step-forward", NULL);
      g_assert_cmpint (ds_trace_get_info (self->session->trace)->pass, ==, steps[i].pass);
      g_assert_cmpuint (self->session->selected, ==, steps[i].node);
      g_assert_cmpuint (get_rows (self, "steps")->current, ==, i + 1);
    }
  g_assert_cmpuint (find_row (get_rows (self, "steps"), "Legalize types"), ==, 2);
  ACT (self, "step-back", NULL);
  g_assert_cmpint (ds_trace_get_info (self->session->trace)->pass, ==, DS_PASS_LEGALIZE_TYPES);
  ACT (self, "first", NULL);
  g_assert_cmpuint (self->session->selected, ==, 4);
}

static void
test_history_crosses_passes (Driver *self, gconstpointer unused)
{
  ACT (self, "open-text", "s", WHOLE_LOG);
  ACT (self, "select", "u", 4);
  follow (self, get_rows (self, "details"),
          find_row (get_rows (self, "details"), "Select, step 1"));
  find_row (get_rows (self, "details"), "mul → shl → LSLWri");
  g_assert_cmpuint (self->session->position, ==, 3);
  g_assert_cmpuint (self->session->selected, ==, 12);
}

static void
test_breakpoints_cross_passes (Driver *self, gconstpointer unused)
{
  ACT (self, "open-text", "s", WHOLE_LOG);
  ACT (self, "add-breakpoint", "s", "opcode:LSLWri");
  ACT (self, "add-breakpoint", "s", "opcode:mul");
  ACT (self, "go-to", "u", 1);
  ACT (self, "continue", NULL);
  g_assert_cmpuint (self->session->position, ==, 3);
  ACT (self, "continue-back", NULL);
  g_assert_cmpuint (self->session->position, ==, 1);
}

static void
test_opens_where_something_happens (Driver *self, gconstpointer unused)
{
  ACT (self, "open-text", "s", IDLE_DUMP ("f:entry") SAMPLE_DUMP ("f:body") IDLE_DUMP ("f:exit"));
  g_assert_cmpuint (self->session->block, ==, 1);
  g_assert_cmpuint (get_rows (self, "blocks")->current, ==, 1);
  find_row (get_rows (self, "blocks"), "exit");
  settle (self);
  find_row (get_rows (self, "blocks"), "exit; 0 steps");
}

static void
test_wrong_step_in_another_block (Driver *self, gconstpointer unused)
{
  g_autoptr (GString) log = g_string_new (SAMPLE_LOG);
  g_string_replace (log, "Constant:i64<3>", "Constant:i64<2>", 0);
  g_string_replace (log, "twice:", "wrong:", 0);
  g_string_prepend (log, SAMPLE_LOG SAMPLE_LOG);
  ACT (self, "open-text", "s", log->str);
  g_assert_cmpuint (self->session->block, ==, 0);
  ACT (self, "find-wrong", NULL);
  g_assert_cmpuint (self->session->block, ==, 2);
  g_assert_cmpuint (self->session->position, ==, 1);
  g_assert_true (tells (self, "values", "note", "counterexample"));

  ACT (self, "open-text", "s", SAMPLE_LOG SAMPLE_LOG);
  ACT (self, "find-wrong", NULL);
  assert_contains (self->said->str, "No step of this file");
}

static guint
get_other_position (const Driver *self)
{
  const DsComparer *comparer = self->model->comparer;
  return ds_timeline_count_steps (comparer->alignment->timelines[1],
                                  ds_comparer_get_place (comparer, 1).moment);
}

static void
test_comparing (Driver *self, gconstpointer unused)
{
  g_autoptr (GString) log = g_string_new (WHOLE_LOG);
  g_string_replace (log, "twice:", "same:", 0);
  g_string_append (log, WHOLE_LOG);
  g_autofree char *before = scratch_file ("before.log", log->str);
  g_string_truncate (log, log->len - strlen (WHOLE_LOG));
  g_string_append (
      log, SAMPLE_LOG SAMPLE_LOG_DUMP ("Selected", "UBFMWri t2, TargetConstant:i32<3>", "t20"));
  g_autofree char *after = scratch_file ("after.log", log->str);
  ACT (self, "open", "^ay", before);
  ACT (self, "compare-with", "^ay", after);
  g_assert_cmpuint (self->session->block, ==, 1);
  g_assert_cmpuint (find_row (get_rows (self, "blocks"), "differs"), ==, 1);
  g_assert_cmpuint (self->session->position, ==, 3);
  g_assert_cmpuint (get_other_position (self), ==, 3);
  g_assert_true (tells (self, "comparer", "style", "is-warning"));
  g_autofree char *picture = scratch_path ("parting.svg");
  ACT (self, "export", "^ay", picture);
  g_autofree char *svg = read_file (picture);
  assert_contains (svg, "LSLWri");
  assert_contains (svg, "UBFMWri");
  ACT (self, "step-back", NULL);
  g_assert_cmpuint (get_other_position (self), ==, 2);
  g_assert_true (tells (self, "comparer", "style", "is-success"));
  ACT (self, "go-to", "u", 1);
  g_assert_cmpuint (get_other_position (self), ==, 1);

  ACT (self, "open-text", "s", SAMPLE_LOG);
  g_assert_null (self->model->comparer->name);
  ACT (self, "compare-with", "^ay", "/no/such/file.log");
  find_row (get_rows (self, "notices"), "/no/such/file.log");
  g_assert_null (self->model->comparer->name);
}

/* With its combine off, side 0 has no step at all. */
static void
test_one_side_waits (Driver *self, gconstpointer unused)
{
  g_autofree char *path = scratch_path ("all.json");
  ACT (self, "open-text", "s", SAMPLE_LOG_DUMP ("Initial", "udiv t2, t2", "t4"));
  const char *rule = ds_trace_get_step (self->session->trace, 0)->rule;
  ACT (self, "save-trace", "^ay", path);
  ACT (self, "toggle-combine", "s", rule);
  g_assert_cmpuint (count_steps (self), ==, 0);
  ACT (self, "compare-with", "^ay", path);
  g_assert_cmpuint (get_other_position (self), ==, 1);
  g_assert_true (tells (self, "caption", "heading", "No step"));
  g_assert_true (tells (self, "caption", "other-heading", rule));
  ACT (self, "step-back", NULL);
  g_assert_cmpuint (get_other_position (self), ==, 0);
  ACT (self, "step-forward", NULL);
  g_assert_cmpuint (get_other_position (self), ==, 1);

  ACT (self, "toggle-combine", "s", rule);
  g_assert_true (tells (self, "comparer", "summary", "the same, but for ids"));
}

/* Two requests fill the threads, so the third is stopped before it starts. */
static void
test_first_dag_needs_no_steps (Driver *self, gconstpointer unused)
{
  ACT (self, "open-text", "s", SAMPLE_DUMP ("one:entry") SAMPLE_DUMP ("two:entry"));
  ds_model_do (self->model, "show-block", "u", 0);
  ds_model_do (self->model, "show-block", "u", 0);
  ds_model_do (self->model, "show-block", "u", 1);
  ACT (self, "cancel", NULL);
  g_assert_cmpstr (ds_trace_get_info (self->session->trace)->title, ==, "two:entry");
  g_assert_true (tells (self, "caption", "sentence", "not made"));
  ACT (self, "show-block", "u", 1);
  g_assert_cmpuint (count_steps (self), ==, 1);
}

static void
test_panes_fold (Driver *self, gconstpointer unused)
{
  DsPanes *panes = self->model->panes;
  ACT (self, "open-text", "s", SAMPLE_DUMP ("one:entry") SAMPLE_DUMP ("two:entry"));
  g_assert_true (panes->show_left && panes->show_right);
  g_object_set (panes, "width", 800, NULL);
  settle (self);
  g_assert_true (panes->show_left && !panes->show_right);
  g_object_set (panes, "width", 1280, NULL);
  settle (self);
  g_assert_true (panes->show_left && panes->show_right);
  g_object_set (panes, "width", 800, NULL);
  ACT (self, "detail-page", "s", "worklist");
  g_assert_true (!panes->show_left && panes->show_right);
}

static void
count_change (guint *n_changes)
{
  ++*n_changes;
}

/* A view keeps its place for as long as its items stay. */
static void
test_editing_keeps_the_lists (Driver *self, gconstpointer unused)
{
  guint n_changes = 0;
  ACT (self, "open-text", "s", SAMPLE_DUMP ("one:entry") SAMPLE_DUMP ("two:entry"));
  ACT (self, "next-block", NULL);
  ACT (self, "last", NULL);
  DsRows *blocks = get_rows (self, "blocks");
  g_autoptr (DsRow) row = g_list_model_get_item (G_LIST_MODEL (blocks), 0);
  g_signal_connect_swapped (blocks, "items-changed", G_CALLBACK (count_change), &n_changes);
  g_signal_connect_swapped (blocks, "notify::current", G_CALLBACK (count_change), &n_changes);
  g_signal_connect_swapped (get_rows (self, "steps"), "items-changed", G_CALLBACK (count_change),
                            &n_changes);
  ACT (self, "edit", "(su)", SAMPLE_DUMP ("one:start") SAMPLE_DUMP ("two:entry"), 9);
  g_assert_cmpstr (row->title, ==, "start");
  g_assert_cmpuint (self->session->position, ==, 1);
  g_assert_cmpuint (n_changes, ==, 0);
}

void
add_timeline_tests (void)
{
  add_driven_test ("/passes", test_passes);
  add_driven_test ("/history-crosses-passes", test_history_crosses_passes);
  add_driven_test ("/breakpoints-cross-passes", test_breakpoints_cross_passes);
  add_driven_test ("/opens-where-something-happens", test_opens_where_something_happens);
  add_driven_test ("/wrong-step-in-another-block", test_wrong_step_in_another_block);
  add_driven_test ("/comparing", test_comparing);
  add_driven_test ("/one-side-waits", test_one_side_waits);
  add_driven_test ("/first-dag-needs-no-steps", test_first_dag_needs_no_steps);
  add_driven_test ("/panes-fold", test_panes_fold);
  add_driven_test ("/editing-keeps-the-lists", test_editing_keeps_the_lists);
}
