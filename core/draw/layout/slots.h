/* Lets nodes that never stand in the same DAG share a place, so long as all edges can still point
 * down. Nodes are numbered from 0. */
#pragma once

#include <glib.h>

typedef struct _DsSlots DsSlots;

DsSlots *ds_slots_new (guint n_nodes);
void ds_slots_free (DsSlots *self);

/* All edges come before the first ds_slots_inherit(). */
void ds_slots_add_edge (DsSlots *self, guint from, guint to);
/* Gives @heir the slot of @node, unless either has been paired so before, or a path joins them. */
void ds_slots_inherit (DsSlots *self, guint node, guint heir);
/* Returns: the node that stands for the slot of @node. */
guint ds_slots_find (const DsSlots *self, guint node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsSlots, ds_slots_free)
