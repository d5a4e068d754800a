/* Which cards to show where there is no room for all. */
#pragma once

#include "core/draw/scene/draft.h"

/* The ids of cards, the most telling first. Both beats of a step show the same first so many. */
typedef struct
{
  GArray *ids;
  guint n_step;       /* So many are the step's own. */
  guint n_neighbours; /* And so many are those, or next to them. */
} DsFocus;

/* @sides are the drafts before and after the step. */
DsFocus ds_focus_rank (const DsDraft sides[2]);
/* Adds the card of the node @id to the set @shown, with some of the cards nearest to it. */
void ds_focus_expand (GHashTable *shown, const DsDraft sides[2], guint32 id);

static inline void
ds_focus_clear (DsFocus *self)
{
  g_clear_pointer (&self->ids, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DsFocus, ds_focus_clear)
