/* Sets two timelines of a block side by side, to find where they part. Passes are paired by kind,
 * and DAGs are compared by shape. Side 0 is the first timeline, and side 1 the second. */
#pragma once

#include <gio/gio.h>

#include "core/trace/timeline.h"

typedef enum
{
  DS_AGREEMENT_SAME,
  DS_AGREEMENT_UNSURE, /* The DAGs differ, but only where a log does not show what LLVM had. */
  DS_AGREEMENT_DIFFERENT,
} DsAgreement;

/* A state of both sides. From one row to the next, each side takes a step or waits for the other;
 * at the start of a pass neither does. */
typedef struct
{
  DsMoment at[2];
  DsAgreement agreement;
} DsAlignedRow;

typedef enum
{
  DS_PARTING_NEVER,
  DS_PARTING_AT_START, /* They share no state to part from. */
  DS_PARTING_AT_STEP,  /* After the row @shared, they take other steps, or only one takes any. */
  DS_PARTING_AT_END,   /* There, just one loops, crashes or is cut off. */
} DsParting;

/* Never changes once made. */
typedef struct
{
  DsTimeline *timelines[2];
  GArray *rows; /* DsAlignedRow; at least one. */
  DsParting parting;
  guint shared;        /* The last row before they first part. */
  guint meeting;       /* The first row after it in which they are the same again, or 0. */
  gboolean is_partial; /* One side has passes of which the other says nothing. They have no rows. */
} DsAlignment;

/* @renumbered: an earlier block of the function differs, which shifts the numbers of virtual
 * registers, so only their order counts.
 * Returns: (transfer full): NULL just if it is cancelled. */
DsAlignment *ds_align (DsTimeline *a, DsTimeline *b, gboolean renumbered,
                       GCancellable *cancellable);
DsAlignment *ds_alignment_ref (DsAlignment *self);
void ds_alignment_unref (DsAlignment *self);

static inline const DsAlignedRow *
ds_alignment_get_row (const DsAlignment *self, guint index)
{
  return &g_array_index (self->rows, DsAlignedRow, index);
}

/* Returns: the first row in which @side is at @moment or past it, or else the last. */
guint ds_alignment_find_row (const DsAlignment *self, guint side, DsMoment moment);
/* Where they part: the moment just after the step that @side takes from the shared state.
 * Returns: FALSE if it takes none in that pass. */
gboolean ds_alignment_get_next (const DsAlignment *self, guint side, DsMoment *moment);
/* Returns: (transfer full): sentences on where they part, and whether they meet again. */
char *ds_alignment_describe (const DsAlignment *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsAlignment, ds_alignment_unref)
