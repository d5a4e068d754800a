/* Private to core/check: names what a difference may rest on that the DAGs do not show.
 *
 * Each function returns (transfer full) (nullable): a reason for the verdict "unknown". */
#pragma once

#include "core/check/refine/decide.h"

/* For a change to a node that has no meaning. With @barriers_only, just one after which no run
 * tells anything. */
char *ds_find_uninterpreted (const DsPair *pair, gboolean barriers_only);
/* The nearest node that has no meaning. Never NULL. */
char *ds_name_nearest_guess (const DsPair *pair);
/* What is guessed that @inputs need in order to refute @pair. Never NULL. */
char *ds_name_guess (const DsPair *pair, DsAssumptions assumed, DsInputs *inputs);
/* For a difference that is real, but that the old DAG allows. */
char *ds_find_licence (const DsRerun *rerun);
/* Which of @doubted the @inputs break, on which @pair is refuted given @assumed. */
char *ds_name_assumption (const DsPair *pair, DsAssumptions assumed, DsAssumptions doubted,
                          DsInputs *inputs);
