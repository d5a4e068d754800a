/* LLVM's own steps, held against llc and against each other. */
#include "core/dag/dump.h"
#include "core/dag/verify.h"
#include "core/read/llvm/recorder.h"
#include "tests/ir/suites.h"

#define TIMES_TEN "define i32 @f(i32 %x) {\n  %y = mul i32 %x, 10\n  ret i32 %y\n}\n"

static DsDocument *
record (const char *name, const char *text, const char *triple)
{
  return open_well (name, text, &(DsOptions){ .engine = DS_ENGINE_LLVM, .triple = triple });
}

static char *
assemble (const char *path, const DsOptions *options)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) code = ds_llvm_load_code (path, path, &error);
  g_autoptr (GBytes) assembly = ds_llvm_assemble (path, code, options, NULL, NULL, &error);
  g_assert_no_error (error);
  return g_strndup (g_bytes_get_data (assembly, NULL), g_bytes_get_size (assembly));
}

/* Returns: (transfer full): llc's assembly. @said: (out) (optional): its standard error. */
static char *
run_llc (const char *path, const char *triple, const char *counter, char **said)
{
  const char *argv[] = { LLC,     "-O2",
                         path,    "-o",
                         "-",     "-mtriple",
                         triple,  "-debug-counter",
                         counter, "-print-debug-counter",
                         NULL };
  char *assembly = NULL;
  g_autofree char *remarks = NULL;
  int status = 0;
  g_assert_true (
      g_spawn_sync (NULL, (char **) argv, NULL, 0, NULL, NULL, &assembly, &remarks, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  if (said)
    *said = g_steal_pointer (&remarks);
  return assembly;
}

/* A node that is visited right after a step was first on the worklist. */
static void
check_worklist (const DsTrace *trace, const DsStep *step)
{
  gsize n_visits = 0;
  const guint32 *visits = ds_trace_get_visits (trace, &n_visits);
  if (ds_trace_get_info (trace)->level != DS_LEVEL_EARLY || step->visit >= n_visits
      || visits[step->visit] == DS_NO_ID)
    return;
  g_autoptr (GArray) waiting = ds_trace_get_worklist (trace, step->visit);
  g_assert_cmpuint (waiting->len, >, 0);
  g_assert_cmpuint (g_array_index (waiting, guint32, 0), ==, visits[step->visit]);
}

/* Takes @dag through @trace. @n_visits counts those of the whole file. */
static void
check_pass (const DsTrace *trace, DsDag *dag, gsize *n_visits)
{
  g_assert_true (ds_dag_equal (dag, ds_trace_get_initial (trace)));
  g_assert_cmpint (ds_trace_get_end (trace)->kind, ==, DS_END_FINISHED);
  g_assert_true (
      ds_facts_know (ds_trace_get_info (trace)->facts, DS_FACTS_OF_TARGET | DS_FACTS_OF_FUNCTION));
  for (guint i = 0; i < ds_trace_get_n_steps (trace); i++)
    {
      const DsStep *step = ds_trace_get_step (trace, i);
      g_autoptr (GError) error = NULL;
      ds_dag_apply (dag, step->delta);
      ds_dag_verify (dag, NULL, &error);
      g_assert_no_error (error);
      g_assert_false (ds_delta_is_empty (step->delta));
      g_assert_cmpstr (step->rule, !=, "catch-up");
      if (step->has_counter)
        {
          g_assert_cmpuint (step->counter, ==, *n_visits + step->visit - 1);
          check_worklist (trace, step);
        }
    }
  DS_FOR_EACH_NODE (node, dag)
    g_assert_false (node->flags & DS_FLAG_BRIDGE);
  gsize n_own = 0;
  ds_trace_get_visits (trace, &n_own);
  *n_visits += n_own;
}

static void
test_processor (gconstpointer triple)
{
  const char *path = g_test_get_filename (G_TEST_DIST, "ir", "recorded.ll", NULL);
  g_autofree char *text = read_file (path);
  g_autoptr (DsDocument) document = record (path, text, triple);
  guint n_steps[DS_N_PASSES] = { 0 };
  gsize n_visits = 0;
  for (guint block = 0; block < ds_document_get_n_blocks (document); block++)
    {
      g_autoptr (DsTimeline) timeline = get_timeline (document, block);
      g_autoptr (DsDag) dag = ds_trace_get_dag (ds_timeline_get_pass (timeline, 0), 0);
      for (guint i = 0; i < ds_timeline_get_n_passes (timeline); i++)
        {
          const DsTrace *trace = ds_timeline_get_pass (timeline, i);
          check_pass (trace, dag, &n_visits);
          n_steps[ds_trace_get_info (trace)->pass] += ds_trace_get_n_steps (trace);
        }
    }
  for (DsPass pass = 0; pass < DS_N_PASSES; pass++)
    if (pass != DS_PASS_LEGALIZE_VECTORS || strstr (triple, "x86_64"))
      g_assert_cmpuint (n_steps[pass], >, 1);

  g_autofree char *said = NULL;
  g_autofree char *theirs = run_llc (path, triple, "dagcombine=0-99999999", &said);
  g_autofree char *ours = assemble (path, &(DsOptions){ .triple = triple });
  g_autofree char *count = g_strdup_printf ("dagcombine\\s*: \\{%zu,", n_visits);
  g_assert_cmpstr (ours, ==, theirs);
  g_assert_true (g_regex_match_simple (count, said, 0, 0));
}

/* Returns: (transfer none): the first step whose innermost function is @function. */
static const DsStep *
find_step (const DsTimeline *timeline, const char *function)
{
  for (guint k = 0; k < ds_timeline_get_n_passes (timeline); k++)
    for (guint i = 0; i < ds_trace_get_n_steps (ds_timeline_get_pass (timeline, k)); i++)
      {
        const DsStep *step = ds_trace_get_step (ds_timeline_get_pass (timeline, k), i);
        if (step->origin && strcmp (step->origin->calls[0].function, function) == 0)
          return step;
      }
  g_error ("no step comes from %s", function);
}

static void
test_skip_and_limit (void)
{
  const char *triple = "x86_64-linux-gnu";
  const char *source = "define i32 @f(i32 %x) {\n  %y = udiv i32 %x, 7\n  ret i32 %y\n}\n";
  g_autofree char *path = scratch_file ("skip.ll", source);
  g_autoptr (DsDocument) document = record (path, source, triple);
  g_autoptr (DsTimeline) timeline = get_timeline (document, 0);
  guint counter = ds_trace_get_step (ds_timeline_get_pass (timeline, 0), 0)->counter;
  g_autofree char *number = g_strdup_printf ("%u", counter);
  DsOptions options = { .engine = DS_ENGINE_LLVM,
                        .triple = triple,
                        .skips = (const char *[]){ number, NULL } };
  g_autoptr (DsDocument) skipped = open_well (path, source, &options);
  g_autoptr (DsTimeline) other = get_timeline (skipped, 0);
  g_assert_cmpuint (ds_trace_get_n_steps (ds_timeline_get_pass (other, 0)), ==, 0);

  g_autofree char *ranges = g_strdup_printf ("dagcombine=0-%u:%u-999", counter - 1, counter + 1);
  g_autofree char *theirs = run_llc (path, triple, ranges, NULL);
  g_autofree char *ours = assemble (path, &options);
  g_assert_cmpstr (ours, ==, theirs);
  g_autofree char *before = assemble (path, &(DsOptions){ .has_limit = TRUE, .limit = counter });
  g_autofree char *after = assemble (path, &(DsOptions){ .has_limit = TRUE, .limit = counter + 1 });
  assert_contains (before, "divl");
  g_assert_null (strstr (after, "divl"));
}

static void
test_origins (void)
{
  g_autoptr (DsDocument) document = record ("f.ll", TIMES_TEN, NULL);
  g_autoptr (DsTimeline) timeline = get_timeline (document, 0);
  const DsCallStack *origin = find_step (timeline, "combineMul")->origin;
  g_assert_cmpuint (origin->n_calls, ==, 2);
  g_assert_cmpstr (origin->calls[1].function, ==, "X86TargetLowering::PerformDAGCombine");
  find_step (timeline, "SelectionDAGISel::SelectCodeCommon");
}

static void
test_bridges (void)
{
  g_autoptr (DsDocument) document =
      record ("f.ll", "define i64 @f(i64 %x, i64 %y) {\n  %z = xor i64 %x, %y\n  ret i64 %z\n}\n",
              "riscv32");
  g_autoptr (DsTimeline) timeline = get_timeline (document, 0);
  const DsStep *step = find_step (timeline, "DAGTypeLegalizer::ExpandIntRes_Logical");
  const DsRecord *bridge = ds_delta_find (step->delta, step->replacement)->after;
  g_assert_cmpstr (step->rule, ==, "expand-result");
  g_assert_cmpint (bridge->form->op, ==, DS_OP_BUILD_PAIR);
  g_assert_true (bridge->flags & DS_FLAG_BRIDGE);
  g_assert_cmpuint (step->n_pairs, ==, 2);
  for (guint i = 0; i < step->n_pairs; i++)
    g_assert_cmpint (ds_delta_find (step->delta, step->pairs[i].after)->after->form->op, ==,
                     DS_OP_XOR);
}

static void
test_facts (void)
{
  g_autofree char *text = read_sample ("ir/recorded.ll");
  g_autoptr (DsDocument) document = record ("f.ll", text, "s390x-linux-gnu");
  g_autoptr (GString) all = g_string_new (NULL);
  for (guint block = 0; block < ds_document_get_n_blocks (document); block++)
    {
      g_autoptr (DsTimeline) timeline = get_timeline (document, block);
      g_string_append (
          all, ds_facts_get_text (ds_trace_get_info (ds_timeline_get_pass (timeline, 0))->facts));
    }
  static const char *const lines[] = { "byte-order\tbig\n", "constant\t@table\t0001000200030304\n",
                                       "object\tFrameIndex<0>\t16\t", "\t3f8ccccd\n",
                                       "apart\t%ir." };
  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    assert_contains (all->str, lines[i]);
}

static void
test_listing (void)
{
  const char *text =
      "int g (int);\nint f (int count, int *p)\n{\n  return g (count) + *p * 9;\n}\n";
  g_autoptr (DsDocument) document = record ("f.c", text, NULL);
  g_autoptr (DsTimeline) timeline = get_timeline (document, 0);
  const DsListing *listing = ds_timeline_get_listing (timeline);
  const DsTrace *first = ds_timeline_get_pass (timeline, 0);
  g_autoptr (GString) links = g_string_new (NULL);
  DS_FOR_EACH_NODE (node, ds_trace_get_initial (first))
    {
      DsNodeNote note = ds_trace_get_note (first, node->id);
      if (note.instruction || note.variable)
        g_string_append_printf (links, "%s: %s\n", node->form->name,
                                note.variable ? note.variable
                                              : (char *) listing->ir->pdata[note.instruction - 1]);
    }
  const DsTrace *last = ds_timeline_get_pass (timeline, ds_timeline_get_n_passes (timeline) - 1);
  g_autoptr (DsDag) selected = ds_trace_get_dag (last, ds_trace_get_n_steps (last));
  for (guint i = 0; i < listing->assembly->len; i++)
    {
      const DsAssemblyLine *line = &g_array_index (listing->assembly, DsAssemblyLine, i);
      g_string_append_printf (
          links, "%s: %s\n",
          line->late ? line->maker : ds_dag_lookup (selected, line->node)->form->name, line->text);
    }
  static const char *const lines[] = { "CopyFromReg: count\n", "mul: %mul = mul nsw i32 %0, 9\n",
                                       "prologue: pushq %rbx\n", "MOV32rm: movl (%rbx)",
                                       "CALL64pcrel32: callq g" };
  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    assert_contains (links->str, lines[i]);
  g_assert_cmpuint (g_array_index (listing->schedule, guint32, listing->schedule->len - 1), ==,
                    ds_dag_get_root (selected)->id);
}

static void
test_one_function (void)
{
  g_autofree char *text = read_sample ("ir/recorded.ll");
  g_autoptr (DsDocument) whole = record ("f.ll", text, NULL);
  g_autoptr (DsDocument) part =
      open_well ("f.ll", text, &(DsOptions){ .engine = DS_ENGINE_LLVM, .function = "branches" });
  g_autoptr (GArray) runs = ds_document_find_runs (part, "branches", NULL);
  guint run = g_array_index (runs, guint, 0);
  while (ds_document_get_run (part, run).n_steps == 0)
    run++;
  g_autoptr (DsTrace) alone = ds_document_get_trace (part, run, DS_DETAIL_STEPS, NULL, NULL);
  g_autoptr (DsTrace) among = ds_document_get_trace (whole, run, DS_DETAIL_STEPS, NULL, NULL);
  g_assert_cmpstr (ds_trace_get_info (alone)->title, ==, ds_trace_get_info (among)->title);
  g_assert_cmpuint (ds_trace_get_step (alone, 0)->counter, ==,
                    ds_trace_get_step (among, 0)->counter);
  g_autoptr (GError) error = NULL;
  g_assert_null (ds_document_get_trace (part, 0, DS_DETAIL_STEPS, NULL, &error));
  assert_contains (error->message, "wide was not recorded");
}

static void
test_names (void)
{
  g_autoptr (DsDocument) cpp =
      record ("f.cc", "namespace a { int g (int); int f (int x) { return g (x) + 1; } }", NULL);
  g_assert_cmpstr (ds_document_get_block (cpp, 0).title, ==, "a::f:entry");
  g_autoptr (DsDocument) rust =
      record ("f.ll",
              "define void @\"_ZN4core3ptr18drop$LT$a..Big$GT$17h0123456789abcdefE\"() "
              "{\n\"a:'b\":\n ret void\n}",
              NULL);
  g_assert_cmpstr (ds_document_get_block (rust, 0).function, ==, "core::ptr::drop<a::Big>");
}

static void
test_unnamed_values (void)
{
  g_autoptr (DsDocument) document = record (
      "f.ll",
      "define i32 @f(ptr %0) {\n %2 = load ptr, ptr %0\n %3 = load i32, ptr %2\n ret i32 %3\n}",
      NULL);
  g_autofree char *dumps = dump_runs (document);
  assert_contains (dumps, "(load (s64) from %ir.0)");
  assert_contains (dumps, "(load (s32) from %ir.2)");
}

static void
test_processor_options (void)
{
  const char *text = "#ifdef __AVX2__\nint f (int a, int b) { return ~a & b; }\n#endif\n";
  g_autofree char *path = scratch_file ("cpu.c", text);
  g_autofree char *with = assemble (path, &(DsOptions){ .cpu = "haswell" });
  g_autofree char *without = assemble (path, &(DsOptions){ .cpu = "haswell", .features = "-bmi" });
  assert_contains (with, "andnl");
  assert_contains (without, "notl");

  g_autoptr (GArray) targets = ds_llvm_list_targets (&(DsOptions){ 0 }, NULL, NULL);
  gboolean has_x86 = FALSE;
  for (guint i = 0; i < targets->len; i++)
    has_x86 |= strcmp (g_array_index (targets, DsLlvmTarget, i).name, "x86_64") == 0;
  g_assert_true (has_x86);
}

void
add_recording_tests (void)
{
  static const char *const triples[] = { "x86_64-linux-gnu",     "i686-linux-gnu",
                                         "aarch64_be-linux-gnu", "thumbv7m-none-eabi",
                                         "riscv64-linux-gnu",    "powerpc64le-linux-gnu" };
  for (guint i = 0; i < G_N_ELEMENTS (triples); i++)
    {
      g_autofree char *path = g_strconcat ("/recording/", triples[i], NULL);
      g_test_add_data_func (path, triples[i], test_processor);
    }
  g_test_add_func ("/recording/skip-and-limit", test_skip_and_limit);
  g_test_add_func ("/recording/origins", test_origins);
  g_test_add_func ("/recording/bridges", test_bridges);
  g_test_add_func ("/recording/facts", test_facts);
  g_test_add_func ("/recording/listing", test_listing);
  g_test_add_func ("/recording/one-function", test_one_function);
  g_test_add_func ("/recording/names", test_names);
  g_test_add_func ("/recording/unnamed-values", test_unnamed_values);
  g_test_add_func ("/recording/processor-options", test_processor_options);
}
