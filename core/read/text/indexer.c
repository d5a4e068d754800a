#include "core/read/text/indexer.h"

#include "core/base/intern.h"
#include "core/read/text/crash.h"
#include "core/read/text/processor.h"
#include "core/trace/pass.h"

#define MARK_DISTANCE (64U << 10)
#define MAX_TITLE_LENGTH 4096

void
ds_indexer_init (DsIndexer *self, DsLog *log)
{
  const char *none = ds_intern ("");
  *self = (DsIndexer){ .log = log,
                       .nowhere = { .title = none, .block = none, .phase = none },
                       .fragments = g_array_new (FALSE, FALSE, sizeof (DsDumpEntry)),
                       .since.line = 1 };
}

void
ds_indexer_clear (DsIndexer *self)
{
  g_array_unref (self->fragments);
}

static void
append (DsIndexer *self, GArray *list, gconstpointer entry)
{
  g_mutex_lock (&self->log->lock);
  g_array_append_vals (list, entry, 1);
  g_mutex_unlock (&self->log->lock);
}

/* @dump: (nullable): it is listed at the same moment, since the two may name each other. */
static void
close_run (DsIndexer *self, guint64 end, const DsDumpEntry *dump)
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

static gboolean
is_made_by (const DsLogPlace *place, DsPass pass)
{
  DsPass maker;
  return ds_phase_get_maker (ds_phase_parse (place->phase), &maker) && maker == pass;
}

static gboolean
ends_run (const DsLogRun *run, const DsDumpEntry *dump)
{
  const DsLogPlace *place = &dump->public.place;
  return run->n_visits > 0 && !dump->is_tree
         && (!*place->phase || is_made_by (place, DS_PASS_COMBINE))
         && (!*run->place.title || !*place->title || run->place.title == place->title);
}

static void
list_dump (DsIndexer *self, DsDumpEntry *entry)
{
  DsLogDump *dump = &entry->public;
  const DsLogPlace *before = &self->latest.public.place;
  gboolean follows = self->n_dumps > 0 && !entry->is_tree && before->title == dump->place.title
                     && before->block == dump->place.block
                     && ds_phase_parse (dump->place.phase) != DS_PHASE_INITIAL;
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
  self->after_dump = !entry->is_tree && !is_made_by (&dump->place, DS_PASS_COMBINE)
                     && !is_made_by (&dump->place, DS_PASS_SELECT);
}

static void
close_dump (DsIndexer *self)
{
  DsOpenDump *dump = &self->dump;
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
open_dump (DsIndexer *self, const DsLine *line, gboolean is_announced)
{
  close_dump (self);
  self->dump = (DsOpenDump){ .entry = { .public.place = self->nowhere, .span = line->span },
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
  const char *quote = memrchr (title, '\'', end - title);
  end = quote ? quote : end;
  place->title = intern (likely->title, title, end);
}

static void
read_count (DsIndexer *self, const DsLine *line, const DsStatement *count)
{
  DsOpenDump *dump = &self->dump;
  if (!dump->open || dump->entry.has_count || dump->n_lines > 0)
    open_dump (self, line, TRUE);
  dump->entry.public.place.n_nodes = ds_statement_get_count (count);
  dump->entry.has_count = TRUE;
}

static void
note_processor (DsIndexer *self, const DsStatement *node)
{
  const char *processor = ds_statement_find_processor (node, self->processor);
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
move_past (DsIndexer *self, const DsLine *line)
{
  self->since = (DsSpan){ .start = line->span.end, .line = self->lines->line };
}

static void
extend_dump (DsIndexer *self, const DsLine *line)
{
  self->dump.entry.span.end = line->span.end;
  if (self->dump.is_announced || self->dump.has_entry)
    move_past (self, line);
}

/* A root that has users is printed a second time, last, and it may be the EntryToken. */
static gboolean
may_repeat_entry (const DsOpenDump *dump)
{
  return dump->entry.is_tree
         || (dump->entry.has_count && !dump->blank_since && !dump->prose_since
             && dump->n_lines <= dump->entry.public.place.n_nodes);
}

/* A blank line alone does not end a dump, nor does a remark alone, such as "[snip]". */
static void
read_node (DsIndexer *self, const DsLine *line, const DsStatement *node)
{
  DsOpenDump *dump = &self->dump;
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
open_run (DsIndexer *self, const DsLine *line)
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
}

/* EntryToken lies at the bottom of the worklist, so where there are no dumps it parts the runs. */
static void
read_visit (DsIndexer *self, const DsLine *line, const DsStatement *node)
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
  move_past (self, line);
  self->run.ended = ds_statement_is_entry (node);
  if (run->first_dump == DS_LOG_NONE)
    note_processor (self, node);
}

static void
read_statement (DsIndexer *self, const DsLine *line, DsStatement statement)
{
  DsOpenDump *dump = &self->dump;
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
read_line (DsIndexer *self, const DsLine *line, const DsStatement *statement)
{
  DsOpenDump *dump = &self->dump;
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

void
ds_indexer_read (DsIndexer *self, DsStatements *statements)
{
  DsStatement statement;
  self->lines = &statements->lines;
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

static void
list_dumps_as_runs (DsIndexer *self)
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
mark_ending (DsIndexer *self)
{
  DsRunEntry last = ds_log_get_run_entry (self->log, self->n_runs - 1);
  last.crash = ds_crash_find (self->log->source, (DsSpan){ last.span.start, self->read.end });
  last.public.unfinished = last.crash || !last.ended;
  g_mutex_lock (&self->log->lock);
  g_array_index (self->log->runs, DsRunEntry, self->n_runs - 1) = last;
  g_mutex_unlock (&self->log->lock);
}

void
ds_indexer_finish (DsIndexer *self, gboolean is_whole)
{
  self->dump.entry.is_last = !self->dump.blank_since;
  if (is_whole)
    close_dump (self);
  close_run (self, self->read.end, NULL);
  if (self->n_runs == 0)
    list_dumps_as_runs (self);
  else if (is_whole)
    mark_ending (self);
}
