#pragma once

#include "core/draw/geometry.h"

/* What a reader of an SVG sees: the least size of text, and where each card is. */
typedef struct
{
  GArray *transforms; /* DsRect: an origin, and a scale as its width. */
  double least_text;
  GHashTable *cards; /* A card's first text, its id → DsPoint */
  DsRect extent;     /* Of the cards. */
  DsRect card;       /* The latest, until it has its id. */
} View;

/* Reads the page @index of the files of all steps that start with @stem, in the scratch folder. */
View view_page (const char *stem, guint index);
void clear_view (View *view);
/* Returns: (nullable): the middle of the top of the card. */
const DsPoint *find_card (const View *view, guint32 id);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (View, clear_view)
