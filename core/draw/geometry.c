#include "core/draw/geometry.h"

#include <math.h>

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
ds_curve_new_between (DsPoint from, DsPoint to)
{
  double reach = CLAMP (fabs (to.y - from.y) / 2, 14, 160);
  DsPoint points[] = { from, { from.x, from.y + reach }, { to.x, to.y - reach }, to };
  return g_array_append_vals (ds_curve_new (), points, G_N_ELEMENTS (points));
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
  guint n_samples = curve->len / 3 * 4;
  for (guint i = 0; i <= n_samples; i++)
    {
      DsPoint point = ds_curve_at (curve, (double) i / n_samples);
      bounds = ds_rect_union (bounds, (DsRect){ point.x - 1, point.y - 1, 2, 2 });
    }
  return bounds;
}
