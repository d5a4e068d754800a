/* Makes the scene of one position from its stretch. */
#pragma once

#include "core/draw/layout/stretch.h"
#include "core/draw/scene/scene.h"

/* Returns: (transfer full) */
DsScene *ds_scene_compose (DsCursor *cursor, const DsStretch *stretch, guint position, DsBeat beat);
