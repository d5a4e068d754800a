/* Makes the parts, and turns their tables into actions. */
#include "ui/model/editor.h"
#include "ui/model/opener.h"

G_DEFINE_ABSTRACT_TYPE (DsPart, ds_part, G_TYPE_OBJECT)
G_DEFINE_FINAL_TYPE (DsModel, ds_model, G_TYPE_OBJECT)

static const DsPartInfo *
get_info (gpointer part)
{
  return ((DsPartClass *) G_OBJECT_GET_CLASS (part))->info;
}

static void
finalize_part (GObject *self)
{
  if (get_info (self)->clear)
    ((GDestroyNotify) get_info (self)->clear) (self);
  ds_properties_clear (self, get_info (self)->properties);
  G_OBJECT_CLASS (ds_part_parent_class)->finalize (self);
}

static void
ds_part_class_init (DsPartClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize_part;
}

static void
ds_part_init (DsPart *self)
{
}

void
ds_part_say (gpointer self, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_signal_emit_by_name (((DsPart *) self)->model, "message", valid);
}

static GVariant *
get_state (DsPart *part, const DsAction *row)
{
  g_auto (GValue) value = G_VALUE_INIT;
  g_object_get_property (G_OBJECT (part), row->property, &value);
  if (G_VALUE_HOLDS_BOOLEAN (&value))
    return g_variant_new_boolean (g_value_get_boolean (&value));
  return g_variant_new_string (g_value_get_string (&value) ? g_value_get_string (&value) : "");
}

static void
update_action (DsPart *part, const DsAction *row)
{
  GSimpleAction *action =
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (part->model->actions), row->name));
  if (row->enabled)
    g_simple_action_set_enabled (action, ((gboolean (*) (gpointer)) row->enabled) (part));
  if (row->needs)
    {
      gboolean holds;
      g_object_get (part, row->needs, &holds, NULL);
      g_simple_action_set_enabled (action, holds);
    }
  if (row->property)
    g_simple_action_set_state (action, get_state (part, row));
}

static void
update_actions (DsPart *any)
{
  GHashTableIter parts;
  g_hash_table_iter_init (&parts, any->model->parts);
  for (gpointer part; g_hash_table_iter_next (&parts, NULL, &part);)
    for (const DsAction *row = get_info (part)->actions; row && row->name; row++)
      update_action (part, row);
}

static void
run (GAction *action, GVariant *parameter)
{
  const DsAction *row = g_object_get_data (G_OBJECT (action), "row");
  DsPart *part = g_object_get_data (G_OBJECT (action), "part");
  if (row->run)
    ((GFunc) row->run) (part, parameter);
  else if (row->text_page)
    ds_model_do (part->model, "text-page", "s", row->text_page);
  else if (row->parameter)
    g_object_set (part, row->property, g_variant_get_string (parameter, NULL), NULL);
  else
    g_object_set (part, row->property, g_variant_get_boolean (parameter), NULL);
}

void
ds_model_release (DsModel *self, gboolean proceed)
{
  GAction *action = g_steal_pointer (&self->held);
  g_autoptr (GVariant) parameter = g_steal_pointer (&self->held_parameter);
  if (action && proceed)
    run (action, parameter);
}

static void
activate (GAction *action, GVariant *parameter, DsModel *self)
{
  const DsAction *row = g_object_get_data (G_OBJECT (action), "row");
  if (!row->discards_edits || !self->editor->file->modified)
    {
      run (action, parameter);
      return;
    }
  self->held = action;
  DS_REPLACE (self->held_parameter, parameter ? g_variant_ref (parameter) : NULL, g_variant_unref);
  g_signal_emit_by_name (self, "confirm");
}

static void
add_action (DsPart *part, const DsAction *row)
{
  const GVariantType *type = row->parameter ? G_VARIANT_TYPE (row->parameter) : NULL;
  g_autoptr (GSimpleAction) action =
      g_simple_action_new_stateful (row->name, type, row->property ? get_state (part, row) : NULL);
  g_signal_connect (action, row->property ? "change-state" : "activate", G_CALLBACK (activate),
                    part->model);
  g_object_set_data (G_OBJECT (action), "row", (gpointer) row);
  g_object_set_data (G_OBJECT (action), "part", part);
  g_action_map_add_action (G_ACTION_MAP (part->model->actions), G_ACTION (action));
}

static gpointer
add_part (DsModel *self, const char *name, GType type)
{
  DsPart *part = g_object_new (type, NULL);
  part->model = self;
  part->session = self->session ? self->session : (DsSession *) part;
  g_hash_table_insert (self->parts, (gpointer) name, part);
  for (const DsAction *row = get_info (part)->actions; row && row->name; row++)
    add_action (part, row);
  return part;
}

/* Whether an action is enabled may rest on any part. */
static void
start_part (gpointer part)
{
  if (get_info (part)->start)
    ((GDestroyNotify) get_info (part)->start) (part);
  ds_part_follow (((DsPart *) part)->session, G_CALLBACK (update_actions), part, NULL);
}

static void
ds_model_init (DsModel *self)
{
  self->actions = G_ACTION_GROUP (g_simple_action_group_new ());
  self->parts = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_object_unref);
#define ADD(Type, name) self->name = add_part (self, #name, ds_##name##_get_type ());
  DS_PARTS (ADD)
#define START(Type, name) start_part (self->name);
  DS_PARTS (START)
}

/* A running job holds the model, so none is left by now. */
static void
finalize (GObject *object)
{
  DsModel *self = DS_MODEL (object);
  ds_model_release (self, FALSE);
  ds_model_stop (self);
  g_hash_table_unref (self->parts);
  g_object_unref (self->actions);
  G_OBJECT_CLASS (ds_model_parent_class)->finalize (object);
}

static void
add_signal (const char *name, guint n_parameters, GType first, GType second)
{
  g_signal_new (name, ds_model_get_type (), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                n_parameters, first, second);
}

static void
ds_model_class_init (DsModelClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
  add_signal ("message", 1, G_TYPE_STRING, G_TYPE_NONE);
  add_signal ("copied", 2, G_TYPE_STRING, G_TYPE_BYTES);
  add_signal ("confirm", 0, G_TYPE_NONE, G_TYPE_NONE);
  add_signal ("conflict", 0, G_TYPE_NONE, G_TYPE_NONE);
  add_signal ("closed", 0, G_TYPE_NONE, G_TYPE_NONE);
}

DsModel *
ds_model_new (const DsOptions *options)
{
  DsModel *self = g_object_new (ds_model_get_type (), NULL);
  ds_opener_set_defaults (self->opener, options);
  return self;
}

void
ds_model_do (DsModel *self, const char *action, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  GVariant *parameter = format ? g_variant_new_va (format, NULL, &arguments) : NULL;
  va_end (arguments);
  update_actions ((DsPart *) self->session);
  g_action_group_activate_action (self->actions, action, parameter);
}
