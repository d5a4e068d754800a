/* A reader turns one kind of input into timelines. It sniffs the input, indexes its blocks and
 * passes in one go, and makes each pass when it is asked for.
 *
 * One thread indexes. Meanwhile, and afterwards, any thread may ask for what the index lists. So a
 * reader that streams adds each pass to the index as soon as it can make it. */
#pragma once

#include <gio/gio.h>

#include "core/read/index.h"
#include "core/read/options.h"
#include "core/base/source.h"

/* Enough to get past the prose before a paste, and little enough not to hold up a slow pipe. */
#define DS_SNIFF_LENGTH 4096

typedef enum
{
  DS_INPUT_DUMPS,  /* Dumps, as saved or pasted. Our engine combines them. */
  DS_INPUT_LOG,    /* It has `Combining:` lines, and is replayed. */
  DS_INPUT_TRACE,  /* A saved trace. */
  DS_INPUT_SOURCE, /* C or LLVM IR, for either engine. */
} DsInputKind;

typedef struct _DsReader DsReader;

typedef struct
{
  gsize size; /* Of its own struct, which starts with a DsReader and is zeroed. */

  /* Whether the input named @name, which starts with @head, is for this reader, even if broken. */
  gboolean (*sniff) (const char *name, const char *head, gsize length);
  /* Reads to the end, and fills the index. If it fails or is cancelled, what it has listed stays
   * usable. An input with no pass is an error. */
  gboolean (*index) (DsReader *self, const DsOptions *options, GCancellable *cancellable,
                     GError **error);
  /* Sets the target and the facts in @info, whose other members are set from @entry.
   * Returns: (nullable): an interned sentence on how the target was chosen, unless @options did. */
  const char *(*describe) (DsReader *self, const DsPassEntry *entry, const DsOptions *options,
                           DsTraceInfo *info);
  /* Without @with_steps, the first DAG is enough.
   * Returns: (transfer full): a trace that the caller may edit, or NULL with @error set. */
  DsTrace *(*read_pass) (DsReader *self, const DsPassEntry *entry, const DsTraceInfo *info,
                         gboolean with_steps, GCancellable *cancellable, GError **error);
  void (*clear) (DsReader *self);

  /* The rest may be NULL. */
  /* Returns: (transfer full) (nullable) */
  DsListing *(*read_listing) (DsReader *self, guint block);
  /* As ds_document_get_lines() and ds_document_get_n_lines(). */
  char *(*get_lines) (DsReader *self, guint64 first, guint n_lines);
  guint64 (*get_n_lines) (DsReader *self);
} DsReaderClass;

struct _DsReader
{
  const DsReaderClass *class;
  char *name; /* For messages. */
  DsSource *source;
  DsIndex *index;

  /* Its class sets these before it lists a pass, or else before indexing ends. */
  DsInputKind kind;
  GBytes *code;           /* The C or IR, or NULL. */
  GPtrArray *diagnostics; /* DsDiagnostic, or NULL. */

  int progress; /* Atomic. */
};

extern const DsReaderClass ds_llvm_reader;
extern const DsReaderClass ds_saved_reader;
extern const DsReaderClass ds_text_reader;

/* Takes over @source, and picks the class by its first bytes, for which it may wait.
 * Returns: (transfer full): a reader that has yet to index, or NULL with @error set. */
DsReader *ds_reader_new (const char *name, DsSource *source, GCancellable *cancellable,
                         GError **error);
void ds_reader_free (DsReader *self);

/* For classes. Returns: (transfer full): the whole input, or NULL with @error set if it is past
 * @max_size. */
GBytes *ds_reader_read_all (DsReader *self, gsize max_size, GCancellable *cancellable,
                            GError **error);
/* @total is 0 while it is unknown. */
void ds_reader_set_progress (DsReader *self, guint64 done, guint64 total);
/* From 0 to 1, or negative while the size is unknown. */
double ds_reader_get_progress (DsReader *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsReader, ds_reader_free)
