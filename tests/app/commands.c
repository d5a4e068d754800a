/* Runs the real program, in a folder of samples, for its exit status and what it prints. */
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"

#define TO_AND_FRO                                                                                 \
  "(rule to \"One way.\" (order -200) (match (abs x)) (result (ctpop x)))\n"                       \
  "(rule fro \"The other.\" (order -200) (match (ctpop x)) (result (abs x)))\n"

static const char *const samples[][2] = {
  { "one.dag", SAMPLE_DUMP ("f:entry") },
  { "two.dag", SAMPLE_DUMP ("f:entry") SAMPLE_DUMP ("größe:loop") },
  { "mixed.dag", SAMPLE_BAD_DUMP SAMPLE_DUMP ("f:entry") },
  { "cut.dag", "t5: i32 = abs t3\n" },
  { "abs.dag", "t0: ch = EntryToken\nt1: i8,ch = CopyFromReg t0, Register:i8 %0\nt2: i8 = abs "
               "t1\nt3: ch = CopyToReg t0, Register:i8 %1, t2\n" },
  { "empty.dag", "" },
  { "one.log", SAMPLE_LOG },
  { "crash.log",
    SAMPLE_LOG_START "llc: DAGCombiner.cpp:9: void run(): Assertion `N && \"lost\"' failed.\n" },
  { "loop.rules", TO_AND_FRO },
  { "own.dag",
    "t0: ch = EntryToken\nt1: i8,ch = CopyFromReg t0, Register:i8 %0\nt2: i8 = MyISD::SIZE "
    "t1\nt3: ch = CopyToReg t0, Register:i8 %1, t2\n" },
  { "own.meanings", "(node \"The size.\" (match (MyISD::SIZE x)) (result (ctpop x)))\n" },
  { "bad.rules", "\n(rule\n" },
};

static const CommandCase cases[] = {
  { "version", "--version", 0, "dagscope ?*\n", "" },
  { "help", "steps --help", 0, "*dagscope steps*--json*--target*", "" },
  { "own-meanings", "verify abs.dag --against own.dag --meanings own.meanings", 1, "*refuted*",
    "*" },
  { "no-own-meanings", "verify abs.dag --against own.dag", 0, "*MyISD::SIZE*", "*" },
  { "bad-meanings", "verify abs.dag --meanings loop.rules", 2, "", "loop.rules:1: (node ...)*" },
  { "list", "list two.dag", 0, "1  f:entry * 6 nodes *\n2  größe:loop * 6 nodes *\n", "" },
  { "list-reads-no-run", "list mixed.dag", 0, "1  bad:entry*\n2  f:entry*", "" },
  { "list-unfinished", "list crash.log", 0, "1  twice:entry *(unfinished)\n", "" },
  { "show", "show one.dag", 0,
    "Initial selection DAG: %bb.0 'f:entry'\nSelectionDAG has * nodes:\n* = add *, t3\n", "" },
  { "show-step", "show one.dag --step 1", 0, "*%1, Constant:i32<5>\n", "Target: x86_64, *" },
  { "show-past-the-end", "show one.dag --step 2 --target x86_64", 2, "",
    "dagscope show: --step * 0 to 1, not '2'\n" },
  { "show-past-some-ends", "show two.dag --step 2", 0, "*<5>*<5>\n", "*" },
  { "show-bad-step", "show one.dag --step -1", 2, "", "*not '-1'\n" },
  { "combine", "combine one.dag --target riscv64", 0, "Optimized lowered selection DAG: *<5>\n",
    "" },
  { "combine-late", "combine one.dag --level late", 0, "Optimized legalized selection DAG: *",
    "*" },
  { "combine-time", "combine one.dag --target x86_64 --time", 0, "*<5>\n",
    "read *.?? ms, combine *.?? ms, print *.?? ms\n" },
  { "combine-log", "combine one.log", 0, "* = shl t2, *",
    "Target: aarch64, as the input suggests; it does not show the byte order.\n" },
  { "combine-loop", "combine abs.dag --rules loop.rules", 0, "*EntryToken*",
    "*\nabs.dag:1: run 1: *undo each other*" },
  { "run-by-number", "show two.dag --run 2", 0, "Initial selection DAG: %bb.0 'größe:loop'*", "" },
  { "run-by-name", "list two.dag --run größe", 0, "2  größe*", "" },
  { "no-such-run", "show two.dag --run 3", 2, "",
    "two.dag: there is no run 3; they count from 1 to 2\n" },
  { "steps", "steps one.dag", 0,
    "== Run 1: f:entry *1 step\n\nStep 1: *\n  The add t3 becomes the constant 5.\n  - t3: *",
    "*" },
  { "steps-log", "steps one.log", 0,
    "*Step 1: mul-to-shl, looks like * (visitMUL), visit 3, line 13\n*", "*" },
  { "steps-loop", "steps abs.dag --rules loop.rules", 0,
    "*Step 1: to*Step 2: fro*\nSteps 1 and 2 repeat. *", "*" },
  { "steps-crash", "steps crash.log", 0, "*mul-to-shl*Assertion*lost*", "*" },
  { "disable", "steps abs.dag --rules loop.rules --disable to", 0, "*, 0 steps\n", "*" },
  { "bad-run-leaves-the-others", "combine mixed.dag --target x86_64", 2, "*'f:entry'*<5>\n",
    "mixed.dag:4: a bracket or quote in '<2' is not matched\n" },
  { "warning", "show cut.dag", 0, "*placeholder*", "cut.dag:1: t3 is never defined*" },
  { "empty", "show empty.dag", 2, "", "empty.dag:1: *" },
  { "missing", "show nowhere.dag", 2, "", "nowhere.dag*" },
  { "folder", "show .", 2, "", ".*" },
  { "no-file", "show", 2, "", "dagscope show: FILE is missing*" },
  { "two-files", "show one.dag two.dag", 2, "", "*'two.dag' is one argument too many*" },
  { "bad-option", "show one.dag --stop", 2, "", "dagscope show: *--stop*" },
  { "bad-level", "show one.dag --level middle", 2, "", "*early or late*" },
  { "bad-target", "show one.dag --target z80", 2, "", "z80: *aarch64*" },
  { "bad-rules", "show one.dag --rules bad.rules", 2, "", "bad.rules:?: *" },
  { "bad-disable", "show one.dag --disable nothing-such", 2, "", "*nothing-such*" },
  { "needless-flags", "list one.dag -- -O2", 0, "1 *", "one.dag: this is not C*" },
};

static void
test_json (void)
{
  static const char *const rows[][2] = {
    { "$.format", "[1]" },
    { "$.runs[*].title", "[\"twice:entry\"]" },
    { "$.runs[0].initial.nodes[0]", "[\"t0: ch,glue = EntryToken\"]" },
    { "$.runs[0].initial.root", "[\"t7\"]" },
    { "$.runs[0].steps[*].visit", "[3]" },
    { "$.runs[0].steps[0].node", "[\"t4\"]" },
    { "$.runs[0].steps[0].inferred", "[false]" },
    { "$.runs[0].steps[0].removed", "[[\"t4\"]]" },
    { "$.runs[0].steps[0].nodes[1]", "[\"t9: i32 = shl t2, Constant:i64<3>\"]" },
    { "$.runs[0].steps[0].root", "[\"t7\"]" },
  };
  g_autofree char *json = expect_dagscope (0, "steps one.log --json");
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree char *found = query_json (json, rows[i][0]);
      g_assert_cmpstr (found, ==, rows[i][1]);
    }
}

static void
test_json_loop (void)
{
  g_autofree char *json = expect_dagscope (0, "steps abs.dag --rules loop.rules --json");
  g_autofree char *loop = query_json (json, "$.runs[0].loop");
  assert_matches (loop, "[{\"first_step\":0,\"length\":2,*");
  g_free (scratch_file ("loop.json", json));
  g_autofree char *again = expect_dagscope (0, "steps - --json <loop.json");
  g_assert_cmpstr (again, ==, json);
}

static void
test_json_with_a_bad_run (void)
{
  g_autofree char *json = expect_dagscope (2, "steps mixed.dag --json");
  g_autofree char *titles = query_json (json, "$.runs[*].title");
  g_assert_cmpstr (titles, ==, "[\"f:entry\"]");
}

static void
test_output_reads_back (void)
{
  g_autofree char *first = expect_dagscope (0, "show two.dag --level late");
  g_free (scratch_file ("shown", first));
  g_autofree char *second = expect_dagscope (0, "show - <shown");
  g_assert_cmpstr (first, ==, second);
}

/* To mend it: dagscope rules --markdown > docs/catalogue.md */
static void
test_catalogue_is_current (void)
{
  g_autofree char *printed = expect_dagscope (0, "rules --markdown");
  g_autofree char *page = read_sample ("../docs/catalogue.md");
  g_assert_true (g_str_equal (printed, page));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    g_free (scratch_file (samples[i][0], samples[i][1]));
  add_command_cases ("/commands/", cases, G_N_ELEMENTS (cases));
  g_test_add_func ("/commands/json", test_json);
  g_test_add_func ("/commands/json-loop", test_json_loop);
  g_test_add_func ("/commands/json-with-a-bad-run", test_json_with_a_bad_run);
  g_test_add_func ("/commands/output-reads-back", test_output_reads_back);
  g_test_add_func ("/commands/catalogue-is-current", test_catalogue_is_current);
  return g_test_run ();
}
