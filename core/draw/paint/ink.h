/* What the painter draws with. One ink drives Cairo; the other writes SVG, whose text stays text.
 */
#pragma once

#include <cairo.h>

#include "core/draw/geometry.h"

/* 0xRRGGBB. Nothing is translucent: what fades is mixed with the paper. */
typedef guint32 DsColour;
#define DS_NO_COLOUR G_MAXUINT32

typedef struct
{
  DsColour colour;
  double width; /* 0 draws no line. */
  double dash;  /* 0 for a solid line. */
  double gap;
} DsPen;

#define DS_NO_PEN ((DsPen){ 0 })

typedef enum
{
  DS_ALIGN_START,
  DS_ALIGN_MIDDLE,
  DS_ALIGN_END,
} DsAlign;

typedef struct
{
  double size;
  DsColour colour;
  DsAlign align;
  gboolean bold;
  gboolean prose; /* Else it is monospaced. */
} DsFont;

/* How far the baseline is below the middle of a line, as a share of the size. */
#define DS_BASELINE 0.35
#define DS_MONO_FAMILIES "DejaVu Sans Mono,Menlo,Liberation Mono,Consolas,monospace"
#define DS_PROSE_FAMILIES "DejaVu Sans,Verdana,sans-serif"

typedef struct _DsInk DsInk;
struct _DsInk
{
  void (*box) (DsInk *self, DsRect rect, double radius, DsColour fill, DsPen pen);
  /* @points are as in a curve. */
  void (*curve) (DsInk *self, const DsPoint *points, guint n_points, DsPen pen);
  /* Straight lines through @points. */
  void (*lines) (DsInk *self, const DsPoint *points, guint n_points, DsColour fill, DsPen pen);
  /* @at is halfway up the line. @text has been through ds_label_clean(). */
  void (*text) (DsInk *self, DsPoint at, const char *text, DsFont font);
  /* These nest. What is drawn between them is scaled, and then moved to @origin. */
  void (*push) (DsInk *self, DsPoint origin, double scale);
  void (*pop) (DsInk *self);
  /* These enclose one thing, such as a node, and do not nest. @title may be NULL. */
  void (*begin) (DsInk *self, const char *kind, const char *title);
  void (*end) (DsInk *self);
};

/* Keeps texts shaped from one painting to the next. It belongs to the thread that made it. */
typedef struct _DsTypesetter DsTypesetter;

DsTypesetter *ds_typesetter_new (void);
void ds_typesetter_free (DsTypesetter *self);

typedef struct
{
  DsInk ink;
  cairo_t *cr;
  DsTypesetter *typesetter;
} DsCairoInk;

DsCairoInk ds_cairo_ink (cairo_t *cr, DsTypesetter *typesetter);

/* Writes each thing on a line of its own. */
typedef struct
{
  DsInk ink;
  GString *out;
  gboolean in_thing;
} DsSvgInk;

/* Appends the start of a document. @title may be NULL. */
DsSvgInk ds_svg_ink_open (GString *out, DsRect view, const char *title);
void ds_svg_ink_close (DsSvgInk *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsTypesetter, ds_typesetter_free)
