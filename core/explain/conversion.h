/* Words for the steps of legalization and selection. */
#pragma once

#include "core/explain/effect.h"

/* Appends a sentence, without its capital and its full stop. Returns: FALSE, having appended
 * nothing, if @step converts no node. */
gboolean ds_tell_conversion (GString *out, const DsDag *before, const DsStep *step,
                             const DsEffect *effect);
/* Returns: (transfer none) (nullable): an interned name: "split-add", "add-to-ADD32rm". */
const char *ds_name_conversion (const DsDag *before, const DsStep *step, const DsEffect *effect);
