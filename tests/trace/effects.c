/* What steps did, and how that is put in words. */
#include "tests/trace/suites.h"

#include "core/combine/combiner.h"
#include "core/explain/describe.h"
#include "tests/support/random-dag.h"

typedef struct
{
  const char *path;
  const char *before;
  const char *step;
  const char *name;
  const char *sentence;
  const char *matched;
  const char *results;
  const char *highlights; /* As list_highlights() prints them. */
} Case;

#define ENTRY "t0: ch,glue = EntryToken\n"
#define POINTER "t1: i64,ch = CopyFromReg t0, Register:i64 %0\n"
#define NUMBER "t2: i32,ch = CopyFromReg t0, Register:i32 %1\n"

static const Case cases[] = {
  { "new-node",
    ENTRY NUMBER "t3: i32 = mul t2, Constant:i32<8>\n"
                 "t9: ch = CopyToReg t0, Register:i32 %2, t3\n",
    "rule t3\n"
    "t10: i32 = shl t2, Constant:i8<3>\n"
    "t9: ch = CopyToReg t0, Register:i32 %2, t10\n",
    "mul-to-shl", "The mul t3 becomes the shl t10.", "t3", "t10", "" },
  { "old-node",
    ENTRY NUMBER "t3: i32 = xor t2, Constant:i32<-1>\n"
                 "t4: i32 = xor t3, Constant:i32<-1>\n"
                 "t9: ch = CopyToReg t0, Register:i32 %2, t4\n",
    "rule t4\n"
    "t9: ch = CopyToReg t0, Register:i32 %2, t2\n",
    "bypass-xor", "The xor t4 gives way to the CopyFromReg t2, and the xor t3 goes with it.",
    "t3 t4", "t2", "" },
  { "constant",
    ENTRY NUMBER "t3: i32 = or t2, Constant:i32<-1>\n"
                 "t9: ch = CopyToReg t2:1, Register:i32 %2, t3\n",
    "rule t3\n"
    "t9: ch = CopyToReg t2:1, Register:i32 %2, Constant:i32<-1>\n",
    "or-to-Constant", "The or t3 becomes the constant -1.", "t3", "", "" },
  { "operands-swap",
    ENTRY POINTER NUMBER "t3: i32 = truncate t1\n"
                         "t4: i32 = add t3, t2\n"
                         "t9: ch = CopyToReg t0, Register:i32 %2, t4\n",
    "rule t4\n"
    "t4: i32 = add t2, t3\n"
    "t9: ch = CopyToReg t0, Register:i32 %2, t4\n",
    "update-add", "The add t4 changes in place.", "t4", "t4", "" },
  { "extension-into-load",
    ENTRY POINTER "t3: i8,ch = load<(load (s8))> t0, t1, undef:i64\n"
                  "t4: i32 = zero_extend t3\n"
                  "t9: ch = CopyToReg t3:1, Register:i32 %2, t4\n",
    "rule t4\n"
    "t10: i32,ch = load<(load (s8)), zext from i8> t0, t1, undef:i64\n"
    "t9: ch = CopyToReg t10:1, Register:i32 %2, t10\n",
    "fold-into-load", "The load t3 becomes t10, which absorbs the zero_extend t4.", "t3 t4", "t10",
    "load t10/1 = t3@0/1 + t4;" },
  { "narrowed-load",
    ENTRY POINTER "t3: i32,ch = load<(load (s32))> t0, t1, undef:i64\n"
                  "t4: i32 = srl t3, Constant:i8<24>\n"
                  "t9: ch = CopyToReg t3:1, Register:i32 %2, t4\n",
    "rule t4\n"
    "t10: i64 = add t1, Constant:i64<3>\n"
    "t11: i32,ch = load<(load (s8)), zext from i8> t0, t10, undef:i64\n"
    "t9: ch = CopyToReg t11:1, Register:i32 %2, t11\n",
    "resize-load", "The 4-byte load t3 narrows to the 1-byte load t11, which absorbs the srl t4.",
    "t3 t4", "t10 t11", "load t11/1 = t3@-3/4 + t4;" },
  { "combined-loads-kept-by-a-chain",
    ENTRY POINTER "t3: i16,ch = load<(load (s8)), zext from i8> t0, t1, undef:i64\n"
                  "t4: i64 = add t1, Constant:i64<1>\n"
                  "t5: i16,ch = load<(load (s8)), zext from i8> t0, t4, undef:i64\n"
                  "t6: i16 = shl t5, Constant:i8<8>\n"
                  "t7: i16 = or t3, t6\n"
                  "t9: ch = CopyToReg t5:1, Register:i16 %2, t7\n",
    "rule t7\n"
    "t10: i16,ch = load<(load (s16))> t0, t1, undef:i64\n"
    "t9: ch = CopyToReg t5:1, Register:i16 %2, t10\n",
    "combine-loads", "Loads t3 and t5 combine into the 2-byte load t10, which absorbs t6 and t7.",
    "t3 t5 t6 t7", "t10", "load t10/2 = t3@0/1 t5@1/1 + t6 t7;" },
  { "sliced-load",
    ENTRY POINTER "t3: i64,ch = load<(load (s64))> t0, t1, undef:i64\n"
                  "t4: i32 = truncate t3\n"
                  "t5: i64 = srl t3, Constant:i8<32>\n"
                  "t6: i32 = truncate t5\n"
                  "t7: i32 = add t4, t6\n"
                  "t9: ch = CopyToReg t0, Register:i32 %2, t7\n",
    "rule t3\n"
    "t10: i32,ch = load<(load (s32))> t0, t1, undef:i64\n"
    "t11: i64 = add t1, Constant:i64<4>\n"
    "t12: i32,ch = load<(load (s32))> t0, t11, undef:i64\n"
    "t7: i32 = add t10, t12\n"
    "t9: ch = CopyToReg t0, Register:i32 %2, t7\n",
    "slice-load", "The load t3 splits into t10 and t12.", "t3 t4 t5 t6", "t10 t11 t12",
    "load t10/4 = t3@0/8 + t4;load t12/4 = t3@-4/8 + t5 t6;" },
  { "promotion-is-no-fold",
    ENTRY POINTER "t3: i16,ch = load<(load (s16))> t0, t1, undef:i64\n"
                  "t4: i16 = shl t3, Constant:i8<1>\n"
                  "t9: ch = CopyToReg t3:1, Register:i16 %2, t4\n",
    "rule t4\n"
    "t10: i32,ch = load<(load (s16)), anyext from i16> t0, t1, undef:i64\n"
    "t11: i32 = shl t10, Constant:i8<1>\n"
    "t12: i16 = truncate t11\n"
    "t9: ch = CopyToReg t10:1, Register:i16 %2, t12\n",
    "shl-to-truncate", "The shl t4 becomes the truncate t12, and the load t3 goes with it.",
    "t3 t4", "t10 t11 t12", "" },
  { "forwarded-load",
    ENTRY POINTER NUMBER "t3: ch = store<(store (s32))> t0, t2, t1, undef:i64\n"
                         "t4: i32,ch = load<(load (s32))> t3, t1, undef:i64\n"
                         "t9: ch = CopyToReg t4:1, Register:i32 %2, t4\n",
    "rule t4\n"
    "t9: ch = CopyToReg t3, Register:i32 %2, t2\n",
    "forward-to-load", "The load t4 need not read memory: its value is the CopyFromReg t2.", "t4",
    "t2", "load t2/0 = t4@0/4 + ;" },
  { "merged-stores",
    ENTRY POINTER "t3: i64 = add t1, Constant:i64<5>\n"
                  "t4: ch = store<(store (s8))> t0, Constant:i8<2>, t3, undef:i64\n"
                  "t5: i64 = add t1, Constant:i64<4>\n"
                  "t6: ch = store<(store (s8))> t4, Constant:i8<1>, t5, undef:i64\n",
    "rule t6\n"
    "t10: ch = store<(store (s16))> t0, Constant:i16<513>, t5, undef:i64\n",
    "merge-stores", "Stores t4 and t6 merge into the 2-byte store t10.", "t3 t4 t6", "t10",
    "store t10/2 = t6@0/1 t4@1/1 + ;" },
  { "merged-pieces-at-a-global",
    ENTRY NUMBER "t3: i16 = truncate t2\n"
                 "t4: ch = store<(store (s16))> t0, t3, GlobalAddress:i64<ptr @g> + 8, undef:i64\n"
                 "t5: i32 = srl t2, Constant:i8<16>\n"
                 "t6: ch = store<(store (s16)), trunc to i16> t4, t5, GlobalAddress:i64<ptr @g> + "
                 "10, undef:i64\n",
    "rule t6\n"
    "t10: ch = store<(store (s32))> t0, t2, GlobalAddress:i64<ptr @g> + 8, undef:i64\n",
    "merge-stores", "Stores t4 and t6 merge into the 4-byte store t10.", "t3 t4 t5 t6", "t10",
    "store t10/4 = t4@0/2 t6@2/2 + t3 t5;" },
  { "overwritten-store-is-no-merge",
    ENTRY POINTER NUMBER "t3: ch = store<(store (s32))> t0, Constant:i32<1>, t1, undef:i64\n"
                         "t4: ch = store<(store (s32))> t3, t2, t1, undef:i64\n"
                         "t9: ch = CopyToReg t4, Register:i32 %2, t2\n",
    "rule t4\n"
    "t4: ch = store<(store (s32))> t0, t2, t1, undef:i64\n"
    "t9: ch = CopyToReg t4, Register:i32 %2, t2\n",
    "drop-store", "The store t3 is dropped, and what followed it now follows t0.", "t3 t4", "t0",
    "" },
  { "chain-moves-with-a-new-node",
    ENTRY POINTER NUMBER "t3: ch = store<(store (s32))> t0, t2, t1, undef:i64\n"
                         "t4: i64 = add t1, Constant:i64<4>\n"
                         "t5: i32,ch = load<(load (s32))> t3, t4, undef:i64\n"
                         "t9: ch = CopyToReg t5:1, Register:i32 %2, t5\n",
    "rule t5\n"
    "t10: i32,ch = load<(load (s32))> t0, t4, undef:i64\n"
    "t11: ch = TokenFactor t3, t10:1\n"
    "t9: ch = CopyToReg t11, Register:i32 %2, t10\n",
    "move-chain", "The load t5, now t10, waits for the EntryToken t0 instead of the store t3.",
    "t5", "t10 t11", "move t5/t3 to t10/t0;" },
  { "chain-moves-in-place",
    ENTRY POINTER NUMBER "t3: ch = store<(store (s32))> t0, t2, t1, undef:i64\n"
                         "t4: i64 = add t1, Constant:i64<4>\n"
                         "t5: ch = store<(store (s32))> t3, t2, t4, undef:i64\n"
                         "t9: ch = CopyToReg t5, Register:i32 %2, t2\n",
    "rule t5\n"
    "t5: ch = store<(store (s32))> t0, t2, t4, undef:i64\n"
    "t10: ch = TokenFactor t3, t5\n"
    "t9: ch = CopyToReg t10, Register:i32 %2, t2\n",
    "move-chain", "The store t5 waits for the EntryToken t0 instead of the store t3.", "t5",
    "t5 t10", "move t5/t3 to t5/t0;" },
  { "token-factor",
    ENTRY POINTER NUMBER "t3: ch = store<(store (s32))> t0, t2, t1, undef:i64\n"
                         "t4: ch = TokenFactor t0, t3\n"
                         "t9: ch = CopyToReg t4, Register:i32 %2, t2\n",
    "rule t4\n"
    "t9: ch = CopyToReg t3, Register:i32 %2, t2\n",
    "bypass-TokenFactor", "The TokenFactor t4 gives way to the store t3.", "t4", "t3",
    "move t9/t4 to t9/t3;" },
  { "dead-nodes",
    ENTRY POINTER NUMBER "t3: i32 = add t2, t2\n"
                         "t9: ch = CopyToReg t1:1, Register:i32 %2, t2\n",
    "rule -\n"
    "t9: ch = CopyToReg t1:1, Register:i32 %2, t2\n",
    "delete-dead-nodes", "Nothing uses the add t3, so it goes.", "t3", "", "" },
};

static void
append_groups (GString *out, const char *noun, const GArray *groups)
{
  for (guint i = 0; i < groups->len; i++)
    {
      const DsAccessGroup *group = &g_array_index (groups, DsAccessGroup, i);
      g_string_append_printf (out, "%s t%u/%u =", noun, group->node, group->bytes);
      for (guint k = 0; k < group->pieces->len; k++)
        {
          DsPiece piece = g_array_index (group->pieces, DsPiece, k);
          g_string_append_printf (out, " t%u@%d/%u", piece.node, (int) piece.offset, piece.bytes);
        }
      g_autofree char *absorbed = join_ids (group->absorbed);
      g_string_append_printf (out, " + %s;", absorbed);
    }
}

static char *
list_highlights (const DsEffect *effect)
{
  GString *out = g_string_new (NULL);
  append_groups (out, "load", effect->loads);
  append_groups (out, "store", effect->stores);
  for (guint i = 0; i < effect->chain_moves->len; i++)
    {
      DsChainMove move = g_array_index (effect->chain_moves, DsChainMove, i);
      g_string_append_printf (out, "move t%u/t%u to t%u/t%u;", move.user_before, move.from,
                              move.user_after, move.to);
    }
  return g_string_free (out, FALSE);
}

static void
test_case (gconstpointer data)
{
  const Case *row = data;
  g_autoptr (DsTrace) trace = trace_through ((const char *[]){ row->before, row->step, NULL });
  const DsDag *before = ds_trace_get_initial (trace);
  const DsStep *step = ds_trace_get_step (trace, 0);
  g_autoptr (DsEffect) effect = ds_effect_new (before, step);
  g_autofree char *highlights = list_highlights (effect);
  g_autoptr (GArray) outline = ds_trace_outline (trace);
  DsOutlineRow told = g_array_index (outline, DsOutlineRow, 0);
  g_assert_cmpstr (highlights, ==, row->highlights);
  g_assert_cmpstr (told.sentence, ==, row->sentence);
  g_assert_cmpstr (ds_name_step (before, step, effect), ==, row->name);
  assert_ids (effect->matched, row->matched);
  assert_ids (effect->results, row->results);
  g_assert_cmpint (!(told.kinds & DS_EFFECT_FOLDED_LOAD), ==, !strstr (highlights, "load"));
  g_assert_cmpint (!(told.kinds & DS_EFFECT_MERGED_STORES), ==, !strstr (highlights, "store"));
  g_assert_cmpint (!(told.kinds & DS_EFFECT_MOVED_CHAIN), ==, !strstr (highlights, "move"));
}

static void
test_diff (void)
{
  g_autoptr (DsTrace) trace = trace_through (
      (const char *[]){ ENTRY NUMBER "t3: i32 = add t2, t2\nt4: i32 = abs t3\nt5: i32 = ctpop t4\n",
                        "rule t3\nt6: i32 = mul t2, t2\nt4: i32 = abs t6\n", NULL });
  g_autoptr (GString) out = g_string_new (NULL);
  ds_delta_append_diff (out, ds_trace_get_step (trace, 0)->delta, ">");
  g_assert_cmpstr (out->str, ==,
                   ">- t3: i32 = add t2, t2\n"
                   ">- t5: i32 = ctpop t4\n"
                   ">+ t6: i32 = mul t2, t2\n"
                   ">- t4: i32 = abs t3\n"
                   ">+ t4: i32 = abs t6\n"
                   ">  root t5 -> t4\n");
}

static void
assert_all_in (const GArray *ids, const DsDag *dag)
{
  for (guint i = 0; i < ids->len; i++)
    g_assert_nonnull (ds_dag_lookup (dag, g_array_index (ids, guint32, i)));
}

static void
assert_edge (const DsDag *dag, guint32 user, guint operand, guint32 to)
{
  g_assert_cmpuint (ds_node_operand (ds_dag_lookup (dag, user), operand).node->id, ==, to);
}

static void
check_step (const DsDag *before, const DsDag *after, const DsStep *step)
{
  g_autoptr (DsEffect) effect = ds_effect_new (before, step);
  assert_all_in (effect->matched, before);
  assert_all_in (effect->results, after);
  for (guint i = 0; i < effect->chain_moves->len; i++)
    {
      DsChainMove move = g_array_index (effect->chain_moves, DsChainMove, i);
      assert_edge (before, move.user_before, move.operand_before, move.from);
      assert_edge (after, move.user_after, move.operand_after, move.to);
    }
  g_autofree char *sentence = ds_describe_step (before, step, effect);
  g_assert_true (g_str_has_suffix (sentence, "."));
  g_assert_cmpstr (ds_name_step (before, step, effect), !=, "");
}

/* A painter looks these nodes and edges up without a check, also for the leap between two DAGs that
 * have nothing to do with each other. */
static void
test_effects_name_real_nodes (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (11);
  for (guint round = 0; round < 100; round++)
    {
      g_autoptr (DsDag) before = ds_random_dag (random, 30, FALSE);
      g_autoptr (DsTrace) trace =
          ds_combine (before, &(DsTraceInfo){ "", ds_target_get ("aarch64") },
                      ds_catalogue_get_default (), NULL);
      g_autoptr (DsDag) after = ds_dag_copy (before);
      for (guint i = 0; i < ds_trace_get_n_steps (trace); i++)
        {
          ds_trace_seek (trace, after, i, i + 1);
          check_step (before, after, ds_trace_get_step (trace, i));
          ds_trace_seek (trace, before, i, i + 1);
        }
      g_autoptr (DsDag) other = ds_random_dag (random, 30, FALSE);
      g_autoptr (DsDelta) leap = ds_dag_diff (before, other);
      check_step (before, other,
                  &(DsStep){ .node = g_rand_int_range (random, 0, 40),
                             .replacement = g_rand_int_range (random, 0, 40),
                             .delta = leap });
    }
}

void
add_effect_tests (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/effect/", cases[i].path, NULL);
      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/effect/diff", test_diff);
  g_test_add_func ("/effect/names-real-nodes", test_effects_name_real_nodes);
}
