#include "ui/model/loading.h"

#include <glib/gstdio.h>

/* GtkTextView takes its text in one go, on the main thread. */
#define MAX_EDITABLE_SIZE (4U << 20)
#define MAX_PIPED_LINES 50000

static guint
find_run_at_line (DsDocument *document, guint line)
{
  guint run = 0;
  while (run + 1 < ds_document_get_n_runs (document)
         && ds_document_get_run (document, run + 1).line <= line)
    run++;
  return run;
}

static guint
find_same_run (const DsLoading *self)
{
  guint n_runs = ds_document_get_n_runs (self->document);
  if (self->run < n_runs && ds_document_get_run (self->document, self->run).title == self->title)
    return self->run;
  for (guint i = 0; i < n_runs; i++)
    if (ds_document_get_run (self->document, i).title == self->title)
      return i;
  return MIN (self->run, n_runs - 1);
}

static guint
choose_run (DsLoading *self)
{
  if (self->choice)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GArray) runs = ds_document_find_runs (self->document, self->choice, &error);
      if (runs)
        return g_array_index (runs, guint, 0);
      self->complaint = g_strdup (error->message);
    }
  if (self->line && ds_document_get_kind (self->document) == DS_INPUT_DUMPS)
    return find_run_at_line (self->document, self->line);
  return self->title ? find_same_run (self) : ds_document_get_opening_run (self->document);
}

static GBytes *
read_small_file (const char *path)
{
  GStatBuf status;
  if (g_stat (path, &status) != 0 || !S_ISREG (status.st_mode)
      || status.st_size > MAX_EDITABLE_SIZE)
    return NULL;
  g_autoptr (GFile) file = g_file_new_for_path (path);
  return g_file_load_bytes (file, NULL, NULL, NULL);
}

/* A pipe cannot be read again, but the document has kept its lines. */
static GBytes *
get_piped_bytes (DsDocument *document)
{
  char *text = ds_document_get_source (document);
  guint64 n_lines = ds_document_get_n_lines (document);
  if (!text && n_lines <= MAX_PIPED_LINES)
    text = ds_document_get_lines (document, 1, n_lines);
  return text ? g_bytes_new_take (text, strlen (text)) : NULL;
}

static GBytes *
get_editable_bytes (const DsLoading *self)
{
  const char *path = ds_document_get_path (self->document);
  DsInputKind kind = ds_document_get_kind (self->document);
  if (self->mode != DS_OPEN_EDIT && (kind == DS_INPUT_LOG || kind == DS_INPUT_TRACE))
    return NULL;
  if (self->bytes)
    return g_bytes_ref (self->bytes);
  return path ? read_small_file (path) : get_piped_bytes (self->document);
}

/* Text that is not UTF-8 could not be saved as it was. */
static char *
get_editable_text (const DsLoading *self)
{
  g_autoptr (GBytes) bytes = get_editable_bytes (self);
  gsize size = 0;
  const char *data = bytes ? g_bytes_get_data (bytes, &size) : NULL;
  if (size == 0 || size > MAX_EDITABLE_SIZE || !g_utf8_validate_len (data, size, NULL))
    return NULL;
  return g_strndup (data, size);
}

static void
add_error_as_diagnostic (DsLoading *self, const char *name)
{
  DsDiagnostic *diagnostic = g_new0 (DsDiagnostic, 1);
  const char *cause = self->error->message;
  if (g_str_has_prefix (cause, name) && cause[strlen (name)] == ':')
    {
      char *end;
      diagnostic->line = g_ascii_strtoull (cause + strlen (name) + 1, &end, 10);
      cause = end + strspn (end, ":0123456789");
      cause += strspn (cause, " ");
    }
  diagnostic->severity = DS_SEVERITY_ERROR;
  diagnostic->file = g_strdup (name);
  diagnostic->message = g_strdup (cause);
  g_ptr_array_add (self->diagnostics, diagnostic);
}

static void
diagnose (DsLoading *self)
{
  self->diagnostics = ds_document_get_diagnostics (self->document);
  if (!self->error || self->diagnostics->len > 0)
    return;
  DS_REPLACE (self->diagnostics, ds_diagnostics_new (), g_ptr_array_unref);
  add_error_as_diagnostic (self, ds_document_get_name (self->document));
}

void
ds_loading_work (gpointer loading, GCancellable *cancellable)
{
  DsLoading *self = loading;
  self->indexed = ds_document_index (self->document, cancellable, &self->error);
  if (self->indexed)
    {
      self->run = choose_run (self);
      /* A new file with many runs opens even if this one is bad. The document keeps the trace. */
      if (self->mode != DS_OPEN_FRESH || ds_document_get_n_runs (self->document) == 1)
        {
          DsTrace *trace = ds_document_get_trace (self->document, self->run, DS_DETAIL_FULL,
                                                  cancellable, &self->error);
          g_clear_pointer (&trace, ds_trace_unref);
        }
    }
  if (self->mode != DS_OPEN_OPTIONS)
    self->text = get_editable_text (self);
  diagnose (self);
}

void
ds_loading_clear (gpointer loading)
{
  DsLoading *self = loading;
  ds_document_unref (self->document);
  g_bytes_unref (self->bytes);
  g_free (self->choice);
  g_clear_error (&self->error);
  g_free (self->complaint);
  g_free (self->text);
  g_clear_pointer (&self->diagnostics, g_ptr_array_unref);
}
