/* The lists of runs and stages. */
#include "core/document/document-private.h"

#include "core/base/error.h"
#include "core/base/intern.h"

guint
ds_document_get_n_runs (DsDocument *self)
{
  const DsReaders *readers = ds_document_get_readers (self);
  if (readers->saved)
    return ds_trace_file_get_n_runs (readers->saved);
  return readers->log ? ds_log_get_n_runs (readers->log) : 0;
}

static DsRun
run_at_place (DsRunKind kind, const DsLogPlace *place)
{
  return (DsRun){ kind,         place->title,   place->function, place->block,
                  place->phase, place->n_nodes, place->line };
}

static DsRun
get_saved_run (const DsTraceFile *file, guint index)
{
  DsSavedRun saved = ds_trace_file_peek_run (file, index);
  DsRun run = {
    DS_RUN_SAVED, saved.title, NULL, saved.block, saved.phase, saved.n_nodes, saved.line
  };
  const char *colon = strrchr (run.title, ':');
  run.function = colon ? ds_intern_len (run.title, colon - run.title) : run.title;
  return run;
}

DsRun
ds_document_get_run (DsDocument *self, guint index)
{
  const DsReaders *readers = ds_document_get_readers (self);
  if (readers->saved)
    return get_saved_run (readers->saved, index);
  DsLogRun entry = ds_log_get_run (readers->log, index);
  DsRun run = run_at_place (entry.n_visits > 0 ? DS_RUN_REPLAYED : DS_RUN_COMBINED, &entry.place);
  run.unfinished = entry.unfinished;
  if (readers->source)
    run.line = 0;
  return run;
}

/* A block without a name in the IR is still known by its number: "f:%bb.3". */
static gboolean
is_named (const DsRun *run, const char *name)
{
  const char *rest = g_str_has_prefix (name, run->function) ? name + strlen (run->function) : NULL;
  return strcmp (run->title, name) == 0
         || (rest && (!*rest || (*rest == ':' && strcmp (rest + 1, run->block) == 0)));
}

GArray *
ds_document_find_runs (DsDocument *self, const char *choice, GError **error)
{
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (guint));
  guint n_runs = ds_document_get_n_runs (self);
  gboolean is_number = *choice && !choice[strspn (choice, "0123456789")];
  guint64 number = 0;
  if (g_ascii_string_to_unsigned (choice, 10, 1, MAX (n_runs, 1), &number, NULL) && n_runs > 0)
    g_array_append_vals (found, &(guint){ number - 1 }, 1);
  for (guint i = 0; i < n_runs && !is_number; i++)
    {
      DsRun run = ds_document_get_run (self, i);
      if (is_named (&run, choice))
        g_array_append_val (found, i);
    }
  if (found->len > 0)
    return g_steal_pointer (&found);
  if (is_number)
    g_set_error (error, DS_ERROR, DS_ERROR_USAGE, "%s: there is no run %s; they count from 1 to %u",
                 ds_document_get_name (self), choice, n_runs);
  else
    g_set_error (error, DS_ERROR, DS_ERROR_USAGE,
                 "%s: no run is named '%s'; 'dagscope list' shows them",
                 ds_document_get_name (self), choice);
  return NULL;
}

guint
ds_document_get_opening_run (DsDocument *self)
{
  DsLog *log = ds_document_get_readers (self)->log;
  guint n_runs = log ? ds_log_get_n_runs (log) : 0;
  return n_runs > 0 && ds_log_get_run (log, n_runs - 1).unfinished ? n_runs - 1 : 0;
}

guint
ds_document_get_n_stages (DsDocument *self)
{
  return ds_contents_get_n_stages (self->contents);
}

DsRun
ds_document_get_stage (DsDocument *self, guint index)
{
  DsLogDump dump = ds_log_get_dump (ds_document_get_readers (self)->log,
                                    ds_contents_get_stage_dump (self->contents, index));
  return run_at_place (DS_RUN_STAGE, &dump.place);
}
