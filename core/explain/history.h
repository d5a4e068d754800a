/* Where a node came from, and what became of it. */
#pragma once

#include "core/trace/trace.h"

typedef enum
{
  DS_EVENT_INITIAL,   /* It is in the first DAG. */
  DS_EVENT_MADE,      /* @others are the nodes that it was made from. */
  DS_EVENT_CHANGED,   /* Its operands or flags changed; @others are its new operands. */
  DS_EVENT_TOOK_OVER, /* It was there already, and took the place of @others. */
  DS_EVENT_REPLACED,  /* It went; @others are what it became, or none if that is a leaf. */
  DS_EVENT_REMOVED,   /* It went, as nothing used it. */
} DsEventKind;

typedef struct
{
  DsEventKind kind;
  guint position; /* Just after the step; 0 for DS_EVENT_INITIAL. */
  GArray *others; /* guint32 */
  char *sentence;
} DsHistoryEntry;

/* Returns: (transfer full): the DsHistoryEntry of the node @id, oldest first; none if there never
 * is one.
 */
GArray *ds_trace_get_history (const DsTrace *trace, guint32 id);
