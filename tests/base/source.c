/* Files as they are saved: packed, in UTF-16, and through a pipe. */
#include <archive.h>
#include <archive_entry.h>
#include <glib-unix.h>

#include "core/base/source.h"
#include "core/base/text.h"
#include "tests/support/files.h"

static const struct Saving
{
  const char *path;
  const char *encoding; /* With a byte order mark. */
  const char *filter;
} savings[] = {
  { "/source/plain" },
  { "/source/gzip", NULL, "gzip" },
  { "/source/xz", NULL, "xz" },
  { "/source/zstd", NULL, "zstd" },
  { "/source/utf-16le", "UTF-16LE" },
  { "/source/utf-16be", "UTF-16BE" },
  { "/source/utf-16-in-gzip", "UTF-16LE", "gzip" },
};

/* It spans several blocks, with characters of each length across their ends. */
static char *
make_text (void)
{
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < 12000; i++)
    g_string_append_printf (text, "t%u: größe → 𝄞 %x\n", i,
                            g_str_hash (text->str + text->len / 64 * 64));
  return g_string_free (text, FALSE);
}

static GBytes *
pack (GBytes *plain, const char *filter)
{
  gsize length = 0;
  const char *bytes = g_bytes_get_data (plain, &length);
  char *packed = g_malloc (length);
  size_t used = 0;
  struct archive *archive = archive_write_new ();
  struct archive_entry *entry = archive_entry_new ();
  archive_entry_set_filetype (entry, AE_IFREG);
  g_assert_cmpint (archive_write_add_filter_by_name (archive, filter), ==, ARCHIVE_OK);
  archive_write_set_format_raw (archive);
  archive_write_set_options (archive, "compression-level=1");
  archive_write_open_memory (archive, packed, length, &used);
  archive_write_header (archive, entry);
  g_assert_cmpint (archive_write_data (archive, bytes, length), ==, length);
  archive_write_free (archive);
  archive_entry_free (entry);
  return g_bytes_new_take (packed, used);
}

static GBytes *
save (const char *text, const struct Saving *saving)
{
  g_autofree char *marked = g_strconcat ("\xef\xbb\xbf", text, NULL);
  gsize length = strlen (text);
  char *bytes = saving->encoding
                    ? g_convert (marked, -1, saving->encoding, "UTF-8", NULL, &length, NULL)
                    : g_strdup (text);
  g_autoptr (GBytes) plain = g_bytes_new_take (bytes, length);
  return saving->filter ? pack (plain, saving->filter) : g_bytes_ref (plain);
}

static char *
write_file (GBytes *bytes, gsize length)
{
  char *path = scratch_path ("saved");
  g_assert_true (g_file_set_contents (path, g_bytes_get_data (bytes, NULL), (gssize) length, NULL));
  return path;
}

typedef struct
{
  int fd;
  GBytes *bytes;
} Writer;

/* In pieces of an odd size, so that characters are split. */
static gpointer
write_pipe (gpointer data)
{
  Writer *self = data;
  gsize length = 0;
  const char *bytes = g_bytes_get_data (self->bytes, &length);
  for (gsize at = 0, size = 1; at < length; at += size, size = 4093)
    g_assert_cmpint (write (self->fd, bytes + at, MIN (size, length - at)), >, 0);
  close (self->fd);
  return NULL;
}

static void
assert_holds (const char *path, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *found = ds_text_load (path, &error);
  g_assert_no_error (error);
  g_assert_true (strcmp (found, text) == 0);
}

static void
test_saving (gconstpointer data)
{
  g_autofree char *text = make_text ();
  g_autoptr (GBytes) bytes = save (text, data);
  g_autofree char *path = write_file (bytes, g_bytes_get_size (bytes));
  assert_holds (path, text);

  int ends[2];
  g_assert_true (g_unix_open_pipe (ends, FD_CLOEXEC, NULL));
  Writer writer = { ends[1], bytes };
  GThread *thread = g_thread_new ("writer", write_pipe, &writer);
  g_autofree char *pipe = g_strdup_printf ("/dev/fd/%d", ends[0]);
  assert_holds (pipe, text);
  g_thread_join (thread);
  close (ends[0]);
}

static void
test_cut (void)
{
  g_autofree char *text = make_text ();
  g_autoptr (GBytes) bytes = save (text, &(struct Saving){ .filter = "gzip" });
  g_autofree char *path = write_file (bytes, g_bytes_get_size (bytes) * 3 / 4);
  g_autoptr (GError) error = NULL;
  g_autoptr (DsSource) source = ds_source_open (path, &error);
  g_assert_no_error (error);
  g_assert_null (ds_source_peek (source, G_MAXSIZE, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA);
  assert_contains (error->message, "saved: the compressed data is cut short");
  g_assert_cmpuint (ds_source_get_size (source), >, strlen (text) / 3);
}

static void
test_plain_is_not_copied (void)
{
  static const char *const texts[] = { "", "t", "\xef\xbb\xbft0: ch = EntryToken\n" };
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *path = scratch_file ("plain", texts[i]);
      g_autoptr (DsSource) source = ds_source_open (path, NULL);
      g_assert_false (ds_source_is_copied (source));
      g_assert_true (ds_source_is_whole (source));
      g_assert_cmpuint (ds_source_get_size (source), ==, strlen (texts[i]));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (savings); i++)
    g_test_add_data_func (savings[i].path, &savings[i], test_saving);
  g_test_add_func ("/source/cut", test_cut);
  g_test_add_func ("/source/plain-is-not-copied", test_plain_is_not_copied);
  return g_test_run ();
}
