/* What a recording knows of a block besides its passes: where it came from, and what it became. */
#pragma once

#include "core/dag/node.h"

typedef struct
{
  const char *text;
  guint32 node;      /* The selected node that it was emitted for, or DS_NO_ID. */
  gboolean late;     /* It is an instruction that a later pass made: a spill, the prologue. */
  const char *maker; /* Of a late one: "spill", "prologue" or the pass's name. It may be NULL. */
} DsAssemblyLine;

/* It never changes once its maker has handed it on. Its texts come from ds_listing_keep(). */
typedef struct
{
  GPtrArray *ir;         /* The block's instructions, one text each. */
  GArray *schedule;      /* guint32: the selected nodes, in the order in which they are emitted. */
  GArray *assembly;      /* DsAssemblyLine */
  GPtrArray *successors; /* The blocks that it can branch to, as texts: "%bb.2". */
  GStringChunk *texts;
} DsListing;

DsListing *ds_listing_new (void);
/* Returns: (transfer none): a copy of @text that lives as long as @self. */
char *ds_listing_keep (DsListing *self, const char *text);
DsListing *ds_listing_ref (DsListing *self);
void ds_listing_unref (DsListing *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsListing, ds_listing_unref)
