#include "core/read/llvm/workshop.h"

#include <glib/gstdio.h>

#include "core/base/error.h"
#include "core/read/llvm/processor.h"
#include "core/read/reader.h"

#define MAX_ERRORS_SHOWN 5

gboolean
ds_workshop_open (DsWorkshop *self, GError **error)
{
  gsize length = 0;
  const char *text = ds_workshop_get_text (self, &length);
  g_autofree char *head = g_strndup (text, MIN (length, DS_SNIFF_LENGTH));
  self->language = ds_language_find (self->path, head);
  self->folder = ds_temporary_folder_new (error);
  if (self->folder)
    self->paths = g_ptr_array_new_with_free_func (g_free);
  return self->folder != NULL;
}

void
ds_workshop_clear (DsWorkshop *self)
{
  if (!self->folder)
    return;
  g_ptr_array_unref (self->paths);
  g_clear_pointer (&self->folder, ds_temporary_folder_free);
}

const char *
ds_workshop_get_text (const DsWorkshop *self, gsize *length)
{
  const char *text = g_bytes_get_data (self->code, length);
  return text ? text : "";
}

const char *
ds_workshop_get_triple (const DsWorkshop *self)
{
  const DsTarget *target = self->options->target;
  if (self->options->triple || !target)
    return self->options->triple;
  if (ds_target_get_triple (target) && *ds_target_get_triple (target))
    return ds_target_get_triple (target);
  return ds_target_get_triple (ds_get_stand_in_target (ds_target_is_big_endian (target)));
}

const char *
ds_workshop_reserve (DsWorkshop *self, const char *name)
{
  g_ptr_array_add (self->paths, g_build_filename (self->folder, name, NULL));
  return self->paths->pdata[self->paths->len - 1];
}

const char *
ds_workshop_write (DsWorkshop *self, const char *name, const char *contents, gsize length,
                   GError **error)
{
  g_autofree char *parent = g_path_get_dirname (name);
  if (strchr (name, '/'))
    g_mkdir (ds_workshop_reserve (self, parent), 0700);
  const char *path = ds_workshop_reserve (self, name);
  return g_file_set_contents_full (path, contents, (gssize) length, G_FILE_SET_CONTENTS_CONSISTENT,
                                   0600, error)
             ? path
             : NULL;
}

/* Returns: (transfer full): the errors from @first on, one on each line. */
static char *
list_errors (const DsWorkshop *self, guint first)
{
  GString *out = g_string_new (NULL);
  for (guint i = first, shown = 0; i < self->diagnostics->len && shown < MAX_ERRORS_SHOWN; i++)
    {
      const DsDiagnostic *diagnostic = self->diagnostics->pdata[i];
      if (diagnostic->severity != DS_SEVERITY_ERROR)
        continue;
      g_autofree char *line = ds_diagnostic_to_string (diagnostic);
      g_string_append (out, shown++ > 0 ? "\n" : "");
      if (!diagnostic->file)
        g_string_append_printf (out, "%s:1: ", self->path);
      g_string_append (out, line);
    }
  return g_string_free (out, FALSE);
}

gboolean
ds_workshop_wait (DsWorkshop *self, DsProcess *process, const char *title, GError **error)
{
  g_autoptr (GBytes) output = ds_process_finish (process, self->cancellable, error);
  if (!output)
    return FALSE;

  g_autofree char *said = ds_process_get_remarks (process);
  guint first = self->diagnostics->len;
  ds_diagnostics_parse (self->diagnostics, said);
  if (ds_process_get_status (process) == 0)
    return TRUE;

  g_autofree char *errors = list_errors (self, first);
  said[strcspn (said, "\n")] = '\0';
  if (*errors)
    ds_fail (error, "%s", errors);
  else
    ds_fail_at (error, self->path, 1, "%s %s on this file%s%s", title,
                ds_process_get_status (process) < 0 ? "crashed" : "failed", *said ? ": " : "",
                said);
  return FALSE;
}
