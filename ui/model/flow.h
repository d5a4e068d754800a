/* The map of the function's blocks, and the value that is followed across them. */
#pragma once

#include "core/draw/flow-map.h"
#include "ui/model/session.h"

struct _DsFlowPart
{
  DsPart part;
  /* Properties. */
  gboolean wanted;
  DsFlowMap *map; /* NULL if the function has none, or it is not wanted. */
  char *remark;   /* On @value, with which it changes. */

  DsCrossing value;     /* That of the selected node. */
  DsDocument *document; /* Whose map it is. */
  gboolean is_partial;  /* It was made before all of that was read. */
};
