/* Loads that are not needed, or that can give another type. */
#include "core/combine/structural/memory/memory.h"

#define MAX_FEEDING 16

static DsValue
get_next_pointer (DsPlan *plan, const DsNode *load)
{
  DsIndexing indexing = ds_access_memory (load)->indexing;
  DsValue step = ds_node_operand (load, 2);
  if (ds_value_op (step) == DS_OP_TARGET_CONSTANT)
    step = ds_plan_constant (plan, ds_value_type (step), step.node->form->value);
  step = ds_plan_resize (plan, DS_OP_SIGN_EXTEND, ds_value_type (ds_node_pointer (load)), step);
  gboolean adds = indexing == DS_INDEXING_PRE_INC || indexing == DS_INDEXING_POST_INC;
  return ds_plan_binary (plan, adds ? DS_OP_ADD : DS_OP_SUB, ds_node_pointer (load), step);
}

static gboolean
drop_unused_load (DsPlan *plan, const DsNode *node)
{
  if (ds_value_is_used (ds_node_value (node, 0)) || !ds_require_simple (plan, node))
    return FALSE;
  if (ds_access_memory (node)->indexing)
    ds_plan_replace (plan, ds_node_value (node, 1), get_next_pointer (plan, node));
  return ds_plan_replace (plan, ds_node_chain_out (node), ds_access_chain (node));
}

/* The low @bits bits of @value, extended as @load would. */
static DsValue
extend_like (DsPlan *plan, const DsNode *load, DsValue value, guint bits)
{
  static const DsOpcode casts[] = { DS_OP_ANY_EXTEND, DS_OP_ANY_EXTEND, DS_OP_SIGN_EXTEND,
                                    DS_OP_ZERO_EXTEND };
  DsExtension extension = ds_access_memory (load)->extension;
  DsType type = ds_node_type (load);
  if (ds_value_type (value) == type && extension == DS_EXTENSION_ZERO)
    return ds_plan_immediate (plan, DS_OP_AND, value, ds_word_mask (bits));
  if (ds_plan_allows_type (plan, ds_type_integer (bits)))
    return ds_plan_resize (plan, casts[extension], type,
                           ds_plan_resize (plan, DS_OP_ANY_EXTEND, ds_type_integer (bits), value));
  value = ds_plan_resize (plan, DS_OP_ANY_EXTEND, type, value);
  if (extension == DS_EXTENSION_SIGN)
    return ds_plan_sign_extend_inreg (plan, value, bits);
  return extension == DS_EXTENSION_ZERO
             ? ds_plan_immediate (plan, DS_OP_AND, value, ds_word_mask (bits))
             : value;
}

static gboolean
can_cut_out (const DsPlan *plan, const DsNode *load, const DsNode *store)
{
  DsType stored = ds_value_type (ds_node_stored_value (store));
  DsType read = ds_node_memory_type (load);
  if (!ds_type_is_scalar_integer (stored) || !ds_type_is_scalar_integer (read)
      || ds_type_bits (stored) > DS_WORD_BITS)
    return FALSE;
  if (read != ds_node_memory_type (store)
      && (ds_access_bits (load) % 8 || ds_access_bits (store) % 8))
    return FALSE;
  return ds_access_memory (load)->extension != DS_EXTENSION_SIGN || ds_plan_allows_type (plan, read)
         || ds_plan_allows (plan, DS_OP_SIGN_EXTEND_INREG, read);
}

/* Returns: (nullable): the first store among @factor's operands that has @load's base. */
static const DsNode *
find_store_in (const DsPlan *plan, const DsNode *factor, const DsNode *load)
{
  for (guint i = 0; i < MIN (factor->n_operands, MAX_FEEDING); i++)
    {
      const DsNode *store = ds_node_operand (factor, i).node;
      gint64 start = 0;
      if (ds_access_is_store (store) && ds_access_distance (plan, store, load, &start))
        return store;
    }
  return NULL;
}

static gboolean
forward_store (DsPlan *plan, const DsNode *node)
{
  DsValue chain = ds_access_chain (node);
  gint64 start = 0;
  if (ds_value_op (chain) == DS_OP_CALLSEQ_START)
    chain = ds_access_chain (chain.node);
  const DsNode *store = ds_value_op (chain) == DS_OP_TOKEN_FACTOR
                            ? find_store_in (plan, chain.node, node)
                            : chain.node;
  if (!store || !ds_access_is_store (store) || ds_access_memory (node)->indexing
      || !ds_access_distance (plan, store, node, &start))
    return FALSE;
  gint64 room = (gint64) ds_access_bytes (store) - ds_access_bytes (node);
  if (start >= ds_access_bytes (store) || start <= -(gint64) ds_access_bytes (node)
      || !ds_require_simple (plan, node) || !ds_require_simple (plan, store))
    return FALSE;
  REQUIRE_OF (store, start >= 0 && start <= room,
              "t%u writes only some of the bytes that t%u reads", store->id, node->id);
  REQUIRE_OF (chain.node, store == chain.node || ds_chain_waits_only_for (plan, chain, store),
              "something else that t%u waits for may write the same bytes", node->id);

  DsValue value = ds_node_stored_value (store);
  if (!ds_access_is_whole (node) || !ds_access_is_whole (store)
      || ds_value_type (value) != ds_node_type (node))
    {
      guint shift = 8 * (guint) (ds_target_is_big_endian (plan->target) ? room - start : start);
      REQUIRE_OF (store, can_cut_out (plan, node, store),
                  "t%u stores %s, which no integer cast turns into what t%u reads", store->id,
                  ds_type_name (ds_value_type (value)), node->id);
      REQUIRE_OF (store, shift == 0 || start == 0,
                  "t%u reads neither the first nor the lowest bytes of t%u", node->id, store->id);
      value = extend_like (plan, node,
                           shift ? ds_plan_immediate (plan, DS_OP_SRL, value, shift) : value,
                           ds_access_bits (node));
    }
  ds_plan_become (plan, node, value);
  return ds_plan_replace (plan, ds_node_value (node, 1), ds_access_chain (node));
}

static gboolean
load_as_cast_type (DsPlan *plan, const DsNode *node)
{
  const DsNode *load = ds_access_get_whole_load (ds_node_operand (node, 0));
  DsType type = ds_node_type (node);
  if (!load || ds_type_lane_bits (type) % 8 || ds_type_lane_bits (ds_node_type (load)) % 8)
    return FALSE;
  if (!ds_require_one_use (plan, ds_node_value (load, 0)) || !ds_require_simple (plan, load)
      || !ds_require_type (plan, type) || !ds_require_fast (plan, type, ds_access_align (load)))
    return FALSE;
  REQUIRE (ds_plan_allows (plan, DS_OP_LOAD, type), "the target has no plain load of %s",
           ds_type_name (type));
  const DsNode *cast = ds_access_reload (plan, load, DS_EXTENSION_NONE, type);
  ds_plan_become (plan, node, ds_node_value (cast, 0));
  return ds_access_pass_chain (plan, load, cast);
}

static const DsCombine combines[] = {
  { "drop-unused-load", "Nothing uses the value of this load, so it need not happen.", "visitLOAD",
    "load", drop_unused_load, DS_ORDER_BEFORE_CHAINS },
  { "forward-store-to-load",
    "A load of bytes that were just stored takes the stored value instead.",
    "visitLOAD ForwardStoreValueToDirectLoad", "load", forward_store, DS_ORDER_BEFORE_CHAINS },
  { "fold-bitcast-into-load", "The bytes are loaded as the type that they are cast to.",
    "visitBITCAST", "bitcast", load_as_cast_type, DS_ORDER_DEFAULT },
};

DS_DEFINE_FAMILY (loads, "memory/loads", "Dead and forwarded loads");
