/* Notices a run that repeats itself or only grows. It goes by the shapes of the steps and of the
 * DAG, never by ids. A step costs one pass over its delta until the steps begin to repeat. */
#pragma once

#include "core/trace/trace.h"

typedef struct _DsLoopDetector DsLoopDetector;

DsLoopDetector *ds_loop_detector_new (const DsDag *initial);
void ds_loop_detector_free (DsLoopDetector *self);

/* Takes each step of the run in turn; @dag is the state after @delta. Returns: TRUE, with @end set
 * to a DS_END_LOOP or a DS_END_GROWTH, once the run is taken to be endless. */
gboolean ds_loop_detector_add_step (DsLoopDetector *self, const DsDag *dag, const DsDelta *delta,
                                    DsEnd *end);
/* The verdict on a run that was stopped after the steps so far. It asks for less evidence, but
 * the repeat must last to the end. */
gboolean ds_loop_detector_finish (DsLoopDetector *self, DsEnd *end);

/* Sets the rounds of a loop or of growth, and the sentence that tells of them. */
void ds_loop_set_rounds (DsEnd *end, guint64 rounds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsLoopDetector, ds_loop_detector_free)
