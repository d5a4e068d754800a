#include "ui/widgets/row-list.h"

/* A list model whose items hold nothing. */
#define DS_TYPE_BLANKS (ds_blanks_get_type ())
G_DECLARE_FINAL_TYPE (DsBlanks, ds_blanks, DS, BLANKS, GObject)

struct _DsBlanks
{
  GObject parent_instance;
  guint length;
};

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return DS_BLANKS (model)->length;
}

static gpointer
get_item (GListModel *model, guint index)
{
  return index < DS_BLANKS (model)->length ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
init_list_model (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (DsBlanks, ds_blanks, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, init_list_model))

static void
ds_blanks_class_init (DsBlanksClass *class)
{
}

static void
ds_blanks_init (DsBlanks *self)
{
}

struct _DsRowList
{
  AdwBin parent_instance;
  const DsRows *rows;
  gpointer data;
  GtkWidget *view;
  DsBlanks *blanks;
  GtkSingleSelection *selection;
  GHashTable *bound; /* GtkListItem */
  gboolean quiet;    /* The selection is changing, and not by the user's hand. */
  guint target;
  guint frames_left;
};

G_DEFINE_FINAL_TYPE (DsRowList, ds_row_list, ADW_TYPE_BIN)

static void
fill (gpointer item, gpointer value, gpointer data)
{
  DsRowList *self = data;
  guint index = gtk_list_item_get_position (item);
  if (index < self->blanks->length)
    self->rows->fill (self->data, gtk_list_item_get_child (item), index);
}

static void
on_setup (DsRowList *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, self->rows->create (self->data));
}

static void
on_bind (DsRowList *self, GtkListItem *item)
{
  g_hash_table_add (self->bound, item);
  fill (item, NULL, self);
}

static void
on_unbind (DsRowList *self, GtkListItem *item)
{
  g_hash_table_remove (self->bound, item);
}

static void
on_activate (DsRowList *self, guint index)
{
  self->rows->choose (self->data, index);
}

static void
on_selected (DsRowList *self)
{
  guint index = gtk_single_selection_get_selected (self->selection);
  if (!self->quiet && index < self->blanks->length)
    on_activate (self, index);
}

void
ds_row_list_set_up (DsRowList *self, const DsRows *rows, gpointer data)
{
  self->rows = rows;
  self->data = data;
  self->blanks = g_object_new (DS_TYPE_BLANKS, NULL);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->blanks));
  gtk_single_selection_set_autoselect (self->selection, FALSE);
  gtk_single_selection_set_can_unselect (self->selection, TRUE);
  g_signal_connect_object (self->selection, "notify::selected", G_CALLBACK (on_selected), self,
                           G_CONNECT_SWAPPED);

  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_signal_connect_object (factory, "setup", G_CALLBACK (on_setup), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "bind", G_CALLBACK (on_bind), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "unbind", G_CALLBACK (on_unbind), self, G_CONNECT_SWAPPED);
  self->view = gtk_list_view_new (GTK_SELECTION_MODEL (self->selection), factory);
  g_signal_connect_swapped (self->view, "activate", G_CALLBACK (on_activate), self);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  rows->name, -1);

  GtkPolicyType sideways = rows->scrolls_sideways ? GTK_POLICY_AUTOMATIC : GTK_POLICY_NEVER;
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view,
                                                   "hscrollbar-policy", sideways, NULL));
}

void
ds_row_list_set_length (DsRowList *self, guint length)
{
  guint old = self->blanks->length;
  guint kept = MIN (old, length);
  self->blanks->length = length;
  self->quiet = TRUE;
  if (old != length)
    g_list_model_items_changed (G_LIST_MODEL (self->blanks), kept, old - kept, length - kept);
  self->quiet = FALSE;
  g_hash_table_foreach (self->bound, fill, self);
}

static gboolean
scroll (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  DsRowList *self = DS_ROW_LIST (widget);
  if (self->target < self->blanks->length && gtk_widget_get_height (self->view) > 0)
    gtk_widget_activate_action (self->view, "list.scroll-to-item", "u", self->target);
  return --self->frames_left > 0;
}

/* The view knows the heights of new rows only after a frame, so it scrolls in more than one. */
void
ds_row_list_scroll_to (DsRowList *self, guint index)
{
  if (self->frames_left == 0)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll, NULL, NULL);
  self->target = index;
  self->frames_left = 3;
}

void
ds_row_list_select (DsRowList *self, guint index)
{
  index = index < self->blanks->length ? index : GTK_INVALID_LIST_POSITION;
  if (index == gtk_single_selection_get_selected (self->selection))
    return;
  self->quiet = TRUE;
  gtk_single_selection_set_selected (self->selection, index);
  self->quiet = FALSE;
  ds_row_list_scroll_to (self, index);
}

static void
finalize (GObject *object)
{
  g_hash_table_unref (DS_ROW_LIST (object)->bound);
  G_OBJECT_CLASS (ds_row_list_parent_class)->finalize (object);
}

static void
ds_row_list_class_init (DsRowListClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "rowlist");
}

static void
ds_row_list_init (DsRowList *self)
{
  self->bound = g_hash_table_new (NULL, NULL);
  gtk_widget_set_vexpand (GTK_WIDGET (self), TRUE);
}
