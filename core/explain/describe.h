/* Steps in words. All of it is plain text. */
#pragma once

#include "core/explain/effect.h"

/* Returns: (transfer full): what happened to which nodes: "Stores t5 and t8 merge into the 2-byte
 * store t12." @effect is that of @step. */
char *ds_describe_step (const DsDag *before, const DsStep *step, const DsEffect *effect);
/* Returns: (transfer none): an interned name for a replayed step: "merge-stores", "mul-to-shl". */
const char *ds_name_step (const DsDag *before, const DsStep *step, const DsEffect *effect);
/* Returns: (transfer full) (nullable): why @trace stops, or NULL if it simply finished. */
char *ds_describe_end (const DsTrace *trace);

/* Returns: (transfer full) (nullable): "combineMul < X86TargetLowering::PerformDAGCombine" for a
 * recorded step, with its file and line if they are known. NULL for any other. */
char *ds_describe_origin (const DsStep *step);
/* Appends the heading of @step, which has the number @number, its sentence and its diff. */
void ds_step_append_text (GString *out, const DsDag *before, const DsStep *step, guint number);
/* Appends a line for each change, after @indent: "- " and the node as it was, "+ " and the node as
 * it is, and "  root t9 -> t12" if that moved. ds_dag_diff() gives the delta of any two DAGs. */
void ds_delta_append_diff (GString *out, const DsDelta *delta, const char *indent);

/* One row in a list of steps. */
typedef struct
{
  DsEffectKinds kinds;
  char *sentence;
} DsOutlineRow;

/* Returns: (transfer full): a DsOutlineRow for each step, made in one pass. */
GArray *ds_trace_outline (const DsTrace *trace);
