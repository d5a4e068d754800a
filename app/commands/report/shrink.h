/* Shrinks the IR of a fault with llvm-reduce, whose test is this program. */
#pragma once

#include "app/commands/report/fault.h"

/* Returns: (transfer full): the text of @input's module as LLVM compiles it, for its triple and
 * after clang. NULL with @error set. */
GBytes *ds_shrink_get_module (const DsInput *input, GError **error);
/* @error says why it could not finish; it may have a result all the same.
 * Returns: (transfer full) (nullable): the smallest module that was found within @seconds in which
 * a step of the origin of @fault is refuted. */
GBytes *ds_shrink (GBytes *module, const DsFault *fault, const DsOptions *options,
                   const DsCheckOptions *checking, double seconds, GError **error);
