/* What is folded, and what the cards say. */
#include "core/dag/dump.h"
#include "tests/draw/suites.h"

#define START                                                                                      \
  "t0: ch,glue = EntryToken\n"                                                                     \
  "t1: i32,ch = CopyFromReg t0, Register:i32 %0\n"

#define CALL                                                                                       \
  START "t2: ch,glue = callseq_start t0, TargetConstant:i32<4>, TargetConstant:i32<0>\n"           \
        "t3: i32,ch = CopyFromReg t2, Register:i32 $esp\n"                                         \
        "t4: ch = store<(store (s32) into stack)> t2, Constant:i32<7>, t3, undef:i32\n"            \
        "t5: ch,glue = CopyToReg t4, Register:i32 $ecx, t1\n"                                      \
        "t6: ch,glue = X86ISD::CALL t5, TargetGlobalAddress:i32<ptr @f> 0, Register:i32 $ecx, "    \
        "RegisterMask:Untyped, t5:1\n"                                                             \
        "t7: ch,glue = callseq_end t6, TargetConstant:i32<4>, TargetConstant:i32<0>, t6:1\n"       \
        "t8: i32,ch,glue = CopyFromReg t7, Register:i32 $eax, t7:1\n"                              \
        "t9: ch,glue = CopyToReg t8:1, Register:i32 $eax, t8\n"                                    \
        "t10: ch = X86ISD::RET_GLUE t9, TargetConstant:i32<0>, Register:i32 $eax, t9:1\n"

#define LOAD                                                                                       \
  START "t2: i32 = add t1, Constant:i32<3>\n"                                                      \
        "t3: i32,ch = load<(load (s8)), zext from i8> t0, t2, undef:i32\n"

static const struct Case
{
  const char *path;
  const char *dump;
  const char *cards;
} cases[] = {
  { "/cards/call", CALL, "t0 EntryToken; t1 %0; t6 f (•, 7); t10 return" },
  { "/cards/offset", LOAD "t4: ch = CopyToReg t0, Register:i32 %1, t3\n",
    "t0 EntryToken; t1 %0; t3 load [%0+3] zext i8; t4 to %1" },
  { "/cards/offset-that-is-a-value", LOAD "t4: ch = CopyToReg t3:1, Register:i32 %1, t2\n",
    "t0 EntryToken; t1 %0; t2 add •, 3; t3 load [t2] zext i8; t4 CopyToReg %1, •" },
  { "/cards/splat",
    "t0: ch,glue = EntryToken\n"
    "t1: v2i32,ch = CopyFromReg t0, Register:v2i32 %0\n"
    "t2: v2i32 = BUILD_VECTOR Constant:i32<5>, Constant:i32<5>\n"
    "t3: v2i32 = BUILD_VECTOR Constant:i32<5>, Constant:i32<6>\n"
    "t4: v2i32 = sub t2, t1\n"
    "t5: v2i32 = add t4, t3\n",
    "t1 %0; t3 BUILD_VECTOR 5, 6; t4 sub splat 5, •; t5 add" },
};

static char *
read_cards (const DsScene *scene)
{
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < scene->nodes->len; i++)
    {
      const DsCard *card = ds_scene_node (scene, i)->card;
      g_string_append_printf (text, "%s%s", i ? "; " : "", card->name);
      for (guint k = 0; k < card->phrases->len; k++)
        g_string_append_printf (text, " %s", ds_card_phrase (card, k)->text);
    }
  return g_string_free (text, FALSE);
}

static void
test_case (gconstpointer data)
{
  const struct Case *self = data;
  g_autoptr (DsScene) scene = draw_dump (self->dump, DS_SCOPE_AUTO);
  g_autoptr (DsScene) whole = draw_dump (self->dump, DS_SCOPE_WHOLE);
  g_autoptr (DsDag) dag = ds_dump_parse ("dump", self->dump, NULL);
  g_autofree char *cards = read_cards (scene);
  g_assert_cmpstr (cards, ==, self->cards);
  g_assert_cmpuint (whole->nodes->len, ==, ds_dag_get_n_nodes (dag));
}

static void
test_opening (void)
{
  g_autoptr (DsTrace) trace = ds_trace_new (&(DsTraceInfo){ "", ds_target_get ("x86_64") },
                                            ds_dump_parse ("dump", CALL, NULL));
  g_autoptr (DsStage) stage = ds_stage_new (trace, DS_SCOPE_AUTO, DS_DIRECTION_DOWN);
  g_autoptr (GArray) opened = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (DsScene) folded = get_scene (stage, 0, DS_BEAT_PLAIN);
  g_assert_cmpuint (ds_scene_find_host (folded, 5)->card->id, ==, 6);
  g_array_append_vals (opened, &(guint32){ 5 }, 1);
  g_autoptr (DsScene) open = ds_stage_get_scene (stage, &(DsShot){ .opened = opened }, NULL, NULL);
  for (guint32 id = 2; id <= 8; id++)
    g_assert_nonnull (ds_scene_find (open, id));
  g_assert_null (ds_scene_find (open, 9));
}

static void
test_step_opens (void)
{
  g_autoptr (DsDag) dag = ds_dump_parse ("dump",
                                         START "t2: i32 = add t1, Constant:i32<0>\n"
                                               "t3: i32,ch = load<(load (s32))> t0, t2, undef:i32\n"
                                               "t4: ch = CopyToReg t3:1, Register:i32 %1, t3\n",
                                         NULL);
  g_autoptr (DsTrace) trace = combine_dag (dag, "");
  g_autoptr (DsScene) first = draw_trace (trace, DS_SCOPE_AUTO, 0, DS_BEAT_PLAIN);
  g_autoptr (DsScene) match = draw_trace (trace, DS_SCOPE_AUTO, 1, DS_BEAT_MATCH);
  g_assert_null (ds_scene_find (first, 2));
  g_assert_cmpint (ds_scene_find (match, 2)->role, ==, DS_ROLE_REMOVED);
}

static void
test_shared_base (void)
{
  g_autoptr (DsDag) dag =
      ds_dump_parse ("dump",
                     "t0: ch,glue = EntryToken\n"
                     "t1: i64,ch = CopyFromReg t0, Register:i64 %0\n"
                     "t2: i64 = add t1, Constant:i64<1>\n"
                     "t3: ch = store<(store (s8), align 2)> t0, Constant:i8<18>, t1, undef:i64\n"
                     "t4: ch = store<(store (s8))> t0, Constant:i8<1>, t2, undef:i64\n"
                     "t5: ch = TokenFactor t3, t4\n",
                     NULL);
  g_autoptr (DsTrace) trace = combine_dag (dag, "");
  g_autoptr (DsScene) match = draw_trace (trace, DS_SCOPE_AUTO, 1, DS_BEAT_MATCH);
  g_autoptr (DsScene) result = draw_trace (trace, DS_SCOPE_AUTO, 1, DS_BEAT_RESULT);
  g_autofree char *before = read_cards (match);
  g_autofree char *after = read_cards (result);
  assert_contains (before, "store 0x12, [%0]; t4 store 0x01, [%0+1]");
  assert_contains (after, "store 0x0112, [%0]");
}

static void
test_machine_nodes (void)
{
  DsTraceInfo info = { .title = "", .target = ds_target_get ("x86_64"), .phase = "Selected" };
  g_autoptr (DsTrace) trace = ds_trace_new (
      &info, ds_dump_parse ("dump",
                            START "t2: i64,ch = CopyFromReg t0, Register:i64 %1\n"
                                  "t3: i32,i32,ch = ADD32rm<Mem:(load (s32) from %ir.p)> t1, t2, "
                                  "TargetConstant:i8<4>, t2, TargetConstant:i32<-8>, "
                                  "Register:i16 $noreg, t0\n",
                            NULL));
  g_autoptr (DsScene) scene = draw_trace (trace, DS_SCOPE_AUTO, 0, DS_BEAT_PLAIN);
  g_autofree char *cards = read_cards (scene);
  assert_contains (cards, "t3 ADD32rm •, [%1+%1*4-8] load s32");
  g_assert_true (ds_scene_find (scene, 3)->card->is_machine);
  g_assert_false (ds_scene_find (scene, 2)->card->is_machine);
}

void
add_card_tests (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].path, &cases[i], test_case);
  g_test_add_func ("/cards/opening", test_opening);
  g_test_add_func ("/cards/step-opens", test_step_opens);
  g_test_add_func ("/cards/shared-base", test_shared_base);
  g_test_add_func ("/cards/machine-nodes", test_machine_nodes);
}
