#include "core/read/llvm/import.h"

#include "config.h"
#include "core/base/error.h"
#include "core/base/process.h"
#include "core/read/llvm/clang.h"

#define MAX_SIZE (256U << 20)

static GBytes *
load (const DsImportRequest *request, GError **error)
{
  if (request->text)
    return g_bytes_new_static (request->text, request->length);
  g_autoptr (GMappedFile) file = g_mapped_file_new (request->path, FALSE, error);
  return file ? g_mapped_file_get_bytes (file) : NULL;
}

/* Returns: (transfer none): the path of the request's IR, or NULL with @error set. */
static const char *
prepare_module (DsWorkshop *workshop, GError **error)
{
  g_autoptr (GBytes) bytes = load (workshop->request, error);
  if (!bytes)
    return NULL;
  gsize length = g_bytes_get_size (bytes);
  const char *text = length > 0 ? g_bytes_get_data (bytes, NULL) : "";
  if (length > MAX_SIZE)
    {
      g_set_error (error, DS_ERROR, DS_ERROR_LIMIT, "%s:1: the file is past the limit of %u MiB",
                   workshop->request->path, MAX_SIZE >> 20);
      return NULL;
    }
  return workshop->request->language == DS_LANGUAGE_C
             ? ds_clang_compile (workshop, text, length, error)
             : ds_workshop_write (workshop, "module", text, length, error);
}

static char *
find_helper (const char *path, GError **error)
{
  g_autofree char *helper = ds_helper_get_path ("dagscope-import");
  if (!DS_HAVE_LLVM)
    g_set_error (error, DS_ERROR, DS_ERROR_UNAVAILABLE,
                 "%s:1: this dagscope was built without LLVM, so it cannot open C or IR. Install "
                 "llvm-19-dev and build it with -Dllvm=enabled",
                 path);
  else if (!g_file_test (helper, G_FILE_TEST_IS_EXECUTABLE))
    g_set_error (error, DS_ERROR, DS_ERROR_UNAVAILABLE,
                 "%s:1: opening C or IR needs %s, which is missing. Install dagscope again", path,
                 helper);
  else
    return g_steal_pointer (&helper);
  return NULL;
}

/* The helper's first line is "target NAME" or "guess NAME". */
static DsImport *
read_output (const DsImportRequest *request, GBytes *output, GError **error)
{
  gsize length = 0;
  const char *text = g_bytes_get_data (output, &length);
  const char *end = length > 0 ? memchr (text, '\n', length) : NULL;
  g_autofree char *heading = end ? g_strndup (text, end - text) : g_strdup ("");
  const char *name = strchr (heading, ' ');
  const DsTarget *target = request->target ? request->target
                           : name          ? ds_target_get (name + 1)
                                           : NULL;
  if (!end || !target)
    {
      ds_fail_at (error, request->path, 1, "dagscope-import does not belong to this dagscope");
      return NULL;
    }

  DsImport *self = g_new0 (DsImport, 1);
  self->length = length - (end + 1 - text);
  self->dumps = g_strndup (end + 1, self->length);
  self->target = target;
  self->target_is_guess = g_str_has_prefix (heading, "guess");
  return self;
}

DsImport *
ds_import (const DsImportRequest *request, GPtrArray *diagnostics, GCancellable *cancellable,
           GError **error)
{
  g_autoptr (GPtrArray) said = diagnostics ? g_ptr_array_ref (diagnostics) : ds_diagnostics_new ();
  g_auto (DsWorkshop) workshop = { request, cancellable, said };
  g_autofree char *helper = find_helper (request->path, error);
  const char *module =
      helper && ds_workshop_open (&workshop, error) ? prepare_module (&workshop, error) : NULL;
  if (!module)
    return NULL;

  const char *origin = request->language != DS_LANGUAGE_C    ? "ir"
                       : ds_clang_has_level (request->flags) ? "c"
                                                             : "raw-c";
  const char *argv[] = { helper,
                         module,
                         request->path,
                         origin,
                         request->target ? ds_target_get_name (request->target) : NULL,
                         NULL };
  g_autoptr (GBytes) output = ds_workshop_run (&workshop, "LLVM", argv, error);
  return output ? read_output (request, output, error) : NULL;
}

void
ds_import_free (DsImport *self)
{
  g_free (self->dumps);
  g_free (self);
}
