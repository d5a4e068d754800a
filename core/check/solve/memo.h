/* Private to core/check: remembers the solver's answers. A program asks most questions many times,
 * under other names. Thread-safe. */
#pragma once

#include "core/check/solve/solver.h"

/* As ds_solve(). */
DsSolution ds_solve_once (DsBits truth, gint64 deadline, GCancellable *cancellable,
                          DsInputs *model);
