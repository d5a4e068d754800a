#include "core/read/saved/patch.h"

#include "core/base/error.h"
#include "core/dag/ranks.h"
#include "core/explain/side.h"

struct _DsPatcher
{
  DsDag *dag;
  DsRanks *ranks;
};

DsPatcher *
ds_patcher_new (void)
{
  DsPatcher *self = g_new (DsPatcher, 1);
  self->dag = ds_dag_new ();
  self->ranks = ds_ranks_new (self->dag);
  return self;
}

void
ds_patcher_free (DsPatcher *self)
{
  ds_dag_free (self->dag);
  ds_ranks_free (self->ranks);
  g_free (self);
}

const DsDag *
ds_patcher_get_dag (const DsPatcher *self)
{
  return self->dag;
}

static void
add_change (GArray *changes, const DsNode *before, const DsRecord *after)
{
  DsChange change = { before ? ds_record_new_from_node (before) : NULL, ds_record_copy (after) };
  g_array_append_val (changes, change);
}

static DsDelta *
make_delta (const DsDag *dag, const GArray *removed, const GPtrArray *records, guint32 root,
            GError **error)
{
  g_autoptr (GArray) changes = g_array_new (FALSE, FALSE, sizeof (DsChange));
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  gboolean valid = TRUE;
  for (guint i = 0; i < records->len + removed->len && valid; i++)
    {
      const DsRecord *after = i < records->len ? records->pdata[i] : NULL;
      guint32 id = after ? after->id : ds_ids_get (removed, i - records->len);
      const DsNode *before = ds_dag_lookup (dag, id);
      if (!g_hash_table_add (seen, GUINT_TO_POINTER (id)))
        valid = ds_fail (error, "t%u is listed twice", id);
      else if (!before && !after)
        valid = ds_fail (error, "t%u is removed, but it is not there", id);
      else
        add_change (changes, before, after);
    }
  guint32 old_root = ds_dag_get_root (dag) ? ds_dag_get_root (dag)->id : DS_NO_ID;
  g_autoptr (DsDelta) delta =
      ds_delta_new ((const DsChange *) (gpointer) changes->data, changes->len, old_root,
                    root == DS_NO_ID ? old_root : root);
  return valid ? g_steal_pointer (&delta) : NULL;
}

/* Returns: (nullable): the form that the node @id will have. */
static const DsForm *
find_form (const DsDag *dag, const DsDelta *delta, guint32 id, gboolean *is_leaf)
{
  const DsChange *change = ds_delta_find (delta, id);
  const DsNode *node = change ? NULL : ds_dag_lookup (dag, id);
  const DsRecord *record = change ? change->after : NULL;
  *is_leaf = record ? ds_record_is_leaf (record) : node && ds_node_is_leaf (node);
  return record ? record->form : node ? node->form : NULL;
}

static gboolean
check_operands (const DsDag *dag, const DsDelta *delta, const DsRecord *record, GError **error)
{
  for (const DsOperand *operand = record->operands; operand < record->operands + record->n_operands;
       operand++)
    {
      if (operand->leaf)
        continue;
      gboolean is_leaf = FALSE;
      const DsForm *form = find_form (dag, delta, operand->id, &is_leaf);
      if (!form)
        return ds_fail (error, "t%u uses t%u, which is not there", record->id, operand->id);
      if (is_leaf)
        return ds_fail (error, "t%u names the leaf t%u, which must stand inside it", record->id,
                        operand->id);
      if (operand->result >= form->n_types)
        return ds_fail (error, "t%u uses t%u:%u, but t%u has no such result", record->id,
                        operand->id, operand->result, operand->id);
    }
  return TRUE;
}

/* The users that the delta leaves alone need their operand to keep its type. */
static gboolean
check_users (const DsDag *dag, const DsDelta *delta, const DsChange *change, GError **error)
{
  const DsRecord *after = change->after;
  if (after && after->form == change->before->form && !ds_record_is_leaf (after))
    return TRUE;
  DS_FOR_EACH_USE (use, ds_dag_lookup (dag, change->before->id))
    {
      guint result = use->value.result;
      gboolean is_kept = after && !ds_record_is_leaf (after) && result < after->form->n_types
                         && after->form->types[result] == ds_value_type (use->value);
      if (!is_kept && !ds_delta_find (delta, use->user->id))
        return ds_fail (error, "t%u %s, but t%u still uses it", change->before->id,
                        after ? "changes its type" : "is removed", use->user->id);
    }
  return TRUE;
}

static gboolean
check_references (const DsDag *dag, const DsDelta *delta, GError **error)
{
  gboolean is_leaf = FALSE;
  if (delta->root_after == DS_NO_ID)
    return ds_fail (error, "the DAG has no \"root\"");
  if (!find_form (dag, delta, delta->root_after, &is_leaf))
    return ds_fail (error, "the root, t%u, is not there", delta->root_after);
  if (ds_dag_get_n_nodes (dag) + (guint64) delta->n_changes > DS_MAX_NODES)
    return ds_fail (error, "the DAG is past the limit of %u nodes", DS_MAX_NODES);
  for (const DsChange *change = delta->changes; change < delta->changes + delta->n_changes;
       change++)
    if ((change->after && !check_operands (dag, delta, change->after, error))
        || (change->before && !check_users (dag, delta, change, error)))
      return FALSE;
  return TRUE;
}

DsDelta *
ds_patcher_apply (DsPatcher *self, const GArray *removed, const GPtrArray *records, guint32 root,
                  GError **error)
{
  g_autoptr (DsDelta) delta = make_delta (self->dag, removed, records, root, error);
  if (!delta || !check_references (self->dag, delta, error))
    return NULL;
  ds_dag_apply (self->dag, delta);
  return ds_ranks_check (self->ranks, delta, error) ? g_steal_pointer (&delta) : NULL;
}
