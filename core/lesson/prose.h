/* A lesson's prose: CommonMark with tables. Raw HTML stays text, and so does a link that would run
 * a script. An image is a link, so nothing is ever fetched. */
#pragma once

#include <glib.h>

typedef enum
{
  DS_PROSE_PANGO,
  DS_PROSE_LABEL, /* Pango's markup with GTK's links. */
  DS_PROSE_HTML,
} DsProseFormat;

/* Returns: (transfer full) */
char *ds_prose_render (const char *prose, DsProseFormat format);
