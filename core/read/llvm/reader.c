/* C and IR as timelines. */
#include "core/read/reader.h"

#include "core/base/error.h"
#include "core/read/llvm/import.h"
#include "core/read/target.h"
#include "core/read/text/log.h"

#define MAX_CODE_SIZE (256U << 20)

typedef struct
{
  DsReader parent;
  DsLog *dumps;
  const DsTarget *target;
  gboolean target_is_guess;
} LlvmReader;

static gboolean
sniff (const char *name, const char *head, gsize length)
{
  return ds_language_find (name, head) != DS_LANGUAGE_NONE;
}

static gboolean
index_code (DsReader *reader, const DsOptions *options, GCancellable *cancellable, GError **error)
{
  LlvmReader *self = (LlvmReader *) reader;
  reader->kind = DS_INPUT_SOURCE;
  reader->diagnostics = ds_diagnostics_new ();
  if (!(reader->code = ds_reader_read_all (reader, MAX_CODE_SIZE, cancellable, error)))
    return FALSE;
  DsImportRequest request = { .path = reader->name,
                              .target = options->target,
                              .flags = options->clang_flags };
  request.text = g_bytes_get_data (reader->code, &request.length);
  request.language = ds_language_find (reader->name, request.text);
  g_autoptr (DsImport) import = ds_import (&request, reader->diagnostics, cancellable, error);
  if (!import)
    return FALSE;
  if (import->length == 0)
    return ds_fail_at (error, reader->name, 1, "no function is defined here");
  g_autoptr (GBytes) dumps = g_bytes_new_take (g_steal_pointer (&import->dumps), import->length);
  self->dumps = ds_log_new (reader->name, dumps);
  self->target = import->target;
  self->target_is_guess = import->target_is_guess;
  if (!ds_log_index (self->dumps, NULL, NULL, cancellable, error))
    return FALSE;
  for (guint i = 0; i < ds_log_get_n_dumps (self->dumps); i++)
    {
      DsLogPlace place = ds_log_get_dump (self->dumps, i).place;
      ds_index_add (reader->index,
                    &(DsPassEntry){ .title = place.title,
                                    .block = place.block,
                                    .phase = place.phase,
                                    .needs_combining = TRUE,
                                    .n_nodes = place.n_nodes,
                                    .n_steps = DS_UNCOUNTED },
                    TRUE);
    }
  return TRUE;
}

static const char *
describe (DsReader *reader, const DsPassEntry *entry, const DsOptions *options, DsTraceInfo *info)
{
  LlvmReader *self = (LlvmReader *) reader;
  if ((info->target = options->target))
    return NULL;
  info->target = self->target;
  info->target_is_guess = self->target_is_guess;
  return ds_explain_target (info->target, self->target_is_guess
                                              ? "there is none for the source's processor"
                                              : "the source is built for it");
}

static DsTrace *
read_pass (DsReader *self, const DsPassEntry *entry, const DsTraceInfo *info, gboolean with_steps,
           GCancellable *cancellable, GError **error)
{
  DsDag *dag = ds_log_read_dump (((LlvmReader *) self)->dumps, entry->run, NULL, error);
  return dag ? ds_trace_new (info, dag) : NULL;
}

static void
clear (DsReader *self)
{
  g_clear_pointer (&((LlvmReader *) self)->dumps, ds_log_unref);
}

const DsReaderClass ds_llvm_reader = {
  .size = sizeof (LlvmReader),
  .sniff = sniff,
  .index = index_code,
  .describe = describe,
  .read_pass = read_pass,
  .clear = clear,
};
