/* Finds the nodes that make up a call or a return, before selection or after it. */
#pragma once

#include "core/dag/dag.h"

/* Both return (transfer container): the members in their order, or NULL if @node is no such thing.
 * No other node lies on a path between two members. */
GPtrArray *ds_sequence_find_call (const DsNode *node);
GPtrArray *ds_sequence_find_return (const DsNode *node);
