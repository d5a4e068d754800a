/* The main window. Its actions are "win.NAME", and the model's are "dag.NAME". */
#pragma once

#include <adwaita.h>

#include "ui/model/model.h"

#define DS_TYPE_WINDOW (ds_window_get_type ())
G_DECLARE_FINAL_TYPE (DsWindow, ds_window, DS, WINDOW, AdwWindow)

/* Call it once, before any window. Returns: FALSE if there is no display. */
gboolean ds_ui_init (void);

DsWindow *ds_window_new (DsModel *model);
/* Returns: (transfer none): the DsCanvas. */
GtkWidget *ds_window_get_canvas (DsWindow *self);
