/* What the files of the window share. */
#pragma once

#include "ui/widgets/pane.h"
#include "ui/window/window.h"

struct _DsWindow
{
  AdwWindow parent_instance;
  DsModel *model;
  GSimpleActionGroup *actions;
  GtkFileChooserNative *chooser;
  GFile *folder; /* The last that a chooser was in. */
  AdwToast *toast;
};

/* actions.c */
void ds_window_add_actions (DsWindow *self);

/* files.c */
void ds_window_choose_input (DsWindow *self);
void ds_window_choose_rival (DsWindow *self);
void ds_window_choose_export (DsWindow *self);
void ds_window_choose_answers (DsWindow *self);
void ds_window_choose_trace (DsWindow *self);
void ds_window_save_as (DsWindow *self);
void ds_window_save (DsWindow *self);
void ds_window_confirm_discarding (DsWindow *self);
void ds_window_confirm_overwriting (DsWindow *self);
void ds_window_paste (DsWindow *self);
void ds_window_accept_drops (DsWindow *self);
