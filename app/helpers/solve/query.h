/* One question to Z3. */
#pragma once

#include "core/check/solve/protocol.h"

/* Whether the last of @terms can be true. @model: gets the DsWords of the reply.
 * It may overrun @deadline. */
DsSolution ds_query_answer (const GPtrArray *terms, gint64 deadline, GArray *model);
