/* What the analyses claim must hold of the values that the DAG really computes. */
#include "core/analysis/known-bits.h"
#include "core/dag/dump.h"
#include "core/semantics/fold.h"
#include "tests/support/random-dag.h"

static const struct Row
{
  const char *path;
  const char *nodes;
  guint8 zero;
  guint8 one;
  guint sign_bits;
} rows[] = {
  { "/known-bits/mask", "t2: i8 = and t1, Constant:i8<12>", 0xf3, 0, 4 },
  { "/known-bits/carry", "t2: i8 = and t1, Constant:i8<12>\nt3: i8 = add t2, Constant:i8<5>", 0xe2,
    1, 3 },
  { "/known-bits/product", "t2: i8 = and t1, Constant:i8<6>\nt3: i8 = mul t2, Constant:i8<6>", 0xc3,
    0, 2 },
  { "/known-bits/any-amount", "t2: i8 = or t1, Constant:i8<2>\nt3: i8 = shl t1, t2", 0x03, 0, 1 },
  { "/known-bits/sign-fill", "t2: i8 = sra t1, Constant:i8<5>", 0, 0, 6 },
  { "/known-bits/clamp", "t2: i8 = smax t1, Constant:i8<0>\nt3: i8 = smin t2, Constant:i8<15>",
    0xf0, 0, 4 },
  { "/known-bits/frozen-poison", "t2: i8 = shl nuw t1, Constant:i8<4>\nt3: i8 = freeze t2", 0, 0,
    1 },
};

static void
test_row (gconstpointer data)
{
  const struct Row *row = data;
  g_autofree char *text = g_strconcat (
      "t0: ch = EntryToken\nt1: i8,ch = CopyFromReg t0, Register:i8 %0\n", row->nodes, NULL);
  g_autoptr (DsDag) dag = ds_dump_parse ("row", text, NULL);
  DsValue root = ds_node_value (ds_dag_get_root (dag), 0);
  DsKnownBits known = ds_known_bits (ds_target_get ("x86_64"), root);
  g_assert_cmphex ((guint) known.zero, ==, row->zero);
  g_assert_cmphex ((guint) known.one, ==, row->one);
  g_assert_cmpuint (ds_sign_bits (ds_target_get ("x86_64"), root), ==, row->sign_bits);
}

/* Returns: (nullable): the constant that @node gives, or NULL for poison and for a token. */
static const DsForm *
evaluate (GRand *random, const DsNode *node, const DsForm **values)
{
  const DsForm *operands[3];
  DsWord results[2];
  DsType type = ds_node_type (node);
  if (node->op == DS_OP_COPY_FROM_REG || node->op == DS_OP_LOAD)
    return ds_form_get_valued (
        DS_OP_CONSTANT, type,
        (DsWord) ((gint64) ((guint64) g_rand_int (random) << 32 | g_rand_int (random))
                  >> g_rand_int_range (random, 0, 64)));
  if (!ds_type_is_integer (type))
    return NULL;
  for (guint i = 0; i < node->n_operands; i++)
    {
      const DsNode *operand = ds_node_operand (node, i).node;
      operands[i] = ds_node_is_leaf (operand) ? operand->form : values[operand->index];
      if (!operands[i])
        return NULL;
    }
  if (node->op == DS_OP_SELECT)
    return operands[operands[0]->value & 1 ? 1 : 2];
  return ds_fold (node->form, operands, node->n_operands, results)
             ? ds_form_get_valued (DS_OP_CONSTANT, type, results[0])
             : NULL;
}

static void
check_claims (DsValue value, DsWord word)
{
  const DsTarget *target = ds_target_get ("x86_64");
  DsKnownBits known = ds_known_bits (target, value);
  DsSignedWord top =
      ds_word_signed (word, known.bits) >> (known.bits - ds_sign_bits (target, value));
  g_assert_true ((word & known.zero) == 0 && (word & known.one) == known.one);
  g_assert_true (top == 0 || top == -1);
  g_assert_true (word != 0 || !ds_known_non_zero (target, value));
  g_assert_true (ds_word_is_power_of_2 (word) || !ds_known_power_of_2 (target, value));
}

static void
test_claims_hold (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  guint checked = 0;
  for (guint round = 0; round < 2000; round++)
    {
      g_autoptr (DsDag) dag = ds_random_dag (random, 12, FALSE);
      g_autofree const DsForm **values = g_new0 (const DsForm *, ds_dag_get_capacity (dag));
      DS_FOR_EACH_NODE (node, dag)
        {
          ds_dag_set_flags (dag, node, 0); /* Folding ignores them. */
          values[node->index] = evaluate (random, node, values);
          if (values[node->index])
            check_claims (ds_node_value (node, 0), values[node->index]->value);
          checked += values[node->index] != NULL;
        }
    }
  g_assert_cmpuint (checked, >, 20000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    g_test_add_data_func (rows[i].path, &rows[i], test_row);
  g_test_add_func ("/known-bits/claims-hold", test_claims_hold);
  return g_test_run ();
}
