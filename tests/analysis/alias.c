/* Verdicts on pairs of accesses. Each row's are t8 and t9. */
#include "core/analysis/alias.h"
#include "core/dag/dump.h"

#define STORE(id, words, pointer)                                                                  \
  id ": ch = store<(" words " (s32))> t0, t3, " pointer ", undef:i64\n"
#define STORES(first, second) STORE ("t8", "store", first) STORE ("t9", "store", second)
#define ADD(id, base, offset) id ": i64 = add " base ", Constant:i64<" offset ">\n"
#define NARROW_INDEX(flags)                                                                        \
  "t4: i32 = add " flags                                                                           \
  "t3, Constant:i32<4>\nt5: i64 = sign_extend t4\nt6: i64 = sign_extend t3\n"                      \
  "t7: i64 = add t1, t5\nt17: i64 = add t1, t6\n" STORES ("t7", "t17")

static const struct Row
{
  const char *path;
  const char *nodes;
  DsAlias verdict;
  const char *words;
} rows[] = {
  { "/alias/side-by-side", ADD ("t4", "t1", "4") STORES ("t4", "t1"), DS_ALIAS_APART,
    "t8 starts 4 bytes after t9" },
  { "/alias/one-byte-shared", ADD ("t4", "t1", "-3") STORES ("t1", "t4"), DS_ALIAS_OVERLAP,
    "share" },
  { "/alias/two-registers", STORES ("t1", "t2"), DS_ALIAS_UNRELATED, "may alias" },
  { "/alias/offsets-wrap",
    ADD ("t4", "t1", "9223372036854775807") ADD ("t5", "t1", "-9223372036854775808")
        STORES ("t4", "t5"),
    DS_ALIAS_OVERLAP, "share" },
  { "/alias/terms-commute",
    ADD ("t4", "t2", "8") "t5: i64 = add t1, t4\nt6: i64 = add t2, t1\n" STORES ("t5", "t6"),
    DS_ALIAS_APART, "8 bytes" },
  { "/alias/or-may-not-add", "t4: i64 = or t1, Constant:i64<4>\n" STORES ("t1", "t4"),
    DS_ALIAS_UNRELATED, "may alias" },
  { "/alias/disjoint-or-adds", "t4: i64 = or disjoint t1, Constant:i64<4>\n" STORES ("t1", "t4"),
    DS_ALIAS_APART, "4 bytes" },
  { "/alias/narrow-index-may-wrap", NARROW_INDEX (""), DS_ALIAS_UNRELATED, "may alias" },
  { "/alias/narrow-index-cannot-wrap", NARROW_INDEX ("nsw "), DS_ALIAS_APART, "4 bytes" },
  { "/alias/two-slots", STORES ("FrameIndex:i64<0>", "FrameIndex:i64<1>"), DS_ALIAS_OTHER_OBJECT,
    "different" },
  { "/alias/argument-slots", STORES ("FrameIndex:i64<-1>", "FrameIndex:i64<-2>"),
    DS_ALIAS_UNRELATED, "may alias" },
  { "/alias/placed-slots", STORES ("FrameIndex:i64<-3>", "FrameIndex:i64<-4>"), DS_ALIAS_APART,
    "t9 starts 8 bytes after t8" },
  { "/alias/placed-slots-overlap",
    ADD ("t4", "FrameIndex:i64<-3>", "6") STORES ("t4", "FrameIndex:i64<-4>"), DS_ALIAS_OVERLAP,
    "share" },
  { "/alias/one-placed-slot", STORES ("FrameIndex:i64<-1>", "FrameIndex:i64<-4>"),
    DS_ALIAS_UNRELATED, "may alias" },
  { "/alias/slot-may-have-escaped", STORES ("FrameIndex:i64<0>", "t1"), DS_ALIAS_UNRELATED,
    "may alias" },
  { "/alias/offset-in-global",
    ADD ("t4", "GlobalAddress:i64<ptr @g> 0", "8") STORES ("t4", "GlobalAddress:i64<ptr @g> + 8"),
    DS_ALIAS_OVERLAP, "share" },
  { "/alias/invariant",
    STORE ("t8", "store", "t1") "t9: i32,ch = load<(invariant load (s32))> t0, t2, undef:i64\n",
    DS_ALIAS_INVARIANT, "never changes" },
  { "/alias/pre-indexed",
    STORE ("t8", "store",
           "t1") "t9: i32,i64,ch = load<(load (s32)), <pre-inc>> t0, t1, Constant:i64<4>\n",
    DS_ALIAS_APART, "4 bytes" },
  { "/alias/post-indexed",
    STORE ("t8", "store",
           "t1") "t9: i32,i64,ch = load<(load (s32)), <post-inc>> t0, t1, Constant:i64<4>\n",
    DS_ALIAS_OVERLAP, "share" },
  { "/alias/both-volatile",
    ADD ("t4", "t1", "4") STORE ("t8", "volatile store", "t1") STORE ("t9", "volatile store", "t4"),
    DS_ALIAS_BOTH_VOLATILE, "volatile" },
  { "/alias/atomic",
    ADD ("t4", "t1", "4") STORE ("t8", "store release", "t1") STORE ("t9", "store", "t4"),
    DS_ALIAS_ATOMIC, "atomic" },
  { "/alias/lifetime",
    STORE ("t8", "store",
           "FrameIndex:i64<0>") "t9: ch = lifetime.end<0 to 4> t0, TargetFrameIndex:i64<0>\n",
    DS_ALIAS_OVERLAP, "share" },
  { "/alias/call", STORE ("t8", "store", "t1") "t9: ch = X86ISD::CALL t0, t2\n", DS_ALIAS_OPAQUE,
    "any memory" },
};

/* The slots from -3 down lie 8 bytes apart. */
static DsSlot
get_slot (gint64 number, gconstpointer data)
{
  return (DsSlot){ .align = 1, .is_fixed = number <= -3, .offset = -8 * number };
}

static void
test_row (gconstpointer data)
{
  const struct Row *row = data;
  g_autofree DsTarget *target = ds_target_with_frame (ds_target_get ("x86_64"), get_slot, NULL);
  g_autoptr (GError) error = NULL;
  g_autofree char *text = g_strconcat ("t0: ch = EntryToken\n"
                                       "t1: i64,ch = CopyFromReg t0, Register:i64 %0\n"
                                       "t2: i64,ch = CopyFromReg t0, Register:i64 %1\n"
                                       "t3: i32,ch = CopyFromReg t0, Register:i32 %2\n",
                                       row->nodes, NULL);
  g_autoptr (DsDag) dag = ds_dump_parse ("row", text, &error);
  g_assert_no_error (error);
  const DsNode *a = ds_dag_lookup (dag, 8);
  const DsNode *b = ds_dag_lookup (dag, 9);
  g_autofree char *sentence = ds_alias_explain (target, a, b);
  g_assert_cmpint (ds_alias_check (target, a, b), ==, row->verdict);
  g_assert_cmpint (ds_alias_check (target, b, a), ==, row->verdict);
  g_assert_cmpint (ds_alias_must_order (target, a, b), ==, ds_alias_is_possible (row->verdict));
  g_assert_nonnull (strstr (sentence, row->words));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    g_test_add_data_func (rows[i].path, &rows[i], test_row);
  return g_test_run ();
}
