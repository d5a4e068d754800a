/* From a user's C or IR to dumps or to messages. */
#include <glib/gstdio.h>

#include "core/base/error.h"
#include "core/dag/dump.h"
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

static DsImport *
import_well (DsLanguage language, const char *text, const char *target, const char *flag)
{
  g_autoptr (GError) error = NULL;
  DsImport *import = import_text (language, text, target, flag, NULL, &error);
  g_assert_no_error (error);
  return import;
}

static void
test_accesses_arrive_unmerged (void)
{
  const char *text = "void clear (char *p) { p[0] = 0; p[1] = 0; p[2] = 0; p[3] = 0; }\n"
                     "int get (unsigned char *p) { return p[0] | p[1] << 8; }\n";
  g_autoptr (DsImport) plain = import_well (DS_LANGUAGE_C, text, NULL, NULL);
  g_assert_cmpuint (count (plain->dumps, "(store (s8)"), ==, 4);
  g_assert_cmpuint (count (plain->dumps, "(load (s8)"), ==, 2);
  g_assert_cmpuint (count (plain->dumps, "FrameIndex"), ==, 0);

  g_autoptr (DsImport) optimized = import_well (DS_LANGUAGE_C, text, NULL, "-O2");
  g_assert_cmpuint (count (optimized->dumps, "(store (s32)"), ==, 1);
  g_autoptr (DsImport) untouched = import_well (DS_LANGUAGE_C, text, NULL, "-O0");
  g_assert_cmpuint (count (untouched->dumps, "FrameIndex"), >, 0);
}

static void
test_other_targets_have_headers (void)
{
  const char *text = "#include <stdint.h>\n#include <stdio.h>\n#include <endian.h>\n"
                     "long f (void) { return sizeof (intptr_t) * 10000 + BYTE_ORDER; }\n";
  for (const char *const *name = ds_target_list (); *name; name++)
    {
      g_autoptr (DsImport) import = import_well (DS_LANGUAGE_C, text, *name, NULL);
      g_assert_nonnull (
          strstr (import->dumps, ds_target_is_big_endian (import->target) ? "<84321>" : "<81234>"));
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
  g_autoptr (DsImport) import =
      ds_import (&(DsImportRequest){ ds_language_from_path (path), path }, NULL, NULL, &error);
  g_remove (path);
  g_remove (header);
  g_remove (folder);
  g_assert_no_error (error);

  g_autoptr (GPtrArray) dags = read_blocks (import);
  g_autofree char *location = g_strconcat (path, ":4:12", NULL);
  const DsNode *product = ds_dag_lookup (dags->pdata[0], 2);
  g_assert_cmpint (product->op, ==, DS_OP_MUL);
  g_assert_cmpstr (product->location, ==, location);
}

static void
test_diagnostics (void)
{
  g_autoptr (GPtrArray) said = ds_diagnostics_new ();
  g_autoptr (GError) error = NULL;
  g_assert_null (import_text (DS_LANGUAGE_C, "#warning careful\nint f (void)\n{\n  return y;\n}\n",
                              NULL, NULL, said, &error));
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
    DsLanguage language;
    const char *text;
    const char *flag;
    const char *message;
  } cases[] = {
    { DS_LANGUAGE_C, "static int f (void) { return 0; }", NULL,
      "f.c:1: error: no function*static*" },
    { DS_LANGUAGE_C, INCREMENT, "--no-such-flag", "f.c:1: error: *--no-such-flag*" },
    { DS_LANGUAGE_C, INCREMENT, "-fsyntax-only", "f.c:1: *writes no IR" },
    { DS_LANGUAGE_C, "/*\n```\n" INCREMENT "```\n*/\nint g (void) { return y; }", NULL,
      "f.c:9:*undeclared*" },
    { DS_LANGUAGE_IR, "", NULL, "f.ll:1: error: no function is defined here" },
    { DS_LANGUAGE_IR, "define i32 @f() {\n  ret i32 %y\n}", NULL, "f.ll:2:11: error: *'%y'" },
    { DS_LANGUAGE_IR,
      "define i32 @f() {\n  %a = add i32 %b, 1\n  %b = add i32 1, 1\n  ret i32 %a\n}", NULL,
      "f.ll:1: error: the IR is not valid*" },
    { DS_LANGUAGE_IR, "declare void @f(ptr captures(none))", NULL,
      "f.ll:1:*newer than dagscope's LLVM*" },
    { DS_LANGUAGE_IR, "wonderful\n!0 = !{!\"clang version 99.1\"}", NULL,
      "f.ll:1:1: *newer than dagscope's LLVM*" },
    { DS_LANGUAGE_IR, "BC\xc0\xde cut short", NULL, "f.ll:1: error: *" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_assert_null (
          import_text (cases[i].language, cases[i].text, NULL, cases[i].flag, NULL, &error));
      g_assert_error (error, DS_ERROR, DS_ERROR_INPUT);
      if (!g_pattern_match_simple (cases[i].message, error->message))
        g_test_fail_printf ("'%s' does not match '%s'", error->message, cases[i].message);
    }
}

static void
test_pasted_text (void)
{
  for (DsLanguage language = DS_LANGUAGE_C; language <= DS_LANGUAGE_IR; language++)
    {
      const char *text = language == DS_LANGUAGE_C ? "\n" INCREMENT : "\n" IDENTITY;
      g_autoptr (DsImport) clean = import_well (language, text, NULL, NULL);
      g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
      g_autofree char *windows = g_strjoinv ("\r\n", lines);
      g_autofree char *marked = g_strconcat ("\xef\xbb\xbf", windows, NULL);
      g_autofree char *quoted = g_strjoinv ("\n> ", lines);
      g_autofree char *fenced = g_strconcat ("```c", text, "```\nThanks!\n", NULL);
      const char *const variants[] = { marked, quoted, fenced };
      for (guint i = 0; i < G_N_ELEMENTS (variants); i++)
        {
          g_autoptr (DsImport) import = import_well (language, variants[i], NULL, NULL);
          g_assert_cmpstr (import->dumps, ==, clean->dumps);
        }
    }
}

static void
test_target_inference (void)
{
  static const struct
  {
    const char *heading;
    const char *target;
    gboolean is_guess;
  } cases[] = {
    { "", "x86_64", FALSE },
    { "target triple = \"arm64-apple-macosx\"\n", "aarch64", FALSE },
    { "target triple = \"riscv64-unknown-elf\"\n", "riscv64", FALSE },
    { "target datalayout = \"E-p:32:32\"\ntarget triple = \"mips-linux\"\n", "powerpc64", TRUE },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat (cases[i].heading, IDENTITY, NULL);
      g_autoptr (DsImport) import = import_well (DS_LANGUAGE_IR, text, NULL, NULL);
      g_assert_true (import->target == ds_target_get (cases[i].target));
      g_assert_cmpint (import->target_is_guess, ==, cases[i].is_guess);
    }
  g_autoptr (DsImport) by_flag =
      import_well (DS_LANGUAGE_C, INCREMENT, NULL, "--target=aarch64-linux-gnu");
  g_assert_true (by_flag->target == ds_target_get ("aarch64"));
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
  g_assert_null (import_text (DS_LANGUAGE_C, INCREMENT, NULL, NULL, NULL, &error));
  g_assert_error (error, DS_ERROR, DS_ERROR_UNAVAILABLE);
  g_assert_nonnull (strstr (error->message, "apt install clang-"));
}

static void
test_cancelling (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_cancellable_cancel (cancellable);
  g_assert_null (
      ds_import (&(DsImportRequest){ DS_LANGUAGE_C, "f.c", INCREMENT, strlen (INCREMENT) }, NULL,
                 cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

void
add_reading_tests (void)
{
  g_test_add_func ("/reading/accesses-arrive-unmerged", test_accesses_arrive_unmerged);
  g_test_add_func ("/reading/other-targets-have-headers", test_other_targets_have_headers);
  g_test_add_func ("/reading/files-and-locations", test_files_and_locations);
  g_test_add_func ("/reading/diagnostics", test_diagnostics);
  g_test_add_func ("/reading/bad-input", test_bad_input);
  g_test_add_func ("/reading/pasted-text", test_pasted_text);
  g_test_add_func ("/reading/target-inference", test_target_inference);
  g_test_add_func ("/reading/missing-clang", test_missing_clang);
  g_test_add_func ("/reading/cancelling", test_cancelling);
}
