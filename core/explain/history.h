/* Where a node came from, and what became of it, through all passes of its block. */
#pragma once

#include "core/trace/timeline.h"

typedef struct
{
  DsMoment moment;  /* Just after the step, or the start for a node of the first DAG. */
  guint32 node;     /* What the value is from then on, or DS_NO_ID if it is gone. */
  const char *name; /* That node's opcode, or NULL. */
  char *sentence;
} DsHistoryEntry;

/* Follows the node @id, which is there at @moment, back to the first node that it stems from and on
 * to the last that it becomes. Returns: (transfer full): DsHistoryEntry, oldest first. */
GArray *ds_history_new (const DsTimeline *timeline, DsMoment moment, guint32 id);
/* Returns: (transfer full): "mul → umul_lohi → MUL32m". */
char *ds_history_summarize (const GArray *history);

/* Returns: what the node @id of the moment @from is at @to, which may be earlier, or DS_NO_ID. */
guint32 ds_follow_node (const DsTimeline *timeline, DsMoment from, guint32 id, DsMoment to);
