/* Targets for any triple, processor and features, from LLVM's own tables. */
#pragma once

#include "core/read/options.h"

/* Runs the recorder of @options, so it blocks. @cpu and @features may be NULL.
 * Returns: (transfer full): the text of a target file, or NULL with @error set. */
char *ds_llvm_write_target (const DsOptions *options, const char *triple, const char *cpu,
                            const char *features, GError **error);

/* Returns: (transfer none): the target for @base's architecture with @cpu and @features, which may
 * be NULL. That is a built-in one where that has the same facts, and @base if LLVM cannot say.
 * Each answer is kept. */
const DsTarget *ds_llvm_find_target (const DsOptions *options, const DsTarget *base,
                                     const char *triple, const char *cpu, const char *features);
