/* Checks a page as its teacher would before class, so that a change in the engine cannot silently
 * make it untrue. */
#pragma once

#include "core/lesson/play.h"

/* The DAG must hold what the page says it shows. Its answers and its solution must pass, and its
 * mistakes and its starter must not. Returns: FALSE with @error set to "lesson:line: cause". */
gboolean ds_play_rehearse (const DsPlay *play, GError **error);
/* Nothing checks the answer to an `Ask:`. Returns: (transfer full) (nullable): a warning, if it
 * names a node of C that no `Shows:` pins down. */
char *ds_play_doubt (const DsPlay *play);
