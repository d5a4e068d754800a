/* What one exported page holds: a scene or two, and the words for them. */
#pragma once

#include "core/draw/scene/scene.h"

/* Above each of two panels. */
#define DS_PANEL_LABEL_SIZE 13.0
#define DS_PANEL_LABEL_HEIGHT 24

typedef struct
{
  DsScene *scene;
  char *label;        /* NULL for the only one. */
  DsOverlay *overlay; /* Its own, or NULL. */
  DsPoint origin;     /* Of its scene, on the sheet. */
  DsRect frame;       /* On the sheet, with its label. */
} DsPanel;

typedef struct
{
  DsPanel panels[2];
  guint n_panels;
  DsDirection direction; /* From the first panel to the second. */
  DsRect bounds;         /* Of its panels. */
  char *heading;
  char *text;
  char *source; /* Or NULL. */
  guint legend;
} DsSheet;

void ds_sheet_clear (DsSheet *self);

/* Takes over @scene. */
void ds_sheet_add_panel (DsSheet *self, DsScene *scene, const char *label);
/* Puts the second panel after the first, in @direction. Across the flow, what they share is level;
 * with @compactly, only so far as the shorter stays within the span of the longer. */
void ds_sheet_arrange (DsSheet *self, DsDirection direction, gboolean compactly);
void ds_sheet_move (DsSheet *self, DsPoint shift);
