#include "core/check/solve/memo.h"

#define MAX_ANSWERS 100000
#define NEVER G_MAXINT64

/* From a question's digest to NEVER, or else to the microseconds in which it had no answer. */
static GHashTable *answers;
G_LOCK_DEFINE_STATIC (answers);

static void
add_number (GChecksum *sum, DsWord number)
{
  g_checksum_update (sum, (const guchar *) &number, sizeof number);
}

/* Returns: (transfer full): the same for terms that differ only in which symbols they have. */
static char *
digest (DsBits truth)
{
  g_autoptr (GPtrArray) terms = ds_bits_list_terms (&truth, 1);
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autoptr (GHashTable) symbols = g_hash_table_new (NULL, NULL);
  g_autofree guint *places = g_new (guint, truth.term->index + 1);
  for (guint i = 0; i < terms->len; i++)
    {
      const DsExpr *term = terms->pdata[i];
      places[term->index] = i;
      add_number (sum, (DsWord) term->op << 64 | (DsWord) term->width << 32 | term->n_operands);
      if (term->symbol && !g_hash_table_contains (symbols, term->symbol))
        g_hash_table_insert (symbols, (gpointer) term->symbol, GUINT_TO_POINTER (i));
      if (term->symbol)
        add_number (sum, 2 * GPOINTER_TO_SIZE (g_hash_table_lookup (symbols, term->symbol))
                             + (term->symbol->kind == DS_SYMBOL_OLD_CHOICE));
      for (const DsBits *bits = term->operands; bits < term->operands + term->n_operands; bits++)
        {
          add_number (sum, bits->term ? 0 : bits->width);
          add_number (sum, bits->term ? places[bits->term->index] : bits->value);
        }
    }
  return g_strdup (g_checksum_get_string (sum));
}

static gint64
recall (const char *key)
{
  G_LOCK (answers);
  const gint64 *answer = answers ? g_hash_table_lookup (answers, key) : NULL;
  gint64 time = answer ? *answer : 0;
  G_UNLOCK (answers);
  return time;
}

static void
remember (const char *key, gint64 time)
{
  G_LOCK (answers);
  if (!answers)
    answers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  if (g_hash_table_size (answers) == MAX_ANSWERS)
    g_hash_table_remove_all (answers);
  g_hash_table_insert (answers, g_strdup (key), g_memdup2 (&time, sizeof time));
  G_UNLOCK (answers);
}

DsSolution
ds_solve_once (DsBits truth, gint64 deadline, GCancellable *cancellable, DsInputs *model)
{
  if (!truth.term)
    return ds_solve (truth, deadline, cancellable, model);
  g_autofree char *key = digest (truth);
  gint64 tried = recall (key);
  gint64 time = deadline - g_get_monotonic_time ();
  if (tried == NEVER)
    return DS_SOLUTION_NEVER;
  /* A little more time seldom helps. */
  if (tried > 0 && time < tried + tried / 2)
    return DS_SOLUTION_NONE;
  DsSolution solution = ds_solve (truth, deadline, cancellable, model);
  if (solution != DS_SOLUTION_POSSIBLE && !g_cancellable_is_cancelled (cancellable))
    remember (key, solution == DS_SOLUTION_NEVER ? NEVER : time);
  return solution;
}
