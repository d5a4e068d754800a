/* The bytes of an input, at any offset: from memory, a file or a pipe. What is compressed comes
 * out unpacked, and UTF-16 as UTF-8 (see decoder.h).
 *
 * A plain file is read where it is, and not mapped: users run llc again while its log is open, and
 * the mapping of a file that shrinks kills its process. All else is copied, as it is pulled, to a
 * temporary file that has no name. Errors start with the input's name. */
#pragma once

#include <gio/gio.h>

typedef struct _DsSource DsSource;

/* "-" is standard input. Returns: (transfer full): NULL with @error set if it cannot be opened. */
DsSource *ds_source_open (const char *path, GError **error);
/* @bytes are taken as they are. */
DsSource *ds_source_new (GBytes *bytes);
void ds_source_free (DsSource *self);

/* Thread-safe. Returns: the bytes read, which are fewer than @length only at the end. */
gsize ds_source_read (DsSource *self, guint64 offset, char *buffer, gsize length);
/* Thread-safe. Whether the file has been cut or written anew; it may grow. */
gboolean ds_source_has_changed (DsSource *self);

/* The rest is for one thread. */
gboolean ds_source_is_pipe (const DsSource *self);
gboolean ds_source_is_copied (const DsSource *self);
/* So far. */
guint64 ds_source_get_size (const DsSource *self);
/* Returns: what the size is likely to come to, or 0 for a pipe. */
guint64 ds_source_estimate_size (const DsSource *self);
/* Whether the size is final. */
gboolean ds_source_is_whole (const DsSource *self);
/* Waits until there is more, or the input ends. It has also ended after a G_IO_ERROR_INVALID_DATA,
 * and what came before the damage can be read. */
gboolean ds_source_pull (DsSource *self, GCancellable *cancellable, GError **error);
/* Returns: (transfer full): the first @length bytes, or all if there are fewer, and after them a
 * NUL. NULL with @error set. */
GBytes *ds_source_peek (DsSource *self, gsize length, GCancellable *cancellable, GError **error);
/* Closes a pipe, which stops its writer. */
void ds_source_hang_up (DsSource *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsSource, ds_source_free)
