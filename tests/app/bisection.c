/* The search among cut-offs, against a made-up compiler. */
#include "core/check/bisection.h"

#define END 3000

typedef struct
{
  guint64 culprit;
  guint64 hole_start; /* It cannot compile with a cut-off from here to below @hole_end. */
  guint64 hole_end;
  guint n_trials;
} Compiler;

static DsTrialResult
compile (guint64 cut_off, gpointer data)
{
  Compiler *self = data;
  g_assert_cmpuint (cut_off, <, END);
  self->n_trials++;
  if (cut_off >= self->hole_start && cut_off < self->hole_end)
    return DS_TRIAL_UNTESTABLE;
  return cut_off > self->culprit ? DS_TRIAL_FAILS : DS_TRIAL_PASSES;
}

/* Every tenth visit is a combine. */
static DsTurningPoint
search (DsTrialFunc func, Compiler *compiler)
{
  g_autoptr (GArray) likely = g_array_new (FALSE, FALSE, sizeof (guint64));
  for (guint64 counter = 0; counter < END; counter += 10)
    g_array_append_val (likely, counter);
  DsTurningPoint found;
  g_assert_true (ds_bisect (likely, END, func, compiler, &found));
  return found;
}

static void
test_every_culprit (void)
{
  for (guint64 culprit = 0; culprit < END; culprit++)
    {
      Compiler compiler = { .culprit = culprit };
      DsTurningPoint found = search (compile, &compiler);
      g_assert_true (found.has_pass);
      g_assert_cmpuint (found.passes, ==, culprit);
      g_assert_cmpuint (found.fails, ==, culprit + 1);
      g_assert_cmpuint (compiler.n_trials, <=, culprit % 10 == 0 ? 11 : 15);
    }
}

static void
test_steps_round_holes (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  for (guint round = 0; round < 500; round++)
    {
      Compiler compiler = { .culprit = 10 * (guint64) g_rand_int_range (random, 0, END / 10),
                            .hole_start = round % 5 ? g_rand_int_range (random, 0, END) : 0 };
      compiler.hole_end = compiler.hole_start + g_rand_int_range (random, 1, 400);
      DsTurningPoint found = search (compile, &compiler);
      gboolean is_hidden =
          compiler.culprit + 1 >= compiler.hole_start && compiler.culprit < compiler.hole_end;
      g_assert_true (found.has_pass || is_hidden);
      g_assert_cmpuint (found.passes, <=, compiler.culprit);
      g_assert_cmpuint (found.fails, >, compiler.culprit);
      if (!is_hidden)
        g_assert_cmpuint (found.fails, ==, compiler.culprit + 1);
    }
}

static DsTrialResult
always_fail (guint64 cut_off, gpointer data)
{
  ((Compiler *) data)->n_trials++;
  return DS_TRIAL_FAILS;
}

static void
test_no_combines (void)
{
  Compiler compiler = { 0 };
  DsTurningPoint found = search (always_fail, &compiler);
  g_assert_false (found.has_pass);
  g_assert_cmpuint (found.fails, ==, 0);
  g_assert_cmpuint (compiler.n_trials, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/bisection/every-culprit", test_every_culprit);
  g_test_add_func ("/bisection/steps-round-holes", test_steps_round_holes);
  g_test_add_func ("/bisection/no-combines", test_no_combines);
  return g_test_run ();
}
