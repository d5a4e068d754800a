/* A property's id is the offset of its field. */
#include "ui/model/properties.h"

static void
get_property (GObject *object, guint offset, GValue *value, GParamSpec *spec)
{
  if (G_VALUE_HOLDS_STRING (value))
    g_value_set_string (value, G_STRUCT_MEMBER (char *, object, offset));
  else if (G_VALUE_HOLDS_BOOLEAN (value))
    g_value_set_boolean (value, G_STRUCT_MEMBER (gboolean, object, offset));
  else if (G_VALUE_HOLDS_UINT (value))
    g_value_set_uint (value, G_STRUCT_MEMBER (guint, object, offset));
  else if (G_VALUE_HOLDS_OBJECT (value))
    g_value_set_object (value, G_STRUCT_MEMBER (GObject *, object, offset));
  else
    g_value_set_pointer (value, G_STRUCT_MEMBER (gpointer, object, offset));
}

static gboolean
set_string (char **field, const char *text)
{
  g_autofree char *valid = text ? g_utf8_make_valid (text, -1) : NULL;
  if (g_strcmp0 (*field, valid) == 0)
    return FALSE;
  DS_REPLACE (*field, g_steal_pointer (&valid), g_free);
  return TRUE;
}

static gboolean
set_number (guint *field, guint number)
{
  gboolean differs = *field != number;
  *field = number;
  return differs;
}

static gboolean
set_field (gpointer field, const GValue *value)
{
  if (G_VALUE_HOLDS_STRING (value))
    return set_string (field, g_value_get_string (value));
  if (G_VALUE_HOLDS_BOOLEAN (value))
    return set_number (field, g_value_get_boolean (value));
  if (G_VALUE_HOLDS_UINT (value))
    return set_number (field, g_value_get_uint (value));
  return g_set_object ((GObject **) field, g_value_get_object (value));
}

static void
set_property (GObject *object, guint offset, const GValue *value, GParamSpec *spec)
{
  if (set_field (G_STRUCT_MEMBER_P (object, offset), value))
    g_object_notify_by_pspec (object, spec);
}

static GParamSpec *
new_spec (const DsProperty *property)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY;
  switch (property->type)
    {
    case G_TYPE_STRING:
      return g_param_spec_string (property->name, NULL, NULL, NULL, flags);
    case G_TYPE_BOOLEAN:
      return g_param_spec_boolean (property->name, NULL, NULL, FALSE, flags);
    case G_TYPE_UINT:
      return g_param_spec_uint (property->name, NULL, NULL, 0, G_MAXUINT, 0, flags);
    case G_TYPE_OBJECT:
      return g_param_spec_object (property->name, NULL, NULL, G_TYPE_OBJECT, flags);
    default:
      return g_param_spec_pointer (property->name, NULL, NULL, G_PARAM_READABLE);
    }
}

void
ds_properties_install (gpointer class, const DsProperty *properties)
{
  G_OBJECT_CLASS (class)->get_property = get_property;
  G_OBJECT_CLASS (class)->set_property = set_property;
  for (; properties && properties->name; properties++)
    g_object_class_install_property (class, properties->offset, new_spec (properties));
}

void
ds_properties_clear (gpointer object, const DsProperty *properties)
{
  for (; properties && properties->name; properties++)
    if (properties->type == G_TYPE_STRING)
      g_clear_pointer (&G_STRUCT_MEMBER (char *, object, properties->offset), g_free);
    else if (properties->type == G_TYPE_OBJECT)
      g_clear_object (&G_STRUCT_MEMBER (GObject *, object, properties->offset));
}

void
ds_properties_printf (gpointer object, const char *name, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_object_set (object, name, text, NULL);
}
