/* The definitions of targets' nodes, and the language that they are written in. */
#include "tests/check/suites.h"

#include "core/meanings/example.h"

static void
test_examples (void)
{
  const GArray *examples = ds_definitions_list_examples ();
  g_assert_cmpuint (examples->len, >, 0);
  for (guint i = 0; i < examples->len; i++)
    {
      const DsNodeExample *example = &g_array_index (examples, DsNodeExample, i);
      g_autoptr (GError) error = NULL;
      if (g_str_has_prefix (example->file, "meanings/")
          && !ds_node_example_check (example, NULL, &error))
        {
          g_test_message ("%s", error->message);
          g_test_fail ();
        }
    }
}

/* clang-format off */
#define NODE(result) "(node \"Does.\" (match (Test::N a (number n))) (result " result ")"

static const char *const faults[][2] = {
  { "(node (match (Test::N a)) (result a))", "my:1: write (node \"What it does.\"" },
  { "\n" NODE ("(add a b)") ")", "my:2: 'b' is not a name in the pattern" },
  { NODE ("(plus a a)") ")", "'plus' with 2 operands is not an opcode" },
  { "(node \"Does.\" (match (add a b)) (result a))", "add is a generic opcode" },
  { "(node \"Does.\" (match (Test::N (add a b))) (result a))", "an operand is a name" },
  { "(rule r \"Does.\")", "(node ...) or (define ...) is expected" },
  { NODE ("(shl a n)") "\n(example i8 (Test::N 1 2) => 5))", "my:2: lane 0 is 0x4, and not 0x5" },
  { "(node \"Does.\" (match (Test::Wide a)) (result (zero_extend:i16 a)) (example i8 (Test::Wide 1) => 1))",
    "result 0 is a i16, where the node has a i8" },
  { "(node \"Does.\" (match (Test::Lane a)) (result (lane a 1)) (example i8 (Test::Lane 1) => 1))", "no such lane" },
  { NODE ("a") "(example i8 (Test::N 1) => 1))", "no definition of Test::N fits" },
  { NODE ("a") "(example i256 (Test::N undef 1:i8) => undef))", "my:1: " },
};

#define OUT(type, nodes) nodes ";t20: ch = CopyToReg t0, Register:" type " %9, t9"
#define FLAGS "t6: i32,i32 = X86ISD::SUB t3, t4;"
#define GOES_IF(test) test ", t6:1;t9: ch = br t8, BasicBlock:ch<no 0x20>"
#define GLOBAL "t9: i64 = add t1, GlobalAddress:i64<ptr @g> + 8"
#define CALL(name) CALL_WITH (name, "t3", "t9")
#define CALL_WITH(name, first, result) \
  "t6: ch,glue = callseq_start t0, TargetConstant:i32<0>, TargetConstant:i32<0>;" \
  "t7: ch,glue = CopyToReg t6, Register:i32 $r0, " first ";t8: ch,glue = CopyToReg t7, Register:i32 $r1, t4, t7:1;" \
  "t10: ch,glue = ARMISD::CALL t8, TargetExternalSymbol:i32'" name "', t8:1;" \
  "t11: ch,glue = callseq_end t10, TargetConstant:i32<0>, TargetConstant:i32<0>, t10:1;" \
  "t12: i32,ch,glue = CopyFromReg t11, Register:i32 $r0, t11:1;" result ": i32,ch,glue = CopyFromReg t12:1, Register:i32 $r1, t12:2"
#define SPOILT_CALL "t13: i32 = shl t3, t4;" CALL_WITH ("__aeabi_idivmod", "t13", "t14")
#define BLEND(rest) \
  "t6: v2i32 = bitcast t1;t7: v2i32 = bitcast t2;t8: v2i32 = BUILD_VECTOR Constant:i32<-1>, " rest ";" \
  "t10: v2i32 = vselect t8, t6, t7;t9: v2i32 = and t10, t7"
#define SHUFFLE "t6: v2i32 = bitcast t1;t7: v2i32 = bitcast t2;t10: v2i32 = vector_shuffle<0,u> t6, t7;t9: v2i32 = and t10, t7"
#define LOAD "t8: i32,ch = load<(load (s32) from %ir.p)> t0, t1, undef:i64;"
#define STORED "<(store (s32) into %ir.p)> t0, "
#define ALL "t7: v2i1 = splat_vector Constant:i1<1>;"
#define STEPS "t6: nxv2i32 = step_vector TargetConstant:i32<1>;"
#define WIDE "t6: f80 = sint_to_fp t3;"

static const struct
{
  const char *name, *before, *after;
  DsVerdict verdict;
  const char *reason;
} steps[] = {
  { "conditional-move", OUT ("i32", "t9: i32 = smax t3, t4"),
    OUT ("i32", FLAGS "t9: i32 = X86ISD::CMOV t4, t3, TargetConstant:i8<15>, t6:1"), DS_VERDICT_PROVED },
  { "wrong-condition", OUT ("i32", "t9: i32 = smax t3, t4"),
    OUT ("i32", FLAGS "t9: i32 = X86ISD::CMOV t4, t3, TargetConstant:i8<7>, t6:1"), DS_VERDICT_REFUTED },
  { "branch", "t8: ch = br_cc t0, setult:ch, t3, t4, BasicBlock:ch<yes 0x10>;t9: ch = br t8, BasicBlock:ch<no 0x20>",
    FLAGS GOES_IF ("t8: ch = X86ISD::BRCOND t0, BasicBlock:ch<yes 0x10>, TargetConstant:i8<2>"), DS_VERDICT_PROVED },
  { "wrong-branch", "t8: ch = br_cc t0, setult:ch, t3, t4, BasicBlock:ch<yes 0x10>;t9: ch = br t8, BasicBlock:ch<no 0x20>",
    FLAGS GOES_IF ("t8: ch = X86ISD::BRCOND t0, BasicBlock:ch<yes 0x10>, TargetConstant:i8<6>"), DS_VERDICT_REFUTED },
  { "page-and-offset", OUT ("i64", GLOBAL),
    OUT ("i64", "t6: i64 = AArch64ISD::ADRP TargetGlobalAddress:i64<ptr @g> + 8 [TF=1];"
                "t7: i64 = AArch64ISD::ADDlow t6, TargetGlobalAddress:i64<ptr @g> + 8 [TF=34];t9: i64 = add t1, t7"),
    DS_VERDICT_PROVED },
  { "offset-table", OUT ("i64", GLOBAL),
    OUT ("i64", "t6: i64 = X86ISD::WrapperRIP TargetGlobalAddress:i64<ptr @g> 0 [TF=5];"
                "t7: i64,ch = load<(load (s64) from got)> t0, t6, undef:i64;t8: i64 = add t7, Constant:i64<8>;"
                "t9: i64 = add t1, t8"), DS_VERDICT_PROVED },
  { "runtime", OUT ("i32", "t9: i32 = srem t3, t4"), OUT ("i32", CALL ("__aeabi_idivmod")), DS_VERDICT_PROVED },
  { "wrong-runtime", OUT ("i32", "t9: i32 = srem t3, t4"), OUT ("i32", CALL ("__aeabi_uidivmod")), DS_VERDICT_REFUTED },
  { "runtime-freezes", OUT ("i32", SPOILT_CALL ";t9: i32 = freeze t14"),
    OUT ("i32", SPOILT_CALL ";t9: i32 = or t14, Constant:i32<0>"), DS_VERDICT_PROVED },
  { "undef-in-a-mask", OUT ("v2i32", SHUFFLE), OUT ("v2i32", BLEND ("undef:i32")), DS_VERDICT_PROVED },
  { "improper-mask", OUT ("v2i32", SHUFFLE), OUT ("v2i32", BLEND ("Constant:i32<6>")), DS_VERDICT_REFUTED, "poison" },
  { "bits-of-a-nan", OUT ("f32", "t9: f32 = bitcast Constant:i32<2139095041>"),
    OUT ("f32", "t9: f32 = bitcast Constant:i32<2143289345>"), DS_VERDICT_REFUTED, "gets 0x7fc00001, not 0x7f800001" },
  { "broadcast", OUT ("v4i32", LOAD "t9: v4i32 = splat_vector t8"),
    OUT ("v4i32", "t9: v4i32,ch = X86ISD::VBROADCAST_LOAD<(load (s32) from %ir.p)> t0, t1"), DS_VERDICT_PROVED },
  { "arm-broadcast", OUT ("v4i32", LOAD "t9: v4i32 = splat_vector t8"),
    OUT ("v4i32", "t9: v4i32,ch = ARMISD::VLD1DUP<(load (s32) from %ir.p)> t0, t1, Constant:i32<4>"), DS_VERDICT_PROVED },
  { "low-lane-store", "t9: ch = store" STORED "t3, t1, undef:i64",
    "t6: v2i32 = BUILD_VECTOR t3, t4;t9: ch = X86ISD::VEXTRACT_STORE" STORED "t6, t1", DS_VERDICT_PROVED },
  { "x87-store", "t6: f64 = bitcast t2;t7: f32 = fp_round t6, Constant:i64<0>;t9: ch = store" STORED "t7, t1, undef:i64",
    "t6: f64 = bitcast t2;t9: ch = X86ISD::FST" STORED "t6, t1", DS_VERDICT_PROVED },
  { "x87-conversion", "t7: i32 = fp_to_sint t5;t9: ch = store" STORED "t7, t1, undef:i64",
    "t9: ch = X86ISD::FP_TO_INT_IN_MEM" STORED "t5, t1", DS_VERDICT_PROVED },
  { "predicated-load", OUT ("i32", LOAD "t9: i32 = or t8, t8"),
    OUT ("i32", ALL "t8: v2i32,ch = vp_load<(load (s32) from %ir.p)> t0, t1, undef:i64, t7, Constant:i32<1>;"
                "t9: i32 = extract_vector_elt t8, Constant:i32<0>"), DS_VERDICT_PROVED },
  { "predicated-store", "t9: ch = store" STORED "t3, t1, undef:i64",
    ALL "t6: v2i32 = BUILD_VECTOR t3, t4;t9: ch = vp_store" STORED "t6, t1, undef:i64, t7, Constant:i32<1>", DS_VERDICT_PROVED },
  { "scalable", OUT ("i32", STEPS "t7: i32 = vecreduce_umax t6;t9: i32 = add t7, Constant:i32<1>"),
    OUT ("i32", "t9: i32 = vscale Constant:i32<2>"), DS_VERDICT_TESTED, "vscale 2 and 4" },
  { "wrong-scale", OUT ("i32", STEPS "t9: i32 = vecreduce_umax t6"),
    OUT ("i32", "t9: i32 = vscale Constant:i32<2>"), DS_VERDICT_REFUTED, "vscale" },
  { "exact-in-f80", OUT ("f64", "t9: f64 = sint_to_fp t3"),
    OUT ("f64", WIDE "t9: f64 = fp_round t6, Constant:i64<0>"), DS_VERDICT_PROVED },
};
/* clang-format on */

static void
test_faults (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autoptr (GError) error = NULL;
      g_assert_false (ds_definitions_add_checked ("my", faults[i][0], &error));
      assert_contains (error->message, faults[i][1]);
    }
}

static void
test_step (gconstpointer data)
{
  guint i = GPOINTER_TO_UINT (data);
  g_autoptr (DsDag) before = make_dag (steps[i].before);
  g_autoptr (DsDag) after = make_dag (steps[i].after);
  g_autoptr (DsCheck) check =
      ds_check_dags (before, after, &(DsTraceInfo){ .target = ds_target_get ("x86_64") },
                     &(DsCheckOptions){ .time_limit = 60000 });
  if (check->verdict != expect_in_this_build (steps[i].verdict, check->verdict))
    g_test_fail_printf ("%s: %s", ds_verdict_name (check->verdict), check->reason);
  if (steps[i].reason)
    assert_contains (check->reason, steps[i].reason);
}

void
add_definition_tests (void)
{
  g_test_add_func ("/definitions/examples", test_examples);
  g_test_add_func ("/definitions/faults", test_faults);
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_autofree char *path = g_strconcat ("/definitions/", steps[i].name, NULL);
      g_test_add_data_func (path, GUINT_TO_POINTER (i), test_step);
    }
}
