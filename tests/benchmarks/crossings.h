#pragma once

#include "core/draw/scene/scene.h"

/* Returns: how many pairs of drawn edges cross. Edges that share a node do not count. */
guint count_crossings (const DsScene *scene);
