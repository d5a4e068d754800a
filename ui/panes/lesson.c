/* Scrolls a lesson's page to its top, and to its marking. */
#include "ui/widgets/pane.h"

static void
go_to_top (GtkAdjustment *scroll)
{
  gtk_adjustment_set_value (scroll, 0);
}

/* The marking comes last on the page, and its height is known only once it is laid out. */
static void
on_scroll_changed (GtkAdjustment *scroll, GtkWidget *marking)
{
  if (gtk_widget_get_visible (marking))
    gtk_adjustment_set_value (scroll, gtk_adjustment_get_upper (scroll));
}

void
ds_lesson_pane_set_up (DsPane *self, DsModel *model)
{
  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment (ds_widget_find (self, "page"));
  g_signal_connect_object (model->tutor, "notify::play", G_CALLBACK (go_to_top), scroll,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (scroll, "changed", G_CALLBACK (on_scroll_changed),
                           ds_widget_find (self, "marking"), 0);
}
