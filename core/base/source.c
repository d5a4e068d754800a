#include "core/base/source.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <glib/gstdio.h>

#include "core/base/decoder.h"
#include "core/base/output.h"

#define SAMPLE_SIZE 4096

struct _DsSource
{
  char *name;
  GBytes *bytes;
  int fd; /* The file, or the copy. */
  guint64 size;
  guint64 file_size;  /* As it is stored. */
  DsDecoder *decoder; /* NULL once it has ended. */
  GString *block;
  GOutputStream *copy;
  gboolean is_pipe;
  gboolean is_stdin;
  gsize n_sampled; /* A plain file's last bytes when it was opened. */
  char sample[SAMPLE_SIZE];
};

static gboolean
fail_with (int code, GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}

/* The decoder's stream takes over the descriptor of the input. */
static gboolean
start_copy (DsSource *self, GInputStream *stream, GError **error)
{
  g_autofree char *path = NULL;
  g_unix_input_stream_set_close_fd (G_UNIX_INPUT_STREAM (stream), TRUE);
  self->fd = g_file_open_tmp ("dagscope-XXXXXX", &path, error);
  if (self->fd < 0)
    return FALSE;
  g_unlink (path);
  fcntl (self->fd, F_SETFD, FD_CLOEXEC);
  self->copy = g_unix_output_stream_new (self->fd, FALSE);
  return TRUE;
}

static gboolean
keep_block (DsSource *self, GError **error)
{
  if (!g_output_stream_write_all (self->copy, self->block->str, self->block->len, NULL, NULL,
                                  error))
    {
      g_prefix_error (error, "its copy in %s cannot be written: ", g_get_tmp_dir ());
      return FALSE;
    }
  self->size += self->block->len;
  if (ds_decoder_has_ended (self->decoder))
    g_clear_pointer (&self->decoder, ds_decoder_free);
  return TRUE;
}

static void
read_in_place (DsSource *self)
{
  gsize length = MIN (self->file_size, SAMPLE_SIZE);
  g_clear_pointer (&self->decoder, ds_decoder_free);
  self->size = self->file_size;
  self->n_sampled = ds_source_read (self, self->size - length, self->sample, length);
}

static gboolean
open_file (DsSource *self, const char *path, GError **error)
{
  struct stat status;
  self->fd = self->is_stdin ? fcntl (STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                            : g_open (path, O_RDONLY | O_CLOEXEC, 0);
  if (self->fd < 0 || fstat (self->fd, &status) != 0)
    return fail_with (errno, error);
  if (S_ISDIR (status.st_mode))
    return fail_with (EISDIR, error);

  GInputStream *stream = g_unix_input_stream_new (self->fd, FALSE);
  self->decoder = ds_decoder_new (stream);
  self->is_pipe = !S_ISREG (status.st_mode) || lseek (self->fd, 0, SEEK_CUR) != 0;
  if (self->is_pipe)
    return start_copy (self, stream, error);
  self->file_size = status.st_size;
  if (!ds_decoder_read (self->decoder, self->block, NULL, error))
    return FALSE;
  if (!ds_decoder_is_plain (self->decoder))
    return start_copy (self, stream, error) && keep_block (self, error);
  read_in_place (self);
  return TRUE;
}

DsSource *
ds_source_open (const char *path, GError **error)
{
  g_autoptr (DsSource) self = g_new0 (DsSource, 1);
  ds_output_protect (path);
  self->is_stdin = strcmp (path, "-") == 0;
  self->name = g_strdup (self->is_stdin ? "<stdin>" : path);
  self->block = g_string_new (NULL);
  if (open_file (self, path, error))
    return g_steal_pointer (&self);
  g_prefix_error (error, "%s: ", self->name);
  return NULL;
}

DsSource *
ds_source_new (GBytes *bytes)
{
  DsSource *self = g_new0 (DsSource, 1);
  self->bytes = g_bytes_ref (bytes);
  self->size = g_bytes_get_size (bytes);
  self->fd = -1;
  return self;
}

void
ds_source_free (DsSource *self)
{
  g_clear_pointer (&self->bytes, g_bytes_unref);
  g_clear_pointer (&self->decoder, ds_decoder_free);
  g_clear_object (&self->copy);
  if (self->block)
    g_string_free (self->block, TRUE);
  g_free (self->name);
  if (self->fd >= 0)
    close (self->fd);
  g_free (self);
}

gsize
ds_source_read (DsSource *self, guint64 offset, char *buffer, gsize length)
{
  if (self->bytes)
    {
      length = offset < self->size ? MIN (length, self->size - offset) : 0;
      if (length > 0)
        memcpy (buffer, (const char *) g_bytes_get_data (self->bytes, NULL) + offset, length);
      return length;
    }
  gsize done = 0;
  while (done < length)
    {
      gssize count =
          TEMP_FAILURE_RETRY (pread (self->fd, buffer + done, length - done, offset + done));
      if (count <= 0)
        break;
      done += count;
    }
  return done;
}

gboolean
ds_source_has_changed (DsSource *self)
{
  char now[SAMPLE_SIZE];
  gsize length = self->n_sampled;
  return length > 0
         && (ds_source_read (self, self->size - length, now, length) != length
             || memcmp (now, self->sample, length) != 0);
}

gboolean
ds_source_is_pipe (const DsSource *self)
{
  return self->is_pipe;
}

gboolean
ds_source_is_copied (const DsSource *self)
{
  return self->copy != NULL;
}

guint64
ds_source_get_size (const DsSource *self)
{
  return self->size;
}

guint64
ds_source_estimate_size (const DsSource *self)
{
  if (self->is_pipe)
    return 0;
  if (!self->decoder)
    return self->size;
  double share = (double) ds_decoder_get_n_consumed (self->decoder) / (double) self->file_size;
  return (guint64) ((double) self->size / MIN (share, 1));
}

gboolean
ds_source_is_whole (const DsSource *self)
{
  return !self->decoder;
}

gboolean
ds_source_pull (DsSource *self, GCancellable *cancellable, GError **error)
{
  if (!self->decoder
      || (ds_decoder_read (self->decoder, self->block, cancellable, error)
          && keep_block (self, error)))
    return TRUE;
  g_clear_pointer (&self->decoder, ds_decoder_free);
  g_prefix_error (error, "%s: ", self->name);
  return FALSE;
}

GBytes *
ds_source_peek (DsSource *self, gsize length, GCancellable *cancellable, GError **error)
{
  while (self->decoder && self->size < length)
    if (!ds_source_pull (self, cancellable, error))
      return NULL;
  length = MIN (length, self->size);
  char *bytes = g_malloc (length + 1);
  length = ds_source_read (self, 0, bytes, length);
  bytes[length] = '\0';
  return g_bytes_new_take (bytes, length);
}

void
ds_source_hang_up (DsSource *self)
{
  g_clear_pointer (&self->decoder, ds_decoder_free);
  /* Descriptor 0 stays taken, so that no later file is mistaken for standard input. */
  int nothing = self->is_stdin ? g_open ("/dev/null", O_RDONLY | O_CLOEXEC, 0) : -1;
  if (nothing >= 0)
    {
      dup2 (nothing, STDIN_FILENO);
      close (nothing);
    }
}
