/* Chooses how much of a DAG a shot shows: all of it, or as much around the step as has room. Both
 * beats of a step get the same answer. */
#pragma once

#include "core/draw/stage.h"

/* What is known of the whole DAG, before the step and after it. */
typedef struct
{
  const DsOrder *orders[2]; /* NULL if it is too large to have any. */
  DsScene *plain;           /* Of the side to draw, with no marks, if that is at hand. Or NULL. */
} DsWhole;

/* @sides are the drafts before and after the step, and @side is the one to draw.
 * Returns: (transfer full) */
DsScene *ds_frame_shot (const DsShot *shot, DsStageScope scope, const DsDraft sides[2],
                        const DsWhole *whole, guint side);
