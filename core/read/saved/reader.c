/* Saved traces as timelines. */
#include "core/read/reader.h"

#include "core/read/saved/json.h"
#include "core/read/target.h"

#define MAX_SIZE (256U << 20)

typedef struct
{
  DsReader parent;
  DsTraceFile *file;
} SavedReader;

static gboolean
sniff (const char *name, const char *head, gsize length)
{
  return ds_trace_file_detect (head, length);
}

static gboolean
index_runs (DsReader *reader, const DsOptions *options, GCancellable *cancellable, GError **error)
{
  SavedReader *self = (SavedReader *) reader;
  reader->kind = DS_INPUT_TRACE;
  g_autoptr (GBytes) text = ds_reader_read_all (reader, MAX_SIZE, cancellable, error);
  self->file = text ? ds_trace_file_parse (reader->name, g_bytes_get_data (text, NULL),
                                           g_bytes_get_size (text), error)
                    : NULL;
  for (guint i = 0; self->file && i < ds_trace_file_get_n_runs (self->file); i++)
    {
      DsSavedRun run = ds_trace_file_peek_run (self->file, i);
      ds_index_add (reader->index,
                    &(DsPassEntry){ .title = run.title,
                                    .block = run.block,
                                    .phase = run.phase,
                                    .n_nodes = run.n_nodes,
                                    .n_steps = DS_UNCOUNTED,
                                    .line = run.line },
                    TRUE);
    }
  return self->file != NULL;
}

static const char *
describe (DsReader *self, const DsPassEntry *entry, const DsOptions *options, DsTraceInfo *info)
{
  ds_trace_file_peek_info (((SavedReader *) self)->file, entry->run, info);
  return ds_explain_target (info->target, "the trace says");
}

static DsTrace *
read_pass (DsReader *self, const DsPassEntry *entry, const DsTraceInfo *info, gboolean with_steps,
           GCancellable *cancellable, GError **error)
{
  return ds_trace_file_read_run (((SavedReader *) self)->file, entry->run, error);
}

static void
clear (DsReader *self)
{
  g_clear_pointer (&((SavedReader *) self)->file, ds_trace_file_free);
}

const DsReaderClass ds_saved_reader = {
  .size = sizeof (SavedReader),
  .sniff = sniff,
  .index = index_runs,
  .describe = describe,
  .read_pass = read_pass,
  .clear = clear,
};
