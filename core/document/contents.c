#include "core/document/contents.h"

#include "core/base/error.h"

/* Enough to get past the prose before a paste, and little enough not to hold up a slow pipe. */
#define SNIFF_LENGTH 4096
/* Source and saved traces are read into memory whole. */
#define MAX_WHOLE_SIZE (256U << 20)
#define PROGRESS_SCALE 10000

struct _DsContents
{
  char *name;
  char *path;
  GBytes *bytes;

  GMutex index_lock;
  gboolean indexed;
  GError *error;
  DsReaders readers;
  int published; /* Atomic: whether @readers may be read. */
  int progress;  /* Atomic. */

  GMutex stage_lock;
  GArray *stages;
  guint n_dumps_seen;
};

DsContents *
ds_contents_new (const char *name, const char *path, GBytes *bytes)
{
  DsContents *self = g_atomic_rc_box_new0 (DsContents);
  self->name = g_strdup (name);
  self->path = g_strdup (path);
  self->bytes = bytes ? g_bytes_ref (bytes) : NULL;
  self->progress = -PROGRESS_SCALE;
  self->stages = g_array_new (FALSE, FALSE, sizeof (guint));
  g_mutex_init (&self->index_lock);
  g_mutex_init (&self->stage_lock);
  return self;
}

DsContents *
ds_contents_for_other_build (DsContents *self)
{
  GBytes *source = ds_contents_get_readers (self)->source;
  if (source)
    return ds_contents_new (self->name, self->path, source);
  if (ds_language_from_path (self->name) != DS_LANGUAGE_NONE)
    return ds_contents_new (self->name, self->path, self->bytes);
  return ds_contents_ref (self);
}

DsContents *
ds_contents_ref (DsContents *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_contents (gpointer data)
{
  DsContents *self = data;
  g_clear_pointer (&self->readers.log, ds_log_unref);
  g_clear_pointer (&self->readers.saved, ds_trace_file_free);
  g_clear_pointer (&self->readers.source, g_bytes_unref);
  g_clear_pointer (&self->readers.diagnostics, g_ptr_array_unref);
  g_clear_pointer (&self->bytes, g_bytes_unref);
  g_clear_error (&self->error);
  g_array_unref (self->stages);
  g_mutex_clear (&self->index_lock);
  g_mutex_clear (&self->stage_lock);
  g_free (self->name);
  g_free (self->path);
}

void
ds_contents_unref (DsContents *self)
{
  g_atomic_rc_box_release_full (self, clear_contents);
}

static GBytes *
read_whole (DsLog *log, GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) bytes = ds_log_peek (log, MAX_WHOLE_SIZE + 1, cancellable, error);
  if (!bytes || g_bytes_get_size (bytes) <= MAX_WHOLE_SIZE)
    return g_steal_pointer (&bytes);
  g_set_error (error, DS_ERROR, DS_ERROR_LIMIT, "%s:1: the file is past the limit of %u MiB",
               ds_log_get_name (log), MAX_WHOLE_SIZE >> 20);
  return NULL;
}

static const char *
get_text (GBytes *bytes, gsize *length)
{
  const char *text = g_bytes_get_data (bytes, length);
  return text ? text : "";
}

/* A pipe from clang has no extension, but starts as a module or as bitcode does. */
static DsLanguage
find_language (const char *name, const char *head, gsize length)
{
  static const char *const marks[] = { "; ModuleID", "BC\xc0\xde" };
  for (guint i = 0; i < G_N_ELEMENTS (marks); i++)
    if (length >= strlen (marks[i]) && memcmp (head, marks[i], strlen (marks[i])) == 0)
      return DS_LANGUAGE_IR;
  return ds_language_from_path (name);
}

static gboolean
build_source (DsContents *self, const DsOptions *options, GCancellable *cancellable, GError **error)
{
  DsReaders *readers = &self->readers;
  DsImportRequest request = { readers->language, self->name, .target = options->target,
                              .flags = options->clang_flags };
  request.text = get_text (readers->source, &request.length);
  readers->diagnostics = ds_diagnostics_new ();
  g_autoptr (DsImport) import = ds_import (&request, readers->diagnostics, cancellable, error);
  if (!import)
    return FALSE;
  if (import->length == 0)
    return ds_fail_at (error, self->name, 1, "no function is defined here");
  g_autoptr (GBytes) dumps = g_bytes_new_take (g_steal_pointer (&import->dumps), import->length);
  readers->log = ds_log_new (self->name, dumps);
  readers->target = import->target;
  readers->target_is_guess = import->target_is_guess;
  return TRUE;
}

static gboolean
open_readers (DsContents *self, const DsOptions *options, GCancellable *cancellable, GError **error)
{
  DsReaders *readers = &self->readers;
  g_autoptr (DsLog) input =
      self->bytes ? ds_log_new (self->name, self->bytes) : ds_log_open (self->path, error);
  g_autoptr (GBytes) head = input ? ds_log_peek (input, SNIFF_LENGTH, cancellable, error) : NULL;
  if (!head)
    return FALSE;
  gsize length = 0;
  const char *text = get_text (head, &length);
  readers->language = find_language (self->name, text, length);
  if (readers->language == DS_LANGUAGE_NONE && !ds_trace_file_detect (text, length))
    {
      readers->log = g_steal_pointer (&input);
      return TRUE;
    }

  g_autoptr (GBytes) whole = read_whole (input, cancellable, error);
  if (!whole)
    return FALSE;
  if (readers->language != DS_LANGUAGE_NONE)
    {
      readers->source = g_steal_pointer (&whole);
      return build_source (self, options, cancellable, error);
    }
  text = get_text (whole, &length);
  readers->saved = ds_trace_file_parse (self->name, text, length, error);
  return readers->saved != NULL;
}

static void
note_progress (guint64 done, guint64 total, gpointer data)
{
  DsContents *self = data;
  if (total > 0)
    g_atomic_int_set (&self->progress, (int) (done * PROGRESS_SCALE / total));
}

gboolean
ds_contents_index (DsContents *self, const DsOptions *options, GCancellable *cancellable,
                   GError **error)
{
  g_mutex_lock (&self->index_lock);
  if (!self->indexed)
    {
      gboolean opened = open_readers (self, options, cancellable, &self->error);
      g_atomic_int_set (&self->published, TRUE);
      if (opened && self->readers.log)
        ds_log_index (self->readers.log, note_progress, self, cancellable, &self->error);
      g_atomic_int_set (&self->progress, PROGRESS_SCALE);
      self->indexed = TRUE;
    }
  g_mutex_unlock (&self->index_lock);
  if (self->error)
    g_propagate_error (error, g_error_copy (self->error));
  return !self->error;
}

double
ds_contents_get_progress (DsContents *self)
{
  return (double) g_atomic_int_get (&self->progress) / PROGRESS_SCALE;
}

const char *
ds_contents_get_name (const DsContents *self)
{
  return self->name;
}

const char *
ds_contents_get_path (const DsContents *self)
{
  return self->path;
}

const DsReaders *
ds_contents_get_readers (DsContents *self)
{
  static const DsReaders none = { 0 };
  return g_atomic_int_get (&self->published) ? &self->readers : &none;
}

guint
ds_contents_get_n_stages (DsContents *self)
{
  DsLog *log = ds_contents_get_readers (self)->log;
  if (!log || ds_log_get_n_runs (log) == 0 || ds_log_get_run (log, 0).n_visits == 0)
    return 0;
  g_mutex_lock (&self->stage_lock);
  for (guint n_dumps = ds_log_get_n_dumps (log); self->n_dumps_seen < n_dumps; self->n_dumps_seen++)
    {
      DsLogDump dump = ds_log_get_dump (log, self->n_dumps_seen);
      if (dump.run == DS_LOG_NONE && dump.previous != DS_LOG_NONE)
        g_array_append_val (self->stages, self->n_dumps_seen);
    }
  guint n_stages = self->stages->len;
  g_mutex_unlock (&self->stage_lock);
  return n_stages;
}

guint
ds_contents_get_stage_dump (DsContents *self, guint stage)
{
  guint n_stages = ds_contents_get_n_stages (self);
  g_assert (stage < n_stages);
  g_mutex_lock (&self->stage_lock);
  guint dump = g_array_index (self->stages, guint, stage);
  g_mutex_unlock (&self->stage_lock);
  return dump;
}
