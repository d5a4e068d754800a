/* The two kinds of page. A figure is as large as its picture; a slide has a fixed size, and its
 * picture is scaled. Both have a caption and a legend around it, unless they are bare. */
#pragma once

#include "core/draw/export.h"
#include "core/draw/formats/sheet.h"
#include "core/draw/paint/painter.h"

/* At this scale, a slide has no text under 14 pixels. */
#define DS_SLIDE_SCALE 1.28

typedef struct
{
  const DsExportOptions *options;
  const char *title;
  DsRect size;
  DsRect area;  /* For the picture. */
  double scale; /* Of a figure's caption and legend. */
} DsTrim;

DsTrim ds_trim_for_slide (const DsExportOptions *options, const char *title);
/* It has room for a picture of the size of @picture, and for the words of each of @sheets. */
DsTrim ds_trim_for_figure (const DsExportOptions *options, const char *title, DsRect picture,
                           const GArray *sheets);
void ds_trim_paint (const DsTrim *self, const DsPainter *painter, const DsSheet *sheet);
void ds_paint_rule (const DsPainter *painter, DsPoint from, DsPoint to);
