/* Shapes, and where two runs of our combiner part, on seeded DAGs. */
#include "core/combine/combiner.h"
#include "core/dag/dump.h"
#include "core/dag/shape.h"
#include "core/trace/compare.h"
#include "tests/support/random-dag.h"

#define ROUNDS 60

static DsTrace *
combine (const DsDag *dag, const DsCatalogue *catalogue)
{
  return ds_combine (dag, &(DsTraceInfo){ .target = ds_target_get ("x86_64") }, catalogue, NULL);
}

static guint64
get_shape_at (const DsTrace *trace, guint position)
{
  g_autoptr (DsDag) dag = ds_trace_get_dag (trace, position);
  return ds_dag_get_shape (dag, DS_LIKENESS_EXACT);
}

static void
test_shapes_follow_changes (void)
{
  for (guint seed = 0; seed < ROUNDS; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (DsDag) dag = ds_random_dag (random, 30, FALSE);
      g_autoptr (DsTrace) trace = combine (dag, ds_catalogue_get_default ());
      g_autoptr (DsShapes) shapes = ds_shapes_new (dag, DS_LIKENESS_EXACT);
      for (guint i = 0; i < ds_trace_get_n_steps (trace); i++)
        {
          g_assert_cmphex (ds_shapes_get (shapes, ds_dag_get_root (dag)), ==,
                           get_shape_at (trace, i));
          ds_trace_seek (trace, dag, i, i + 1);
          ds_shapes_update (shapes, ds_trace_get_step (trace, i)->delta);
        }
    }
}

/* Returns: the first step of @trace by the rule of step @index. */
static guint
find_first_use (const DsTrace *trace, guint index)
{
  guint first = 0;
  while (ds_trace_get_step (trace, first)->rule != ds_trace_get_step (trace, index)->rule)
    first++;
  return first;
}

static gboolean
check_rule_switched_off (const DsDag *dag, DsTrace *all, guint first)
{
  const char *off[] = { ds_trace_get_step (all, first)->rule, NULL };
  g_autoptr (DsCatalogue) fewer =
      ds_catalogue_with_disabled (ds_catalogue_get_default (), off, NULL);
  g_autoptr (DsTrace) other = fewer ? combine (dag, fewer) : NULL;
  guint64 next = get_shape_at (all, first + 1);
  /* Deleting dead nodes is no rule, and another rule may make the very same change. */
  if (!other || next == get_shape_at (all, first)
      || (first < ds_trace_get_n_steps (other) && get_shape_at (other, first + 1) == next))
    return FALSE;

  g_autoptr (DsTimeline) a = ds_timeline_new (all);
  g_autoptr (DsTimeline) b = ds_timeline_new (other);
  g_autoptr (DsAlignment) same = ds_align (a, a, FALSE, NULL);
  g_autoptr (DsAlignment) alignment = ds_align (a, b, FALSE, NULL);
  DsMoment moment;
  g_assert_cmpint (same->parting, ==, DS_PARTING_NEVER);
  g_assert_cmpint (alignment->parting, ==, DS_PARTING_AT_STEP);
  g_assert_true (ds_alignment_get_next (alignment, 0, &moment));
  g_assert_cmpuint (moment.position, ==, first + 1);
  if (get_shape_at (all, ds_trace_get_n_steps (all))
      == get_shape_at (other, ds_trace_get_n_steps (other)))
    g_assert_cmpuint (alignment->meeting, >, alignment->shared);
  return TRUE;
}

static void
test_rule_switched_off (void)
{
  guint n_checked = 0;
  for (guint seed = 0; seed < ROUNDS; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (DsDag) dag = ds_random_dag (random, 30, FALSE);
      g_autoptr (DsTrace) all = combine (dag, ds_catalogue_get_default ());
      int n_steps = (int) ds_trace_get_n_steps (all);
      if (n_steps > 0)
        n_checked += check_rule_switched_off (
            dag, all, find_first_use (all, g_rand_int_range (random, 0, n_steps)));
    }
  g_assert_cmpuint (n_checked, >, ROUNDS / 2);
}

#define EXACT (1 << DS_LIKENESS_EXACT)
#define LOOSE (1 << DS_LIKENESS_LOOSE)
#define LOAD(operand) "t9: i64,ch = load<(load (s64) from " operand ")> t0, t1, undef:i64"

static const struct Pair
{
  const char *path;
  const char *nodes[2];
  guint alike;
} pairs[] = {
  { "ids", { "t9: i64 = add t1, t2, a.c:1:2", "t7: i64 = add t1, t2" }, EXACT | LOOSE },
  { "flags", { "t9: i64 = add nuw t1, t2", "t9: i64 = add t1, t2" }, LOOSE },
  { "commuted", { "t9: i64 = add t1, t2", "t9: i64 = add t2, t1" }, LOOSE },
  { "swapped", { "t9: i64 = sub t1, t2", "t9: i64 = sub t2, t1" }, 0 },
  { "constants", { "t9: i64 = shl t1, Constant:i8<1>", "t9: i64 = shl t1, Constant:i8<2>" }, 0 },
  { "results", { "t9: i64 = Odd t1", "t9: i64 = Odd t1:1" }, 0 },
  { "metadata", { LOAD ("%ir.4, !tbaa !5"), LOAD ("%ir.p, !tbaa !17") }, EXACT | LOOSE },
  { "alignment", { LOAD ("%ir.p, align 2"), LOAD ("%ir.p") }, LOOSE },
  { "addresses",
    { "t9: ch = br t0, BasicBlock:ch<x 0x55a0>", "t9: ch = br t0, BasicBlock:ch<x 0x7fb10>" },
    EXACT | LOOSE },
  { "blocks",
    { "t9: ch = br t0, BasicBlock:ch<x 0x55a0>", "t9: ch = br t0, BasicBlock:ch<y 0x55a0>" },
    0 },
};

static void
test_pair (gconstpointer data)
{
  const struct Pair *pair = data;
  for (DsLikeness likeness = DS_LIKENESS_EXACT; likeness <= DS_LIKENESS_LOOSE; likeness++)
    {
      guint64 shapes[2];
      for (guint i = 0; i < 2; i++)
        {
          g_autofree char *text = g_strconcat ("t0: ch = EntryToken\n"
                                               "t1: i64,ch = CopyFromReg t0, Register:i64 %0\n"
                                               "t2: i64,ch = CopyFromReg t0, Register:i64 %1\n",
                                               pair->nodes[i], NULL);
          g_autoptr (DsDag) dag = ds_dump_parse ("test", text, NULL);
          shapes[i] = ds_dag_get_shape (dag, likeness);
        }
      g_assert_cmpint (shapes[0] == shapes[1], ==, pair->alike >> likeness & 1);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/shape/follows-changes", test_shapes_follow_changes);
  g_test_add_func ("/alignment/rule-switched-off", test_rule_switched_off);
  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      g_autofree char *path = g_strconcat ("/shape/", pairs[i].path, NULL);
      g_test_add_data_func (path, &pairs[i], test_pair);
    }
  return g_test_run ();
}
