/* Private to core/check: chooses the members that a check looks into. What holds for any values
 * of the others holds for the whole DAGs, so a window starts at the change and grows on demand. */
#pragma once

#include "core/check/refine/comparison.h"

#define DS_WINDOW_N_GROWTHS 7

void ds_window_open_change (const DsPair *pair);
/* Opens more around the claims of @comparison that have failed; more with each @growth.
 * Returns: whether anything has opened. */
gboolean ds_window_grow (const DsComparison *comparison, guint growth);
void ds_window_open_all (const DsPair *pair);
