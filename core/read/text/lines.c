#include "core/read/text/lines.h"

#include "core/base/text.h"
#include "core/dag/record.h"

#define CHUNK_SIZE (128U << 10)

void
ds_lines_init (DsLines *self, DsSource *source, DsSpan span)
{
  *self = (DsLines){ .end = span.end, .source = source, .offset = span.start, .line = span.line };
  self->capacity = span.end > span.start ? MIN (span.end - span.start + 1, CHUNK_SIZE) : CHUNK_SIZE;
  self->buffer = g_malloc (self->capacity);
}

void
ds_lines_clear (DsLines *self)
{
  g_free (self->buffer);
  g_free (self->clean);
}

/* A CR alone ends a line too. Those at the end wait until what follows them is known. */
static void
mend_line_ends (char *text, const char *end)
{
  while ((text = memchr (text, '\r', end - text)))
    {
      char *first = text;
      while (text < end && *text == '\r')
        text++;
      if (text < end && *text != '\n')
        memset (first, '\n', text - first);
    }
}

/* Returns: whether the buffer has gained anything. */
static gboolean
refill (DsLines *self)
{
  gsize kept = self->filled - self->at;
  if (self->offset + self->filled >= self->end)
    return FALSE;
  memmove (self->buffer, self->buffer + self->at, kept);
  self->offset += self->at;
  self->at = self->searched = self->apostrophe = 0;
  if (kept == self->capacity)
    self->buffer = g_realloc (self->buffer, self->capacity *= 2);

  guint64 from = self->offset + kept;
  gsize count = ds_source_read (self->source, from, self->buffer + kept,
                                MIN (self->capacity - kept, self->end - from));
  self->filled = kept + count;
  self->is_plain = ds_text_is_plain (self->buffer, self->filled);
  mend_line_ends (self->buffer, self->buffer + self->filled);
  return count > 0;
}

/* They are rare, so one search serves many lines. Returns: whether the next @used bytes have one.
 */
static gboolean
find_apostrophe (DsLines *self, gsize used)
{
  const char *found = memchr (self->buffer + self->at, '\'', self->filled - self->at);
  self->searched = self->at;
  self->apostrophe = found ? (gsize) (found - self->buffer) : self->filled;
  return self->apostrophe < self->at + used;
}

/* Hands out the next @length bytes, and passes over @used. */
static void
take (DsLines *self, gsize length, gsize used, DsLine *line)
{
  guint64 start = self->offset + self->at;
  *line = (DsLine){ self->buffer + self->at, length, { start, start + used, self->line } };
  line->has_apostrophe = self->apostrophe < self->at + used && find_apostrophe (self, used);
  self->at += used;
  if (length > 0 && line->text[length - 1] == *DS_LINE_GOES_ON)
    line->length--;
  else
    self->line++;
  while (line->length > 0
         && (line->text[line->length - 1] == '\r' || !line->text[line->length - 1]))
    line->length--;
  if (line->length > DS_MAX_LINE_LENGTH)
    line->length = DS_MAX_LINE_LENGTH + 1;
  else if (!self->is_plain && !ds_text_is_plain (line->text, line->length))
    {
      g_free (self->clean);
      line->text = self->clean = ds_text_normalize (line->text, line->length);
      line->length = strlen (line->text);
    }
}

gboolean
ds_lines_next (DsLines *self, DsLine *line)
{
  while (TRUE)
    {
      const char *start = self->buffer + self->at;
      gsize left = self->filled - self->at;
      const char *newline = left > 0 ? memchr (start, '\n', left) : NULL;
      if (self->skipping)
        {
          self->at += newline ? (gsize) (newline - start) + 1 : left;
          self->skipping = !newline;
          if (!newline && !refill (self))
            return FALSE;
        }
      else if (newline)
        {
          take (self, newline - start, newline - start + 1, line);
          return TRUE;
        }
      else if (left > DS_MAX_LINE_LENGTH)
        {
          take (self, left, left, line);
          self->skipping = TRUE;
          return TRUE;
        }
      else if (!refill (self))
        {
          if (self->open || left == 0)
            return FALSE;
          take (self, left, left, line);
          line->is_cut = TRUE;
          return TRUE;
        }
    }
}

DsSpan
ds_lines_tell (const DsLines *self)
{
  return (DsSpan){ .start = self->offset + self->at, .line = self->line };
}

void
ds_lines_seek (DsLines *self, DsSpan place)
{
  if (place.start < self->offset)
    {
      self->offset = place.start;
      self->filled = 0;
    }
  self->at = place.start - self->offset;
  if (self->at < self->searched)
    self->apostrophe = self->searched = 0;
  self->line = place.line;
  self->skipping = FALSE;
}
