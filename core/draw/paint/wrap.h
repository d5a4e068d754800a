/* Measures and wraps proportional text without a font, so that an SVG is the same on every machine.
 * The widths are those of DejaVu Sans, rounded up; most other fonts are narrower. */
#pragma once

#include "core/draw/paint/ink.h"

double ds_text_measure (const char *text, DsFont font);
/* Returns: (transfer full): the lines, each at most @width wide. */
GPtrArray *ds_text_wrap (const char *text, DsFont font, double width);
/* The same, cut with an ellipsis to at most @max_lines. */
GPtrArray *ds_text_wrap_short (const char *text, DsFont font, double width, guint max_lines);
