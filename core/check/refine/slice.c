/* A slice has the changed nodes and some around them. What they take from outside is a placeholder,
 * and what the outside takes from them goes to a node that stands for it. No path between two of a
 * slice's chained nodes leaves it, so all the rest runs before it or after it, in both DAGs. */
#include "core/check/refine/slice.h"

#include "core/check/run/roster.h"

static const struct
{
  guint users; /* These are depths. */
  guint chains;
  guint operands;
  gboolean loads; /* Whether a load that gives a value is taken too. It may lie far back. */
  guint most;     /* How many nodes each walk may add. */
} sizes[DS_N_SLICE_SIZES] = {
  { 1, 0, 3, FALSE, 48 },
  { 4, 2, 6, FALSE, 128 },
  { 12, 8, 16, TRUE, 512 },
};

typedef struct
{
  const DsDag *dags[2];
  const DsRanks *ranks;
  GHashTable *inside; /* Ids. */
  GArray *ids;        /* The same, in the order in which they came. */
} Slicer;

typedef enum
{
  TO_USERS,
  ALONG_CHAINS,
  TO_OPERANDS,
  TO_OPERANDS_AND_LOADS,
} Way;

static gboolean
has (GHashTable *ids, const DsNode *node)
{
  return g_hash_table_contains (ids, GUINT_TO_POINTER (node->id));
}

static void
take (Slicer *self, guint32 id)
{
  if (id != DS_NO_ID && g_hash_table_add (self->inside, GUINT_TO_POINTER (id)))
    g_array_append_val (self->ids, id);
}

static const DsNode *
get_node (const Slicer *self, guint index, guint side)
{
  return ds_dag_lookup (self->dags[side], g_array_index (self->ids, guint32, index));
}

/* The start of the block, and a register that is read there, are in no order with anything. */
static gboolean
is_chained (const DsNode *node)
{
  if (node->op == DS_OP_COPY_FROM_REG
      && ds_value_op (ds_node_operand (node, 0)) == DS_OP_ENTRY_TOKEN)
    return FALSE;
  return node->op != DS_OP_ENTRY_TOKEN && ds_node_chain_out (node).node;
}

static void
take_neighbours (Slicer *self, const DsNode *node, Way way, guint end)
{
  for (guint i = 0; way != TO_USERS && i < node->n_operands && self->ids->len < end; i++)
    {
      const DsNode *operand = ds_node_operand (node, i).node;
      if (ds_node_takes_data (node, i) != (way == ALONG_CHAINS)
          && (way != TO_OPERANDS || !is_chained (operand)))
        take (self, operand->id);
    }
  if (way > ALONG_CHAINS || (way == ALONG_CHAINS && !is_chained (node)))
    return;
  guint n_seen = 0;
  for (const DsUse *use = node->uses; use && self->ids->len < end && n_seen++ < end;
       use = use->next)
    if (ds_node_takes_data (use->user, ds_use_index (use)) == (way == TO_USERS))
      take (self, use->user->id);
}

static void
walk (Slicer *self, Way way, guint depth, guint most)
{
  guint end = self->ids->len + most;
  for (guint next = 0; depth > 0; depth--)
    for (guint level_end = self->ids->len; next < level_end; next++)
      for (guint side = 0; side < 2; side++)
        if (get_node (self, next, side))
          take_neighbours (self, get_node (self, next, side), way, end);
}

static gboolean
names (const DsRecord *record, DsOperand operand)
{
  for (guint i = 0; record && i < record->n_operands; i++)
    if (!record->operands[i].leaf && record->operands[i].id == operand.id)
      return TRUE;
  return FALSE;
}

/* The changed nodes, and the operands that one that stays gives up or gains. */
static void
take_change (Slicer *self, const DsDelta *delta)
{
  take (self, delta->root_before == delta->root_after ? DS_NO_ID : delta->root_before);
  take (self, delta->root_before == delta->root_after ? DS_NO_ID : delta->root_after);
  for (const DsChange *change = delta->changes; change < delta->changes + delta->n_changes;
       change++)
    {
      const DsRecord *records[] = { change->before, change->after };
      take (self, ds_change_get_id (change));
      for (guint side = 0; side < 2 && change->before && change->after; side++)
        for (guint i = 0; i < records[side]->n_operands; i++)
          if (!records[side]->operands[i].leaf
              && !names (records[1 - side], records[side]->operands[i]))
            take (self, records[side]->operands[i].id);
    }
}

/* What a new or removed node waits for decides which other nodes the step moves it past. */
static void
take_chain_ends (Slicer *self, const DsDelta *delta)
{
  g_autoptr (GHashTable) sides = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < delta->n_changes; i++)
    for (guint side = 0; side < 2; side++)
      {
        const DsNode *node =
            ds_dag_lookup (self->dags[side], ds_change_get_id (&delta->changes[i]));
        for (guint k = 0; node && k < node->n_operands; k++)
          {
            gpointer key = GUINT_TO_POINTER (ds_node_operand (node, k).node->id);
            if (!ds_node_takes_data (node, k))
              g_hash_table_insert (
                  sides, key,
                  GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (sides, key))
                                    | 1U << side));
          }
      }
  GHashTableIter iter;
  gpointer id, mask;
  for (g_hash_table_iter_init (&iter, sides); g_hash_table_iter_next (&iter, &id, &mask);)
    if (GPOINTER_TO_UINT (mask) != 3)
      take (self, GPOINTER_TO_UINT (id));
}

static guint64
get_rank (const Slicer *self, const DsNode *outside)
{
  return ds_ranks_get (self->ranks, ds_dag_lookup (self->dags[1], outside->id));
}

/* A path from outside can come in only through an operand, so none ranks higher than this. */
static guint64
find_highest_operand (const Slicer *self)
{
  guint64 highest = 0;
  for (guint i = 0; i < 2 * self->ids->len; i++)
    {
      const DsNode *node = get_node (self, i / 2, i % 2);
      for (guint k = 0; node && k < node->n_operands; k++)
        {
          const DsNode *operand = ds_node_operand (node, k).node;
          if (operand->id != DS_NO_ID && !has (self->inside, operand))
            highest = MAX (highest, get_rank (self, operand));
        }
    }
  return highest;
}

static void
reach (GHashTable *reached, GArray *queue, const DsNode *node)
{
  if (g_hash_table_add (reached, GUINT_TO_POINTER (node->id)))
    g_array_append_val (queue, node->id);
}

static void
start_at_chained (const Slicer *self, GHashTable *reached, GArray *queue)
{
  g_array_set_size (queue, 0);
  for (guint i = 0; i < 2 * self->ids->len; i++)
    if (get_node (self, i / 2, i % 2) && is_chained (get_node (self, i / 2, i % 2)))
      reach (reached, queue, get_node (self, i / 2, i % 2));
}

static void
take_all_between (Slicer *self)
{
  g_autoptr (GHashTable) later = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) between = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint64 highest = find_highest_operand (self);
  start_at_chained (self, later, queue);
  for (guint i = 0; i < 2 * queue->len; i++)
    {
      const DsNode *node = ds_dag_lookup (self->dags[i % 2], g_array_index (queue, guint32, i / 2));
      for (const DsUse *use = node ? node->uses : NULL; use; use = use->next)
        if (has (self->inside, use->user) || get_rank (self, use->user) <= highest)
          reach (later, queue, use->user);
    }
  start_at_chained (self, between, queue);
  for (guint i = 0; i < 2 * queue->len; i++)
    {
      const DsNode *node = ds_dag_lookup (self->dags[i % 2], g_array_index (queue, guint32, i / 2));
      for (guint k = 0; node && k < node->n_operands; k++)
        if (has (later, ds_node_operand (node, k).node))
          reach (between, queue, ds_node_operand (node, k).node);
    }
  for (guint i = 0; i < queue->len; i++)
    take (self, g_array_index (queue, guint32, i));
}

/* Puts the node @id and all that it needs, with a stack of its own since chains are long. */
static void
copy_node (const Slicer *self, guint side, DsDag *slice, const DsNode *start)
{
  g_autoptr (GPtrArray) stack = g_ptr_array_new ();
  g_ptr_array_add (stack, (gpointer) start);
  while (stack->len > 0)
    {
      const DsNode *node = stack->pdata[stack->len - 1];
      guint height = stack->len;
      gboolean is_kept = has (self->inside, node) || node->op == DS_OP_ENTRY_TOKEN;
      if (ds_dag_lookup (slice, node->id))
        {
          g_ptr_array_set_size (stack, (int) height - 1);
          continue;
        }
      for (guint i = 0; is_kept && i < node->n_operands; i++)
        {
          const DsNode *operand = ds_node_operand (node, i).node;
          if (operand->id != DS_NO_ID && !ds_dag_lookup (slice, operand->id))
            g_ptr_array_add (stack, (gpointer) operand);
        }
      if (stack->len > height)
        continue;
      g_autoptr (DsRecord) record =
          is_kept ? ds_record_new_from_node (node)
                  : ds_record_new (node->id,
                                   ds_form_get_multiple (DS_OP_PLACEHOLDER, node->form->types,
                                                         node->form->n_types),
                                   0);
      ds_dag_put (slice, record);
    }
}

/* Returns: (transfer full): the DsOperand of the slice that the outside uses. Its nodes are the
 * same in both DAGs, and so is this. */
static GArray *
list_exits (const Slicer *self)
{
  GArray *exits = g_array_new (FALSE, FALSE, sizeof (DsOperand));
  for (guint i = 0; i < self->ids->len; i++)
    {
      const DsNode *node = get_node (self, i, 0);
      for (guint result = 0; node && node->op != DS_OP_ENTRY_TOKEN && result < node->form->n_types;
           result++)
        {
          if (ds_type_is_token (node->form->types[result]) && node->op == DS_OP_COPY_FROM_REG
              && !is_chained (node))
            continue;
          const DsUse *use = node->uses;
          while (use && (use->value.result != result || has (self->inside, use->user)))
            use = use->next;
          if (use)
            g_array_append_vals (exits, &(DsOperand){ NULL, node->id, result }, 1);
        }
    }
  return exits;
}

static DsDag *
build (const Slicer *self, guint side, const GArray *exits)
{
  DsDag *slice = ds_dag_new ();
  for (guint i = 0; i < self->ids->len; i++)
    if (get_node (self, i, side))
      copy_node (self, side, slice, get_node (self, i, side));
  DsValue end = ds_dag_get_root_value (self->dags[side]);
  guint n_exits = exits->len + has (self->inside, end.node);
  guint32 id = MAX (ds_dag_get_next_id (self->dags[0]), ds_dag_get_next_id (self->dags[1]));
  g_autoptr (DsRecord) root =
      ds_record_new (id + n_exits, ds_form_get (DS_OP_TOKEN_FACTOR, DS_TYPE_CHAIN), n_exits);
  for (guint i = 0; i < n_exits; i++)
    {
      g_autoptr (DsRecord) user = ds_record_new (id + i, ds_form_get_outside (), 1);
      user->operands[0] = i < exits->len ? g_array_index (exits, DsOperand, i)
                                         : (DsOperand){ NULL, end.node->id, end.result };
      root->operands[i] = (DsOperand){ NULL, ds_dag_put (slice, user)->id };
    }
  ds_dag_set_root (slice, ds_dag_put (slice, root));
  return slice;
}

gboolean
ds_slice (const DsDag *before, const DsDag *after, const DsRanks *ranks, const DsDelta *delta,
          guint size, DsDag *slices[2])
{
  g_autoptr (GHashTable) inside = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  Slicer self = { { before, after }, ranks, inside, ids };
  guint most = MIN (ds_dag_get_n_nodes (before) / 2, DS_MAX_OPERANDS / 4);
  if (delta->n_changes > most || ds_dag_get_next_id (after) > DS_MAX_ID - DS_MAX_OPERANDS
      || !ds_node_chain_out (ds_dag_get_root (before)).node)
    return FALSE;
  take_change (&self, delta);
  take_chain_ends (&self, delta);
  walk (&self, TO_USERS, sizes[size].users - 1, sizes[size].most);
  walk (&self, ALONG_CHAINS, sizes[size].chains, sizes[size].most);
  take_all_between (&self);
  walk (&self, sizes[size].loads ? TO_OPERANDS_AND_LOADS : TO_OPERANDS, sizes[size].operands,
        sizes[size].most + 2 * ids->len);
  if (sizes[size].loads)
    take_all_between (&self);
  g_autoptr (GArray) exits = list_exits (&self);
  if (ids->len > most || exits->len >= DS_MAX_OPERANDS)
    return FALSE;
  slices[0] = build (&self, 0, exits);
  slices[1] = build (&self, 1, exits);
  return TRUE;
}
