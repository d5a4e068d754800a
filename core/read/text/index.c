/* The one pass over a text, which may be a pipe that never ends. */
#include "core/read/text/indexer.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/read/text/escapes.h"
#include "core/read/text/foreign.h"

#define BATCH_SIZE (1U << 20)
#define MAX_ENTRIES 10000000U
#define MAX_PIPE_GIB 16U
#define MAX_BARREN_GIB 1U
/* So many nodes are looked at to tell whether the text is wrapped. */
#define MEASURED_NODES 1000
#define ESCAPES_SAMPLE (64U << 10)
#define MAX_ESCAPINGS 3
/* A run on a pipe is first searched for a loop after this many visits, and some more per node. */
#define SUSPECT_VISITS 4000
#define SUSPECT_VISITS_PER_NODE 8

static void
measure_wrapping (DsIndexer *self, DsStatements *statements, guint *budget)
{
  if (statements->wrapping.width > 0 || *budget == 0)
    return;
  DsSpan span = ds_lines_tell (&statements->lines);
  span.end = statements->lines.end;
  statements->wrapping = ds_wrapping_measure (self->log->source, span, budget);
  statements->unwraps = statements->wrapping.width > 0;
  g_mutex_lock (&self->log->lock);
  self->log->wrapping = statements->wrapping;
  g_mutex_unlock (&self->log->lock);
}

static gboolean
should_stop (DsIndexer *self, GCancellable *cancellable)
{
  DsRunEntry *run = &self->run;
  guint64 n_visits = run->public.n_visits;
  if (!ds_source_is_pipe (self->log->source) || ds_source_is_whole (self->log->source)
      || n_visits < SUSPECT_VISITS + (guint64) SUSPECT_VISITS_PER_NODE * run->public.place.n_nodes
      || n_visits < 2 * run->n_searched)
    return FALSE;
  run->n_searched = n_visits;
  run->stopped = ds_log_is_endless (self->log, run, cancellable);
  return run->stopped;
}

/* A pipe is copied to the disk, so one that never ends must be stopped. */
static gboolean
check_limits (DsIndexer *self, guint64 done, GError **error)
{
  gboolean is_pipe = ds_source_is_copied (self->log->source);
  guint n_entries = self->n_dumps + self->n_runs + self->fragments->len;
  gboolean is_barren = n_entries == 0 && !self->dump.open && self->run.public.n_visits == 0;
  if (is_barren && done >= BATCH_SIZE && done < 2 * BATCH_SIZE
      && ds_foreign_is_binary (self->log->source))
    return ds_foreign_refuse (self->log->source, self->log->name, error);
  if (self->is_diff_of_logs)
    return ds_fail_at (error, self->log->name, 1,
                       "this is a diff of two logs. Give both logs to 'dagscope diff'");
  if (n_entries > MAX_ENTRIES)
    g_set_error (error, DS_ERROR, DS_ERROR_LIMIT, "the text is past the limit of %u dumps and runs",
                 MAX_ENTRIES);
  else if (is_pipe && done >> 30 >= (is_barren ? MAX_BARREN_GIB : MAX_PIPE_GIB))
    g_set_error (error, DS_ERROR, DS_ERROR_LIMIT,
                 "the input is past the limit of %u GiB%s; save it as a plain file, and open that",
                 is_barren ? MAX_BARREN_GIB : MAX_PIPE_GIB, is_barren ? " before a first DAG" : "");
  else
    return TRUE;
  return ds_error_locate (error, self->log->name, MAX (self->read.line, 1));
}

/* What comes before damage in compressed data is still worth having. */
static gboolean
pull (DsLog *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) failure = NULL;
  if (ds_source_pull (self->source, cancellable, &failure))
    return TRUE;
  if (!g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_INVALID_DATA))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  self->damage = g_strdup (failure->message);
  return TRUE;
}

static gboolean
read_all (DsIndexer *self, DsLogProgress progress, gpointer data, GCancellable *cancellable,
          GError **error)
{
  DsSource *source = self->log->source;
  g_auto (DsStatements) statements;
  ds_statements_init (&statements, source, (DsSpan){ .line = 1 }, (DsWrapping){ 0 });
  DsLines *lines = &statements.lines;
  guint budget = MEASURED_NODES;
  do
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || (lines->end == ds_source_get_size (source) && !pull (self->log, cancellable, error)))
        return FALSE;
      guint64 size = ds_source_get_size (source);
      lines->end = MIN (size, lines->end + BATCH_SIZE);
      lines->open = lines->end < size || !ds_source_is_whole (source);
      measure_wrapping (self, &statements, &budget);
      ds_indexer_read (self, &statements);
      if (progress)
        progress (lines->end, ds_source_estimate_size (source), data);
      if (!check_limits (self, lines->end, error))
        return FALSE;
      if (should_stop (self, cancellable))
        {
          ds_source_hang_up (source);
          break;
        }
    }
  while (lines->open);
  return TRUE;
}

/* Nothing has been listed yet, so the source can still be swapped. */
static gboolean
expand_escapes (DsLog *self, GCancellable *cancellable, GError **error)
{
  for (guint round = 0; round < MAX_ESCAPINGS; round++)
    {
      gsize length = MIN (ds_source_get_size (self->source), ESCAPES_SAMPLE);
      g_autoptr (GBytes) head = ds_source_peek (self->source, length, NULL, NULL);
      if (!ds_escapes_hide_nodes (g_bytes_get_data (head, NULL), g_bytes_get_size (head)))
        break;
      g_autoptr (GBytes) all =
          ds_source_peek (self->source, DS_TEXT_MAX_SIZE + 1, cancellable, error);
      if (!all)
        return FALSE;
      if (g_bytes_get_size (all) > DS_TEXT_MAX_SIZE)
        break;
      g_autoptr (GBytes) plain =
          ds_escapes_expand (g_bytes_get_data (all, NULL), g_bytes_get_size (all));
      ds_source_free (self->source);
      self->source = ds_source_new (plain);
    }
  return TRUE;
}

gboolean
ds_log_index (DsLog *self, DsLogProgress progress, gpointer data, GCancellable *cancellable,
              GError **error)
{
  g_auto (DsIndexer) indexer;
  ds_indexer_init (&indexer, self);
  gboolean whole = expand_escapes (self, cancellable, error)
                   && read_all (&indexer, progress, data, cancellable, error);
  ds_indexer_finish (&indexer, whole);
  if (!whole || ds_log_get_n_runs (self) > 0)
    return whole;
  return self->damage ? ds_fail (error, "%s", self->damage)
                      : ds_foreign_refuse (self->source, self->name, error);
}
