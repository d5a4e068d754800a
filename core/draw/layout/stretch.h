/* The layout of a stretch. It places every node and edge that any of its positions has, and each
 * position shows its part, so the picture holds still. */
#pragma once

#include "core/draw/layout/cut.h"
#include "core/draw/layout/graph.h"
#include "core/draw/scene/card.h"

typedef struct _DsStretch DsStretch;

/* Blocks while Graphviz works. Keeps a reference to the focus of @cut.
 * Returns: (transfer full): NULL only if it was cancelled. */
DsStretch *ds_stretch_new (DsCursor *cursor, const DsCut *cut, GCancellable *cancellable,
                           GError **error);
void ds_stretch_free (DsStretch *self);

const DsCut *ds_stretch_get_cut (const DsStretch *self);
/* Returns: (nullable): why the layout is a rough one. */
const char *ds_stretch_get_problem (const DsStretch *self);
DsRect ds_stretch_get_bounds (const DsStretch *self);

gboolean ds_stretch_shows (const DsStretch *self, guint32 id);
/* @node is one that the stretch shows. Returns: (transfer full) */
DsCard *ds_stretch_make_card (const DsStretch *self, const DsNode *node);
DsRect ds_stretch_place_card (const DsStretch *self, const DsCard *card);
/* Returns: (transfer full): the curve into operand @index of @user, between the two ports. */
GArray *ds_stretch_route (const DsStretch *self, const DsCard *user, guint index, DsPoint from,
                          DsPoint to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsStretch, ds_stretch_free)
