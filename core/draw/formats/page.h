/* An exported page: a caption, one scene or two side by side, and a legend. */
#pragma once

#include "core/draw/export.h"
#include "core/draw/paint/painter.h"
#include "core/draw/stage.h"

/* The pages of one export. They all have one size, and those of a stretch line up. */
typedef struct _DsPages DsPages;

/* @options must outlive it. Blocks while it lays out.
 * Returns: (transfer full): NULL only if it was cancelled. */
DsPages *ds_pages_new (DsTrace *trace, const DsExportOptions *options, GCancellable *cancellable,
                       GError **error);
void ds_pages_free (DsPages *self);

guint ds_pages_get_length (const DsPages *self);
DsRect ds_pages_get_size (const DsPages *self);
/* Returns: (transfer none): the run's title, cleaned. */
const char *ds_pages_get_title (const DsPages *self);
/* Returns: (transfer full): the page's DsScene, one or two. */
GPtrArray *ds_pages_get_scenes (DsPages *self, guint index);
void ds_pages_paint (DsPages *self, guint index, DsInk *ink);

/* Passes the first problem of an export on. @reported starts as FALSE. */
void ds_export_report_problem (const DsExportOptions *options, const DsScene *scene,
                               gboolean *reported);
DsStage *ds_stage_new_for_export (DsTrace *trace, const DsExportOptions *options);
/* Returns: (transfer full): the run's title, target and level. */
char *ds_caption_describe_run (const DsTrace *trace);
/* Returns: (transfer full): the scene's sentence, what it hides and what went wrong. It may be "".
 */
char *ds_caption_describe_scene (const DsScene *scene);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsPages, ds_pages_free)
