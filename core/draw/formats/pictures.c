/* SVG, PNG and PDF. */
#include <cairo-pdf.h>
#include <math.h>

#include "config.h"
#include "core/base/error.h"
#include "core/draw/formats/formats.h"

/* A PNG has twice the natural size, for slides and HiDPI screens, unless that is past these. */
#define PNG_SCALE 2.0
#define PNG_MAX_SIDE 30000.0
#define PNG_MAX_PIXELS 40e6
/* Points for each pixel, and the largest page that PDF readers take. */
#define PDF_SCALE 0.75
#define PDF_MAX_SIDE 14400.0

GBytes *
ds_write_svg (DsPages *pages, guint index)
{
  GString *out = g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  DsSvgInk svg = ds_svg_ink_open (out, ds_pages_get_size (pages), ds_pages_get_title (pages));
  ds_pages_paint (pages, index, &svg.ink);
  ds_svg_ink_close (&svg);
  return g_string_free_to_bytes (out);
}

static cairo_status_t
append_bytes (void *out, const unsigned char *data, unsigned int length)
{
  g_string_append_len (out, (const char *) data, length);
  return CAIRO_STATUS_SUCCESS;
}

static void
paint_page (DsPages *pages, guint index, cairo_t *cr, DsTypesetter *typesetter, double scale)
{
  DsCairoInk cairo = ds_cairo_ink (cr, typesetter);
  cairo.ink.push (&cairo.ink, (DsPoint){ 0 }, scale);
  ds_pages_paint (pages, index, &cairo.ink);
  cairo.ink.pop (&cairo.ink);
}

/* Takes over @out. */
static GBytes *
finish (GString *out, cairo_status_t status, GError **error)
{
  if (status == CAIRO_STATUS_SUCCESS)
    return g_string_free_to_bytes (out);
  g_set_error (error, DS_ERROR, DS_ERROR_LIMIT, "cannot draw the picture: %s",
               cairo_status_to_string (status));
  g_string_free (out, TRUE);
  return NULL;
}

GBytes *
ds_write_png (DsPages *pages, guint index, GError **error)
{
  DsRect size = ds_pages_get_size (pages);
  double scale = MIN (PNG_SCALE, MIN (PNG_MAX_SIDE / MAX (size.width, size.height),
                                      sqrt (PNG_MAX_PIXELS / (size.width * size.height))));
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, MAX ((int) (size.width * scale), 1),
                                  MAX ((int) (size.height * scale), 1));
  cairo_t *cr = cairo_create (surface);
  g_autoptr (DsTypesetter) typesetter = ds_typesetter_new ();
  paint_page (pages, index, cr, typesetter, scale);

  GString *out = g_string_new (NULL);
  cairo_status_t status = cairo_status (cr);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_write_to_png_stream (surface, append_bytes, out);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return finish (out, status, error);
}

GBytes *
ds_write_pdf (DsPages *pages, GCancellable *cancellable, GError **error)
{
  DsRect size = ds_pages_get_size (pages);
  double scale = MIN (PDF_SCALE, PDF_MAX_SIDE / MAX (size.width, size.height));
  GString *out = g_string_new (NULL);
  cairo_surface_t *surface = cairo_pdf_surface_create_for_stream (
      append_bytes, out, size.width * scale, size.height * scale);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_TITLE, ds_pages_get_title (pages));
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATOR, "dagscope " DS_VERSION);
  cairo_t *cr = cairo_create (surface);
  g_autoptr (DsTypesetter) typesetter = ds_typesetter_new ();
  for (guint i = 0; i < ds_pages_get_length (pages) && !g_cancellable_is_cancelled (cancellable);
       i++)
    {
      paint_page (pages, i, cr, typesetter, scale);
      cairo_show_page (cr);
    }
  cairo_destroy (cr);
  cairo_surface_finish (surface);
  cairo_status_t status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);

  g_autoptr (GBytes) bytes = finish (out, status, error);
  return bytes && !g_cancellable_set_error_if_cancelled (cancellable, error)
             ? g_steal_pointer (&bytes)
             : NULL;
}
