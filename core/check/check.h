/* Whether a new DAG refines an old one. docs/verify.md says what that means.
 *
 * These functions only read their arguments, so any number of threads may call them at once. */
#pragma once

#include <gio/gio.h>

#include "core/check/run/interpreter.h"
#include "core/trace/trace.h"

#define DS_CHECK_DEFAULT_TIME_LIMIT 2000

typedef enum
{
  DS_VERDICT_PROVED,  /* There is no difference. */
  DS_VERDICT_TESTED,  /* There is no proof, and tests found no difference. */
  DS_VERDICT_REFUTED, /* The interpreter has shown a difference. */
  DS_VERDICT_UNKNOWN, /* It rests on something that the DAGs do not show, or was cancelled. */
} DsVerdict;

/* All zeros, or NULL in its place, gives the defaults. */
typedef struct
{
  guint time_limit; /* For the solver, in milliseconds for each check. */
  gboolean quick;   /* A few tests and no solver. */
  GCancellable *cancellable;
} DsCheckOptions;

typedef struct
{
  DsInputs *inputs;
  DsExecution *before; /* The whole of each DAG, run on @inputs. */
  DsExecution *after;
  /* Where the runs first part, in each DAG, or DS_NO_ID if that has no such node. For a difference
   * in memory, these are accesses. */
  guint32 node_before;
  guint result_before;
  guint32 node_after;
  guint result_after;
} DsCounterexample;

typedef struct
{
  DsVerdict verdict;
  /* NULL if it is proved. Else a clause for the user: what differs, why there is no proof, or
   * "right if %ir.p and %ir.q never overlap". */
  char *reason;
  DsCounterexample *counterexample; /* Set just if it is refuted. */
} DsCheck;

/* "proved", "tested", "refuted" or "unknown". */
const char *ds_verdict_name (DsVerdict verdict);
/* Whether this build has Z3. Without it, only what needs no solver is proved. */
gboolean ds_check_has_solver (void);

/* All three return (transfer full), and never NULL.
 * The DAGs are verified, and need not share ids. @info gives the target. If it says "replayed", a
 * difference that a fact known only to LLVM would explain is unknown, not refuted. */
DsCheck *ds_check_dags (const DsDag *before, const DsDag *after, const DsTraceInfo *info,
                        const DsCheckOptions *options);
/* Step @index of @trace. */
DsCheck *ds_check_step (const DsTrace *trace, guint index, const DsCheckOptions *options);
/* The same, quicker, for a caller that keeps the DAGs at positions @index and @index + 1. */
DsCheck *ds_check_step_between (const DsTrace *trace, guint index, const DsDag *before,
                                const DsDag *after, const DsCheckOptions *options);
void ds_check_free (DsCheck *self);

/* Appends the inputs, the memory that is read, and the values of the nodes that differ between
 * @before and @after, as lines that start with @indent. */
void ds_counterexample_append (GString *out, const DsCounterexample *self, const DsDag *before,
                               const DsDag *after, const char *indent);

/* Shrinks a refuted pair for as long as it stays refuted.
 * @small_before, @small_after: (out) (transfer full) */
void ds_check_reduce (const DsDag *before, const DsDag *after, const DsTraceInfo *info,
                      const DsCheckOptions *options, DsDag **small_before, DsDag **small_after);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsCheck, ds_check_free)
