/* Private to core/check: asks Z3 whether a term can be true. Z3 overruns its own limits, so it runs
 * in the helper dagscope-solve, which is killed at ours. Thread-safe. */
#pragma once

#include <gio/gio.h>

#include "core/check/run/inputs-private.h"
#include "core/check/solve/protocol.h"

gboolean ds_solver_is_installed (void);
/* Whether there are inputs for which @truth holds whatever the old choices in it are.
 * @deadline: in monotonic time. @model: gets such inputs. */
DsSolution ds_solve (DsBits truth, gint64 deadline, GCancellable *cancellable, DsInputs *model);
