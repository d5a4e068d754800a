#include "core/check/refine/audit.h"

#include "core/check/refine/refinement.h"

static gboolean
is_an_address (const DsNode *node)
{
  DS_FOR_EACH_USE (use, node)
    if (use->user->form->memory && ds_node_pointer (use->user).node == node)
      return TRUE;
  return FALSE;
}

static DsFlags
get_unmodelled_flags (const DsMember *member)
{
  const DsNode *node = member->node;
  if (member->part == DS_PART_BARRIER)
    return node->flags & (DS_FLAGS_POISON | DS_FLAGS_FAST_MATH | DS_FLAG_NOFPEXCEPT);
  if (member->part == DS_PART_OPAQUE)
    return node->flags & (DS_FLAGS_POISON | DS_FLAGS_FAST_MATH);
  gboolean obeys = ds_opcode_is (node->op, DS_TRAIT_NUMERIC) || node->op == DS_OP_SELECT
                   || node->op == DS_OP_VSELECT;
  DsFlags unmodelled = obeys ? DS_FLAGS_THAT_ROUND_FREELY : DS_FLAGS_FAST_MATH;
  if (node->op == DS_OP_PTRADD && !is_an_address (node))
    unmodelled |= DS_FLAG_INBOUNDS;
  return node->flags & unmodelled;
}

/* A fold hands on the flags of the nodes that it takes apart, and LLVM's of their operands too. */
static DsFlags
collect_flags (const DsPair *pair)
{
  DsFlags flags = ds_facts_get_fast_math (pair->premises.facts);
  for (guint i = 0; i < pair->before->order->len; i++)
    {
      const DsMember *member = pair->before->order->pdata[i];
      flags |= member->is_same ? 0 : member->node->flags;
      for (guint k = 0; !member->is_same && pair->premises.is_llvm && k < member->node->n_operands;
           k++)
        flags |= ds_node_operand (member->node, k).node->flags;
    }
  return flags;
}

static char *
audit_flags (const DsPair *pair, const DsMember *member, DsFlags handed_on)
{
  const DsNode *node = member->node;
  const DsNode *old = ds_dag_lookup (pair->before->dag, node->id);
  if (old && old->form == node->form)
    handed_on = old->flags | ds_facts_get_fast_math (pair->premises.facts);
  DsFlags gained = get_unmodelled_flags (member) & ~handed_on;
  if (!gained)
    return NULL;
  g_autoptr (GString) names = g_string_new (NULL);
  ds_flags_append (names, gained);
  return g_strdup_printf ("t%u, a %s, gains%s, and nothing in the old DAG says that it may",
                          node->id, node->form->name, names->str);
}

static gboolean
has_metadata (const DsPair *pair, const DsNode *node, const char *item)
{
  gboolean is_range = g_str_has_prefix (item, "!range");
  for (guint i = 0; i < pair->before->events->len; i++)
    {
      const DsMember *old = pair->before->events->pdata[i];
      const DsMemory *memory = old->node->form->memory;
      if (!memory || !memory->metadata
          || (old->is_same && memory->pointer != node->form->memory->pointer)
          || (is_range
              && ds_type_lane_bits (ds_node_memory_type (old->node))
                     != ds_type_lane_bits (ds_node_memory_type (node))))
        continue;
      g_auto (GStrv) items = g_strsplit (memory->metadata, ", ", -1);
      if (g_strv_contains ((const char *const *) items, item))
        return TRUE;
    }
  return FALSE;
}

static char *
audit_metadata (const DsPair *pair, const DsNode *node)
{
  const DsMemory *memory = node->form->memory;
  if (!memory || !memory->metadata)
    return NULL;
  g_auto (GStrv) items = g_strsplit (memory->metadata, ", ", -1);
  for (char **item = items; *item; item++)
    if (**item && !has_metadata (pair, node, *item))
      return g_strdup_printf ("t%u claims %s, and no access that it replaces does", node->id,
                              *item);
  return NULL;
}

/* An access that is run has claims for this. */
static char *
audit_barrier (const DsMember *member)
{
  const DsMemory *is = member->node->form->memory;
  if (member->part != DS_PART_BARRIER || !is || !member->twin)
    return NULL;
  const DsMemory *was = member->twin->node->form->memory;
  gboolean claims_more = ds_memory_align (is) > ds_memory_align (was)
                         || is->is_invariant > was->is_invariant
                         || is->is_dereferenceable > was->is_dereferenceable;
  return claims_more ? g_strdup_printf ("the memory operand of t%u claims more than that of t%u",
                                        member->node->id, member->twin->node->id)
                     : NULL;
}

static gboolean
is_glued (const DsNode *node)
{
  return node->n_operands > 0
         && ds_value_type (ds_node_operand (node, node->n_operands - 1)) == DS_TYPE_GLUE
         && !ds_node_takes_data (node, node->n_operands - 1);
}

static char *
audit_glue (const DsMember *member)
{
  if (!member->twin || !is_glued (member->twin->node) || is_glued (member->node))
    return NULL;
  return g_strdup_printf ("t%u, a %s, is no longer glued, so other code may come before it",
                          member->node->id, member->node->form->name);
}

char *
ds_audit (const DsPair *pair)
{
  DsFlags handed_on = collect_flags (pair);
  char *reason = NULL;
  for (guint i = 0; !reason && i < pair->after->order->len; i++)
    {
      const DsMember *member = pair->after->order->pdata[i];
      if (member->is_same)
        continue;
      reason = audit_flags (pair, member, handed_on);
      reason = reason ? reason : audit_metadata (pair, member->node);
      reason = reason ? reason : audit_barrier (member);
      reason = reason ? reason : audit_glue (member);
    }
  return reason;
}
