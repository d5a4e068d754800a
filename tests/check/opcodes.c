/* The meanings of generic opcodes: values worked out on paper, and steps that rest on fine print.
 */
#include "tests/check/suites.h"

/* clang-format off */
#define I8(n) "Constant:i8<" #n ">"
#define I32(n) "Constant:i32<" #n ">"
#define F32(n) "ConstantFP:f32<" #n ">"
#define F64(n) "ConstantFP:f64<" #n ">"
#define V4 "t7: v4i8 = BUILD_VECTOR " I8 (1) ", " I8 (2) ", " I8 (3) ", " I8 (-4) ";"
#define THIRD(type, integer) \
  "t6: " type " = uint_to_fp " I8 (1) ";t7: " type " = uint_to_fp " I8 (3) ";t8: " type " = fdiv t6, t7;" \
  "t9: " integer " = bitcast t8"

static const char *const values[][2] = {
  { "t9: i8 = scmp " I32 (-7) ", " I32 (2), "-1" },
  { "t9: i8 = ucmp " I32 (-7) ", " I32 (2), "1" },
  { "t9: i1 = setcccarry " I8 (5) ", " I8 (5) ", Constant:i1<1>, setlt:ch", "1" },
  { "t8: i8,i1 = saddo_carry " I8 (-128) ", " I8 (-1) ", Constant:i1<1>;t9: i8 = zero_extend t8:1", "0" },
  { "t8: i8,i1 = subcarry " I8 (0) ", " I8 (0) ", Constant:i1<1>;t9: i8 = zero_extend t8:1", "1" },
  { "t8: i8,i8 = shl_parts " I8 (3) ", " I8 (1) ", " I8 (7) ";t9: i16 = build_pair t8, t8:1", "0x8180" },
  { "t8: i8,i8 = sra_parts " I8 (0) ", " I8 (-128) ", " I8 (9) ";t9: i16 = build_pair t8, t8:1", "-64" },
  { "t9: i8 = sshlsat " I8 (-33) ", " I8 (2), "-128" },
  { "t9: i8 = ushlsat " I8 (31) ", " I8 (2), "124" },
  { "t9: i8 = truncate_ssat_u " I32 (-5), "0" },
  { "t9: i8 = truncate_ssat_s " I32 (200), "127" },
  { "t9: i8 = smulfix " I8 (-24) ", " I8 (40) ", " I32 (4), "-60" },
  { "t9: i8 = smulfixsat " I8 (64) ", " I8 (32) ", " I32 (4), "127" },
  { "t9: i8 = parity " I8 (7), "1" },
  { "t9: i8 = ctls " I8 (-3), "5" },
  { "t9: i8 = clmul " I8 (7) ", " I8 (3), "9" },
  { "t9: i8 = clmulh " I8 (-128) ", " I8 (6), "3" },
  { "t9: i32 = AssertZext " I32 (256) ", ValueType:ch:i8", "poison" },
  { "t9: f32 = fminimum " F32 (0) ", " F32 (-0), "-0.0" },
  { "t9: f32 = fmaximum " F32 (nan) ", " F32 (1), "nan" },
  { "t9: f32 = fmaximumnum " F32 (nan) ", " F32 (1), "1.0" },
  { "t9: f32 = fround " F32 (2.5), "3.0" },
  { "t9: f32 = frint " F32 (2.5), "2.0" },
  { "t9: i64 = lround " F64 (-0.5), "-1" },
  { "t9: i32 = fp_to_sint_sat " F32 (-1e9) ", ValueType:ch:i8", "-128" },
  { "t9: i8 = fp_to_sint " F32 (-128.9), "-128" },
  { "t9: i8 = fp_to_sint " F32 (-129), "poison" },
  { "t9: i1 = is_fpclass " F32 (1e-40) ", TargetConstant:i32<128>", "1" },
  { "t9: i16 = fp_to_fp16 " F32 (65520), "0x7c00" },
  { "t9: i16 = fp_to_fp16 " F32 (1e-7), "2" },
  { "t9: f32 = fp16_to_fp Constant:i16<15872>", "1.5" },
  /* Rounding this to an f32 first would make a tie of it. */
  { "t9: i16 = fp_to_bf16 " F64 (1.00390625001), "0x3f81" },
  { THIRD ("f16", "i16"), "0x3555" },
  { THIRD ("bf16", "i16"), "0x3eab" },
  { THIRD ("f80", "i80"), "0x3ffdaaaaaaaaaaaaaaab" },
  { THIRD ("f128", "i128"), "0x3ffd5555555555555555555555555555" },
  { V4 "t9: i8 = vecreduce_smin t7", "-4" },
  { V4 "t9: i8 = vecreduce_mul t7", "-24" },
  { V4 "t8: v4i8 = vector_reverse t7;t9: v4i8 = vector_splice t7, t8, " I32 (-1), "<-4, -4, 3, 2>" },
  { V4 "t8: v4i8 = step_vector " I8 (2) ";t9: v4i8,v4i8 = vector_interleave t7, t8", "<1, 0, 2, 2>" },
  { "t9: v4i1 = get_active_lane_mask " I8 (-3) ", " I8 (-1), "<1, 1, 0, 0>" },
};

#define OUT(type, nodes) nodes ";t20: ch = CopyToReg t0, Register:" type " %9, t9"
#define OTHER "t6: f32 = bitcast t3;"
#define HALF "t6: i16 = truncate t3;t7: f16 = bitcast t6;"
#define MASKED(mask) \
  "t6: v2i32 = bitcast t2;" mask "t9: v2i32,ch = masked_load<(load (s64) from %ir.p)> t0, t1, undef:i64, t8, t6"

static const struct
{
  const char *name, *before, *after;
  DsVerdict verdict;
} steps[] = {
  { "nsz-on-a-select",
    OUT ("f32", OTHER "t7: i1 = setcc t5, t6, setoeq:ch;t9: f32 = select nsz t7, t5, t6"),
    OUT ("f32", "t9: f32 = bitcast t3"), DS_VERDICT_TESTED },
  { "no-nsz-on-a-select",
    OUT ("f32", OTHER "t7: i1 = setcc t5, t6, setoeq:ch;t9: f32 = select t7, t5, t6"),
    OUT ("f32", "t9: f32 = bitcast t3"), DS_VERDICT_REFUTED },
  { "nsz-on-a-divisor", OUT ("f32", "t9: f32 = fdiv nsz t5, " F32 (-0)),
    OUT ("f32", "t9: f32 = fdiv t5, " F32 (0)), DS_VERDICT_TESTED },
  { "assert-is-no-trap",
    OUT ("i32", "t9: i32 = sub t3, t3"),
    OUT ("i32", "t6: i32 = add t3, t4;t7: i32 = AssertZext t6, ValueType:ch:i8;t8: i32 = freeze t7;"
                "t9: i32 = sub t8, t8"), DS_VERDICT_PROVED },
  { "assert-on-a-sum-excuses-nothing",
    OUT ("i32", "t6: i32 = add t3, t4;t7: i32 = AssertZext t6, ValueType:ch:i8;t8: i32 = freeze t7;"
                "t10: i32 = and t8, " I32 (0) ";t9: i32 = or t6, t10"),
    OUT ("i32", "t6: i32 = add t3, t4;t9: i32 = and t6, " I32 (255)), DS_VERDICT_REFUTED },
  { "assert-on-a-register-holds",
    OUT ("i32", "t7: i32 = AssertZext t3, ValueType:ch:i8;t9: i32 = freeze t7"),
    OUT ("i32", "t9: i32 = AssertZext t3, ValueType:ch:i8"), DS_VERDICT_PROVED },
  { "new-assert", OUT ("i32", "t9: i32 = or t3, t3"),
    OUT ("i32", "t9: i32 = AssertZext t3, ValueType:ch:i8"), DS_VERDICT_REFUTED },
  { "top-bit-of-a-mask",
    OUT ("v2i32", MASKED ("t7: v2i32 = splat_vector " I32 (31) ";t8: v2i32 = sra t6, t7;")),
    OUT ("v2i32", MASKED ("t8: v2i32 = freeze t6;")), DS_VERDICT_PROVED },
  { "half-through-single",
    OUT ("f16", HALF "t9: f16 = fneg t7"),
    OUT ("f16", HALF "t8: f32 = fp_extend t7;t10: f32 = fabs t8;t9: f16 = fp_round t10, Constant:i64<0>"),
    DS_VERDICT_REFUTED },
  { "unrolled-sine",
    OUT ("f32", "t6: v2f32 = splat_vector t5;t7: v2f32 = fsin t6;t9: f32 = extract_vector_elt t7, " I32 (1)),
    OUT ("f32", "t9: f32 = fsin t5"), DS_VERDICT_TESTED },
};
/* clang-format on */

static void
test_values (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    {
      g_autoptr (DsDag) dag = make_dag (values[i][0]);
      g_autoptr (DsInputs) inputs = ds_inputs_new (0);
      g_autoptr (DsExecution) execution =
          ds_interpret (dag, &(DsTraceInfo){ .target = ds_target_get ("x86_64") }, inputs);
      g_autofree char *found = ds_execution_format_value (execution, 9, 0);
      if (g_strcmp0 (found, values[i][1]) != 0)
        g_test_fail_printf ("%s gives %s, not %s", values[i][0], found, values[i][1]);
    }
}

/* A step that is to be tested may also be proved. */
static void
test_step (gconstpointer data)
{
  guint i = GPOINTER_TO_UINT (data);
  g_autoptr (DsDag) before = make_dag (steps[i].before);
  g_autoptr (DsDag) after = make_dag (steps[i].after);
  g_autoptr (DsCheck) check =
      ds_check_dags (before, after, &(DsTraceInfo){ .target = ds_target_get ("x86_64") },
                     &(DsCheckOptions){ .time_limit = 60000 });
  if (check->verdict != expect_in_this_build (steps[i].verdict, check->verdict)
      && !(check->verdict == DS_VERDICT_PROVED && steps[i].verdict == DS_VERDICT_TESTED))
    g_test_fail_printf ("%s: %s", ds_verdict_name (check->verdict), check->reason);
}

void
add_opcode_tests (void)
{
  g_test_add_func ("/opcodes/values", test_values);
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_autofree char *path = g_strconcat ("/opcodes/", steps[i].name, NULL);
      g_test_add_data_func (path, GUINT_TO_POINTER (i), test_step);
    }
}
