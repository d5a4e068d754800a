/* The notices above the picture. Unlike a GtkListView, a GtkListBox grows when a row wraps. */
#include "ui/model/rows.h"
#include "ui/widgets/pane.h"

static void
follow_link (GtkWidget *button, const DsRow *row)
{
  ds_widget_do (button, row->action, row->parameter);
}

static void
dismiss (GtkWidget *button, const DsRow *row)
{
  ds_widget_do (button, "dismiss", g_variant_new_uint32 (row->index));
}

static GtkWidget *
make_bar (gpointer row, gpointer unused)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new ();
  gtk_builder_cscope_add_callback (gtk_builder_get_scope (builder), follow_link);
  gtk_builder_cscope_add_callback (gtk_builder_get_scope (builder), dismiss);
  gtk_builder_set_current_object (builder, row);
  gtk_builder_expose_object (builder, "row", row);
  gtk_builder_add_from_resource (builder, DS_UI_PREFIX "rows/notice.ui", NULL);
  GObject *bar = gtk_builder_get_object (builder, "bar");
  g_object_set_data_full (bar, "row", g_object_ref (row), g_object_unref);
  return GTK_WIDGET (g_object_ref (bar));
}

void
ds_frame_pane_set_up (DsPane *self, DsModel *model)
{
  g_autoptr (GListModel) rows = NULL;
  g_object_get (model->notices, "rows", &rows, NULL);
  gtk_list_box_bind_model (ds_widget_find (self, "notice_list"), rows, make_bar, NULL, NULL);
}
