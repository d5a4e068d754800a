#pragma once

#include "core/read/llvm/recording.h"
#include "core/read/llvm/stream.h"

/* One message, or the part of its body that is still to be read. */
typedef struct
{
  DsMessageKind kind;
  const guint32 *words;
  gsize size; /* In bytes. */
} DsMessage;

typedef struct
{
  const char *text;
  const char *interned; /* Atomic. NULL until it is needed. */
} DsRecordedText;

typedef struct
{
  const DsForm *form;
  DsFlags flags;
} DsRecordedForm;

typedef struct
{
  const char *name;
  DsProcessor processor;
  const char *facts;
  gboolean is_recorded;
  char *ir;
  GArray *instructions; /* gsize: where each starts in @ir. */
  gsize assembly_start;
} DsRecordedFunction;

typedef struct
{
  DsStreamStage stage;
  guint n_nodes;
  guint n_steps;
} DsRecordedPass;

typedef struct
{
  const DsRecordedFunction *function;
  DsBlockMessage heading;
  GByteArray *messages;
  GArray *passes;
  GArray *spans;  /* DsSpanMessage */
  DsEnd end;      /* Of its last pass. */
  DsFacts *facts; /* Atomic. NULL until they are needed. */
} DsRecordedBlock;

struct _DsRecording
{
  DsRecordMode mode;
  DsBlockFunc announce;
  gpointer data;

  /* The feeding thread holds it to change these. The first three have nothing at index 0. */
  GRWLock lock;
  GArray *texts;
  GArray *forms;
  GPtrArray *origins; /* DsCallStack */
  GPtrArray *functions;
  GPtrArray *blocks;
  GByteArray *assembly;
  GStringChunk *chunk;

  /* The rest is the feeding thread's own. */
  GByteArray *pending;
  guint64 size;
  gboolean is_greeted;
  gboolean is_done;
  guint n_functions;
  DsRecordedBlock *open; /* The last block, until it has ended. */
  guint n_announced;
  guint next_loop_search; /* In steps of the open block's last pass. */
  const char *failure;
  const char *fast_function;
};

/* Reads the message at @offset of @bytes, and moves past it. Returns: FALSE if it is not all there.
 */
gboolean ds_message_next (const GByteArray *bytes, gsize *offset, DsMessage *message);
/* Takes @size bytes, a multiple of 4, off the front. Returns: NULL if there are fewer. */
gconstpointer ds_message_take (DsMessage *self, gsize size);

/* These give NULL for 0, and for a number that was never sent. */
const char *ds_recording_get_text (const DsRecording *self, guint32 number);
const char *ds_recording_intern_text (const DsRecording *self, guint32 number);
const DsRecordedForm *ds_recording_get_form (const DsRecording *self, guint32 number);
const DsCallStack *ds_recording_get_origin (const DsRecording *self, guint32 number);

/* Makes the trace of the pass @index, up to its n_steps. The caller sees to the lock. */
DsTrace *ds_recording_play (const DsRecording *self, const DsRecordedBlock *block, guint index,
                            const DsTraceInfo *info, gboolean with_steps, GError **error);
