/* An input and its reader. Documents that differ only in their options share it. */
#pragma once

#include "core/read/reader.h"

typedef struct _DsContents DsContents;

/* One of @path and @bytes is NULL. */
DsContents *ds_contents_new (const char *name, const char *path, GBytes *bytes);
/* Returns: (transfer full): contents that build the code of @self anew, or @self if it has none. */
DsContents *ds_contents_for_other_build (DsContents *self);
DsContents *ds_contents_ref (DsContents *self);
void ds_contents_unref (DsContents *self);

gboolean ds_contents_index (DsContents *self, const DsOptions *options, GCancellable *cancellable,
                            GError **error);
double ds_contents_get_progress (DsContents *self);
const char *ds_contents_get_name (const DsContents *self);
const char *ds_contents_get_path (const DsContents *self);
/* Returns: (transfer none) (nullable): NULL until it has listed a pass, or has ended without. */
DsReader *ds_contents_get_reader (DsContents *self);
