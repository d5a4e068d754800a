/* LLVM prints 16 bits of an id. This gives each node of a long run a number of its own. */
#pragma once

#include "core/dag/dag.h"

typedef struct _DsUnwrapper DsUnwrapper;

/* @first: (nullable): the DAG that the run starts with. It must outlive the result. */
DsUnwrapper *ds_unwrapper_new (const DsDag *first);
void ds_unwrapper_free (DsUnwrapper *self);
/* Renumbers @record and its operands. @may_be_new is for a line that can introduce a node. */
void ds_unwrapper_renumber (DsUnwrapper *self, DsRecord *record, gboolean may_be_new);
/* The node @id is gone, so its printed id may mean an older node again. */
void ds_unwrapper_retire (DsUnwrapper *self, guint32 id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsUnwrapper, ds_unwrapper_free)
