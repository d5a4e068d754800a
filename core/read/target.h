/* Picks the target for an input that does not state one. */
#pragma once

#include "core/read/options.h"

/* Sets the target in @info: that of @options, or else by @processor, which the input named @name
 * shows, or NULL. Returns: as a DsReaderClass's describe(). */
const char *ds_choose_target (const DsOptions *options, const char *name, const char *processor,
                              DsTraceInfo *info);
/* Returns: the interned sentence "Target: x86_64, as @reason." */
const char *ds_explain_target (const DsTarget *target, const char *reason);
