#include "ui/canvas/camera.h"

#include <math.h>

DsPoint
ds_camera_to_scene (DsCamera self, DsRect view, DsPoint point)
{
  DsPoint middle = ds_rect_centre (view);
  return (DsPoint){ self.centre.x + (point.x - middle.x) / self.zoom,
                    self.centre.y + (point.y - middle.y) / self.zoom };
}

DsRect
ds_camera_to_widget (DsCamera self, DsRect view, DsRect rect)
{
  DsPoint middle = ds_rect_centre (view);
  return (DsRect){ middle.x + (rect.x - self.centre.x) * self.zoom,
                   middle.y + (rect.y - self.centre.y) * self.zoom, rect.width * self.zoom,
                   rect.height * self.zoom };
}

DsRect
ds_camera_get_sight (DsCamera self, DsRect view)
{
  DsPoint corner = ds_camera_to_scene (self, view, (DsPoint){ view.x, view.y });
  return (DsRect){ corner.x, corner.y, view.width / self.zoom, view.height / self.zoom };
}

DsCamera
ds_camera_fit (DsRect view, DsRect rect, double max_zoom)
{
  double zoom = MIN (view.width / rect.width, view.height / rect.height);
  return (DsCamera){ ds_rect_centre (rect), CLAMP (zoom, DS_MIN_ZOOM, max_zoom) };
}

DsCamera
ds_camera_zoom_at (DsCamera self, DsRect view, DsPoint point, double zoom)
{
  zoom = CLAMP (zoom, DS_MIN_ZOOM, DS_MAX_ZOOM);
  return (DsCamera){
    ds_point_mix (ds_camera_to_scene (self, view, point), self.centre, self.zoom / zoom), zoom
  };
}

DsCamera
ds_camera_reveal (DsCamera self, DsRect view, DsRect rect)
{
  DsRect sight = ds_camera_get_sight (self, view);
  if (rect.x < sight.x || rect.x + rect.width > sight.x + sight.width)
    self.centre.x = ds_rect_centre (rect).x;
  if (rect.y < sight.y || rect.y + rect.height > sight.y + sight.height)
    self.centre.y = ds_rect_centre (rect).y;
  return self;
}

static double
nudge (double centre, double sight, double start, double length)
{
  double slack = fabs (sight - length) / 2;
  return CLAMP (centre, start + length / 2 - slack, start + length / 2 + slack);
}

DsCamera
ds_camera_nudge (DsCamera self, DsRect view, DsRect rect)
{
  self.centre.x = nudge (self.centre.x, view.width / self.zoom, rect.x, rect.width);
  self.centre.y = nudge (self.centre.y, view.height / self.zoom, rect.y, rect.height);
  return self;
}

static double
confine (double centre, double sight, double start, double length)
{
  return length <= sight ? start + length / 2
                         : CLAMP (centre, start + sight / 2, start + length - sight / 2);
}

DsCamera
ds_camera_confine (DsCamera self, DsRect view, DsRect frame)
{
  self.centre.x = confine (self.centre.x, view.width / self.zoom, frame.x, frame.width);
  self.centre.y = confine (self.centre.y, view.height / self.zoom, frame.y, frame.height);
  return self;
}

/* Mixing the sight's size, and not the zoom, moves each corner of the sight in a straight line. */
DsCamera
ds_camera_mix (DsCamera from, DsCamera to, double share)
{
  return (DsCamera){ ds_point_mix (from.centre, to.centre, share),
                     from.zoom == to.zoom ? to.zoom
                                          : 1 / ((1 - share) / from.zoom + share / to.zoom) };
}
