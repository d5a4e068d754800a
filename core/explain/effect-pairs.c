/* What each node became, and which loads an instruction took in. */
#include "core/explain/effect-private.h"

static void
add_pair (GArray *pairs, guint32 before, guint32 after)
{
  const DsNodePair *last =
      pairs->len > 0 ? &g_array_index (pairs, DsNodePair, pairs->len - 1) : NULL;
  if (before != after && after != DS_NO_ID
      && !(last && last->before == before && last->after == after))
    g_array_append_vals (pairs, &(DsNodePair){ before, after }, 1);
}

static void
add_groups (GArray *pairs, const GArray *groups)
{
  for (guint i = 0; i < groups->len; i++)
    {
      const DsAccessGroup *group = &g_array_index (groups, DsAccessGroup, i);
      for (guint k = 0; k < group->pieces->len; k++)
        add_pair (pairs, g_array_index (group->pieces, DsPiece, k).node, group->node);
      for (guint k = 0; k < group->absorbed->len; k++)
        add_pair (pairs, ds_ids_get (group->absorbed, k), group->node);
    }
}

static int
compare_pairs (gconstpointer a, gconstpointer b)
{
  guint32 left = ((const DsNodePair *) a)->before;
  guint32 right = ((const DsNodePair *) b)->before;
  return (left > right) - (left < right);
}

/* Adds those of @found whose old nodes have no pair yet, and empties it. */
static void
settle (DsEffect *effect, GArray *found)
{
  guint n_new = 0;
  for (guint i = 0, n_pairs; i < found->len; i++)
    if (!ds_effect_find_pairs (effect, g_array_index (found, DsNodePair, i).before, &n_pairs))
      g_array_index (found, DsNodePair, n_new++) = g_array_index (found, DsNodePair, i);
  g_array_append_vals (effect->pairs, found->data, n_new);
  g_array_sort (effect->pairs, compare_pairs);
  g_array_set_size (found, 0);
}

/* A bridge only stands for its operands. */
static void
add_successor (const DsReading *self, GArray *pairs, guint32 before, guint32 after)
{
  const DsChange *change = ds_delta_find (self->step->delta, after);
  if (!change || !change->after || !(change->after->flags & DS_FLAG_BRIDGE))
    {
      add_pair (pairs, before, after);
      return;
    }
  for (guint i = 0; i < change->after->n_operands; i++)
    if (!change->after->operands[i].leaf)
      add_pair (pairs, before, change->after->operands[i].id);
}

/* Only a node's first replacement counts, and no load's chain, which says nothing of its value. */
static void
add_replacements (const DsReading *self, GArray *pairs)
{
  const GArray *all = self->effect->replacements;
  for (guint i = 0; i < all->len; i++)
    {
      const DsReplacement *replacement = &g_array_index (all, DsReplacement, i);
      DsOperand from = { .id = replacement->from, .result = replacement->result };
      if (!replacement->to.leaf
          && ds_effect_find_replacement (self->effect, replacement->from) == replacement
          && (from.result == 0 || !ds_side_is_chain (&self->before, from)))
        add_successor (self, pairs, replacement->from, replacement->to.id);
    }
}

/* Returns: the instruction that @node became, in place or not, or DS_NO_ID. */
static guint32
find_instruction (const DsReading *self, const DsNode *node)
{
  const DsChange *change = ds_delta_find (self->step->delta, node->id);
  if (change && change->after)
    return change->after->form != node->form ? node->id : DS_NO_ID;
  guint n_pairs = 0;
  const DsNodePair *pair = ds_effect_find_pairs (self->effect, node->id, &n_pairs);
  return pair ? pair->after : DS_NO_ID;
}

/* The nodes below a pattern's root go with nothing in their place: its instruction does their work.
 */
static void
add_covered (const DsReading *self, GArray *pairs)
{
  const DsDelta *delta = self->step->delta;
  g_autoptr (GHashTable) covered = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) stack = g_ptr_array_new ();
  for (const DsChange *change = delta->changes; change < delta->changes + delta->n_changes;
       change++)
    {
      const DsNode *root = ds_dag_lookup (self->before.before, ds_change_get_id (change));
      guint32 instruction = root ? find_instruction (self, root) : DS_NO_ID;
      if (instruction != DS_NO_ID)
        g_ptr_array_add (stack, (gpointer) root);
      while (stack->len > 0)
        {
          const DsNode *node = g_ptr_array_steal_index (stack, stack->len - 1);
          for (guint i = 0; i < node->n_operands; i++)
            {
              DsValue operand = ds_node_operand (node, i);
              if (ds_value_type (operand) == DS_TYPE_CHAIN
                  || !ds_ids_contain (self->effect->removed, operand.node->id)
                  || find_instruction (self, operand.node) != DS_NO_ID
                  || !g_hash_table_add (covered, (gpointer) operand.node))
                continue;
              add_pair (pairs, operand.node->id, instruction);
              g_ptr_array_add (stack, (gpointer) operand.node);
            }
        }
    }
}

/* The sources come in the order of their weight: a merge, a fold or a move ties two nodes closer
 * than a replacement does. */
void
ds_reading_find_pairs (DsReading *self)
{
  DsEffect *effect = self->effect;
  const DsStep *step = self->step;
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (DsNodePair));
  for (const DsNodePair *pair = step->pairs; pair < step->pairs + step->n_pairs; pair++)
    if (ds_dag_lookup (self->before.before, pair->before)
        && ds_reading_exists_after (self, pair->after))
      add_pair (found, pair->before, pair->after);
  settle (effect, found);

  add_groups (found, effect->loads);
  add_groups (found, effect->stores);
  settle (effect, found);
  for (guint i = 0; i < effect->chain_moves->len; i++)
    {
      const DsChainMove *move = &g_array_index (effect->chain_moves, DsChainMove, i);
      add_pair (found, move->user_before, move->user_after);
    }
  settle (effect, found);
  add_replacements (self, found);
  settle (effect, found);
  if (step->pass == DS_PASS_SELECT)
    add_covered (self, found);
  settle (effect, found);
}

/* Adds to @absorbed the users of @load's value, and theirs, that went into @instruction. */
static void
find_absorbed (const DsReading *self, const DsNode *load, guint32 instruction, GArray *absorbed)
{
  for (const DsNode *node = load; node && node->id != instruction;)
    {
      const DsNode *user = NULL;
      DS_FOR_EACH_USE (use, node)
        if (ds_value_type (use->value) != DS_TYPE_CHAIN
            && find_instruction (self, use->user) == instruction)
          user = use->user;
      if (user)
        ds_ids_add (absorbed, user->id);
      node = user;
    }
  ds_ids_sort (absorbed);
}

/* A load that is selected by itself becomes an instruction that takes in none of its users. */
void
ds_reading_find_selected_loads (DsReading *self)
{
  for (guint i = 0; i < self->effect->removed->len; i++)
    {
      const DsNode *load =
          ds_dag_lookup (self->before.before, ds_ids_get (self->effect->removed, i));
      guint32 instruction = load->op == DS_OP_LOAD ? find_instruction (self, load) : DS_NO_ID;
      if (instruction == DS_NO_ID)
        continue;
      DsPiece piece = { .node = load->id, .bytes = ds_type_bytes (ds_node_memory_type (load)) };
      DsAccessGroup group = { .node = instruction,
                              .bytes = piece.bytes,
                              .pieces = g_array_new (FALSE, FALSE, sizeof (DsPiece)),
                              .absorbed = ds_ids_new_list () };
      g_array_append_val (group.pieces, piece);
      find_absorbed (self, load, instruction, group.absorbed);
      g_array_append_val (self->effect->loads, group);
      if (group.absorbed->len == 0)
        g_array_set_size (self->effect->loads, self->effect->loads->len - 1);
    }
}
