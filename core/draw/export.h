/* Pictures of a trace as files or bytes. These block, and any thread may call them. */
#pragma once

#include <cairo.h>
#include <gio/gio.h>

#include "core/draw/view.h"
#include "core/trace/compare.h"

typedef enum
{
  DS_FORMAT_SVG,
  DS_FORMAT_PDF,
  DS_FORMAT_PNG,
  DS_FORMAT_DOT,
  DS_FORMAT_HTML, /* Always steps through the whole run, and opens at the position. */
} DsFormat;

typedef enum
{
  DS_EXTENT_STEP, /* One position, in one beat. */
  DS_EXTENT_PAIR, /* One step: before and after, side by side. */
  DS_EXTENT_ALL,  /* Every position, in one beat. */
  DS_EXTENT_ALL_PAIRS,
} DsExtent;

typedef struct
{
  DsFormat format;
  DsExtent extent;
  guint position; /* At most the number of steps. */
  DsBeat beat;
  DsStyle style;
  gboolean bare;  /* Leave out the caption and the legend. */
  gboolean focus; /* Show just the step's neighbourhood, even in a small DAG. */
  gboolean whole; /* Show every node, with nothing folded. */
  gboolean slide; /* A 16:9 page, with as much as can be read from afar. Not for DOT or HTML. */
  DsDirection direction;
  const char *source;       /* Or NULL: the text from which a slide quotes the step's line. */
  const char *source_name;  /* Its file. */
  const DsOverlay *overlay; /* Or NULL. */
  /* Or NULL. It is told if a layout is a rough one, as the caption is. */
  void (*on_problem) (const char *problem, gpointer data);
  gpointer problem_data;
} DsExportOptions;

#define DS_EXPORT_OPTIONS_INIT ((DsExportOptions){ .beat = DS_BEAT_RESULT })

/* Picks the format by the extension of @path. */
gboolean ds_format_from_path (const char *path, DsFormat *format, GError **error);
const char *ds_format_get_mime_type (DsFormat format);

/* All steps need a format with pages: PDF or HTML.
 * Returns: (transfer full): the file's contents, or NULL with @error set. */
GBytes *ds_export_to_bytes (DsTrace *trace, const DsExportOptions *options,
                            GCancellable *cancellable, GError **error);
/* Writes atomically. All steps in a format without pages give one file for each position:
 * "a.svg" gives "a-00.svg", "a-01.svg" and so on. */
gboolean ds_export_to_file (DsTrace *trace, const DsExportOptions *options, const char *path,
                            GCancellable *cancellable, GError **error);

/* Paints the first page at the origin of @cr, one pixel to a unit. The format is passed over. */
gboolean ds_export_paint (DsTrace *trace, const DsExportOptions *options, cairo_t *cr,
                          GCancellable *cancellable, GError **error);

/* As the two that write, for where two runs part: side by side, the step that each takes from the
 * last state that they share, in the beat of @options. @names label the sides. The extent and the
 * position are passed over, and HTML is refused. */
GBytes *ds_export_parting_to_bytes (const DsAlignment *alignment, const char *const names[2],
                                    const DsExportOptions *options, GCancellable *cancellable,
                                    GError **error);
gboolean ds_export_parting_to_file (const DsAlignment *alignment, const char *const names[2],
                                    const DsExportOptions *options, const char *path,
                                    GCancellable *cancellable, GError **error);
