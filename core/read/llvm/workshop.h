/* One import's temporary folder, and the programs that run on the files in it. */
#pragma once

#include "core/base/guardian.h"
#include "core/read/llvm/import.h"

typedef struct
{
  const DsImportRequest *request;
  GCancellable *cancellable;
  GPtrArray *diagnostics;
  DsTemporaryFolder *folder;
  GPtrArray *paths; /* Those that were handed out. */
} DsWorkshop;

gboolean ds_workshop_open (DsWorkshop *self, GError **error);
/* Removes the folder. */
void ds_workshop_clear (DsWorkshop *self);
/* Returns: (transfer none): the path for @name, which is removed in the end. */
const char *ds_workshop_reserve (DsWorkshop *self, const char *name);
/* Returns: (transfer none): the new file's path, or NULL with @error set. */
const char *ds_workshop_write (DsWorkshop *self, const char *name, const char *contents,
                               gsize length, GError **error);
/* Runs @argv, and adds what it says to the diagnostics. @title names it in a message.
 * Returns: (transfer full): its output, or NULL with @error set to its errors. */
GBytes *ds_workshop_run (DsWorkshop *self, const char *title, const char *const *argv,
                         GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DsWorkshop, ds_workshop_clear)
