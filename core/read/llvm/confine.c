#include "core/read/llvm/confine.h"

#include <json-glib/json-glib.h>

/* A lesson may lie in a folder that holds much else. */
#define MAX_ENTRIES 5000

static void
add_root (JsonArray *roots, const char *type, const char *path)
{
  JsonObject *root = json_object_new ();
  json_object_set_string_member (root, "type", type);
  json_object_set_string_member (root, "name", path);
  json_object_set_string_member (root, "external-contents", path);
  json_array_add_object_element (roots, root);
}

/* File by file, nearest first, since a link may lead anywhere. Hidden files are left out too. */
static void
add_own_files (JsonArray *roots, const char *top)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (folders, g_canonicalize_filename (top, NULL));
  guint n_entries = 0;
  for (guint i = 0; i < folders->len; i++)
    {
      g_autoptr (GDir) folder = g_dir_open (folders->pdata[i], 0, NULL);
      for (const char *name;
           folder && n_entries++ < MAX_ENTRIES && (name = g_dir_read_name (folder));)
        {
          g_autofree char *path = g_build_filename (folders->pdata[i], name, NULL);
          if (*name == '.' || g_file_test (path, G_FILE_TEST_IS_SYMLINK)
              || !g_utf8_validate (path, -1, NULL))
            continue;
          if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
            add_root (roots, "file", path);
          else if (g_file_test (path, G_FILE_TEST_IS_DIR))
            g_ptr_array_add (folders, g_steal_pointer (&path));
        }
    }
}

/* Returns: (transfer full): the folder of clang's own headers, or NULL with @error set. */
static char *
find_own_headers (DsWorkshop *workshop, const char *clang, GError **error)
{
  const char *argv[] = { clang, "-print-resource-dir", NULL };
  g_autoptr (DsProcess) process = ds_process_start (&(DsLaunch){ .argv = argv }, error);
  g_autoptr (GBytes) output =
      process ? ds_process_finish (process, workshop->cancellable, error) : NULL;
  if (!output)
    return NULL;
  g_autofree char *line = g_strndup (g_bytes_get_data (output, NULL), g_bytes_get_size (output));
  return g_build_filename ("/", line ? g_strchomp (line) : "", "include", NULL);
}

const char *
ds_confine_clang (DsWorkshop *workshop, const char *clang, GError **error)
{
  g_autofree char *own_headers = find_own_headers (workshop, clang, error);
  if (!own_headers)
    return NULL;
  JsonArray *roots = json_array_new ();
  add_root (roots, "directory-remap", "/usr/include");
  add_root (roots, "directory-remap", own_headers);
  add_root (roots, "directory-remap", workshop->folder);
  if (workshop->options->own_folder)
    add_own_files (roots, workshop->options->own_folder);

  JsonObject *overlay = json_object_new ();
  json_object_set_int_member (overlay, "version", 0);
  json_object_set_string_member (overlay, "redirecting-with", "redirect-only");
  json_object_set_array_member (overlay, "roots", roots);
  g_autoptr (JsonNode) top = json_node_new (JSON_NODE_OBJECT);
  json_node_take_object (top, overlay);
  g_autofree char *text = json_to_string (top, FALSE);
  return ds_workshop_write (workshop, "overlay.json", text, strlen (text), error);
}
