/* Compares two indexed documents, block by block. Side 0 is the first, and side 1 the second. */
#pragma once

#include "core/document/document.h"
#include "core/trace/compare.h"

#define DS_NO_BLOCK G_MAXUINT

typedef struct
{
  guint blocks[2];        /* DS_NO_BLOCK on the side that lacks it. */
  DsAlignment *alignment; /* NULL if a side lacks it, or cannot be read. */
  GError *error;          /* Why it cannot be read, or NULL. */
} DsBlockDiff;

typedef struct _DsDiff DsDiff;

/* Pairs the blocks by function and name. Blocks of one name, and those with none, pair in order. */
DsDiff *ds_diff_new (DsDocument *a, DsDocument *b);
void ds_diff_free (DsDiff *self);

/* The first document's blocks in order, and then those that only the second has. */
guint ds_diff_get_n_pairs (const DsDiff *self);
guint ds_diff_get_block (const DsDiff *self, guint pair, guint side);
/* It blocks, and one thread calls it at a time. Go through the pairs in order: in the blocks after
 * one that differs, a function's registers may have other numbers.
 * Returns: (transfer full): NULL just if it is cancelled. */
DsBlockDiff *ds_diff_compare (DsDiff *self, guint pair, GCancellable *cancellable);

gboolean ds_block_diff_differs (const DsBlockDiff *self);
void ds_block_diff_free (DsBlockDiff *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsDiff, ds_diff_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsBlockDiff, ds_block_diff_free)
