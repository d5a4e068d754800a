/* Finds each new node's twin in the old DAG. A poor choice can cost a proof, but never makes a
 * wrong one: all that twins are taken to share is checked. */
#include "core/check/run/roster.h"

#include "core/semantics/formula.h"

/* Such leaves say what a node does, and are not data. */
static gboolean
is_label (DsValue operand)
{
  DsOpcode op = ds_value_op (operand);
  return op == DS_OP_CONDITION || op == DS_OP_VALUE_TYPE || op == DS_OP_REGISTER
         || op == DS_OP_BASIC_BLOCK
         || (op == DS_OP_UNKNOWN && operand.node->n_operands == 0
             && ds_value_type (operand) == DS_TYPE_CHAIN);
}

static gboolean
is_same (const DsMember *before, const DsMember *after)
{
  const DsNode *a = before->node;
  const DsNode *b = after->node;
  if (a->form != b->form || before->part != after->part || b->flags & ~a->flags)
    return FALSE;
  if (a->n_operands != b->n_operands)
    return a->op == DS_OP_TOKEN_FACTOR;
  for (guint i = 0; i < a->n_operands; i++)
    {
      DsValue first = ds_node_operand (a, i);
      DsValue second = ds_node_operand (b, i);
      if (ds_value_type (first) != ds_value_type (second)
          || ds_node_takes_data (a, i) != ds_node_takes_data (b, i)
          || ((is_label (first) || is_label (second)) && first.node->form != second.node->form))
        return FALSE;
    }
  return TRUE;
}

static guint64
mix_access (guint64 kind, const DsMemory *memory)
{
  kind = ds_key_mix_text (kind, memory->ordering ? memory->ordering : "");
  return ds_key_mix (kind, memory->is_volatile);
}

/* All that a barrier is, but for the values that it takes and what it claims of its address. */
static guint64
get_barrier_kind (const DsNode *node)
{
  const DsMemory *memory = node->form->memory;
  guint64 kind = memory ? mix_access (node->op, memory) : ds_form_get_key (node->form);
  if (memory)
    {
      const guint64 parts[] = { ds_node_memory_type (node), ds_node_type (node), memory->extension,
                                memory->indexing, memory->address_space };
      for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
        kind = ds_key_mix (kind, parts[i]);
      kind = ds_key_mix_text (kind, memory->mode ? memory->mode : "");
    }
  for (guint i = 0; i < node->n_operands; i++)
    if (ds_node_takes_data (node, i))
      kind = ds_key_mix (kind, ds_value_type (ds_node_operand (node, i)));
  return kind;
}

/* Effects of one kind differ only in the values that they show. */
static guint64
get_kind (const DsMember *effect)
{
  const DsNode *node = effect->node;
  if (ds_member_is_volatile (effect))
    return mix_access (ds_key_mix (node->op, ds_type_bytes (ds_node_memory_type (node))),
                       node->form->memory);
  guint64 kind = effect->part == DS_PART_BARRIER  ? get_barrier_kind (node)
                 : effect->part == DS_PART_OUTPUT ? ds_key_mix_text (0, node->form->name)
                                                  : 0;
  for (guint i = 0; i < node->n_operands; i++)
    {
      DsValue operand = ds_node_operand (node, i);
      if (ds_value_op (operand) == DS_OP_BASIC_BLOCK && effect->part == DS_PART_BRANCH)
        kind = ds_key_mix_text (kind, operand.node->form->detail);
      else if (is_label (operand) && effect->part != DS_PART_BRANCH)
        kind = ds_key_mix (kind, ds_form_get_key (operand.node->form));
    }
  return kind;
}

static void
join (DsMember *before, DsMember *after)
{
  before->twin = after;
  after->twin = before;
  before->is_same = after->is_same = is_same (before, after);
  after->name = before->name;
  after->slot = before->slot;
}

/* Effects pair by id only if the DAGs share ids, which a few chance matches do not show. */
static gboolean
share_ids (const DsRoster *before, const DsRoster *after)
{
  for (guint i = 0; i < after->order->len; i++)
    {
      const DsMember *member = after->order->pdata[i];
      const DsNode *node = ds_dag_lookup (before->dag, member->node->id);
      if (node && ds_roster_get (before, node) && node->op != member->node->op
          && ds_member_is_effect (ds_roster_get (before, node)) != ds_member_is_effect (member))
        return FALSE;
    }
  return TRUE;
}

static void
pair_by_id (DsRoster *before, DsRoster *after)
{
  gboolean effects_too = share_ids (before, after);
  for (guint i = 0; i < after->order->len; i++)
    {
      DsMember *member = after->order->pdata[i];
      const DsNode *node = ds_dag_lookup (before->dag, member->node->id);
      DsMember *twin = node ? ds_roster_get (before, node) : NULL;
      if (!twin || ds_member_is_effect (twin) != ds_member_is_effect (member))
        continue;
      if (ds_member_is_effect (member)
              ? effects_too && (is_same (twin, member) || get_kind (twin) == get_kind (member))
              : is_same (twin, member))
        join (twin, member);
    }
}

/* The remaining effects of each kind pair in the order in which they happen. */
static void
pair_by_kind (DsRoster *before, DsRoster *after)
{
  g_autoptr (GHashTable) waiting =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, (GDestroyNotify) g_queue_free);
  for (guint i = 0; i < before->events->len + after->events->len; i++)
    {
      gboolean is_old = i < before->events->len;
      DsMember *member =
          is_old ? before->events->pdata[i] : after->events->pdata[i - before->events->len];
      if (member->twin || !ds_member_is_effect (member))
        continue;
      guint64 kind = get_kind (member);
      GQueue *queue = g_hash_table_lookup (waiting, &kind);
      if (!queue)
        g_hash_table_insert (waiting, g_memdup2 (&kind, sizeof kind), queue = g_queue_new ());
      if (is_old)
        g_queue_push_tail (queue, member);
      else if (!g_queue_is_empty (queue))
        join (g_queue_pop_head (queue), member);
    }
}

void
ds_roster_pair (DsRoster *before, DsRoster *after)
{
  pair_by_id (before, after);
  pair_by_kind (before, after);
  guint n_slots = before->events->len;
  for (guint i = 0; i < after->order->len; i++)
    {
      DsMember *member = after->order->pdata[i];
      if (member->twin)
        continue;
      /* Its id may be that of some other old node. */
      member->name |= DS_MAX_ID + 1;
      if (ds_member_is_event (member))
        member->slot = n_slots++;
    }
  ds_roster_order (before, n_slots);
  ds_roster_order (after, n_slots);
}
