/* Reads a file of IR with LLVM, and picks its target. */
#pragma once

#include <llvm-c/Core.h>

#include "core/dag/target.h"

typedef struct
{
  const char *path; /* The file to read. */
  const char *name; /* The user's, for messages. */
  gboolean from_c;
  gboolean raw; /* clang has not optimized it, and the user has not asked for that. */
  const DsTarget *target;
  gboolean target_is_guess;
} Input;

/* Sets @input's target if it has none.
 * Returns: (transfer full): a valid module with a data layout, or NULL with @error set to
 * "name:line: error: cause". */
LLVMModuleRef module_read (LLVMContextRef context, Input *input, GError **error);
