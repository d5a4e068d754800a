#include "core/read/llvm/recorder.h"

#include "config.h"
#include "core/base/error.h"
#include "core/base/intern.h"
#include "core/base/text.h"
#include "core/read/llvm/clang.h"
#include "core/read/reader.h"

#define CHUNK_SIZE (64U << 10)

char *
ds_recorder_find (const DsOptions *options, const char *name, GError **error)
{
  const char *chosen = options->recorder ? options->recorder : g_getenv ("DAGSCOPE_RECORDER");
  g_autofree char *path =
      chosen ? g_canonicalize_filename (chosen, NULL) : ds_helper_get_path ("dagscope-record");
  gboolean runs =
      g_file_test (path, G_FILE_TEST_IS_EXECUTABLE) && g_file_test (path, G_FILE_TEST_IS_REGULAR);
  if (runs && (chosen || DS_HAVE_LLVM))
    return g_steal_pointer (&path);
  if (chosen)
    g_set_error (error, DS_ERROR, DS_ERROR_UNAVAILABLE, "%s:1: the recorder %s is not a program",
                 name, chosen);
  else if (!DS_HAVE_LLVM)
    g_set_error (error, DS_ERROR, DS_ERROR_UNAVAILABLE,
                 "%s:1: this dagscope was built without LLVM, so it cannot open C or IR. Install "
                 "llvm-" DS_LLVM_VERSION "-dev and build it with -Dllvm=enabled",
                 name);
  else
    g_set_error (error, DS_ERROR, DS_ERROR_UNAVAILABLE,
                 "%s:1: opening C or IR needs %s, which is missing. Install dagscope again", name,
                 path);
  return NULL;
}

/* Returns: (transfer none): the path of the IR, or NULL with @error set. */
static const char *
prepare_module (DsWorkshop *workshop, DsRecordMode mode, GError **error)
{
  if (workshop->language != DS_LANGUAGE_IR)
    return ds_clang_compile (workshop, mode != DS_RECORD_ASSEMBLY, error);
  gsize length = 0;
  const char *text = ds_workshop_get_text (workshop, &length);
  g_autofree char *head = g_strndup (text, MIN (length, 4));
  g_autofree char *clean = ds_is_bitcode (head) ? NULL : ds_text_clean (text, length);
  return ds_workshop_write (workshop, "module", clean ? clean : text,
                            clean ? strlen (clean) : length, error);
}

static void
add_option (GStrvBuilder *builder, const char *name, const char *value)
{
  g_autofree char *option = g_strconcat (name, "=", value, NULL);
  if (value)
    g_strv_builder_add (builder, option);
}

static void
add_processor (GStrvBuilder *builder, const DsWorkshop *workshop)
{
  const DsOptions *options = workshop->options;
  /* For C, clang has made the triple whole, and a flag of the user's may have changed it. */
  if (workshop->language == DS_LANGUAGE_IR)
    {
      gboolean is_whole = options->triple && strchr (options->triple, '-');
      add_option (builder, is_whole ? "-ds-triple" : "-ds-architecture",
                  ds_workshop_get_triple (workshop));
    }
  add_option (builder, "-mcpu", options->cpu);
  add_option (builder, "-mattr", options->features);
}

static void
add_task (GStrvBuilder *builder, const DsOptions *options, DsRecordMode mode)
{
  /* Nothing after selection matters to the first DAGs, and the other selectors make none. */
  static const char *first_dags[] = { "-ds-mode=first-dags", "-stop-after=finalize-isel",
                                      "-fast-isel=false", "-global-isel=false", NULL };
  if (mode == DS_RECORD_FIRST_DAGS)
    g_strv_builder_addv (builder, first_dags);
  if (mode == DS_RECORD_ASSEMBLY)
    g_strv_builder_add (builder, "-ds-mode=assembly");
  if (mode == DS_RECORD_STEPS)
    add_option (builder, "-ds-only", options->function);
  for (const char *const *skip = options->skips; skip && *skip; skip++)
    add_option (builder, "-ds-skip", *skip);
  g_autofree char *limit =
      g_strdup_printf ("%" G_GUINT64_FORMAT, MIN (options->limit, G_MAXUINT32));
  add_option (builder, "-ds-limit", options->has_limit ? limit : NULL);
}

DsProcess *
ds_recorder_start (DsWorkshop *workshop, DsRecordMode mode, GError **error)
{
  const DsOptions *options = workshop->options;
  g_autofree char *recorder = ds_recorder_find (options, workshop->path, error);
  if (!recorder || !ds_workshop_open (workshop, error))
    return NULL;
  const char *module = prepare_module (workshop, mode, error);
  if (!module)
    return NULL;

  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_strv_builder_add_many (builder, recorder, module, NULL);
  add_option (builder, "-ds-name", workshop->path);
  add_processor (builder, workshop);
  add_task (builder, options, mode);
  if (workshop->language != DS_LANGUAGE_IR && !ds_clang_has_level (options->clang_flags))
    g_strv_builder_add (builder, "-ds-tidy");
  if (options->is_confined)
    g_strv_builder_add (builder, "-no-integrated-as");
  if (options->llc_flags)
    g_strv_builder_addv (builder, (const char **) options->llc_flags);
  g_auto (GStrv) argv = g_strv_builder_end (builder);
  return ds_process_start (&(DsLaunch){ .argv = (const char *const *) argv, .title = "LLVM" },
                           error);
}

gboolean
ds_recorder_run (DsWorkshop *workshop, DsProcess *recorder, DsRecording *recording, GError **error)
{
  g_autofree guint8 *chunk = g_malloc (CHUNK_SIZE);
  for (gssize size;
       (size = ds_process_read (recorder, chunk, CHUNK_SIZE, workshop->cancellable, error)) != 0;)
    {
      if (size < 0)
        return FALSE;
      if (!ds_recording_feed (recording, chunk, size, error))
        return ds_error_locate (error, workshop->path, 1);
      if (ds_recording_stop_if_endless (recording))
        return TRUE;
    }

  g_autoptr (GError) failure = NULL;
  gboolean succeeded = ds_workshop_wait (workshop, recorder, "LLVM", &failure);
  if (succeeded && !ds_recording_is_done (recording))
    return ds_fail_at (error, workshop->path, 1, "the recorder ended without compiling anything");
  if (succeeded || ds_recording_get_failure (recording))
    return TRUE;
  if (failure->domain != DS_ERROR || ds_recording_get_n_blocks (recording) == 0)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  ds_recording_stop (recording, failure->message);
  return TRUE;
}

GBytes *
ds_llvm_assemble (const char *name, GBytes *code, const DsOptions *options, GPtrArray *diagnostics,
                  GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) said = diagnostics ? g_ptr_array_ref (diagnostics) : ds_diagnostics_new ();
  g_auto (DsWorkshop) workshop = {
    .path = name, .code = code, .options = options, .cancellable = cancellable, .diagnostics = said
  };
  g_autoptr (DsRecording) recording = ds_recording_new (DS_RECORD_ASSEMBLY, NULL, NULL);
  g_autoptr (DsProcess) recorder = ds_recorder_start (&workshop, DS_RECORD_ASSEMBLY, error);
  if (!recorder || !ds_recorder_run (&workshop, recorder, recording, error))
    return NULL;
  if (!ds_recording_get_failure (recording))
    return ds_recording_get_assembly (recording);
  ds_fail_at (error, name, 1, "%s", ds_recording_get_failure (recording));
  return NULL;
}

GBytes *
ds_llvm_load_code (const char *path, const char *name, GError **error)
{
  DsSource *source = ds_source_open (path, error);
  g_autoptr (DsReader) reader = source ? ds_reader_new (name, source, NULL, error) : NULL;
  if (reader && reader->class == &ds_llvm_reader)
    return ds_reader_read_all (reader, DS_MAX_CODE_SIZE, NULL, error);
  if (reader)
    ds_fail_at (error, name, 1, "LLVM compiles C, C++ and IR, and this is none of them");
  return NULL;
}

GArray *
ds_llvm_list_targets (const DsOptions *options, GCancellable *cancellable, GError **error)
{
  g_autofree char *recorder = ds_recorder_find (options, "dagscope", error);
  const char *argv[] = { recorder, "-ds-list-targets", NULL };
  g_autoptr (DsProcess) process =
      recorder ? ds_process_start (&(DsLaunch){ .argv = argv }, error) : NULL;
  g_autoptr (GBytes) output = process ? ds_process_finish (process, cancellable, error) : NULL;
  if (!output)
    return NULL;
  gsize length = 0;
  const char *data = g_bytes_get_data (output, &length);
  g_autofree char *text = g_utf8_make_valid (length > 0 ? data : "", (gssize) length);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  GArray *targets = g_array_new (FALSE, FALSE, sizeof (DsLlvmTarget));
  for (char **line = lines; *line && strchr (*line, '\t'); line++)
    {
      const char *tab = strchr (*line, '\t');
      DsLlvmTarget target = { .name = ds_intern_len (*line, tab - *line),
                              .description = ds_intern (tab + 1) };
      g_array_append_val (targets, target);
    }
  return targets;
}
