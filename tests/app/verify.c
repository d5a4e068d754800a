/* Runs `dagscope verify` on logs and pairs. */
#include "config.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

/* clang-format off */
#define DUMP(phase, title, nodes, last) \
  phase " selection DAG: %bb.0 '" title ":'\n" \
  "  t0: ch,glue = EntryToken\n" \
  "  t1: i64,ch = CopyFromReg t0, Register:i64 %0\n" \
  "  t2: i32,ch = CopyFromReg t0, Register:i32 %1\n" nodes \
  "  t20: ch,glue = CopyToReg t0, Register:i32 $w0, " last "\n" \
  "  t21: ch = AArch64ISD::RET_GLUE t20, t1, t2, Register:i32 $w0, t20:1\n\n"
#define VISIT(node) "Combining: " node "\n"
#define INTO(node) " ... into: " node "\n"
#define LINE(node) "  " node "\n"

/* A run that replaces t5 by t9. */
#define RUN(title, kept, old, new) \
  DUMP ("Initial", title, kept LINE (old), "t5") VISIT (old) INTO (new) \
  DUMP ("Optimized lowered", title, kept LINE (new), "t9")
#define TIMES_8 "t5: i32 = mul t2, Constant:i32<8>"
#define SHIFT(amount) "t9: i32 = shl t2, Constant:i64<" amount ">"
#define RIGHT_RUN RUN ("f", "", TIMES_8, SHIFT ("3"))

#define WORD "t4: i32,ch = load<(load (s32) from %ir.p)> t0, t1, undef:i64"
#define BITS_FROM(amount) "t5: i32 = srl t4, Constant:i64<" amount ">"
#define FIRST(type, bits) "t9: i32,ch = load<(load (s" bits ") from %ir.p), zext from " type "> t0, t1, undef:i64"
#define NARROW(title, old, new) \
  DUMP ("Initial", title, LINE (WORD) LINE (old), "t5") VISIT (old) INTO (new) \
  DUMP ("Optimized lowered", title, LINE (new), "t9")
/* Each is right in just one byte order. */
#define LITTLE(title) NARROW (title, "t5: i32 = and t4, Constant:i32<255>", FIRST ("i8", "8"))
#define BIG(title) NARROW (title, BITS_FROM ("16"), FIRST ("i16", "16"))

/* The mask goes, so the shift may overflow. */
#define MASK "t4: i32 = and t2, Constant:i32<255>"
#define MASKED "t5: i32 = shl nuw t4, Constant:i64<24>"
#define UNMASKED "t5: i32 = shl nuw t2, Constant:i64<24>"
#define UNMASK \
  DUMP ("Initial", "f", LINE (MASK) LINE (MASKED), "t5") VISIT (MASKED) \
  "Replacing.2 " MASK "\nWith: t2: i32,ch = CopyFromReg t0, Register:i32 %1\n"

/* The log does not say which half of the product takes over. */
#define QUOTIENT "t5: i32 = udiv t4, Constant:i32<255>"
#define PRODUCT "t7: i32,i32 = umul_lohi t4, Constant:i32<16843010>"
#define HIGH "t8: i32 = mulhu t4, Constant:i32<16843010>"
#define WIDE "t10: i32 = mulhs t4, Constant:i32<16843010>"
#define GUESS \
  DUMP ("Initial", "f", LINE (MASK) LINE (QUOTIENT), "t5") VISIT (QUOTIENT) INTO (PRODUCT) \
  VISIT (PRODUCT) "Replacing.1 " PRODUCT "\nWith: " HIGH "\n and 1 other values\n" \
  VISIT (HIGH) INTO (WIDE) DUMP ("Optimized lowered", "f", LINE (MASK) LINE (WIDE), "t10")

/* A rotate by 0 becomes a shift by the whole width. */
#define LANES(nodes) \
  LINE ("t3: v4i32,ch = CopyFromReg t0, Register:v4i32 %2") \
  LINE ("t4: v4i32 = BUILD_VECTOR t2, t2, t2, t2") nodes \
  LINE ("t12: i32 = extract_vector_elt t11, Constant:i64<0>")
#define ROTATE LANES (LINE ("t11: v4i32 = rotl t3, t4"))
#define SHIFTS \
  LANES (LINE ("t5: v4i32 = splat_vector Constant:i32<31>") LINE ("t6: v4i32 = and t4, t5") \
         LINE ("t7: v4i32 = shl t3, t6") LINE ("t8: v4i32 = splat_vector Constant:i32<32>") \
         LINE ("t9: v4i32 = sub t8, t6") LINE ("t10: v4i32 = srl t3, t9") \
         LINE ("t11: v4i32 = or t7, t10"))

static const char *const samples[][2] = {
  { "rotate.log", DUMP ("Initial", "f", ROTATE, "t12") VISIT ("t0: ch,glue = EntryToken")
                  DUMP ("Optimized lowered", "f", ROTATE, "t12") DUMP ("Legalized", "f", SHIFTS, "t12") },
  { "right.log", RIGHT_RUN },
  { "wrong.log", RIGHT_RUN RUN ("g", "", TIMES_8, SHIFT ("2")) },
  { "legalized.log", RIGHT_RUN DUMP ("Type-legalized", "f", LINE (SHIFT ("3")), "t9")
                     DUMP ("Legalized", "f", LINE ("t11: i32 = srl t2, Constant:i64<3>"), "t11")
                     VISIT ("t0: ch,glue = EntryToken")
                     DUMP ("Optimized legalized", "f", LINE ("t11: i32 = srl t2, Constant:i64<3>"), "t11")
                     DUMP ("Selected", "f", LINE ("t11: i32 = UBFMWri t2, TargetConstant:i64<3>"), "t11") },
  { "lone.log", LITTLE ("f") },
  { "split.log", LITTLE ("f") BIG ("g") },
  { "little.log", LITTLE ("f") LITTLE ("g") BIG ("h") },
  { "big.log", BIG ("f") BIG ("g") },
  { "kept-flag.log", UNMASK VISIT (UNMASKED) },
  { "dumped-flag.log", UNMASK DUMP ("Optimized lowered", "f", LINE (UNMASKED), "t5") },
  { "unseen-flag.log", UNMASK },
  { "guess.log", GUESS },
  { "mul.dag", DUMP ("Initial", "f", LINE (TIMES_8), "t5") },
  { "shl.dag", DUMP ("Initial", "f", LINE (SHIFT ("3")), "t9") },
  { "bad.dag", DUMP ("Initial", "f", LINE (SHIFT ("4")), "t9") },
  { "word.dag", DUMP ("Initial", "f", LINE (WORD) LINE (BITS_FROM ("16")), "t5") },
  { "half.dag", DUMP ("Initial", "f", LINE (FIRST ("i16", "16")), "t9") },
};

#define NO_NOTE (DS_HAVE_Z3 ? "" : "This dagscope was built without Z3*")

static const CommandCase cases[] = {
  { "long-shift-that-the-instruction-defines", "verify rotate.log --target x86_64", 0,
    "*unknown: right if t10, a srl, gives what the target's instruction does*", "*" },
  { "long-shift-elsewhere", "verify rotate.log --target aarch64", 1, "*refuted: *poison*", "*" },
  { "right", "verify right.log", 0,
    "Not checked: legalization and selection, *\n1 step: 1 proved, 0 tested, 0 refuted, 0 unknown.\n", "*" },
  { "wrong", "verify wrong.log", 1,
    "Run 2 (g:), step 1 (*): refuted: $w0 gets *\n  Inputs: *\n2 steps: 1 proved, 0 tested, 1 refuted, 0 unknown.\n"
    "First wrong: Run 2 (g:), step 1 *", "*" },
  { "wrong-json", "verify wrong.log --json", 1, "{\"format\": 1, *\"refuted\"*\"counterexample\":{*", "*" },
  { "reduce", "verify wrong.log --reduce", 1, "Run 2 * is wrong on aarch64. Reduced:*Before:*mul*After:*shl*Counterexample: *", "*" },
  { "our-steps", "verify mul.dag", 0, "1 step: 1 proved, 0 tested, 0 refuted, 0 unknown.\n", "*" },
  { "legalization", "verify legalized.log", 1,
    "Run 1 (f:), pass legalize, step 1 (*): refuted: *\nLegalize, 1 step: * 1 refuted, 0 unknown.\n"
    "Not checked: selection. Its 1 step counts as unknown.\n*1 refuted, 1 unknown.\nFirst wrong: *", "*" },
  { "one-pass", "verify legalized.log --pass combine", 0, "1 step: 1 proved, 0 tested, 0 refuted, 0 unknown.\n", "*" },
  { "against", "verify mul.dag --against shl.dag", 0, "1 pair: 1 proved, 0 tested, 0 refuted, 0 unknown.\n", "*" },
  { "against-wrong", "verify mul.dag --against bad.dag", 1, "Run 1 (f:): refuted: *1 refuted*", "*" },
  { "against-more-dags", "verify mul.dag --against wrong.log", 2, "", "*wrong.log: it has 2 DAGs, and mul.dag has 1\n" },
  { "against-hidden-order", "verify word.dag --against half.dag", 0, "*unknown: right if the target is big-endian*--target\n*", "*" },
  { "against-big", "verify word.dag --against half.dag --target aarch64_be", 0, "1 pair: 1 proved*", NO_NOTE },
  { "against-little", "verify word.dag --against half.dag --target arm64-apple-macosx", 1, "*refuted*", NO_NOTE },
  { "no-such-triple", "verify right.log --target vax-dec-ultrix", 2, "", "*no such target, triple or file*" },
  { "order-of-a-lone-step", "verify lone.log", 0, "*right if the target is little-endian*0 proved*", "*does not show the byte order*" },
  { "order-named", "verify lone.log --target thumbv7m-none-eabi", 0, "*1 proved*", NO_NOTE },
  { "order-named-otherwise", "verify lone.log --target aarch64_be", 1, "*1 refuted*", NO_NOTE },
  { "order-in-dispute", "verify split.log", 0, "*0 proved, 0 tested, 0 refuted, 2 unknown.\n", "*" },
  { "order-borne-out", "verify big.log", 0, "*2 proved, 0 tested, 0 refuted, 0 unknown.\n", "*" },
  { "order-borne-out-elsewhere", "verify little.log --run h", 1, "Run 3 (h:)*refuted*", "*" },
  { "flag-is-printed-again", "verify kept-flag.log", 1, "*refuted: $w0 gets poison*", "*" },
  { "flag-is-dumped", "verify dumped-flag.log", 1, "*refuted: $w0 gets poison*", "*" },
  { "flag-is-not-printed", "verify unseen-flag.log", 0, "*unknown: right if t5 has lost nuw, *", "*" },
  { "after-a-guess", "verify guess.log --quick", 0, "* 0 refuted*", "*" },
};
/* clang-format on */

static void
test_then (void)
{
  g_autofree char *json = expect_dagscope (1, "verify legalized.log --json");
  g_autofree char *runs = query_json (json, "$.runs[*].pass");
  g_autofree char *passes = query_json (json, "$.runs[*].then[*].pass");
  g_autofree char *last = query_json (json, "$.runs[1].then[0].steps[*].verdict");
  g_assert_cmpstr (runs, ==, "[\"combine\",\"combine\"]");
  g_assert_cmpstr (passes, ==, "[\"legalize-types\",\"legalize\",\"select\"]");
  g_assert_cmpstr (last, ==, "[\"unknown\"]");
}

static void
test_a_saved_trace_gets_the_same_verdicts (void)
{
  static const char *const logs[] = { "little.log", "lone.log", "unseen-flag.log",
                                      "kept-flag.log" };
  for (guint i = 0; i < G_N_ELEMENTS (logs); i++)
    {
      g_autofree char *save = g_strdup_printf ("steps %s --json >saved.json", logs[i]);
      g_autofree char *check = g_strconcat ("verify ", logs[i], NULL);
      g_free (expect_dagscope (0, save));
      g_autoptr (Outcome) expected = run_dagscope (NULL, check);
      g_autofree char *found = expect_dagscope (expected->status, "verify saved.json");
      g_assert_cmpstr (found, ==, expected->out);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    g_free (scratch_file (samples[i][0], samples[i][1]));
  add_command_cases ("/verify/", cases, G_N_ELEMENTS (cases));
  g_test_add_func ("/verify/then", test_then);
  g_test_add_func ("/verify/a-saved-trace-gets-the-same-verdicts",
                   test_a_saved_trace_gets_the_same_verdicts);
  return g_test_run ();
}
