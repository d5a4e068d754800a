/* A step of a large DAG is checked on a slice, which must never pass what the whole DAGs refute. */
#include "tests/check/suites.h"

#include "core/dag/dump.h"
#include "core/dag/verify.h"
#include "tests/support/random-dag.h"

#define N_ACCESSES 80
#define N_ROUNDS 50

static guint
below (GRand *random, guint limit)
{
  return (guint) g_rand_int_range (random, 0, (gint32) limit);
}

/* Loads and stores at a few places. The loads since the last store are in no order. */
static DsDag *
make_accesses (GRand *random)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) loads = g_string_new (NULL);
  guint chain = 0;
  guint value = 3;
  for (guint id = 10; id < 10 + 4 * N_ACCESSES; id += 4)
    {
      g_string_append_printf (text, "t%u: i64 = add t%u, Constant:i64<%u>;", id,
                              1 + (below (random, 8) == 0), 4 * below (random, 4));
      if (below (random, 2) && id + 4 < 10 + 4 * N_ACCESSES)
        {
          g_string_append_printf (text,
                                  "t%u: i32,ch = load<(load (s32), align 1)> t%u, t%u, undef:i64;"
                                  "t%u: i32 = xor t%u, t%u;",
                                  id + 1, chain, id, id + 2, id + 1, value);
          g_string_append_printf (loads, ", t%u:1", id + 1);
          value = id + 2;
          continue;
        }
      g_string_append_printf (text,
                              "t%u: ch = TokenFactor t%u%s;"
                              "t%u: ch = store<(store (s32), align 1)> t%u, t%u, t%u, undef:i64;",
                              id + 1, chain, loads->str, id + 2, id + 1, value, id);
      g_string_truncate (loads, 0);
      chain = id + 2;
    }
  return make_dag (text->str);
}

static void
prune (DsDag *dag)
{
  g_autoptr (GPtrArray) nodes = ds_dag_list (dag);
  for (guint i = 0; i < nodes->len; i++)
    if (!((const DsNode *) nodes->pdata[i])->deleted)
      ds_dag_prune (dag, nodes->pdata[i]);
  ds_dag_forget_changes (dag);
}

/* Makes a node wait for what its chain waits for, and so skip a few nodes. */
static DsDag *
skip_chains (GRand *random, const DsDag *dag)
{
  DsDag *mutant = ds_dag_copy (dag);
  g_autoptr (GPtrArray) nodes = ds_dag_list (mutant);
  const DsNode *node;
  do
    node = nodes->pdata[below (random, nodes->len)];
  while (!ds_node_chain_in (node).node);
  guint index = node->op == DS_OP_TOKEN_FACTOR ? below (random, node->n_operands) : 0;
  DsValue chain = ds_node_operand (node, index);
  for (guint n = 1 + below (random, 4); n > 0 && ds_node_chain_in (chain.node).node; n--)
    chain = ds_node_chain_in (chain.node);
  ds_dag_set_operand (mutant, node, index, chain);
  return mutant;
}

static void
test_slices (gconstpointer on_chains)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  DsTraceInfo info = { .target = ds_target_get ("x86_64") };
  DsCheckOptions options = { .quick = TRUE };
  guint counts[DS_N_VERDICTS] = { 0 };
  g_autoptr (DsDag) before = make_accesses (random);
  prune (before);
  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (DsDag) after =
          on_chains ? skip_chains (random, before) : ds_random_mutation (random, before);
      if (!after)
        continue;
      prune (after);
      g_autoptr (DsTrace) trace = ds_trace_new (&info, ds_dag_copy (before));
      ds_trace_add_step (trace, &(DsStep){ .delta = ds_dag_diff (before, after) });
      g_autoptr (DsCheck) sliced = ds_check_step (trace, 0, &options);
      counts[sliced->verdict]++;
      if (sliced->verdict == DS_VERDICT_REFUTED)
        continue;
      g_autoptr (DsCheck) whole = ds_check_dags (before, after, &info, &options);
      if (whole->verdict == DS_VERDICT_REFUTED)
        g_test_fail_printf ("round %u: %s on a slice, but %s", round,
                            ds_verdict_name (sliced->verdict), whole->reason);
    }
  g_assert_cmpuint (counts[DS_VERDICT_PROVED], >, 5);
  g_assert_cmpuint (counts[DS_VERDICT_REFUTED], >, 5);
}

void
add_slice_tests (void)
{
  g_test_add_data_func ("/slices/values", NULL, test_slices);
  g_test_add_data_func ("/slices/chains", "", test_slices);
}
