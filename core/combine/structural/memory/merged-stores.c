/* Neighbouring stores of constants, of loaded values or of lanes become one wider store. */
#include "core/combine/structural/memory/memory.h"

#include "core/combine/simplify.h"
#include "core/combine/structural/memory/neighbours.h"

#define MAX_LANES (DS_WORD_BITS / 8)

/* One wide access for several of @element. */
typedef struct
{
  guint count;
  DsType memory_type;
  DsType type; /* Of the register, which is wider if the target has none of @memory_type. */
} Shape;

static gboolean
find_integer_shape (const DsPlan *plan, DsType element, guint count, guint64 align, Shape *shape)
{
  DsType type = ds_type_integer (count * ds_type_bits (element));
  for (guint bits = ds_type_bits (type); bits <= DS_WORD_BITS && ds_access_is_round (bits);
       bits *= 2)
    if (ds_target_is_type_legal (plan->target, ds_type_integer (bits)))
      {
        *shape = (Shape){ count, type, ds_type_integer (bits) };
        return (shape->type == type
                || ds_target_has_truncating_store (plan->target, shape->type, type))
               && ds_access_is_fast (plan, type, align);
      }
  return FALSE;
}

static gboolean
find_vector_shape (const DsPlan *plan, DsType element, guint count, guint64 align, Shape *shape)
{
  DsType type = ds_type_vector (element, count * ds_type_lanes (element));
  *shape = (Shape){ count, type, type };
  return ds_type_lane_bits (element) % 8 == 0 && ds_target_is_type_legal (plan->target, type)
         && ds_access_is_fast (plan, type, align);
}

/* The most of @available stores like @store that could be one: a power of 2, or else 0. */
static guint
get_most (const DsNode *store, guint available)
{
  guint most = MIN (available, DS_WORD_BITS / ds_access_bits (store));
  return most ? 1U << (ds_word_length (most) - 1) : 0;
}

static gboolean
check_found (DsPlan *plan, const DsNode *store, gboolean found)
{
  REQUIRE_OF (store, found,
              "the target has no wider store that is fast at the alignment of t%u, which is %u",
              store->id, (guint) ds_access_align (store));
  return TRUE;
}

/* Tries to merge some of the stores from @first on. */
typedef gboolean (*MergeFunc) (DsPlan *plan, const DsNeighbours *run, guint first);

static gboolean
merge_run (DsPlan *plan, const DsNode *node, DsStoreTest is_alike, MergeFunc merge)
{
  DsNeighbours run;
  if (2 * ds_access_bits (node) > DS_WORD_BITS || !ds_neighbours_find (plan, node, is_alike, &run))
    return FALSE;
  for (guint first = 0; first + 1 < run.count; first++)
    if (merge (plan, &run, first))
      return TRUE;
  return FALSE;
}

static gboolean
stores_constant (const DsPlan *plan, const DsNode *store, const DsNode *other)
{
  DsValue value = ds_node_stored_value (other);
  DsType type = ds_value_type (value);
  if (ds_value_op (value) == DS_OP_CONSTANT)
    return TRUE;
  return ds_value_is_constant (value) && ds_value_op (value) != DS_OP_SPLAT_VECTOR
         && ds_access_is_whole (other) && ds_type_lane_bits (type) % 8 == 0
         && (ds_type_is_integer (type) || ds_type_element (type) == DS_TYPE_F32
             || ds_type_element (type) == DS_TYPE_F64);
}

/* Where piece @index of @count, counted by address, lies in the number that they make together. */
static guint
get_position (const DsPlan *plan, guint index, guint count, guint bits)
{
  return bits * (ds_target_is_big_endian (plan->target) ? count - 1 - index : index);
}

static DsWord
get_stored_bits (const DsPlan *plan, const DsNode *store)
{
  const DsNode *value = ds_node_stored_value (store).node;
  guint lane_bits = ds_type_lane_bits (ds_node_memory_type (store));
  DsWord word = value->form->value & ds_word_mask (lane_bits);
  for (guint i = 0; i < value->n_operands; i++)
    word |= (ds_node_operand (value, i).node->form->value & ds_word_mask (lane_bits))
            << get_position (plan, i, value->n_operands, lane_bits);
  return word;
}

static DsWord
join_constants (const DsPlan *plan, const DsNode *const *stores, guint count)
{
  DsWord word = 0;
  for (guint i = 0; i < count; i++)
    word |= get_stored_bits (plan, stores[i])
            << get_position (plan, i, count, ds_access_bits (stores[0]));
  return word;
}

static DsValue
make_constant (DsPlan *plan, DsType type, DsWord word)
{
  DsValue lanes[MAX_LANES];
  guint count = ds_type_lanes (type);
  guint bits = ds_type_lane_bits (type);
  if (!ds_type_is_vector (type))
    return ds_plan_constant (plan, type, word);
  for (guint i = 0; i < count; i++)
    lanes[i] = ds_plan_constant (plan, ds_simplify_lane_operand_type (plan, type),
                                 word >> get_position (plan, i, count, bits) & ds_word_mask (bits));
  return ds_plan_node (plan, ds_form_get (DS_OP_BUILD_VECTOR, type), 0, lanes, count);
}

/* A vector of constants has to be made or loaded first, which pays only for enough stores. Late,
 * only zeros are sure to be legal. */
static gboolean
is_vector_cheap (const DsPlan *plan, DsType element, guint count, DsWord word)
{
  gint64 least = ds_target_get_number (plan->target, word ? DS_PREF_VECTOR_OF_CONSTANTS
                                                          : DS_PREF_VECTOR_OF_ZEROS);
  return least > 0 && count >= least && ds_target_is_type_legal (plan->target, element)
         && (!plan->late || !word);
}

static gboolean
merge_constants_from (DsPlan *plan, const DsNeighbours *run, guint first)
{
  const DsNode *const *stores = run->stores + first;
  DsType element = ds_node_memory_type (stores[0]);
  guint64 align = ds_access_align (stores[0]);
  for (guint count = get_most (stores[0], run->count - first); count >= 2; count /= 2)
    {
      DsWord word = join_constants (plan, stores, count);
      Shape shape;
      if (find_integer_shape (plan, element, count, align, &shape)
          || (is_vector_cheap (plan, element, count, word)
              && find_vector_shape (plan, element, count, align, &shape)))
        return ds_neighbours_require_independent (plan, run, first, count)
               && ds_neighbours_merge (plan, run, first, count,
                                       make_constant (plan, shape.type, word), shape.memory_type);
    }
  return check_found (plan, stores[0], FALSE);
}

static gboolean
merge_constants (DsPlan *plan, const DsNode *node)
{
  return stores_constant (plan, node, node)
         && merge_run (plan, node, stores_constant, merge_constants_from);
}

static gboolean
stores_extract (const DsPlan *plan, const DsNode *store, const DsNode *other)
{
  DsOpcode op = ds_value_op (ds_node_stored_value (other));
  return (op == DS_OP_EXTRACT_VECTOR_ELT || op == DS_OP_EXTRACT_SUBVECTOR)
         && ds_access_is_whole (other)
         && ds_node_memory_type (other) == ds_node_memory_type (store);
}

static gboolean
merge_extracts_from (DsPlan *plan, const DsNeighbours *run, guint first)
{
  const DsNode *const *stores = run->stores + first;
  DsType element = ds_node_memory_type (stores[0]);
  DsOpcode op = ds_type_is_vector (element) ? DS_OP_CONCAT_VECTORS : DS_OP_BUILD_VECTOR;
  for (guint count = get_most (stores[0], run->count - first); count >= 2; count /= 2)
    {
      DsValue parts[MAX_LANES];
      Shape shape;
      if (!find_vector_shape (plan, element, count, ds_access_align (stores[0]), &shape)
          || !ds_plan_allows (plan, op, shape.type))
        continue;
      for (guint i = 0; i < count; i++)
        parts[i] = ds_node_stored_value (stores[i]);
      return ds_neighbours_require_independent (plan, run, first, count)
             && ds_neighbours_merge (
                 plan, run, first, count,
                 ds_plan_node (plan, ds_form_get (op, shape.type), 0, parts, count), shape.type);
    }
  return check_found (plan, stores[0], FALSE);
}

static gboolean
merge_extracts (DsPlan *plan, const DsNode *node)
{
  return stores_extract (plan, node, node)
         && merge_run (plan, node, stores_extract, merge_extracts_from);
}

static gboolean
stores_load (const DsPlan *plan, const DsNode *store, const DsNode *other)
{
  const DsNode *load = ds_access_get_load (ds_node_stored_value (other));
  gint64 distance = 0;
  return load && ds_node_memory_type (load) == ds_node_memory_type (other)
         && ds_node_memory_type (other) == ds_node_memory_type (store)
         && ds_access_distance (plan, ds_node_stored_value (store).node, load, &distance);
}

/* Whether @load can be part of one load that starts with @first, as piece @index. */
static gboolean
check_piece (DsPlan *plan, const DsNode *first, const DsNode *load, guint index)
{
  gint64 distance = 0;
  REQUIRE_OF (load,
              ds_access_distance (plan, first, load, &distance)
                  && distance == (gint64) index * ds_access_bytes (first),
              "the stores are neighbours, but the loads t%u and t%u are not, in that order",
              first->id, load->id);
  REQUIRE_OF (load, ds_value_equal (ds_access_chain (first), ds_access_chain (load)),
              "the loads t%u and t%u are on different chains, so memory may change between them",
              first->id, load->id);
  return ds_require_simple (plan, load) && ds_require_one_use (plan, ds_node_value (load, 0));
}

/* Returns: the rotate that can swap the two @loads, if they lie in the other order. Else
 * DS_OP_UNKNOWN. */
static DsOpcode
find_swap (const DsPlan *plan, const DsNode *const *loads)
{
  DsType pair = ds_type_integer (2 * ds_access_bits (loads[0]));
  gint64 distance = 0;
  if (!ds_access_distance (plan, loads[1], loads[0], &distance)
      || distance != ds_access_bytes (loads[0]))
    return DS_OP_UNKNOWN;
  return ds_plan_has_operation (plan, DS_OP_ROTL, pair)   ? DS_OP_ROTL
         : ds_plan_has_operation (plan, DS_OP_ROTR, pair) ? DS_OP_ROTR
                                                          : DS_OP_UNKNOWN;
}

static gboolean
copy_at_once (DsPlan *plan, const DsNeighbours *run, guint first, const DsNode *const *loads,
              const Shape *shape, DsOpcode swap)
{
  if (!ds_neighbours_require_independent (plan, run, first, shape->count))
    return FALSE;
  DsMemory memory = ds_access_join (loads, shape->count, 0, shape->memory_type);
  const DsNode *wide = ds_plan_load (plan, shape->type, ds_access_chain (loads[0]),
                                     ds_node_pointer (loads[0]), &memory);
  DsValue value = ds_node_value (wide, 0);
  if (swap != DS_OP_UNKNOWN)
    value = ds_plan_immediate (plan, swap, value, ds_access_bits (loads[0]));
  ds_neighbours_merge (plan, run, first, shape->count, value, shape->memory_type);
  for (guint i = 0; i < shape->count; i++)
    ds_access_pass_chain (plan, loads[i], wide);
  return TRUE;
}

static gboolean
merge_copies_from (DsPlan *plan, const DsNeighbours *run, guint first)
{
  const DsNode *const *stores = run->stores + first;
  const DsNode *loads[MAX_LANES] = { ds_node_stored_value (stores[0]).node,
                                     ds_node_stored_value (stores[1]).node };
  DsType element = ds_node_memory_type (stores[0]);
  gboolean last_two = run->count - first == 2;
  REQUIRE (!last_two || !ds_target_lists_type (plan->target, DS_PREF_PAIRED_LOADS, element),
           "the target loads a pair of %s in one instruction anyway", ds_type_name (element));
  DsOpcode swap = last_two ? find_swap (plan, loads) : DS_OP_UNKNOWN;

  guint n_loads = 0;
  for (guint most = get_most (stores[0], run->count - first); n_loads < most; n_loads++)
    {
      loads[n_loads] =
          ds_node_stored_value (stores[swap != DS_OP_UNKNOWN ? 1 - n_loads : n_loads]).node;
      if (!check_piece (plan, loads[0], loads[n_loads], n_loads))
        break;
    }
  guint64 align = MIN (ds_access_align (stores[0]), ds_access_align (loads[0]));
  for (guint count = get_most (stores[0], n_loads); count >= 2; count /= 2)
    {
      Shape shape;
      if (find_integer_shape (plan, element, count, align, &shape)
          || (swap == DS_OP_UNKNOWN && find_vector_shape (plan, element, count, align, &shape)))
        return copy_at_once (plan, run, first, loads, &shape, swap);
    }
  return n_loads >= 2
         && check_found (plan, align == ds_access_align (stores[0]) ? stores[0] : loads[0], FALSE);
}

static gboolean
merge_copies (DsPlan *plan, const DsNode *node)
{
  return ds_access_get_load (ds_node_stored_value (node))
         && merge_run (plan, node, stores_load, merge_copies_from);
}

static const DsCombine combines[] = {
  { "merge-constant-stores",
    "Constants that are stored side by side become one wider constant, stored once.",
    "mergeStoresOfConstantsOrVecElts tryStoreMergeOfConstants getStoreMergeCandidates "
    "getMergeStoreChains",
    "store", merge_constants, DS_ORDER_MERGE_STORES },
  { "merge-extracted-stores", "Lanes that are stored side by side are stored as one vector.",
    "mergeStoresOfConstantsOrVecElts tryStoreMergeOfExtracts getStoreMergeCandidates "
    "getMergeStoreChains",
    "store", merge_extracts, DS_ORDER_MERGE_STORES },
  { "merge-copied-stores",
    "Neighbouring values that are copied one by one are copied with one wider load and store.",
    "visitSTORE tryStoreMergeOfLoads getStoreMergeCandidates getMergeStoreChains", "store",
    merge_copies, DS_ORDER_MERGE_STORES },
};

DS_DEFINE_FAMILY (merged_stores, "memory/merged-stores", "Merged stores");
