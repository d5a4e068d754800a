/* LLVM prints 16 bits of an id. This gives each node of a long run a number of its own. */
#pragma once

#include "core/dag/dag.h"

typedef struct _DsLongIds DsLongIds;

/* @first: (nullable): the DAG that the run starts with. It must outlive the result. */
DsLongIds *ds_long_ids_new (const DsDag *first);
void ds_long_ids_free (DsLongIds *self);
/* Renumbers @record and its operands. @may_be_new is for a line that can introduce a node. */
void ds_long_ids_renumber (DsLongIds *self, DsRecord *record, gboolean may_be_new);
/* The node @id is gone, so its printed id may mean an older node again. */
void ds_long_ids_retire (DsLongIds *self, guint32 id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsLongIds, ds_long_ids_free)
