/* Walks the steps of a trace, and keeps what lets each be checked without a look at all nodes. */
#include "core/check/check-private.h"

#include "core/dag/verify.h"

/* A smaller DAG is checked whole. */
#define MIN_NODES_TO_SLICE 200

struct _DsChecker
{
  DsTrace *trace;
  guint position; /* Of @after. @before is there too, or one step back. */
  guint position_before;
  DsDag *before;
  DsDag *after;
  DsRanks *ranks;     /* Of @after, or NULL if that is malformed. */
  GError *fault;      /* Why either DAG is. */
  GHashTable *unused; /* The ids of the nodes of @after that are dead, and have no users. */
  gboolean had_unused;
};

DsChecker *
ds_checker_new (DsTrace *trace)
{
  DsChecker *self = g_new (DsChecker, 1);
  *self = (DsChecker){ .trace = ds_trace_ref (trace), .unused = g_hash_table_new (NULL, NULL) };
  return self;
}

void
ds_checker_free (DsChecker *self)
{
  g_clear_pointer (&self->ranks, ds_ranks_free);
  g_clear_error (&self->fault);
  ds_dag_free (self->before);
  ds_dag_free (self->after);
  g_hash_table_unref (self->unused);
  ds_trace_unref (self->trace);
  g_free (self);
}

static void
note_use (DsChecker *self, guint32 id)
{
  const DsNode *node = ds_dag_lookup (self->after, id);
  if (node && !node->uses && node->n_operands > 0 && node != ds_dag_get_root (self->after))
    g_hash_table_add (self->unused, GUINT_TO_POINTER (id));
  else
    g_hash_table_remove (self->unused, GUINT_TO_POINTER (id));
}

static void
note_uses (DsChecker *self, const DsDelta *delta)
{
  note_use (self, delta->root_before);
  note_use (self, delta->root_after);
  for (const DsChange *change = delta->changes; change < delta->changes + delta->n_changes;
       change++)
    {
      const DsRecord *records[] = { change->before, change->after };
      note_use (self, ds_change_get_id (change));
      for (guint side = 0; side < 2; side++)
        for (guint i = 0; records[side] && i < records[side]->n_operands; i++)
          if (!records[side]->operands[i].leaf)
            note_use (self, records[side]->operands[i].id);
    }
}

static void
look_afresh (DsChecker *self)
{
  g_clear_pointer (&self->ranks, ds_ranks_free);
  if (ds_dag_verify (self->after, NULL, self->fault ? NULL : &self->fault))
    self->ranks = ds_ranks_new (self->after);
  g_hash_table_remove_all (self->unused);
  DS_FOR_EACH_NODE (node, self->after)
    note_use (self, node->id);
}

static void
go_to (DsChecker *self, guint index)
{
  g_clear_error (&self->fault);
  gboolean follows = self->ranks && self->position == index;
  if (!self->before)
    {
      self->before = ds_trace_get_dag (self->trace, self->position_before = index);
      self->after = ds_dag_copy (self->before);
      self->position = index;
    }
  ds_trace_seek (self->trace, self->before, self->position_before, index);
  ds_trace_seek (self->trace, self->after, self->position, index);
  if (!follows)
    look_afresh (self);
  self->had_unused = g_hash_table_size (self->unused) > 0;
  self->position_before = index;
  self->position = index + 1;

  const DsDelta *delta = ds_trace_get_step (self->trace, index)->delta;
  ds_dag_apply (self->after, delta);
  note_uses (self, delta);
  if (self->ranks && !ds_ranks_check (self->ranks, delta, &self->fault))
    g_clear_pointer (&self->ranks, ds_ranks_free);
}

static DsStepQuestion
ask (const DsChecker *self, guint index, const DsCheckOptions *options)
{
  gboolean slices = ds_dag_get_n_nodes (self->before) >= MIN_NODES_TO_SLICE && !self->had_unused
                    && g_hash_table_size (self->unused) == 0;
  return (DsStepQuestion){ .before = self->before,
                           .after = self->after,
                           .info = ds_trace_get_info (self->trace),
                           .options = options,
                           .trace = self->trace,
                           .index = index,
                           .ranks = slices ? self->ranks : NULL };
}

DsCheck *
ds_checker_check (DsChecker *self, guint index, const DsCheckOptions *options)
{
  if (ds_trace_get_info (self->trace)->pass == DS_PASS_SELECT)
    return ds_check_new (DS_VERDICT_UNKNOWN,
                         g_strdup ("selection is not checked: instructions have no meaning here"));
  go_to (self, index);
  if (self->fault)
    return ds_check_new (DS_VERDICT_UNKNOWN,
                         g_strconcat ("a DAG is malformed: ", self->fault->message, NULL));
  return ds_question_answer (ask (self, index, options));
}

gboolean
ds_checker_find_order (DsChecker *self, guint index, const DsCheckOptions *options,
                       gboolean *is_big_endian)
{
  go_to (self, index);
  return !self->fault && ds_question_find_order (ask (self, index, options), is_big_endian);
}

DsCheck *
ds_check_step (const DsTrace *trace, guint index, const DsCheckOptions *options)
{
  g_autoptr (DsChecker) checker = ds_checker_new ((DsTrace *) trace);
  return ds_checker_check (checker, index, options);
}
