/* The one pass that finds a text's dumps and runs. It parses no node. */
#include "core/read/text/log-private.h"

#include "core/base/error.h"
#include "core/base/intern.h"
#include "core/base/text.h"
#include "core/read/text/escapes.h"
#include "core/read/text/foreign.h"
#include "core/trace/pass.h"

#define BATCH_SIZE (1U << 20)
#define MARK_DISTANCE (64U << 10)
#define MAX_TITLE_LENGTH 4096
#define MAX_ENTRIES 10000000U
#define MAX_PIPE_GIB 16U
#define MAX_BARREN_GIB 1U
/* So many nodes are looked at to tell whether the text is wrapped. */
#define MEASURED_NODES 1000
#define MAX_ESCAPINGS 3
/* A run on a pipe is first searched for a loop after this many visits, and some more per node. */
#define SUSPECT_VISITS 4000
#define SUSPECT_VISITS_PER_NODE 8

typedef struct
{
  DsDumpEntry entry;
  gboolean open;
  gboolean has_entry;
  gboolean is_announced; /* By a heading, a count or an error. */
  guint n_lines;
  gboolean blank_since; /* Since its last node. */
  gboolean prose_since;
  char sign; /* Of its first node, as in a diff. */
  /* By DsLineKind: its heading, count or EntryToken was marked -, so one marked + may follow. */
  gboolean is_withdrawn[DS_LINE_NODE + 1];
} OpenDump;

typedef struct
{
  DsLog *log;
  const DsLines *lines;
  DsLogPlace nowhere;
  OpenDump dump;
  DsDumpEntry latest; /* The last that was listed. */
  guint n_dumps;
  /* Nodes with no heading and no EntryToken. They count only if the text has nothing else. */
  GArray *fragments;
  DsRunEntry run; /* Open while it has visits. */
  guint n_runs;
  DsSpan since; /* The start and line of what follows the last dump or visit. */
  gboolean after_dump;
  guint64 next_check;
  const char *processor;
  DsSpan read;
  guint64 next_mark;
  guint measuring_budget;
  char visit_sign;
  gboolean is_diff_of_logs;
} Indexer;

static void
append (Indexer *self, GArray *list, gconstpointer entry)
{
  g_mutex_lock (&self->log->lock);
  g_array_append_vals (list, entry, 1);
  g_mutex_unlock (&self->log->lock);
}

/* @dump: (nullable): it is listed at the same moment, since the two may name each other. */
static void
close_run (Indexer *self, guint64 end, const DsDumpEntry *dump)
{
  gboolean is_open = self->run.public.n_visits > 0;
  self->run.span.end = end;
  self->run.processor = self->processor;
  g_mutex_lock (&self->log->lock);
  g_array_append_vals (self->log->dumps, dump, dump != NULL);
  g_array_append_vals (self->log->runs, &self->run, is_open);
  g_mutex_unlock (&self->log->lock);
  self->n_runs += is_open;
  self->run = (DsRunEntry){ 0 };
  self->after_dump = FALSE;
}

/* Whether the combiner can have run from the dump at @place. */
static gboolean
starts_run (const DsLogPlace *place)
{
  return !g_str_has_prefix (place->phase, "Optimized") && strcmp (place->phase, "Selected") != 0;
}

static gboolean
ends_run (const DsLogRun *run, const DsDumpEntry *dump)
{
  const DsLogPlace *place = &dump->public.place;
  return run->n_visits > 0 && !dump->is_tree
         && (!*place->phase || g_str_has_prefix (place->phase, "Optimized"))
         && (!*run->place.title || !*place->title || run->place.title == place->title);
}

static void
list_dump (Indexer *self, DsDumpEntry *entry)
{
  DsLogDump *dump = &entry->public;
  const DsLogPlace *before = &self->latest.public.place;
  gboolean follows = self->n_dumps > 0 && !entry->is_tree && before->title == dump->place.title
                     && before->block == dump->place.block
                     && strcmp (dump->place.phase, "Initial") != 0;
  dump->previous = follows ? self->n_dumps - 1 : DS_LOG_NONE;
  dump->run = ends_run (&self->run.public, entry) ? self->n_runs : DS_LOG_NONE;
  entry->processor = self->processor;
  if (dump->run != DS_LOG_NONE)
    {
      self->run.public.last_dump = self->n_dumps;
      self->run.ended = TRUE;
    }
  close_run (self, entry->span.start, entry);
  self->latest = *entry;
  self->n_dumps++;
  self->after_dump = !entry->is_tree && starts_run (&dump->place);
}

static void
close_dump (Indexer *self)
{
  OpenDump *dump = &self->dump;
  if (!dump->open)
    return;
  dump->open = FALSE;
  if (!dump->entry.has_count)
    dump->entry.public.place.n_nodes = dump->n_lines;
  if (dump->n_lines > 0 && (dump->is_announced || dump->has_entry))
    list_dump (self, &dump->entry);
  else if (dump->n_lines > 0 && self->n_dumps == 0 && self->n_runs == 0
           && self->run.public.n_visits == 0)
    g_array_append_val (self->fragments, dump->entry);
}

static void
open_dump (Indexer *self, const DsLine *line, gboolean is_announced)
{
  close_dump (self);
  self->dump = (OpenDump){ .entry = { .public.place = self->nowhere, .span = line->span },
                           .open = TRUE,
                           .is_announced = is_announced };
  self->dump.entry.public.place.line = line->span.line;
}

/* Most headings repeat the words of the one before. */
static const char *
intern (const char *likely, const char *start, const char *end)
{
  gsize length = MIN (end - start, MAX_TITLE_LENGTH);
  if (likely && strlen (likely) == length && memcmp (likely, start, length) == 0)
    return likely;
  g_autofree char *valid = g_utf8_make_valid (start, (gssize) length);
  return ds_intern (valid);
}

static void
read_heading (DsLogPlace *place, const DsStatement *heading, const DsLogPlace *likely)
{
  const char *end = heading->text + heading->length;
  const char *at = memchr (heading->text, ':', heading->length);
  place->phase = intern (NULL, heading->text, at - strlen (" selection DAG"));
  place->level = ds_phase_level (ds_phase_parse (place->phase));

  for (at++; at < end && *at == ' ';)
    at++;
  const char *block = at;
  while (at < end && *at != ' ' && *at != '\'')
    at++;
  place->block = intern (likely->block, block, at);

  const char *title = memchr (at, '\'', end - at);
  if (!title)
    return;
  title++;
  end -= end > title && end[-1] == '\'';
  const char *colon = memrchr (title, ':', end - title);
  place->title = intern (likely->title, title, end);
  place->function = intern (likely->function, title, colon ? colon : end);
}

static void
read_count (Indexer *self, const DsLine *line, const DsStatement *count)
{
  OpenDump *dump = &self->dump;
  if (!dump->open || dump->entry.has_count || dump->n_lines > 0)
    open_dump (self, line, TRUE);
  dump->entry.public.place.n_nodes = ds_statement_get_count (count);
  dump->entry.has_count = TRUE;
}

static void
note_processor (Indexer *self, const DsStatement *node)
{
  const char *processor = ds_syntax_find_processor (node, self->processor);
  if (processor && !self->processor)
    {
      g_mutex_lock (&self->log->lock);
      self->log->first_processor = processor;
      g_mutex_unlock (&self->log->lock);
    }
  if (processor)
    self->processor = processor;
}

static void
pass (Indexer *self, const DsLine *line)
{
  self->since = (DsSpan){ .start = line->span.end, .line = self->lines->line };
}

static void
extend_dump (Indexer *self, const DsLine *line)
{
  self->dump.entry.span.end = line->span.end;
  if (self->dump.is_announced || self->dump.has_entry)
    pass (self, line);
}

/* A root that has users is printed a second time, last, and it may be the EntryToken. */
static gboolean
may_repeat_entry (const OpenDump *dump)
{
  return dump->entry.is_tree
         || (dump->entry.has_count && !dump->blank_since && !dump->prose_since
             && dump->n_lines <= dump->entry.public.place.n_nodes);
}

/* A blank line alone does not end a dump, nor does a remark alone, such as "[snip]". */
static void
read_node (Indexer *self, const DsLine *line, const DsStatement *node)
{
  OpenDump *dump = &self->dump;
  gboolean is_entry = ds_statement_is_entry (node);
  if (!dump->open || (is_entry && dump->has_entry && !may_repeat_entry (dump))
      || (dump->n_lines > 0 && dump->blank_since && dump->prose_since))
    open_dump (self, line, FALSE);
  /* Targets print trees of nodes as they combine. */
  dump->has_entry |= is_entry && self->run.public.n_visits == 0;
  char sign = *line->text == ' ' ? ' ' : ds_syntax_get_sign (line);
  dump->sign = dump->n_lines++ == 0 ? sign : dump->sign;
  dump->entry.public.is_diff |= sign != dump->sign;
  dump->blank_since = dump->prose_since = FALSE;
  extend_dump (self, line);
  note_processor (self, node);
}

static void
open_run (Indexer *self, const DsLine *line)
{
  DsLogRun *run = &self->run.public;
  *run = (DsLogRun){ self->nowhere, 0, DS_LOG_NONE, DS_LOG_NONE };
  if (self->after_dump)
    {
      run->place = self->latest.public.place;
      run->first_dump = self->n_dumps - 1;
    }
  run->place.line = line->span.line;
  self->run.span = self->since;
  self->next_check = SUSPECT_VISITS + (guint64) SUSPECT_VISITS_PER_NODE * run->place.n_nodes;
}

/* EntryToken lies at the bottom of the worklist, so where there are no dumps it parts the runs. */
static void
read_visit (Indexer *self, const DsLine *line, const DsStatement *node)
{
  DsLogRun *run = &self->run.public;
  if (self->run.ended && run->first_dump == DS_LOG_NONE)
    close_run (self, self->run.span.end, NULL);
  if (run->n_visits == 0)
    open_run (self, line);
  char sign = ds_syntax_get_sign (line);
  self->is_diff_of_logs |= self->visit_sign && sign != self->visit_sign;
  self->visit_sign = sign;
  run->n_visits++;
  self->run.span.end = line->span.end;
  pass (self, line);
  self->run.ended = ds_statement_is_entry (node);
  if (run->first_dump == DS_LOG_NONE)
    note_processor (self, node);
}

static void
read_statement (Indexer *self, const DsLine *line, DsStatement statement)
{
  OpenDump *dump = &self->dump;
  switch (statement.kind)
    {
    case DS_LINE_BLANK:
      dump->blank_since = TRUE;
      break;
    case DS_LINE_OTHER:
      /* It may be the rest of a node that a mail program has wrapped. */
      if (dump->open && dump->n_lines > 0 && !dump->blank_since && !dump->prose_since)
        extend_dump (self, line);
      dump->prose_since = TRUE;
      if (dump->blank_since && dump->n_lines > 0)
        close_dump (self);
      break;
    case DS_LINE_FENCE:
      if (dump->n_lines > 0)
        close_dump (self);
      break;
    case DS_LINE_HEADING:
      open_dump (self, line, TRUE);
      read_heading (&dump->entry.public.place, &statement, &self->latest.public.place);
      break;
    case DS_LINE_COUNT:
      read_count (self, line, &statement);
      break;
    case DS_LINE_CANNOT_SELECT:
      open_dump (self, line, TRUE);
      dump->entry.is_tree = TRUE;
      dump->entry.public.place.title = ds_intern ("Cannot select");
      G_GNUC_FALLTHROUGH;
    case DS_LINE_NODE:
      read_node (self, line, &statement);
      break;
    default:
      close_dump (self);
      if (statement.kind == DS_LINE_COMBINING)
        read_visit (self, line, &statement);
    }
}

/* A diff repeats the lines that would otherwise start a new dump. */
static void
read_line (Indexer *self, const DsLine *line, const DsStatement *statement)
{
  OpenDump *dump = &self->dump;
  DsLineKind kind = statement->kind;
  gboolean may_open = kind >= DS_LINE_HEADING && kind <= DS_LINE_NODE && *line->text != ' '
                      && (kind != DS_LINE_NODE || ds_statement_is_entry (statement));
  char sign = may_open ? ds_syntax_get_sign (line) : ' ';
  if (sign == '+' && dump->open && dump->is_withdrawn[kind])
    {
      dump->is_withdrawn[kind] = FALSE;
      dump->blank_since = dump->prose_since = FALSE;
      extend_dump (self, line);
      return;
    }
  read_statement (self, line, *statement);
  if (sign == '-')
    dump->is_withdrawn[kind] = TRUE;
}

static void
measure_wrapping (Indexer *self, DsStatements *statements)
{
  if (statements->wrapping.width > 0 || self->measuring_budget == 0)
    return;
  DsSpan span = ds_lines_tell (&statements->lines);
  span.end = statements->lines.end;
  statements->wrapping = ds_wrapping_measure (self->log->source, span, &self->measuring_budget);
  statements->unwraps = statements->wrapping.width > 0;
  g_mutex_lock (&self->log->lock);
  self->log->wrapping = statements->wrapping;
  g_mutex_unlock (&self->log->lock);
}

static void
read_batch (Indexer *self, DsStatements *statements)
{
  DsStatement statement;
  measure_wrapping (self, statements);
  for (DsLine line; ds_statements_next (statements, &line, &statement);)
    {
      if (line.span.start >= self->next_mark)
        {
          append (self, self->log->marks, &line.span);
          self->next_mark = line.span.start + MARK_DISTANCE;
        }
      read_line (self, &line, &statement);
      self->read.end = line.span.end;
    }
  self->read.line = statements->lines.line - 1;
  g_mutex_lock (&self->log->lock);
  self->log->indexed = self->read;
  g_mutex_unlock (&self->log->lock);
}

static gboolean
should_stop (Indexer *self, GCancellable *cancellable)
{
  DsRunEntry *run = &self->run;
  if (!ds_source_is_pipe (self->log->source) || ds_source_is_whole (self->log->source)
      || run->public.n_visits == 0 || run->public.n_visits < self->next_check)
    return FALSE;
  self->next_check = 2 * run->public.n_visits;
  run->stopped = ds_log_is_endless (self->log, run, cancellable);
  return run->stopped;
}

/* A pipe is copied to the disk, so one that never ends must be stopped. */
static gboolean
check_limits (Indexer *self, guint64 done, GError **error)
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
read_all (Indexer *self, DsLogProgress progress, gpointer data, GCancellable *cancellable,
          GError **error)
{
  DsSource *source = self->log->source;
  g_auto (DsStatements) statements;
  ds_statements_init (&statements, source, (DsSpan){ .line = 1 }, (DsWrapping){ 0 });
  DsLines *lines = &statements.lines;
  self->lines = lines;
  do
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || (lines->end == ds_source_get_size (source) && !pull (self->log, cancellable, error)))
        return FALSE;
      guint64 size = ds_source_get_size (source);
      lines->end = MIN (size, lines->end + BATCH_SIZE);
      lines->open = lines->end < size || !ds_source_is_whole (source);
      read_batch (self, &statements);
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

static void
list_dumps_as_runs (Indexer *self)
{
  guint n_fragments = self->n_dumps == 0 ? self->fragments->len : 0;
  for (guint i = 0; i < n_fragments; i++)
    list_dump (self, &g_array_index (self->fragments, DsDumpEntry, i));
  for (guint i = 0; i < self->n_dumps; i++)
    {
      DsDumpEntry dump = ds_log_get_dump_entry (self->log, i);
      append (self, self->log->runs,
              &(DsRunEntry){ { dump.public.place, 0, i, DS_LOG_NONE }, dump.span, dump.processor });
    }
}

/* A crash after the last run, in the selector say, is told at that run too. */
static void
mark_ending (Indexer *self)
{
  DsRunEntry last = ds_log_get_run_entry (self->log, self->n_runs - 1);
  last.crash =
      ds_syntax_find_crash (self->log->source, (DsSpan){ last.span.start, self->read.end });
  last.public.unfinished = last.crash || !last.ended;
  g_mutex_lock (&self->log->lock);
  g_array_index (self->log->runs, DsRunEntry, self->n_runs - 1) = last;
  g_mutex_unlock (&self->log->lock);
}

/* Nothing has been listed yet, so the source can still be swapped. */
static gboolean
expand_escapes (DsLog *self, GCancellable *cancellable, GError **error)
{
  for (guint round = 0; round < MAX_ESCAPINGS; round++)
    {
      gsize length = MIN (ds_source_get_size (self->source), MARK_DISTANCE);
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
  const char *none = ds_intern ("");
  g_autoptr (GArray) fragments = g_array_new (FALSE, FALSE, sizeof (DsDumpEntry));
  Indexer indexer = { .log = self,
                      .nowhere = { none, none, none, none },
                      .fragments = fragments,
                      .since.line = 1,
                      .measuring_budget = MEASURED_NODES };
  gboolean whole = expand_escapes (self, cancellable, error)
                   && read_all (&indexer, progress, data, cancellable, error);
  indexer.dump.entry.is_last = !indexer.dump.blank_since;
  if (whole)
    close_dump (&indexer);
  close_run (&indexer, indexer.read.end, NULL);
  if (indexer.n_runs == 0)
    list_dumps_as_runs (&indexer);
  else if (whole)
    mark_ending (&indexer);
  if (!whole || ds_log_get_n_runs (self) > 0)
    return whole;
  return self->damage ? ds_fail (error, "%s", self->damage)
                      : ds_foreign_refuse (self->source, self->name, error);
}
