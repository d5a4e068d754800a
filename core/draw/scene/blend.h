/* From one scene to another. First what goes makes way for what comes, with nothing else moving;
 * then all glides to its new place. */
#pragma once

#include "core/draw/scene/scene.h"

/* Finds how far to move @from so that the step between the two, or else the node @pinned, is where
 * it is in @to. @pinned may be DS_NO_ID. Returns: FALSE if they have nothing in common. */
gboolean ds_scene_measure_shift (const DsScene *from, const DsScene *to, guint32 pinned,
                                 DsPoint *shift);
/* Whether any card of one is not in the other. */
gboolean ds_scene_swaps (const DsScene *from, const DsScene *to);

/* @from is moved by @shift. @swap and then @glide each run from 0 to 1.
 * Returns: (transfer full): a frame, which has just nodes and edges. */
DsScene *ds_scene_blend (const DsScene *from, DsPoint shift, const DsScene *to, double swap,
                         double glide);
