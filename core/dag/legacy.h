/* How LLVM printed nodes in releases that old bug reports still quote. For this folder only. */
#pragma once

#include "core/dag/memory.h"

/* Up to LLVM 3.7, a node's detail follows its operands. This moves it before them, in place. */
void ds_legacy_reorder (char *line);
/* Up to LLVM 6, a memory operand reads "Volatile LD4[%p+8](align=2)". Moves @text past one. */
gboolean ds_legacy_parse_access (const char **text, DsMemory *memory);
