/* Makes the scenes of a trace, and keeps their layouts. Any thread may use it, but one at a time.
 */
#pragma once

#include <gio/gio.h>

#include "core/draw/layout/cut.h"
#include "core/draw/scene/scene.h"

typedef struct _DsStage DsStage;

/* Cheap: the work starts with the first scene. Keeps a reference to @trace. */
DsStage *ds_stage_new (DsTrace *trace, DsCutScope scope);
DsStage *ds_stage_ref (DsStage *self);
void ds_stage_unref (DsStage *self);

/* Blocks if the position's stretch has no layout yet.
 * Returns: (transfer full): NULL only if it was cancelled. */
DsScene *ds_stage_get_scene (DsStage *self, guint position, DsBeat beat, GCancellable *cancellable,
                             GError **error);
/* Widens the focus of the position's stretch to the node @id and its neighbours. */
void ds_stage_expand (DsStage *self, guint position, DsBeat beat, guint32 id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsStage, ds_stage_unref)
