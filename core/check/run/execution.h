/* Private to core/check: keeps what a machine has computed. */
#pragma once

#include "core/check/run/interpreter.h"
#include "core/check/run/machine.h"

/* Runs all of @setup's roster, which has inputs and makes no old choices.
 * Returns: (transfer full) */
DsExecution *ds_execution_new (const DsMachineSetup *setup);
void ds_execution_set_unspecified (DsExecution *self, DsValue value, guint lane, DsWord bits);
