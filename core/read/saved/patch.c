#include "core/read/saved/patch.h"

#include "core/base/error.h"
#include "core/dag/verify.h"
#include "core/explain/side.h"

/* Ranks start this far apart, so that new nodes fit between them. */
#define RANK_GAP ((guint64) 1 << 32)

struct _DsPatcher
{
  DsDag *dag;
  /* By node index. Each node ranks above its operands, which shows that there is no cycle without a
   * walk over the whole DAG at each step. */
  GArray *ranks;
};

DsPatcher *
ds_patcher_new (void)
{
  DsPatcher *self = g_new (DsPatcher, 1);
  *self = (DsPatcher){ ds_dag_new (), g_array_new (FALSE, TRUE, sizeof (guint64)) };
  return self;
}

void
ds_patcher_free (DsPatcher *self)
{
  ds_dag_free (self->dag);
  g_array_unref (self->ranks);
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

static guint64 *
get_rank (DsPatcher *self, const DsNode *node)
{
  return &g_array_index (self->ranks, guint64, node->index);
}

static gboolean
verify_and_rank_all (DsPatcher *self, GError **error)
{
  if (!ds_dag_verify (self->dag, NULL, error))
    return FALSE;
  g_autoptr (GPtrArray) order = ds_dag_sort (self->dag, FALSE);
  for (guint i = 0; i < order->len; i++)
    *get_rank (self, order->pdata[i]) = (i + 1) * RANK_GAP;
  return TRUE;
}

/* Returns: whether @node had to rise. */
static gboolean
raise_rank (DsPatcher *self, const DsNode *node)
{
  guint64 old = *get_rank (self, node);
  for (guint i = 0; i < node->n_operands; i++)
    {
      const DsNode *operand = ds_node_operand (node, i).node;
      if (operand->id != DS_NO_ID && *get_rank (self, operand) >= *get_rank (self, node))
        *get_rank (self, node) = *get_rank (self, operand) + 1;
    }
  return *get_rank (self, node) != old;
}

static gboolean
verify_changes (DsPatcher *self, const DsDelta *delta, GError **error)
{
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();
  for (const DsChange *change = delta->changes; change < delta->changes + delta->n_changes;
       change++)
    {
      const DsNode *node = ds_dag_lookup (self->dag, ds_change_get_id (change));
      if (!node)
        continue;
      if (!ds_node_verify (node, error))
        return FALSE;
      if (!change->before)
        *get_rank (self, node) = 0;
      g_ptr_array_add (queue, (gpointer) node);
    }
  /* Around a cycle the ranks rise for ever. */
  guint limit = queue->len + ds_dag_get_n_nodes (self->dag);
  for (guint i = 0; i < queue->len; i++)
    {
      if (queue->len > limit)
        return verify_and_rank_all (self, error);
      if (raise_rank (self, queue->pdata[i]))
        DS_FOR_EACH_USE (use, (const DsNode *) queue->pdata[i])
          g_ptr_array_add (queue, (gpointer) use->user);
    }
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
  g_array_set_size (self->ranks, ds_dag_get_capacity (self->dag));
  gboolean valid = delta->root_before == DS_NO_ID ? verify_and_rank_all (self, error)
                                                  : verify_changes (self, delta, error);
  return valid ? g_steal_pointer (&delta) : NULL;
}
