/* The commands that take one step of one pass: why, export, show; and the choice of passes. */
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"

static const CommandCase cases[] = {
  { "why", "why one.dag t3", 0, "t3: i32 = add *\n  * applies. *", "Target: *" },
  { "why-not", "why block.log t6 --run 1", 0, "t6: i32 = mul t5, t4\n  ?*", "*" },
  { "why-after-a-step", "why one.dag t3 --step 1", 2, "", "*no t3 after 1 steps\n" },
  { "why-last", "why one.dag t5 --step last", 0, "t5: * Constant:i32<5>\n*", "*" },
  { "why-past-the-end", "why one.dag t3 --step 2", 2, "", "*from 0 to 1, not '2'\n" },
  { "why-all-steps", "why one.dag t3 --step all", 2, "", "*not 'all'\n" },
  { "why-no-node", "why one.dag add", 2, "", "*NODE is an id*" },
  { "why-many-runs", "why block.log t6", 2, "", "*2 runs are here*--run 1*" },
  { "why-in-a-pass", "why block.log t10 --pass legalize --step 1", 0, "t10: * = umul_lohi *", "*" },
  { "export-no-output", "export one.dag", 2, "", "dagscope export: *-o*" },
  { "export-past-the-end", "export one.dag --step 2 -o a.svg", 2, "", "*0 to 1, not '2'\n" },
  { "export-pair-of-no-step", "export one.dag --pair -o a.svg", 2, "", "*--step N*" },
  { "export-all-passes", "export block.log --pass all -o a.svg", 2, "", "*one pass*" },
  { "list", "list block.log", 0,
    "1  times:entry * Initial, then legalize-types, legalize\n2  * Legalized, then select\n", "" },
  { "list-all", "list block.log --pass all --run 2", 0, "2  * Legalized\n2  * select\n", "" },
  { "show", "show block.log --pass select", 0, "Optimized legalized selection DAG*umul_lohi*", "" },
  { "show-last", "show block.log --run 1 --pass select --step last", 0,
    "Selected selection DAG*MUL32m*", "*" },
  { "combine", "combine block.log --pass legalize", 0, "Legalized selection DAG*umul_lohi*", "*" },
  { "steps", "steps block.log --pass select", 0,
    "== Select, after run 2: times:entry *[folded-load]\n"
    "  * the load t5 is folded into the MUL32m t11.\n*",
    "*" },
  { "steps-all", "steps block.log --pass all", 0,
    "== Run 1*== Legalize types*== Legalize,*mul t6 becomes the umul_lohi t10*== Run 2*== Select*",
    "*" },
  { "no-such-pass", "show block.log --pass legalize-vectors", 2, "", "*no legalize-vectors pass*" },
  { "pass-is-over", "show block.log --run 2 --pass legalize", 2, "", "*follows that run*" },
  { "bad-pass", "show block.log --pass schedule", 2, "", "*select or all, not 'schedule'\n" },
  { "bad-engine", "show one.dag --engine gcc", 2, "", "*dagscope or llvm, not 'gcc'\n" },
  { "skip-needs-llvm", "show one.dag --skip 3", 2, "", "*needs --engine llvm\n" },
  { "bad-skip", "show one.dag --engine llvm --skip 1-3", 2, "", "*not '1-3'\n" },
  { "needless-engine", "list one.dag --engine llvm", 0, "1 *", "one.dag: this is not source*" },
};

static void
test_export (void)
{
  static const struct
  {
    const char *arguments;
    const char *shown;
    const char *absent;
  } rows[] = {
    { "one.dag", "add", "MUL32m" },
    { "block.log --pass legalize", "mul", "umul_lohi" },
    { "block.log --pass legalize --step 1 --beat plain --bare", "umul_lohi", "MUL32m" },
    { "block.log --pass select --step last --beat plain --bare", "MUL32m", "umul_lohi" },
  };
  g_autofree char *path = scratch_path ("step.dot");
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree char *arguments = g_strconcat ("export -o step.dot ", rows[i].arguments, NULL);
      g_free (expect_dagscope (0, arguments));
      g_autofree char *dot = read_file (path);
      assert_contains (dot, rows[i].shown);
      g_assert_null (strstr (dot, rows[i].absent));
    }
}

static void
test_json (void)
{
  g_autofree char *json = expect_dagscope (0, "steps block.log --json");
  g_autofree char *runs = query_json (json, "$.runs[*].pass");
  g_autofree char *others = query_json (json, "$.runs[*].then[*].pass");
  g_assert_cmpstr (runs, ==, "[\"combine\",\"combine\"]");
  g_assert_cmpstr (others, ==, "[\"legalize-types\",\"legalize\",\"select\"]");

  g_free (expect_dagscope (0, "steps block.log --json --pass select >select.json"));
  g_autofree char *alone = expect_dagscope (0, "combine select.json");
  assert_matches (alone, "Selected selection DAG*MUL32m*");
}

static void
test_a_saved_trace_says_the_same (void)
{
  static const char *const commands[] = { "list", "list --pass all", "steps --pass all",
                                          "steps --json" };
  g_free (expect_dagscope (0, "steps cut.log --json >cut.json"));
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *on_log = g_strconcat (commands[i], " cut.log", NULL);
      g_autofree char *on_trace = g_strconcat (commands[i], " - <cut.json", NULL);
      g_autofree char *expected = expect_dagscope (0, on_log);
      g_autofree char *found = expect_dagscope (0, on_trace);
      g_assert_cmpstr (found, ==, expected);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_free (scratch_file ("one.dag", SAMPLE_DUMP ("f:entry")));
  g_free (scratch_file ("block.log", SAMPLE_BLOCK_LOG));
  g_free (scratch_file ("cut.log", SAMPLE_BLOCK_LOG SAMPLE_LOG_START));
  add_command_cases ("/passes/", cases, G_N_ELEMENTS (cases));
  g_test_add_func ("/passes/export", test_export);
  g_test_add_func ("/passes/json", test_json);
  g_test_add_func ("/passes/a-saved-trace-says-the-same", test_a_saved_trace_says_the_same);
  return g_test_run ();
}
