#include "core/base/output.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "core/base/error.h"

#define MAX_LINKS 40

/* Paths and not inodes, since an editor gives a file a new one each time it saves. */
static GHashTable *inputs;
G_LOCK_DEFINE_STATIC (inputs);

void
ds_output_protect (const char *path)
{
  G_LOCK (inputs);
  if (!inputs)
    inputs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_hash_table_add (inputs, g_strdup (strcmp (path, "-") == 0 ? "/dev/stdin" : path));
  G_UNLOCK (inputs);
}

static gboolean
is_same_file (gpointer path, gpointer unused, gpointer data)
{
  const GStatBuf *output = data;
  GStatBuf input;
  return g_stat (path, &input) == 0 && input.st_dev == output->st_dev
         && input.st_ino == output->st_ino;
}

gboolean
ds_output_check (const char *path, GError **error)
{
  GStatBuf status;
  if (g_stat (path, &status) != 0)
    return TRUE;
  G_LOCK (inputs);
  gboolean is_input = inputs && g_hash_table_find (inputs, is_same_file, &status);
  G_UNLOCK (inputs);
  if (is_input)
    g_set_error (error, DS_ERROR, DS_ERROR_USAGE,
                 "%s: this file is an input, and would be lost; choose another name", path);
  return !is_input;
}

/* realpath() would fail on a link to a file that is yet to be made. */
static char *
follow_links (const char *path)
{
  char *followed = g_strdup (path);
  for (guint i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *link = g_file_read_link (followed, NULL);
      if (!link)
        break;
      g_autofree char *folder = g_path_get_dirname (followed);
      g_free (followed);
      followed =
          g_path_is_absolute (link) ? g_strdup (link) : g_build_filename (folder, link, NULL);
    }
  return followed;
}

static gboolean
refuse (const char *path, const char *cause, GError **error)
{
  return ds_fail (error, "%s: cannot write it: %s", path, cause);
}

gboolean
ds_output_save (const char *path, const char *contents, gssize length, GError **error)
{
  GStatBuf status;
  gboolean exists = g_stat (path, &status) == 0;
  if (exists ? g_access (path, W_OK) != 0 : errno != ENOENT)
    return refuse (path, g_strerror (errno), error);
  if (exists && !S_ISREG (status.st_mode))
    return refuse (path, "it is not a regular file", error);

  g_autofree char *file = follow_links (path);
  g_autoptr (GError) failure = NULL;
  int mode = exists ? (int) (status.st_mode & 0777) : 0666;
  if (!g_file_set_contents_full (file, contents, length,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                 mode, &failure))
    {
      /* GLib names its temporary file, and then the cause. */
      const char *cause = g_strrstr (failure->message, ": ");
      return refuse (path, cause ? cause + 2 : failure->message, error);
    }
  /* The umask may have taken some of it. */
  if (exists)
    g_chmod (file, mode);
  return TRUE;
}

gboolean
ds_output_write (const char *path, const char *contents, gssize length, GError **error)
{
  return ds_output_check (path, error) && ds_output_save (path, contents, length, error);
}
