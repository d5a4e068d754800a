/* benchmark-meanings [ROUNDS [PROCESSOR [FIRST-SEED]]]: checks the interpreter against real runs,
 * and lists the definitions that neither these nor an example reach. With 0 rounds it prints the IR
 * of one. */
#include <stdio.h>

#include "core/meanings/example.h"
#include "tests/native/trial.h"

#define FUNCTIONS_PER_ROUND 200

static gboolean
try_processor (const Processor *processor, guint first_seed, guint n_rounds, GHashTable *reached)
{
  g_auto (Findings) findings = findings_new ();
  g_autofree char *obstacle = processor_find_obstacle (processor);
  gboolean has_run = !obstacle;
  g_autofree char *module =
      n_rounds ? NULL : trial_write_module (processor, first_seed, FUNCTIONS_PER_ROUND);
  if (module)
    return fputs (module, stdout) != EOF;
  if (obstacle)
    printf ("%s: %s\n", processor->name, obstacle);
  for (guint seed = first_seed; !obstacle && seed < first_seed + n_rounds; seed++)
    {
      g_autoptr (GError) error = NULL;
      has_run &= trial_run (processor, seed, FUNCTIONS_PER_ROUND, &findings, &error);
      if (error)
        printf ("%s, seed %u: %s\n", processor->name, seed, error->message);
    }
  for (guint i = 0; i < findings.faults->len; i++)
    puts (findings.faults->pdata[i]);
  printf ("== %s: %u compared, %u differ; left out:", processor->name, findings.n_compared,
          findings.faults->len);
  GHashTableIter iter;
  gpointer key, count;
  for (g_hash_table_iter_init (&iter, findings.lacking);
       g_hash_table_iter_next (&iter, &key, &count);)
    printf (" %s (%u)", (const char *) key, GPOINTER_TO_UINT (count));
  putchar ('\n');
  fflush (stdout);
  for (g_hash_table_iter_init (&iter, findings.reached);
       g_hash_table_iter_next (&iter, &key, NULL);)
    g_hash_table_add (reached, key);
  return has_run && findings.faults->len == 0;
}

static gboolean
share_text (const DsDefinition *a, const DsDefinition *b)
{
  return a->file == b->file && a->line == b->line;
}

/* A (node ...) is one definition, with a variant for each choice of its `for`s. */
static void
list_unreached (GHashTable *reached)
{
  const GPtrArray *all = ds_definitions_list ();
  const GArray *examples = ds_definitions_list_examples ();
  guint n_definitions = 0, n_reached = 0;
  for (guint i = 0; i < examples->len; i++)
    ds_node_example_check (&g_array_index (examples, DsNodeExample, i), reached, NULL);
  for (guint i = 0; i < all->len; n_definitions++)
    {
      const DsDefinition *first = all->pdata[i];
      gboolean is_reached = FALSE;
      for (; i < all->len && share_text (first, all->pdata[i]); i++)
        is_reached |= g_hash_table_contains (reached, all->pdata[i]);
      if (!is_reached)
        printf ("%s:%u: %s is not reached\n", first->file, first->line, first->name);
      n_reached += is_reached;
    }
  printf ("== reached %u of %u definitions, and %u of their %u variants\n", n_reached,
          n_definitions, g_hash_table_size (reached), all->len);
}

int
main (int argc, char **argv)
{
  g_autoptr (GHashTable) reached = g_hash_table_new (NULL, NULL);
  guint n_rounds = argc > 1 ? (guint) g_ascii_strtoull (argv[1], NULL, 10) : 5;
  guint first_seed = argc > 3 ? (guint) g_ascii_strtoull (argv[3], NULL, 10) : 1;
  gboolean agrees = TRUE;
  for (const Processor *processor = processor_list (); processor->name; processor++)
    if (argc < 3 || g_pattern_match_simple (argv[2], processor->name))
      agrees &= try_processor (processor, first_seed, n_rounds, reached);
  if (argc < 3)
    list_unreached (reached);
  return !agrees;
}
