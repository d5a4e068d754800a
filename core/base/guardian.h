/* Sees to it that no child process and no temporary folder outlives the program, however it ends.
 * Thread-safe. */
#pragma once

#include <glib.h>

/* Call it before the first process is started. */
gboolean ds_guardian_start (GError **error);
/* The process group @leader is killed when the program ends, unless it is released before. */
void ds_guardian_watch (GPid leader);
void ds_guardian_release (GPid leader);

/* The path of a temporary folder. */
typedef char DsTemporaryFolder;

/* Returns: (transfer full): a new, empty folder, or NULL with @error set. */
DsTemporaryFolder *ds_temporary_folder_new (GError **error);
/* Removes it, with all that it holds. */
void ds_temporary_folder_free (DsTemporaryFolder *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsTemporaryFolder, ds_temporary_folder_free)
