/* Says what the marks mean. A legend is a set of bits, one for each entry. */
#pragma once

#include "core/draw/paint/painter.h"

/* Returns: the entries for the marks that @scene has. */
guint ds_legend_for_scene (const DsScene *scene);
/* Returns: as many of them as fit in one row of @width. */
guint ds_legend_shorten (guint legend, double width);

/* The entries flow from the origin, in rows of at most @width. Returns: the size that they take. */
DsRect ds_legend_measure (guint legend, double width);
void ds_paint_legend (const DsPainter *painter, guint legend, double width);
