/* Chooses how much of a DAG a shot shows: all of it, or as much around the step as has room. Both
 * beats of a step get the same answer. */
#pragma once

#include "core/draw/stage.h"

/* @sides are the drafts before and after the step, and @side is the one to draw. @orders are those
 * of their whole pictures, or NULL if the DAG is too large to have any.
 * Returns: (transfer full) */
DsScene *ds_frame_shot (const DsShot *shot, DsStageScope scope, const DsDraft sides[2],
                        const DsOrder *const orders[2], guint side);
