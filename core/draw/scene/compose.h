/* Makes the scene of a draft: its cards, their layout, and the marks of its step. */
#pragma once

#include "core/draw/scene/scene.h"

/* @shown is a set of ids, or NULL for all. @order is the one to keep, or NULL.
 * Returns: (transfer full) */
DsScene *ds_scene_compose (const DsDraft *draft, GHashTable *shown, const DsOrder *order);
/* The same for all of a first picture, whose order Graphviz proposes. It blocks.
 * Returns: (transfer full): NULL only if it was cancelled. */
DsScene *ds_scene_compose_first (const DsDraft *draft, GCancellable *cancellable, GError **error);
