#include "tests/dag/suites.h"

#include "core/dag/dump.h"
#include "tests/support/random-dag.h"

#define START "t0: ch,glue = EntryToken\nt1: i32,ch = CopyFromReg t0, Register:i32 %0\n"

/* A line with no `printed` prints back as it is. */
static const struct Line
{
  const char *path;
  const char *text;
  const char *printed;
} lines[] = {
  { "/syntax/flags", "t5: i32 = add nuw nsw t2, Constant:i32<-1>" },
  { "/syntax/second-result",
    "t5: ch = X86ISD::RET_GLUE t7, TargetConstant:i32<0>, Register:i32 $eax, t7:1" },
  { "/syntax/wide-constant", "t1: i128 = Constant<-170141183460469231731687303715884105728>" },
  { "/syntax/constant-past-128-bits",
    "t1: i256 = Constant<1606938044258990275541962092341162602522202993782792835301376>" },
  { "/syntax/unsigned-constant", "t1: i8 = Constant<0xff>", "t1: i8 = Constant<-1>" },
  { "/syntax/float", "t1: f32 = fadd nnan t0, ConstantFP:f32<1.000000e-01>" },
  { "/syntax/float-needs-digits", "t1: f64 = ConstantFP<1.0000000001e+00>" },
  { "/syntax/float-bits", "t1: f16 = ConstantFP<APFloat(15360)>" },
  { "/syntax/infinity", "t1: f64 = ConstantFP<-INF>" },
  { "/syntax/global", "t1: i64 = add GlobalAddress:i64<void (i8*, i32)* @\"a>, b\"> + 4, "
                      "GlobalAddress:i64<ptr @g> -8" },
  { "/syntax/target-flags",
    "t1: i64 = ADRP TargetGlobalAddress:i64<[3 x i8]* @s> 0 [TF=1], ExternalSymbol:i64'a, b'" },
  { "/syntax/location", "t5: i8 = truncate t2, my dir/a: (b.c:3:10 @[ t7.c:1:2 ]" },
  { "/syntax/location-of-leaf", "t5: i64 = Register %0, t7.c:1:2" },
  { "/syntax/divergent", "t5: i32 = add # D:1 t1, t2" },
  { "/syntax/verbose", "t5: i32 = add [ORD=3] [ID=5] # D:0 t1, Constant:i32<1> [ID=2]",
    "t5: i32 = add t1, Constant:i32<1>" },
  { "/syntax/loose-spacing", "\tt5:i32, ch=foo  t1,t2:1 \r", "t5: i32,ch = foo t1, t2:1" },
  { "/syntax/shuffle", "t5: v4f32 = vector_shuffle<0,u,7,2> t1, undef:v4f32" },
  { "/syntax/arrow", "t5: i64 = addrspacecast[3 -> 0] t1" },
  { "/syntax/large-types", "t5: v4096i1,v65536i8,i8388608,v2i65536 = foo t1" },
  { "/syntax/odd-operand-count", "t5: i32,ch = load<(load (s32))> t0, t1, add:i32" },
  { "/syntax/marked-opaque", "t5: i32 = AssertAlign<4> [opaque] t1" },
  { "/syntax/scalable-access", "t5: nxv4i32,ch = load<(\"hint\" load (<vscale x 4 x s32>) from "
                               "%ir.p)> t0, t1, undef:i64" },
  { "/syntax/machine-node",
    "t5: i32,i32,ch = ADD32rm nsw<Mem:(load (s32) from %ir.p) (store (s8))> "
    "t2, TargetConstant:i8<1>, Register:i16 $noreg, t0" },
  { "/syntax/raw-block-name", "t5: ch = br t1, BasicBlock:ch<operator<'(, t2 0x5a0>, f.c:1:2" },
  { "/syntax/raw-assembly",
    "t5: ch,glue = inlineasm t0, TargetExternalSymbol:i64'a ', t1 {\n\n>', MDNode:ch<null>",
    "t5: ch,glue = inlineasm t0, TargetExternalSymbol:i64'a ', t1 {\\n\\n>', MDNode:ch<null>" },
  { "/syntax/raw-symbol", "t5: i64 = TargetExternalSymbol'it's (', t2'" },
  { "/syntax/types", "t5: nxv2bf16,ppcf128,Untyped,riscv_nxv4i8x2 = <<Unknown Node #7>> "
                     "ValueType:ch:v2i1, MOV32r0:i32,i32" },
};

static void
test_line (gconstpointer data)
{
  const struct Line *line = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (DsRecord) record = ds_record_parse (line->text, strlen (line->text), NULL, &error);
  g_assert_no_error (error);
  g_autoptr (GString) printed = g_string_new (NULL);
  ds_record_append (printed, record);
  g_assert_cmpstr (printed->str, ==, line->printed ? line->printed : line->text);
}

static const struct Fault
{
  const char *path;
  const char *text;
  const char *message;
} faults[] = {
  { "/fault/empty", "", "f:1: there are no nodes such as 't0: ch = EntryToken'" },
  { "/fault/type", START "t2: i3x = add t1, t1", "f:3: 'i3x' is not a type" },
  { "/fault/operand-count", START "t2: i32 = add t1", "f:3: t2: add takes 2 operands, not 1" },
  { "/fault/operand-type", START "t2: i64 = add t1, t1",
    "f:3: t2: operand 0 of add must be i64, not i32" },
  { "/fault/cycle", START "t2: i32 = add t1, t3\nt3: i32 = add t2, t1",
    "f:3: t2 is in a cycle: it uses t3, which depends on it" },
  { "/fault/undefined", START "t2: i32 = add t1, t9", "f:3: t2 uses t9, which is never defined" },
  { "/fault/result", START "t2: i32 = add t1, t1:2",
    "f:3: t2 uses t1:2, but t1 has no such result" },
  { "/fault/redefined", START "t1: i32 = undef",
    "f:3: t1 is already defined, differently, on line 2" },
  { "/fault/constant", START "t2: i8 = Constant<256>",
    "f:3: Constant needs a value in <> that fits i8, not '<256>'" },
  { "/fault/extension", START "t2: i8 = zero_extend t1",
    "f:3: t2: zero_extend must give a wider type than it takes" },
  { "/fault/bracket", START "t2: i32 = add t1, Constant:i32<1",
    "f:3: a bracket or quote in '<1' is not matched" },
  { "/fault/lanes", START "t2: v4i32 = BUILD_VECTOR t1, t1",
    "f:3: t2: BUILD_VECTOR needs operands that fill its lanes exactly" },
};

static void
test_fault (gconstpointer data)
{
  const struct Fault *fault = data;
  g_autoptr (GError) error = NULL;
  g_assert_null (ds_dump_parse ("f", fault->text, &error));
  g_assert_cmpstr (error->message, ==, fault->message);
}

static void
test_memory_operand (void)
{
  const char *text = "<(volatile load syncscope(\"one\") acquire (s16) from %ir.\"a), b\" + 6, "
                     "basealign 8, !tbaa !5, addrspace 3), sext from i16, <post-inc>>";
  DsMemory memory;
  g_assert_true (ds_memory_parse (text, &memory));
  g_assert_false (ds_memory_is_simple (&memory));
  g_assert_cmpstr (memory.pointer, ==, "%ir.\"a), b\"");
  g_assert_cmpuint (ds_memory_align (&memory), ==, 2);
  g_assert_cmpuint (memory.address_space, ==, 3);
  g_assert_cmpuint (memory.extension, ==, DS_EXTENSION_SIGN);
  g_assert_cmpuint (memory.indexing, ==, DS_INDEXING_POST_INC);
  g_autoptr (GString) printed = g_string_new (NULL);
  ds_memory_append (printed, &memory);
  g_assert_cmpstr (printed->str, ==, text);

  DsMemory slice = ds_memory_slice (&memory, 2, DS_TYPE_I8);
  g_assert_cmpuint (ds_memory_align (&slice), ==, 8);
}

static void
test_tree_with_addresses (void)
{
  static const char *const tree[] = {
    "0xa0: i32 = add 0xb0, 0xc0",
    "  0xb0: i32,ch = CopyFromReg 0xe0, Register:i32 %0",
    "    0xd0: i32 = Register %0",
    "  0xc0: i32 = Constant<3>",
  };
  g_autoptr (DsDumpReader) reader = ds_dump_reader_new ("f");
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < G_N_ELEMENTS (tree); i++)
    g_assert_true (ds_dump_reader_add_line (reader, tree[i], strlen (tree[i]), i + 1, NULL));
  g_autoptr (DsDag) dag = ds_dump_reader_finish (reader, warnings, NULL);
  g_autofree char *text = ds_dump_to_string (dag);
  g_assert_cmpstr (text, ==,
                   "SelectionDAG has 5 nodes:\n      t3: ch = placeholder\n    t1: i32,ch = "
                   "CopyFromReg t3, Register:i32 %0\n  t0: i32 = add t1, Constant:i32<3>\n");
  g_assert_cmpuint (warnings->len, ==, 1);
  g_assert_cmpstr (warnings->pdata[0], ==,
                   "f:2: t3 is never defined, so a placeholder stands for it");
}

static void
test_odd_nodes_are_opaque (void)
{
  static const char *const nodes[] = {
    "t0: ch = EntryToken",       "t1: i32,ch = CopyFromReg t0, Register:i32 %0",
    "t2: i32 = add t1, t1, t1",  "t3: i32 = truncate t2",
    "t4: i32,ch = foo t1:1, t3",
  };
  g_autoptr (DsDumpReader) reader = ds_dump_reader_new ("f");
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  ds_dump_reader_trust (reader);
  for (guint i = 0; i < G_N_ELEMENTS (nodes); i++)
    g_assert_true (ds_dump_reader_add_line (reader, nodes[i], strlen (nodes[i]), i + 1, NULL));
  g_autoptr (DsDag) dag = ds_dump_reader_finish (reader, warnings, NULL);
  g_assert_cmpuint (ds_dag_lookup (dag, 2)->op, ==, DS_OP_UNKNOWN);
  g_assert_cmpuint (ds_dag_lookup (dag, 3)->op, ==, DS_OP_UNKNOWN);
  g_assert_cmpuint (ds_dag_get_root_value (dag).result, ==, 1);
  g_assert_cmpuint (warnings->len, ==, 2);
  g_assert_cmpstr (warnings->pdata[0], ==,
                   "f:3: t2: add takes 2 operands, not 3, so it is kept as opaque");
}

static void
test_long_chain (void)
{
  g_autoptr (GString) text = g_string_new (START);
  for (guint id = 2; id < 100000; id++)
    g_string_append_printf (text, "t%u: i32 = abs t%u\n", id, id - 1);
  g_autoptr (DsDag) dag = ds_dump_parse ("f", text->str, NULL);
  g_autofree char *printed = ds_dump_to_string (dag);
  g_assert_cmpuint (strlen (printed), <, 4 * text->len);
  const DsNode *root = ds_dag_get_root (dag);
  ds_dag_set_root (dag, ds_dag_get_entry (dag));
  g_assert_true (ds_dag_prune (dag, root));
  g_assert_cmpuint (ds_dag_get_n_nodes (dag), ==, 1);
}

static void
test_print_then_read (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  for (guint i = 0; i < 300; i++)
    {
      g_autoptr (DsDag) dag = ds_random_dag (random, 30, FALSE);
      g_autofree char *text = ds_dump_to_string (dag);
      g_autoptr (GError) error = NULL;
      g_autoptr (DsDag) again = ds_dump_parse ("f", text, &error);
      g_assert_no_error (error);
      g_assert_true (ds_dag_equal (dag, again));
    }
}

void
add_syntax_tests (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    g_test_add_data_func (lines[i].path, &lines[i], test_line);
  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    g_test_add_data_func (faults[i].path, &faults[i], test_fault);
  g_test_add_func ("/syntax/memory-operand", test_memory_operand);
  g_test_add_func ("/syntax/tree-with-addresses", test_tree_with_addresses);
  g_test_add_func ("/syntax/odd-nodes-are-opaque", test_odd_nodes_are_opaque);
  g_test_add_func ("/syntax/long-chain-needs-no-stack", test_long_chain);
  g_test_add_func ("/syntax/print-then-read-loses-nothing", test_print_then_read);
}
