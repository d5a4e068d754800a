/* Source under LLVM's own passes: engines, targets, the IR, the assembly and skipping. */
#include "config.h"
#include "tests/ui/driver.h"
#include "ui/model/comparer.h"
#include "ui/model/opener.h"

#define PROGRAM                                                                                    \
  "define i32 @scale(i32 %x, ptr %p) {\n"                                                          \
  "entry:\n"                                                                                       \
  "  %y = mul i32 %x, 9\n"                                                                         \
  "  store i32 %y, ptr %p\n"                                                                       \
  "  call void @other()\n"                                                                         \
  "  ret i32 %x\n"                                                                                 \
  "}\n"                                                                                            \
  "define i32 @tenth(i32 %x) {\n"                                                                  \
  "entry:\n"                                                                                       \
  "  %y = udiv i32 %x, 10\n"                                                                       \
  "  ret i32 %y\n"                                                                                 \
  "}\n"                                                                                            \
  "declare void @other()\n"

static gboolean
record (Driver *self, guint block)
{
  if (!DS_HAVE_LLVM)
    {
      g_test_skip ("this build cannot open IR");
      return FALSE;
    }
  g_autofree char *path = scratch_file ("recorded.ll", PROGRAM);
  ACT (self, "check-steps", NULL);
  ACT (self, "open", "^ay", path);
  ACT (self, "show-block", "u", block);
  ACT (self, "engine", "s", "llvm");
  g_assert_cmpuint (self->session->block, ==, block);
  g_assert_cmpint (ds_trace_get_info (self->session->trace)->engine, ==, DS_ENGINE_LLVM);
  return TRUE;
}

static const char *
get_selected_opcode (const Driver *self)
{
  return ds_session_get_selected (self->session)->form->name;
}

static void
test_code_is_linked (Driver *self, gconstpointer unused)
{
  if (!record (self, 0))
    return;
  DsRows *ir = get_object (self, "code", "ir");
  DsRows *assembly = get_object (self, "code", "assembly");
  ACT (self, "show-ir", NULL);
  follow (self, ir, find_row (ir, "mul i32"));
  g_assert_cmpstr (get_selected_opcode (self), ==, "mul");
  ACT (self, "show-assembly", NULL);
  g_assert_cmpuint (assembly->current, ==, find_row (assembly, "lea"));
  g_assert_cmpuint (find_row (assembly, "prologue"), ==, find_row (assembly, "push"));

  ACT (self, "select", "u", DS_NO_ID);
  ACT (self, "last", NULL);
  follow (self, assembly, find_row (assembly, "(%rsi)"));
  g_assert_cmpstr (get_selected_opcode (self), ==, "MOV32mr");
  ACT (self, "show-ir", NULL);
  g_assert_cmpuint (ir->current, ==, find_row (ir, "store"));
  ACT (self, "first", NULL);
  g_assert_cmpstr (get_selected_opcode (self), ==, "store");
}

static void
test_functions (Driver *self, gconstpointer unused)
{
  if (!record (self, 0))
    return;
  ACT (self, "detail-page", "s", "worklist");
  ACT (self, "add-breakpoint", "s", "combineMul");
  ACT (self, "continue", NULL);
  g_assert_true (tells (self, "caption", "origin", "combineMul"));
  find_row (get_rows (self, "details"), "waiting");
  guint position = self->session->position;
  ACT (self, "first", NULL);
  ACT (self, "search", "s", "combineMul");
  ACT (self, "next-hit", NULL);
  g_assert_cmpuint (self->session->position, ==, position);
}

static void
test_any_target (Driver *self, gconstpointer unused)
{
  if (!record (self, 1))
    return;
  follow (self, get_rows (self, "picker"), find_row (get_rows (self, "picker"), "mipsel"));
  find_row (get_object (self, "code", "assembly"), "multu");
  g_object_set (self->model->picker, "filter", "thumbv7m-none-eabi", NULL);
  settle (self);
  ACT (self, "pick-first-target", NULL);
  find_row (get_object (self, "code", "assembly"), "umull");
  g_assert_true (tells (self, "picker", "summary", "thumbv7m-none-eabi · LLVM"));
}

static void
test_skipping (Driver *self, gconstpointer unused)
{
  if (!record (self, 1))
    return;
  ACT (self, "add-breakpoint", "s", "opcode:udiv");
  ACT (self, "continue", NULL);
  guint position = self->session->position;
  ACT (self, "skip-step", NULL);
  g_assert_cmpint (self->model->comparer->alignment->parting, ==, DS_PARTING_AT_STEP);
  g_assert_cmpuint (self->session->position, ==, position);
  g_assert_true (ds_panes_show_text (self->model->panes, "assembly"));

  ACT (self, "engine", "s", "dagscope");
  g_assert_null (self->model->comparer->name);
  ACT (self, "compare-engines", NULL);
  g_assert_cmpstr (self->model->comparer->name, ==, "LLVM");
  g_assert_cmpint (self->model->comparer->alignment->parting, !=, DS_PARTING_AT_START);
}

static void
test_assembly_diff (Driver *self, gconstpointer unused)
{
  if (!record (self, 1))
    return;
  g_autoptr (GString) text = g_string_new (PROGRAM);
  g_string_replace (text, "%x, 10", "%x, 5", 0);
  g_autofree char *path = scratch_file ("fifth.ll", text->str);
  ACT (self, "compare-with", "^ay", path);
  DsRows *assembly = get_object (self, "code", "assembly");
  g_assert_cmpuint (find_row (assembly, "- shrq    $35") + 1, ==,
                    find_row (assembly, "+ shrq    $34"));
  find_row (assembly, "  imulq");
}

static void
test_chosen_function (Driver *self, gconstpointer unused)
{
  if (!DS_HAVE_LLVM)
    {
      g_test_skip ("this build cannot open IR");
      return;
    }
  DsOpener *opener = self->model->opener;
  g_autofree char *path = scratch_file ("chosen.ll", PROGRAM);
  ds_options_clear (&opener->defaults);
  ds_opener_set_defaults (opener, &(DsOptions){ .engine = DS_ENGINE_LLVM, .function = "tenth" });
  ds_opener_open (opener, path, "tenth", NULL);
  settle (self);
  g_assert_cmpuint (self->session->block, ==, 1);
  ACT (self, "show-block", "u", 0);
  g_assert_cmpuint (count_steps (self), >, 0);
}

void
add_recording_tests (void)
{
  add_driven_test ("/code-is-linked", test_code_is_linked);
  add_driven_test ("/functions", test_functions);
  add_driven_test ("/chosen-function", test_chosen_function);
  add_driven_test ("/any-target", test_any_target);
  add_driven_test ("/skipping", test_skipping);
  add_driven_test ("/assembly-diff", test_assembly_diff);
}
