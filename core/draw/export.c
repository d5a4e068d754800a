#include "core/draw/export.h"

#include "core/base/error.h"
#include "core/base/output.h"
#include "core/draw/formats/formats.h"

static const struct
{
  const char *extension;
  const char *mime_type;
} formats[] = {
  [DS_FORMAT_SVG] = { ".svg", "image/svg+xml" }, [DS_FORMAT_PDF] = { ".pdf", "application/pdf" },
  [DS_FORMAT_PNG] = { ".png", "image/png" },     [DS_FORMAT_DOT] = { ".dot", "text/vnd.graphviz" },
  [DS_FORMAT_HTML] = { ".html", "text/html" },
};

/* Returns: the dot in the last part of @path, or the end of @path. */
static const char *
find_extension (const char *path)
{
  const char *dot = strrchr (path, '.');
  return dot && !strchr (dot, G_DIR_SEPARATOR) ? dot : path + strlen (path);
}

gboolean
ds_format_from_path (const char *path, DsFormat *format, GError **error)
{
  for (*format = 0; *format < G_N_ELEMENTS (formats); (*format)++)
    if (g_ascii_strcasecmp (find_extension (path), formats[*format].extension) == 0)
      return TRUE;
  *format = DS_FORMAT_SVG;
  g_set_error (error, DS_ERROR, DS_ERROR_USAGE,
               "%s: the name must end in .svg, .pdf, .png, .dot or .html", path);
  return FALSE;
}

const char *
ds_format_get_mime_type (DsFormat format)
{
  return formats[format].mime_type;
}

static gboolean
needs_many_files (const DsExportOptions *options)
{
  return ds_export_has_all_steps (options) && options->format != DS_FORMAT_PDF
         && options->format != DS_FORMAT_HTML;
}

static GBytes *
write_page (DsPages *pages, guint index, const DsExportOptions *options, GCancellable *cancellable,
            GError **error)
{
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  switch (options->format)
    {
    case DS_FORMAT_PDF:
      return ds_write_pdf (pages, cancellable, error);
    case DS_FORMAT_PNG:
      return ds_write_png (pages, index, error);
    case DS_FORMAT_DOT:
      return ds_write_dot (pages, index, options, error);
    default:
      return ds_write_svg (pages, index);
    }
}

GBytes *
ds_export_to_bytes (DsTrace *trace, const DsExportOptions *options, GCancellable *cancellable,
                    GError **error)
{
  g_return_val_if_fail (options->position <= ds_trace_get_n_steps (trace), NULL);
  if (needs_many_files (options))
    {
      g_set_error (error, DS_ERROR, DS_ERROR_USAGE, "only PDF and HTML hold all steps in one file");
      return NULL;
    }
  if (options->format == DS_FORMAT_HTML)
    return ds_write_html (trace, options, cancellable, error);
  g_autoptr (DsPages) pages = ds_pages_new (trace, options, cancellable, error);
  return pages ? write_page (pages, 0, options, cancellable, error) : NULL;
}

/* Takes over @bytes, which is NULL if @error is set. */
static gboolean
save (const char *path, GBytes *bytes, GError **error)
{
  g_autoptr (GBytes) owned = bytes;
  return owned
         && ds_output_write (path, g_bytes_get_data (owned, NULL),
                             (gssize) g_bytes_get_size (owned), error);
}

gboolean
ds_export_to_file (DsTrace *trace, const DsExportOptions *options, const char *path,
                   GCancellable *cancellable, GError **error)
{
  if (!needs_many_files (options))
    return save (path, ds_export_to_bytes (trace, options, cancellable, error), error);

  g_autoptr (DsPages) pages = ds_pages_new (trace, options, cancellable, error);
  const char *extension = find_extension (path);
  int digits = MAX (2, g_snprintf (NULL, 0, "%u", ds_trace_get_n_steps (trace)));
  for (guint i = 0; pages && i < ds_pages_get_length (pages); i++)
    {
      g_autofree char *name =
          g_strdup_printf ("%.*s-%0*u%s", (int) (extension - path), path, digits, i, extension);
      if (!save (name, write_page (pages, i, options, cancellable, error), error))
        return FALSE;
    }
  return pages != NULL;
}

gboolean
ds_export_paint (DsTrace *trace, const DsExportOptions *options, cairo_t *cr,
                 GCancellable *cancellable, GError **error)
{
  g_autoptr (DsPages) pages = ds_pages_new (trace, options, cancellable, error);
  if (!pages)
    return FALSE;
  g_autoptr (DsTypesetter) typesetter = ds_typesetter_new ();
  DsCairoInk cairo = ds_cairo_ink (cr, typesetter);
  ds_pages_paint (pages, 0, &cairo.ink);
  return TRUE;
}

GBytes *
ds_export_parting_to_bytes (const DsAlignment *alignment, const char *const names[2],
                            const DsExportOptions *options, GCancellable *cancellable,
                            GError **error)
{
  if (options->format == DS_FORMAT_HTML)
    {
      g_set_error (error, DS_ERROR, DS_ERROR_USAGE, "HTML steps through one run, and not two");
      return NULL;
    }
  g_autoptr (DsPages) pages =
      ds_pages_new_for_parting (alignment, names, options, cancellable, error);
  return pages ? write_page (pages, 0, options, cancellable, error) : NULL;
}

gboolean
ds_export_parting_to_file (const DsAlignment *alignment, const char *const names[2],
                           const DsExportOptions *options, const char *path,
                           GCancellable *cancellable, GError **error)
{
  return save (path, ds_export_parting_to_bytes (alignment, names, options, cancellable, error),
               error);
}
