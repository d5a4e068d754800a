#include "core/read/text/source.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <glib/gstdio.h>

#include "core/base/output.h"

#define PULL_SIZE 65536
#define SAMPLE_SIZE 4096

struct _DsSource
{
  GBytes *bytes;
  int fd; /* The file, or the pipe's copy. */
  guint64 size;
  GInputStream *pipe; /* NULL once it has ended. */
  GOutputStream *copy;
  gboolean is_stdin;
  gsize n_sampled; /* A file's last bytes when it was opened. */
  char sample[SAMPLE_SIZE];
};

static DsSource *
fail_to_open (DsSource *self, const char *path, int code, GError **error)
{
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), "%s: %s", path, g_strerror (code));
  ds_source_free (self);
  return NULL;
}

static gboolean
start_copy (DsSource *self, GError **error)
{
  g_autofree char *path = NULL;
  self->pipe = g_unix_input_stream_new (self->fd, TRUE);
  self->fd = g_file_open_tmp ("dagscope-XXXXXX", &path, error);
  if (self->fd < 0)
    return FALSE;
  g_unlink (path);
  self->copy = g_unix_output_stream_new (self->fd, FALSE);
  return TRUE;
}

DsSource *
ds_source_open (const char *path, GError **error)
{
  DsSource *self = g_new0 (DsSource, 1);
  struct stat status;
  ds_output_protect (path);
  self->is_stdin = strcmp (path, "-") == 0;
  self->fd = self->is_stdin ? fcntl (STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                            : g_open (path, O_RDONLY | O_CLOEXEC, 0);
  if (self->fd < 0 || fstat (self->fd, &status) != 0)
    return fail_to_open (self, path, errno, error);
  if (S_ISDIR (status.st_mode))
    return fail_to_open (self, path, EISDIR, error);

  if (S_ISREG (status.st_mode) && lseek (self->fd, 0, SEEK_CUR) == 0)
    {
      self->size = status.st_size;
      gsize length = MIN (self->size, SAMPLE_SIZE);
      self->n_sampled = ds_source_read (self, self->size - length, self->sample, length);
    }
  else if (!start_copy (self, error))
    g_clear_pointer (&self, ds_source_free);
  return self;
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
  g_clear_object (&self->pipe);
  g_clear_object (&self->copy);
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
  return self->copy != NULL;
}

guint64
ds_source_get_size (const DsSource *self)
{
  return self->size;
}

gboolean
ds_source_is_whole (const DsSource *self)
{
  return !self->pipe;
}

gboolean
ds_source_pull (DsSource *self, GCancellable *cancellable, GError **error)
{
  if (!self->pipe)
    return TRUE;
  char buffer[PULL_SIZE];
  gssize count = g_input_stream_read (self->pipe, buffer, sizeof buffer, cancellable, error);
  if (count < 0 || !g_output_stream_write_all (self->copy, buffer, count, NULL, NULL, error))
    return FALSE;
  if (count == 0)
    g_clear_object (&self->pipe);
  self->size += count;
  return TRUE;
}

void
ds_source_hang_up (DsSource *self)
{
  g_clear_object (&self->pipe);
  /* Descriptor 0 stays taken, so that no later file is mistaken for standard input. */
  int nothing = self->is_stdin ? g_open ("/dev/null", O_RDONLY | O_CLOEXEC, 0) : -1;
  if (nothing >= 0)
    {
      dup2 (nothing, STDIN_FILENO);
      close (nothing);
    }
}
