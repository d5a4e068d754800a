#include "core/read/llvm/clang.h"

#include "config.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/read/llvm/confine.h"
#include "core/read/llvm/processor.h"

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
  "-emit-llvm",
  "-fdebug-compilation-dir=.",
  "-fno-discard-value-names",
  "-fno-stack-protector",
  "-fno-caret-diagnostics",
  "-fno-color-diagnostics",
  "-fno-crash-diagnostics",
  ("-idirafter/usr/include/" DS_MULTIARCH),
  "-idirafter/usr/include",
  NULL,
};

/* Even -O1 merges neighbouring stores and does most of what the combiner would. So clang only
 * writes the IR that it would optimize, and the helper tidies that. */
static const char *const default_level[] = { "-O1", "-Xclang", "-disable-llvm-passes", NULL };

static gboolean
has_flag (const char *const *flags, const char *start)
{
  for (; flags && *flags; flags++)
    if (g_str_has_prefix (*flags, start))
      return TRUE;
  return FALSE;
}

gboolean
ds_clang_has_level (const char *const *flags)
{
  return has_flag (flags, "-O");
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
  g_autofree char *name = g_strescape (workshop->path, NULL);
  g_autoptr (GString) copy = g_string_new (NULL);
  g_string_printf (copy, "#line 1 \"%s\"\n", name);
  g_string_append_len (copy, text + skip, (gssize) (length - skip));
  g_autofree char *base = g_path_get_basename (workshop->path);
  g_autofree char *file = g_build_filename ("source", base, NULL);
  return ds_workshop_write (workshop, file, copy->str, copy->len, error);
}

/* Returns: (transfer full) (nullable): the version of the host's latest C++ library. */
static char *
find_cpp_library (void)
{
  g_autoptr (GDir) folder = g_dir_open ("/usr/include/c++", 0, NULL);
  char *latest = NULL;
  for (const char *name; folder && (name = g_dir_read_name (folder));)
    if (g_ascii_isdigit (*name) && (!latest || strverscmp (name, latest) > 0))
      {
        g_free (latest);
        latest = g_strdup (name);
      }
  return latest;
}

/* The host's C++ headers serve another processor too. Its <stdint.h> is wrong for one of 16 bits,
 * which takes clang's. */
static void
add_foreign_headers (GStrvBuilder *builder, const DsWorkshop *workshop, const char *triple)
{
  const char *const *flags = workshop->options->clang_flags;
  const DsArchitecture *architecture = ds_architecture_find (triple);
  if (architecture && architecture->pointer_bits < 32)
    g_strv_builder_add (builder, "-ffreestanding");
  if (workshop->language != DS_LANGUAGE_CPP || architecture == ds_architecture_find (DS_MULTIARCH)
      || has_flag (flags, "-stdlib") || has_flag (flags, "--sysroot"))
    return;
  g_autofree char *version = find_cpp_library ();
  g_autofree char *common = g_strconcat ("-stdlib++-isystem/usr/include/c++/", version, NULL);
  g_autofree char *own =
      g_strconcat ("-stdlib++-isystem/usr/include/" DS_MULTIARCH "/c++/", version, NULL);
  if (version)
    g_strv_builder_add_many (builder, common, own, NULL);
}

/* The driver's option for a processor differs from target to target; the compiler's does not. */
static void
add_processor (GStrvBuilder *builder, const DsWorkshop *workshop)
{
  const DsOptions *options = workshop->options;
  const char *triple = ds_workshop_get_triple (workshop);
  if (!triple)
    triple = ds_target_get_triple (ds_get_stand_in_target (FALSE));
  g_strv_builder_add_many (builder, "-target", triple, NULL);
  add_foreign_headers (builder, workshop, triple);
  if (options->cpu)
    g_strv_builder_add_many (builder, "-Xclang", "-target-cpu", "-Xclang", options->cpu, NULL);
  g_auto (GStrv) features = g_strsplit (options->features ? options->features : "", ",", -1);
  for (char **feature = features; *feature; feature++)
    {
      g_autofree char *signed_feature =
          g_strconcat (strchr ("+-", **feature) ? "" : "+", *feature, NULL);
      if (**feature)
        g_strv_builder_add_many (builder, "-Xclang", "-target-feature", "-Xclang", signed_feature,
                                 NULL);
    }
}

static const char *
compile (DsWorkshop *workshop, const char *const *command, const char *text, gsize length,
         GError **error)
{
  const char *input = write_copy (workshop, text, length, error);
  if (!input)
    return NULL;
  const char *output = ds_workshop_reserve (workshop, "module");
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_strv_builder_addv (builder, (const char **) command);
  g_strv_builder_add_many (builder, "-o", output, "-x",
                           workshop->language == DS_LANGUAGE_CPP ? "c++" : "c", input, NULL);
  g_auto (GStrv) argv = g_strv_builder_end (builder);
  g_autoptr (DsProcess) process =
      ds_process_start (&(DsLaunch){ .argv = (const char *const *) argv, .title = "clang" }, error);
  if (!process || !ds_workshop_wait (workshop, process, "clang", error))
    return NULL;
  if (g_file_test (output, G_FILE_TEST_EXISTS))
    return output;
  ds_fail_at (error, workshop->path, 1, "with these flags, clang writes no IR");
  return NULL;
}

/* To write bitcode, clang assembles the source's own assembly, which can include any file. */
static gboolean
add_own_folder (GStrvBuilder *builder, DsWorkshop *workshop, const char *clang, GError **error)
{
  const DsOptions *options = workshop->options;
  if (!options->is_confined)
    {
      g_autofree char *beside = g_path_get_dirname (workshop->path);
      g_strv_builder_add_many (builder, "-c", "-iquote", beside, NULL);
      return TRUE;
    }
  const char *overlay = ds_confine_clang (workshop, clang, error);
  g_autofree char *own =
      g_canonicalize_filename (options->own_folder ? options->own_folder : workshop->folder, NULL);
  if (overlay)
    g_strv_builder_add_many (builder, "-S", "-ivfsoverlay", overlay, "-iquote", own, NULL);
  return overlay != NULL;
}

/* Returns: (transfer full): all of the command but its files, or NULL with @error set. */
static GStrv
make_command (DsWorkshop *workshop, gboolean with_names, GError **error)
{
  const char *const *flags = workshop->options->clang_flags;
  g_autofree char *clang = find_clang (workshop->path, error);
  if (!clang)
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS (portable_headers); i++)
    if (!ds_workshop_write (workshop, portable_headers[i].name, portable_headers[i].text,
                            strlen (portable_headers[i].text), error))
      return NULL;

  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_strv_builder_add_many (builder, clang, "-isystem", workshop->folder, with_names ? "-g" : "-g0",
                           NULL);
  if (!add_own_folder (builder, workshop, clang, error))
    return NULL;
  add_processor (builder, workshop);
  g_strv_builder_addv (builder, (const char **) fixed_flags);
  if (!ds_clang_has_level (flags))
    g_strv_builder_addv (builder, (const char **) default_level);
  if (flags)
    g_strv_builder_addv (builder, (const char **) flags);
  return g_strv_builder_end (builder);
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
          || g_strcmp0 (found->file, workshop->path) != 0)
        continue;
      const char *line = lines[found->line - 1];
      const char *end = line + strlen (line);
      if (ds_text_skip_quoting (line, end) != line || !ds_text_is_plain (line, end - line))
        return TRUE;
    }
  /* An error in the text before a fence can hide all others. */
  for (char **line = lines; *line && !strstr (*line, "/*"); line++)
    if (ds_text_is_fence (*line, *line + strlen (*line)))
      return TRUE;
  return FALSE;
}

const char *
ds_clang_compile (DsWorkshop *workshop, gboolean with_names, GError **error)
{
  g_auto (GStrv) arguments = make_command (workshop, with_names, error);
  if (!arguments)
    return NULL;
  const char *const *command = (const char *const *) arguments;
  gsize length = 0;
  const char *text = ds_workshop_get_text (workshop, &length);
  g_autoptr (GError) failure = NULL;
  guint earlier = workshop->diagnostics->len;
  const char *output = compile (workshop, command, text, length, &failure);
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
  return compile (workshop, command, clean, strlen (clean), error);
}
