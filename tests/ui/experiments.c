/* Changing the rules, the target and the input. */
#include "config.h"
#include "core/dag/dump.h"
#include "tests/support/samples.h"
#include "tests/ui/driver.h"

static void
assert_shows (const Driver *self, const char *part)
{
  g_autofree char *text = ds_dump_to_string (self->state->dag);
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
  g_assert_cmpuint (self->state->parting, !=, DS_NOWHERE);
  ACT (self, "last", NULL);
  assert_shows (self, "Constant:i32<2135247942>");
  ACT (self, "toggle-combine", "s", "merge-constant-stores");
  ACT (self, "last", NULL);
  assert_shows (self, "Constant:i8<127>");
  ACT (self, "toggle-combine", "s", "merge-constant-stores");
  g_assert_cmpuint (count_steps (self), ==, n_steps);
  ACT (self, "level", "s", "late");
  g_assert_cmpint (ds_trace_get_info (self->state->trace)->level, ==, DS_LEVEL_LATE);
}

static void
test_apply_by_hand (Driver *self, gconstpointer unused)
{
  ACT (self, "open-text", "s", SAMPLE_DUMP ("sum:entry"));
  ACT (self, "select", "u", 3);
  ACT (self, "apply", "s", "fold-constants");
  g_assert_cmpint (self->state->origin, ==, DS_ORIGIN_HAND);
  assert_shows (self, "Constant:i32<5>");
  ACT (self, "undo", NULL);
  g_assert_cmpint (self->state->origin, ==, DS_ORIGIN_RUN);
  assert_shows (self, "t3: i32 = add");
}

static void
test_catalogue (Driver *self, gconstpointer unused)
{
  ACT (self, "side-page", "s", "combines");
  ACT (self, "filter-combines", "s", "mul-by-power-of-2");
  g_assert_cmpuint (self->state->combines->len, ==, 1);
  ACT (self, "show-example", "s", "mul-by-power-of-2");
  g_assert_cmpstr (ds_trace_get_step (self->state->trace, 0)->rule, ==, "mul-by-power-of-2");
}

static void
type_text (Driver *self, const char *find, const char *replacement)
{
  g_autoptr (GString) text = g_string_new (self->state->file.text);
  g_assert_cmpuint (g_string_replace (text, find, replacement, 0), >, 0);
  ds_view_model_edit (self->model, text->str, 1);
  settle (self);
}

static void
test_editing (Driver *self, gconstpointer unused)
{
  g_autofree char *path = scratch_file ("edited.dag", SAMPLE_DUMP ("sum:entry"));
  ACT (self, "open", "^ay", path);
  type_text (self, "<2>", "<x>");
  g_assert_cmpuint (((DsDiagnostic *) self->state->file.diagnostics->pdata[0])->line, ==, 4);
  assert_shows (self, "<2>");
  type_text (self, "<x>", "<40>");
  assert_shows (self, "<40>");

  ACT (self, "close", NULL);
  g_assert_cmpstr (self->said->str, ==, "confirm\n");
  ACT (self, "keep", NULL);
  g_assert_true (self->state->file.modified);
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
  ACT (self, "next-run", NULL);
  ACT (self, "last", NULL);
  g_free (scratch_file ("a.dag", SAMPLE_DUMP ("new:entry") SAMPLE_DUMP ("one:entry")
                                     SAMPLE_DUMP ("two:entry")));
  WAIT_FOR (ds_document_get_n_runs (self->state->document) == 3);
  settle (self);
  g_assert_cmpstr (ds_trace_get_info (self->state->trace)->title, ==, "two:entry");
  g_assert_cmpuint (self->state->position, ==, 1);

  /* A change on disk never takes the place of an edit. */
  type_text (self, "<2>", "<40>");
  g_free (scratch_file ("a.dag", SAMPLE_DUMP ("other:entry")));
  WAIT_FOR (self->state->notices->len > 0);
  assert_contains (self->state->file.text, "<40>");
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
  g_assert_cmpuint (self->state->marked_nodes[DS_MARK_SOURCE]->len, >, 0);
  type_text (self, "1001", "nothing");
  g_assert_cmpuint (((DsDiagnostic *) self->state->file.diagnostics->pdata[0])->line, ==, 3);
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
  add_driven_test ("/source", test_source);
}
