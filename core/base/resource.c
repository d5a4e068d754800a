#include "core/base/resource.h"

#include <gio/gio.h>

GBytes *
ds_resource_get (const char *path)
{
  g_autofree char *full = g_strconcat (DS_RESOURCE_PREFIX, path, NULL);
  return g_resources_lookup_data (full, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

static int
compare_names (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

GStrv
ds_resource_list (const char *folder)
{
  g_autofree char *full = g_strconcat (DS_RESOURCE_PREFIX, folder, NULL);
  GStrv names = g_resources_enumerate_children (full, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  if (!names)
    return g_new0 (char *, 1);
  qsort (names, g_strv_length (names), sizeof *names, compare_names);
  return names;
}
