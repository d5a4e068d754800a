/* Turns C into bitcode with the user's clang. */
#pragma once

#include "core/read/llvm/workshop.h"

/* Whether the user has asked for clang's own optimizer, or for none. */
gboolean ds_clang_has_level (const char *const *flags);
/* Returns: (transfer none): the path of the bitcode, or NULL with @error set. */
const char *ds_clang_compile (DsWorkshop *workshop, const char *text, gsize length, GError **error);
