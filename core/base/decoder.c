#include "core/base/decoder.h"

#include <archive.h>
#include <unicode/ucnv.h>

#define BLOCK_SIZE 65536
#define PIVOT_LENGTH 1024
/* A byte gives at most one character of UTF-8, and so do those that the last block left over. */
#define MAX_UTF8_SIZE(length) (4 * ((length) + 4))

struct _DsDecoder
{
  GInputStream *stream;
  guint64 n_consumed;
  struct archive *archive;
  gboolean has_ended;
  GCancellable *cancellable; /* Of the read under way, as is the next. */
  GError *failure;

  UConverter *from; /* NULL for UTF-8, and for what is not text. */
  UConverter *to;
  UChar pivot[PIVOT_LENGTH];
  UChar *pivot_start;
  UChar *pivot_end;
  char block[BLOCK_SIZE];
};

DsDecoder *
ds_decoder_new (GInputStream *stream)
{
  DsDecoder *self = g_new0 (DsDecoder, 1);
  self->stream = stream;
  self->pivot_start = self->pivot_end = self->pivot;
  return self;
}

void
ds_decoder_free (DsDecoder *self)
{
  g_clear_pointer (&self->archive, archive_read_free);
  g_clear_pointer (&self->from, ucnv_close);
  g_clear_pointer (&self->to, ucnv_close);
  g_clear_error (&self->failure);
  g_object_unref (self->stream);
  g_free (self);
}

static la_ssize_t
read_block (struct archive *archive, void *data, const void **block)
{
  DsDecoder *self = data;
  if (self->failure)
    return ARCHIVE_FATAL;
  gssize count = g_input_stream_read (self->stream, self->block, sizeof self->block,
                                      self->cancellable, &self->failure);
  self->n_consumed += MAX (count, 0);
  *block = self->block;
  return count;
}

/* Returns: libarchive's status, which is ARCHIVE_EOF if there is nothing to read. */
static int
open_archive (DsDecoder *self)
{
  struct archive_entry *entry = NULL;
  self->archive = archive_read_new ();
  archive_read_support_filter_gzip (self->archive);
  archive_read_support_filter_xz (self->archive);
  archive_read_support_filter_zstd (self->archive);
  archive_read_support_filter_bzip2 (self->archive);
  archive_read_support_format_empty (self->archive);
  archive_read_support_format_raw (self->archive);
  int status = archive_read_open (self->archive, self, NULL, read_block, NULL);
  return status == ARCHIVE_OK ? archive_read_next_header (self->archive, &entry) : status;
}

/* Returns: the length of the byte order mark that the converter is not to see. */
static gsize
open_converters (DsDecoder *self, const char *bytes, gsize length)
{
  UErrorCode status = U_ZERO_ERROR;
  int32_t mark = 0;
  const char *encoding = ucnv_detectUnicodeSignature (bytes, (int32_t) length, &mark, &status);
  if (!encoding || strcmp (encoding, "UTF-8") == 0)
    return 0;
  self->to = ucnv_open ("UTF-8", &status);
  self->from = ucnv_open (encoding, &status);
  return self->from ? mark : 0;
}

/* What is not valid becomes U+FFFD, so this cannot fail. */
static void
convert (DsDecoder *self, const char *bytes, gsize length, GString *out)
{
  UErrorCode status = U_ZERO_ERROR;
  g_string_set_size (out, MAX_UTF8_SIZE (length));
  char *end = out->str;
  ucnv_convertEx (self->to, self->from, &end, out->str + out->len, &bytes, bytes + length,
                  self->pivot, &self->pivot_start, &self->pivot_end, self->pivot + PIVOT_LENGTH,
                  FALSE, FALSE, &status);
  g_string_truncate (out, end - out->str);
}

static gboolean
fail (DsDecoder *self, GError **error)
{
  const char *cause = archive_error_string (self->archive);
  self->has_ended = TRUE;
  if (self->failure)
    g_propagate_error (error, g_steal_pointer (&self->failure));
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 "the compressed data is cut short or damaged (%s)", cause ? cause : "no cause");
  return FALSE;
}

gboolean
ds_decoder_read (DsDecoder *self, GString *out, GCancellable *cancellable, GError **error)
{
  gboolean is_first = !self->archive;
  const void *block = NULL;
  size_t length = 0;
  la_int64_t offset = 0;
  self->cancellable = cancellable;
  g_string_truncate (out, 0);
  int status = is_first ? open_archive (self) : ARCHIVE_OK;
  if (status == ARCHIVE_OK)
    status = archive_read_data_block (self->archive, &block, &length, &offset);
  if (self->failure || (status != ARCHIVE_OK && status != ARCHIVE_EOF))
    return fail (self, error);
  self->has_ended = status == ARCHIVE_EOF;
  if (self->has_ended)
    return TRUE;

  gsize mark = is_first ? open_converters (self, block, length) : 0;
  if (self->from)
    convert (self, (const char *) block + mark, length - mark, out);
  else
    g_string_append_len (out, block, (gssize) length);
  return TRUE;
}

gboolean
ds_decoder_has_ended (const DsDecoder *self)
{
  return self->has_ended;
}

gboolean
ds_decoder_is_plain (const DsDecoder *self)
{
  return !self->from && archive_filter_code (self->archive, 0) == ARCHIVE_FILTER_NONE;
}

guint64
ds_decoder_get_n_consumed (const DsDecoder *self)
{
  return self->n_consumed;
}
