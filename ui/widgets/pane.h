/* A part of the window that shows a part of the view-model. A pane that is out of sight does no
 * work, and catches up when it is mapped. */
#pragma once

#include <adwaita.h>

#include "core/base/resource.h"
#include "ui/model/view-model.h"

#define DS_UI_PREFIX DS_RESOURCE_PREFIX "ui/"

#define DS_TYPE_PANE (ds_pane_get_type ())
G_DECLARE_DERIVABLE_TYPE (DsPane, ds_pane, DS, PANE, GtkBox)

struct _DsPaneClass
{
  GtkBoxClass parent_class;
  DsChanges watched;
  void (*update) (DsPane *self, const DsViewState *state, DsChanges changes);
};

/* @template is a path below ui/. */
void ds_pane_class_set_up (gpointer class, const char *template, DsChanges watched,
                           void (*update) (DsPane *, const DsViewState *, DsChanges));
#define DS_BIND(class, Type, member)                                                               \
  gtk_widget_class_bind_template_child (GTK_WIDGET_CLASS (class), Type, member)
#define DS_BIND_CALLBACK(class, callback)                                                          \
  gtk_widget_class_bind_template_callback (GTK_WIDGET_CLASS (class), callback)

/* Gives @model to all the panes in @root, which must keep it alive. */
void ds_panes_use_model (GtkRoot *root, DsViewModel *model);

/* These hold once the pane has been mapped. */
DsViewModel *ds_pane_get_model (gpointer self);
const DsViewState *ds_pane_get_state (gpointer self);
/* ds_view_model_do(), for what the user did: it ignores the signals that an update causes. */
void ds_pane_do (gpointer self, const char *action, const char *format, ...);

/* Keeps @drop_down and the choice @action in step. @choices names its rows, and ends with NULL. */
void ds_pane_bind_choice (gpointer self, GtkDropDown *drop_down, const char *action,
                          const char *const *choices);
/* The same for an entry's text. */
void ds_pane_bind_text (gpointer self, GtkEditable *entry, const char *action);

/* Makes @style, which may be NULL, the only one of its kind on @widget. */
void ds_widget_set_style (gpointer widget, const char *style);
/* Sets @label's text, and hides it if there is none. */
void ds_label_show_text (GtkLabel *label, const char *text);
