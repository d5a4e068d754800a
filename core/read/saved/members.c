#include "core/read/saved/members.h"

#include "core/base/error.h"
#include "core/dag/record.h"

gboolean
ds_json_fail (DsJsonReader *self, const char *format, ...)
{
  if (self->error)
    return FALSE;
  va_list arguments;
  va_start (arguments, format);
  self->error = g_error_new_valist (DS_ERROR, DS_ERROR_INPUT, format, arguments);
  va_end (arguments);
  return ds_error_locate (&self->error, self->name, self->line);
}

JsonObject *
ds_json_parse (DsJsonReader *self, const GString *text)
{
  if (self->error)
    return NULL;
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError) fault = NULL;
  if (json_parser_load_from_data (parser, text->str, (gssize) text->len, &fault)
      && json_parser_get_root (parser) && JSON_NODE_HOLDS_OBJECT (json_parser_get_root (parser)))
    return json_node_dup_object (json_parser_get_root (parser));
  /* Its message starts with a place of its own, "<data>:3:7: ". */
  const char *cause = fault ? strstr (fault->message, ": ") : NULL;
  ds_json_fail (self, "this is not valid JSON%s", cause ? cause : "");
  return NULL;
}

static JsonNode *
get_member (DsJsonReader *self, JsonObject *parent, const char *key, GType type, const char *noun)
{
  JsonNode *node = self->error ? NULL : json_object_get_member (parent, key);
  if (!node || JSON_NODE_HOLDS_NULL (node))
    return NULL;
  if (json_node_get_value_type (node) == type)
    return node;
  ds_json_fail (self, "\"%s\" must be %s", key, noun);
  return NULL;
}

JsonObject *
ds_json_get_object (DsJsonReader *self, JsonObject *parent, const char *key)
{
  JsonNode *node = get_member (self, parent, key, JSON_TYPE_OBJECT, "an object");
  return node ? json_node_get_object (node) : NULL;
}

JsonArray *
ds_json_get_array (DsJsonReader *self, JsonObject *parent, const char *key)
{
  JsonNode *node = get_member (self, parent, key, JSON_TYPE_ARRAY, "a list");
  return node ? json_node_get_array (node) : NULL;
}

const char *
ds_json_get_text (DsJsonReader *self, JsonObject *parent, const char *key)
{
  JsonNode *node = get_member (self, parent, key, G_TYPE_STRING, "a string");
  const char *text = node ? json_node_get_string (node) : NULL;
  if (!text || g_utf8_validate (text, -1, NULL))
    return text;
  ds_json_fail (self, "\"%s\" is not valid Unicode", key);
  return NULL;
}

gboolean
ds_json_get_flag (DsJsonReader *self, JsonObject *parent, const char *key)
{
  JsonNode *node = get_member (self, parent, key, G_TYPE_BOOLEAN, "true or false");
  return node && json_node_get_boolean (node);
}

guint64
ds_json_get_count (DsJsonReader *self, JsonObject *parent, const char *key)
{
  JsonNode *node = get_member (self, parent, key, G_TYPE_INT64, "a whole number");
  gint64 number = node ? json_node_get_int (node) : 0;
  if (number >= 0)
    return number;
  ds_json_fail (self, "\"%s\" must not be negative", key);
  return 0;
}

GPtrArray *
ds_json_get_texts (DsJsonReader *self, JsonObject *parent, const char *key)
{
  JsonArray *array = ds_json_get_array (self, parent, key);
  GPtrArray *texts = g_ptr_array_new ();
  for (guint i = 0; array && i < json_array_get_length (array) && !self->error; i++)
    {
      JsonNode *node = json_array_get_element (array, i);
      if (json_node_get_value_type (node) == G_TYPE_STRING
          && g_utf8_validate (json_node_get_string (node), -1, NULL))
        g_ptr_array_add (texts, (gpointer) json_node_get_string (node));
      else
        ds_json_fail (self, "\"%s\" must be a list of strings", key);
    }
  return texts;
}

guint32
ds_json_parse_id (DsJsonReader *self, const char *text)
{
  DsOperand value = { .id = DS_NO_ID };
  if (text && !ds_operand_parse (text, &value))
    ds_json_fail (self, "\"%.40s\" is not a node's id, such as \"t12\"", text);
  return value.id;
}
