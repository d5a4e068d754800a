/* An export's options. */
#include "ui/panes/panes.h"

struct _DsExportPane
{
  DsPane parent_instance;
  GtkDropDown *format;
  GtkDropDown *extent;
  GtkDropDown *style;
};

G_DEFINE_FINAL_TYPE (DsExportPane, ds_export_pane, DS_TYPE_PANE)

static void
close_popover (GtkWidget *button)
{
  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_ancestor (button, GTK_TYPE_POPOVER)));
}

static void
ds_export_pane_class_init (DsExportPaneClass *class)
{
  ds_pane_class_set_up (class, "panes/export.ui", 0, NULL);
  DS_BIND (class, DsExportPane, format);
  DS_BIND (class, DsExportPane, extent);
  DS_BIND (class, DsExportPane, style);
  DS_BIND_CALLBACK (class, close_popover);
}

static void
ds_export_pane_init (DsExportPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  static const char *const formats[] = { "svg", "pdf", "png", "dot", "html", NULL };
  static const char *const extents[] = { "step", "pair", "all", NULL };
  static const char *const styles[] = { "light", "dark", "print", NULL };
  ds_pane_bind_choice (self, self->format, "export-format", formats);
  ds_pane_bind_choice (self, self->extent, "export-extent", extents);
  ds_pane_bind_choice (self, self->style, "export-style", styles);
}
