/* Values worked out on paper, with t3 = -7 and t4 = 2. */
#include "tests/check/suites.h"

static const char *const values[][2] = {
  { "t9: i32 = sdiv t3, t4", "-3" },
  { "t9: i32 = srem t3, t4", "-1" },
  { "t9: i32 = mulhu t3, t4", "1" },
  { "t9: i32 = mulhs t3, t4", "-1" },
  { "t9: i32 = sra t3, t4", "-2" },
  { "t9: i32 = sra exact t3, t4", "poison" },
  { "t9: i32 = shl t4, t3", "poison" },
  { "t9: i32 = rotl t3, t4", "-25" },
  { "t9: i32 = fshl t4, t3, t4", "11" },
  { "t9: i32 = add nuw t3, Constant:i32<7>", "poison" },
  { "t9: i32 = add nsw t3, Constant:i32<7>", "0" },
  { "t9: i32 = usubsat t4, t3", "0" },
  { "t9: i32 = abds t3, t4", "9" },
  { "t9: i32 = ctlz t4", "30" },
  { "t9: i32 = ctpop t3", "30" },
  { "t9: i32 = sign_extend_inreg t4, ValueType:ch:i2", "-2" },
  { "t8: i128 = sign_extend t3;t7: i128 = srl t8, Constant:i8<121>;t9: i32 = truncate t7", "127" },
  { "t8: i1 = setcc t3, t4, setult:ch;t9: i32 = select t8, t3, t4", "2" },
  { "t8: f32 = sint_to_fp t3;t9: f32 = fdiv t8, ConstantFP:f32<2.000000e+00>", "-3.5" },
  { "t8: v2i32 = BUILD_VECTOR t3, t4;t9: v2i32 = vector_shuffle<1,0> t8, undef:v2i32", "<2, -7>" },
};

static char *
run (const char *nodes, const char *target)
{
  g_autoptr (DsDag) dag = make_dag (nodes);
  g_autoptr (DsInputs) inputs = ds_inputs_new (0);
  ds_inputs_set (inputs, "%2", (guint32) -7);
  ds_inputs_set (inputs, "%3", 2);
  g_autoptr (DsExecution) execution =
      ds_interpret (dag, &(DsTraceInfo){ .target = ds_target_get (target) }, inputs);
  return ds_execution_format_value (execution, 9, 0);
}

static void
test_values (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    {
      g_autofree char *found = run (values[i][0], "x86_64");
      if (g_strcmp0 (found, values[i][1]) != 0)
        g_test_fail_printf ("%s gives %s, not %s", values[i][0], found, values[i][1]);
    }
}

static void
test_byte_order (void)
{
  static const char nodes[] = "t8: ch = store<(store (s32) into %ir.p)> t0, t4, t1, undef:i64;"
                              "t9: i8,ch = load<(load (s8) from %ir.p)> t8, t1, undef:i64";
  g_autofree char *little = run (nodes, "x86_64");
  g_autofree char *big = run (nodes, "powerpc64");
  g_assert_cmpstr (little, ==, "2");
  g_assert_cmpstr (big, ==, "0");
}

void
add_interpreter_tests (void)
{
  g_test_add_func ("/interpreter/values", test_values);
  g_test_add_func ("/interpreter/byte-order", test_byte_order);
}
