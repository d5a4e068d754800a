/* Whether a new DAG refines an old one. docs/verify.md says what that means.
 *
 * These functions only read their arguments, so any number of threads may call them at once. */
#pragma once

#include "core/check/refine/verdict.h"
#include "core/trace/trace.h"

/* "proved", "tested", "refuted" or "unknown". */
const char *ds_verdict_name (DsVerdict verdict);
/* Whether this build has Z3. Without it, only what needs no solver is proved. */
gboolean ds_check_has_solver (void);

/* These return (transfer full), and never NULL.
 * The DAGs are verified, and need not share ids. @info gives the target and the facts. A verdict
 * that a hidden fact could turn is unknown. */
DsCheck *ds_check_dags (const DsDag *before, const DsDag *after, const DsTraceInfo *info,
                        const DsCheckOptions *options);
/* Step @index of @trace. */
DsCheck *ds_check_step (const DsTrace *trace, guint index, const DsCheckOptions *options);

/* Checks many steps of one trace. A step that follows the last costs only as much as it changes.
 * One thread uses it at a time. */
typedef struct _DsChecker DsChecker;

DsChecker *ds_checker_new (DsTrace *trace);
DsCheck *ds_checker_check (DsChecker *self, guint index, const DsCheckOptions *options);
void ds_checker_free (DsChecker *self);

/* Shrinks a refuted pair for as long as it stays refuted.
 * @small_before, @small_after: (out) (transfer full) */
void ds_check_reduce (const DsDag *before, const DsDag *after, const DsTraceInfo *info,
                      const DsCheckOptions *options, DsDag **small_before, DsDag **small_after);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsChecker, ds_checker_free)
