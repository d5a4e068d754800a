#include "core/read/reader.h"

#include "core/base/error.h"

#define PROGRESS_SCALE 10000

/* The last takes whatever the others leave. */
static const DsReaderClass *const classes[] = { &ds_llvm_reader, &ds_saved_reader,
                                                &ds_text_reader };

DsReader *
ds_reader_new (const char *name, DsSource *source, GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) head = ds_source_peek (source, DS_SNIFF_LENGTH, cancellable, error);
  if (!head)
    {
      ds_source_free (source);
      return NULL;
    }
  guint i = 0;
  while (i + 1 < G_N_ELEMENTS (classes)
         && !classes[i]->sniff (name, g_bytes_get_data (head, NULL), g_bytes_get_size (head)))
    i++;
  DsReader *self = g_malloc0 (classes[i]->size);
  *self = (DsReader){ .class = classes[i],
                      .name = g_strdup (name),
                      .source = source,
                      .index = ds_index_new (),
                      .progress = -PROGRESS_SCALE };
  return self;
}

void
ds_reader_free (DsReader *self)
{
  self->class->clear (self);
  g_clear_pointer (&self->source, ds_source_free);
  g_clear_pointer (&self->code, g_bytes_unref);
  g_clear_pointer (&self->diagnostics, g_ptr_array_unref);
  ds_index_free (self->index);
  g_free (self->name);
  g_free (self);
}

GBytes *
ds_reader_read_all (DsReader *self, gsize max_size, GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) bytes = ds_source_peek (self->source, max_size + 1, cancellable, error);
  if (!bytes || g_bytes_get_size (bytes) <= max_size)
    return g_steal_pointer (&bytes);
  g_set_error (error, DS_ERROR, DS_ERROR_LIMIT, "%s:1: the file is past the limit of %zu MiB",
               self->name, max_size >> 20);
  return NULL;
}

void
ds_reader_set_progress (DsReader *self, guint64 done, guint64 total)
{
  if (total > 0)
    g_atomic_int_set (&self->progress, (int) (done * PROGRESS_SCALE / total));
}

double
ds_reader_get_progress (DsReader *self)
{
  return (double) g_atomic_int_get (&self->progress) / PROGRESS_SCALE;
}
