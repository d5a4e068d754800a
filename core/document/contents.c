#include "core/document/contents.h"

struct _DsContents
{
  char *name;
  char *path;
  GBytes *bytes;

  GMutex index_lock;
  GError *error;
  DsReader *reader; /* Atomic, as is the next. */
  int indexed;
};

DsContents *
ds_contents_new (const char *name, const char *path, GBytes *bytes)
{
  DsContents *self = g_atomic_rc_box_new0 (DsContents);
  self->name = g_strdup (name);
  self->path = g_strdup (path);
  self->bytes = bytes ? g_bytes_ref (bytes) : NULL;
  g_mutex_init (&self->index_lock);
  return self;
}

DsContents *
ds_contents_for_other_build (DsContents *self)
{
  DsReader *reader = ds_contents_get_reader (self);
  if (reader && reader->code)
    return ds_contents_new (self->name, self->path, reader->code);
  if (ds_llvm_reader.sniff (self->name, "", 0))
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
  g_clear_pointer (&self->reader, ds_reader_free);
  g_clear_pointer (&self->bytes, g_bytes_unref);
  g_clear_error (&self->error);
  g_mutex_clear (&self->index_lock);
  g_free (self->name);
  g_free (self->path);
}

void
ds_contents_unref (DsContents *self)
{
  g_atomic_rc_box_release_full (self, clear_contents);
}

gboolean
ds_contents_index (DsContents *self, const DsOptions *options, GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->index_lock);
  if (!self->indexed)
    {
      DsSource *source =
          self->bytes ? ds_source_new (self->bytes) : ds_source_open (self->path, &self->error);
      DsReader *reader =
          source ? ds_reader_new (self->name, source, cancellable, &self->error) : NULL;
      g_atomic_pointer_set (&self->reader, reader);
      if (reader)
        reader->class->index (reader, options, cancellable, &self->error);
      g_atomic_int_set (&self->indexed, TRUE);
    }
  if (self->error)
    g_propagate_error (error, g_error_copy (self->error));
  return !self->error;
}

double
ds_contents_get_progress (DsContents *self)
{
  DsReader *reader = g_atomic_pointer_get (&self->reader);
  if (g_atomic_int_get (&self->indexed))
    return 1;
  return reader ? ds_reader_get_progress (reader) : -1;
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

DsReader *
ds_contents_get_reader (DsContents *self)
{
  gboolean indexed = g_atomic_int_get (&self->indexed);
  DsReader *reader = g_atomic_pointer_get (&self->reader);
  return indexed || (reader && ds_index_get_n_blocks (reader->index) > 0) ? reader : NULL;
}
