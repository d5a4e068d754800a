/* The bytes of an input, at any offset: from memory, a file, or the copy of a pipe.
 *
 * A file is read rather than mapped. Users run llc again while its log is open, and the mapping of
 * a file that shrinks kills its process. */
#pragma once

#include <gio/gio.h>

typedef struct _DsSource DsSource;

/* "-" is standard input. Returns: (transfer full): NULL with @error set if it cannot be opened. */
DsSource *ds_source_open (const char *path, GError **error);
DsSource *ds_source_new (GBytes *bytes);
void ds_source_free (DsSource *self);

/* Thread-safe. Returns: the bytes read, which are fewer than @length only at the end. */
gsize ds_source_read (DsSource *self, guint64 offset, char *buffer, gsize length);
/* Thread-safe. Whether the file has been cut or written anew; it may grow. */
gboolean ds_source_has_changed (DsSource *self);

/* The rest is for one thread. */
gboolean ds_source_is_pipe (const DsSource *self);
guint64 ds_source_get_size (const DsSource *self);
/* Whether the size is final. */
gboolean ds_source_is_whole (const DsSource *self);
/* Waits until a pipe gives more, or ends. */
gboolean ds_source_pull (DsSource *self, GCancellable *cancellable, GError **error);
/* Closes a pipe, which stops its writer. */
void ds_source_hang_up (DsSource *self);
