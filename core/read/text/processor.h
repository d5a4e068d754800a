/* Which processor a text is for, by the opcodes and registers in it. */
#pragma once

#include "core/read/text/syntax.h"

/* Returns: (nullable): the interned name of the processor that @node shows. */
const char *ds_statement_find_processor (const DsStatement *node, const char *expected);
