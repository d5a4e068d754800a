/* C and LLVM IR as dump text. clang and the helper dagscope-import do the work, each in a process
 * of its own. These functions block, and any thread may call them. */
#pragma once

#include <gio/gio.h>

#include "core/dag/target.h"
#include "core/read/llvm/diagnostic.h"
#include "core/read/llvm/language.h"

typedef struct
{
  DsLanguage language;
  /* The file. With @text it need not exist: it names the text in locations and messages, and its
   * folder is searched for includes. */
  const char *path;
  const char *text; /* Read in place of the file, or NULL. */
  gsize length;
  const DsTarget *target;   /* NULL: the one that the IR or the flags name, else the default. */
  const char *const *flags; /* For clang, after our own. May be NULL. */
} DsImportRequest;

typedef struct
{
  /* For each basic block, "Initial selection DAG: %bb.0 'f:entry'" and a dump at the early level.
   * A location reads "f.c:3:10"; the request's own file is named by its @path, as given. */
  char *dumps;
  gsize length;
  const DsTarget *target;
  gboolean target_is_guess; /* The IR is for a processor that we have no target for. */
} DsImport;

/* @diagnostics: (optional): from ds_diagnostics_new(); gets the warnings and errors of clang or of
 * LLVM's reader, on success and on failure.
 * Returns: (transfer full): the result, or NULL with @error set: DS_ERROR_INPUT as
 * "file:line: cause", DS_ERROR_UNAVAILABLE with what to install, or G_IO_ERROR_CANCELLED. */
DsImport *ds_import (const DsImportRequest *request, GPtrArray *diagnostics,
                     GCancellable *cancellable, GError **error);
void ds_import_free (DsImport *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsImport, ds_import_free)
