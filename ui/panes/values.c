/* The DAG's inputs and memory, for the user to change. */
#include "ui/panes/panes.h"

struct _DsValuesPane
{
  DsPane parent_instance;
  GtkLabel *note;
  GtkGrid *grid;
};

G_DEFINE_FINAL_TYPE (DsValuesPane, ds_values_pane, DS_TYPE_PANE)

enum
{
  COLUMN_NAME,
  COLUMN_ENTRY,
  COLUMN_NOTE,
};

static void
on_activated (GtkEditable *entry, DsValuesPane *self)
{
  int row;
  gtk_grid_query_child (self->grid, GTK_WIDGET (entry), NULL, &row, NULL, NULL);
  GtkLabel *name = GTK_LABEL (gtk_grid_get_child_at (self->grid, COLUMN_NAME, row));
  ds_pane_do (self, "set-input", "(ss)", gtk_label_get_text (name), gtk_editable_get_text (entry));
}

static void
add_row (DsValuesPane *self, int row)
{
  GtkWidget *name = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                  PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 14, NULL);
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "hexpand", TRUE, "width-chars", 6, "max-width-chars", 6, NULL);
  GtkWidget *note = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, NULL);
  gtk_widget_add_css_class (note, "dim-label");
  gtk_accessible_update_relation (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_RELATION_LABELLED_BY, name,
                                  NULL, -1);
  g_signal_connect (entry, "activate", G_CALLBACK (on_activated), self);
  gtk_grid_attach (self->grid, name, COLUMN_NAME, row, 1, 1);
  gtk_grid_attach (self->grid, entry, COLUMN_ENTRY, row, 1, 1);
  gtk_grid_attach (self->grid, note, COLUMN_NOTE, row, 1, 1);
}

/* Rows are reused, so that the one being typed in keeps the focus. */
static void
update (DsPane *pane, const DsViewState *state, DsChanges changes)
{
  DsValuesPane *self = DS_VALUES_PANE (pane);
  int n_rows = state->fields->len;
  ds_label_show_text (self->note, state->values_note);
  while (gtk_grid_get_child_at (self->grid, COLUMN_NAME, n_rows))
    gtk_grid_remove_row (self->grid, n_rows);
  for (int row = 0; row < n_rows; row++)
    {
      const DsField *field = &g_array_index (state->fields, DsField, row);
      if (!gtk_grid_get_child_at (self->grid, COLUMN_NAME, row))
        add_row (self, row);
      ds_label_show_text (GTK_LABEL (gtk_grid_get_child_at (self->grid, COLUMN_NAME, row)),
                          field->name);
      ds_label_show_text (GTK_LABEL (gtk_grid_get_child_at (self->grid, COLUMN_NOTE, row)),
                          field->note);
      gtk_editable_set_text (GTK_EDITABLE (gtk_grid_get_child_at (self->grid, COLUMN_ENTRY, row)),
                             field->text);
    }
}

static void
ds_values_pane_class_init (DsValuesPaneClass *class)
{
  ds_pane_class_set_up (class, "panes/values.ui", DS_CHANGED_VALUES, update);
  DS_BIND (class, DsValuesPane, note);
  DS_BIND (class, DsValuesPane, grid);
}

static void
ds_values_pane_init (DsValuesPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
