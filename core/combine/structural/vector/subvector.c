/* Runs of lanes: taking them out, putting them in and joining them. */
#include "core/combine/combine.h"

#include "core/combine/structural/vector/lanes.h"

/* Returns: lanes @first onwards of @whole, as @type, if it was put together from such a run. */
static DsValue
find_run (DsPlan *plan, DsType type, const DsNode *whole, guint first)
{
  guint lanes = ds_type_lanes (type);
  guint start = 0;
  if (whole->op == DS_OP_CONCAT_VECTORS)
    {
      guint each = ds_value_lanes (ds_node_operand (whole, 0));
      gboolean inside = first % each + lanes <= each && first % each % lanes == 0;
      return inside ? ds_lanes_extract_run (plan, type, ds_node_operand (whole, first / each),
                                            first % each)
                    : DS_NO_VALUE;
    }
  if (whole->op == DS_OP_EXTRACT_SUBVECTOR && ds_lanes_get_index (whole, &start)
      && (start + first) % lanes == 0)
    return ds_lanes_extract_run (plan, type, ds_node_operand (whole, 0), start + first);
  if (whole->op != DS_OP_INSERT_SUBVECTOR || !ds_lanes_get_index (whole, &start))
    return DS_NO_VALUE;
  DsValue run = ds_node_operand (whole, 1);
  if (start == first && ds_value_type (run) == type)
    return run;
  gboolean apart = first + lanes <= start || start + ds_value_lanes (run) <= first;
  return apart ? ds_lanes_extract_run (plan, type, ds_node_operand (whole, 0), first) : DS_NO_VALUE;
}

static gboolean
run_of_parts (DsPlan *plan, const DsNode *node)
{
  guint first = 0;
  DsValue run = ds_lanes_get_index (node, &first)
                    ? find_run (plan, ds_node_type (node), ds_node_operand (node, 0).node, first)
                    : DS_NO_VALUE;
  return run.node && ds_plan_become (plan, node, run);
}

static gboolean
run_of_build (DsPlan *plan, const DsNode *node)
{
  DsType type = ds_node_type (node);
  DsValue whole = ds_node_operand (node, 0);
  guint first = 0;
  if (ds_value_op (whole) != DS_OP_BUILD_VECTOR || ds_type_lanes (type) > DS_MAX_LANES
      || !ds_lanes_get_index (node, &first))
    return FALSE;
  REQUIRE (ds_plan_allows (plan, DS_OP_BUILD_VECTOR, type),
           "after legalization the target cannot build this vector");
  DsValue scalars[DS_MAX_LANES];
  for (guint i = 0; i < ds_type_lanes (type); i++)
    scalars[i] = ds_value_operand (whole, first + i);
  return ds_plan_become (plan, node, ds_lanes_build (plan, type, scalars));
}

static gboolean
run_before_bitcast (DsPlan *plan, const DsNode *node)
{
  DsType type = ds_node_type (node);
  DsValue cast = ds_node_operand (node, 0);
  guint first = 0;
  if (ds_value_op (cast) != DS_OP_BITCAST || !ds_lanes_get_index (node, &first))
    return FALSE;
  DsValue whole = ds_value_operand (cast, 0);
  guint bits = ds_value_bits (whole);
  guint offset = first * ds_type_lane_bits (type);
  if (!ds_type_is_vector (ds_value_type (whole)) || bits % 8 != 0
      || ds_type_lane_bits (type) % 8 != 0 || ds_type_bits (type) % bits != 0 || offset % bits != 0)
    return FALSE;
  DsType run = ds_type_vector (ds_value_type (whole), ds_type_bits (type) / bits);
  REQUIRE (ds_target_supports (plan->target, DS_OP_EXTRACT_SUBVECTOR, run),
           "the target cannot take out a run of the lanes before the cast");
  return ds_plan_become (plan, node,
                         ds_plan_unary (plan, DS_OP_BITCAST, type,
                                        ds_lanes_extract_run (plan, run, whole, offset / bits)));
}

static gboolean
run_before_operation (DsPlan *plan, const DsNode *node)
{
  DsType type = ds_node_type (node);
  const DsNode *whole = ds_node_operand (node, 0).node;
  guint first = 0;
  if (!ds_opcode_is (whole->op, DS_TRAIT_LANEWISE) || ds_opcode_is (whole->op, DS_TRAIT_DIVIDES)
      || whole->n_operands != 2 || whole->form->n_types != 1 || !ds_lanes_get_index (node, &first)
      || ds_value_type (ds_node_operand (whole, 0)) != ds_node_type (whole)
      || ds_value_type (ds_node_operand (whole, 1)) != ds_node_type (whole)
      || ds_type_bits (ds_node_type (whole)) != 2 * ds_type_bits (type))
    return FALSE;
  REQUIRE_OF (whole, ds_node_has_one_use (whole), "t%u has another user, so it would stay",
              whole->id);
  REQUIRE (ds_target_lists_type (plan->target, DS_PREF_CHEAP_HALVES, type)
               && ds_plan_has_operation (plan, whole->op, type),
           "the target gains nothing by working on half of the vector");
  return ds_plan_become (
      plan, node,
      ds_plan_flagged (plan, whole->op, whole->flags,
                       ds_lanes_extract_run (plan, type, ds_node_operand (whole, 0), first),
                       ds_lanes_extract_run (plan, type, ds_node_operand (whole, 1), first)));
}

static gboolean
concat_of_builds (DsPlan *plan, const DsNode *node)
{
  DsType type = ds_node_type (node);
  guint each = ds_value_lanes (ds_node_operand (node, 0));
  if (ds_type_lanes (type) > DS_MAX_LANES || !ds_plan_allows (plan, DS_OP_BUILD_VECTOR, type))
    return FALSE;
  DsValue scalars[DS_MAX_LANES];
  for (guint i = 0; i < ds_type_lanes (type); i++)
    {
      DsValue part = ds_node_operand (node, i / each);
      if (ds_value_op (part) != DS_OP_BUILD_VECTOR && !ds_value_is_undef (part))
        return FALSE;
      scalars[i] = ds_lanes_get_scalar (plan, part, i % each);
    }
  return ds_plan_become (plan, node, ds_lanes_build (plan, type, scalars));
}

/* Whether @run is taken from a vector of @type. */
static gboolean
is_run_of (DsValue run, DsType type, guint *first)
{
  return ds_value_op (run) == DS_OP_EXTRACT_SUBVECTOR
         && ds_value_type (ds_value_operand (run, 0)) == type
         && ds_lanes_get_index (run.node, first);
}

static gboolean
concat_of_runs (DsPlan *plan, const DsNode *node)
{
  DsType type = ds_node_type (node);
  guint lanes = ds_type_lanes (type);
  guint each = lanes / node->n_operands;
  DsShuffle shuffle = { 0 };
  if (lanes > DS_MAX_LANES)
    return FALSE;
  for (guint i = 0; i < lanes; i++)
    {
      DsValue part = ds_node_operand (node, i / each);
      guint first = 0;
      if (!ds_value_is_undef (part) && !is_run_of (part, type, &first))
        return FALSE;
      REQUIRE (ds_shuffle_take (&shuffle, lanes, i,
                                ds_value_is_undef (part) ? part : ds_value_operand (part, 0),
                                first + i % each),
               "the lanes come from more than two vectors");
    }
  DsValue joined = ds_shuffle_finish (&shuffle, plan, type);
  REQUIRE (ds_value_equal (joined, shuffle.sources[0]) || ds_lanes_can_shuffle (plan, type),
           "the target cannot shuffle a %s", ds_type_name (type));
  return ds_plan_become (plan, node, joined);
}

static gboolean
insert_same_run (DsPlan *plan, const DsNode *node)
{
  DsValue whole = ds_node_operand (node, 0);
  DsValue run = ds_node_operand (node, 1);
  guint first = 0;
  guint from = 0;
  if (ds_value_is_undef (run))
    return ds_plan_become (plan, node, whole);
  if (!is_run_of (run, ds_node_type (node), &from) || !ds_lanes_get_index (node, &first)
      || from != first)
    return FALSE;
  DsValue source = ds_value_operand (run, 0);
  return (ds_value_is_undef (whole) || ds_value_equal (whole, source))
         && ds_plan_become (plan, node, source);
}

static gboolean
insert_before_bitcast (DsPlan *plan, const DsNode *node)
{
  DsType type = ds_node_type (node);
  DsValue cast = ds_node_operand (node, 1);
  guint first = 0;
  if (ds_value_op (cast) != DS_OP_BITCAST || !ds_value_is_undef (ds_node_operand (node, 0))
      || !ds_lanes_get_index (node, &first))
    return FALSE;
  DsValue run = ds_value_operand (cast, 0);
  guint bits = ds_value_bits (run);
  guint offset = first * ds_type_lane_bits (type);
  if (!ds_type_is_vector (ds_value_type (run)) || bits == 0 || ds_type_bits (type) % bits != 0
      || offset % bits != 0)
    return FALSE;
  DsType wide = ds_type_vector (ds_value_type (run), ds_type_bits (type) / bits);
  REQUIRE (wide && ds_target_is_type_legal (plan->target, wide),
           "the target has no whole vector with the lanes of the inserted one");
  return ds_plan_become (
      plan, node,
      ds_plan_unary (plan, DS_OP_BITCAST, type,
                     ds_lanes_insert_run (plan, ds_plan_undef (plan, wide), run, offset / bits)));
}

static const DsCombine combines[] = {
  { "run-of-parts", "A run of lanes is read from the part that it lies in.",
    "visitEXTRACT_SUBVECTOR", "extract_subvector", run_of_parts },
  { "run-of-build", "A run of listed lanes is a shorter list.", "visitEXTRACT_SUBVECTOR",
    "extract_subvector", run_of_build },
  { "run-before-bitcast",
    "The run is taken out first and cast afterwards, where the cast may meet another.",
    "visitEXTRACT_SUBVECTOR", "extract_subvector", run_before_bitcast },
  { "run-before-operation", "Only half of the lanes are read, so only those are computed.",
    "visitEXTRACT_SUBVECTOR narrowExtractedVectorBinOp", "extract_subvector",
    run_before_operation },
  { "concat-of-builds", "Lists of lanes that are joined are one longer list.",
    "visitCONCAT_VECTORS", "concat_vectors", concat_of_builds },
  { "concat-of-runs",
    "Runs that are cut out of vectors and joined again are a shuffle of those vectors, or one of "
    "them.",
    "visitCONCAT_VECTORS combineConcatVectorOfExtracts", "concat_vectors", concat_of_runs },
  { "insert-same-run",
    "Inserting lanes that are undefined, or that are there already, changes nothing.",
    "visitINSERT_SUBVECTOR", "insert_subvector", insert_same_run },
  { "insert-before-bitcast",
    "A run is inserted with its own lanes and cast afterwards, where the cast may meet another.",
    "visitINSERT_SUBVECTOR", "insert_subvector", insert_before_bitcast },
};

DS_DEFINE_FAMILY (vector_subvector, "vector/subvector", "Parts of vectors");
