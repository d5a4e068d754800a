/* C, C++ and IR as timelines: LLVM's own, or our combiner's from the DAGs that LLVM builds. */
#include "core/read/reader.h"

#include "config.h"
#include "core/base/error.h"
#include "core/read/llvm/recorder.h"

typedef struct
{
  DsReader parent;
  DsRecording *recording;
  GPtrArray *first_diagnostics; /* Other threads may still be reading these. */
} LlvmReader;

static gboolean
sniff (const char *name, const char *head, gsize length)
{
  return ds_language_find (name, head) != DS_LANGUAGE_NONE;
}

static void
list_block (const DsPassEntry *passes, guint n_passes, gpointer data)
{
  LlvmReader *self = data;
  for (guint i = 0; i < n_passes; i++)
    ds_index_add (self->parent.index, &passes[i], i == 0);
  guint total = 0;
  guint begun = ds_recording_get_progress (self->recording, &total);
  ds_reader_set_progress (&self->parent, begun, total + 1);
}

static gboolean
conclude (const DsRecording *recording, const DsWorkshop *workshop, GError **error)
{
  const char *name = workshop->path;
  const char *failure = ds_recording_get_failure (recording);
  const char *fast = ds_recording_find_fast_function (recording);
  guint n_functions = 0;
  ds_recording_get_progress (recording, &n_functions);
  if (ds_recording_get_n_blocks (recording) > 0)
    {
      if (fast)
        ds_diagnostics_warn (workshop->diagnostics, name,
                             "LLVM selects most of %s without a DAG, as it does at -O0. "
                             "--llc=-fast-isel=false changes that",
                             fast);
      if (failure)
        ds_diagnostics_warn (workshop->diagnostics, name, "the rest is not compiled. %.*s",
                             (int) strcspn (failure, "\n"), failure);
      return TRUE;
    }
  if (failure)
    return ds_fail_at (error, name, 1, "%s", failure);
  if (n_functions > 0)
    return ds_fail_at (error, name, 1,
                       "LLVM builds no DAG for this file. If it uses another selector, "
                       "try --llc=-fast-isel=false or --llc=-global-isel=false");
  return ds_fail_at (error, name, 1, "error: no function is defined here%s",
                     workshop->language == DS_LANGUAGE_IR
                         ? ""
                         : ". clang leaves out static and inline functions that nothing uses");
}

/* IR that does not read may say that a later compiler wrote it. Bitcode says so through LLVM. */
static void
blame_version (const DsWorkshop *workshop, GError **error)
{
  gsize length = 0;
  const char *text = ds_workshop_get_text (workshop, &length);
  if (!error || !g_error_matches (*error, DS_ERROR, DS_ERROR_INPUT))
    return;
  g_autoptr (GRegex) pattern =
      g_regex_new ("(?:Producer: 'LLVM|clang version )(\\d+)", G_REGEX_RAW, 0, NULL);
  g_autoptr (GString) both =
      g_string_append_len (g_string_new ((*error)->message), text, (gssize) length);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *version =
      g_regex_match (pattern, both->str, 0, &match) ? g_match_info_fetch (match, 1) : NULL;
  if (!version
      || g_ascii_strtoull (version, NULL, 10) <= g_ascii_strtoull (DS_LLVM_VERSION, NULL, 10))
    return;
  g_autoptr (GError) cause = g_steal_pointer (error);
  ds_fail (error,
           "%s. This IR is newer than dagscope's LLVM " DS_LLVM_VERSION
           ": write it with clang-" DS_LLVM_VERSION ", or build a recorder with a newer LLVM",
           cause->message);
}

static gboolean
index_code (DsReader *reader, const DsOptions *options, GCancellable *cancellable, GError **error)
{
  LlvmReader *self = (LlvmReader *) reader;
  DsRecordMode mode = options->engine == DS_ENGINE_LLVM ? DS_RECORD_STEPS : DS_RECORD_FIRST_DAGS;
  reader->kind = DS_INPUT_SOURCE;
  reader->diagnostics = ds_diagnostics_new ();
  if (!(reader->code = ds_reader_read_all (reader, DS_MAX_CODE_SIZE, cancellable, error)))
    return FALSE;
  g_auto (DsWorkshop) workshop = { .path = reader->name,
                                   .code = reader->code,
                                   .options = options,
                                   .cancellable = cancellable,
                                   .diagnostics = reader->diagnostics };
  g_autoptr (DsProcess) recorder = ds_recorder_start (&workshop, mode, error);
  if (!recorder)
    return FALSE;

  self->recording = ds_recording_new (mode, list_block, self);
  self->first_diagnostics = reader->diagnostics;
  workshop.diagnostics = ds_diagnostics_copy (reader->diagnostics);
  gboolean succeeded = ds_recorder_run (&workshop, recorder, self->recording, error)
                       && conclude (self->recording, &workshop, error);
  if (!succeeded && ds_recording_get_n_blocks (self->recording) == 0)
    blame_version (&workshop, error);
  g_atomic_pointer_set (&reader->diagnostics, workshop.diagnostics);
  return succeeded;
}

static const char *
describe (DsReader *reader, const DsPassEntry *entry, const DsOptions *options, DsTraceInfo *info)
{
  DsRecording *recording = ((LlvmReader *) reader)->recording;
  if (entry->engine == DS_ENGINE_LLVM || !ds_options_have_target_file (options))
    info->facts = ds_recording_get_facts (recording, entry->id.block);
  info->target = options->target;
  if (ds_options_have_target_file (options))
    return NULL;
  DsProcessor processor = ds_recording_get_processor (recording, entry->id.block);
  const char *how = ds_processor_choose_target (&processor, options, info);
  return options->triple || options->target ? NULL : how;
}

static DsTrace *
read_pass (DsReader *reader, const DsPassEntry *entry, const DsTraceInfo *info, gboolean with_steps,
           GCancellable *cancellable, GError **error)
{
  DsTrace *trace =
      ds_recording_read_pass (((LlvmReader *) reader)->recording, entry, info, with_steps, error);
  if (!trace)
    ds_error_locate (error, reader->name, 1);
  return trace;
}

static DsListing *
read_listing (DsReader *reader, guint block)
{
  return ds_recording_read_listing (((LlvmReader *) reader)->recording, block);
}

static void
clear (DsReader *reader)
{
  LlvmReader *self = (LlvmReader *) reader;
  g_clear_pointer (&self->recording, ds_recording_free);
  g_clear_pointer (&self->first_diagnostics, g_ptr_array_unref);
}

const DsReaderClass ds_llvm_reader = {
  .size = sizeof (LlvmReader),
  .sniff = sniff,
  .index = index_code,
  .describe = describe,
  .read_pass = read_pass,
  .read_listing = read_listing,
  .clear = clear,
};
