#include "ui/model/rows.h"

/* A node may have thousands of operands. */
#define MAX_TEXT_LENGTH 1500

G_DEFINE_FINAL_TYPE (DsRow, ds_row, G_TYPE_OBJECT)

static const DsProperty row_properties[] = {
  DS_PROPERTY (DsRow, style),   DS_PROPERTY (DsRow, group),         DS_PROPERTY (DsRow, icon),
  DS_PROPERTY (DsRow, number),  DS_PROPERTY (DsRow, title),         DS_PROPERTY (DsRow, badge),
  DS_PROPERTY (DsRow, text),    DS_PROPERTY (DsRow, code),          DS_PROPERTY (DsRow, button),
  DS_PROPERTY (DsRow, is_link), DS_PROPERTY (DsRow, has_switch),    DS_PROPERTY (DsRow, can_switch),
  DS_PROPERTY (DsRow, is_on),   DS_PROPERTY (DsRow, is_selectable), { 0 },
};

static void
finalize_row (GObject *object)
{
  DsRow *self = DS_ROW (object);
  if (self->list)
    g_hash_table_remove (self->list->in_use, GUINT_TO_POINTER (self->index));
  g_clear_object (&self->list);
  g_clear_pointer (&self->parameter, g_variant_unref);
  ds_properties_clear (self, row_properties);
  G_OBJECT_CLASS (ds_row_parent_class)->finalize (object);
}

static void
ds_row_class_init (DsRowClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize_row;
  ds_properties_install (class, row_properties);
}

static void
ds_row_init (DsRow *self)
{
}

DsRow *
ds_row_new (const char *style, const char *title, const char *text)
{
  DsRow *self = g_object_new (ds_row_get_type (), NULL);
  self->style = g_strdup (style);
  self->is_selectable = TRUE;
  self->title = g_strdup (title);
  self->text = text && strlen (text) > MAX_TEXT_LENGTH
                   ? g_strdup_printf ("%.*s…", MAX_TEXT_LENGTH, text)
                   : g_strdup (text);
  return self;
}

GPtrArray *
ds_row_array_new (void)
{
  return g_ptr_array_new_with_free_func (g_object_unref);
}

DsRow *
ds_row_add (GPtrArray *array, const char *style, const char *title, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  DsRow *row = ds_row_new (style, title, text);
  g_ptr_array_add (array, row);
  return row;
}

void
ds_row_link (DsRow *self, const char *button, const char *action, GVariant *parameter)
{
  self->button = g_strdup (button);
  self->is_link = !button;
  self->is_selectable = !self->is_link;
  if (self->is_link)
    DS_REPLACE (self->style, g_strconcat ("is-link ", self->style, NULL), g_free);
  self->action = action;
  self->parameter = parameter ? g_variant_ref_sink (parameter) : NULL;
}

static void
refill (DsRow *self)
{
  g_autoptr (DsRow) fresh = self->list->make (self->list->data, self->index);
  self->action = fresh->action;
  DS_REPLACE (self->parameter, fresh->parameter ? g_variant_ref (fresh->parameter) : NULL,
              g_variant_unref);
  for (const DsProperty *property = row_properties; property->name; property++)
    {
      g_auto (GValue) value = G_VALUE_INIT;
      g_object_get_property (G_OBJECT (fresh), property->name, &value);
      g_object_set_property (G_OBJECT (self), property->name, &value);
    }
}

static GType
get_item_type (GListModel *model)
{
  return ds_row_get_type ();
}

static guint
get_n_items (GListModel *model)
{
  return DS_ROWS (model)->length;
}

static gpointer
get_item (GListModel *model, guint index)
{
  DsRows *self = DS_ROWS (model);
  if (index >= self->length)
    return NULL;
  DsRow *row = g_hash_table_lookup (self->in_use, GUINT_TO_POINTER (index));
  if (row)
    return g_object_ref (row);
  row = g_object_new (ds_row_get_type (), NULL);
  row->list = g_object_ref (self);
  row->index = index;
  g_hash_table_insert (self->in_use, GUINT_TO_POINTER (index), row);
  refill (row);
  return row;
}

static void
init_list_model (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (DsRows, ds_rows, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, init_list_model))

static void
finalize_rows (GObject *object)
{
  g_hash_table_unref (DS_ROWS (object)->in_use);
  g_clear_pointer (&DS_ROWS (object)->array, g_ptr_array_unref);
  G_OBJECT_CLASS (ds_rows_parent_class)->finalize (object);
}

static void
ds_rows_class_init (DsRowsClass *class)
{
  static const DsProperty properties[] = {
    DS_PROPERTY (DsRows, length),
    DS_PROPERTY (DsRows, current),
    DS_PROPERTY (DsRows, notable),
    { 0 },
  };
  G_OBJECT_CLASS (class)->finalize = finalize_rows;
  ds_properties_install (class, properties);
}

static void
ds_rows_init (DsRows *self)
{
  self->current = self->notable = DS_NOWHERE;
  self->in_use = g_hash_table_new (NULL, NULL);
}

DsRows *
ds_rows_new (void)
{
  return g_object_new (ds_rows_get_type (), NULL);
}

void
ds_rows_make (DsRows *self, guint length, DsRow *(*make) (gpointer data, guint index),
              gpointer data)
{
  guint old = self->length;
  guint kept = MIN (old, length);
  self->make = make;
  self->data = data;
  self->length = length;
  g_autoptr (GList) rows = g_hash_table_get_values (self->in_use);
  for (GList *link = rows; link; link = link->next)
    if (DS_ROW (link->data)->index < length)
      refill (link->data);
  if (old == length)
    return;
  g_list_model_items_changed (G_LIST_MODEL (self), kept, old - kept, length - kept);
  g_object_notify (G_OBJECT (self), "length");
}

static DsRow *
get_from_array (gpointer array, guint index)
{
  return g_object_ref (g_ptr_array_index ((GPtrArray *) array, index));
}

void
ds_rows_take (DsRows *self, GPtrArray *array)
{
  DS_REPLACE (self->array, array, g_ptr_array_unref);
  ds_rows_make (self, array ? array->len : 0, get_from_array, array);
}
