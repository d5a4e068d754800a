/* Opening, stepping, breakpoints, logs and exports. */
#include "config.h"
#include "tests/support/samples.h"
#include "tests/ui/driver.h"
#include "ui/model/examples.h"

static void
test_examples (Driver *self, gconstpointer unused)
{
  g_autoptr (GKeyFile) examples = ds_examples_load ();
  g_auto (GStrv) names = g_key_file_get_groups (examples, NULL);
  for (char **name = names; *name; name++)
    {
      if (g_str_equal (*name, "c") && !DS_HAVE_LLVM)
        continue;
      ACT (self, "open-example", "s", *name);
      g_assert_cmpuint (count_steps (self), >, 0);
      g_assert_cmpuint (self->model->verdicts->first_wrong, ==, DS_NOWHERE);
    }
}

static void
test_stepping (Driver *self, gconstpointer unused)
{
  ACT (self, "open-example", "s", "folded-load");
  ACT (self, "step-forward", NULL);
  g_assert_cmpuint (self->session->position, ==, 1);
  g_assert_cmpint (self->session->place.beat, ==, DS_BEAT_RESULT);
  ACT (self, "flip-beat", NULL);
  g_assert_true (ds_dag_equal (self->session->dag, ds_trace_get_initial (self->session->trace)));
  ACT (self, "last", NULL);
  g_assert_cmpuint (self->session->position, ==, count_steps (self));
  ACT (self, "step-back", NULL);
  g_assert_cmpuint (self->session->position, ==, count_steps (self) - 1);
  ACT (self, "first", NULL);
  ACT (self, "play", NULL);
  g_assert_cmpuint (self->session->position, ==, count_steps (self));

  ACT (self, "first", NULL);
  ACT (self, "all-visits", NULL);
  ACT (self, "detail-page", "s", "worklist");
  ACT (self, "step-forward", NULL);
  g_assert_cmpuint (self->session->place.visit, ==, 1);
  g_assert_cmpuint (self->session->position, ==, 0);
  find_row (get_rows (self, "details"), "t6");
}

static void
test_blocks_and_bad_input (Driver *self, gconstpointer unused)
{
  ACT (self, "open-text", "s", SAMPLE_DUMP ("one:entry") SAMPLE_DUMP ("two:entry"));
  ACT (self, "filter-blocks", "s", "two");
  g_assert_cmpuint (get_rows (self, "blocks")->length, ==, 1);
  follow (self, get_rows (self, "blocks"), 0);
  ACT (self, "open-text", "s", SAMPLE_BAD_DUMP);
  find_row (get_rows (self, "notices"), ":4: ");
  g_assert_cmpstr (ds_trace_get_info (self->session->trace)->title, ==, "two:entry");
}

static void
test_breakpoints_and_filter (Driver *self, gconstpointer unused)
{
  static const char *const kinds[] = { "merged-stores", "t2", "store", "merge-constant-stores" };
  ACT (self, "open-example", "s", "store-merge");
  ACT (self, "filter-steps", "s", "merged-stores");
  g_assert_cmpuint (get_rows (self, "steps")->length, ==, 2);
  follow (self, get_rows (self, "steps"), 1);
  guint merge = self->session->position;
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      ACT (self, "first", NULL);
      ACT (self, "add-breakpoint", "s", kinds[i]);
      g_assert_cmpuint (get_rows (self, "breakpoints")->length, ==, i + 1);
      ACT (self, "continue", NULL);
      g_assert_cmpuint (self->session->position, <=, merge);
      g_assert_cmpuint (self->session->position, >, 0);
    }
}

static void
test_continue_back (Driver *self, gconstpointer unused)
{
  ACT (self, "open-example", "s", "algebra");
  ACT (self, "add-breakpoint", "s", ds_trace_get_step (self->session->trace, 1)->rule);
  ACT (self, "last", NULL);
  ACT (self, "continue-back", NULL);
  g_assert_cmpstr (ds_trace_get_step (self->session->trace, self->session->position - 1)->rule, ==,
                   ds_trace_get_step (self->session->trace, 1)->rule);
}

static void
test_log (Driver *self, gconstpointer unused)
{
  ACT (self, "open-text", "s", SAMPLE_LOG);
  ACT (self, "text-page", "s", "log");
  ACT (self, "step-forward", NULL);
  assert_contains (DS_BUFFER (get_object (self, "excerpt", "buffer"))->text, "Combining: t4");
  find_row (get_rows (self, "details"), "visitMUL");
  ACT (self, "first", NULL);
  ACT (self, "fork", NULL);
  g_assert_cmpint (self->session->shown, ==, DS_SHOWN_FORK);
  g_assert_cmpstr (ds_trace_get_step (self->session->trace, 0)->rule, ==, "mul-by-power-of-2");
  ACT (self, "undo", NULL);
  g_assert_cmpint (ds_trace_get_info (self->session->trace)->engine, ==, DS_ENGINE_LLVM);
  ACT (self, "last", NULL);
  g_assert_cmpint (ds_trace_get_info (self->session->trace)->pass, ==, DS_PASS_LEGALIZE_TYPES);
}

static void
test_wrong_step (Driver *self, gconstpointer unused)
{
  g_autoptr (GString) log = g_string_new (SAMPLE_LOG);
  g_string_replace (log, "Constant:i64<3>", "Constant:i64<2>", 0);
  ACT (self, "open-text", "s", log->str);
  g_assert_cmpuint (self->model->verdicts->first_wrong, ==, 1);
  ACT (self, "find-wrong", NULL);
  g_assert_cmpuint (self->session->position, ==, 1);
  guint n_differing = 0;
  for (guint i = 0; i < self->model->marks->values->len; i++)
    n_differing += g_array_index (self->model->marks->values, DsValueLabel, i).differs;
  g_assert_cmpuint (n_differing, ==, 1);
}

static void
test_save_and_copy (Driver *self, gconstpointer unused)
{
  g_autofree char *path = scratch_path ("trace.json");
  ACT (self, "open-example", "s", "algebra");
  guint n_steps = count_steps (self);
  ACT (self, "copy-text", NULL);
  g_autofree char *text =
      g_strndup (g_bytes_get_data (self->copied, NULL), g_bytes_get_size (self->copied));
  assert_contains (text, "EntryToken");
  ACT (self, "copy-picture", NULL);
  g_assert_cmpmem (g_bytes_get_data (self->copied, NULL), 4, "\x89PNG", 4);
  ACT (self, "save-trace", "^ay", path);
  ACT (self, "open", "^ay", path);
  g_assert_cmpint (ds_document_get_kind (self->session->document), ==, DS_INPUT_TRACE);
  g_assert_cmpuint (count_steps (self), ==, n_steps);
  ACT (self, "export", "^ay", "/no/such/folder/a.svg");
  find_row (get_rows (self, "notices"), "/no/such/folder");
}

static void
test_slide (Driver *self, gconstpointer unused)
{
  ACT (self, "open-example", "s", "store-merge");
  ACT (self, "step-forward", NULL);
  ACT (self, "export-slide", NULL);
  ACT (self, "copy-picture", NULL);
  /* A PNG's width and height follow its first 16 bytes. */
  const guint32 *size = (const guint32 *) g_bytes_get_data (self->copied, NULL) + 4;
  g_assert_cmpuint (GUINT32_FROM_BE (size[0]) * 9, ==, GUINT32_FROM_BE (size[1]) * 16);
}

void
add_stepping_tests (void)
{
  add_driven_test ("/examples", test_examples);
  add_driven_test ("/stepping", test_stepping);
  add_driven_test ("/blocks-and-bad-input", test_blocks_and_bad_input);
  add_driven_test ("/breakpoints-and-filter", test_breakpoints_and_filter);
  add_driven_test ("/continue-back", test_continue_back);
  add_driven_test ("/log", test_log);
  add_driven_test ("/wrong-step", test_wrong_step);
  add_driven_test ("/slide", test_slide);
  add_driven_test ("/save-and-copy", test_save_and_copy);
}
