/* The message with which LLVM crashed. */
#pragma once

#include "core/read/text/lines.h"

/* Returns: (nullable): the interned message of a crash near the end of @span. */
const char *ds_crash_find (DsSource *source, DsSpan span);
