/* What must hold for any text at all. The seeded tests and the fuzzers share it. */
#pragma once

#include <glib.h>

/* Each dump is refused with a message, or is sound and reads back as it prints.
 * Returns: how many were read. */
guint exercise_dumps (const char *text, gsize length);
/* Each run is refused with a message, or is sound after every step and can be stepped back.
 * Returns: how many were replayed. */
guint exercise_runs (const char *text, gsize length);
