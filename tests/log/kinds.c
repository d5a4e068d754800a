/* Which reader an input goes to, and what becomes of one that is damaged or foreign. */
#include "core/document/document.h"
#include "core/read/llvm/language.h"
#include "tests/log/suites.h"

#define FUNCTION "define i8 @f(i8 %x) {\n  ret i8 %x\n}\n"

static void
test_languages (void)
{
  static const struct
  {
    const char *path;
    const char *head;
    DsLanguage language;
  } cases[] = {
    { "F.LL", "", DS_LANGUAGE_IR },
    { "a.b/F.Bc.GZ", "", DS_LANGUAGE_IR },
    { "MAIN.C", "", DS_LANGUAGE_C },
    { "<stdin>", FUNCTION, DS_LANGUAGE_IR },
    { "<stdin>", "\xef\xbb\xbf; a test\r\n\r\ntarget triple = \"arm\"\r\n", DS_LANGUAGE_IR },
    { "<stdin>", "%pair = type { i8, i8 }\n", DS_LANGUAGE_IR },
    { "<stdin>", "; RUN: llc < %s\n; and so on", DS_LANGUAGE_IR },
    { "mail.txt", "Try this:\n```llvm\n" FUNCTION "```\n", DS_LANGUAGE_IR },
    { "mail.txt", FUNCTION "gives\nt0: ch = EntryToken\n", DS_LANGUAGE_NONE },
    { "f.log", "; ModuleID = 'f'\n" FUNCTION, DS_LANGUAGE_NONE },
    { "<stdin>", "t5: i8 = abs t4\n", DS_LANGUAGE_NONE },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_test_message ("%s: %s", cases[i].path, cases[i].head);
      g_assert_cmpint (ds_language_find (cases[i].path, cases[i].head), ==, cases[i].language);
    }
}

static void
test_binary (void)
{
  static const char wide[] = "t\0000\0:\0 \0c\0h\0";
  g_autoptr (GBytes) bytes = g_bytes_new_static (wide, sizeof wide);
  g_autoptr (DsDocument) document = ds_document_new_for_bytes ("f", bytes, NULL);
  g_autoptr (GError) error = NULL;
  g_assert_false (ds_document_index (document, NULL, &error));
  assert_contains (error->message, "f:1: this is not text");
}

static void
test_compressed_log_breaks_off (void)
{
  g_autofree char *sample = read_sample ("log/samples/full.log");
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 0);
  g_autoptr (GOutputStream) stream = g_converter_output_stream_new (memory, G_CONVERTER (gzip));
  for (guint i = 0; i < 80; i++)
    g_output_stream_write_all (stream, sample, strlen (sample), NULL, NULL, NULL);
  g_output_stream_close (stream, NULL, NULL);
  g_autoptr (GBytes) packed =
      g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));
  g_autofree char *path = scratch_path ("cut.log.gz");
  g_file_set_contents (path, g_bytes_get_data (packed, NULL),
                       (gssize) g_bytes_get_size (packed) * 3 / 4, NULL);

  g_autoptr (DsDocument) document = ds_document_new_for_path (path, NULL);
  g_assert_true (ds_document_index (document, NULL, NULL));
  g_assert_cmpuint (ds_document_get_n_runs (document), >, 40);
  g_auto (GStrv) warnings = ds_document_get_warnings (document);
  assert_contains (warnings[0], "cut.log.gz: the compressed data is cut short");
}

void
add_kind_tests (void)
{
  g_test_add_func ("/kinds/languages", test_languages);
  g_test_add_func ("/kinds/binary", test_binary);
  g_test_add_func ("/kinds/compressed-log-breaks-off", test_compressed_log_breaks_off);
}
