/* An opened text, and what its index holds. */
#include "core/read/text/log-private.h"

#include "core/base/error.h"

#define MAX_SHOWN_LINE 4096

DsLog *
ds_log_new (const char *name, DsSource *source)
{
  DsLog *self = g_new0 (DsLog, 1);
  g_mutex_init (&self->lock);
  self->name = g_strdup (name);
  self->source = source;
  self->dumps = g_array_new (FALSE, FALSE, sizeof (DsDumpEntry));
  self->runs = g_array_new (FALSE, FALSE, sizeof (DsRunEntry));
  self->marks = g_array_new (FALSE, FALSE, sizeof (DsSpan));
  return self;
}

void
ds_log_free (DsLog *self)
{
  g_mutex_clear (&self->lock);
  g_free (self->name);
  g_free (self->damage);
  ds_source_free (self->source);
  g_array_unref (self->dumps);
  g_array_unref (self->runs);
  g_array_unref (self->marks);
  g_free (self);
}

gboolean
ds_log_check_unchanged (DsLog *self, guint64 line, GError **error)
{
  return !ds_source_has_changed (self->source)
         || ds_fail_at (error, self->name, line, "the file has changed; open it again");
}

static guint
count (DsLog *self, const GArray *entries)
{
  g_mutex_lock (&self->lock);
  guint length = entries->len;
  g_mutex_unlock (&self->lock);
  return length;
}

static void
fetch (DsLog *self, GArray *entries, guint index, gpointer entry)
{
  gsize size = g_array_get_element_size (entries);
  g_mutex_lock (&self->lock);
  g_assert (index < entries->len);
  memcpy (entry, entries->data + index * size, size);
  g_mutex_unlock (&self->lock);
}

guint
ds_log_get_n_runs (DsLog *self)
{
  return count (self, self->runs);
}

guint
ds_log_get_n_dumps (DsLog *self)
{
  return count (self, self->dumps);
}

DsRunEntry
ds_log_get_run_entry (DsLog *self, guint index)
{
  DsRunEntry entry;
  fetch (self, self->runs, index, &entry);
  return entry;
}

DsDumpEntry
ds_log_get_dump_entry (DsLog *self, guint index)
{
  DsDumpEntry entry;
  fetch (self, self->dumps, index, &entry);
  return entry;
}

DsLogRun
ds_log_get_run (DsLog *self, guint index)
{
  return ds_log_get_run_entry (self, index).public;
}

DsLogDump
ds_log_get_dump (DsLog *self, guint index)
{
  return ds_log_get_dump_entry (self, index).public;
}

const char *
ds_log_get_processor (DsLog *self, guint run)
{
  const char *processor = ds_log_get_run_entry (self, run).processor;
  g_mutex_lock (&self->lock);
  processor = processor ? processor : self->first_processor;
  g_mutex_unlock (&self->lock);
  return processor;
}

const char *
ds_log_get_damage (const DsLog *self)
{
  return self->damage;
}

DsWrapping
ds_log_get_wrapping (DsLog *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  return self->wrapping;
}

DsSpan
ds_log_get_gap (DsLog *self, guint dump)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const DsDumpEntry *entry = &g_array_index (self->dumps, DsDumpEntry, dump);
  return (DsSpan){ .start = entry->span.end,
                   .end = dump + 1 < self->dumps->len ? entry[1].span.start : self->indexed.end };
}

guint64
ds_log_get_n_lines (DsLog *self)
{
  g_mutex_lock (&self->lock);
  guint64 n_lines = self->indexed.line;
  g_mutex_unlock (&self->lock);
  return n_lines;
}

/* Returns: all that is indexed from the last mark at or before @line. */
static DsSpan
find_mark (DsLog *self, guint64 line)
{
  g_mutex_lock (&self->lock);
  DsSpan span = { 0, self->indexed.end, 1 };
  for (guint low = 0, high = self->marks->len; low < high;)
    {
      guint middle = low + (high - low) / 2;
      const DsSpan *mark = &g_array_index (self->marks, DsSpan, middle);
      if (mark->line > line)
        high = middle;
      else
        {
          span = (DsSpan){ mark->start, span.end, mark->line };
          low = middle + 1;
        }
    }
  g_mutex_unlock (&self->lock);
  return span;
}

char *
ds_log_get_lines (DsLog *self, guint64 first, guint n_lines)
{
  g_auto (DsLines) lines;
  g_autoptr (GString) text = g_string_new (NULL);
  ds_lines_init (&lines, self->source, find_mark (self, first));
  for (DsLine line; n_lines > 0 && ds_lines_next (&lines, &line);)
    if (line.span.line >= first)
      {
        g_string_append_len (text, line.text, (gssize) MIN (line.length, MAX_SHOWN_LINE));
        g_string_append (text, line.length > MAX_SHOWN_LINE ? "…" : "");
        g_string_append (text, lines.line > line.span.line ? "\n" : "\\n");
        n_lines -= lines.line > line.span.line;
      }
  return g_utf8_make_valid (text->str, (gssize) text->len);
}
