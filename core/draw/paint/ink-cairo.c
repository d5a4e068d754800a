#include <pango/pangocairo.h>

#include "core/draw/paint/ink.h"

#define MAX_KEPT_TEXTS 20000

struct _DsTypesetter
{
  PangoContext *context;
  GHashTable *layouts; /* The font and the text → PangoLayout */
  GString *key;
};

DsTypesetter *
ds_typesetter_new (void)
{
  DsTypesetter *self = g_new (DsTypesetter, 1);
  self->context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  self->layouts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  self->key = g_string_new (NULL);

  /* Without hinting, a text has the same width at every zoom. */
  cairo_font_options_t *options = cairo_font_options_create ();
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (self->context, options);
  cairo_font_options_destroy (options);
  pango_context_set_round_glyph_positions (self->context, FALSE);
  return self;
}

void
ds_typesetter_free (DsTypesetter *self)
{
  g_hash_table_unref (self->layouts);
  g_object_unref (self->context);
  g_string_free (self->key, TRUE);
  g_free (self);
}

static PangoLayout *
typeset (DsTypesetter *self, const char *text, DsFont font)
{
  g_string_truncate (self->key, 0);
  g_string_append_c (self->key, (char) (font.size * 2));
  g_string_append_c (self->key, (char) ('a' + 2 * font.bold + font.prose));
  g_string_append (self->key, text);
  PangoLayout *layout = g_hash_table_lookup (self->layouts, self->key->str);
  if (layout)
    return layout;

  if (g_hash_table_size (self->layouts) >= MAX_KEPT_TEXTS)
    g_hash_table_remove_all (self->layouts);
  PangoFontDescription *description = pango_font_description_new ();
  pango_font_description_set_family_static (description,
                                            font.prose ? DS_PROSE_FAMILIES : DS_MONO_FAMILIES);
  pango_font_description_set_weight (description,
                                     font.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_absolute_size (description, font.size * PANGO_SCALE);
  layout = pango_layout_new (self->context);
  pango_layout_set_font_description (layout, description);
  pango_font_description_free (description);
  pango_layout_set_text (layout, text, -1);
  g_hash_table_insert (self->layouts, g_strdup (self->key->str), layout);
  return layout;
}

static cairo_t *
get_cr (DsInk *ink)
{
  return ((DsCairoInk *) ink)->cr;
}

static void
set_colour (cairo_t *cr, DsColour colour)
{
  cairo_set_source_rgb (cr, (colour >> 16) / 255.0, (colour >> 8 & 0xff) / 255.0,
                        (colour & 0xff) / 255.0);
}

static void
finish_path (cairo_t *cr, DsColour fill, DsPen pen)
{
  if (fill != DS_NO_COLOUR)
    {
      set_colour (cr, fill);
      cairo_fill_preserve (cr);
    }
  if (pen.width > 0)
    {
      set_colour (cr, pen.colour);
      cairo_set_line_width (cr, pen.width);
      cairo_set_dash (cr, (double[]){ pen.dash, pen.gap }, pen.dash > 0 ? 2 : 0, 0);
      cairo_stroke (cr);
    }
  cairo_new_path (cr);
}

static void
draw_box (DsInk *ink, DsRect rect, double radius, DsColour fill, DsPen pen)
{
  cairo_t *cr = get_cr (ink);
  if (radius > 0)
    {
      DsRect inner = ds_rect_grow (rect, -radius);
      cairo_arc (cr, inner.x, inner.y, radius, G_PI, 1.5 * G_PI);
      cairo_arc (cr, inner.x + inner.width, inner.y, radius, 1.5 * G_PI, 2 * G_PI);
      cairo_arc (cr, inner.x + inner.width, inner.y + inner.height, radius, 0, G_PI_2);
      cairo_arc (cr, inner.x, inner.y + inner.height, radius, G_PI_2, G_PI);
      cairo_close_path (cr);
    }
  else
    cairo_rectangle (cr, rect.x, rect.y, rect.width, rect.height);
  finish_path (cr, fill, pen);
}

static void
draw_curve (DsInk *ink, const DsPoint *points, guint n_points, DsPen pen)
{
  cairo_t *cr = get_cr (ink);
  cairo_move_to (cr, points->x, points->y);
  for (const DsPoint *p = points + 1; p + 2 < points + n_points; p += 3)
    cairo_curve_to (cr, p[0].x, p[0].y, p[1].x, p[1].y, p[2].x, p[2].y);
  finish_path (cr, DS_NO_COLOUR, pen);
}

static void
draw_lines (DsInk *ink, const DsPoint *points, guint n_points, DsColour fill, DsPen pen)
{
  for (guint i = 0; i < n_points; i++)
    cairo_line_to (get_cr (ink), points[i].x, points[i].y);
  finish_path (get_cr (ink), fill, pen);
}

static void
draw_text (DsInk *ink, DsPoint at, const char *text, DsFont font)
{
  cairo_t *cr = get_cr (ink);
  PangoLayoutLine *line =
      pango_layout_get_line_readonly (typeset (((DsCairoInk *) ink)->typesetter, text, font), 0);
  PangoRectangle extents;
  pango_layout_line_get_extents (line, NULL, &extents);
  set_colour (cr, font.colour);
  cairo_move_to (cr, at.x - pango_units_to_double (extents.width) * font.align / 2,
                 at.y + font.size * DS_BASELINE);
  pango_cairo_show_layout_line (cr, line);
  cairo_new_path (cr);
}

static void
push (DsInk *ink, DsPoint origin, double scale)
{
  cairo_save (get_cr (ink));
  cairo_translate (get_cr (ink), origin.x, origin.y);
  cairo_scale (get_cr (ink), scale, scale);
}

static void
pop (DsInk *ink)
{
  cairo_restore (get_cr (ink));
}

static void
begin (DsInk *ink, const char *kind, const char *title)
{
}

static void
end (DsInk *ink)
{
}

DsCairoInk
ds_cairo_ink (cairo_t *cr, DsTypesetter *typesetter)
{
  return (DsCairoInk){ { draw_box, draw_curve, draw_lines, draw_text, push, pop, begin, end },
                       cr,
                       typesetter };
}
