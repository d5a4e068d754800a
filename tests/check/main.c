#include "tests/check/suites.h"

#include "core/dag/dump.h"

DsDag *
make_dag (const char *nodes)
{
  g_autofree char *text = g_strconcat ("t0: ch,glue = EntryToken\n"
                                       "t1: i64,ch = CopyFromReg t0, Register:i64 %0\n"
                                       "t2: i64,ch = CopyFromReg t0, Register:i64 %1\n"
                                       "t3: i32,ch = CopyFromReg t0, Register:i32 %2\n"
                                       "t4: i32,ch = CopyFromReg t0, Register:i32 %3\n"
                                       "t5: f32,ch = CopyFromReg t0, Register:f32 %4\n",
                                       nodes, NULL);
  g_autoptr (GError) error = NULL;
  DsDag *dag = ds_dump_parse ("test", g_strdelimit (text, ";", '\n'), &error);
  g_assert_no_error (error);
  return dag;
}

DsVerdict
expect_in_this_build (DsVerdict wanted, DsVerdict found)
{
  return !ds_check_has_solver () && wanted != DS_VERDICT_UNKNOWN && found == DS_VERDICT_TESTED
             ? found
             : wanted;
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_interpreter_tests ();
  add_definition_tests ();
  add_opcode_tests ();
  add_pair_tests ();
  add_rule_tests ();
  add_slice_tests ();
  return g_test_run ();
}
