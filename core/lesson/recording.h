/* The recordings of LLVM that a lesson carries: saved traces, packed, in blocks at its end. */
#pragma once

#include "core/document/document.h"
#include "core/lesson/lesson.h"

/* Returns: (transfer none) (nullable): the block that was recorded for just this source and target.
 */
const DsProseBlock *ds_lesson_find_recording (const DsLesson *lesson, const DsProgram *program);
/* Returns: (transfer full): the indexed trace in @block, or NULL with @error set. */
DsDocument *ds_recording_open (const DsLesson *lesson, const DsProseBlock *block,
                               GCancellable *cancellable, GError **error);
/* Runs LLVM on each program that asks for it.
 * Returns: (transfer full): the lesson's @text with those recordings in place of its own. */
char *ds_lesson_record (const DsLesson *lesson, const char *text, GError **error);
