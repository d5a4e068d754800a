/* Points, rectangles and curves. The unit is a pixel at the natural size, and y grows downwards. */
#pragma once

#include <glib.h>

typedef struct
{
  double x, y;
} DsPoint;

/* One with no width is empty. */
typedef struct
{
  double x, y, width, height;
} DsRect;

DsPoint ds_point_mix (DsPoint a, DsPoint b, double share);

DsRect ds_rect_union (DsRect a, DsRect b);
DsRect ds_rect_grow (DsRect rect, double margin);
DsPoint ds_rect_centre (DsRect rect);
gboolean ds_rect_contains (DsRect rect, DsPoint point);
gboolean ds_rect_overlaps (DsRect a, DsRect b);

/* A curve is an array of DsPoint: a start, then three for each cubic Bézier piece. */
GArray *ds_curve_new (void);
/* Returns: (transfer full): an S that leaves @from and enters @to downwards. */
GArray *ds_curve_new_between (DsPoint from, DsPoint to);
/* Starts the curve at @to if it is empty. */
void ds_curve_line_to (GArray *curve, DsPoint to);
/* The point at @share of the way through its pieces. */
DsPoint ds_curve_at (const GArray *curve, double share);
DsRect ds_curve_bounds (const GArray *curve);
