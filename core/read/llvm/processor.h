/* Which of our targets goes with a processor of LLVM's. */
#pragma once

#include "core/read/options.h"

/* What a function is compiled for. Its strings are interned. */
typedef struct
{
  const char *triple;
  const char *cpu;
  const char *features;
  gboolean is_big_endian;
} DsProcessor;

/* The built-in target for a processor of that byte order which has none of its own. */
const DsTarget *ds_get_stand_in_target (gboolean is_big_endian);
/* Sets the target in @info. Returns: an interned sentence on how it was chosen. */
const char *ds_processor_choose_target (const DsProcessor *self, const DsOptions *options,
                                        DsTraceInfo *info);
