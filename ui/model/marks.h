/* What the picture points at, apart from the step and the selection. */
#pragma once

#include "ui/model/session.h"

struct _DsMarks
{
  DsPart part;
  GArray *nodes[DS_N_MARKS]; /* guint32. A property, which also notifies of @edges. */
  GArray *edges[DS_N_MARKS]; /* DsEdgeRef */
  guint notable;             /* A node to bring into view, or DS_NO_ID. A property. */
  GArray *values;            /* DsValueLabel. A property. */
};

/* Takes over the arrays; NULL stands for an empty one. */
void ds_marks_set (DsMarks *self, DsMarkKind kind, GArray *nodes, GArray *edges);
