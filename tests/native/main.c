/* A small part of benchmark-meanings. */
#include "tests/native/trial.h"

#define N_FUNCTIONS 16

static void
test_processor (gconstpointer processor)
{
  g_autofree char *obstacle = processor_find_obstacle (processor);
  if (obstacle)
    {
      g_test_skip (obstacle);
      return;
    }
  g_auto (Findings) findings = findings_new ();
  g_autoptr (GError) error = NULL;
  trial_run (processor, 1, N_FUNCTIONS, &findings, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (findings.n_compared, >=, N_FUNCTIONS / 4);
  g_assert_cmpuint (g_hash_table_size (findings.reached), >, 0);
  if (findings.faults->len > 0)
    g_test_fail_printf ("%s", (const char *) findings.faults->pdata[0]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const Processor *processor = processor_list (); processor->name; processor++)
    {
      g_autofree char *path = g_strconcat ("/native/", processor->name, NULL);
      g_test_add_data_func (path, processor, test_processor);
    }
  return g_test_run ();
}
