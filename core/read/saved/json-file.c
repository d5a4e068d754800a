/* Finds a saved trace in a text, and parses it. */
#include "core/read/saved/json-private.h"

#include "core/base/error.h"
#include "core/base/intern.h"
#include "core/base/text.h"

/* The parser recurses without a limit of its own. */
#define MAX_DEPTH 64

/* Returns: (nullable): the first brace that opens an object with a key. Prose may stand before it.
 */
static const char *
find_start (const char *text)
{
  for (const char *brace = strchr (text, '{'); brace; brace = strchr (brace + 1, '{'))
    if (brace[1 + strspn (brace + 1, " \t\n")] == '"')
      return brace;
  return NULL;
}

gboolean
ds_trace_file_detect (const char *text, gsize length)
{
  if (!memmem (text, length, "\"format\"", strlen ("\"format\""))
      && !memmem (text, length, "\"runs\"", strlen ("\"runs\"")))
    return FALSE;
  g_autofree char *clean = ds_text_clean (text, length);
  return find_start (clean) != NULL;
}

static guint
count_lines (const char *text, const char *end)
{
  guint line = 1;
  for (; text < end; text++)
    line += *text == '\n';
  return line;
}

/* Blanks the prose before the object, so that lines keep their numbers, and cuts off what follows.
 */
static gboolean
isolate_object (const char *name, char *text, GError **error)
{
  const char *start = find_start (text);
  if (!start)
    return ds_fail_at (error, name, 1, "a trace is a JSON object with \"format\" and \"runs\"");
  char *at = text;
  for (; at < start; at++)
    *at = *at == '\n' ? '\n' : ' ';
  gboolean in_string = FALSE;
  for (guint depth = 0; *at; at++)
    if (in_string && *at == '\\' && at[1])
      at++;
    else if (*at == '"')
      in_string = !in_string;
    else if (!in_string && (*at == '{' || *at == '[') && ++depth > MAX_DEPTH)
      return ds_fail_at (error, name, count_lines (text, at),
                         "the JSON nests past the limit of %d levels", MAX_DEPTH);
    else if (!in_string && (*at == '}' || *at == ']') && --depth == 0)
      {
        at[1] = '\0';
        return TRUE;
      }
  return ds_fail_at (error, name, count_lines (text, at - 1),
                     "the trace is cut off: a bracket or a quote is never closed");
}

typedef struct
{
  GHashTable *lines;
  guint starts[MAX_DEPTH + 1];
  guint depth;
  guint error_line;
} Progress;

static void
on_object_start (JsonParser *parser, Progress *progress)
{
  progress->starts[MIN (progress->depth, MAX_DEPTH)] = json_parser_get_current_line (parser);
  progress->depth++;
}

static void
on_object_end (JsonParser *parser, JsonObject *object, Progress *progress)
{
  progress->depth--;
  g_hash_table_insert (progress->lines, object,
                       GUINT_TO_POINTER (progress->starts[MIN (progress->depth, MAX_DEPTH)]));
}

static void
on_error (JsonParser *parser, gpointer error, Progress *progress)
{
  progress->error_line = json_parser_get_current_line (parser);
}

static gboolean
parse (DsTraceFile *self, const char *text, GError **error)
{
  Progress progress = { self->lines };
  g_autoptr (GError) fault = NULL;
  g_signal_connect (self->parser, "object-start", G_CALLBACK (on_object_start), &progress);
  g_signal_connect (self->parser, "object-end", G_CALLBACK (on_object_end), &progress);
  g_signal_connect (self->parser, "error", G_CALLBACK (on_error), &progress);
  gboolean parsed = json_parser_load_from_data (self->parser, text, -1, &fault);
  g_signal_handlers_disconnect_by_data (self->parser, &progress);
  if (parsed)
    return TRUE;
  /* Its message starts with a place of its own, "<data>:3:7: ". */
  const char *cause = fault ? strstr (fault->message, ": ") : NULL;
  return ds_fail_at (error, self->name, MAX (progress.error_line, 1), "this is not valid JSON%s",
                     cause ? cause : "");
}

static gboolean
find_runs (DsTraceFile *self, GError **error)
{
  DsJsonReader reader = { self };
  JsonObject *top = json_node_get_object (json_parser_get_root (self->parser));
  guint64 format = ds_json_get_count (&reader, top, "format");
  if (format == 0)
    ds_json_fail (&reader, top, "this JSON is no trace: it lacks \"format\": %d", DS_TRACE_FORMAT);
  else if (format > DS_TRACE_FORMAT)
    ds_json_fail (&reader, top, "a trace in format %" G_GUINT64_FORMAT " needs a newer dagscope",
                  format);
  self->runs = ds_json_get_array (&reader, top, "runs");
  guint n_runs = self->runs ? json_array_get_length (self->runs) : 0;
  if (n_runs == 0)
    ds_json_fail (&reader, top, "the trace has no runs");
  for (guint i = 0; i < n_runs; i++)
    if (!JSON_NODE_HOLDS_OBJECT (json_array_get_element (self->runs, i)))
      ds_json_fail (&reader, top, "\"runs\" must be a list of objects");
  if (reader.error)
    g_propagate_error (error, reader.error);
  return !reader.error;
}

DsTraceFile *
ds_trace_file_parse (const char *name, const char *text, gsize length, GError **error)
{
  g_autoptr (DsTraceFile) self = g_new0 (DsTraceFile, 1);
  self->name = g_strdup (name);
  self->parser = json_parser_new ();
  self->lines = g_hash_table_new (NULL, NULL);
  g_autofree char *clean = ds_text_clean (text, length);
  if (isolate_object (name, clean, error) && parse (self, clean, error) && find_runs (self, error))
    return g_steal_pointer (&self);
  return NULL;
}

void
ds_trace_file_free (DsTraceFile *self)
{
  g_hash_table_unref (self->lines);
  g_object_unref (self->parser);
  g_free (self->name);
  g_free (self);
}

guint
ds_trace_file_get_line (const DsTraceFile *self, JsonObject *object)
{
  return MAX (GPOINTER_TO_UINT (g_hash_table_lookup (self->lines, object)), 1);
}

guint
ds_trace_file_get_n_runs (const DsTraceFile *self)
{
  return json_array_get_length (self->runs);
}

static const char *
peek_text (DsJsonReader *reader, JsonObject *run, const char *key)
{
  const char *text = ds_json_get_text (reader, run, key);
  return ds_intern (text ? text : "");
}

DsSavedRun
ds_trace_file_peek_run (const DsTraceFile *self, guint index)
{
  DsJsonReader reader = { self };
  JsonObject *object = json_array_get_object_element (self->runs, index);
  DsSavedRun run = { .line = ds_trace_file_get_line (self, object) };
  run.title = peek_text (&reader, object, "title");
  run.block = peek_text (&reader, object, "block");
  run.phase = peek_text (&reader, object, "phase");
  JsonObject *initial = ds_json_get_object (&reader, object, "initial");
  JsonArray *nodes = initial ? ds_json_get_array (&reader, initial, "nodes") : NULL;
  run.n_nodes = nodes ? json_array_get_length (nodes) : 0;
  g_clear_error (&reader.error);
  return run;
}
