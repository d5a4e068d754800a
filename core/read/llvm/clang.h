/* Turns C and C++ into IR with the user's clang. */
#pragma once

#include "core/read/llvm/workshop.h"

/* Whether the user has asked for clang's own optimizer, or for none. */
gboolean ds_clang_has_level (const char *const *flags);
/* @with_names asks for debug information.
 * Returns: (transfer none): the path of the IR, or NULL with @error set. */
const char *ds_clang_compile (DsWorkshop *workshop, gboolean with_names, GError **error);
