/* Combines seeded DAGs, and checks every step. DAGSCOPE_ROUNDS=N does N times the work, and
 * DAGSCOPE_PROVE=1 asks Z3 too. */
#include "tests/combine/suites.h"

#include "core/check/check.h"
#include "core/dag/dump.h"
#include "core/dag/verify.h"
#include "tests/support/random-dag.h"

static guint
get_rounds (void)
{
  const char *rounds = g_getenv ("DAGSCOPE_ROUNDS");
  return rounds ? (guint) g_ascii_strtoull (rounds, NULL, 10) : 1;
}

/* Shows each kind of fault once, since one faulty combine fails on many DAGs. */
static void
report (GHashTable *seen, const DsTrace *trace, guint index, const char *problem)
{
  const DsTraceInfo *info = ds_trace_get_info (trace);
  const DsStep *step = ds_trace_get_step (trace, index);
  g_test_fail ();
  if (!g_hash_table_add (seen, (gpointer) step->rule))
    return;
  g_autoptr (DsDag) before = ds_trace_get_dag (trace, index);
  g_autofree char *text = ds_dump_to_string (before);
  g_test_message ("%s at t%u, on %s %s: %s\n%s", step->rule, step->node,
                  ds_target_get_name (info->target), ds_level_name (info->level), problem, text);
}

/* Returns: (transfer full) (nullable): what is wrong with @step, which takes @before to @after. */
static char *
find_fault (const DsStep *step, const DsDag *before, const DsDag *after, const DsTraceInfo *info)
{
  g_autoptr (GError) error = NULL;
  if (!ds_dag_verify (after, NULL, &error))
    return g_strdup (error->message);
  g_autoptr (DsDag) undone = ds_dag_copy (after);
  ds_dag_undo (undone, step->delta);
  if (!ds_dag_equal (undone, before))
    return g_strdup ("undoing the step gives another DAG");
  DS_FOR_EACH_NODE (node, after)
    if (!node->uses && node != ds_dag_get_root (after) && node != ds_dag_get_entry (after))
      return g_strdup_printf ("t%u is left dead", node->id);
  g_autoptr (DsCheck) check =
      ds_check_dags (before, after, info,
                     &(DsCheckOptions){ .quick = !g_getenv ("DAGSCOPE_PROVE"), .time_limit = 200 });
  /* Only a flag that lets a result differ keeps a step of ours from a verdict. */
  gboolean is_loose =
      check->verdict == DS_VERDICT_UNKNOWN && strstr (check->reason, "fast-math flags");
  return check->verdict == DS_VERDICT_PROVED || check->verdict == DS_VERDICT_TESTED || is_loose
             ? NULL
             : g_strconcat (ds_verdict_name (check->verdict), ": ", check->reason, NULL);
}

/* Returns: the number of steps. */
static guint
check_run (GHashTable *seen, const DsDag *dag, const DsTraceInfo *info)
{
  g_autoptr (DsTrace) trace = ds_combine (dag, info, ds_catalogue_get_default (), NULL);
  guint n_steps = ds_trace_get_n_steps (trace);
  if (ds_trace_get_end (trace)->kind != DS_END_FINISHED)
    {
      report (seen, trace, n_steps - 1, ds_trace_get_end (trace)->message);
      return n_steps;
    }
  g_autoptr (DsDag) before = ds_dag_copy (dag);
  g_autoptr (DsDag) after = ds_dag_copy (dag);
  for (guint i = 0; i < n_steps; i++)
    {
      ds_trace_seek (trace, after, i, i + 1);
      g_autofree char *fault = find_fault (ds_trace_get_step (trace, i), before, after, info);
      if (fault)
        {
          report (seen, trace, i, fault);
          break;
        }
      ds_trace_seek (trace, before, i, i + 1);
    }
  return n_steps;
}

static void
test_random_dags (gconstpointer target)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (g_str_hash (target));
  guint count = 150 * get_rounds ();
  guint n_steps = 0;
  for (guint i = 0; i < count; i++)
    {
      DsTraceInfo info = { .target = ds_target_get (target),
                           .level = i % 4 == 3 ? DS_LEVEL_LATE : DS_LEVEL_EARLY };
      g_autoptr (DsDag) dag = ds_random_dag (random, 3 + i % 12, info.level == DS_LEVEL_LATE);
      n_steps += check_run (seen, dag, &info);
    }
  g_assert_cmpuint (n_steps, >, count);
}

static void
test_first_steps (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  const DsCatalogue *catalogue = ds_catalogue_get_default ();
  DsTraceInfo info = { .target = ds_target_get ("x86_64") };
  for (guint round = 0; round < 20; round++)
    {
      g_autoptr (DsDag) dag = ds_random_dag (random, 20, FALSE);
      g_autoptr (DsTrace) whole = ds_combine (dag, &info, catalogue, NULL);
      guint wanted = (ds_trace_get_n_steps (whole) + 1) / 2;
      g_autoptr (DsTrace) part = ds_trace_new (&info, ds_dag_copy (dag));
      ds_combine_until (part, catalogue, wanted, NULL);
      g_assert_cmpuint (ds_trace_get_n_steps (part), ==, wanted);
      g_autoptr (DsDag) expected = ds_trace_get_dag (whole, wanted);
      g_autoptr (DsDag) reached = ds_trace_get_dag (part, wanted);
      g_assert_true (ds_dag_equal (reached, expected));
    }
}

static void
check_end (GHashTable *seen, const DsDag *dag, const DsTraceInfo *info)
{
  g_autoptr (DsTrace) trace = ds_combine (dag, info, ds_catalogue_get_default (), NULL);
  const DsEnd *end = ds_trace_get_end (trace);
  if (end->kind != DS_END_FINISHED)
    report (seen, trace, ds_trace_get_n_steps (trace) - 1, end->message);
}

/* Late, types that are not legal make rules refuse that others count on to go first. */
static void
test_ends (void)
{
  const DsCatalogue *catalogue = ds_catalogue_get_default ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  for (guint i = 0; i < 2 * ds_catalogue_get_size (catalogue) * get_rounds (); i++)
    {
      DsTraceInfo info = { .target =
                               ds_target_get (ds_target_list ()[g_rand_int_range (random, 0, 4)]),
                           .level =
                               g_rand_int_range (random, 0, 3) ? DS_LEVEL_LATE : DS_LEVEL_EARLY };
      g_autoptr (DsDag) dag = ds_random_dag (random, 3 + i % 24, FALSE);
      check_end (seen, dag, &info);
      g_autoptr (GArray) examples = ds_entry_get_examples (
          ds_catalogue_get (catalogue, i % ds_catalogue_get_size (catalogue)));
      g_autoptr (DsDag) example = load_example (
          &g_array_index (examples, DsExample, g_rand_int_range (random, 0, examples->len)));
      g_autoptr (DsDag) mutant = ds_random_mutation (random, example);
      check_end (seen, mutant ? mutant : example, &info);
    }
}

/* A chain of @length times v = (v + 1) @op y. */
static guint
count_chain_steps (const char *op, guint length)
{
  g_autoptr (GString) text = g_string_new ("t0: ch,glue = EntryToken\n"
                                           "t1: i32,ch = CopyFromReg t0, Register:i32 %0\n"
                                           "t2: i32,ch = CopyFromReg t0, Register:i32 %1\n");
  guint last = 2;
  for (; last < 2 + 2 * length; last += 2)
    g_string_append_printf (text, "t%u: i32 = add t%u, Constant:i32<1>\nt%u: i32 = %s t%u, t1\n",
                            last + 1, last, last + 2, op, last + 1);
  g_string_append_printf (text, "t%u: ch = CopyToReg t0, Register:i32 %%2, t%u\n", last + 1, last);
  g_autoptr (DsDag) dag = ds_dump_parse ("chain", text->str, NULL);
  g_autoptr (DsTrace) trace = ds_combine (dag, &(DsTraceInfo){ .target = ds_target_get ("x86_64") },
                                          ds_catalogue_get_default (), NULL);
  g_autoptr (DsDag) result = ds_trace_get_dag (trace, ds_trace_get_n_steps (trace));
  g_assert_cmpuint (ds_dag_get_n_nodes (result), ==, length + 5);
  return ds_trace_get_n_steps (trace);
}

static void
test_long_chains (void)
{
  g_assert_cmpuint (count_chain_steps ("add", 500), <, 6 * 500);
  g_assert_cmpuint (count_chain_steps ("sub", 500), <, 6 * 500);
}

/* Near misses of the examples reach guards that random DAGs rarely do. */
static void
test_mutated_examples (void)
{
  const DsCatalogue *catalogue = ds_catalogue_get_default ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < ds_catalogue_get_size (catalogue); i++)
    {
      const DsEntry *entry = ds_catalogue_get (catalogue, i);
      g_autoptr (GRand) random = g_rand_new_with_seed (g_str_hash (entry->combine.name));
      g_autoptr (GArray) examples = ds_entry_get_examples (entry);
      for (guint round = 0; round < (entry->rule ? 2 : 8) * get_rounds () && examples->len > 0;
           round++)
        {
          const DsExample *example = &g_array_index (examples, DsExample, round % examples->len);
          DsTraceInfo info = describe_example (example);
          g_autoptr (DsDag) dag = load_example (example);
          for (guint edits = round < examples->len ? 0 : 1 + round % 3; edits > 0; edits--)
            {
              DsDag *mutant = ds_random_mutation (random, dag);
              ds_dag_free (mutant ? g_steal_pointer (&dag) : NULL);
              dag = mutant ? mutant : dag;
            }
          if (round % 3 == 2 && info.level == DS_LEVEL_EARLY)
            info.target = ds_target_get (ds_target_list ()[g_rand_int_range (random, 0, 4)]);
          check_run (seen, dag, &info);
        }
    }
}

void
add_random_tests (void)
{
  for (const char *const *target = ds_target_list (); *target; target++)
    {
      g_autofree char *path = g_strconcat ("/random/", *target, NULL);
      g_test_add_data_func (path, *target, test_random_dags);
    }
  g_test_add_func ("/random/first-steps", test_first_steps);
  g_test_add_func ("/random/ends", test_ends);
  g_test_add_func ("/random/long-chains", test_long_chains);
  g_test_add_func ("/random/mutated-examples", test_mutated_examples);
}
