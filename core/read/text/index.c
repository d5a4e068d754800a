/* The one pass that finds a text's dumps and runs. It parses no node. */
#include "core/read/text/log-private.h"

#include "core/base/error.h"
#include "core/base/intern.h"
#include "core/read/text/syntax.h"

#define BATCH_SIZE (1U << 20)
#define MARK_DISTANCE (64U << 10)
#define MAX_TITLE_LENGTH 4096
#define MAX_ENTRIES 10000000U
#define MAX_PIPE_GIB 16U
#define MAX_BARREN_GIB 1U
#define SNIFFED_BYTES 64
/* A run on a pipe is first searched for a loop after this many visits, and some more per node. */
#define SUSPECT_VISITS 4000
#define SUSPECT_VISITS_PER_NODE 8

typedef struct
{
  DsDumpEntry entry;
  gboolean open;
  gboolean has_count;
  gboolean has_entry;
  gboolean is_announced; /* By a heading, a count or an error. */
  guint n_lines;
  gboolean blank_since; /* Since its last node. */
  gboolean prose_since;
} OpenDump;

typedef struct
{
  DsLog *log;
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
  if (!dump->has_count)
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
  if (g_str_has_prefix (place->phase, "Legalized")
      || g_str_has_prefix (place->phase, "Optimized legalized"))
    place->level = DS_LEVEL_LATE;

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
  if (!dump->open || dump->has_count || dump->n_lines > 0)
    open_dump (self, line, TRUE);
  guint number = 0;
  for (gsize i = 0; i < MIN (count->length, 9) && g_ascii_isdigit (count->text[i]); i++)
    number = number * 10 + (count->text[i] - '0');
  dump->entry.public.place.n_nodes = number;
  dump->has_count = TRUE;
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
  self->since = (DsSpan){ .start = line->span.end, .line = line->span.line + 1 };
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
         || (dump->has_count && !dump->blank_since && !dump->prose_since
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
  dump->n_lines++;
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
  run->n_visits++;
  self->run.span.end = line->span.end;
  pass (self, line);
  self->run.ended = ds_statement_is_entry (node);
  if (run->first_dump == DS_LOG_NONE)
    note_processor (self, node);
}

static void
read_line (Indexer *self, const DsLine *line)
{
  DsStatement statement = ds_syntax_classify (line);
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

static void
read_batch (Indexer *self, DsLines *lines)
{
  for (DsLine line; ds_lines_next (lines, &line);)
    {
      if (line.span.start >= self->next_mark)
        {
          append (self, self->log->marks, &line.span);
          self->next_mark = line.span.start + MARK_DISTANCE;
        }
      read_line (self, &line);
      self->read = line.span;
    }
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

static gboolean
is_binary (DsLog *self)
{
  char start[SNIFFED_BYTES];
  return memchr (start, '\0', ds_source_read (self->source, 0, start, sizeof start)) != NULL;
}

static gboolean
fail_for_nothing (DsLog *self, GError **error)
{
  const char *cause = "there is no DAG here: no node such as 't0: ch = EntryToken', and no "
                      "'Combining:' line. Only an LLVM built with assertions has -debug";
  if (ds_source_get_size (self->source) == 0)
    cause = "the input is empty. LLVM writes its log to standard error, so use 2> or 2>&1";
  else if (is_binary (self))
    cause = "this is not UTF-8 text. If it is UTF-16, save it as UTF-8; if compressed, unpack it";
  return ds_fail_at (error, self->name, 1, "%s", cause);
}

/* A pipe is copied to the disk, so one that never ends must be stopped. */
static gboolean
check_limits (Indexer *self, guint64 done, GError **error)
{
  gboolean is_pipe = ds_source_is_copied (self->log->source);
  guint n_entries = self->n_dumps + self->n_runs + self->fragments->len;
  gboolean is_barren = n_entries == 0 && !self->dump.open && self->run.public.n_visits == 0;
  if (is_barren && done >= BATCH_SIZE && done < 2 * BATCH_SIZE && is_binary (self->log))
    return fail_for_nothing (self->log, error);
  if (n_entries > MAX_ENTRIES)
    g_set_error (error, DS_ERROR, DS_ERROR_LIMIT, "the text is past the limit of %u dumps and runs",
                 MAX_ENTRIES);
  else if (is_pipe && done >> 30 >= (is_barren ? MAX_BARREN_GIB : MAX_PIPE_GIB))
    g_set_error (error, DS_ERROR, DS_ERROR_LIMIT,
                 "the pipe is past the limit of %u GiB%s; save it to a file, and open that",
                 is_barren ? MAX_BARREN_GIB : MAX_PIPE_GIB, is_barren ? " before a first DAG" : "");
  else
    return TRUE;
  return ds_error_locate (error, self->log->name, MAX (self->read.line, 1));
}

static gboolean
read_all (Indexer *self, DsLogProgress progress, gpointer data, GCancellable *cancellable,
          GError **error)
{
  DsSource *source = self->log->source;
  g_auto (DsLines) lines;
  ds_lines_init (&lines, source, (DsSpan){ 0, 0, 1 });
  do
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || (lines.end == ds_source_get_size (source)
              && !ds_source_pull (source, cancellable, error)))
        return FALSE;
      guint64 size = ds_source_get_size (source);
      lines.end = MIN (size, lines.end + BATCH_SIZE);
      lines.open = lines.end < size || !ds_source_is_whole (source);
      read_batch (self, &lines);
      if (progress)
        progress (lines.end, ds_source_estimate_size (source), data);
      if (!check_limits (self, lines.end, error))
        return FALSE;
      if (should_stop (self, cancellable))
        {
          ds_source_hang_up (source);
          break;
        }
    }
  while (lines.open);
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

gboolean
ds_log_index (DsLog *self, DsLogProgress progress, gpointer data, GCancellable *cancellable,
              GError **error)
{
  const char *none = ds_intern ("");
  g_autoptr (GArray) fragments = g_array_new (FALSE, FALSE, sizeof (DsDumpEntry));
  Indexer indexer = {
    .log = self, .nowhere = { none, none, none, none }, .fragments = fragments, .since.line = 1
  };
  gboolean whole = read_all (&indexer, progress, data, cancellable, error);
  indexer.dump.entry.is_last = !indexer.dump.blank_since;
  if (whole)
    close_dump (&indexer);
  close_run (&indexer, indexer.read.end, NULL);
  if (indexer.n_runs == 0)
    list_dumps_as_runs (&indexer);
  else if (whole)
    mark_ending (&indexer);
  return whole && (ds_log_get_n_runs (self) > 0 || fail_for_nothing (self, error));
}
