/* Layouts and proofs start processes from many threads at once, as they do in the window. */
#include "core/check/check.h"
#include "core/dag/dump.h"
#include "core/draw/export.h"

#define ROUNDS 25

static DsDag *
make_dag (const char *value)
{
  g_autofree char *text =
      g_strdup_printf ("t0: ch = EntryToken\n"
                       "t1: i8,ch = CopyFromReg t0, Register:i8 %%0\n"
                       "t2: i8,ch = CopyFromReg t0, Register:i8 %%1\n"
                       "t3: i8 = and t1, t2\nt4: i8 = or t1, t2\n"
                       "t5: i8 = %s\nt6: ch = CopyToReg t0, Register:i8 %%2, t5",
                       value);
  return ds_dump_parse ("test", text, NULL);
}

static gpointer
lay_out (gpointer info)
{
  for (guint i = 0; i < ROUNDS; i++)
    {
      g_autoptr (DsTrace) trace = ds_trace_new (info, make_dag ("sub t4, t3"));
      g_autoptr (GBytes) picture = ds_export_to_bytes (trace, &DS_EXPORT_OPTIONS_INIT, NULL, NULL);
      g_assert_nonnull (picture);
    }
  return NULL;
}

/* Every other proof has no time, so that its solver is killed and the next must start another. */
static gpointer
prove (gpointer info)
{
  g_autoptr (DsDag) before = make_dag ("add t3, t4");
  g_autoptr (DsDag) after = make_dag ("add t1, t2");
  for (guint i = 0; i < ROUNDS; i++)
    {
      DsCheckOptions options = { .time_limit = i % 2 ? 600000 : 3 };
      g_autoptr (DsCheck) check = ds_check_dags (before, after, info, &options);
      g_assert_cmpint (check->verdict, <=,
                       i % 2 && ds_check_has_solver () ? DS_VERDICT_PROVED : DS_VERDICT_TESTED);
    }
  return NULL;
}

static void
test_together (void)
{
  DsTraceInfo info = { .target = ds_target_get ("x86_64") };
  GThread *threads[4];
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new (NULL, i % 2 ? prove : lay_out, &info);
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    g_thread_join (threads[i]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/process/layouts-and-proofs", test_together);
  return g_test_run ();
}
