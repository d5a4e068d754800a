#include "core/base/helper.h"

#include "config.h"

char *
ds_helper_get_path (const char *name)
{
  const char *folder = g_getenv ("DAGSCOPE_HELPERS");
  if (folder)
    return g_build_filename (folder, name, NULL);

  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *beside = g_path_get_dirname (program ? program : "/");
  g_autofree char *path = g_build_filename (beside, name, NULL);
  if (g_file_test (path, G_FILE_TEST_IS_EXECUTABLE))
    return g_steal_pointer (&path);
  return g_build_filename (DS_HELPER_DIR, name, NULL);
}
