/* Finds the passes of a saved trace. It parses only what the index lists. */
#include "core/read/reader.h"

#include "core/base/error.h"
#include "core/base/intern.h"
#include "core/base/text.h"
#include "core/read/saved/json.h"
#include "core/read/saved/pass.h"
#include "core/read/target.h"

/* Returns: (nullable): the first brace that opens an object with a key. Prose may stand before it.
 */
static const char *
find_start (const char *text)
{
  for (const char *brace = strchr (text, '{'); brace; brace = strchr (brace + 1, '{'))
    if (brace[1 + strspn (brace + 1, " \t\r\n")] == '"')
      return brace;
  return NULL;
}

static gboolean
sniff (const char *name, const char *head, gsize length)
{
  if (!memmem (head, length, "\"format\"", strlen ("\"format\""))
      && !memmem (head, length, "\"runs\"", strlen ("\"runs\"")))
    return FALSE;
  g_autofree char *clean = ds_text_clean (head, length);
  return find_start (clean) != NULL;
}

/* A text that is small enough to be a paste is cleaned as one. */
static gboolean
find_object (DsReader *self, DsScannerMark *start, GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) head = ds_source_peek (self->source, DS_TEXT_MAX_SIZE, cancellable, error);
  if (!head)
    return FALSE;
  gsize length = 0;
  const char *text = g_bytes_get_data (head, &length);
  if (length < DS_TEXT_MAX_SIZE)
    {
      char *clean = ds_text_clean (text, length);
      g_autoptr (GBytes) bytes = g_bytes_new_take (clean, strlen (clean));
      ds_source_free (self->source);
      self->source = ds_source_new (bytes);
      text = clean;
    }
  const char *brace = find_start (text);
  if (!brace)
    return ds_fail_at (error, self->name, 1,
                       "a trace is a JSON object with \"format\" and \"runs\"");
  *start = (DsScannerMark){ .offset = brace - text, .line = 1 };
  for (; text < brace; text++)
    start->line += *text == '\n';
  return TRUE;
}

typedef struct
{
  DsReader *reader;
  DsScanner scanner;
  GString *key;
  GString *value;
  GArray *passes; /* DsPassEntry: a run and those in its "then", whose keys may come first. */
  DsPassEntry last;
  gboolean may_go_on; /* The next run may be of the block of @last. */
} Indexer;

static const char *
take_value (Indexer *self)
{
  ds_scanner_skip (&self->scanner, g_string_truncate (self->value, 0));
  return g_strchomp (self->value->str);
}

/* Returns: interned text, which is "" for any other value. Reading the pass finds that fault. */
static const char *
take_text (Indexer *self)
{
  const char *text = take_value (self);
  if (self->scanner.error || *text != '"' || !g_utf8_validate_len (text, self->value->len, NULL))
    return ds_intern ("");
  if (!strchr (text, '\\'))
    return ds_intern_len (text + 1, strlen (text) - 2);
  g_autoptr (JsonNode) node = json_from_string (text, NULL);
  text = node ? json_node_get_string (node) : NULL;
  return ds_intern (text && g_utf8_validate (text, -1, NULL) ? text : "");
}

static gboolean
is_key (const Indexer *self, const char *key)
{
  return strcmp (self->key->str, key) == 0;
}

static guint
count_nodes (Indexer *self)
{
  guint count = 0;
  if (!ds_scanner_enter (&self->scanner, '{'))
    ds_scanner_skip (&self->scanner, NULL);
  else
    while (ds_scanner_next_member (&self->scanner, self->key))
      {
        guint n_elements = ds_scanner_count (&self->scanner);
        count = is_key (self, "nodes") ? n_elements : count;
      }
  return count;
}

static void
scan_member (Indexer *self, DsPassEntry *entry, guint64 *size)
{
  if (is_key (self, "title"))
    entry->title = take_text (self);
  else if (is_key (self, "block"))
    entry->block = take_text (self);
  else if (is_key (self, "phase"))
    entry->phase = take_text (self);
  else if (is_key (self, "pass"))
    ds_pass_parse (take_text (self), &entry->pass);
  else if (is_key (self, "level"))
    ds_level_parse (take_text (self), &entry->level);
  else if (is_key (self, "replayed"))
    entry->engine = strcmp (take_value (self), "true") == 0 ? DS_ENGINE_LLVM : DS_ENGINE_DAGSCOPE;
  else if (is_key (self, "unfinished"))
    entry->unfinished = strcmp (take_value (self), "true") == 0;
  else if (is_key (self, "size"))
    g_ascii_string_to_unsigned (take_value (self), 10, 0, G_MAXUINT, size, NULL);
  else if (is_key (self, "initial"))
    entry->n_nodes = count_nodes (self);
  else if (is_key (self, "steps"))
    entry->n_steps = ds_scanner_count (&self->scanner);
  else
    ds_scanner_skip (&self->scanner, NULL);
}

static void
scan_pass (Indexer *self, gboolean is_run)
{
  DsScanner *scanner = &self->scanner;
  DsScannerMark start = ds_scanner_mark (scanner);
  DsPassEntry entry = { .line = start.line, .key = start.offset };
  guint64 size = G_MAXUINT64;
  if (!ds_scanner_enter (scanner, '{'))
    ds_scanner_fail (scanner, start.line, "\"%s\" must be a list of objects",
                     is_run ? "runs" : "then");
  while (ds_scanner_next_member (scanner, self->key))
    if (is_run && is_key (self, "then") && ds_scanner_enter (scanner, '['))
      while (ds_scanner_next_element (scanner))
        scan_pass (self, FALSE);
    else
      scan_member (self, &entry, &size);
  entry.n_nodes = size == G_MAXUINT64 ? entry.n_nodes : size;
  g_array_insert_val (self->passes, is_run ? 0 : self->passes->len, entry);
}

static void
list_passes (Indexer *self)
{
  for (guint i = 0; i < self->passes->len && !self->scanner.error; i++)
    {
      const DsPassEntry *entry = &g_array_index (self->passes, DsPassEntry, i);
      gboolean goes_on =
          i > 0
          || (self->may_go_on && entry->title == self->last.title
              && entry->block == self->last.block
              && ds_phase_parse (entry->phase ? entry->phase : "") != DS_PHASE_INITIAL);
      ds_index_add (self->reader->index, entry, !goes_on);
      self->last = *entry;
      self->may_go_on = i > 0 && entry->pass != DS_PASS_SELECT;
    }
  g_array_set_size (self->passes, 0);
  ds_reader_set_progress (self->reader, self->last.key,
                          ds_source_estimate_size (self->reader->source));
}

static void
scan_file (Indexer *self)
{
  DsScanner *scanner = &self->scanner;
  guint64 line = scanner->line;
  guint64 format = 0;
  ds_scanner_enter (scanner, '{');
  while (format <= DS_TRACE_FORMAT && ds_scanner_next_member (scanner, self->key))
    if (is_key (self, "format"))
      {
        if (!g_ascii_string_to_unsigned (take_value (self), 10, 0, G_MAXUINT64, &format, NULL))
          ds_scanner_fail (scanner, line, "\"format\" must be a whole number");
      }
    else if (is_key (self, "runs") && ds_scanner_enter (scanner, '['))
      while (ds_scanner_next_element (scanner))
        {
          scan_pass (self, TRUE);
          list_passes (self);
        }
    else
      ds_scanner_skip (scanner, NULL);

  if (format == 0)
    ds_scanner_fail (scanner, line, "this JSON is no trace: it lacks \"format\": %d",
                     DS_TRACE_FORMAT);
  else if (format > DS_TRACE_FORMAT)
    ds_scanner_fail (scanner, line,
                     "a trace in format %" G_GUINT64_FORMAT " needs a newer dagscope", format);
  else if (ds_index_get_n_runs (self->reader->index) == 0)
    ds_scanner_fail (scanner, line, "the trace has no runs");
}

static gboolean
index_file (DsReader *self, const DsOptions *options, GCancellable *cancellable, GError **error)
{
  self->kind = DS_INPUT_TRACE;
  DsScannerMark start = { 0 };
  if (!find_object (self, &start, cancellable, error))
    return FALSE;
  g_autoptr (GString) key = g_string_new (NULL);
  g_autoptr (GString) value = g_string_new (NULL);
  g_autoptr (GArray) passes = g_array_new (FALSE, FALSE, sizeof (DsPassEntry));
  Indexer indexer = { .reader = self, .key = key, .value = value, .passes = passes };
  ds_scanner_init (&indexer.scanner, self->name, self->source, start);
  indexer.scanner.pulls = TRUE;
  indexer.scanner.cancellable = cancellable;
  scan_file (&indexer);
  return ds_scanner_finish (&indexer.scanner, error);
}

static DsScannerMark
get_start (const DsPassEntry *entry)
{
  return (DsScannerMark){ .offset = entry->key, .line = entry->line };
}

static const char *
describe (DsReader *self, const DsPassEntry *entry, const DsOptions *options, DsTraceInfo *info)
{
  ds_saved_read_target (self->name, self->source, get_start (entry), info);
  return ds_explain_target (info->target, "the trace says");
}

static DsTrace *
read_pass (DsReader *self, const DsPassEntry *entry, const DsTraceInfo *info, gboolean with_steps,
           GCancellable *cancellable, GError **error)
{
  if (!ds_source_has_changed (self->source))
    return ds_saved_read_pass (self->name, self->source, get_start (entry), with_steps, cancellable,
                               error);
  ds_fail_at (error, self->name, entry->line, "the file has changed; open it again");
  return NULL;
}

static DsListing *
read_listing (DsReader *self, guint block)
{
  DsPassEntry entry = ds_index_get_pass (self->index, (DsPassId){ .block = block });
  return ds_saved_read_listing (self->name, self->source, get_start (&entry));
}

static void
clear (DsReader *self)
{
}

const DsReaderClass ds_saved_reader = {
  .size = sizeof (DsReader),
  .sniff = sniff,
  .index = index_file,
  .describe = describe,
  .read_pass = read_pass,
  .clear = clear,
  .read_listing = read_listing,
};
