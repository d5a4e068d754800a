/* The one painter, for the canvas and for every export. */
#pragma once

#include "core/draw/paint/theme.h"

typedef struct
{
  DsInk *ink;
  const DsTheme *theme;
  const DsOverlay *overlay; /* Or NULL. */
  guint32 hovered;          /* Or DS_NO_ID. */
  double zoom;              /* What would be too small to read at this zoom is left out. */
  DsRect clip;              /* What is outside may be left out. If it is empty, nothing is. */
} DsPainter;

/* From this zoom on, no text is under 11 pixels. */
#define DS_ZOOM_LEGIBLE (11 / DS_CARD_SMALL_SIZE)
/* Below these, a card has just the largest label that fits, and then no badges or tags either. */
#define DS_ZOOM_DETAIL 0.7
#define DS_ZOOM_TAGS 0.45

/* For an export: full detail and no clip. */
DsPainter ds_painter (DsInk *ink, DsStyle style, const DsOverlay *overlay);

void ds_paint_scene (const DsPainter *self, const DsScene *scene);

/* Its parts, which the legend uses too. @strength is from 0 to 1. */
void ds_paint_card (const DsPainter *self, const DsSceneNode *node, double strength);
/* Of a card that has just what gives it its look: its purpose, its fold and its flags. */
void ds_paint_outline (const DsPainter *self, const DsSceneNode *node, double strength);
void ds_paint_badge (const DsPainter *self, DsPoint centre, DsRole role, double strength);
void ds_paint_stub (const DsPainter *self, DsRect box, const char *text, DsColour colour);
void ds_paint_edge (const DsPainter *self, const DsSceneEdge *edge, double strength,
                    gboolean stressed);
/* The wide band below an edge that is part of the step. */
void ds_paint_edge_band (const DsPainter *self, const DsSceneEdge *edge, double strength);
DsColour ds_painter_get_group_tint (const DsPainter *self, double strength);

/* A line of @width that stays at least @pixels wide at any zoom. */
static inline double
ds_painter_thicken (const DsPainter *self, double width, double pixels)
{
  return MAX (width, pixels / self->zoom);
}
