/* The DAG as text, with the step as a diff. */
#include "ui/panes/panes.h"

#include "ui/widgets/row-list.h"

struct _DsListingPane
{
  DsPane parent_instance;
  GtkSpinButton *compared;
  DsRowList *list;
};

G_DEFINE_FINAL_TYPE (DsListingPane, ds_listing_pane, DS_TYPE_PANE)

#define MAX_LINE_LENGTH 400

static GtkWidget *
create (gpointer data)
{
  return g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, NULL);
}

static void
fill (gpointer data, GtkWidget *row, guint index)
{
  const DsListingLine *line =
      &g_array_index (ds_pane_get_state (data)->listing, DsListingLine, index);
  g_autofree char *text = g_strdup_printf ("%c %.*s", line->sign, MAX_LINE_LENGTH, line->text);
  ds_label_show_text (GTK_LABEL (row), text);
  ds_widget_set_style (row, line->sign == '+' ? "added" : line->sign == '-' ? "removed" : NULL);
}

static void
choose (gpointer data, guint index)
{
  ds_pane_do (data, "select", "u",
              g_array_index (ds_pane_get_state (data)->listing, DsListingLine, index).node);
}

static void
on_compared_changed (DsListingPane *self)
{
  ds_pane_do (self, "compare-with", "u", gtk_spin_button_get_value_as_int (self->compared));
}

static void
update (DsPane *pane, const DsViewState *state, DsChanges changes)
{
  DsListingPane *self = DS_LISTING_PANE (pane);
  guint selected = DS_NOWHERE;
  guint first_change = DS_NOWHERE;
  for (guint i = 0; i < state->listing->len; i++)
    {
      const DsListingLine *line = &g_array_index (state->listing, DsListingLine, i);
      if (line->node == state->selected)
        selected = i;
      if (line->sign != ' ')
        first_change = MIN (first_change, i);
    }
  if (changes & DS_CHANGED_LISTING)
    {
      ds_row_list_set_length (self->list, state->listing->len);
      ds_row_list_scroll_to (self->list, first_change);
    }
  ds_row_list_select (self->list, selected);

  gtk_widget_set_sensitive (GTK_WIDGET (self->compared), state->compared != DS_NOWHERE);
  gtk_spin_button_set_range (self->compared, 0, state->limit);
  gtk_spin_button_set_value (self->compared, state->compared != DS_NOWHERE
                                                 ? state->compared
                                                 : MAX (state->position, 1) - 1);
}

static void
ds_listing_pane_class_init (DsListingPaneClass *class)
{
  ds_pane_class_set_up (class, "panes/listing.ui", DS_CHANGED_LISTING | DS_CHANGED_SELECTION,
                        update);
  DS_BIND (class, DsListingPane, compared);
  DS_BIND (class, DsListingPane, list);
  DS_BIND_CALLBACK (class, on_compared_changed);
}

static void
ds_listing_pane_init (DsListingPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  static const DsRows rows = { "The DAG as text", create, fill, choose, TRUE };
  ds_row_list_set_up (self->list, &rows, self);
}
