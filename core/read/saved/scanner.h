/* Finds the parts of a JSON text of any size, without holding it. It knows only brackets, quotes
 * and commas; json-glib parses the parts that are wanted. */
#pragma once

#include "core/base/source.h"

#define DS_SCANNER_BUFFER 16384

/* After the first fault, each call does nothing. So a caller checks once, after many. */
typedef struct
{
  const char *name;
  DsSource *source;
  gboolean pulls; /* It waits for more of a pipe. Only the thread that indexes may. */
  GCancellable *cancellable;
  GError *error;
  guint64 line;
  guint depth;
  gboolean is_first; /* Nothing has come since the last opening bracket. */

  guint64 offset; /* Of @buffer. */
  gsize at;
  gsize length;
  char buffer[DS_SCANNER_BUFFER];
} DsScanner;

typedef struct
{
  guint64 offset;
  guint64 line;
} DsScannerMark;

void ds_scanner_init (DsScanner *self, const char *name, DsSource *source, DsScannerMark start);
/* Passes white space. Returns: where the next value starts. */
DsScannerMark ds_scanner_mark (DsScanner *self);
/* Returns: FALSE. */
gboolean ds_scanner_fail (DsScanner *self, guint64 line, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
/* Hands the fault on. Returns: whether there is none. */
gboolean ds_scanner_finish (DsScanner *self, GError **error);

/* Goes into the next value if it opens with @bracket. */
gboolean ds_scanner_enter (DsScanner *self, char bracket);
/* These go to the next value in a list or an object, or else leave that and return FALSE. */
gboolean ds_scanner_next_element (DsScanner *self);
gboolean ds_scanner_next_member (DsScanner *self, GString *key);
/* Passes one value. @copy: (nullable): its text is appended. */
void ds_scanner_skip (DsScanner *self, GString *copy);
/* Passes one value. Returns: its elements, or 0 if it is no list. */
guint ds_scanner_count (DsScanner *self);
