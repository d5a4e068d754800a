/* What the recorder has sent. It is kept as it came, and a pass becomes a trace when it is asked
 * for. One thread feeds it. Any thread may ask for the blocks that have been announced. */
#pragma once

#include "core/read/index.h"
#include "core/read/llvm/processor.h"

typedef enum
{
  DS_RECORD_STEPS,
  DS_RECORD_FIRST_DAGS, /* Just what LLVM's builder makes, for our combiner. */
  DS_RECORD_ASSEMBLY,
} DsRecordMode;

typedef struct _DsRecording DsRecording;

/* Announces a block, in the feeding thread, by the passes to list for it. */
typedef void (*DsBlockFunc) (const DsPassEntry *passes, guint n_passes, gpointer data);

DsRecording *ds_recording_new (DsRecordMode mode, DsBlockFunc announce, gpointer data);
void ds_recording_free (DsRecording *self);

/* For the feeding thread. The stream may be cut anywhere. @error gets just the cause. */
gboolean ds_recording_feed (DsRecording *self, gconstpointer bytes, gsize size, GError **error);
/* Returns: whether the pass that is being recorded is certain never to end. It is then the last. */
gboolean ds_recording_stop_if_endless (DsRecording *self);
/* Ends it because the recorder died, with a sentence on how. */
void ds_recording_stop (DsRecording *self, const char *message);
gboolean ds_recording_is_done (const DsRecording *self);
/* Returns: (nullable): why LLVM did not finish. */
const char *ds_recording_get_failure (const DsRecording *self);
guint ds_recording_get_n_blocks (const DsRecording *self);
/* Returns: how many functions LLVM has begun, of @total. */
guint ds_recording_get_progress (const DsRecording *self, guint *total);
/* Returns: (nullable): the first function that FastISel selects, for the most part without DAGs. */
const char *ds_recording_find_fast_function (const DsRecording *self);
/* Returns: (transfer full): all that LLVM has printed. */
GBytes *ds_recording_get_assembly (const DsRecording *self);

/* These take the index of a block. */
DsProcessor ds_recording_get_processor (DsRecording *self, guint index);
/* Returns: (transfer none) */
DsFacts *ds_recording_get_facts (DsRecording *self, guint index);
/* As a DsReaderClass's read_pass(). @error gets just the cause. */
DsTrace *ds_recording_read_pass (DsRecording *self, const DsPassEntry *entry,
                                 const DsTraceInfo *info, gboolean with_steps, GError **error);
/* Returns: (transfer full). It has no assembly until LLVM has printed the block's function. */
DsListing *ds_recording_read_listing (DsRecording *self, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsRecording, ds_recording_free)
