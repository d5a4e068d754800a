/* Reads the members of a saved trace, and says where one is wrong. */
#pragma once

#include <json-glib/json-glib.h>

#include "core/read/saved/json.h"

struct _DsTraceFile
{
  char *name;
  JsonParser *parser;
  JsonArray *runs;
  GHashTable *lines; /* The line on which each JsonObject starts. */
};

/* After the first fault, each call gives its fallback. So a caller checks once, after many. */
typedef struct
{
  const DsTraceFile *file;
  GError *error;
} DsJsonReader;

guint ds_trace_file_get_line (const DsTraceFile *self, JsonObject *object);

/* Returns: FALSE. */
gboolean ds_json_fail (DsJsonReader *self, JsonObject *where, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* A member that is null counts as absent, which gives NULL, FALSE or 0. */
JsonObject *ds_json_get_object (DsJsonReader *self, JsonObject *parent, const char *key);
JsonArray *ds_json_get_array (DsJsonReader *self, JsonObject *parent, const char *key);
const char *ds_json_get_text (DsJsonReader *self, JsonObject *parent, const char *key);
gboolean ds_json_get_flag (DsJsonReader *self, JsonObject *parent, const char *key);
guint64 ds_json_get_count (DsJsonReader *self, JsonObject *parent, const char *key);
/* Returns: (transfer container): the strings in a list. Never NULL. */
GPtrArray *ds_json_get_texts (DsJsonReader *self, JsonObject *parent, const char *key);
/* Reads "t12". Returns: DS_NO_ID for NULL. */
guint32 ds_json_parse_id (DsJsonReader *self, JsonObject *where, const char *text);
