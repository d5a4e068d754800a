/* What the files of the window share. */
#pragma once

#include "ui/panes/panes.h"
#include "ui/window/window.h"

struct _DsWindow
{
  AdwWindow parent_instance;
  DsViewModel *model;
  GSimpleActionGroup *actions;
  GtkFileChooserNative *chooser;
  GFile *folder; /* The last that a chooser was in. */
  AdwToast *toast;
  int side_width;

  AdwToastOverlay *toasts;
  AdwWindowTitle *title;
  GtkMenuButton *menu_button;
  GtkMenuButton *engine_button;
  GtkMenuButton *export_button;
  GMenu *targets;
  GtkPaned *outer;
  GtkPaned *left;
  GtkWidget *side;
  GtkStack *side_pages;
  GtkWidget *runs_tab;
  GtkWidget *lesson_tab;
  GtkStack *centre;
  GtkWidget *right;
  DsSearchPane *search;
  DsTextsPane *texts;
  DsPicturePane *picture;
  DsTransportPane *transport;
};

/* actions.c */
void ds_window_add_actions (DsWindow *self);
void ds_window_update_actions (DsWindow *self);

/* files.c */
void ds_window_choose_input (DsWindow *self);
void ds_window_choose_export (DsWindow *self);
void ds_window_choose_trace (DsWindow *self);
void ds_window_save_as (DsWindow *self);
void ds_window_save (DsWindow *self);
void ds_window_confirm (DsWindow *self);
void ds_window_paste (DsWindow *self);
void ds_window_accept_drops (DsWindow *self);
