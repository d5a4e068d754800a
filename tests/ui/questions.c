/* What the window can tell about a node, a pair, a search or a lesson. */
#include "tests/support/samples.h"
#include "tests/ui/driver.h"

static void
follow (Driver *self, const DsFact *fact)
{
  g_assert_nonnull (fact->action);
  g_autoptr (GVariant) parameter = fact->parameter ? g_variant_ref (fact->parameter) : NULL;
  g_action_group_activate_action (ds_view_model_get_actions (self->model), fact->action, parameter);
  settle (self);
}

static void
test_history_and_bits (Driver *self, gconstpointer unused)
{
  ACT (self, "open-example", "s", "folded-load");
  ACT (self, "select", "u", 4);
  ACT (self, "detail-page", "s", "node");
  find_fact (self->state->details, "00000000");
  follow (self, find_fact (self->state->details, "Step "));
  g_assert_cmpuint (self->state->position, >, 0);
}

static void
test_why_not (Driver *self, gconstpointer unused)
{
  ACT (self, "open-text", "s",
       "t0: ch,glue = EntryToken\n"
       "t1: i32,ch = CopyFromReg t0, Register:i32 %0\n"
       "t2: i32 = mul t1, Constant:i32<1001>\n"
       "t3: i32 = add t2, t1\n"
       "t4: ch = CopyToReg t0, Register:i32 %1, t2\n"
       "t5: ch = CopyToReg t4, Register:i32 %2, t3\n");
  ACT (self, "select", "u", 3);
  ACT (self, "detail-page", "s", "node");
  follow (self, find_fact (self->state->details, "t2 has another user"));
  g_assert_cmpuint (g_array_index (self->state->marked_nodes[DS_MARK_BLOCKER], guint32, 0), ==, 2);
}

static void
test_two_accesses (Driver *self, gconstpointer unused)
{
  ACT (self, "open-example", "s", "store-merge");
  ACT (self, "select", "u", 2);
  ACT (self, "pin", NULL);
  ACT (self, "select", "u", 8);
  ACT (self, "detail-page", "s", "node");
  find_fact (self->state->details, "t4");
  find_fact (self->state->details, "byte");
  g_assert_cmpuint (self->state->marked_edges[DS_MARK_PATH]->len, ==, 3);
}

static void
test_search (Driver *self, gconstpointer unused)
{
  ACT (self, "open-example", "s", "store-merge");
  ACT (self, "side-page", "s", "search");
  ACT (self, "search", "s", "store");
  g_assert_cmpuint (self->state->hits->len, ==, 4);
  ACT (self, "search", "s", "69");
  ACT (self, "go-to-hit", "u", 0);
  g_assert_cmpuint (self->state->selected, ==, 4);

  ACT (self, "open-text", "s", SAMPLE_DUMP ("one:entry") SAMPLE_DUMP ("two:entry"));
  ACT (self, "side-page", "s", "search");
  ACT (self, "search-scope", "s", "file");
  ACT (self, "search", "s", "t3");
  g_assert_cmpuint (self->state->hits->len, ==, 2);
  ACT (self, "go-to-hit", "u", 1);
  g_assert_cmpuint (self->state->run.index, ==, 1);
}

static guint
count_lines (const Driver *self, char sign, const char *part)
{
  guint count = 0;
  for (guint i = 0; i < self->state->listing->len; i++)
    {
      const DsListingLine *line = &g_array_index (self->state->listing, DsListingLine, i);
      count += line->sign == sign && strstr (line->text, part);
    }
  return count;
}

static void
test_text (Driver *self, gconstpointer unused)
{
  ACT (self, "open-example", "s", "store-merge");
  ACT (self, "text-page", "s", "dag");
  g_assert_cmpuint (count_lines (self, ' ', "= store"), ==, 4);
  ACT (self, "compare", NULL);
  ACT (self, "last", NULL);
  g_assert_cmpuint (count_lines (self, '-', "= store"), ==, 4);
  g_assert_cmpuint (count_lines (self, '+', "= store"), ==, 1);
}

static void
test_values (Driver *self, gconstpointer unused)
{
  ACT (self, "open-text", "s", SAMPLE_LOG);
  ACT (self, "detail-page", "s", "values");
  ACT (self, "set-input", "(ss)", "%0", "5");
  const char *product = NULL;
  for (guint i = 0; i < self->state->values->len; i++)
    if (g_array_index (self->state->values, DsValueLabel, i).node == 4)
      product = g_array_index (self->state->values, DsValueLabel, i).text;
  g_assert_cmpstr (product, ==, "40");
}

static void
test_lesson (Driver *self, gconstpointer unused)
{
  g_autofree char *path = scratch_file (
      "mine.lesson", "# Mine\n## Predict\n```dag\n" SAMPLE_NODES "```\n"
                     "Predict result: What is the sum?\nAnswer: 5\nBecause: Two and three.\n"
                     "## Write\nOnly: fold-constants\n```dag\nt0: ch,glue = EntryToken\n"
                     "t1: i8,ch = CopyFromReg t0, Register:i8 %0\nt2: i8 = add t1, t1\n"
                     "t3: ch = CopyToReg t0, Register:i8 %1, t2\n```\nExercise: Shift instead.\n"
                     "```solution\n(rule r \"R.\" (match (add x:i8 x)) (result (shl x 1)))\n```\n");
  ACT (self, "open", "^ay", path);
  ACT (self, "last", NULL);
  g_assert_cmpuint (self->state->position, ==, 0);
  ACT (self, "answer", "s", "6");
  g_assert_cmpint (self->state->marking, ==, DS_MARKING_WRONG);
  ACT (self, "answer", "s", "5");
  g_assert_cmpint (self->state->marking, ==, DS_MARKING_RIGHT);
  assert_contains (self->state->feedback, "Two and three.");

  ACT (self, "next-page", NULL);
  ds_view_model_edit (self->model, "(rule r \"R.\" (match (add x:i8 x)) (result (shl x 2)))", 1);
  settle (self);
  g_assert_cmpint (self->state->marking, ==, DS_MARKING_WRONG);
  assert_contains (self->state->feedback, "counterexample");
  ds_view_model_edit (self->model, "(rule r \"R.\" (match (add x:i8 x)) (result (shl x 1)))", 1);
  settle (self);
  g_assert_cmpint (self->state->marking, ==, DS_MARKING_RIGHT);
}

void
add_question_tests (void)
{
  add_driven_test ("/history-and-bits", test_history_and_bits);
  add_driven_test ("/why-not", test_why_not);
  add_driven_test ("/two-accesses", test_two_accesses);
  add_driven_test ("/search", test_search);
  add_driven_test ("/text", test_text);
  add_driven_test ("/values", test_values);
  add_driven_test ("/lesson", test_lesson);
}
