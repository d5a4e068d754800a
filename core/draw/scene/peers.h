/* Cards of one role, which belong in one row: parallel stores, the parts of one word in memory, and
 * the arguments. */
#pragma once

#include "core/draw/layout/graph.h"
#include "core/draw/scene/draft.h"

/* Bonds the boxes of @graph, which are those of the nodes @hosts. */
void ds_graph_bond_peers (DsGraph *graph, const DsDraft *draft, const GPtrArray *hosts);
