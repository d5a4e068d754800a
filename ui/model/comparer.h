/* Sets the document beside another, and steps through both. Side 0 is the session's. */
#pragma once

#include "core/document/diff.h"
#include "ui/model/session.h"

typedef enum
{
  DS_RIVAL_NONE,
  DS_RIVAL_FILE,
  DS_RIVAL_ENGINE, /* The same source under the other engine. */
  DS_RIVAL_SKIP,   /* The same recording, with a visit left out. */
} DsRival;

struct _DsComparer
{
  DsPart part;
  /* Properties. */
  char *name; /* The other side's, or NULL if there is none. */
  char *own_name;
  char *summary;
  char *style;
  DsAlignment *alignment; /* Of the timeline on show, or NULL. */
  guint row;              /* In @alignment. */
  guint n_compared;       /* Of the document's blocks. */

  DsRival rival;
  DsDocument *documents[2];
  GArray *pairs;        /* A DsBlockPair for each block of side 0, once both sides are read. */
  GPtrArray *outlines;  /* Of side 1 of @alignment. */
  gboolean seeks_block; /* The next block that is found to differ is to be shown. */
  gboolean seeks_parting;
  gboolean had_side; /* These panes open again at the end. */
  gboolean had_text;
};

typedef struct
{
  guint other; /* Or DS_NO_BLOCK. */
  gboolean differs;
} DsBlockPair;

gboolean ds_comparer_block_differs (const DsComparer *self, guint block);
/* These two need an alignment. A side that waits for the other has DS_BEAT_PLAIN. */
DsPlace ds_comparer_get_place (const DsComparer *self, guint side);
/* Finds the next row in which a side takes a step, or the one before the last such step.
 * Returns: FALSE if there is none, or the session has gone past the passes that both sides have. */
gboolean ds_comparer_find_step (const DsComparer *self, gboolean forwards, guint *row,
                                DsPlace *place);
