/* What the user asks about one moment of a trace. The answers block, so they run in a thread. */
#pragma once

#include "ui/model/state.h"

typedef struct
{
  DsTrace *trace;
  DsCatalogue *catalogue;
  guint position;
  guint limit;
  guint64 visit;
  gboolean is_ours; /* ds_combine() made @trace with @catalogue. */
  guint32 selected;
  guint32 pinned;

  GPtrArray *facts;
  GArray *path_nodes; /* These two may stay NULL. */
  GArray *path_edges;
} DsQuestion;

void ds_question_answer_node (gpointer question, GCancellable *cancellable);
void ds_question_answer_worklist (gpointer question, GCancellable *cancellable);
