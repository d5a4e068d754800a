#include "core/lesson/recording.h"

#include "core/base/error.h"
#include "core/lesson/program.h"
#include "core/read/saved/json.h"

#define KEY_LENGTH 16
#define LINE_LENGTH 100
#define MAX_UNPACKED_MIB 64

static char *
make_key (const DsProgram *program)
{
  g_autofree char *all = g_strconcat (program->target_name, "\n", program->source.text, NULL);
  g_autofree char *sum = g_compute_checksum_for_string (G_CHECKSUM_SHA256, all, -1);
  return g_strndup (sum, KEY_LENGTH);
}

const DsProseBlock *
ds_lesson_find_recording (const DsLesson *lesson, const DsProgram *program)
{
  g_autofree char *key = make_key (program);
  return g_hash_table_lookup (lesson->recordings, key);
}

/* Takes over @converter. Returns: (transfer full) (nullable) */
static GBytes *
convert (gpointer converter, GBytes *bytes, GError **error)
{
  g_autoptr (GConverter) owned = converter;
  g_autoptr (GInputStream) plain = g_memory_input_stream_new_from_bytes (bytes);
  g_autoptr (GInputStream) stream = g_converter_input_stream_new (plain, owned);
  g_autoptr (GByteArray) out = g_byte_array_new ();
  guint8 buffer[16384];
  for (gssize count; (count = g_input_stream_read (stream, buffer, sizeof buffer, NULL, error));)
    {
      if (count < 0
          || (out->len >> 20 >= MAX_UNPACKED_MIB
              && !ds_fail (error, "it is past the limit of %d MiB", MAX_UNPACKED_MIB)))
        return NULL;
      g_byte_array_append (out, buffer, count);
    }
  return g_byte_array_free_to_bytes (g_steal_pointer (&out));
}

DsDocument *
ds_recording_open (const DsLesson *lesson, const DsProseBlock *block, GCancellable *cancellable,
                   GError **error)
{
  gsize length = 0;
  guchar *data = g_base64_decode (block->text, &length);
  g_autoptr (GBytes) packed = g_bytes_new_take (data, length);
  g_autoptr (GBytes) json =
      convert (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP), packed, error);
  gboolean is_trace =
      json && g_bytes_get_size (json) > 0 && *(const char *) g_bytes_get_data (json, NULL) == '{';
  g_autoptr (DsDocument) document =
      is_trace ? ds_document_new_for_bytes ("recording", json, &(DsOptions){ .is_confined = TRUE })
               : NULL;
  if (json && !is_trace)
    ds_fail (error, "it is no trace");
  if (document && ds_document_index (document, cancellable, error))
    return g_steal_pointer (&document);
  g_prefix_error (error, "this recording is damaged: ");
  ds_error_locate (error, lesson->name, block->line);
  return NULL;
}

static GBytes *
save (DsDocument *document, GError **error)
{
  g_autoptr (GString) out = g_string_new (NULL);
  DsTraceWriter *writer = ds_trace_writer_new (out);
  gboolean is_whole = TRUE;
  for (guint block = 0; is_whole && block < ds_document_get_n_blocks (document); block++)
    {
      g_autoptr (DsTimeline) timeline =
          ds_document_get_timeline (document, block, DS_DETAIL_FULL, NULL, error);
      is_whole = timeline != NULL;
      for (guint i = 0; timeline && i < ds_timeline_get_n_passes (timeline); i++)
        ds_trace_writer_add (writer, ds_timeline_get_pass (timeline, i), NULL,
                             i == 0 ? ds_timeline_get_listing (timeline) : NULL);
    }
  ds_trace_writer_finish (writer);
  return is_whole ? g_string_free_to_bytes (g_steal_pointer (&out)) : NULL;
}

static gboolean
append_recording (GString *out, const DsLesson *lesson, const DsProgram *program, const char *key,
                  GError **error)
{
  g_autoptr (DsDocument) document = ds_program_compile (lesson, program, NULL, error);
  g_autoptr (GBytes) json = document ? save (document, error) : NULL;
  g_autoptr (GBytes) packed =
      json ? convert (g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 9), json, error) : NULL;
  if (!packed)
    return FALSE;
  g_autofree char *text =
      g_base64_encode (g_bytes_get_data (packed, NULL), g_bytes_get_size (packed));
  g_string_append_printf (out, "\n```recording %s\n", key);
  for (gsize at = 0, length = strlen (text); at < length; at += LINE_LENGTH)
    g_string_append_printf (out, "%.*s\n", (int) MIN (LINE_LENGTH, length - at), text + at);
  g_string_append (out, "```\n");
  return TRUE;
}

char *
ds_lesson_record (const DsLesson *lesson, const char *text, GError **error)
{
  g_autoptr (GRegex) blocks =
      g_regex_new ("^```recording [^`]*+```[ \\t]*\\n?", G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *rest = g_regex_replace_literal (blocks, text, -1, 0, "", 0, error);
  if (!rest)
    return NULL;
  g_autoptr (GString) out = g_string_append_c (g_string_new (g_strchomp (rest)), '\n');
  g_autoptr (GHashTable) done = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < lesson->programs->len; i++)
    {
      const DsProgram *program = lesson->programs->pdata[i];
      g_autofree char *key = ds_program_is_recorded (program) ? make_key (program) : NULL;
      if (key && g_hash_table_add (done, g_strdup (key))
          && !append_recording (out, lesson, program, key, error))
        return NULL;
    }
  return g_string_free (g_steal_pointer (&out), FALSE);
}
