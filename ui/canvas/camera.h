/* Which part of a scene is in view. @view is the widget's area that the picture may use. */
#pragma once

#include "core/draw/geometry.h"

#define DS_MIN_ZOOM 0.002
#define DS_MAX_ZOOM 6.0

typedef struct
{
  DsPoint centre; /* In the scene. */
  double zoom;
} DsCamera;

DsPoint ds_camera_to_scene (DsCamera self, DsRect view, DsPoint point);
DsRect ds_camera_to_widget (DsCamera self, DsRect view, DsRect rect);
/* The part of the scene that is in view. */
DsRect ds_camera_get_sight (DsCamera self, DsRect view);

/* Shows all of @rect, at no more than @max_zoom. */
DsCamera ds_camera_fit (DsRect view, DsRect rect, double max_zoom);
/* Keeps what is at @point, in the widget, where it is. */
DsCamera ds_camera_zoom_at (DsCamera self, DsRect view, DsPoint point, double zoom);
/* Centres @rect along each axis on which some of it is out of view. */
DsCamera ds_camera_reveal (DsCamera self, DsRect view, DsRect rect);
/* Moves as little as it can to show all of @rect, or along an axis where it cannot, just @rect. */
DsCamera ds_camera_nudge (DsCamera self, DsRect view, DsRect rect);
/* Shows as little as it can of what lies outside @frame. */
DsCamera ds_camera_confine (DsCamera self, DsRect view, DsRect frame);
DsCamera ds_camera_mix (DsCamera from, DsCamera to, double share);
