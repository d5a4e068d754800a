/* Deltas out of a DAG and into it. */
#include "core/dag/dag-private.h"

typedef DS_SMALL_ARRAY (DsChange, 32) Changes;

static guint32
root_id (const DsDag *self)
{
  return self->root ? self->root->id : DS_NO_ID;
}

void
ds_dag_forget_changes (DsDag *self)
{
  for (guint i = 0; i < self->journal.length; i++)
    {
      Node *node = self->journal.items[i];
      node->in_journal = FALSE;
      g_clear_pointer (&node->before, g_free);
      if (node->public.deleted)
        ds_dag_release (self, node);
    }
  self->journal.length = 0;
  self->root_before = root_id (self);
}

/* Takes over both records, and drops them if they show no change. */
static void
add_change (Changes *changes, DsRecord *before, DsRecord *after)
{
  if (!ds_record_equal (before, after))
    ds_small_array_add (changes, (DsChange){ before, after });
  else
    {
      g_free (before);
      g_free (after);
    }
}

/* Clears @changes. */
static DsDelta *
finish_delta (Changes *changes, guint32 root_before, guint32 root_after)
{
  DsDelta *delta = ds_delta_new (changes->items, changes->length, root_before, root_after);
  ds_small_array_clear (changes);
  return delta;
}

DsDelta *
ds_dag_take_delta (DsDag *self)
{
  Changes changes;
  ds_small_array_init (&changes);
  for (guint i = 0; i < self->journal.length; i++)
    {
      Node *node = self->journal.items[i];
      DsRecord *before = g_steal_pointer (&node->before);
      /* An id that was deleted and used again is one change. The newer node is later in the
       * journal. */
      Node *namesake =
          before && node->public.deleted ? ds_dag_own (ds_dag_lookup (self, before->id)) : NULL;
      if (namesake)
        namesake->before = before;
      else
        add_change (&changes, before,
                    node->public.deleted ? NULL : ds_record_new_from_node (&node->public));
    }
  DsDelta *delta = finish_delta (&changes, self->root_before, root_id (self));
  ds_dag_forget_changes (self);
  return delta;
}

static const DsRecord *
outcome (const DsChange *change, gboolean forwards)
{
  return forwards ? change->after : change->before;
}

/* In phases, since the nodes of a delta may refer to each other in any order. */
static void
replay (DsDag *self, const DsDelta *delta, gboolean forwards)
{
  const DsChange *end = delta->changes + delta->n_changes;
  for (const DsChange *change = delta->changes; change < end; change++)
    if (!outcome (change, !forwards))
      ds_dag_create (self, ds_change_get_id (change), outcome (change, forwards)->form);
  for (const DsChange *change = delta->changes; change < end; change++)
    if (outcome (change, forwards))
      ds_dag_put (self, outcome (change, forwards));
    else
      {
        Node *node = ds_dag_own (ds_dag_lookup (self, ds_change_get_id (change)));
        ds_dag_begin_edit (self, node);
        ds_dag_clear_operands (self, node);
      }
  gboolean had_entry = self->entry != NULL;
  for (const DsChange *change = delta->changes; change < end; change++)
    if (!outcome (change, forwards))
      ds_dag_delete (self, ds_dag_lookup (self, ds_change_get_id (change)));
  for (const DsNode *node = self->first; node && had_entry && !self->entry; node = node->next)
    if (node->op == DS_OP_ENTRY_TOKEN)
      self->entry = node;
  self->root = ds_dag_lookup (self, forwards ? delta->root_after : delta->root_before);
  ds_dag_forget_changes (self);
}

void
ds_dag_apply (DsDag *self, const DsDelta *delta)
{
  replay (self, delta, TRUE);
}

void
ds_dag_undo (DsDag *self, const DsDelta *delta)
{
  replay (self, delta, FALSE);
}

DsDelta *
ds_dag_diff (const DsDag *before, const DsDag *after)
{
  Changes changes;
  ds_small_array_init (&changes);
  DS_FOR_EACH_NODE (node, before)
    {
      const DsNode *later = ds_dag_lookup (after, node->id);
      add_change (&changes, ds_record_new_from_node (node),
                  later ? ds_record_new_from_node (later) : NULL);
    }
  DS_FOR_EACH_NODE (node, after)
    if (!ds_dag_lookup (before, node->id))
      add_change (&changes, NULL, ds_record_new_from_node (node));
  return finish_delta (&changes, root_id (before), root_id (after));
}

gboolean
ds_dag_equal (const DsDag *a, const DsDag *b)
{
  g_autoptr (DsDelta) delta = ds_dag_diff (a, b);
  return ds_delta_is_empty (delta);
}
