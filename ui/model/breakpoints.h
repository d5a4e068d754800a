/* Breakpoints, and running to the next one in either direction. */
#pragma once

#include "ui/model/session.h"

/* Whether the step on show hits one. Its beat must be DS_BEAT_MATCH. */
gboolean ds_breakpoints_are_hit (DsBreakpointList *self);
