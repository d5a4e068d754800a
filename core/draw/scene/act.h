/* One step, read for drawing: what it is about, which new node takes which old one's place, and the
 * base in which its constants are written. */
#pragma once

#include "core/draw/scene/label.h"
#include "core/explain/effect.h"

typedef struct
{
  const DsStep *step;
  DsEffect *effect;
  guint32 anchors[2];  /* What holds still on the screen, before and after. */
  GHashTable *origins; /* The id of a new node → that of the node whose place it takes. */
  GHashTable *touched; /* The ids that it matched or made. */
  DsBase base;
} DsAct;

/* Returns: (transfer full) */
DsAct *ds_act_new (const DsDag *before, const DsDag *after, const DsStep *step);
void ds_act_free (DsAct *self);

/* Returns: DS_NO_ID if @id takes no node's place. @self may be NULL. */
guint32 ds_act_get_origin (const DsAct *self, guint32 id);
/* The nodes that show the step before it is taken, or after. Returns: (transfer none) */
const GArray *ds_act_get_nodes (const DsAct *self, gboolean after);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsAct, ds_act_free)
