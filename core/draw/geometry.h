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

/* The way in which values flow. */
typedef enum
{
  DS_DIRECTION_DOWN,
  DS_DIRECTION_RIGHT,
} DsDirection;

/* The corners of an edge: out of its source, across to a trunk, along that, across, and in. Every
 * edge has them all, even where they coincide, so any edge can glide into any other. */
#define DS_WAY_LENGTH 6
typedef struct
{
  DsPoint points[DS_WAY_LENGTH];
} DsWay;

/* A way that goes down: it turns at the y of @first_turn and @last_turn, to and from the x @trunk.
 */
DsWay ds_way (DsPoint from, double first_turn, double trunk, double last_turn, DsPoint to);

/* Between a picture that flows down and one that flows in @direction. Each is its own inverse. */
DsPoint ds_point_turn (DsPoint point, DsDirection direction);
DsRect ds_rect_turn (DsRect rect, DsDirection direction);
DsWay ds_way_turn (DsWay way, DsDirection direction);

DsPoint ds_point_add (DsPoint a, DsPoint b);
DsPoint ds_point_subtract (DsPoint a, DsPoint b);
DsPoint ds_point_mix (DsPoint a, DsPoint b, double share);

DsRect ds_rect_union (DsRect a, DsRect b);
DsRect ds_rect_move (DsRect rect, DsPoint shift);
DsRect ds_rect_grow (DsRect rect, double margin);
DsPoint ds_rect_centre (DsRect rect);
gboolean ds_rect_contains (DsRect rect, DsPoint point);
gboolean ds_rect_holds (DsRect rect, DsRect part);
/* Whether @rect is no wider and no taller than @room. */
gboolean ds_rect_fits (DsRect rect, DsRect room);
gboolean ds_rect_overlaps (DsRect a, DsRect b);

/* A curve is an array of DsPoint: a start, then three for each cubic Bézier piece. */
GArray *ds_curve_new (void);
/* Returns: (transfer full): an S that leaves @from and enters @to in @direction. */
GArray *ds_curve_new_between (DsPoint from, DsPoint to, DsDirection direction);
/* Returns: (transfer full): @way with its corners rounded. */
GArray *ds_curve_new_along (const DsWay *way);
/* Starts the curve at @to if it is empty. */
void ds_curve_line_to (GArray *curve, DsPoint to);
/* The point at @share of the way through its pieces. */
DsPoint ds_curve_at (const GArray *curve, double share);
DsRect ds_curve_bounds (const GArray *curve);
