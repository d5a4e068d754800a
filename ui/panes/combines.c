/* The catalogue. A row opens its example, and its box switches the combine. */
#include "ui/panes/panes.h"

#include "ui/widgets/row-list.h"
#include "ui/widgets/row.h"

struct _DsCombinesPane
{
  DsPane parent_instance;
  GtkEditable *filter;
  DsRowList *list;
  gboolean can_switch;
};

G_DEFINE_FINAL_TYPE (DsCombinesPane, ds_combines_pane, DS_TYPE_PANE)

static const DsEntry *
get_entry (gpointer self, guint index)
{
  return ds_pane_get_state (self)->combines->pdata[index];
}

static void
on_toggled (GObject *box, gpointer self)
{
  const char *name = g_object_get_data (box, "combine");
  if (name)
    ds_pane_do (self, "toggle-combine", "s", name);
}

static GtkWidget *
create (gpointer data)
{
  GtkWidget *row = ds_row_new (NULL);
  GtkWidget *box = g_object_new (GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_START, "tooltip-text",
                                 "Use this combine", NULL);
  g_signal_connect (box, "toggled", G_CALLBACK (on_toggled), data);
  ds_row_prepend (DS_ROW (row), box);
  g_object_set_data (G_OBJECT (row), "box", box);
  return row;
}

static void
fill (gpointer data, GtkWidget *row, guint index)
{
  const DsEntry *entry = get_entry (data, index);
  gboolean starts_family =
      index == 0 || !g_str_equal (get_entry (data, index - 1)->family, entry->family);
  ds_row_fill (DS_ROW (row), &(DsRowContent){ .group = starts_family ? entry->family : NULL,
                                              .title = entry->combine.name,
                                              .subtitle = entry->combine.summary });
  GObject *box = g_object_get_data (G_OBJECT (row), "box");
  g_object_set_data (box, "combine", NULL);
  g_object_set (box, "active", entry->enabled, "sensitive", DS_COMBINES_PANE (data)->can_switch,
                NULL);
  g_object_set_data (box, "combine", (gpointer) entry->combine.name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (box), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  entry->combine.name, -1);
}

static void
choose (gpointer data, guint index)
{
  ds_pane_do (data, "show-example", "s", get_entry (data, index)->combine.name);
}

static void
update (DsPane *pane, const DsViewState *state, DsChanges changes)
{
  DsCombinesPane *self = DS_COMBINES_PANE (pane);
  GActionGroup *actions = ds_view_model_get_actions (ds_pane_get_model (self));
  gboolean can_switch = g_action_group_get_action_enabled (actions, "toggle-combine");
  if (!(changes & DS_CHANGED_COMBINES) && can_switch == self->can_switch)
    return;
  self->can_switch = can_switch;
  ds_row_list_set_length (self->list, state->combines->len);
  if (state->origin != DS_ORIGIN_EXAMPLE)
    ds_row_list_select (self->list, DS_NOWHERE);
}

static void
ds_combines_pane_class_init (DsCombinesPaneClass *class)
{
  ds_pane_class_set_up (class, "panes/combines.ui",
                        DS_CHANGED_COMBINES | DS_CHANGED_PROGRESS | DS_CHANGED_LESSON, update);
  DS_BIND (class, DsCombinesPane, filter);
  DS_BIND (class, DsCombinesPane, list);
}

static void
ds_combines_pane_init (DsCombinesPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  static const DsRows rows = { "Combines", create, fill, choose };
  ds_row_list_set_up (self->list, &rows, self);
  ds_pane_bind_text (self, self->filter, "filter-combines");
}
