#include "core/explain/compare.h"

static gboolean
is_same_outcome (const DsChange *a, const DsChange *b)
{
  if (a->after && b->after)
    return ds_record_equal (a->after, b->after);
  return !a->after && !b->after && a->before->id == b->before->id;
}

/* From equal DAGs, just the equal deltas lead to equal DAGs. */
static gboolean
is_same_delta (const DsDelta *a, const DsDelta *b)
{
  if (a->root_after != b->root_after || a->n_changes != b->n_changes)
    return FALSE;
  for (guint i = 0; i < a->n_changes; i++)
    if (!is_same_outcome (&a->changes[i], &b->changes[i]))
      return FALSE;
  return TRUE;
}

gboolean
ds_traces_part (const DsTrace *a, const DsTrace *b, guint *position)
{
  *position = 0;
  if (!ds_dag_equal (ds_trace_get_initial (a), ds_trace_get_initial (b)))
    return TRUE;
  guint shared = MIN (ds_trace_get_n_steps (a), ds_trace_get_n_steps (b));
  for (*position = 1; *position <= shared; ++*position)
    if (!is_same_delta (ds_trace_get_step (a, *position - 1)->delta,
                        ds_trace_get_step (b, *position - 1)->delta))
      return TRUE;
  return ds_trace_get_n_steps (a) != ds_trace_get_n_steps (b);
}
