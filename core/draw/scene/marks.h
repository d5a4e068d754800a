/* Shows a draft's step in its scene. */
#pragma once

#include "core/draw/scene/scene.h"

/* Before the layout, as notes make cards larger: roles, groups and notes. */
void ds_scene_mark_nodes (DsScene *self, const DsDraft *draft);
/* After it: the roles of edges, the chains that move, and where the step is. */
void ds_scene_mark_edges (DsScene *self, const DsDraft *draft);
/* Gives it its heading, sentence and location. */
void ds_scene_describe (DsScene *self, const DsDraft *draft);
