/* The pages of one export. They all have one size, and each step stays where it was on the page
 * before. */
#pragma once

#include "core/draw/formats/caption.h"
#include "core/draw/formats/trim.h"
#include "core/draw/stage.h"

typedef struct _DsPages DsPages;

/* @options must outlive them. Blocks while it lays out.
 * Returns: (transfer full): NULL only if it was cancelled. */
DsPages *ds_pages_new (DsTrace *trace, const DsExportOptions *options, GCancellable *cancellable,
                       GError **error);
/* The same for the one page on which two runs part. */
DsPages *ds_pages_new_for_parting (const DsAlignment *alignment, const char *const names[2],
                                   const DsExportOptions *options, GCancellable *cancellable,
                                   GError **error);
void ds_pages_free (DsPages *self);

guint ds_pages_get_length (const DsPages *self);
DsRect ds_pages_get_size (const DsPages *self);
/* Returns: (transfer none): the run's title, cleaned. */
const char *ds_pages_get_title (const DsPages *self);
/* Returns: (transfer none): valid until the next call. */
const DsSheet *ds_pages_get_sheet (DsPages *self, guint index);
void ds_pages_paint (DsPages *self, guint index, DsInk *ink);

/* Passes the first problem of an export on. @reported starts as FALSE. */
void ds_export_report_problem (const DsExportOptions *options, const DsScene *scene,
                               gboolean *reported);
DsStageScope ds_export_get_scope (const DsExportOptions *options);
gboolean ds_export_has_all_steps (const DsExportOptions *options);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsPages, ds_pages_free)
