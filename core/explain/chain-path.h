/* What orders two nodes. */
#pragma once

#include "core/dag/dag.h"

/* Operand @operand of @user leads to the next link's user, or to the path's end. */
typedef struct
{
  guint32 user;
  guint operand;
} DsChainLink;

/* Returns: (transfer full): the DsChainLink of a shortest path from the later of @a and @b to the
 * earlier: over chain and glue if there is one, else over any edges. Empty if nothing orders them.
 */
GArray *ds_chain_path (const DsDag *dag, const DsNode *a, const DsNode *b);
/* Returns: (transfer full): @path as a sentence: "t9 waits for t5, through t7 and t6." */
char *ds_chain_path_describe (const DsDag *dag, const DsNode *a, const DsNode *b,
                              const GArray *path);
