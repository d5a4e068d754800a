/* Writing a user's file. */
#include <glib/gstdio.h>
#include <unistd.h>

#include "core/base/output.h"
#include "tests/support/files.h"

static void
assert_holds (const char *path, const char *expected)
{
  g_autofree char *text = read_file (path);
  g_assert_cmpstr (text, ==, expected);
}

static void
assert_refused (const char *path, const char *cause)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *expected = g_strdup_printf ("%s: %s", path, cause);
  g_assert_false (ds_output_write (path, "new", -1, &error));
  g_assert_true (g_str_has_prefix (error->message, expected));
}

static void
test_link_and_mode (void)
{
  g_autofree char *file = scratch_file ("shared.svg", "old");
  g_autofree char *name = scratch_path ("link.svg");
  GStatBuf status;
  g_assert_no_errno (g_chmod (file, 0660));
  g_assert_no_errno (symlink ("shared.svg", name));
  g_assert_true (ds_output_write (name, "new", -1, NULL));
  g_assert_true (g_file_test (name, G_FILE_TEST_IS_SYMLINK));
  assert_holds (file, "new");
  g_assert_no_errno (g_stat (file, &status));
  g_assert_cmpint (status.st_mode & 0777, ==, 0660);
}

static void
test_link_to_nothing (void)
{
  g_autofree char *file = scratch_path ("later.svg");
  g_autofree char *name = scratch_path ("early.svg");
  g_assert_no_errno (symlink (file, name));
  g_assert_true (ds_output_write (name, "new", -1, NULL));
  assert_holds (file, "new");
}

static void
test_input (void)
{
  g_autofree char *input = scratch_file ("in.dot", "old");
  g_autofree char *soft = scratch_path ("soft.dot");
  g_autofree char *hard = scratch_path ("hard.dot");
  g_assert_no_errno (symlink (input, soft));
  g_assert_no_errno (link (input, hard));
  ds_output_protect (input);
  assert_refused (input, "this file is an input");
  assert_refused (soft, "this file is an input");
  assert_refused (hard, "this file is an input");
  assert_holds (input, "old");
  g_assert_true (ds_output_save (input, "edited", -1, NULL));
  assert_refused (input, "this file is an input");
  assert_holds (input, "edited");
}

static void
test_causes (void)
{
  g_autofree char *lost = scratch_path ("no/such.svg");
  g_autofree char *loop = scratch_path ("loop.svg");
  g_assert_no_errno (symlink (loop, loop));
  assert_refused (lost, "cannot write it: No such file or directory");
  assert_refused (loop, "cannot write it: Too many levels");
  assert_refused (scratch_folder (), "cannot write it: it is not a regular file");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/output/keeps-link-and-mode", test_link_and_mode);
  g_test_add_func ("/output/link-to-nothing", test_link_to_nothing);
  g_test_add_func ("/output/spares-inputs", test_input);
  g_test_add_func ("/output/names-the-cause", test_causes);
  return g_test_run ();
}
