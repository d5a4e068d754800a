/* The parts of the window. Each has a template of the same name. */
#pragma once

#include "ui/widgets/pane.h"

G_DECLARE_FINAL_TYPE (DsBreakpointsPane, ds_breakpoints_pane, DS, BREAKPOINTS_PANE, DsPane)
G_DECLARE_FINAL_TYPE (DsCombinesPane, ds_combines_pane, DS, COMBINES_PANE, DsPane)
G_DECLARE_FINAL_TYPE (DsDetailsPane, ds_details_pane, DS, DETAILS_PANE, DsPane)
G_DECLARE_FINAL_TYPE (DsExportPane, ds_export_pane, DS, EXPORT_PANE, DsPane)
G_DECLARE_FINAL_TYPE (DsLessonPane, ds_lesson_pane, DS, LESSON_PANE, DsPane)
G_DECLARE_FINAL_TYPE (DsListingPane, ds_listing_pane, DS, LISTING_PANE, DsPane)
G_DECLARE_FINAL_TYPE (DsNoticesPane, ds_notices_pane, DS, NOTICES_PANE, DsPane)
G_DECLARE_FINAL_TYPE (DsPicturePane, ds_picture_pane, DS, PICTURE_PANE, DsPane)
G_DECLARE_FINAL_TYPE (DsProgressPane, ds_progress_pane, DS, PROGRESS_PANE, DsPane)
G_DECLARE_FINAL_TYPE (DsRunsPane, ds_runs_pane, DS, RUNS_PANE, DsPane)
G_DECLARE_FINAL_TYPE (DsSearchPane, ds_search_pane, DS, SEARCH_PANE, DsPane)
G_DECLARE_FINAL_TYPE (DsStepsPane, ds_steps_pane, DS, STEPS_PANE, DsPane)
G_DECLARE_FINAL_TYPE (DsTextsPane, ds_texts_pane, DS, TEXTS_PANE, DsPane)
G_DECLARE_FINAL_TYPE (DsTransportPane, ds_transport_pane, DS, TRANSPORT_PANE, DsPane)
G_DECLARE_FINAL_TYPE (DsValuesPane, ds_values_pane, DS, VALUES_PANE, DsPane)
G_DECLARE_FINAL_TYPE (DsWelcomePane, ds_welcome_pane, DS, WELCOME_PANE, DsPane)

/* Returns: (transfer none): the DsCanvas. */
GtkWidget *ds_picture_pane_get_canvas (DsPicturePane *self);
void ds_transport_pane_show_breakpoints (DsTransportPane *self);
void ds_search_pane_focus (DsSearchPane *self);
void ds_texts_pane_focus (DsTextsPane *self);
