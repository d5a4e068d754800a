/* The writers of each format. Each returns (transfer full) a file's contents, or NULL with @error
 * set. */
#pragma once

#include "core/draw/formats/page.h"

GBytes *ds_write_svg (DsPages *pages, guint index);
GBytes *ds_write_png (DsPages *pages, guint index, GError **error);
/* Writes all the pages. */
GBytes *ds_write_pdf (DsPages *pages, GCancellable *cancellable, GError **error);
GBytes *ds_write_dot (DsPages *pages, guint index, const DsExportOptions *options, GError **error);
GBytes *ds_write_html (DsTrace *trace, const DsExportOptions *options, GCancellable *cancellable,
                       GError **error);
