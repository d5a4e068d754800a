/* Private to core/check: chooses the members that a check looks into. What holds for any values
 * of the others holds for the whole DAGs, so a window starts at the change and grows on demand. */
#pragma once

#include "core/check/refine/refinement.h"

#define DS_FOCUS_N_GROWTHS 7

void ds_focus_open_change (const DsPair *pair);
/* Opens more around the claims of @comparison that have failed; more with each @growth.
 * Returns: whether anything has opened. */
gboolean ds_focus_grow (const DsRefinement *refinement, guint growth);
void ds_focus_open_all (const DsPair *pair);
