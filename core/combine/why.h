/* Why a node is not rewritten. */
#pragma once

#include "core/combine/catalogue.h"
#include "core/trace/trace.h"

typedef struct
{
  const DsEntry *entry; /* Valid while the catalogue lives. */
  char *reason;         /* NULL if the combine applies. */
  guint32 blocker;      /* The node in the way, or DS_NO_ID. */
  guint guards_passed;
} DsAnswer;

/* Returns: (transfer full): a DsAnswer for each combine that applies to @node, then for each that
 * nearly does, nearest first. */
GArray *ds_why (const DsDag *dag, const DsNode *node, const DsTraceInfo *info,
                const DsCatalogue *catalogue);

/* Returns: (nullable): the combine that makes the change of @step, a replayed one, to @before. */
const DsEntry *ds_looks_like (const DsDag *before, const DsStep *step, const DsTraceInfo *info,
                              const DsCatalogue *catalogue);
