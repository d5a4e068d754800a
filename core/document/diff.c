#include "core/document/diff.h"

typedef struct
{
  guint blocks[2];
} Pair;

struct _DsDiff
{
  DsDocument *documents[2];
  GArray *pairs;
  GHashTable *first_changes; /* From a function to 1 more than its first pair that differs. */
};

static void
add_pair (DsDiff *self, guint a, guint b)
{
  g_array_append_vals (self->pairs, &(Pair){ { a, b } }, 1);
}

static void
pair_blocks (DsDiff *self)
{
  guint n_a = ds_document_get_n_blocks (self->documents[0]);
  guint n_b = ds_document_get_n_blocks (self->documents[1]);
  /* There is no other way to pair these, so a renamed function or a missing heading does no harm.
   */
  if (n_a == 1 && n_b == 1)
    {
      add_pair (self, 0, 0);
      return;
    }

  g_autoptr (GHashTable) waiting =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_queue_free);
  g_autofree gboolean *is_paired = g_new0 (gboolean, n_b);
  for (guint b = 0; b < n_b; b++)
    {
      gpointer title = (gpointer) ds_document_get_block (self->documents[1], b).title;
      if (!g_hash_table_contains (waiting, title))
        g_hash_table_insert (waiting, title, g_queue_new ());
      g_queue_push_tail (g_hash_table_lookup (waiting, title), GUINT_TO_POINTER (b));
    }
  for (guint a = 0; a < n_a; a++)
    {
      GQueue *namesakes =
          g_hash_table_lookup (waiting, ds_document_get_block (self->documents[0], a).title);
      guint b = namesakes && namesakes->length > 0 ? GPOINTER_TO_UINT (g_queue_pop_head (namesakes))
                                                   : DS_NO_BLOCK;
      add_pair (self, a, b);
      if (b != DS_NO_BLOCK)
        is_paired[b] = TRUE;
    }
  for (guint b = 0; b < n_b; b++)
    if (!is_paired[b])
      add_pair (self, DS_NO_BLOCK, b);
}

DsDiff *
ds_diff_new (DsDocument *a, DsDocument *b)
{
  DsDiff *self = g_new (DsDiff, 1);
  *self = (DsDiff){
    .documents = { ds_document_ref (a), ds_document_ref (b) },
    .pairs = g_array_new (FALSE, FALSE, sizeof (Pair)),
    .first_changes = g_hash_table_new (NULL, NULL),
  };
  pair_blocks (self);
  return self;
}

void
ds_diff_free (DsDiff *self)
{
  ds_document_unref (self->documents[0]);
  ds_document_unref (self->documents[1]);
  g_array_unref (self->pairs);
  g_hash_table_unref (self->first_changes);
  g_free (self);
}

guint
ds_diff_get_n_pairs (const DsDiff *self)
{
  return self->pairs->len;
}

guint
ds_diff_get_block (const DsDiff *self, guint pair, guint side)
{
  return g_array_index (self->pairs, Pair, pair).blocks[side];
}

static void
align_blocks (DsDiff *self, DsBlockDiff *result, gboolean renumbered, GCancellable *cancellable)
{
  g_autoptr (DsTimeline) a = ds_document_get_timeline (self->documents[0], result->blocks[0],
                                                       DS_DETAIL_FULL, cancellable, &result->error);
  g_autoptr (DsTimeline) b =
      a ? ds_document_get_timeline (self->documents[1], result->blocks[1], DS_DETAIL_FULL,
                                    cancellable, &result->error)
        : NULL;
  if (b)
    result->alignment = ds_align (a, b, renumbered, cancellable);
}

DsBlockDiff *
ds_diff_compare (DsDiff *self, guint pair, GCancellable *cancellable)
{
  g_autoptr (DsBlockDiff) result = g_new0 (DsBlockDiff, 1);
  for (guint side = 0; side < 2; side++)
    result->blocks[side] = ds_diff_get_block (self, pair, side);
  if (result->blocks[0] == DS_NO_BLOCK)
    return g_steal_pointer (&result);

  gpointer function =
      (gpointer) ds_document_get_block (self->documents[0], result->blocks[0]).function;
  guint first_change = GPOINTER_TO_UINT (g_hash_table_lookup (self->first_changes, function));
  if (result->blocks[1] != DS_NO_BLOCK)
    align_blocks (self, result, first_change > 0 && first_change <= pair, cancellable);
  if (g_cancellable_is_cancelled (cancellable))
    return NULL;
  if (first_change == 0 && ds_block_diff_differs (result))
    g_hash_table_insert (self->first_changes, function, GUINT_TO_POINTER (pair + 1));
  return g_steal_pointer (&result);
}

gboolean
ds_block_diff_differs (const DsBlockDiff *self)
{
  return !self->alignment || self->alignment->parting != DS_PARTING_NEVER;
}

void
ds_block_diff_free (DsBlockDiff *self)
{
  g_clear_pointer (&self->alignment, ds_alignment_unref);
  g_clear_error (&self->error);
  g_free (self);
}
