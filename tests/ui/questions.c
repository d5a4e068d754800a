/* What the window can tell about a node, a pair, a search or a lesson. */
#include "tests/support/samples.h"
#include "tests/ui/driver.h"

static void
follow_detail (Driver *self, const char *part)
{
  follow (self, get_rows (self, "details"), find_row (get_rows (self, "details"), part));
}

static void
test_history_and_bits (Driver *self, gconstpointer unused)
{
  ACT (self, "open-example", "s", "folded-load");
  ACT (self, "select", "u", 4);
  ACT (self, "detail-page", "s", "node");
  find_row (get_rows (self, "details"), "00000000");
  follow_detail (self, "Step ");
  g_assert_cmpuint (self->session->position, >, 0);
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
  follow_detail (self, "t2 has another user");
  g_assert_cmpuint (g_array_index (self->model->marks->nodes[DS_MARK_BLOCKER], guint32, 0), ==, 2);
}

static void
test_two_accesses (Driver *self, gconstpointer unused)
{
  ACT (self, "open-example", "s", "store-merge");
  ACT (self, "select", "u", 2);
  ACT (self, "pin", NULL);
  ACT (self, "select", "u", 8);
  ACT (self, "detail-page", "s", "node");
  find_row (get_rows (self, "details"), "t4");
  find_row (get_rows (self, "details"), "byte");
  g_assert_cmpuint (self->model->marks->edges[DS_MARK_PATH]->len, ==, 3);
}

static void
test_search (Driver *self, gconstpointer unused)
{
  ACT (self, "open-example", "s", "store-merge");
  ACT (self, "side-page", "s", "search");
  ACT (self, "search", "s", "store");
  g_assert_cmpuint (get_rows (self, "finder")->length, ==, 4);
  ACT (self, "search", "s", "69");
  follow (self, get_rows (self, "finder"), 0);
  g_assert_cmpuint (self->session->selected, ==, 4);

  ACT (self, "open-text", "s", SAMPLE_DUMP ("one:entry") SAMPLE_DUMP ("two:entry"));
  ACT (self, "side-page", "s", "search");
  ACT (self, "search-scope", "s", "file");
  ACT (self, "search", "s", "t3");
  g_assert_cmpuint (get_rows (self, "finder")->length, ==, 2);
  follow (self, get_rows (self, "finder"), 1);
  g_assert_cmpuint (self->session->block, ==, 1);
}

static guint
count_lines (const Driver *self, char sign, const char *part)
{
  guint count = 0;
  for (guint i = 0; i < get_rows (self, "dag_text")->length; i++)
    {
      g_autoptr (DsRow) line =
          g_list_model_get_item (G_LIST_MODEL (get_rows (self, "dag_text")), i);
      count += line->text[0] == sign && strstr (line->text, part);
    }
  return count;
}

static void
test_text (Driver *self, gconstpointer unused)
{
  ACT (self, "open-example", "s", "store-merge");
  ACT (self, "text-page", "s", "dag");
  g_assert_cmpuint (count_lines (self, ' ', "= store"), ==, 4);
  ACT (self, "compare-steps", NULL);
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
  for (guint i = 0; i < self->model->marks->values->len; i++)
    if (g_array_index (self->model->marks->values, DsValueLabel, i).node == 4)
      product = g_array_index (self->model->marks->values, DsValueLabel, i).text;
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
  g_assert_cmpuint (self->session->position, ==, 0);
  g_object_set (self->model->tutor, "answer", "6", NULL);
  ACT (self, "check-answer", NULL);
  g_assert_cmpint (self->model->tutor->marking, ==, DS_MARKING_WRONG);
  g_object_set (self->model->tutor, "answer", "5", NULL);
  ACT (self, "check-answer", NULL);
  g_assert_cmpint (self->model->tutor->marking, ==, DS_MARKING_RIGHT);
  assert_contains (self->model->tutor->feedback, "Two and three.");

  ACT (self, "next-page", NULL);
  ACT (self, "edit", "(su)", "(rule r \"R.\" (match (add x:i8 x)) (result (shl x 2)))", 1);
  g_assert_cmpint (self->model->tutor->marking, ==, DS_MARKING_WRONG);
  assert_contains (self->model->tutor->feedback, "counterexample");
  ACT (self, "edit", "(su)", "(rule r \"R.\" (match (add x:i8 x)) (result (shl x 1)))", 1);
  g_assert_cmpint (self->model->tutor->marking, ==, DS_MARKING_RIGHT);

  g_autofree char *answers = scratch_path ("mine.answers");
  ACT (self, "save-answers", "^ay", answers);
  g_autoptr (DsWorkbook) saved = ds_workbook_load (answers, NULL);
  g_assert_cmpstr (ds_workbook_get_answer (saved, "Mine", 0), ==, "5");
  assert_contains (ds_workbook_get_answer (saved, "Mine", 1), "(shl x 1)");

  ACT (self, "save", NULL);
  ACT (self, "next-page", NULL);
  g_assert_null (self->model->tutor->play);
  ACT (self, "open", "^ay", path);
  g_assert_cmpuint (self->model->tutor->page, ==, 1);
  ACT (self, "previous-page", NULL);
  g_assert_cmpint (self->model->tutor->marking, ==, DS_MARKING_RIGHT);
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
