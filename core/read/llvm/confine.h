/* Keeps source that the user did not write from reading the user's files. */
#pragma once

#include "core/read/llvm/workshop.h"

/* Describes a file system for clang's -ivfsoverlay that has only the system's headers, @clang's,
 * the workshop's files and those of the options' own_folder. Returns: (transfer none): the
 * description's path, or NULL with @error set. */
const char *ds_confine_clang (DsWorkshop *workshop, const char *clang, GError **error);
