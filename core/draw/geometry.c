#include "core/draw/geometry.h"

#include <math.h>

#define CORNER_RADIUS 9.0
/* A corner's control points are so far from its ends, towards the corner. */
#define ROUNDNESS 0.6

DsWay
ds_way (DsPoint from, double first_turn, double trunk, double last_turn, DsPoint to)
{
  return (DsWay){ { from,
                    { from.x, first_turn },
                    { trunk, first_turn },
                    { trunk, last_turn },
                    { to.x, last_turn },
                    to } };
}

DsPoint
ds_point_turn (DsPoint point, DsDirection direction)
{
  return direction == DS_DIRECTION_DOWN ? point : (DsPoint){ point.y, point.x };
}

DsRect
ds_rect_turn (DsRect rect, DsDirection direction)
{
  return direction == DS_DIRECTION_DOWN ? rect
                                        : (DsRect){ rect.y, rect.x, rect.height, rect.width };
}

DsWay
ds_way_turn (DsWay way, DsDirection direction)
{
  for (guint i = 0; i < DS_WAY_LENGTH; i++)
    way.points[i] = ds_point_turn (way.points[i], direction);
  return way;
}

DsPoint
ds_point_add (DsPoint a, DsPoint b)
{
  return (DsPoint){ a.x + b.x, a.y + b.y };
}

DsPoint
ds_point_subtract (DsPoint a, DsPoint b)
{
  return (DsPoint){ a.x - b.x, a.y - b.y };
}

DsPoint
ds_point_mix (DsPoint a, DsPoint b, double share)
{
  return (DsPoint){ a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share };
}

DsRect
ds_rect_union (DsRect a, DsRect b)
{
  if (a.width <= 0 || b.width <= 0)
    return a.width > 0 ? a : b;
  double x = MIN (a.x, b.x);
  double y = MIN (a.y, b.y);
  return (DsRect){ x, y, MAX (a.x + a.width, b.x + b.width) - x,
                   MAX (a.y + a.height, b.y + b.height) - y };
}

DsRect
ds_rect_move (DsRect rect, DsPoint shift)
{
  return (DsRect){ rect.x + shift.x, rect.y + shift.y, rect.width, rect.height };
}

DsRect
ds_rect_grow (DsRect rect, double margin)
{
  return (DsRect){ rect.x - margin, rect.y - margin, rect.width + 2 * margin,
                   rect.height + 2 * margin };
}

DsPoint
ds_rect_centre (DsRect rect)
{
  return (DsPoint){ rect.x + rect.width / 2, rect.y + rect.height / 2 };
}

gboolean
ds_rect_contains (DsRect rect, DsPoint point)
{
  return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y
         && point.y < rect.y + rect.height;
}

gboolean
ds_rect_holds (DsRect rect, DsRect part)
{
  return part.x >= rect.x && part.x + part.width <= rect.x + rect.width && part.y >= rect.y
         && part.y + part.height <= rect.y + rect.height;
}

gboolean
ds_rect_fits (DsRect rect, DsRect room)
{
  return rect.width <= room.width && rect.height <= room.height;
}

gboolean
ds_rect_overlaps (DsRect a, DsRect b)
{
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

GArray *
ds_curve_new (void)
{
  return g_array_sized_new (FALSE, FALSE, sizeof (DsPoint), 10);
}

GArray *
ds_curve_new_between (DsPoint from, DsPoint to, DsDirection direction)
{
  double length = ds_point_turn (ds_point_subtract (to, from), direction).y;
  DsPoint reach = ds_point_turn ((DsPoint){ 0, CLAMP (fabs (length) / 2, 14, 160) }, direction);
  DsPoint points[] = { from, ds_point_add (from, reach), ds_point_subtract (to, reach), to };
  return g_array_append_vals (ds_curve_new (), points, G_N_ELEMENTS (points));
}

static double
measure (DsPoint a, DsPoint b)
{
  return hypot (b.x - a.x, b.y - a.y);
}

/* Returns: how many of the points of @way are ends or true corners. */
static guint
find_corners (const DsWay *way, DsPoint *corners)
{
  guint n = 0;
  for (guint i = 0; i < DS_WAY_LENGTH; i++)
    {
      DsPoint point = way->points[i];
      if (n > 0 && measure (corners[n - 1], point) < 0.01)
        continue;
      if (n > 1
          && measure (corners[n - 2], corners[n - 1]) + measure (corners[n - 1], point)
                 < measure (corners[n - 2], point) + 0.001)
        n--;
      corners[n++] = point;
    }
  return n;
}

/* Where the rounding of @corner starts, on the way from @other. Two corners share what is between
 * them. */
static DsPoint
approach (DsPoint corner, DsPoint other, gboolean is_end)
{
  return ds_point_mix (corner, other,
                       MIN (CORNER_RADIUS / measure (corner, other), is_end ? 1 : 0.5));
}

GArray *
ds_curve_new_along (const DsWay *way)
{
  DsPoint corners[DS_WAY_LENGTH];
  guint n = find_corners (way, corners);
  GArray *curve = ds_curve_new ();
  ds_curve_line_to (curve, way->points[0]);
  for (guint i = 1; i + 1 < n; i++)
    {
      DsPoint start = approach (corners[i], corners[i - 1], i == 1);
      DsPoint end = approach (corners[i], corners[i + 1], i + 2 == n);
      DsPoint points[] = { ds_point_mix (start, corners[i], ROUNDNESS),
                           ds_point_mix (end, corners[i], ROUNDNESS), end };
      ds_curve_line_to (curve, start);
      g_array_append_vals (curve, points, G_N_ELEMENTS (points));
    }
  ds_curve_line_to (curve, way->points[DS_WAY_LENGTH - 1]);
  return curve;
}

void
ds_curve_line_to (GArray *curve, DsPoint to)
{
  if (curve->len > 0)
    {
      DsPoint from = g_array_index (curve, DsPoint, curve->len - 1);
      DsPoint controls[] = { ds_point_mix (from, to, 1.0 / 3), ds_point_mix (from, to, 2.0 / 3) };
      g_array_append_vals (curve, controls, G_N_ELEMENTS (controls));
    }
  g_array_append_val (curve, to);
}

DsPoint
ds_curve_at (const GArray *curve, double share)
{
  guint n_pieces = curve->len / 3;
  guint piece = MIN ((guint) (share * n_pieces), n_pieces - 1);
  double t = share * n_pieces - piece;
  const DsPoint *p = &g_array_index (curve, DsPoint, 3 * piece);
  DsPoint middle = ds_point_mix (p[1], p[2], t);
  return ds_point_mix (ds_point_mix (ds_point_mix (p[0], p[1], t), middle, t),
                       ds_point_mix (middle, ds_point_mix (p[2], p[3], t), t), t);
}

DsRect
ds_curve_bounds (const GArray *curve)
{
  DsRect bounds = { 0 };
  for (guint i = 0; i < curve->len; i++)
    {
      DsPoint point = g_array_index (curve, DsPoint, i);
      bounds = ds_rect_union (bounds, (DsRect){ point.x - 1, point.y - 1, 2, 2 });
    }
  return bounds;
}
