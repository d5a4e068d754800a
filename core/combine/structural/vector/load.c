/* Loads just the part of a vector that is used. */
#include "core/combine/combine.h"

#include "core/combine/structural/vector/lanes.h"

/* How far back a lane's number is searched for the load that it must not depend on. */
#define MAX_SEARCH 64

static gboolean
is_plain_load (DsValue value)
{
  const DsMemory *memory = value.node->form->memory;
  return ds_value_op (value) == DS_OP_LOAD && value.result == 0 && !memory->narrow_type
         && !memory->indexing;
}

/* @offset is the value that is added to the pointer, and @memory the new access. */
static gboolean
load_part (DsPlan *plan, const DsNode *node, const DsNode *load, DsValue offset,
           const DsMemory *memory)
{
  DsType part = memory->narrow_type ? memory->narrow_type : ds_node_type (node);
  gboolean fast = FALSE;
  REQUIRE_OF (load, ds_memory_is_simple (load->form->memory),
              "the load is volatile or atomic, so it must keep its size");
  REQUIRE (ds_target_allows_access (plan->target, part, ds_memory_align (memory), &fast) && fast,
           "the smaller load would be misaligned, which is slow on this target");
  DsValue pointer = ds_plan_binary (plan, DS_OP_ADD, ds_node_pointer (load), offset);
  const DsNode *narrow =
      ds_plan_load (plan, ds_node_type (node), ds_node_chain_in (load), pointer, memory);
  DsValue chains[] = { ds_node_chain_out (load), ds_node_chain_out (narrow) };
  gboolean stays = !ds_value_has_one_use (ds_node_value (load, 0));
  ds_plan_become (plan, node, ds_node_value (narrow, 0));
  return ds_plan_replace (plan, chains[0],
                          stays ? ds_plan_token_factor (plan, chains, 2) : chains[1]);
}

/* Errs towards yes once @budget runs out. */
static gboolean
may_depend_on (const DsNode *node, const DsNode *load, guint *budget)
{
  if (node == load || *budget == 0)
    return TRUE;
  (*budget)--;
  for (guint i = 0; i < node->n_operands; i++)
    if (may_depend_on (ds_node_operand (node, i).node, load, budget))
      return TRUE;
  return FALSE;
}

/* A lane past the end only gives poison, so its number is wrapped to keep the load inside the
 * vector. */
static gboolean
load_variable_lane (DsPlan *plan, const DsNode *node, const DsNode *load, DsMemory *memory)
{
  guint lanes = ds_type_lanes (ds_node_type (load));
  guint size = ds_type_lane_bits (ds_node_type (load)) / 8;
  DsValue index = ds_node_operand (node, 1);
  guint budget = MAX_SEARCH;
  if (plan->late || !ds_word_is_power_of_2 (lanes) || !ds_word_is_power_of_2 (size))
    return FALSE;
  REQUIRE_OF (index.node, !may_depend_on (index.node, load, &budget),
              "the lane's number may depend on the load");
  memory->base_align = MIN (ds_memory_align (load->form->memory), size);
  memory->pointer = NULL;
  memory->offset = 0;
  index = ds_plan_resize (plan, DS_OP_ZERO_EXTEND, ds_value_type (ds_node_pointer (load)), index);
  index = ds_plan_immediate (
      plan, DS_OP_AND, ds_plan_unary (plan, DS_OP_FREEZE, ds_value_type (index), index), lanes - 1);
  return load_part (plan, node, load, ds_plan_immediate (plan, DS_OP_MUL, index, size), memory);
}

static gboolean
load_one_lane (DsPlan *plan, const DsNode *node)
{
  DsValue vector = ds_node_operand (node, 0);
  DsType element = ds_type_element (ds_value_type (vector));
  guint lane = 0;
  if (!is_plain_load (vector) || ds_type_bits (element) % 8 != 0)
    return FALSE;
  REQUIRE_OF (vector.node, ds_value_has_one_use (vector),
              "the loaded vector has another user, so it would be loaded anyway");
  REQUIRE (ds_target_is_type_legal (plan->target, element),
           "the target has no register for one lane");
  gboolean fixed = ds_lanes_get_index (node, &lane);
  guint offset = lane * ds_type_bytes (element);
  DsMemory memory = ds_memory_slice (vector.node->form->memory, offset, element);
  if (element != ds_node_type (node))
    {
      memory.narrow_type = element;
      memory.extension = DS_EXTENSION_ANY;
    }
  if (!fixed)
    return !ds_value_is_constant (ds_node_operand (node, 1))
           && load_variable_lane (plan, node, vector.node, &memory);
  REQUIRE (
      plan->late,
      "this waits until after legalization, so that lanes can first be gathered into shuffles");
  return load_part (plan, node, vector.node,
                    ds_plan_constant (plan, ds_value_type (ds_node_pointer (vector.node)), offset),
                    &memory);
}

static gboolean
load_run_of_lanes (DsPlan *plan, const DsNode *node)
{
  DsValue vector = ds_node_operand (node, 0);
  DsType type = ds_node_type (node);
  guint first = 0;
  if (!is_plain_load (vector) || ds_type_lane_bits (type) % 8 != 0
      || !ds_lanes_get_index (node, &first))
    return FALSE;
  REQUIRE (!ds_target_is_big_endian (plan->target), "LLVM does this only on little-endian targets");
  REQUIRE_OF (vector.node,
              ds_value_has_one_use (vector)
                  || ds_target_prefers (plan->target, DS_PREF_NARROW_SHARED_VECTORS),
              "the loaded vector has another user, so it would be loaded anyway");
  guint offset = first * ds_type_lane_bits (type) / 8;
  DsMemory memory = ds_memory_slice (vector.node->form->memory, offset, type);
  return load_part (plan, node, vector.node,
                    ds_plan_constant (plan, ds_value_type (ds_node_pointer (vector.node)), offset),
                    &memory);
}

static const DsCombine combines[] = {
  { "load-one-lane", "Only one lane of a loaded vector is used, so only that lane is loaded.",
    "scalarizeExtractedVectorLoad visitEXTRACT_VECTOR_ELT", "extract_vector_elt", load_one_lane },
  { "load-run-of-lanes", "A run of lanes is loaded by itself, not cut out of a wider load.",
    "visitEXTRACT_SUBVECTOR narrowExtractedVectorLoad", "extract_subvector", load_run_of_lanes },
};

DS_DEFINE_FAMILY (vector_load, "vector/load", "Loading part of a vector");
