/* Private to core/check: which parts of a replayed step its log really prints. A log prints a node
 * when it is visited, when it replaces another, and in the dump that ends the run. */
#pragma once

#include "core/check/refine/pair.h"

/* @pair has the DAGs around step @index of @trace. */

/* Gives each new member, as its doubtful flags, those that the log does not print it with again. */
void ds_mark_doubtful_flags (const DsPair *pair, const DsTrace *trace, guint index);
/* Returns: (transfer full) (nullable): if a node near the change is as the replay guessed it in
 * another step, a reason that names it. */
char *ds_find_replay_guess (const DsPair *pair, const DsTrace *trace, guint index);
