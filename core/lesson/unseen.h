/* DAGs that a student has not seen, on which a rule of the model solution fires. */
#pragma once

#include "core/combine/catalogue.h"
#include "core/trace/trace.h"

/* Fills the pattern of @entry's rule with types and constants at random, and keeps what passes its
 * guards. Returns: (transfer full): DsDag, maybe none. */
GPtrArray *ds_make_unseen_dags (const DsEntry *entry, const DsTraceInfo *info, GRand *random);
