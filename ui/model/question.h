/* What the user asks about one moment of a timeline. The answers block, so they run in a thread. */
#pragma once

#include "ui/model/session.h"

typedef struct
{
  DsTimeline *timeline;
  const DsTrace *trace; /* That of @moment. */
  DsCatalogue *catalogue;
  DsMoment moment;
  guint limit;
  guint64 visit;
  gboolean is_ours;       /* ds_combine() made @trace with @catalogue. */
  const char *assumption; /* Interned, or NULL: what "why not?" takes the processor for. */
  guint32 selected;
  guint32
      chosen; /* The history is that of this node, so it stays the same at each of its places. */
  DsMoment chosen_at;
  guint32 pinned;

  GPtrArray *rows;
  GArray *path_nodes; /* These two may stay NULL. */
  GArray *path_edges;
} DsQuestion;

void ds_question_answer_node (DsQuestion *self);
void ds_question_answer_worklist (DsQuestion *self);
