/* Reads a stretch of a source line by line, in bounded memory. */
#pragma once

#include "core/base/source.h"

/* Before a line end, it says that the next line shares this one's number. */
#define DS_LINE_GOES_ON "\x1e"

/* A stretch of whole lines. */
typedef struct
{
  guint64 start;
  guint64 end;
  guint64 line; /* The number of the first. */
} DsSpan;

/* It lasts until the next line is read. */
typedef struct
{
  /* Without its line end, colour codes and invisible characters, and with no NUL after it. A line
   * past DS_MAX_LINE_LENGTH is cut to one byte more than that. */
  const char *text;
  gsize length;
  DsSpan span;
  gboolean is_cut; /* The text ends before the line does. */
  gboolean has_apostrophe;
  gboolean is_joined; /* It was wrapped: see statements.h. */
} DsLine;

typedef struct
{
  /* The owner may raise @end. While @open, a line that has no end yet is held back. */
  guint64 end;
  gboolean open;

  DsSource *source;
  char *buffer;
  gsize capacity;
  gsize at;
  gsize filled;
  guint64 offset; /* Of the buffer. */
  guint64 line;
  gboolean is_plain; /* No line in the buffer needs cleaning. */
  gsize searched;    /* From here in the buffer, the first apostrophe or else its end is: */
  gsize apostrophe;
  gboolean skipping; /* The rest of a long line. */
  char *clean;
} DsLines;

void ds_lines_init (DsLines *self, DsSource *source, DsSpan span);
void ds_lines_clear (DsLines *self);
gboolean ds_lines_next (DsLines *self, DsLine *line);
/* Returns: the start and the number of the next line, to come back to. */
DsSpan ds_lines_tell (const DsLines *self);
void ds_lines_seek (DsLines *self, DsSpan place);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DsLines, ds_lines_clear)
