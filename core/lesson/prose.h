/* The little Markdown that lessons use: paragraphs, "- " lists, fenced code, `code`, **bold** and
 * *emphasis*. All else stays text. */
#pragma once

#include <glib.h>

typedef enum
{
  DS_PROSE_PANGO,
  DS_PROSE_HTML,
} DsProseFormat;

/* Returns: (transfer full) */
char *ds_prose_render (const char *prose, DsProseFormat format);
