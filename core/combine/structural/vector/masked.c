/* Masked loads and stores, gathers and scatters. */
#include "core/combine/combine.h"

#include "core/combine/structural/vector/lanes.h"

/* Where the operands are. A masked load has its fallback last, and the others their value second.
 */
enum
{
  VALUE = 1,
  LOAD_FALLBACK = 4,
  GATHER_BASE = 3,
  GATHER_INDEX = 4,
  GATHER_SCALE = 5,
};

static DsValue
get_mask (const DsNode *node)
{
  return ds_node_operand (node, node->op == DS_OP_MASKED_LOAD    ? 3
                                : node->op == DS_OP_MASKED_STORE ? 4
                                                                 : 2);
}

static gboolean
is_free_to_change (DsPlan *plan, const DsNode *node)
{
  REQUIRE_OF (node, ds_memory_is_simple (node->form->memory) && !node->form->memory->indexing,
              "the access is volatile, atomic or indexed");
  return TRUE;
}

static gboolean
mask_all_off (DsPlan *plan, const DsNode *node)
{
  if (!ds_value_is_splat_of (get_mask (node), 0) || !is_free_to_change (plan, node))
    return FALSE;
  if (!node->form->memory->is_store)
    ds_plan_become (plan, node,
                    ds_node_operand (node, node->op == DS_OP_MASKED_LOAD ? LOAD_FALLBACK : VALUE));
  return ds_plan_replace (plan, ds_node_chain_out (node), ds_node_chain_in (node));
}

static gboolean
mask_all_on (DsPlan *plan, const DsNode *node)
{
  const DsMemory *masked = node->form->memory;
  if (!ds_value_is_splat_of (get_mask (node), ~(DsWord) 0) || !is_free_to_change (plan, node))
    return FALSE;
  REQUIRE (!masked->narrow_type && !masked->mode,
           "the access also extends, truncates or packs its lanes");
  DsMemory memory = ds_memory_slice (masked, 0, ds_node_memory_type (node));
  DsValue chain = ds_node_chain_in (node);
  const DsNode *plain = masked->is_store ? ds_plan_store (plan, chain, ds_node_stored_value (node),
                                                          ds_node_pointer (node), &memory)
                                         : ds_plan_load (plan, ds_node_type (node), chain,
                                                         ds_node_pointer (node), &memory);
  return ds_plan_replace_node (plan, node, plain);
}

static gboolean
masked_store_overwritten (DsPlan *plan, const DsNode *node)
{
  const DsNode *earlier = ds_node_chain_in (node).node;
  if (earlier->op != node->op || !ds_value_equal (ds_node_pointer (earlier), ds_node_pointer (node))
      || ds_node_memory_type (earlier) != ds_node_memory_type (node) || earlier->form->memory->mode
      || node->form->memory->mode || !is_free_to_change (plan, earlier)
      || !is_free_to_change (plan, node))
    return FALSE;
  REQUIRE (ds_value_equal (get_mask (earlier), get_mask (node))
               || ds_value_is_splat_of (get_mask (node), ~(DsWord) 0),
           "the later store may leave out lanes that the earlier one writes");
  REQUIRE_OF (earlier, ds_node_has_one_use (earlier),
              "something else waits for the earlier store, and may read what it wrote");
  return ds_plan_become (plan, earlier, ds_node_chain_in (earlier));
}

static gboolean
hoist_common_base (DsPlan *plan, const DsNode *node)
{
  DsValue base = ds_node_operand (node, GATHER_BASE);
  DsValue sum = ds_node_operand (node, GATHER_INDEX);
  if (ds_value_op (sum) != DS_OP_ADD
      || ds_type_element (ds_value_type (sum)) != ds_value_type (base)
      || !ds_value_has_one_use (sum))
    return FALSE;
  guint side = ds_lanes_is_splat (ds_value_operand (sum, 0)) ? 0 : 1;
  DsValue splat = ds_value_operand (sum, side);
  DsValue scale = ds_node_operand (node, GATHER_SCALE);
  if (!ds_lanes_is_splat (splat)
      || ds_value_type (ds_value_operand (splat, 0)) != ds_value_type (base)
      || !is_free_to_change (plan, node))
    return FALSE;
  REQUIRE (ds_node_is_leaf (scale.node) && scale.node->form->value == 1,
           "the indices are scaled, and the base is not");
  DsValue operands[] = { ds_node_chain_in (node),
                         ds_node_operand (node, VALUE),
                         get_mask (node),
                         ds_plan_binary (plan, DS_OP_ADD, base, ds_value_operand (splat, 0)),
                         ds_value_operand (sum, 1 - side),
                         scale };
  return ds_plan_replace_node (
      plan, node, ds_plan_exact (plan, node->form, node->flags, operands, G_N_ELEMENTS (operands)));
}

static gboolean
extend_masked_load (DsPlan *plan, const DsNode *node)
{
  DsValue loaded = ds_node_operand (node, 0);
  const DsNode *load = loaded.node;
  if (load->op != DS_OP_MASKED_LOAD || loaded.result != 0 || load->form->memory->narrow_type
      || !is_free_to_change (plan, load))
    return FALSE;
  DsType type = ds_node_type (node);
  DsMemory memory = *load->form->memory;
  memory.narrow_type = ds_value_type (loaded);
  memory.extension = node->op == DS_OP_SIGN_EXTEND ? DS_EXTENSION_SIGN : DS_EXTENSION_ZERO;
  REQUIRE_OF (load, ds_value_has_one_use (loaded),
              "another user needs the lanes as they are in memory");
  REQUIRE (ds_target_prefers (plan->target, DS_PREF_VECTOR_EXTENDING_LOADS)
               && (!plan->late
                   || ds_target_has_extending_load (plan->target, memory.extension, type,
                                                    memory.narrow_type)),
           "the target does not extend vectors as it loads them");
  DsValue operands[] = {
    ds_node_chain_in (load), ds_node_pointer (load), ds_node_operand (load, 2), get_mask (load),
    ds_plan_unary (plan, node->op, type, ds_node_operand (load, LOAD_FALLBACK))
  };
  const DsNode *wide = ds_plan_exact (
      plan, ds_form_get_memory (load->op, (DsType[]){ type, DS_TYPE_CHAIN }, 2, &memory), 0,
      operands, G_N_ELEMENTS (operands));
  ds_plan_become (plan, node, ds_node_value (wide, 0));
  return ds_plan_replace (plan, ds_node_chain_out (load), ds_node_chain_out (wide));
}

static const DsCombine combines[] = {
  { "mask-all-off", "The mask picks no lane, so memory is not touched.",
    "visitMLOAD visitMSTORE visitMGATHER visitMSCATTER",
    "masked_load masked_store masked_gather masked_scatter", mask_all_off },
  { "mask-all-on", "The mask picks every lane, so this is a plain access.",
    "visitMLOAD visitMSTORE", "masked_load masked_store", mask_all_on },
  { "masked-store-overwritten",
    "The next store writes all the same lanes, so this one is not needed.", "visitMSTORE",
    "masked_store", masked_store_overwritten },
  { "hoist-common-base", "What is added to every lane's address is added once, to the base.",
    "visitMGATHER visitMSCATTER refineUniformBase", "masked_gather masked_scatter",
    hoist_common_base },
  { "extend-masked-load", "A masked load can extend its lanes as it reads them.",
    "tryToFoldExtOfMaskedLoad", "zero_extend sign_extend", extend_masked_load },
};

DS_DEFINE_FAMILY (vector_masked, "vector/masked", "Masked accesses");
