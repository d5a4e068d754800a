#pragma once

#include "core/document/document.h"
#include "tests/support/files.h"

/* Opens @text as the file @name. @options may be NULL.
 * Returns: (transfer full): the document, also if indexing has set @error. */
DsDocument *open_code (const char *name, const char *text, const DsOptions *options,
                       GError **error);
/* The same, for what must open. */
DsDocument *open_well (const char *name, const char *text, const DsOptions *options);
/* Returns: (transfer full): the first DAG of the run @run. */
DsDag *get_first_dag (DsDocument *document, guint run);
/* Returns: (transfer full) */
DsTimeline *get_timeline (DsDocument *document, guint block);
/* Returns: (transfer full): the dump of each run's first DAG. */
char *dump_runs (DsDocument *document);

void add_reading_tests (void);
void add_recording_tests (void);
void add_failure_tests (void);
void add_lesson_tests (void);
void add_native_tests (void);
