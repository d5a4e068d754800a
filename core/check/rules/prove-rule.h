/* Proves a rule for all values, and all constants that its guards allow. Thread-safe. */
#pragma once

#include "core/check/check.h"
#include "core/rules/rule.h"

/* Tries each variant at i8 and at one wider type, or at the nearest types that it takes.
 * Returns: (transfer full): the worst verdict. It has no counterexample; when it is refuted, its
 * reason gives the types, the variables' values and both results. */
DsCheck *ds_check_rule (const DsRule *rule, const DsCheckOptions *options);
