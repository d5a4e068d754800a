/* Runs a DAG on given inputs, and keeps every value. Threads may run one DAG at once.
 *
 * An opaque node gives made-up results that depend only on its operands. */
#pragma once

#include "core/check/run/inputs.h"
#include "core/trace/trace.h"

/* A scalar, or one lane of a vector. */
typedef struct
{
  DsWord bits;
  gboolean poison;
  DsWord unspecified; /* In a counterexample: the bits that the DAG leaves open. */
} DsLaneValue;

/* A register or an address that a run took from its inputs. Each lane is one input. */
typedef struct
{
  const char *name; /* Interned. */
  DsType type;
  DsWord value;
  gboolean is_pointer;
} DsInputValue;

/* A byte of memory that a run read or wrote. */
typedef struct
{
  guint64 address;
  guint8 initial;
  guint8 final;
  gboolean poison; /* At the end. */
  gboolean read;
  gboolean written;
} DsByte;

typedef struct _DsExecution DsExecution;

/* @dag is verified. @info gives the target, and the facts: constants, and where objects lie.
 * Returns: (transfer full): the run, which does not refer to its arguments. */
DsExecution *ds_interpret (const DsDag *dag, const DsTraceInfo *info, const DsInputs *inputs);
void ds_execution_free (DsExecution *self);

/* Returns: (transfer none) (nullable): the lanes of result @result of the node @id. NULL for a
 * chain, a dead node, or a type that is scalable or has lanes past 128 bits. */
const DsLaneValue *ds_execution_get_value (const DsExecution *self, guint32 id, guint result,
                                           guint *n_lanes);
/* Returns: (transfer full) (nullable): the same as ds_lanes_format() writes it. NULL for glue too.
 */
char *ds_execution_format_value (const DsExecution *self, guint32 id, guint result);
/* Returns: (transfer none): each DsInputValue, in the order of first use. */
const GArray *ds_execution_get_inputs (const DsExecution *self);
/* Returns: (transfer none): each DsByte, by rising address. */
const GArray *ds_execution_get_memory (const DsExecution *self);
/* Returns: the first node whose behaviour is undefined, or DS_NO_ID. The run goes on after it. */
guint32 ds_execution_get_undefined (const DsExecution *self);

/* Returns: (transfer full): "42", "-1", "0x80000000", "1.5", "0x??????7b", "poison" or
 * "<1, 2, poison, 4>". */
char *ds_lanes_format (const DsLaneValue *lanes, DsType type);
/* Reads one lane of @type as a user types it: decimal, 0x, or for a float also 1.5, inf or nan. */
gboolean ds_lane_parse (const char *text, DsType type, DsWord *bits);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsExecution, ds_execution_free)
