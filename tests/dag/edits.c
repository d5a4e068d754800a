#include "tests/dag/suites.h"

#include "core/dag/dump.h"

static DsDag *
load (void)
{
  return ds_dump_parse ("f",
                        "t0: ch,glue = EntryToken\n"
                        "t1: i32,ch = CopyFromReg t0, Register:i32 %0\n"
                        "t2: i32,ch = CopyFromReg t0, Register:i32 %1\n"
                        "t3: i32 = add nsw nuw t1, Constant:i32<1>\n"
                        "t4: i32 = add nsw t2, Constant:i32<1>\n"
                        "t5: i32 = abs t3\n"
                        "t6: i32 = abs t4\n"
                        "t7: i32 = mul t5, t6\n",
                        NULL);
}

static DsValue
value (const DsDag *dag, guint32 id)
{
  return ds_node_value (ds_dag_lookup (dag, id), 0);
}

static void
test_add_reuses_twin (void)
{
  g_autoptr (DsDag) dag = load ();
  DsValue operands[] = { value (dag, 1),
                         ds_dag_leaf (dag, ds_form_get_valued (DS_OP_CONSTANT, DS_TYPE_I32, 1)) };
  const DsNode *sum =
      ds_dag_add (dag, ds_form_get (DS_OP_ADD, DS_TYPE_I32), DS_FLAG_NUW, operands, 2, NULL);
  g_assert_cmpuint (sum->id, ==, 3);
  g_assert_cmpuint (sum->flags, ==, DS_FLAG_NUW);
  g_assert_cmpuint (
      ds_dag_add (dag, ds_form_get (DS_OP_SUB, DS_TYPE_I32), 0, operands, 2, NULL)->id, ==, 8);
}

static void
test_volatile_has_no_twin (void)
{
  const DsType types[] = { DS_TYPE_I8, DS_TYPE_CHAIN };
  const DsForm *p = ds_form_parse ("load", types, 2, "<(load (s8) from %ir.p)>", NULL);
  const DsForm *q = ds_form_parse ("load", types, 2, "<(load (s8) from %ir.q + 4, align 4)>", NULL);
  g_assert_nonnull (p->twin);
  g_assert_true (p->twin == q->twin);
  g_assert_null (ds_form_parse ("load", types, 2, "<(volatile load (s8) from %ir.p)>", NULL)->twin);
}

static void
test_replace_merges_and_undoes (void)
{
  g_autoptr (DsDag) original = load ();
  g_autoptr (DsDag) dag = ds_dag_copy (original);
  DsValue from = value (dag, 2);
  DsValue to = value (dag, 1);
  ds_dag_replace (dag, &from, &to, 1);
  ds_dag_prune (dag, from.node);
  g_autoptr (DsDelta) delta = ds_dag_take_delta (dag);
  g_autofree char *text = ds_dump_to_string (dag);
  g_assert_nonnull (strstr (text, "t7: i32 = mul t5, t5\n"));
  g_assert_nonnull (strstr (text, "t3: i32 = add nsw t1,"));
  g_assert_cmpuint (ds_dag_get_n_nodes (dag), ==, 5);

  g_autoptr (DsDag) after = ds_dag_copy (dag);
  ds_dag_undo (dag, delta);
  g_assert_true (ds_dag_equal (dag, original));
  ds_dag_apply (dag, delta);
  g_assert_true (ds_dag_equal (dag, after));
}

static void
test_leaf_as_root (void)
{
  g_autoptr (DsDag) dag = load ();
  DsValue from = value (dag, 7);
  DsValue zero = ds_dag_leaf (dag, ds_form_get_valued (DS_OP_CONSTANT, DS_TYPE_I32, 0));
  ds_dag_replace (dag, &from, &zero, 1);
  ds_dag_prune (dag, from.node);
  g_autofree char *text = ds_dump_to_string (dag);
  g_assert_cmpstr (
      text, ==, "SelectionDAG has 2 nodes:\n  t0: ch,glue = EntryToken\n  t8: i32 = Constant<0>\n");
}

static void
test_reused_id_is_one_change (void)
{
  g_autoptr (DsDag) dag = load ();
  g_autoptr (DsRecord) record = ds_record_new_from_node (ds_dag_get_root (dag));
  record->form = ds_form_get (DS_OP_XOR, DS_TYPE_I32);
  ds_dag_delete (dag, ds_dag_get_root (dag));
  ds_dag_set_root (dag, ds_dag_put (dag, record));
  g_autoptr (DsDelta) delta = ds_dag_take_delta (dag);
  g_assert_cmpuint (delta->n_changes, ==, 1);
  g_assert_cmpuint (delta->changes[0].before->form->op, ==, DS_OP_MUL);
  g_assert_cmpuint (delta->changes[0].after->form->op, ==, DS_OP_XOR);
}

void
add_edit_tests (void)
{
  g_test_add_func ("/edit/add-reuses-twin", test_add_reuses_twin);
  g_test_add_func ("/edit/volatile-has-no-twin", test_volatile_has_no_twin);
  g_test_add_func ("/edit/replace-merges-and-undoes", test_replace_merges_and_undoes);
  g_test_add_func ("/edit/leaf-as-root", test_leaf_as_root);
  g_test_add_func ("/edit/reused-id-is-one-change", test_reused_id_is_one_change);
}
