#include "core/read/llvm/clang.h"

#include "config.h"
#include "core/base/error.h"
#include "core/base/text.h"

#define BOM "\xef\xbb\xbf"

/* Few people have the C library's headers for another processor. With these three, the host's do.
 */
static const struct
{
  const char *name;
  const char *text;
} portable_headers[] = {
  { "bits/wordsize.h", "#include_next <bits/wordsize.h>\n"
                       "#undef __WORDSIZE\n"
                       "#define __WORDSIZE __INTPTR_WIDTH__\n" },
  { "bits/endianness.h", "#define __BYTE_ORDER __BYTE_ORDER__\n" },
  { "gnu/stubs.h", "\n" },
};

static const char *const fixed_flags[] = {
  "-c",
  "-emit-llvm",
  "-gline-tables-only",
  "-fdebug-compilation-dir=.",
  "-fno-discard-value-names",
  "-fno-stack-protector",
  "-fno-caret-diagnostics",
  "-fno-color-diagnostics",
  "-fno-crash-diagnostics",
  ("-idirafter/usr/include/" DS_MULTIARCH),
  NULL,
};

/* Even -O1 merges neighbouring stores and does most of what the combiner would. So clang only
 * writes the IR that it would optimize, and the helper tidies that. */
static const char *const default_level[] = { "-O1", "-Xclang", "-disable-llvm-passes", NULL };

gboolean
ds_clang_has_level (const char *const *flags)
{
  for (; flags && *flags; flags++)
    if (g_str_has_prefix (*flags, "-O"))
      return TRUE;
  return FALSE;
}

static char *
find_clang (const char *path, GError **error)
{
  const char *chosen = g_getenv ("DAGSCOPE_CLANG");
  char *found = g_find_program_in_path (chosen ? chosen : "clang-" DS_LLVM_VERSION);
  if (!found && !chosen)
    found = g_find_program_in_path ("clang");
  if (!found)
    g_set_error (error, DS_ERROR, DS_ERROR_UNAVAILABLE,
                 "%s:1: opening C needs clang, and %s was not found. Install it (on Debian: apt "
                 "install clang-" DS_LLVM_VERSION "), or set DAGSCOPE_CLANG to its path",
                 path, chosen ? chosen : "it");
  return found;
}

/* Saved and edited text alike compile from a copy, which a #line gives the user's name. */
static const char *
write_copy (DsWorkshop *workshop, const char *text, gsize length, GError **error)
{
  gsize skip = length >= strlen (BOM) && memcmp (text, BOM, strlen (BOM)) == 0 ? strlen (BOM) : 0;
  g_autofree char *name = g_strescape (workshop->request->path, NULL);
  g_autoptr (GString) copy = g_string_new (NULL);
  g_string_printf (copy, "#line 1 \"%s\"\n", name);
  g_string_append_len (copy, text + skip, (gssize) (length - skip));
  return ds_workshop_write (workshop, "dagscope-input.c", copy->str, copy->len, error);
}

static const char *
compile (DsWorkshop *workshop, const char *clang, const char *text, gsize length, GError **error)
{
  const DsImportRequest *request = workshop->request;
  const DsTarget *target = request->target ? request->target : ds_target_get (ds_target_list ()[0]);
  const char *input = write_copy (workshop, text, length, error);
  if (!input)
    return NULL;

  const char *output = ds_workshop_reserve (workshop, "module.bc");
  g_autofree char *beside = g_path_get_dirname (request->path);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_strv_builder_add_many (builder, clang, "-iquote", beside, "-isystem", workshop->folder, NULL);
  if (ds_target_get_triple (target) && *ds_target_get_triple (target))
    g_strv_builder_add_many (builder, "-target", ds_target_get_triple (target), NULL);
  g_strv_builder_addv (builder, (const char **) fixed_flags);
  if (!ds_clang_has_level (request->flags))
    g_strv_builder_addv (builder, (const char **) default_level);
  if (request->flags)
    g_strv_builder_addv (builder, (const char **) request->flags);
  g_strv_builder_add_many (builder, "-o", output, input, NULL);

  g_auto (GStrv) argv = g_strv_builder_end (builder);
  g_autoptr (GBytes) printed =
      ds_workshop_run (workshop, "clang", (const char *const *) argv, error);
  if (printed && !g_file_test (output, G_FILE_TEST_EXISTS))
    ds_fail_at (error, request->path, 1, "with these flags, clang writes no IR");
  else if (printed)
    return output;
  return NULL;
}

/* Valid C can have fences and quoting in its comments, so they count only where clang trips on one.
 */
static gboolean
trips_on_wrapping (const DsWorkshop *workshop, const char *text, gsize length)
{
  g_autofree char *valid = g_utf8_make_valid (text, (gssize) length);
  g_auto (GStrv) lines = g_strsplit (valid, "\n", -1);
  guint n_lines = g_strv_length (lines);
  for (guint i = 0; i < workshop->diagnostics->len; i++)
    {
      const DsDiagnostic *found = workshop->diagnostics->pdata[i];
      if (found->severity != DS_SEVERITY_ERROR || found->line > n_lines
          || g_strcmp0 (found->file, workshop->request->path) != 0)
        continue;
      const char *line = lines[found->line - 1];
      if (*line == '>' || strstr (line, "\u200b") || strstr (line, BOM))
        return TRUE;
    }
  /* An error in the text before a fence can hide all others. */
  guint fences = 0;
  for (char **line = lines; *line; line++)
    fences += g_str_has_prefix (*line, "```");
  return fences > 0
         && (g_str_has_prefix (valid, "```") || !strstr (valid, "/*")
             || strstr (valid, "/*") > strstr (valid, "```"));
}

const char *
ds_clang_compile (DsWorkshop *workshop, const char *text, gsize length, GError **error)
{
  g_autofree char *clang = find_clang (workshop->request->path, error);
  if (!clang)
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS (portable_headers); i++)
    if (!ds_workshop_write (workshop, portable_headers[i].name, portable_headers[i].text,
                            strlen (portable_headers[i].text), error))
      return NULL;

  g_autoptr (GError) failure = NULL;
  guint earlier = workshop->diagnostics->len;
  const char *output = compile (workshop, clang, text, length, &failure);
  if (output)
    return output;
  if (!g_error_matches (failure, DS_ERROR, DS_ERROR_INPUT)
      || !trips_on_wrapping (workshop, text, length))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }
  g_autofree char *clean = ds_text_clean (text, length);
  g_ptr_array_set_size (workshop->diagnostics, (int) earlier);
  return compile (workshop, clang, clean, strlen (clean), error);
}
