/* dagscope diff, on logs, traces and dumps. */
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"

#define DUMP(title, a, b, value)                                                                   \
  "Initial selection DAG: %bb.0 '" title "'\n"                                                     \
  "t0: ch = EntryToken\n"                                                                          \
  "t1: i32,ch = CopyFromReg t0, Register:i32 %" a "\n"                                             \
  "t2: i32,ch = CopyFromReg t0, Register:i32 %" b "\n"                                             \
  "t3: i32 = " value "\n"                                                                          \
  "t4: ch = CopyToReg t0, Register:i32 $eax, t3\n\n"
#define SHL(amount) "shl t2, Constant:" amount
#define COMBINED                                                                                   \
  SAMPLE_LOG_START "Combining: t9: i32 = shl t2, Constant:i64<3>\n" SAMPLE_LOG_DUMP (              \
      "Optimized lowered", SHL ("i64<3>"), "t9")

static const char *const samples[][2] = {
  { "a.dag", DUMP ("f:a", "0", "1", "sub t1, t2") DUMP ("f:b", "2", "3", "sub t1, t2")
                 DUMP ("g:a", "0", "1", "mul t1, Constant:i32<8>") },
  { "reordered.dag", DUMP ("g:a", "0", "1", "mul t1, Constant:i32<8>") DUMP (
                         "f:a", "0", "1", "sub t1, t2") DUMP ("f:b", "2", "3", "sub t1, t2") },
  { "edited.dag", DUMP ("f:a", "0", "1", "xor t1, t2") DUMP ("f:b", "4", "5", "sub t1, t2")
                      DUMP ("h:a", "0", "1", "xor t1, t2") },
  { "swapped.dag", DUMP ("f:a", "0", "1", "xor t1, t2") DUMP ("f:b", "5", "4", "sub t1, t2") },
  { "bad.dag",
    DUMP ("f:a", "0", "1", "sub t1, Constant:i32<2") DUMP ("f:b", "2", "3", "sub t1, t2") },
  { "detour.rules", "(rule out \"Out.\" (order -200) (match (mul x 8)) (result (rotl x 3)))\n"
                    "(rule back \"Back.\" (order -200) (match (rotl x 3))"
                    " (result (shl x (amount 3))))\n" },
  { "plain.log", COMBINED SAMPLE_LOG_DUMP ("Legalized", SHL ("i32<3>"), "t9") },
  { "typed.log", COMBINED SAMPLE_LOG_DUMP ("Type-legalized", SHL ("i32<3>"), "t12")
                     SAMPLE_LOG_DUMP ("Legalized", SHL ("i32<3>"), "t12") },
  { "idle.log", COMBINED SAMPLE_LOG_DUMP ("Type-legalized", SHL ("i64<3>"), "t9")
                    SAMPLE_LOG_DUMP ("Legalized", SHL ("i32<3>"), "t14") },
  { "other.log", COMBINED SAMPLE_LOG_DUMP ("Legalized", SHL ("i8<3>"), "t9") },
  { "crash.log", SAMPLE_LOG_START "llc: DAGCombiner.cpp:9: void run(): Assertion `N' failed.\n" },
  { "first.dag", SAMPLE_LOG_DUMP ("Initial", "mul t2, Constant:i32<8>", "t4") },
};

static const struct Case
{
  const char *path;
  const char *arguments;
  int status;
  const char *out; /* A glob. */
} cases[] = {
  { "order-of-blocks", "a.dag reordered.dag", 0, "No difference in 3 blocks.\n" },
  { "saved", "a.dag all.json", 0, "No difference in 3 blocks.\n" },
  { "rule-off", "all.json off.json", 1,
    "== g:a (%bb.0)\nThey are the same up to step 1 of combine, and never meet again.\n\n"
    "Both have: dagscope show 'all.json' --run 3 --step 1\n* = mul t1, *"
    "In all.json, next:\n*Step 2: mul-by-power-of-2*In off.json, combine has no further step.\n\n"
    "1 of 3 blocks differs.\n" },
  { "meet-again", "all.json detour.json", 1,
    "*meet again at step 2 of combine (in the second, step 3 of combine). They end alike.*"
    "Step 2: mul-by-power-of-2*Step 2: out*" },
  { "edited", "a.dag edited.dag", 1,
    "== f:a (%bb.0)\nThey start from different DAGs, and never meet again.\n\n"
    "Only in a.dag:\n  t3: i32 = sub t1, t2\n\nOnly in edited.dag:\n  t3: i32 = xor t1, t2\n\n"
    "== g:a (%bb.0)\nOnly a.dag has it.\n\n== h:a (%bb.0)\nOnly edited.dag has it.\n\n"
    "3 of 4 blocks differ.\n" },
  { "registers-keep-their-order", "a.dag swapped.dag --run f", 1, "*2 of 2 blocks differ.\n" },
  { "chosen-run", "all.json off.json --run f", 0, "No difference in 2 blocks.\n" },
  { "bad-block", "a.dag bad.dag --run f", 2, "No difference in 1 block.\n" },
  { "no-file", "a.dag none.dag", 2, "" },
  { "idle-pass", "plain.log idle.log", 0, "No difference in 1 block.\n" },
  { "extra-pass", "plain.log typed.log", 1,
    "*meet again*They end alike.*In plain.log, combine has no further step.*"
    "In typed.log, next:*+ t12: *" },
  { "later-pass", "plain.log other.log", 1,
    "*up to the start of legalize, and never*--pass legalize --step 0*i32<3>*i8<3>*" },
  { "crash", "plain.log crash.log", 1, "*end in different ways*In crash.log, it ends here.*" },
  { "our-combiner", "first.dag plain.log", 0, "No difference*does not show every pass*" },
};

static void
test_case (gconstpointer data)
{
  const struct Case *row = data;
  g_autofree char *arguments = g_strconcat ("diff ", row->arguments, NULL);
  g_autofree char *out = expect_dagscope (row->status, arguments);
  assert_matches (out, row->out);
}

static void
test_json (void)
{
  static const char *const rows[][2] = {
    { "$.compared", "[3]" },
    { "$.blocks[*].title", "[\"g:a\"]" },
    { "$.blocks[0].parts_at", "[\"step\"]" },
    { "$.blocks[0].meet_again", "[true]" },
    { "$.blocks[0].sides[0].shared", "[{\"run\":3,\"pass\":\"combine\",\"step\":1}]" },
    { "$.blocks[0].sides[*].next.rule", "[\"mul-by-power-of-2\",\"out\"]" },
    { "$.blocks[0].sides[*].meeting.step", "[2,3]" },
  };
  g_autofree char *json = expect_dagscope (1, "diff all.json detour.json --json");
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree char *found = query_json (json, rows[i][0]);
      g_assert_cmpstr (found, ==, rows[i][1]);
    }
}

/* The same run, logged without selectiondag and legalizedag. */
static void
test_brief_log (void)
{
  g_autofree char *full = read_sample ("log/samples/full.log");
  g_autoptr (GRegex) extra =
      g_regex_new ("^(Creating|Legaliz(ing|ed node)|Legal node| ... replacing:|     with:).*\n",
                   G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *brief = g_regex_replace_literal (extra, full, -1, 0, "", 0, NULL);
  g_assert_cmpuint (strlen (brief), <, strlen (full));
  g_free (scratch_file ("full.log", full));
  g_free (scratch_file ("brief.log", brief));
  g_free (expect_dagscope (0, "diff full.log brief.log"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    g_free (scratch_file (samples[i][0], samples[i][1]));
  g_free (expect_dagscope (0, "steps a.dag --json >all.json"));
  g_free (expect_dagscope (0, "steps a.dag --json --disable mul-by-power-of-2 >off.json"));
  g_free (expect_dagscope (0, "steps a.dag --json --rules detour.rules >detour.json"));
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/diff/", cases[i].path, NULL);
      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/diff/json", test_json);
  g_test_add_func ("/diff/brief-log", test_brief_log);
  return g_test_run ();
}
