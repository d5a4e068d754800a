/* From a user's C or IR to dumps or to messages. */
#include <glib/gstdio.h>

#include "core/base/error.h"
#include "core/read/llvm/diagnostic.h"
#include "tests/ir/suites.h"

#define INCREMENT "int f (int x)\n{\n  return x + 1;\n}\n"
#define IDENTITY "define i32 @f(i32 %x) {\n  ret i32 %x\n}\n"

static guint
count (const char *text, const char *part)
{
  guint found = 0;
  for (const char *at = text; (at = strstr (at, part)); at++)
    found++;
  return found;
}

/* Returns: (transfer full): the first DAGs of @text. @target and @flag may be NULL. */
static char *
build (const char *name, const char *text, const char *target, const char *flag)
{
  const char *const flags[] = { flag, NULL };
  DsOptions options = { .target = target ? ds_target_get (target) : NULL, .clang_flags = flags };
  g_autoptr (DsDocument) document = open_well (name, text, &options);
  return dump_runs (document);
}

static void
test_accesses_arrive_unmerged (void)
{
  const char *text = "void clear (char *p) { p[0] = 0; p[1] = 0; p[2] = 0; p[3] = 0; }\n"
                     "int get (unsigned char *p) { return p[0] | p[1] << 8; }\n";
  g_autofree char *plain = build ("f.c", text, NULL, NULL);
  g_assert_cmpuint (count (plain, "(store (s8)"), ==, 4);
  g_assert_cmpuint (count (plain, "(load (s8)"), ==, 2);
  g_assert_cmpuint (count (plain, "FrameIndex"), ==, 0);

  g_autofree char *optimized = build ("f.c", text, NULL, "-O2");
  g_assert_cmpuint (count (optimized, "(store (s32)"), ==, 1);
  g_autofree char *untouched = build ("f.c", text, NULL, "-O0");
  g_assert_cmpuint (count (untouched, "FrameIndex"), >, 0);
}

static void
test_other_targets_have_headers (void)
{
  const char *text = "#include <stdint.h>\n#include <stdio.h>\n#include <endian.h>\n"
                     "long f (void) { return sizeof (intptr_t) * 10000 + BYTE_ORDER; }\n";
  for (const char *const *name = ds_target_list (); *name; name++)
    {
      g_autofree char *dumps = build ("f.c", text, *name, NULL);
      g_assert_nonnull (
          strstr (dumps, ds_target_is_big_endian (ds_target_get (*name)) ? "<84321>" : "<81234>"));
    }
}

static void
test_far_targets_have_headers (void)
{
  static const struct
  {
    const char *name;
    const char *triple;
    const char *text;
  } cases[] = {
    { "f.cpp", "armv7",
      "#include <cstdlib>\n#include <cstdint>\nint f () { return 100 + sizeof (std::intptr_t); }" },
    { "f.c", "avr", "#include <stdint.h>\nint f (void) { return 100 + sizeof (int32_t); }" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (DsDocument) document =
          open_well (cases[i].name, cases[i].text, &(DsOptions){ .triple = cases[i].triple });
      g_autofree char *dumps = dump_runs (document);
      assert_contains (dumps, "<104>");
    }
}

static void
test_files_and_locations (void)
{
  g_autofree char *folder = g_dir_make_tmp ("it's (a), test-XXXXXX", NULL);
  g_autofree char *header = g_build_filename (folder, "step.h", NULL);
  g_autofree char *path = g_build_filename (folder, "-größe: 1.c", NULL);
  g_assert_true (g_file_set_contents (header, "#define STEP 3\n", -1, NULL));
  g_assert_true (g_file_set_contents (
      path, "#include \"step.h\"\nint f (int x)\n{\n  return x * STEP;\n}\n", -1, NULL));
  g_autoptr (GError) error = NULL;
  g_autoptr (DsDocument) document = ds_document_new_for_path (path, NULL);
  ds_document_index (document, NULL, &error);
  g_remove (path);
  g_remove (header);
  g_remove (folder);
  g_assert_no_error (error);

  g_autofree char *dumps = dump_runs (document);
  g_autofree char *product = g_strconcat ("mul nsw t2, Constant:i32<3>, ", path, ":4:12\n", NULL);
  assert_contains (dumps, product);
}

static void
test_diagnostics (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (DsDocument) document =
      open_code ("f.c", "#warning careful\nint f (void)\n{\n  return y;\n}\n", NULL, &error);
  g_autoptr (GPtrArray) said = ds_document_get_diagnostics (document);
  g_assert_error (error, DS_ERROR, DS_ERROR_INPUT);
  g_assert_true (g_str_has_prefix (error->message, "f.c:4:10: error: use of undeclared"));
  g_assert_cmpuint (said->len, ==, 2);
  const DsDiagnostic *warning = said->pdata[0];
  g_assert_cmpint (warning->severity, ==, DS_SEVERITY_WARNING);
  g_assert_cmpstr (warning->file, ==, "f.c");
  g_assert_cmpuint (warning->line, ==, 1);
  g_assert_cmpuint (warning->column, ==, 2);
}

static void
test_bad_input (void)
{
  static const struct
  {
    const char *name;
    const char *text;
    const char *flag;
    const char *message;
  } cases[] = {
    { "f.c", "static int f (void) { return 0; }", NULL, "f.c:1: error: no function*static*" },
    { "f.c", INCREMENT, "--no-such-flag", "f.c:1: error: *--no-such-flag*" },
    { "f.c", INCREMENT, "-fsyntax-only", "f.c:1: *writes no IR" },
    { "f.c", "/*\n```\n" INCREMENT "```\n*/\nint g (void) { return y; }", NULL,
      "f.c:9:*undeclared*" },
    { "f.ll", "", NULL, "f.ll:1: error: no function is defined here" },
    { "f.ll", "define i32 @f() {\n  ret i32 %y\n}", NULL, "f.ll:2:11: error: *'%y'" },
    { "f.ll", "define i32 @f() {\n  %a = add i32 %b, 1\n  %b = add i32 1, 1\n  ret i32 %a\n}", NULL,
      "f.ll:1: error: the IR is not valid*" },
    { "f.ll", "wonderful\n!0 = !{!\"clang version 99.1\"}", NULL,
      "f.ll:1:1: *newer than dagscope's LLVM*" },
    { "f.ll", "BC\xc0\xde cut short", NULL, "f.ll:1:*error: *" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      const char *const flags[] = { cases[i].flag, NULL };
      ds_document_unref (
          open_code (cases[i].name, cases[i].text, &(DsOptions){ .clang_flags = flags }, &error));
      g_assert_error (error, DS_ERROR, DS_ERROR_INPUT);
      if (!g_pattern_match_simple (cases[i].message, error->message))
        g_test_fail_printf ("'%s' does not match '%s'", error->message, cases[i].message);
    }
}

static void
test_pasted_text (void)
{
  for (guint is_c = 0; is_c < 2; is_c++)
    {
      const char *name = is_c ? "f.c" : "f.ll";
      const char *text = is_c ? "\n" INCREMENT : "\n" IDENTITY;
      g_autofree char *clean = build (name, text, NULL, NULL);
      g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
      g_autofree char *windows = g_strjoinv ("\r\n", lines);
      g_autofree char *marked = g_strconcat ("\xef\xbb\xbf", windows, NULL);
      g_autofree char *quoted = g_strjoinv ("\n> ", lines);
      g_autofree char *fenced = g_strconcat ("```c", text, "```\nThanks!\n", NULL);
      const char *const variants[] = { marked, quoted, fenced };
      for (guint i = 0; i < G_N_ELEMENTS (variants); i++)
        {
          g_autofree char *dumps = build (name, variants[i], NULL, NULL);
          g_assert_cmpstr (dumps, ==, clean);
        }
    }
}

static DsTrace *
get_start (DsDocument *document)
{
  return ds_document_get_trace (document, 0, DS_DETAIL_INITIAL, NULL, NULL);
}

static void
test_target_inference (void)
{
  static const struct
  {
    const char *heading;
    const char *target;
    gboolean is_big_endian;
  } cases[] = {
    { "", "x86_64", FALSE },
    { "target datalayout = \"E\"\n", "powerpc64", TRUE },
    { "target triple = \"arm64-apple-macosx\"\n", "aarch64", FALSE },
    { "target triple = \"riscv64-unknown-elf\"\n", "riscv64", FALSE },
    { "target triple = \"mips-linux\"\n", "mips", TRUE },
    { "target triple = \"aarch64_be-linux\"\n", "aarch64_be", TRUE },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat (cases[i].heading, IDENTITY, NULL);
      g_autoptr (DsDocument) document = open_well ("f.ll", text, NULL);
      g_autoptr (DsTrace) trace = get_start (document);
      const DsTarget *target = ds_trace_get_info (trace)->target;
      assert_contains (ds_target_get_name (target), cases[i].target);
      g_assert_cmpint (ds_target_is_big_endian (target), ==, cases[i].is_big_endian);
    }
  g_autofree char *by_flag = build ("f.c", INCREMENT, NULL, "--target=aarch64-linux-gnu");
  assert_contains (by_flag, "AArch64ISD::RET");
}

static void
test_missing_clang (void)
{
  if (!g_test_subprocess ())
    {
      g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
      g_test_trap_assert_passed ();
      return;
    }
  g_autoptr (GError) error = NULL;
  g_setenv ("DAGSCOPE_CLANG", "no-such-clang", TRUE);
  ds_document_unref (open_code ("f.c", INCREMENT, NULL, &error));
  g_assert_error (error, DS_ERROR, DS_ERROR_UNAVAILABLE);
  g_assert_nonnull (strstr (error->message, "apt install clang-"));
}

static void
test_cancelling (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_cancellable_cancel (cancellable);
  g_autoptr (GBytes) code = g_bytes_new_static (INCREMENT, strlen (INCREMENT));
  g_autoptr (DsDocument) document = ds_document_new_for_bytes ("f.c", code, NULL);
  g_assert_false (ds_document_index (document, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

void
add_reading_tests (void)
{
  g_test_add_func ("/reading/accesses-arrive-unmerged", test_accesses_arrive_unmerged);
  g_test_add_func ("/reading/other-targets-have-headers", test_other_targets_have_headers);
  g_test_add_func ("/reading/far-targets-have-headers", test_far_targets_have_headers);
  g_test_add_func ("/reading/files-and-locations", test_files_and_locations);
  g_test_add_func ("/reading/diagnostics", test_diagnostics);
  g_test_add_func ("/reading/bad-input", test_bad_input);
  g_test_add_func ("/reading/pasted-text", test_pasted_text);
  g_test_add_func ("/reading/target-inference", test_target_inference);
  g_test_add_func ("/reading/missing-clang", test_missing_clang);
  g_test_add_func ("/reading/cancelling", test_cancelling);
}
