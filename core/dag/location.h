/* Where in the source a node comes from. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *file; /* Interned. NULL if the place is unknown. */
  guint line;
} DsLocation;

/* Reads "f.c:3:10", and passes over where that was inlined. @text may be NULL. */
DsLocation ds_location_parse (const char *text);
