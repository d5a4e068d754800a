#include "core/combine/structural/memory/access.h"

#define UNCHANGED_DEPTH 2

gboolean
ds_access_distance (const DsPlan *plan, const DsNode *from, const DsNode *to, gint64 *distance)
{
  DsAddress start = ds_address_of_access (plan->target, from);
  DsAddress end = ds_address_of_access (plan->target, to);
  return ds_address_distance (&start, &end, distance);
}

gboolean
ds_access_same_place (const DsPlan *plan, const DsNode *a, const DsNode *b)
{
  gint64 distance = 0;
  return ds_node_memory_type (a) == ds_node_memory_type (b)
         && ds_access_distance (plan, a, b, &distance) && distance == 0;
}

guint
ds_access_locate (const DsPlan *plan, const DsNode *access, guint shift, guint bits)
{
  return ds_target_is_big_endian (plan->target) ? ds_access_bytes (access) - (shift + bits) / 8
                                                : shift / 8;
}

gboolean
ds_access_is_fast (const DsPlan *plan, DsType type, guint64 align)
{
  gboolean fast = FALSE;
  return ds_target_allows_access (plan->target, type, align, &fast) && fast;
}

gboolean
ds_access_can_extend (const DsPlan *plan, DsExtension extension, DsType to, DsType from)
{
  while (!plan->late && ds_type_is_scalar_integer (to) && ds_access_is_round (ds_type_bits (to))
         && ds_type_bits (to) < DS_WORD_BITS && !ds_target_is_type_legal (plan->target, to))
    to = ds_type_integer (2 * ds_type_bits (to));
  return ds_target_has_extending_load (plan->target, extension, to, from);
}

static gboolean
reaches (DsValue chain, DsValue goal, guint depth)
{
  const DsNode *node = chain.node;
  if (ds_value_equal (chain, goal) || depth == 0)
    return ds_value_equal (chain, goal);
  if (node->op == DS_OP_LOAD)
    return ds_access_is_simple (node) && reaches (ds_access_chain (node), goal, depth - 1);
  if (node->op != DS_OP_TOKEN_FACTOR)
    return FALSE;
  /* If only this node waits for the load, its other chains run beside the load, and so cannot write
   * its bytes. */
  gboolean all = TRUE;
  for (guint i = 0; i < node->n_operands; i++)
    {
      if (ds_value_equal (ds_node_operand (node, i), goal) && ds_value_has_one_use (goal))
        return TRUE;
      all = all && reaches (ds_node_operand (node, i), goal, depth - 1);
    }
  return all && node->n_operands > 0;
}

gboolean
ds_access_reaches_unchanged (DsValue chain, const DsNode *load)
{
  return reaches (chain, ds_node_value (load, 1), UNCHANGED_DEPTH);
}

gboolean
ds_require_simple (DsPlan *plan, const DsNode *access)
{
  REQUIRE_OF (access, ds_access_is_simple (access),
              "t%u is %s, so it must happen just as it is written", access->id,
              ds_access_memory (access)->ordering ? "atomic" : "volatile");
  return TRUE;
}

gboolean
ds_require_one_use (DsPlan *plan, DsValue value)
{
  REQUIRE_OF (value.node, ds_value_has_one_use (value),
              "the %s t%u has another user, so it would stay", value.node->form->name,
              value.node->id);
  return TRUE;
}

gboolean
ds_require_fast (DsPlan *plan, DsType type, guint64 align)
{
  REQUIRE (ds_access_is_fast (plan, type, align),
           "the target has no fast access of %s at an alignment of %u", ds_type_name (type),
           (guint) align);
  return TRUE;
}

gboolean
ds_require_type (DsPlan *plan, DsType type)
{
  gboolean usual = ds_type_is_scalar_integer (type) && ds_access_is_round (ds_type_bits (type))
                   && ds_type_bits (type) <= 64;
  REQUIRE ((usual && !plan->late) || ds_target_is_type_legal (plan->target, type),
           "the target cannot load or store %s in one piece", ds_type_name (type));
  return TRUE;
}

gboolean
ds_require_extending_load (DsPlan *plan, DsExtension extension, DsType to, DsType from)
{
  static const char *const verbs[] = { [DS_EXTENSION_ANY] = "extends",
                                       [DS_EXTENSION_SIGN] = "sign-extends",
                                       [DS_EXTENSION_ZERO] = "zero-extends" };
  REQUIRE (ds_access_can_extend (plan, extension, to, from),
           "the target has no load that %s %s to %s", verbs[extension], ds_type_name (from),
           ds_type_name (to));
  return TRUE;
}

gboolean
ds_require_unchanged (DsPlan *plan, const DsNode *load, const DsNode *store)
{
  REQUIRE_OF (ds_access_chain (store).node,
              ds_access_reaches_unchanged (ds_access_chain (store), load),
              "something between t%u and t%u may write the same bytes", load->id, store->id);
  return TRUE;
}

/* The sum stays inside the access, so it cannot wrap. */
DsValue
ds_access_offset_pointer (DsPlan *plan, const DsNode *access, guint offset)
{
  DsValue pointer = ds_node_pointer (access);
  return offset == 0 ? pointer
                     : ds_plan_flagged (plan, DS_OP_ADD, DS_FLAG_NUW, pointer,
                                        ds_plan_constant (plan, ds_value_type (pointer), offset));
}

const DsNode *
ds_access_load_part (DsPlan *plan, const DsNode *load, guint offset, DsType memory_type,
                     DsExtension extension, DsType type)
{
  DsMemory memory = ds_memory_slice (ds_access_memory (load), offset, memory_type);
  memory.narrow_type = memory_type;
  memory.extension = extension;
  return ds_plan_load (plan, type, ds_access_chain (load),
                       ds_access_offset_pointer (plan, load, offset), &memory);
}

const DsNode *
ds_access_store_part (DsPlan *plan, const DsNode *store, DsValue chain, guint offset,
                      DsType memory_type, DsValue value)
{
  DsMemory memory = ds_memory_slice (ds_access_memory (store), offset, memory_type);
  memory.narrow_type = memory_type;
  return ds_plan_store (plan, chain, value, ds_access_offset_pointer (plan, store, offset),
                        &memory);
}

const DsNode *
ds_access_reload (DsPlan *plan, const DsNode *load, DsExtension extension, DsType type)
{
  DsMemory memory = *ds_access_memory (load);
  memory.narrow_type = extension ? ds_node_memory_type (load) : DS_TYPE_NONE;
  memory.extension = extension;
  return ds_plan_load (plan, type, ds_access_chain (load), ds_node_pointer (load), &memory);
}

const DsNode *
ds_access_restore (DsPlan *plan, const DsNode *store, DsValue value)
{
  DsMemory memory = *ds_access_memory (store);
  gboolean cuts = ds_type_bits (ds_value_type (value)) > ds_access_bits (store);
  memory.narrow_type = cuts ? ds_node_memory_type (store) : DS_TYPE_NONE;
  return ds_plan_store (plan, ds_access_chain (store), value, ds_node_pointer (store), &memory);
}

DsMemory
ds_access_join (const DsNode *const *accesses, guint count, guint offset, DsType type)
{
  DsMemory memory = ds_memory_slice (ds_access_memory (accesses[0]), offset, type);
  for (guint i = 1; i < count; i++)
    {
      const DsMemory *other = ds_access_memory (accesses[i]);
      memory.is_dereferenceable &= other->is_dereferenceable;
      memory.is_invariant &= other->is_invariant;
      memory.is_non_temporal &= other->is_non_temporal;
    }
  memory.narrow_type = type;
  return memory;
}

gboolean
ds_access_pass_chain (DsPlan *plan, const DsNode *from, const DsNode *to)
{
  return ds_plan_replace (plan, ds_node_value (from, 1), ds_node_value (to, 1));
}

gboolean
ds_access_pass_users (DsPlan *plan, const DsNode *from, const DsNode *to)
{
  if (!ds_value_has_one_use (ds_node_value (from, 0)))
    ds_plan_become (
        plan, from,
        ds_plan_resize (plan, DS_OP_ANY_EXTEND, ds_node_type (from), ds_node_value (to, 0)));
  return ds_access_pass_chain (plan, from, to);
}

gboolean
ds_access_drop_store (DsPlan *plan, const DsNode *store)
{
  return ds_plan_become (plan, store, ds_access_chain (store));
}
