#include "ui/widgets/list-view.h"

#include "ui/model/rows.h"
#include "ui/widgets/pane.h"

/* The view knows the heights of new rows only after a frame, so it scrolls in more than one. */
#define SCROLLING_FRAMES 3

struct _DsListView
{
  AdwBin parent_instance;
  DsRows *rows;
  char *template;
  gboolean selects;
  char *label;

  GtkWidget *view;
  GtkSingleSelection *selection; /* Or NULL. */
  guint length;                  /* Of @rows, once the selection has seen it. */
  guint target;
  guint frames_left;
};

G_DEFINE_FINAL_TYPE (DsListView, ds_list_view, ADW_TYPE_BIN)

static void
follow_link (gpointer widget, const DsRow *row)
{
  if (row && row->action)
    ds_widget_do (widget, row->action, row->parameter);
}

static void
on_clicked (GtkWidget *button, GtkListItem *item)
{
  follow_link (button, gtk_list_item_get_item (item));
}

static void
on_toggled (GtkCheckButton *box, GtkListItem *item)
{
  DsRow *row = gtk_list_item_get_item (item);
  if (!row || row->is_on == gtk_check_button_get_active (box))
    return;
  g_object_set (row, "is-on", !row->is_on, NULL);
  ds_widget_do (box, "toggle-combine", row->parameter);
}

static void
on_entered (GtkEditable *entry, GtkListItem *item)
{
  const DsRow *row = gtk_list_item_get_item (item);
  ds_widget_do (entry, "set-input",
                g_variant_new ("(ss)", row->title, gtk_editable_get_text (entry)));
}

static gboolean
on_query_tooltip (GtkLabel *label, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, gtk_label_get_text (label));
  return pango_layout_is_ellipsized (gtk_label_get_layout (label));
}

static void
on_activate (DsListView *self, guint index)
{
  g_autoptr (DsRow) row = g_list_model_get_item (G_LIST_MODEL (self->rows), index);
  if (row && row->is_link)
    follow_link (self, row);
}

static gboolean
scroll (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  DsListView *self = DS_LIST_VIEW (widget);
  if (self->target < self->rows->length && gtk_widget_get_height (self->view) > 0)
    gtk_widget_activate_action (self->view, "list.scroll-to-item", "u", self->target);
  return --self->frames_left > 0;
}

static void
scroll_to (DsListView *self, guint index)
{
  if (index == DS_NOWHERE)
    return;
  if (self->frames_left == 0)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll, NULL, NULL);
  self->target = index;
  self->frames_left = SCROLLING_FRAMES;
}

static void
on_notable (DsListView *self)
{
  scroll_to (self, self->rows->notable);
}

static void
on_current (DsListView *self)
{
  guint current = self->rows->current < self->rows->length ? self->rows->current : DS_NOWHERE;
  self->length = self->rows->length;
  if (current == gtk_single_selection_get_selected (self->selection))
    return;
  gtk_single_selection_set_selected (self->selection, current);
  scroll_to (self, current);
}

/* The selection also moves when the model moves it, or takes rows away. */
static void
on_selected (DsListView *self)
{
  guint index = gtk_single_selection_get_selected (self->selection);
  if (index != self->rows->current && self->length == self->rows->length)
    on_activate (self, index);
}

static GtkSelectionModel *
make_selection (DsListView *self)
{
  GListModel *rows = G_LIST_MODEL (g_object_ref (self->rows));
  if (!self->selects)
    return GTK_SELECTION_MODEL (gtk_no_selection_new (rows));
  self->selection = gtk_single_selection_new (rows);
  g_object_set (self->selection, "autoselect", FALSE, "can-unselect", TRUE, NULL);
  on_current (self);
  g_signal_connect_object (self->selection, "notify::selected", G_CALLBACK (on_selected), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (rows, "notify::current", G_CALLBACK (on_current), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (rows, "notify::length", G_CALLBACK (on_current), self,
                           G_CONNECT_SWAPPED);
  return GTK_SELECTION_MODEL (self->selection);
}

static GtkListItemFactory *
make_factory (const char *template)
{
  g_autoptr (GtkBuilderScope) scope = gtk_builder_cscope_new ();
  gtk_builder_cscope_add_callback (scope, on_clicked);
  gtk_builder_cscope_add_callback (scope, on_toggled);
  gtk_builder_cscope_add_callback (scope, on_entered);
  gtk_builder_cscope_add_callback (scope, on_query_tooltip);
  g_autofree char *path = g_strdup_printf (DS_UI_PREFIX "rows/%s.ui", template);
  return gtk_builder_list_item_factory_new_from_resource (scope, path);
}

/* A list that is to fill its room scrolls. Any other is as tall as its rows. */
static void
map (GtkWidget *widget)
{
  DsListView *self = DS_LIST_VIEW (widget);
  GTK_WIDGET_CLASS (ds_list_view_parent_class)->map (widget);
  if (self->view)
    return;
  self->view = gtk_list_view_new (make_selection (self), make_factory (self->template));
  gtk_list_view_set_single_click_activate (GTK_LIST_VIEW (self->view), !self->selects);
  gtk_widget_add_css_class (self->view, self->template);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  self->label, -1);
  g_signal_connect_swapped (self->view, "activate", G_CALLBACK (on_activate), self);
  g_signal_connect_object (self->rows, "notify::notable", G_CALLBACK (on_notable), self,
                           G_CONNECT_SWAPPED);
  GtkPolicyType sideways =
      g_str_equal (self->template, "line") ? GTK_POLICY_AUTOMATIC : GTK_POLICY_NEVER;
  adw_bin_set_child (ADW_BIN (self), gtk_widget_get_vexpand (widget) ? g_object_new (
                                         GTK_TYPE_SCROLLED_WINDOW, "child", self->view,
                                         "hscrollbar-policy", sideways, NULL)
                                                                     : self->view);
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsListView, rows),
  DS_PROPERTY (DsListView, template),
  DS_PROPERTY (DsListView, selects),
  DS_PROPERTY (DsListView, label),
  { 0 },
};

static void
finalize (GObject *self)
{
  ds_properties_clear (self, properties);
  G_OBJECT_CLASS (ds_list_view_parent_class)->finalize (self);
}

static void
ds_list_view_class_init (DsListViewClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
  GTK_WIDGET_CLASS (class)->map = map;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "rows");
  ds_properties_install (class, properties);
}

static void
ds_list_view_init (DsListView *self)
{
  gtk_widget_set_vexpand (GTK_WIDGET (self), TRUE);
}
