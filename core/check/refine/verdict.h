/* What a check is asked, and what it finds. */
#pragma once

#include <gio/gio.h>

#include "core/check/run/interpreter.h"

#define DS_CHECK_DEFAULT_TIME_LIMIT 2000

typedef enum
{
  DS_VERDICT_PROVED,  /* There is no difference. */
  DS_VERDICT_TESTED,  /* There is no proof, and tests found no difference. */
  DS_VERDICT_REFUTED, /* The interpreter has shown a difference. */
  DS_VERDICT_UNKNOWN, /* It rests on something that the DAGs do not show, or was cancelled. */
} DsVerdict;

#define DS_N_VERDICTS (DS_VERDICT_UNKNOWN + 1)

typedef struct _DsSurvey DsSurvey;

/* All zeros, or NULL in its place, gives the defaults. */
typedef struct
{
  guint time_limit; /* For the solver, in milliseconds for each check. */
  gboolean quick;   /* A few tests and no solver. */
  GCancellable *cancellable;
  DsSurvey *survey; /* Or NULL: what the rest of the input shows of a hidden byte order. */
} DsCheckOptions;

typedef struct
{
  DsArchitecture architecture;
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

/* Appends the inputs, the memory that is read, and the values of the nodes that differ between
 * @before and @after, as lines that start with @indent. */
void ds_counterexample_append (GString *out, const DsCounterexample *self, const DsDag *before,
                               const DsDag *after, const char *indent);

/* Takes over @reason. */
DsCheck *ds_check_new (DsVerdict verdict, char *reason);
void ds_check_free (DsCheck *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsCheck, ds_check_free)
