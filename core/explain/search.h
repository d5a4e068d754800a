/* Finds nodes in a DAG or a trace. */
#pragma once

#include "core/trace/trace.h"

/* Words, all of which must hold for a node:
 *   t12               its id
 *   42, -1, 0xff      a constant among its operands
 *   f.c:12, :12       its source line
 *   add, i32, @g      its opcode, a type, or other text in its line; case does not matter
 *   visitMUL          in a trace: part of the name of a function of LLVM's that made the step */
typedef struct _DsQuery DsQuery;

/* Any text is a query. An empty one finds nothing. Returns: (transfer full) */
DsQuery *ds_query_new (const char *text);
void ds_query_free (DsQuery *self);
gboolean ds_query_matches (const DsQuery *self, const DsRecord *record);

/* Returns: (transfer full): the guint32 ids, rising. */
GArray *ds_search_dag (const DsDag *dag, const DsQuery *query);

typedef struct
{
  guint position; /* Where the node starts to match. */
  guint32 node;
  const DsForm *form;
} DsHit;

/* Returns: (transfer full): a DsHit each time that a node starts to match, by position and id. */
GArray *ds_search_trace (const DsTrace *trace, const DsQuery *query);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsQuery, ds_query_free)
