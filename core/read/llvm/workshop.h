/* One compilation: its source, its temporary folder, and the programs that run on the files there.
 */
#pragma once

#include "core/base/guardian.h"
#include "core/base/process.h"
#include "core/read/llvm/diagnostic.h"
#include "core/read/llvm/language.h"
#include "core/read/options.h"

typedef struct
{
  /* It names the source in locations and messages, and need not exist. Its folder is searched for
   * includes. */
  const char *path;
  GBytes *code;
  const DsOptions *options;
  GCancellable *cancellable;
  GPtrArray *diagnostics; /* Gets the warnings and errors of clang and of LLVM. */

  /* ds_workshop_open() sets these. */
  DsLanguage language;
  DsTemporaryFolder *folder;
  GPtrArray *paths; /* Those that were handed out. */
} DsWorkshop;

gboolean ds_workshop_open (DsWorkshop *self, GError **error);
/* Removes the folder. */
void ds_workshop_clear (DsWorkshop *self);
/* Returns: (transfer none): the source, which has no NUL at its end. */
const char *ds_workshop_get_text (const DsWorkshop *self, gsize *length);
/* Returns: (transfer none) (nullable): the triple, or its first part, that the options ask for. */
const char *ds_workshop_get_triple (const DsWorkshop *self);
/* Returns: (transfer none): the path for @name, which is removed in the end. */
const char *ds_workshop_reserve (DsWorkshop *self, const char *name);
/* Returns: (transfer none): the new file's path, or NULL with @error set. */
const char *ds_workshop_write (DsWorkshop *self, const char *name, const char *contents,
                               gsize length, GError **error);
/* Waits for @process, and adds what it said to the diagnostics. @title names it in a message.
 * Returns: whether it succeeded. If not, @error has its errors. */
gboolean ds_workshop_wait (DsWorkshop *self, DsProcess *process, const char *title, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DsWorkshop, ds_workshop_clear)
