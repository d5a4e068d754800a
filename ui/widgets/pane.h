/* A part of the window, made from the object "pane" in the template ui/panes/TEMPLATE.ui. Its
 * properties are "model" and "template".
 *
 * A template binds to the model's parts by their names. Where a boolean is wanted, a string, an
 * object or a pointer stands for whether it holds anything; a string of words may be a list. */
#pragma once

#include <adwaita.h>

#include "core/base/resource.h"
#include "ui/model/model.h"

#define DS_UI_PREFIX DS_RESOURCE_PREFIX "ui/"

G_DECLARE_FINAL_TYPE (DsPane, ds_pane, DS, PANE, AdwBin)

/* Returns: (transfer none) (nullable): the first widget in @root that has @id in its template. */
gpointer ds_widget_find (gpointer root, const char *id);
/* Activates one of the model's actions. @parameter may be floating, or NULL. */
void ds_widget_do (gpointer widget, const char *action, GVariant *parameter);

/* For the panes that need more than bindings. Each has a file beside its template. */
void ds_flow_pane_set_up (DsPane *self, DsModel *model);
void ds_frame_pane_set_up (DsPane *self, DsModel *model);
void ds_lesson_pane_set_up (DsPane *self, DsModel *model);
void ds_picture_pane_set_up (DsPane *self, DsModel *model);
void ds_welcome_pane_set_up (DsPane *self, DsModel *model);
