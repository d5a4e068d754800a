/* "Why not?", and the processor that it answers for. */
#include "config.h"
#include "core/base/resource.h"
#include "core/dag/target.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#define START                                                                                      \
  "  t0: ch,glue = EntryToken\n"                                                                   \
  "  t1: i64,ch = CopyFromReg t0, Register:i64 %0\n"
#define EXTENDED_LOAD                                                                              \
  START "  t2: i8,ch = load<(load (s8))> t0, t1, undef:i64\n"                                      \
        "  t3: i32 = zero_extend t2\n"                                                             \
        "  t4: ch = CopyToReg t0, Register:i32 %1, t3\n"
#define DUMP(phase)                                                                                \
  phase " selection DAG: %bb.0 'f:entry'\nSelectionDAG has 8 nodes:\n" EXTENDED_LOAD "\n"

static const char *const samples[][2] = {
  { "extended.dag", EXTENDED_LOAD },
  { "idle.log",
    DUMP ("Initial") "Combining: t3: i32 = zero_extend t2\n\n" DUMP ("Optimized lowered") },
  { "stores.dag", "  t0: ch,glue = EntryToken\n"
                  "  t1: i32,ch = CopyFromReg t0, Register:i32 %0\n"
                  "  t2: ch = store<(store (s32))> t0, Constant:i32<1>, t1, undef:i32\n"
                  "  t3: i32 = add t1, Constant:i32<4>\n"
                  "  t4: ch = store<(store (s32))> t0, Constant:i32<2>, t3, undef:i32\n"
                  "  t5: ch = TokenFactor t2, t4\n" },
  { "divide.dag", START "  t2: i64 = sdiv t1, Constant:i64<7>\n"
                        "  t3: ch = CopyToReg t0, Register:i64 %1, t2\n" },
  { "shifts.dag", START "  t2: i64 = srl t1, Constant:i8<1>\n"
                        "  t3: i64 = srl t2, Constant:i8<2>\n"
                        "  t4: ch = CopyToReg t0, Register:i64 %1, t3\n" },
  { "rotate.dag", START "  t2: i16 = truncate t1\n  t3: i16 = rotl t2, Constant:i8<8>\n"
                        "  t4: ch = CopyToReg t0, Register:i16 %1, t3\n" },
  { "double.ll", "define void @f(ptr %p) {\n  store double 0.1, ptr %p\n  ret void\n}\n" },
  { "slot.ll", "define void @f() {\n  %a = alloca i64, align 8\n"
               "  %p = getelementptr i8, ptr %a, i64 4\n"
               "  store volatile i32 0, ptr %p\n  ret void\n}\n" },
  { "flag.dag", START "  t2: i32 = X86ISD::CMP t1, Constant:i64<0>\n"
                      "  t3: i8 = X86ISD::SETCC TargetConstant:i8<4>, t2\n"
                      "  t4: i8 = and t3, Constant:i8<1>\n"
                      "  t5: ch = CopyToReg t0, Register:i8 %1, t4\n" },
  { "fuse.ll", "define double @f(double %a, double %b) {\n"
               "  %p = fmul contract double %a, %b\n  %s = fadd contract double %p, %b\n"
               "  ret double %s\n}\n" },
  { "loads.ll",
    "define i32 @twice(ptr %p, i32 %x) {\n"
    "  %v = load i32, ptr %p\n  %a = xor i32 %v, %x\n  %b = mul i32 %a, %v\n  ret i32 %b\n}\n"
    "define i32 @between(ptr %p, ptr %q) {\n"
    "  %v = load i32, ptr %p\n  store i32 0, ptr %q\n  %w = load i32, ptr %p\n"
    "  %a = sub i32 %w, %v\n  ret i32 %a\n}\n"
    "define i32 @watched(ptr %p) {\n"
    "  %v = load volatile i32, ptr %p\n  %a = lshr i32 %v, 3\n  ret i32 %a\n}\n" },
};

static const CommandCase cases[] = {
  { "asks-the-users", "why extended.dag t2", 0,
    "t2: *\n  fold-extension-into-load applies, at the zero_extend t3 above it. *", "*" },
  { "says-what-it-assumes", "why extended.dag t2", 0, "*\n  This assumes x86_64*", "*" },
  { "llvm-did-nothing", "why idle.log t3", 0,
    "t3: i32 = zero_extend t2\n  LLVM visited t3 (visit 1) and did "
    "nothing*fold-extension-into-load.\n*",
    "*" },
  { "knows-a-targets-node", "combine flag.dag", 0, "*Register:i8 %1, t3\n*", "*" },
  { "names-the-signed-visitor", "steps divide.dag --json", 0, "*\"visitSDIV*", "*" },
  { "names-the-right-shift", "steps shifts.dag --json", 0, "*\"visitSRL\"*", "*" },
};

static const CommandCase llvm_cases[] = {
  { "wide-store", "why stores.dag t4 --target x86_64", 0, "*merge-constant-stores applies*", "" },
  { "no-wide-store", "why stores.dag t4 --target i686", 0,
    "*merge-constant-stores: *This assumes i686*", "" },
  { "baseline", "combine fuse.ll --target x86_64", 0, "*= fadd contract*", "" },
  { "haswell", "combine fuse.ll --target x86_64 --cpu haswell", 0, "*= fma contract*", "" },
  { "rotate-as-bswap", "combine rotate.dag --cpu haswell", 0, "*i16 = bswap*", "*" },
  { "float-in-halves", "combine double.ll --target i686", 0, "*(store (s32)*(store (s32)*", "" },
  { "aligned-slot", "combine slot.ll --target aarch64", 0, "*or disjoint FrameIndex*", "" },
  { "features", "target riscv64 --features +zbb", 0, "*\nlegal rotl: i64\n*", "" },
  { "other-order", "target aarch64_be", 0, "*\nbyte order: big\n*", "" },
  { "no-such-triple", "target z80", 2, "", "z80: *no target*" },
  { "no-such-cpu", "target x86_64 --cpu z80", 2, "", "*no processor 'z80'*" },
};

/* The ids are LLVM's, so each node is asked, and one of them must give the reason. */
static void
test_unfolded_loads (void)
{
  static const char *const rows[][2] = { { "twice", "it has another use" },
                                         { "between", "a chain lies between" },
                                         { "watched", "is volatile" } };
  g_free (expect_dagscope (0, "steps loads.ll --engine llvm --target x86_64 --json >loads.json"));
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree char *show =
          g_strdup_printf ("show loads.json --run %s --pass select", rows[i][0]);
      g_autofree char *dump = expect_dagscope (0, show);
      g_autoptr (GRegex) pattern = g_regex_new ("(t\\d+): i32,ch = load", 0, 0, NULL);
      g_autoptr (GMatchInfo) match = NULL;
      gboolean is_said = FALSE;
      for (g_regex_match (pattern, dump, 0, &match); g_match_info_matches (match);
           g_match_info_next (match, NULL))
        {
          g_autofree char *id = g_match_info_fetch (match, 1);
          g_autofree char *why =
              g_strdup_printf ("why loads.json %s --run %s --pass select", id, rows[i][0]);
          g_autofree char *answer = expect_dagscope (0, why);
          is_said |= strstr (answer, rows[i][1]) != NULL;
        }
      g_assert_true (is_said);
    }
}

static void
test_builtin_targets (void)
{
  for (const char *const *name = ds_target_list (); *name; name++)
    {
      g_autofree char *command = g_strconcat ("target ", *name, NULL);
      g_autofree char *path = g_strdup_printf ("targets/%s.target", *name);
      g_autofree char *printed = expect_dagscope (0, command);
      g_autoptr (GBytes) builtin = ds_resource_get (path);
      g_assert_cmpstr (g_bytes_get_data (builtin, NULL), ==, printed);
    }
}

static void
test_printed_targets_load (void)
{
  static const char *const triples[] = { "i686",
                                         "armv7-linux-gnueabihf",
                                         "avr",
                                         "amdgcn",
                                         "wasm32",
                                         "s390x",
                                         "aarch64 --features +sve",
                                         "x86_64 --cpu znver4" };
  for (guint i = 0; i < G_N_ELEMENTS (triples); i++)
    {
      g_autofree char *command = g_strconcat ("target ", triples[i], NULL);
      g_autofree char *printed = expect_dagscope (0, command);
      g_autoptr (GError) error = NULL;
      const DsTarget *target = ds_target_parse (triples[i], printed, &error);
      g_assert_no_error (error);
      g_assert_true (ds_target_is_type_legal (target, i == 2 ? DS_TYPE_I8 : DS_TYPE_I32));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    g_free (scratch_file (samples[i][0], samples[i][1]));
  add_command_cases ("/why/", cases, G_N_ELEMENTS (cases));
  if (DS_HAVE_LLVM)
    {
      add_command_cases ("/why/", llvm_cases, G_N_ELEMENTS (llvm_cases));
      g_test_add_func ("/why/unfolded-loads", test_unfolded_loads);
      g_test_add_func ("/why/printed-targets-load", test_printed_targets_load);
    }
  if (DS_HAVE_LLVM && strcmp (DS_LLVM_VERSION, "22") == 0)
    g_test_add_func ("/why/built-in-targets", test_builtin_targets);
  return g_test_run ();
}
