/* Uses attributes and no style sheet, which every viewer and editor understands alike. */
#include <math.h>

#include "core/draw/paint/ink.h"

static GString *
get_out (DsInk *ink)
{
  return ((DsSvgInk *) ink)->out;
}

/* To a hundredth, whatever the locale. Most of an export's time is spent here. */
static void
append_number (GString *out, double number)
{
  guint64 hundredths = (guint64) llround (fabs (number) * 100);
  char digits[32];
  char *p = digits + sizeof digits;
  if (hundredths % 10)
    *--p = (char) ('0' + hundredths % 10);
  if (hundredths % 100)
    {
      *--p = (char) ('0' + hundredths / 10 % 10);
      *--p = '.';
    }
  guint64 whole = hundredths / 100;
  do
    *--p = (char) ('0' + whole % 10);
  while ((whole /= 10) > 0);
  if (number < 0 && hundredths > 0)
    *--p = '-';
  g_string_append_len (out, p, digits + sizeof digits - p);
}

static void
append_numbers (GString *out, const char *before, double a, double b)
{
  append_number (g_string_append (out, before), a);
  append_number (g_string_append_c (out, ' '), b);
}

static GString *
open_attribute (GString *out, const char *name)
{
  return g_string_append (g_string_append (g_string_append_c (out, ' '), name), "=\"");
}

static void
append_attribute (GString *out, const char *name, double number)
{
  append_number (open_attribute (out, name), number);
  g_string_append_c (out, '"');
}

static void
append_colour (GString *out, const char *name, DsColour colour)
{
  g_string_append (open_attribute (out, name), colour == DS_NO_COLOUR ? "none" : "#");
  for (int shift = 20; colour != DS_NO_COLOUR && shift >= 0; shift -= 4)
    g_string_append_c (out, "0123456789abcdef"[colour >> shift & 15]);
  g_string_append_c (out, '"');
}

static void
append_content (GString *out, const char *text)
{
  g_autofree char *escaped = g_markup_escape_text (text, -1);
  g_string_append (out, escaped);
}

static void
close_element (DsInk *ink, const char *ending)
{
  g_string_append (get_out (ink), ending);
  if (!((DsSvgInk *) ink)->in_thing)
    g_string_append_c (get_out (ink), '\n');
}

static void
close_shape (DsInk *ink, DsColour fill, DsPen pen)
{
  GString *out = get_out (ink);
  append_colour (out, "fill", fill);
  if (pen.width > 0)
    {
      append_colour (out, "stroke", pen.colour);
      append_attribute (out, "stroke-width", pen.width);
    }
  if (pen.width > 0 && pen.dash > 0)
    {
      append_numbers (out, " stroke-dasharray=\"", pen.dash, pen.gap);
      g_string_append_c (out, '"');
    }
  close_element (ink, "/>");
}

static void
draw_box (DsInk *ink, DsRect rect, double radius, DsColour fill, DsPen pen)
{
  GString *out = g_string_append (get_out (ink), "<rect");
  append_attribute (out, "x", rect.x);
  append_attribute (out, "y", rect.y);
  append_attribute (out, "width", rect.width);
  append_attribute (out, "height", rect.height);
  if (radius > 0)
    append_attribute (out, "rx", radius);
  close_shape (ink, fill, pen);
}

static void
append_path (GString *out, const DsPoint *points, guint n_points, const char *command)
{
  for (guint i = 0; i < n_points; i++)
    append_numbers (out, i == 0 ? "<path d=\"M" : i == 1 ? command : " ", points[i].x, points[i].y);
  g_string_append_c (out, '"');
}

static void
draw_curve (DsInk *ink, const DsPoint *points, guint n_points, DsPen pen)
{
  append_path (get_out (ink), points, n_points, "C");
  close_shape (ink, DS_NO_COLOUR, pen);
}

static void
draw_lines (DsInk *ink, const DsPoint *points, guint n_points, DsColour fill, DsPen pen)
{
  append_path (get_out (ink), points, n_points, "L");
  close_shape (ink, fill, pen);
}

static void
draw_text (DsInk *ink, DsPoint at, const char *text, DsFont font)
{
  static const char *const anchors[] = { "", " text-anchor=\"middle\"", " text-anchor=\"end\"" };
  GString *out = g_string_append (get_out (ink), "<text");
  append_attribute (out, "x", at.x);
  append_attribute (out, "y", at.y + font.size * DS_BASELINE);
  append_attribute (out, "font-size", font.size);
  append_colour (out, "fill", font.colour);
  g_string_append (out, anchors[font.align]);
  if (font.bold)
    g_string_append (out, " font-weight=\"bold\"");
  if (font.prose)
    g_string_append (out, " font-family=\"" DS_PROSE_FAMILIES "\"");
  append_content (g_string_append_c (out, '>'), text);
  close_element (ink, "</text>");
}

static void
push (DsInk *ink, DsPoint origin, double scale)
{
  append_numbers (get_out (ink), "<g transform=\"translate(", origin.x, origin.y);
  if (scale != 1)
    append_numbers (get_out (ink), ") scale(", scale, scale);
  close_element (ink, ")\">");
}

static void
pop (DsInk *ink)
{
  close_element (ink, "</g>");
}

static void
append_title (GString *out, const char *title)
{
  if (!title)
    return;
  append_content (g_string_append (out, "<title>"), title);
  g_string_append (out, "</title>");
}

static void
begin (DsInk *ink, const char *kind, const char *title)
{
  g_string_append (g_string_append (g_string_append (get_out (ink), "<g class=\""), kind), "\">");
  append_title (get_out (ink), title);
  ((DsSvgInk *) ink)->in_thing = TRUE;
}

static void
end (DsInk *ink)
{
  ((DsSvgInk *) ink)->in_thing = FALSE;
  close_element (ink, "</g>");
}

DsSvgInk
ds_svg_ink_open (GString *out, DsRect view, const char *title)
{
  g_string_append (out, "<svg xmlns=\"http://www.w3.org/2000/svg\"");
  append_attribute (out, "width", view.width);
  append_attribute (out, "height", view.height);
  append_numbers (out, " viewBox=\"", view.x, view.y);
  append_numbers (out, " ", view.width, view.height);
  g_string_append (out, "\" font-family=\"" DS_MONO_FAMILIES
                        "\" text-rendering=\"geometricPrecision\">");
  append_title (out, title);
  g_string_append_c (out, '\n');
  return (DsSvgInk){ { draw_box, draw_curve, draw_lines, draw_text, push, pop, begin, end }, out };
}

void
ds_svg_ink_close (DsSvgInk *self)
{
  g_string_append (self->out, "</svg>\n");
}
