#include "core/read/saved/scanner.h"

#include "core/base/error.h"

/* json-glib recurses without a limit of its own, and takes ten times the size of its text. */
#define MAX_DEPTH 64
#define MAX_PART_MIB 256

void
ds_scanner_init (DsScanner *self, const char *name, DsSource *source, DsScannerMark start)
{
  memset (self, 0, G_STRUCT_OFFSET (DsScanner, buffer));
  self->name = name;
  self->source = source;
  self->offset = start.offset;
  self->line = start.line;
}

gboolean
ds_scanner_fail (DsScanner *self, guint64 line, const char *format, ...)
{
  if (self->error)
    return FALSE;
  va_list arguments;
  va_start (arguments, format);
  self->error = g_error_new_valist (DS_ERROR, DS_ERROR_INPUT, format, arguments);
  va_end (arguments);
  return ds_error_locate (&self->error, self->name, line);
}

gboolean
ds_scanner_finish (DsScanner *self, GError **error)
{
  if (!self->error)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}

/* Returns: whether there is a byte at @self->at. */
static gboolean
fill (DsScanner *self)
{
  if (self->error || self->at < self->length)
    return !self->error;
  self->offset += self->length;
  self->at = self->length = 0;
  if (g_cancellable_set_error_if_cancelled (self->cancellable, &self->error))
    return FALSE;
  while (self->pulls && ds_source_get_size (self->source) <= self->offset
         && !ds_source_is_whole (self->source))
    if (!ds_source_pull (self->source, self->cancellable, &self->error))
      return FALSE;
  self->length = ds_source_read (self->source, self->offset, self->buffer, sizeof self->buffer);
  return self->length > 0
         || ds_scanner_fail (self, self->line,
                             "the trace is cut off: a bracket or a quote is never closed");
}

/* Returns: the next byte that is no white space, or 0 after a fault. */
static char
peek (DsScanner *self)
{
  for (; fill (self); self->at++)
    {
      char byte = self->buffer[self->at];
      if (!g_ascii_isspace (byte))
        return byte;
      self->line += byte == '\n';
    }
  return 0;
}

static gboolean
accept (DsScanner *self, char byte)
{
  gboolean is_there = peek (self) == byte;
  self->at += is_there;
  return is_there;
}

static gboolean
fail_for_lack (DsScanner *self, const char *wanted)
{
  return ds_scanner_fail (self, self->line, "this is not valid JSON: %s is missing", wanted);
}

DsScannerMark
ds_scanner_mark (DsScanner *self)
{
  peek (self);
  return (DsScannerMark){ .offset = self->offset + self->at, .line = self->line };
}

gboolean
ds_scanner_enter (DsScanner *self, char bracket)
{
  if (!accept (self, bracket))
    return FALSE;
  self->depth++;
  self->is_first = TRUE;
  return TRUE;
}

static gboolean
next (DsScanner *self, char closing)
{
  gboolean is_first = self->is_first;
  self->is_first = FALSE;
  if (!accept (self, closing))
    return !self->error && (is_first || accept (self, ',') || fail_for_lack (self, "a comma"));
  self->depth--;
  return FALSE;
}

gboolean
ds_scanner_next_element (DsScanner *self)
{
  return next (self, ']');
}

gboolean
ds_scanner_next_member (DsScanner *self, GString *key)
{
  if (!next (self, '}'))
    return FALSE;
  if (peek (self) != '"')
    return fail_for_lack (self, "a key in quotes");
  ds_scanner_skip (self, g_string_truncate (key, 0));
  if (!accept (self, ':'))
    return fail_for_lack (self, "a colon");
  g_string_erase (g_string_truncate (key, key->len - 1), 0, 1);
  return TRUE;
}

typedef struct
{
  guint depth;
  gboolean in_string;
  gboolean is_escaped;
} Nesting;

/* Goes on in the buffer. Returns: whether the value has ended. */
static gboolean
pass_bytes (DsScanner *self, Nesting *nesting)
{
  while (self->at < self->length)
    {
      char byte = self->buffer[self->at];
      gboolean closes = byte == '}' || byte == ']';
      if (!nesting->in_string && nesting->depth == 0 && (closes || byte == ','))
        return TRUE;
      self->at++;
      self->line += byte == '\n';
      if (nesting->is_escaped)
        nesting->is_escaped = FALSE;
      else if (byte == '"')
        {
          nesting->in_string = !nesting->in_string;
          if (!nesting->in_string && nesting->depth == 0)
            return TRUE;
        }
      else if (nesting->in_string)
        nesting->is_escaped = byte == '\\';
      else if (closes && --nesting->depth == 0)
        return TRUE;
      else if ((byte == '{' || byte == '[') && ++nesting->depth + self->depth > MAX_DEPTH)
        return !ds_scanner_fail (self, self->line, "the JSON nests past the limit of %d levels",
                                 MAX_DEPTH);
    }
  return FALSE;
}

void
ds_scanner_skip (DsScanner *self, GString *copy)
{
  char first = peek (self);
  guint64 line = self->line;
  if (first == ',' || first == '}' || first == ']')
    fail_for_lack (self, "a value");
  Nesting nesting = { 0 };
  for (gboolean has_ended = FALSE; !has_ended && fill (self);)
    {
      gsize start = self->at;
      has_ended = pass_bytes (self, &nesting);
      if (copy)
        g_string_append_len (copy, self->buffer + start, (gssize) (self->at - start));
      if (copy && copy->len >> 20 >= MAX_PART_MIB)
        ds_scanner_fail (self, line, "this part of the trace is past the limit of %d MiB",
                         MAX_PART_MIB);
    }
}

guint
ds_scanner_count (DsScanner *self)
{
  guint count = 0;
  if (!ds_scanner_enter (self, '['))
    ds_scanner_skip (self, NULL);
  else
    for (; ds_scanner_next_element (self); count++)
      ds_scanner_skip (self, NULL);
  return count;
}
