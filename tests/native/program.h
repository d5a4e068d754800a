/* A whole program around random functions. */
#pragma once

#include "tests/native/trial.h"

/* Returns: (transfer full): a module with the text of @functions, and what they refer to. */
char *program_write_module (const Processor *processor, const char *functions);
/* Builds a program that calls each of @names on each of the @n_inputs in @inputs, and runs it.
 * Returns: (transfer full): all of @out after each call, or NULL with @error set. */
GBytes *program_run (const Processor *processor, const char *functions, const GPtrArray *names,
                     const guint8 *inputs, guint n_inputs, GError **error);
