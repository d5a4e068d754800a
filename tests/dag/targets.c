#include "tests/dag/suites.h"

#include "core/dag/target.h"

static void
test_builtin (void)
{
  const DsTarget *x86 = ds_target_get ("x86_64");
  const DsTarget *riscv = ds_target_get ("riscv64");
  g_assert_true (ds_target_is_big_endian (ds_target_get ("powerpc64")));
  g_assert_true (ds_target_is_legal (x86, DS_OP_ROTL, DS_TYPE_I32));
  g_assert_false (ds_target_is_desirable (x86, DS_OP_ADD, DS_TYPE_I16));
  g_assert_false (ds_target_supports (riscv, DS_OP_ROTL, DS_TYPE_I64));
  g_assert_false (ds_target_allows_access (riscv, DS_TYPE_I32, 2, NULL));
  g_assert_true (ds_target_fits (ds_target_get ("aarch64"), DS_PREF_ADD_IMMEDIATES, 8192));
  g_assert_false (ds_target_fits (ds_target_get ("aarch64"), DS_PREF_ADD_IMMEDIATES, 8193));
  g_assert_true (ds_target_has_extending_load (x86, DS_EXTENSION_ANY, DS_TYPE_I16, DS_TYPE_I8));
  g_assert_false (ds_target_has_extending_load (x86, DS_EXTENSION_ZERO,
                                                ds_type_vector (DS_TYPE_I16, 8), DS_TYPE_I8));
  g_assert_null (ds_target_get ("z80"));
}

static void
test_pasted_file (void)
{
  g_autoptr (GError) error = NULL;
  const DsTarget *target =
      ds_target_parse ("mine",
                       "\357\273\277Try this:\r\n> ```\r\n> based on: riscv64\r\n> legal "
                       "rotl:\ti64 # Zbb\r\n> legal mul:\r\n> ```\r\n",
                       &error);
  g_assert_no_error (error);
  g_assert_true (ds_target_is_legal (target, DS_OP_ROTL, DS_TYPE_I64));
  g_assert_true (ds_target_is_legal (target, DS_OP_ADD, DS_TYPE_I64));
  g_assert_false (ds_target_is_legal (target, DS_OP_MUL, DS_TYPE_I64));
}

static void
test_faults (void)
{
  static const char *const faults[][2] = {
    { "legal types: i32\nlegal frob: i32", "mine:2: 'legal frob' is not a key of a target file" },
    { "legal types: int", "mine:1: 'int' is not a type" },
    { "byte order: middle", "mine:1: 'middle' is not one of 'little', 'big'" },
    { "add immediates: 1..", "mine:1: '1..' is not a range such as -8..7 or 0..64/4" },
    { "format: 2", "mine:1: this dagscope reads target files of format 1, not 2" },
    { "", "mine:1: a target needs 'legal types:' or 'based on:'" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autoptr (GError) error = NULL;
      g_assert_null (ds_target_parse ("mine", faults[i][0], &error));
      g_assert_cmpstr (error->message, ==, faults[i][1]);
    }
}

void
add_target_tests (void)
{
  g_test_add_func ("/target/built-in", test_builtin);
  g_test_add_func ("/target/pasted-file", test_pasted_file);
  g_test_add_func ("/target/faults", test_faults);
}
