/* What nodes become from one dump to the next. */
#include "core/read/text/pairing.h"
#include "core/dag/dump.h"
#include "core/document/document.h"
#include "core/explain/effect.h"
#include "core/explain/history.h"
#include "tests/log/suites.h"

#define START                                                                                      \
  "t0: ch,glue = EntryToken\n"                                                                     \
  "t1: i32,ch = CopyFromReg t0, Register:i32 %0\n"                                                 \
  "t2: i32,ch = CopyFromReg t0, Register:i32 %1\n"
#define END(value) "t3: ch = CopyToReg t0, Register:i32 %2, " value "\n"

#define PRODUCT(node) START "t4: i32,ch = load<(load (s32) from %ir.p)> t0, t2, undef:i32\n" node
#define WIDE_PRODUCT                                                                               \
  PRODUCT ("t5: i64 = zero_extend t1\nt6: i64 = zero_extend t4\nt7: i64 = mul t5, t6\n"            \
           "t8: i64 = srl t7, Constant:i8<32>\nt9: i32 = truncate t8\n" END ("t9"))
#define LEGAL_PRODUCT PRODUCT ("t11: i32,i32 = umul_lohi t1, t4\n" END ("t11:1"))
#define SELECTED_PRODUCT                                                                           \
  START "t20: ch,glue = CopyToReg t0, Register:i32 $eax, t1\n"                                     \
        "t21: ch,glue = MUL32m<Mem:(load (s32) from %ir.p)> t2, TargetConstant:i8<1>, t0, t20:1\n" \
        "t22: i32,ch,glue = CopyFromReg t21, Register:i32 $edx, t21:1\n" END ("t22")

static const struct Case
{
  const char *path;
  DsPass pass;
  const char *before;
  const char *after;
  const char *pairs;
} cases[] = {
  { "/pairing/promotion", DS_PASS_LEGALIZE_TYPES,
    START "t4: i8 = truncate t1\nt5: i8 = truncate t2\nt6: i8 = add t4, t5\n"
          "t7: i32 = zero_extend t6\n" END ("t7"),
    START "t10: i32 = add t1, t2\nt11: i32 = and t10, Constant:i32<255>\n" END ("t11"),
    "t4>t1 t5>t2 t6>t10 t7>t11" },
  { "/pairing/halves", DS_PASS_LEGALIZE_TYPES,
    START "t4: i64 = build_pair t1, t2\nt5: i64 = add t4, t4\n"
          "t6: ch = store<(store (s64) into %ir.p)> t0, t5, FrameIndex:i32<0>, undef:i32\n",
    START "t10: i32,i32 = uaddo t1, t1\nt11: i32,i32 = uaddo_carry t2, t2, t10:1\n"
          "t12: ch = store<(store (s32) into %ir.p)> t0, t10, FrameIndex:i32<0>, undef:i32\n"
          "t13: i32 = or FrameIndex:i32<0>, Constant:i32<4>\n"
          "t14: ch = store<(store (s32) into %ir.p + 4)> t0, t11, t13, undef:i32\n"
          "t15: ch = TokenFactor t12, t14\n",
    "t5>t10 t5>t11 t6>t12 t6>t14" },
  { "/pairing/twins-by-their-inputs", DS_PASS_LEGALIZE,
    START "t4: i32 = abs t1\nt5: i32 = abs t2\nt6: i32 = smax t4, t5\n" END ("t6"),
    START "t10: i32 = abs t2\nt11: i32 = abs t1\nt12: i32 = XISD::PICK t10, t11\n" END ("t12"),
    "t4>t11 t5>t10 t6>t12" },
  { "/pairing/folded-into-a-target-node", DS_PASS_LEGALIZE,
    START "t4: i32 = setcc t1, t2, seteq:ch\nt5: ch = brcond t0, t4, BasicBlock:ch<b>\n",
    START "t6: ch = XISD::BR_CC t0, t1, t2, seteq:ch, BasicBlock:ch<b>\n", "t4>t6 t5>t6" },
  { "/pairing/product", DS_PASS_LEGALIZE_TYPES, WIDE_PRODUCT, LEGAL_PRODUCT, "t7>t11 t9>t11" },
  { "/pairing/fixed-registers", DS_PASS_SELECT, LEGAL_PRODUCT, SELECTED_PRODUCT, "t11>t21" },
  { "/pairing/under-an-instruction", DS_PASS_SELECT,
    START "t4: i32 = rotl t1, t1\nt5: i32 = abs t2\nt6: i32 = sub t4, t5\n" END ("t6"),
    START "t10: i32 = ABS t2\nt11: i32 = ROL t1, t1\nt6: i32 = RSB t10, t11\n" END ("t6"),
    "t4>t11 t5>t10" },
};

static int
compare_pairs (gconstpointer a, gconstpointer b)
{
  const DsNodePair *left = a;
  const DsNodePair *right = b;
  return left->before != right->before ? (int) left->before - (int) right->before
                                       : (int) left->after - (int) right->after;
}

static void
test_case (gconstpointer data)
{
  const struct Case *test = data;
  g_autoptr (DsDag) before = ds_dump_parse ("before", test->before, NULL);
  g_autoptr (DsDag) after = ds_dump_parse ("after", test->after, NULL);
  g_autoptr (GArray) pairs = ds_pair_dumps (before, after, test->pass);
  g_autoptr (GString) text = g_string_new (NULL);
  g_array_sort (pairs, compare_pairs);
  for (guint i = 0; i < pairs->len; i++)
    g_string_append_printf (text, "%st%u>t%u", i ? " " : "",
                            g_array_index (pairs, DsNodePair, i).before,
                            g_array_index (pairs, DsNodePair, i).after);
  g_assert_cmpstr (text->str, ==, test->pairs);
}

#define DUMP(phase, nodes) phase " selection DAG: %bb.0 'f:'\n" nodes "\n"
#define RUN "Combining: t0: ch,glue = EntryToken\n\n"

static void
test_through_a_log (void)
{
  const char *log = DUMP ("Initial", WIDE_PRODUCT) RUN DUMP ("Optimized lowered", WIDE_PRODUCT)
      DUMP ("Type-legalized", LEGAL_PRODUCT) DUMP ("Legalized", LEGAL_PRODUCT)
          RUN DUMP ("Optimized legalized", LEGAL_PRODUCT) DUMP ("Selected", SELECTED_PRODUCT);
  g_autoptr (GBytes) bytes = g_bytes_new_static (log, strlen (log));
  g_autoptr (DsDocument) document = ds_document_new_for_bytes ("log", bytes, NULL);
  g_assert_true (ds_document_index (document, NULL, NULL));
  g_autoptr (DsTimeline) timeline =
      ds_document_get_timeline (document, 0, DS_DETAIL_FULL, NULL, NULL);
  g_assert_cmpuint (ds_timeline_get_n_passes (timeline), ==, 5);
  g_assert_cmpuint (ds_timeline_get_n_steps (timeline), ==, 2);
  DsMoment end = ds_timeline_find_moment (timeline, 2);
  g_assert_cmpuint (ds_follow_node (timeline, (DsMoment){ 0 }, 7, end), ==, 21);

  const DsTrace *selection = ds_timeline_get_pass (timeline, end.pass);
  const DsStep *step = ds_trace_get_step (selection, 0);
  g_autoptr (DsEffect) effect = ds_effect_new (ds_trace_get_initial (selection), step);
  g_assert_false (step->inferred);
  g_assert_cmpuint (effect->kinds, ==, DS_EFFECT_FOLDED_LOAD);
}

void
add_pairing_tests (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].path, &cases[i], test_case);
  g_test_add_func ("/pairing/through-a-log", test_through_a_log);
}
