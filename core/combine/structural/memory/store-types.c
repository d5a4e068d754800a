/* Stores that write the same bytes from a value of another type. */
#include "core/combine/structural/memory/memory.h"

#include "core/combine/demanded.h"

static gboolean
is_whole_store (const DsNode *node)
{
  return ds_access_is_store (node) && ds_access_is_whole (node);
}

static gboolean
is_truncating_store (const DsNode *node)
{
  return !ds_access_is_whole (node) && ds_access_is_store (node)
         && ds_type_is_integer (ds_node_memory_type (node));
}

static gboolean
store_instead (DsPlan *plan, const DsNode *store, DsValue value)
{
  return ds_plan_replace_node (plan, store, ds_access_restore (plan, store, value));
}

static gboolean
store_uncast (DsPlan *plan, const DsNode *node)
{
  DsValue cast = ds_node_stored_value (node);
  if (ds_value_op (cast) != DS_OP_BITCAST || !is_whole_store (node))
    return FALSE;
  DsValue source = ds_value_operand (cast, 0);
  DsType type = ds_value_type (source);
  REQUIRE (!ds_plan_allows_type (plan, type) || ds_plan_allows (plan, DS_OP_STORE, type),
           "the target has no plain store of %s", ds_type_name (type));
  return ds_value_bits (cast) % 8 == 0 && ds_value_bits (source) % 8 == 0
         && ds_require_simple (plan, node) && ds_require_type (plan, type)
         && ds_require_fast (plan, type, ds_access_align (node))
         && store_instead (plan, node, source);
}

static gboolean
copy_as_integer (DsPlan *plan, const DsNode *node)
{
  const DsNode *load = ds_access_get_whole_load (ds_node_stored_value (node));
  if (!load || !ds_type_is_float (ds_node_type (load)) || !is_whole_store (node))
    return FALSE;
  DsType type = ds_type_integer (ds_access_bits (load));
  REQUIRE (ds_target_lists_type (plan->target, DS_PREF_INTEGER_COPIES, ds_node_type (load)),
           "the target copies %s just as well in a float register",
           ds_type_name (ds_node_type (load)));
  if (!ds_require_one_use (plan, ds_node_value (load, 0)) || !ds_require_simple (plan, load)
      || !ds_require_simple (plan, node) || !ds_require_type (plan, type)
      || !ds_require_fast (plan, type, MIN (ds_access_align (load), ds_access_align (node))))
    return FALSE;
  const DsNode *bits = ds_access_reload (plan, load, DS_EXTENSION_NONE, type);
  store_instead (plan, node, ds_node_value (bits, 0));
  return ds_access_pass_chain (plan, load, bits);
}

static gboolean
store_unextended (DsPlan *plan, const DsNode *node)
{
  DsValue value = ds_node_stored_value (node);
  DsOpcode op = ds_value_op (value);
  if ((op != DS_OP_ZERO_EXTEND && op != DS_OP_SIGN_EXTEND && op != DS_OP_ANY_EXTEND)
      || !is_truncating_store (node)
      || ds_value_type (ds_value_operand (value, 0)) != ds_node_memory_type (node))
    return FALSE;
  REQUIRE (ds_target_is_type_legal (plan->target, ds_node_memory_type (node)),
           "the target has no register of %s to store from",
           ds_type_name (ds_node_memory_type (node)));
  return store_instead (plan, node, ds_value_operand (value, 0));
}

static gboolean
simplify_stored_bits (DsPlan *plan, const DsNode *node)
{
  DsValue value = ds_node_stored_value (node);
  DsWord word = 0;
  if (!is_truncating_store (node))
    return FALSE;
  DsWord demanded = ds_word_mask (ds_type_lane_bits (ds_node_memory_type (node)));
  if (ds_value_get_constant (value, &word))
    return word & ~demanded
           && store_instead (plan, node,
                             ds_plan_constant (plan, ds_value_type (value), word & demanded));
  if (ds_node_has_one_use (value.node) && ds_demanded_simplify (plan, value, demanded))
    {
      ds_plan_revisit (plan, node);
      return TRUE;
    }
  DsValue simpler = ds_demanded_bypass (plan, value, demanded);
  return simpler.node && store_instead (plan, node, simpler);
}

/* Rounding a float twice is not the same as rounding it once. */
static gboolean
truncate_in_store (DsPlan *plan, const DsNode *node)
{
  DsValue value = ds_node_stored_value (node);
  if (ds_value_op (value) == DS_OP_FP_ROUND
          ? !is_whole_store (node)
          : ds_value_op (value) != DS_OP_TRUNCATE || !ds_access_is_store (node))
    return FALSE;
  DsValue wide = ds_value_operand (value, 0);
  DsType narrow = ds_node_memory_type (node);
  REQUIRE (ds_target_has_truncating_store (plan->target, ds_value_type (wide), narrow),
           "the target has no store that cuts %s to %s", ds_type_name (ds_value_type (wide)),
           ds_type_name (narrow));
  return ds_require_one_use (plan, value) && store_instead (plan, node, wide);
}

/* A float with just a few digits is an immediate of many instruction sets, and is best left whole.
 */
static gboolean
store_float_halves (DsPlan *plan, const DsNode *store, DsWord bits)
{
  if (!(bits & ds_word_mask (48)) || !ds_target_is_type_legal (plan->target, DS_TYPE_I32))
    return FALSE;
  DsValue chains[2];
  for (guint i = 0; i < 2; i++)
    {
      guint shift = 32 * (i ^ ds_target_is_big_endian (plan->target));
      DsValue half = ds_plan_constant (plan, DS_TYPE_I32, bits >> shift);
      chains[i] = ds_node_value (
          ds_access_store_part (plan, store, ds_access_chain (store), 4 * i, DS_TYPE_I32, half), 0);
    }
  return ds_plan_become (plan, store, ds_plan_token_factor (plan, chains, 2));
}

static gboolean
store_float_bits (DsPlan *plan, const DsNode *node)
{
  DsValue value = ds_node_stored_value (node);
  DsType type = ds_value_type (value);
  if (ds_value_op (value) != DS_OP_CONSTANT_FP || (type != DS_TYPE_F32 && type != DS_TYPE_F64)
      || !is_whole_store (node))
    return FALSE;
  if (type == DS_TYPE_F64 && !ds_target_is_type_legal (plan->target, DS_TYPE_I64))
    return ds_require_simple (plan, node)
           && store_float_halves (plan, node, value.node->form->value);
  DsType integer = ds_type_integer (ds_type_bits (type));
  return ds_require_simple (plan, node) && ds_require_type (plan, integer)
         && store_instead (plan, node, ds_plan_constant (plan, integer, value.node->form->value));
}

/* Returns: what @value zero-extends, if that fits @bits bits. Else DS_NO_VALUE. */
static DsValue
get_half (DsValue value, guint bits)
{
  return ds_value_op (value) == DS_OP_ZERO_EXTEND
                 && ds_value_bits (ds_value_operand (value, 0)) <= bits
             ? ds_value_operand (value, 0)
             : DS_NO_VALUE;
}

static gboolean
was_float (DsValue value)
{
  return ds_value_op (value) == DS_OP_BITCAST
         && ds_type_is_float (ds_value_type (ds_value_operand (value, 0)));
}

static gboolean
split_merged_value (DsPlan *plan, const DsNode *node)
{
  DsValue value = ds_node_stored_value (node);
  guint bits = ds_value_bits (value) / 2;
  if (ds_value_op (value) != DS_OP_OR || !ds_type_is_scalar_integer (ds_value_type (value))
      || !is_whole_store (node) || !ds_access_is_round (bits) || ds_value_bits (value) % 2)
    return FALSE;
  guint side = ds_value_op (ds_value_operand (value, 0)) != DS_OP_SHL;
  DsValue shifted = ds_value_operand (value, side);
  if (ds_value_op (shifted) != DS_OP_SHL
      || !ds_value_is_splat_of (ds_value_operand (shifted, 1), bits))
    return FALSE;
  DsValue halves[] = { get_half (ds_value_operand (value, !side), bits),
                       get_half (ds_value_operand (shifted, 0), bits) };
  if (!halves[0].node || !halves[1].node)
    return FALSE;
  REQUIRE (ds_target_prefers (plan->target, DS_PREF_SPLIT_MIXED_STORES)
               && was_float (halves[0]) != was_float (halves[1]),
           "two stores are cheaper only for a float and an integer, and only on some targets");
  DsType type = ds_type_integer (bits);
  if (!ds_require_simple (plan, node) || !ds_require_one_use (plan, value)
      || !ds_require_one_use (plan, shifted) || !ds_require_type (plan, type)
      || !ds_require_fast (plan, type, ds_access_align (node)))
    return FALSE;
  DsValue chain = ds_access_chain (node);
  for (guint i = 0; i < 2; i++)
    chain = ds_node_value (
        ds_access_store_part (plan, node, chain, ds_access_locate (plan, node, i * bits, bits),
                              type, ds_plan_resize (plan, DS_OP_ZERO_EXTEND, type, halves[i])),
        0);
  return ds_plan_become (plan, node, chain);
}

static const DsCombine combines[] = {
  { "fold-bitcast-into-store",
    "A bitcast changes no bytes, so the value is stored as it was before.", "visitSTORE", "store",
    store_uncast, DS_ORDER_BEFORE_CHAINS },
  { "copy-float-as-integer", "A float that is only copied goes through an integer register.",
    "TransformFPLoadStorePair", "store", copy_as_integer, DS_ORDER_BEFORE_CHAINS },
  { "store-unextended", "The store cuts off just what the extension added, so neither is needed.",
    "visitSTORE", "store", store_unextended, DS_ORDER_AFTER_CHAINS },
  { "simplify-stored-bits",
    "A truncating store writes only the low bits, so work on the others is dropped.",
    "visitSTORE GetDemandedBits", "store", simplify_stored_bits, DS_ORDER_AFTER_CHAINS },
  { "fold-truncate-into-store",
    "The store cuts the value down as it writes it, so the truncation needs no node of its own.",
    "visitSTORE", "store", truncate_in_store, DS_ORDER_TRUNCATE_STORE },
  { "store-float-as-integer",
    "A float constant is stored as its bits, which need no float register.",
    "replaceStoreOfFPConstant", "store", store_float_bits, DS_ORDER_RESHAPE },
  { "split-merged-store",
    "Two values that are packed together only to be stored are stored one by one.",
    "splitMergedValStore", "store", split_merged_value, DS_ORDER_RESHAPE },
};

DS_DEFINE_FAMILY (store_types, "memory/store-types", "What a store writes");
