/* Private to core/check: inputs as the values of a formula's symbols. */
#pragma once

#include "core/check/run/inputs.h"
#include "core/semantics/formula.h"

/* The key of the memory that a block starts with. */
#define DS_INITIAL_MEMORY 0

/* Inputs for a test. Calls change their memory, which they leave alone in a user's inputs.
 * @constants: (nullable): DsWord that the made-up numbers should often be near. */
DsInputs *ds_inputs_new_for_test (guint32 seed, GArray *constants);
void ds_inputs_set_seed (DsInputs *self, guint32 seed);
gboolean ds_inputs_let_calls_write (const DsInputs *self);

/* The @arguments are constants. */
DsWord ds_inputs_get (const DsInputs *self, const DsSymbol *symbol, const DsBits *arguments,
                      guint n_arguments);
void ds_inputs_put (DsInputs *self, const DsSymbol *symbol, const DsBits *arguments,
                    guint n_arguments, DsWord value);
/* Gets and puts, so that the value no longer depends on the symbol's hints. */
DsWord ds_inputs_take (DsInputs *self, const DsSymbol *symbol, const DsBits *arguments,
                       guint n_arguments);
