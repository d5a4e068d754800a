/* A document's life, and what it tells of its input as a whole. */
#include "core/document/document-private.h"

#include "core/base/text.h"
#include "core/read/llvm/diagnostic.h"

static DsDocument *
new_document (DsContents *contents, const DsOptions *options)
{
  DsDocument *self = g_atomic_rc_box_new0 (DsDocument);
  self->contents = contents;
  self->cache = ds_cache_new ();
  ds_options_init (&self->options, options);
  self->options.catalogue = ds_catalogue_ref (
      self->options.catalogue ? self->options.catalogue : ds_catalogue_get_default ());
  return self;
}

DsDocument *
ds_document_new_for_path (const char *path, const DsOptions *options)
{
  return new_document (ds_contents_new (strcmp (path, "-") == 0 ? "<stdin>" : path, path, NULL),
                       options);
}

DsDocument *
ds_document_new_for_bytes (const char *name, GBytes *bytes, const DsOptions *options)
{
  return new_document (ds_contents_new (name, NULL, bytes), options);
}

DsDocument *
ds_document_with_options (DsDocument *self, const DsOptions *options)
{
  gboolean alike = ds_options_build_alike (&self->options, options ? options : &(DsOptions){ 0 });
  return new_document (alike ? ds_contents_ref (self->contents)
                             : ds_contents_for_other_build (self->contents),
                       options);
}

DsDocument *
ds_document_ref (DsDocument *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_document (gpointer data)
{
  DsDocument *self = data;
  ds_cache_free (self->cache);
  ds_contents_unref (self->contents);
  ds_catalogue_unref (self->options.catalogue);
  ds_options_clear (&self->options);
}

void
ds_document_unref (DsDocument *self)
{
  g_atomic_rc_box_release_full (self, clear_document);
}

gboolean
ds_document_index (DsDocument *self, GCancellable *cancellable, GError **error)
{
  return ds_contents_index (self->contents, &self->options, cancellable, error);
}

double
ds_document_get_progress (DsDocument *self)
{
  return ds_contents_get_progress (self->contents);
}

const char *
ds_document_get_name (DsDocument *self)
{
  return ds_contents_get_name (self->contents);
}

const char *
ds_document_get_path (DsDocument *self)
{
  const char *path = ds_contents_get_path (self->contents);
  return g_strcmp0 (path, "-") == 0 ? NULL : path;
}

const DsOptions *
ds_document_get_options (DsDocument *self)
{
  return &self->options;
}

DsInputKind
ds_document_get_kind (DsDocument *self)
{
  DsReader *reader = ds_document_get_reader (self);
  return reader ? reader->kind : DS_INPUT_DUMPS;
}

char *
ds_document_get_lines (DsDocument *self, guint64 first, guint n_lines)
{
  if (ds_document_get_n_lines (self) == 0)
    return g_strdup ("");
  DsReader *reader = ds_document_get_reader (self);
  return reader->class->get_lines (reader, first, n_lines);
}

guint64
ds_document_get_n_lines (DsDocument *self)
{
  DsReader *reader = ds_document_get_reader (self);
  return reader && reader->class->get_n_lines ? reader->class->get_n_lines (reader) : 0;
}

GBytes *
ds_document_get_code (DsDocument *self)
{
  DsReader *reader = ds_document_get_reader (self);
  return reader ? reader->code : NULL;
}

char *
ds_document_get_source (DsDocument *self)
{
  GBytes *source = ds_document_get_code (self);
  gsize length = 0;
  const char *text = source ? g_bytes_get_data (source, &length) : NULL;
  return text && !memchr (text, '\0', length) ? ds_text_normalize (text, length) : NULL;
}

GPtrArray *
ds_document_get_diagnostics (DsDocument *self)
{
  DsReader *reader = ds_document_get_reader (self);
  GPtrArray *diagnostics = reader ? reader->diagnostics : NULL;
  return diagnostics ? g_ptr_array_ref (diagnostics) : ds_diagnostics_new ();
}

GStrv
ds_document_get_warnings (DsDocument *self)
{
  g_autoptr (GPtrArray) diagnostics = ds_document_get_diagnostics (self);
  GPtrArray *warnings = g_ptr_array_new ();
  for (guint i = 0; i < diagnostics->len; i++)
    g_ptr_array_add (warnings, ds_diagnostic_to_string (diagnostics->pdata[i]));

  const DsOptions *options = &self->options;
  const char *name = ds_document_get_name (self);
  DsInputKind kind = ds_document_get_kind (self);
  if (kind == DS_INPUT_TRACE && (options->target || options->has_level))
    g_ptr_array_add (warnings,
                     g_strconcat (name, ": a saved trace keeps its own target and level", NULL));
  if (kind != DS_INPUT_SOURCE && options->clang_flags && options->clang_flags[0])
    g_ptr_array_add (warnings,
                     g_strconcat (name, ": this is not C, so clang's flags have no effect", NULL));
  if (kind != DS_INPUT_SOURCE
      && (((options->cpu || options->features) && kind == DS_INPUT_TRACE) || options->skips
          || options->llc_flags || (options->engine == DS_ENGINE_LLVM && kind == DS_INPUT_DUMPS)))
    g_ptr_array_add (warnings,
                     g_strconcat (name, ": this is not source, so LLVM does not run on it", NULL));
  g_ptr_array_add (warnings, NULL);
  return (GStrv) g_ptr_array_free (warnings, FALSE);
}
