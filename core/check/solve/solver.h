/* Private to core/check: asks Z3 whether a term can be true. */
#pragma once

#include <gio/gio.h>

#include "core/check/run/inputs-private.h"

typedef enum
{
  DS_ANSWER_NEVER,
  DS_ANSWER_POSSIBLE,
  DS_ANSWER_NONE, /* Time ran out, or there is no solver. */
} DsAnswer;

/* Whether there are inputs for which @truth holds whatever the old choices in it are.
 * @deadline: in monotonic time. @model: gets such inputs. */
DsAnswer ds_solve (DsBits truth, gint64 deadline, GCancellable *cancellable, DsInputs *model);
