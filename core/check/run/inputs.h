/* What a DAG is run on: its incoming registers, the addresses of its objects, and memory. */
#pragma once

#include "core/dag/word.h"

typedef struct _DsInputs DsInputs;

/* Whatever is not set is made up from @seed, the same way each time. With 0, numbers and memory are
 * 0, and each pointer has a place of its own. */
DsInputs *ds_inputs_new (guint32 seed);
DsInputs *ds_inputs_copy (const DsInputs *self);
void ds_inputs_free (DsInputs *self);

/* @name is that of a DsInputValue: "%0", "$edi", "FrameIndex<0>", "@g". A lane's is "%0[2]". */
void ds_inputs_set (DsInputs *self, const char *name, DsWord value);
/* Sets the byte that is at @address when the block starts. */
void ds_inputs_set_byte (DsInputs *self, guint64 address, guint8 byte);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsInputs, ds_inputs_free)
