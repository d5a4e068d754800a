#include "tests/support/files.h"

#include <glib/gstdio.h>
#include <stdlib.h>

static char *folder;

static void
remove_folder (void)
{
  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);
  for (const char *name; (name = g_dir_read_name (files));)
    {
      g_autofree char *path = scratch_path (name);
      g_remove (path);
    }
  g_remove (folder);
}

const char *
scratch_folder (void)
{
  if (!folder)
    {
      folder = g_dir_make_tmp ("dagscope-XXXXXX", NULL);
      atexit (remove_folder);
    }
  return folder;
}

char *
scratch_path (const char *name)
{
  return g_build_filename (scratch_folder (), name, NULL);
}

char *
scratch_file (const char *name, const char *text)
{
  char *path = scratch_path (name);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

char *
read_file (const char *path)
{
  g_autoptr (GError) error = NULL;
  char *text = NULL;
  g_file_get_contents (path, &text, NULL, &error);
  g_assert_no_error (error);
  return text;
}

char *
read_sample (const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, name, NULL);
  return read_file (path);
}

void
assert_contains_at (const char *place, const char *text, const char *part)
{
  if (!text || !strstr (text, part))
    g_test_fail_printf ("%s: '%s' is not in '%.600s'", place, part, text ? text : "(null)");
}
