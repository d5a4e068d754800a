/* Picks the target for an input that does not state one. */
#pragma once

#include "core/read/options.h"

/* Sets the target in @info: that of @options, or else by @processor, which the input named @name
 * shows, or NULL. If the steps are LLVM's, it also sets the facts, as those of a log.
 * Returns: as a DsReaderClass's describe(). */
const char *ds_choose_target (const DsOptions *options, const char *name, const char *processor,
                              DsTraceInfo *info);
/* Returns: (transfer none): what is known of a log for the target @chosen, or else of one that
 * shows
 * @processor. Either may be NULL. They last as long as the process. */
DsFacts *ds_get_facts_of_log (const DsTarget *chosen, const char *processor);
/* Returns: the interned sentence "Target: x86_64, as @reason." */
const char *ds_explain_target (const DsTarget *target, const char *reason);
