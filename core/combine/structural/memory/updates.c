/* A value is loaded, changed in part and stored back: only that part need be touched. */
#include "core/combine/structural/memory/memory.h"

/* Returns: (nullable): the load that gives @value, if @store writes just its bytes. */
static const DsNode *
get_updated_load (const DsPlan *plan, const DsNode *store, DsValue value)
{
  const DsNode *load = ds_access_get_whole_load (value);
  return load && ds_access_is_store (store) && ds_access_is_whole (store)
                 && ds_access_bits (store) % 8 == 0 && ds_access_same_place (plan, load, store)
             ? load
             : NULL;
}

static gboolean
check_update (DsPlan *plan, const DsNode *load, const DsNode *store)
{
  return ds_require_simple (plan, store) && ds_require_simple (plan, load)
         && ds_require_one_use (plan, ds_node_stored_value (store))
         && ds_require_unchanged (plan, load, store);
}

static guint64
get_align_at (const DsNode *access, guint offset)
{
  DsMemory memory = ds_memory_slice (ds_access_memory (access), offset, DS_TYPE_I8);
  return ds_memory_align (&memory);
}

/* @store writes (or @kept @inserted). */
static gboolean
store_inserted_bytes (DsPlan *plan, const DsNode *store, DsValue kept, DsValue inserted)
{
  DsWord mask = 0;
  if (ds_value_op (kept) != DS_OP_AND || !ds_value_get_constant (ds_value_operand (kept, 1), &mask))
    return FALSE;
  const DsNode *load = get_updated_load (plan, store, ds_value_operand (kept, 0));
  DsWord hole = ~mask & ds_word_mask (ds_value_bits (kept));
  if (!load || !hole || !mask)
    return FALSE;
  guint shift = ds_word_trailing_zeros (hole, DS_WORD_BITS);
  guint bits = ds_word_count_ones (hole);
  REQUIRE (ds_word_is_shifted_mask (hole) && ds_access_is_round (bits) && shift % bits == 0,
           "the bits that the mask clears are not an aligned run of 1, 2 or 4 bytes");
  REQUIRE_OF (inserted.node, ds_known_zero (plan->target, inserted, mask),
              "the new value may have bits outside the bytes that the mask clears");

  DsType type = ds_type_integer (bits);
  guint offset = ds_access_locate (plan, store, shift, bits);
  gboolean truncates =
      !ds_plan_allows_type (plan, type)
      && ds_target_has_truncating_store (plan->target, ds_value_type (inserted), type);
  if (!check_update (plan, load, store) || (!truncates && !ds_require_type (plan, type))
      || !ds_require_fast (plan, type, get_align_at (store, offset)))
    return FALSE;
  DsValue value = ds_plan_immediate (plan, DS_OP_SRL, inserted, shift);
  if (!truncates)
    value = ds_plan_unary (plan, DS_OP_TRUNCATE, type, value);
  return ds_plan_replace_node (
      plan, store,
      ds_access_store_part (plan, store, ds_access_chain (store), offset, type, value));
}

static gboolean
store_replaced_bytes (DsPlan *plan, const DsNode *node)
{
  DsValue value = ds_node_stored_value (node);
  for (guint side = 0; side < 2 && ds_value_op (value) == DS_OP_OR; side++)
    if (store_inserted_bytes (plan, node, ds_value_operand (value, side),
                              ds_value_operand (value, !side)))
      return TRUE;
  return FALSE;
}

/* Returns: the narrowest width, of at least @bits, in which the target would rather do @value. Else
 * 0. */
static guint
find_narrow_width (const DsPlan *plan, DsValue value, guint bits)
{
  for (guint width = 8; width < ds_value_bits (value); width *= 2)
    {
      DsType type = ds_type_integer (width);
      gboolean profitable =
          ds_target_lists_type (plan->target, DS_PREF_NARROW_ACCESSES, type)
          || (2 * width < ds_value_bits (value)
              && ds_target_lists_type (plan->target, DS_PREF_FAR_NARROW_ACCESSES, type));
      if (width >= bits && profitable
          && ds_target_supports (plan->target, ds_value_op (value), type))
        return width;
    }
  return 0;
}

static gboolean
narrow_update (DsPlan *plan, const DsNode *node)
{
  DsValue value = ds_node_stored_value (node);
  DsOpcode op = ds_value_op (value);
  DsWord constant = 0;
  if ((op != DS_OP_AND && op != DS_OP_OR && op != DS_OP_XOR)
      || !ds_value_get_constant (ds_value_operand (value, 1), &constant))
    return FALSE;
  const DsNode *load = get_updated_load (plan, node, ds_value_operand (value, 0));
  DsWord changed = (op == DS_OP_AND ? ~constant : constant) & ds_word_mask (ds_value_bits (value));
  if (!load || !changed || !check_update (plan, load, node)
      || !ds_require_one_use (plan, ds_node_value (load, 0)))
    return FALSE;
  guint lowest = ds_word_trailing_zeros (changed, DS_WORD_BITS);
  guint bits = find_narrow_width (plan, value, ds_word_length (changed) - lowest);
  REQUIRE (bits > 0, "the target gains nothing from a narrower %s of these bits",
           ds_opcode_name (op));
  guint shift = lowest - lowest % bits;
  REQUIRE (ds_word_length (changed) <= shift + bits,
           "the bits that change straddle two pieces of %u bits", bits);
  REQUIRE (shift + bits <= ds_value_bits (value),
           "a piece of %u bits would run past the end of what t%u writes", bits, node->id);

  DsType type = ds_type_integer (bits);
  guint offset = ds_access_locate (plan, node, shift, bits);
  if (!ds_require_fast (plan, type, MIN (get_align_at (load, offset), get_align_at (node, offset))))
    return FALSE;
  const DsNode *part = ds_access_load_part (plan, load, offset, type, DS_EXTENSION_NONE, type);
  DsValue updated = ds_plan_immediate (plan, op, ds_node_value (part, 0), constant >> shift);
  ds_plan_replace_node (
      plan, node, ds_access_store_part (plan, node, ds_access_chain (node), offset, type, updated));
  return ds_access_pass_chain (plan, load, part);
}

static gboolean
store_inserted_lane (DsPlan *plan, const DsNode *node)
{
  DsValue value = ds_node_stored_value (node);
  DsWord lane = 0;
  if (ds_value_op (value) != DS_OP_INSERT_VECTOR_ELT
      || !ds_value_get_constant (ds_value_operand (value, 2), &lane)
      || lane >= ds_type_lanes (ds_value_type (value)))
    return FALSE;
  const DsNode *load = get_updated_load (plan, node, ds_value_operand (value, 0));
  DsValue element = ds_value_operand (value, 1);
  DsType type = ds_value_type (element);
  guint offset = (guint) lane * ds_type_bytes (type);
  return load && type == ds_type_element (ds_value_type (value)) && ds_type_bits (type) % 8 == 0
         && check_update (plan, load, node) && ds_require_type (plan, type)
         && ds_require_fast (plan, type, get_align_at (node, offset))
         && ds_plan_replace_node (
             plan, node,
             ds_access_store_part (plan, node, ds_access_chain (node), offset, type, element));
}

static const DsCombine combines[] = {
  { "store-replaced-bytes",
    "Some bytes of a loaded value are replaced and it is stored back, so only the new bytes are "
    "stored.",
    "ShrinkLoadReplaceStoreWithStore", "store", store_replaced_bytes, DS_ORDER_RESHAPE },
  { "narrow-update",
    "The operation changes only a few bytes of the value in memory, so only those are loaded and "
    "stored.",
    "ReduceLoadOpStoreWidth", "store", narrow_update, DS_ORDER_RESHAPE },
  { "store-replaced-lane",
    "One lane of a loaded vector is replaced and it is stored back, so only that lane is stored.",
    "replaceStoreOfInsertLoad visitSTORE", "store", store_inserted_lane, DS_ORDER_AFTER_CHAINS },
};

DS_DEFINE_FAMILY (updates, "memory/updates", "Updates in place");
