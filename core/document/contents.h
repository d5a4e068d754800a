/* What has been read from an input. Documents that differ only in their options share it. */
#pragma once

#include "core/document/document.h"
#include "core/read/llvm/import.h"
#include "core/read/text/log.h"
#include "core/read/saved/json.h"

/* What the input turned out to be. It is published whole, and then never changes. */
typedef struct
{
  DsLog *log;         /* The input, or the dumps built from source. NULL for a saved trace. */
  DsTraceFile *saved; /* Or NULL. */
  GBytes *source;     /* C or IR, or NULL. */
  DsLanguage language;
  const DsTarget *target; /* That the source was built for. */
  gboolean target_is_guess;
  GPtrArray *diagnostics;
} DsReaders;

typedef struct _DsContents DsContents;

/* One of @path and @bytes is NULL. */
DsContents *ds_contents_new (const char *name, const char *path, GBytes *bytes);
/* Returns: (transfer full): contents that build the source of @self anew, or @self if it has none.
 */
DsContents *ds_contents_for_other_build (DsContents *self);
DsContents *ds_contents_ref (DsContents *self);
void ds_contents_unref (DsContents *self);

gboolean ds_contents_index (DsContents *self, const DsOptions *options, GCancellable *cancellable,
                            GError **error);
double ds_contents_get_progress (DsContents *self);
const char *ds_contents_get_name (const DsContents *self);
const char *ds_contents_get_path (const DsContents *self);
/* Returns: (transfer none): never NULL, but empty until indexing has begun. */
const DsReaders *ds_contents_get_readers (DsContents *self);

/* The stages are numbered from 0. Each is one of the log's dumps. */
guint ds_contents_get_n_stages (DsContents *self);
guint ds_contents_get_stage_dump (DsContents *self, guint stage);
