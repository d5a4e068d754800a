/* Verdicts on small pairs of DAGs. */
#include "tests/check/suites.h"

#include "core/dag/dump.h"

/* clang-format off */
#define OUT(type, nodes) nodes ";t20: ch = CopyToReg t0, Register:" type " %9, t9"
#define STORE(id, bits, chain, value, pointer, name) \
  id ": ch = store<(store (s" bits ") into %ir." name ", align 1)> " chain ", " value ", " pointer ", undef:i64;"
#define LOAD(kind, bits, chain) \
  "t8: i" bits ",ch = load<(" kind "load (s" bits ") from %ir.q, align 1)> " chain ", t2, undef:i64;"
#define TWO_BYTES \
  "t6: i64 = add t1, Constant:i64<1>;" STORE ("t7", "8", "t0", "Constant:i8<1>", "t1", "p") \
  STORE ("t8", "8", "t7", "Constant:i8<2>", "t6", "p + 1")
#define STORE_THEN_LOAD(chain) \
  STORE ("t7", "32", "t0", "t3", "t1", "p") LOAD ("", "32", chain) \
  "t10: ch = TokenFactor t7, t8:1;t20: ch = CopyToReg t10, Register:i32 %9, t8"

static const struct
{
  const char *name, *before, *after;
  DsVerdict verdict;
  const char *reason, *target;
  gboolean replayed;
} pairs[] = {
  { "shift", OUT ("i32", "t9: i32 = mul t3, Constant:i32<8>"),
    OUT ("i32", "t9: i32 = shl t3, Constant:i8<3>"), DS_VERDICT_PROVED },
  { "rounding", OUT ("i32", "t9: i32 = sdiv t3, Constant:i32<8>"),
    OUT ("i32", "t9: i32 = sra t3, Constant:i8<3>"), DS_VERDICT_REFUTED, "%9 gets" },
  { "one-bad-input",
    OUT ("i32", "t7: i32 = mul t3, Constant:i32<40503>;t8: i1 = setcc t7, Constant:i32<918273645>, seteq:ch;"
                "t9: i32 = select t8, t4, t3"),
    OUT ("i32", "t9: i32 = or t3, t3"), DS_VERDICT_REFUTED },
  { "dropped-flag", OUT ("i32", "t9: i32 = add nsw t3, t4"), OUT ("i32", "t9: i32 = add t3, t4"),
    DS_VERDICT_PROVED },
  { "new-flag", OUT ("i32", "t9: i32 = add t3, t4"), OUT ("i32", "t9: i32 = add nsw t3, t4"),
    DS_VERDICT_REFUTED, "poison" },
  { "settled-bits", OUT ("i64", "t9: i64 = any_extend t3"), OUT ("i64", "t9: i64 = sign_extend t3"),
    DS_VERDICT_PROVED },
  { "opened-bits", OUT ("i64", "t9: i64 = zero_extend t3"), OUT ("i64", "t9: i64 = any_extend t3"),
    DS_VERDICT_REFUTED },
  { "negative-zero", OUT ("f32", "t9: f32 = fadd t5, ConstantFP:f32<0.000000e+00>"),
    OUT ("f32", "t9: f32 = fmul t5, ConstantFP:f32<1.000000e+00>"), DS_VERDICT_REFUTED },
  { "new-division", OUT ("i32", "t9: i32 = sub t3, t3"),
    OUT ("i32", "t8: i32 = udiv t3, t4;t9: i32 = sub t8, t8"), DS_VERDICT_REFUTED, "undefined" },
  { "little-endian", TWO_BYTES, STORE ("t9", "16", "t0", "Constant:i16<513>", "t1", "p"),
    DS_VERDICT_PROVED },
  { "big-endian", TWO_BYTES, STORE ("t9", "16", "t0", "Constant:i16<513>", "t1", "p"),
    DS_VERDICT_REFUTED, "the byte at", "powerpc64" },
  { "wider-load", OUT ("i8", LOAD ("", "8", "t0") "t9: i8 = freeze t8"),
    OUT ("i8", LOAD ("", "16", "t0") "t9: i8 = truncate t8"), DS_VERDICT_REFUTED, "leaves alone" },
  { "lost-volatile", LOAD ("volatile ", "8", "t0") "t20: ch = CopyToReg t8:1, Register:i32 %9, t3",
    "t20: ch = CopyToReg t0, Register:i32 %9, t3", DS_VERDICT_REFUTED },
  { "aliasing", STORE_THEN_LOAD ("t7"), STORE_THEN_LOAD ("t0"), DS_VERDICT_REFUTED },
  { "aliasing-in-a-log", STORE_THEN_LOAD ("t7"), STORE_THEN_LOAD ("t0"), DS_VERDICT_UNKNOWN,
    "never overlap", NULL, TRUE },
  { "target-node", OUT ("i32", "t9: i32 = add t3, t4"), OUT ("i32", "t9: i32 = X86ISD::ADD t3, t4"),
    DS_VERDICT_UNKNOWN, "X86ISD::ADD", NULL, TRUE },
  { "before-a-return",
    "t9: i32 = add t3, t4;t20: ch,glue = CopyToReg t0, Register:i32 $eax, t9;t21: ch = X86ISD::RET_GLUE t20, t20:1",
    "t10: i32 = or t3, t4;t20: ch,glue = CopyToReg t0, Register:i32 $eax, t10;t21: ch = X86ISD::RET_GLUE t20, t20:1",
    DS_VERDICT_REFUTED, "$eax", NULL, TRUE },
};
/* clang-format on */

static void
test_pair (gconstpointer data)
{
  guint i = GPOINTER_TO_UINT (data);
  g_autoptr (DsDag) before = make_dag (pairs[i].before);
  g_autoptr (DsDag) after = make_dag (pairs[i].after);
  DsTraceInfo info = { .target = ds_target_get (pairs[i].target ? pairs[i].target : "x86_64"),
                       .replayed = pairs[i].replayed };
  g_autoptr (DsCheck) check =
      ds_check_dags (before, after, &info, &(DsCheckOptions){ .time_limit = 60000 });
  if (check->verdict != expect_in_this_build (pairs[i].verdict, check->verdict))
    g_test_fail_printf ("%s: %s", ds_verdict_name (check->verdict), check->reason);
  if (pairs[i].reason)
    assert_contains (check->reason, pairs[i].reason);
  g_assert_cmpint (check->counterexample != NULL, ==, check->verdict == DS_VERDICT_REFUTED);
}

static void
test_quick_is_no_proof (void)
{
  g_autoptr (DsDag) before = make_dag (OUT ("i32", "t9: i32 = udiv t3, Constant:i32<5>"));
  g_autoptr (DsDag) after = make_dag (
      OUT ("i32", "t8: i32 = mulhu t3, Constant:i32<-858993459>;t9: i32 = srl t8, Constant:i8<2>"));
  g_autoptr (DsCheck) check =
      ds_check_dags (before, after, &(DsTraceInfo){ .target = ds_target_get ("x86_64") },
                     &(DsCheckOptions){ .quick = TRUE });
  g_assert_cmpint (check->verdict, ==, DS_VERDICT_TESTED);
}

static void
test_reduce (void)
{
#define AROUND(fault)                                                                              \
  OUT ("i32", "t6: i32 = mul t3, t4;t7: i32 = xor t6, t3;" fault ";t9: i32 = add t8, t4")
  g_autoptr (DsDag) before = make_dag (AROUND ("t8: i32 = sra t7, Constant:i8<3>"));
  g_autoptr (DsDag) after = make_dag (AROUND ("t8: i32 = srl t7, Constant:i8<3>"));
  DsTraceInfo info = { .target = ds_target_get ("x86_64") };
  g_autoptr (DsDag) small_before = NULL;
  g_autoptr (DsDag) small_after = NULL;
  ds_check_reduce (before, after, &info, NULL, &small_before, &small_after);
  g_autoptr (DsCheck) check = ds_check_dags (small_before, small_after, &info, NULL);
  g_autofree char *text = ds_dump_to_string (small_before);
  g_assert_cmpint (check->verdict, ==, DS_VERDICT_REFUTED);
  assert_contains (text, "sra");
  g_assert_null (strstr (text, "mul"));
  g_assert_null (strstr (text, "add"));
}

void
add_pair_tests (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      g_autofree char *path = g_strconcat ("/pairs/", pairs[i].name, NULL);
      g_test_add_data_func (path, GUINT_TO_POINTER (i), test_pair);
    }
  g_test_add_func ("/quick-is-no-proof", test_quick_is_no_proof);
  g_test_add_func ("/reduce", test_reduce);
}
