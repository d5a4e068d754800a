/* Changing the rules, the target and the input. */
#include "config.h"
#include "core/dag/dump.h"
#include "tests/support/samples.h"
#include "tests/ui/driver.h"

static void
assert_shows (const Driver *self, const char *part)
{
  g_autofree char *text = ds_dump_to_string (self->session->dag);
  assert_contains (text, part);
}

static void
test_rules_and_target (Driver *self, gconstpointer unused)
{
  ACT (self, "open-example", "s", "store-merge");
  guint n_steps = count_steps (self);
  ACT (self, "last", NULL);
  assert_shows (self, "Constant:i32<1179403647>");
  ACT (self, "target", "s", "powerpc64");
  g_assert_cmpuint (self->session->parting, !=, DS_NOWHERE);
  ACT (self, "last", NULL);
  assert_shows (self, "Constant:i32<2135247942>");
  ACT (self, "toggle-combine", "s", "merge-constant-stores");
  ACT (self, "last", NULL);
  assert_shows (self, "Constant:i8<127>");
  ACT (self, "toggle-combine", "s", "merge-constant-stores");
  g_assert_cmpuint (count_steps (self), ==, n_steps);
  ACT (self, "level", "s", "late");
  g_assert_cmpint (ds_trace_get_info (self->session->trace)->level, ==, DS_LEVEL_LATE);
}

static void
test_apply_by_hand (Driver *self, gconstpointer unused)
{
  ACT (self, "open-text", "s", SAMPLE_DUMP ("sum:entry"));
  ACT (self, "select", "u", 3);
  ACT (self, "apply", "s", "fold-constants");
  g_assert_cmpint (self->session->shown, ==, DS_SHOWN_HAND);
  assert_shows (self, "Constant:i32<5>");
  ACT (self, "undo", NULL);
  g_assert_cmpint (self->session->shown, ==, DS_SHOWN_BLOCK);
  assert_shows (self, "t3: i32 = add");
}

static void
test_catalogue (Driver *self, gconstpointer unused)
{
  ACT (self, "side-page", "s", "combines");
  ACT (self, "filter-combines", "s", "mul-by-power-of-2");
  g_assert_cmpuint (get_rows (self, "combines")->length, ==, 1);
  ACT (self, "show-example", "s", "mul-by-power-of-2");
  g_assert_cmpstr (ds_trace_get_step (self->session->trace, 0)->rule, ==, "mul-by-power-of-2");
}

static void
type_text (Driver *self, const char *find, const char *replacement)
{
  g_autoptr (GString) text = g_string_new (self->model->editor->file->text);
  g_assert_cmpuint (g_string_replace (text, find, replacement, 0), >, 0);
  ACT (self, "edit", "(su)", text->str, 1);
}

static void
test_editing (Driver *self, gconstpointer unused)
{
  g_autofree char *path = scratch_file ("edited.dag", SAMPLE_DUMP ("sum:entry"));
  ACT (self, "open", "^ay", path);
  type_text (self, "<2>", "<x>");
  g_assert_cmpuint (((DsDiagnostic *) self->model->editor->file->diagnostics->pdata[0])->line, ==,
                    4);
  assert_shows (self, "<2>");
  type_text (self, "<x>", "<40>");
  assert_shows (self, "<40>");

  ACT (self, "close", NULL);
  g_assert_cmpstr (self->said->str, ==, "confirm\n");
  ACT (self, "keep", NULL);
  g_assert_true (self->model->editor->file->modified);
  ACT (self, "close", NULL);
  ACT (self, "save", NULL);
  g_autofree char *saved = read_file (path);
  assert_contains (saved, "<40>");
  assert_contains (self->said->str, "closed");
}

static void
test_reload (Driver *self, gconstpointer unused)
{
  g_autofree char *path =
      scratch_file ("a.dag", SAMPLE_DUMP ("one:entry") SAMPLE_DUMP ("two:entry"));
  ACT (self, "open", "^ay", path);
  ACT (self, "next-block", NULL);
  ACT (self, "last", NULL);
  g_free (scratch_file ("a.dag", SAMPLE_DUMP ("new:entry") SAMPLE_DUMP ("one:entry")
                                     SAMPLE_DUMP ("two:entry")));
  WAIT_FOR (ds_document_get_n_blocks (self->session->document) == 3);
  settle (self);
  g_assert_cmpstr (ds_trace_get_info (self->session->trace)->title, ==, "two:entry");
  g_assert_cmpuint (self->session->position, ==, 1);

  /* A change on disk never takes the place of an edit. */
  type_text (self, "<2>", "<40>");
  g_free (scratch_file ("a.dag", SAMPLE_DUMP ("other:entry")));
  WAIT_FOR (get_rows (self, "notices")->length > 0);
  assert_contains (self->model->editor->file->text, "<40>");
}

static void
test_saving_asks_first (Driver *self, gconstpointer unused)
{
  g_autofree char *path = scratch_file ("shared.dag", SAMPLE_DUMP ("sum:entry"));
  ACT (self, "open", "^ay", path);
  type_text (self, "<2>", "<40>");
  /* The save comes before the window has heard of the change. */
  g_free (scratch_file ("shared.dag", SAMPLE_DUMP ("theirs:entry")));
  ACT (self, "save", NULL);
  g_assert_cmpstr (self->said->str, ==, "conflict\n");
  ACT (self, "keep", NULL);
  ACT (self, "close", NULL);
  ACT (self, "save", NULL);
  g_assert_cmpstr (self->said->str, ==, "conflict\nconfirm\nconflict\n");
  g_autofree char *theirs = read_file (path);
  assert_contains (theirs, "theirs");
  ACT (self, "overwrite", NULL);
  g_autofree char *ours = read_file (path);
  assert_contains (ours, "<40>");
  assert_contains (self->said->str, "closed");
}

static void
test_input_is_not_overwritten (Driver *self, gconstpointer unused)
{
  static const char *const actions[] = { "export", "save-trace" };
  g_autofree char *path = scratch_file ("in.dot", SAMPLE_DUMP ("sum:entry"));
  ACT (self, "open", "^ay", path);
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    {
      ACT (self, actions[i], "^ay", path);
      ACT (self, "dismiss", "u", find_row (get_rows (self, "notices"), "in.dot"));
      g_assert_cmpuint (get_rows (self, "notices")->length, ==, 0);
      g_autofree char *text = read_file (path);
      g_assert_cmpstr (text, ==, SAMPLE_DUMP ("sum:entry"));
    }
}

static void
test_source (Driver *self, gconstpointer unused)
{
  if (!DS_HAVE_LLVM)
    {
      g_test_skip ("this build cannot open C");
      return;
    }
  g_autofree char *path = scratch_file ("f.c", "int f (int x)\n{\n  return x * 1001;\n}\n");
  ACT (self, "open", "^ay", path);
  ACT (self, "select-line", "u", 3);
  g_assert_cmpuint (self->model->marks->nodes[DS_MARK_SOURCE]->len, >, 0);
  type_text (self, "1001", "nothing");
  g_assert_cmpuint (((DsDiagnostic *) self->model->editor->file->diagnostics->pdata[0])->line, ==,
                    3);
  assert_shows (self, "<1001>");
  type_text (self, "nothing", "1003");
  assert_shows (self, "<1003>");
}

void
add_experiment_tests (void)
{
  add_driven_test ("/rules-and-target", test_rules_and_target);
  add_driven_test ("/apply-by-hand", test_apply_by_hand);
  add_driven_test ("/catalogue", test_catalogue);
  add_driven_test ("/editing", test_editing);
  add_driven_test ("/reload", test_reload);
  add_driven_test ("/saving-asks-first", test_saving_asks_first);
  add_driven_test ("/input-is-not-overwritten", test_input_is_not_overwritten);
  add_driven_test ("/source", test_source);
}
