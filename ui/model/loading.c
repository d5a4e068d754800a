#include "ui/model/loading.h"

#include <glib/gstdio.h>

#include "core/read/llvm/diagnostic.h"

/* GtkTextView takes its text in one go, on the main thread. */
#define MAX_EDITABLE_SIZE (4U << 20)
#define MAX_PIPED_LINES 50000

static guint
find_block_at_line (DsDocument *document, guint line)
{
  guint block = 0;
  while (block + 1 < ds_document_get_n_blocks (document)
         && ds_document_get_block (document, block + 1).line <= line)
    block++;
  return block;
}

guint
ds_find_block (DsDocument *document, const char *title, guint likely)
{
  guint n_blocks = ds_document_get_n_blocks (document);
  if (likely < n_blocks && ds_document_get_block (document, likely).title == title)
    return likely;
  for (guint i = 0; i < n_blocks; i++)
    if (ds_document_get_block (document, i).title == title)
      return i;
  return DS_NOWHERE;
}

static DsPassId
choose_pass (DsLoading *self, GCancellable *cancellable)
{
  DsDocument *document = self->document;
  if (self->choice)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GArray) runs = ds_document_find_runs (document, self->choice, &error);
      if (runs)
        return ds_document_get_run (document, g_array_index (runs, guint, 0)).id;
      self->complaint = g_strdup (error->message);
    }
  if (self->line && ds_document_get_kind (document) == DS_INPUT_DUMPS)
    return (DsPassId){ find_block_at_line (document, self->line) };
  if (!self->title)
    return ds_document_find_opening (document, cancellable);
  guint block = ds_find_block (document, self->title, self->id.block);
  return (DsPassId){ block != DS_NOWHERE
                         ? block
                         : MIN (self->id.block, ds_document_get_n_blocks (document) - 1) };
}

static DsPassId
find_kind (DsLoading *self, DsPassId from)
{
  guint n_passes = ds_document_get_block (self->document, from.block).n_passes;
  if (self->pass == DS_PASS_COMBINE)
    return from;
  for (DsPassId id = from; id.pass < n_passes; id.pass++)
    if (ds_document_get_pass (self->document, id).pass == self->pass)
      return id;
  if (!self->complaint)
    self->complaint = g_strdup_printf ("This block has no pass %s.", ds_pass_name (self->pass));
  return from;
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
ds_loading_work (DsLoading *self, GCancellable *cancellable)
{
  self->indexed = ds_document_index (self->document, cancellable, &self->error);
  if (self->indexed)
    self->id = find_kind (self, choose_pass (self, cancellable));
  /* A new file with many blocks opens even if this one is bad. */
  if (self->indexed
      && (!ds_open_mode_is_fresh (self->mode) || ds_document_get_n_blocks (self->document) == 1))
    {
      DsTrace *trace = ds_document_get_pass_trace (self->document, (DsPassId){ self->id.block },
                                                   DS_DETAIL_INITIAL, cancellable, &self->error);
      g_clear_pointer (&trace, ds_trace_unref);
    }
  if (self->mode != DS_OPEN_OPTIONS)
    self->text = get_editable_text (self);
  diagnose (self);
}

void
ds_loading_clear (DsLoading *self)
{
  ds_document_unref (self->document);
  g_bytes_unref (self->bytes);
  g_free (self->choice);
  g_clear_error (&self->error);
  g_free (self->complaint);
  g_free (self->text);
  g_clear_pointer (&self->diagnostics, g_ptr_array_unref);
}
