/* Turns a stream as it was saved into plain bytes: libarchive unpacks gzip, xz, zstd and bzip2, and
 * ICU converts text that starts with the byte order mark of UTF-16 or UTF-32 to UTF-8. */
#pragma once

#include <gio/gio.h>

typedef struct _DsDecoder DsDecoder;

/* Takes over @stream, and reads nothing yet. */
DsDecoder *ds_decoder_new (GInputStream *stream);
void ds_decoder_free (DsDecoder *self);

/* Waits for the next bytes, and puts them in @out. Returns: FALSE with @error set to the cause
 * alone. Damaged data is a G_IO_ERROR_INVALID_DATA. */
gboolean ds_decoder_read (DsDecoder *self, GString *out, GCancellable *cancellable, GError **error);
gboolean ds_decoder_has_ended (const DsDecoder *self);
/* After the first read: whether the bytes come out as they go in. */
gboolean ds_decoder_is_plain (const DsDecoder *self);
guint64 ds_decoder_get_n_consumed (const DsDecoder *self);
