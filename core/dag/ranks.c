/* Each node ranks above its operands, which proves that there is no cycle. The ranks are spaced
 * out, so that a new node mostly fits in between and nothing else moves. */
#include "core/dag/ranks.h"

#include "core/base/error.h"
#include "core/dag/verify.h"

#define SPACING 1024
#define SPARE_RAISES 256
#define RAISES_PER_CHANGE 16

struct _DsRanks
{
  const DsDag *dag;
  GArray *ranks; /* guint64, by a node's index. */
};

static guint64 *
rank_of (DsRanks *self, const DsNode *node)
{
  return &g_array_index (self->ranks, guint64, node->index);
}

guint64
ds_ranks_get (const DsRanks *self, const DsNode *node)
{
  return g_array_index (self->ranks, guint64, node->index);
}

static guint64
rank_operands (DsRanks *self, const DsNode *node)
{
  guint64 highest = 0;
  for (guint i = 0; i < node->n_operands; i++)
    if (ds_node_operand (node, i).node->id != DS_NO_ID)
      highest = MAX (highest, *rank_of (self, ds_node_operand (node, i).node));
  return highest;
}

void
ds_ranks_reset (DsRanks *self)
{
  g_autoptr (GPtrArray) order = ds_dag_sort (self->dag, FALSE);
  g_array_set_size (self->ranks, ds_dag_get_capacity (self->dag));
  for (guint i = 0; i < order->len; i++)
    *rank_of (self, order->pdata[i]) = rank_operands (self, order->pdata[i]) + SPACING;
}

DsRanks *
ds_ranks_new (const DsDag *dag)
{
  DsRanks *self = g_new (DsRanks, 1);
  *self = (DsRanks){ dag, g_array_new (FALSE, TRUE, sizeof (guint64)) };
  ds_ranks_reset (self);
  return self;
}

void
ds_ranks_free (DsRanks *self)
{
  g_array_unref (self->ranks);
  g_free (self);
}

/* Returns: FALSE if it takes too long, as it does around a cycle. */
static gboolean
raise_ranks (DsRanks *self, GPtrArray *queue, guint64 budget)
{
  for (guint i = 0; i < queue->len; i++)
    {
      const DsNode *node = queue->pdata[i];
      guint64 floor = rank_operands (self, node);
      if (*rank_of (self, node) > floor)
        continue;
      if (budget-- == 0)
        return FALSE;
      *rank_of (self, node) = floor + 1;
      DS_FOR_EACH_USE (use, node)
        if (*rank_of (self, use->user) <= floor + 1)
          g_ptr_array_add (queue, (gpointer) use->user);
    }
  return TRUE;
}

static gboolean
check_change (const DsNode *node, const DsChange *change, GError **error)
{
  if (change->before && change->before->form != change->after->form)
    DS_FOR_EACH_USE (use, node)
      if (!ds_node_verify (use->user, error))
        return FALSE;
  return ds_node_verify (node, error);
}

static gboolean
check_all (DsRanks *self, GError **error)
{
  ds_ranks_reset (self);
  return ds_dag_verify (self->dag, NULL, error);
}

gboolean
ds_ranks_check (DsRanks *self, const DsDelta *delta, GError **error)
{
  if (delta->root_before == DS_NO_ID)
    return check_all (self, error);
  g_autoptr (GPtrArray) queue = g_ptr_array_sized_new (delta->n_changes);
  g_array_set_size (self->ranks, ds_dag_get_capacity (self->dag));
  /* New nodes go first, since the changed ones use them. */
  for (guint pass = 0; pass < 2; pass++)
    for (const DsChange *change = delta->changes; change < delta->changes + delta->n_changes;
         change++)
      if (change->after && (change->before != NULL) == pass)
        {
          const DsNode *node = ds_dag_lookup (self->dag, change->after->id);
          if (!check_change (node, change, error))
            return FALSE;
          if (!change->before)
            *rank_of (self, node) = 0;
          g_ptr_array_add (queue, (gpointer) node);
          /* A changed node may be a new one under an old id, with another's rank. */
          DS_FOR_EACH_USE (use, node)
            if (*rank_of (self, use->user) <= *rank_of (self, node))
              g_ptr_array_add (queue, (gpointer) use->user);
        }
  if (!ds_dag_get_root (self->dag))
    return ds_fail (error, "the DAG has no root");
  return raise_ranks (self, queue, SPARE_RAISES + (guint64) RAISES_PER_CHANGE * delta->n_changes)
         || check_all (self, error);
}
