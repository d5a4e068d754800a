#include "config.h"
#include "core/base/error.h"
#include "core/dag/dump.h"
#include "tests/ir/suites.h"

DsImport *
import_text (DsLanguage language, const char *text, const char *target, const char *flag,
             GPtrArray *diagnostics, GError **error)
{
  const char *const flags[] = { flag, NULL };
  DsImportRequest request = { language,      language == DS_LANGUAGE_C ? "f.c" : "f.ll", text,
                              strlen (text), target ? ds_target_get (target) : NULL,     flags };
  return ds_import (&request, diagnostics, NULL, error);
}

GPtrArray *
read_blocks (const DsImport *import)
{
  GPtrArray *dags = g_ptr_array_new_with_free_func ((GDestroyNotify) ds_dag_free);
  g_auto (GStrv) dumps = g_strsplit (import->dumps, "\n\n", -1);
  for (char **dump = dumps; *dump && **dump; dump++)
    {
      g_autoptr (GError) error = NULL;
      g_ptr_array_add (dags, ds_dump_parse ("import", *dump, &error));
      g_assert_no_error (error);
    }
  return dags;
}

static void
test_without_llvm (void)
{
  g_autoptr (GError) error = NULL;
  g_assert_null (
      import_text (DS_LANGUAGE_C, "int f (void) { return 0; }", NULL, NULL, NULL, &error));
  g_assert_error (error, DS_ERROR, DS_ERROR_UNAVAILABLE);
  g_assert_nonnull (strstr (error->message, "-Dllvm=enabled"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  if (DS_HAVE_LLVM)
    {
      add_building_tests ();
      add_reading_tests ();
      add_native_tests ();
    }
  else
    g_test_add_func ("/without-llvm", test_without_llvm);
  return g_test_run ();
}
