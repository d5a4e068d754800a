/* Reads the members of a saved trace, and says where one is wrong. */
#pragma once

#include <json-glib/json-glib.h>

#include "core/dag/node.h"

/* After the first fault, each call gives its fallback. So a caller checks once, after many. */
typedef struct
{
  const char *name;
  guint64 line; /* Where the pass or the step starts. */
  GError *error;
} DsJsonReader;

/* Returns: (transfer full) (nullable): the object that @text is. */
JsonObject *ds_json_parse (DsJsonReader *self, const GString *text);
/* Returns: FALSE. */
gboolean ds_json_fail (DsJsonReader *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* A member that is null counts as absent, which gives NULL, FALSE or 0. */
JsonObject *ds_json_get_object (DsJsonReader *self, JsonObject *parent, const char *key);
JsonArray *ds_json_get_array (DsJsonReader *self, JsonObject *parent, const char *key);
const char *ds_json_get_text (DsJsonReader *self, JsonObject *parent, const char *key);
gboolean ds_json_get_flag (DsJsonReader *self, JsonObject *parent, const char *key);
guint64 ds_json_get_count (DsJsonReader *self, JsonObject *parent, const char *key);
/* Returns: (transfer container): the strings in a list. Never NULL. */
GPtrArray *ds_json_get_texts (DsJsonReader *self, JsonObject *parent, const char *key);
/* Reads "t12". Returns: DS_NO_ID for NULL. */
guint32 ds_json_parse_id (DsJsonReader *self, const char *text);
