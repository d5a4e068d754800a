/* Follows one lane back to where it comes from. */
#include "core/combine/combine.h"

#include "core/combine/structural/vector/lanes.h"

static gboolean
take_lane (DsPlan *plan, const DsNode *node, DsValue vector, guint lane)
{
  return ds_plan_become (plan, node, ds_lanes_extract (plan, ds_node_type (node), vector, lane));
}

static gboolean
extract_listed_lane (DsPlan *plan, const DsNode *node)
{
  DsValue vector = ds_node_operand (node, 0);
  guint lane = 0;
  if (!ds_lanes_get_scalar (plan, vector, 0).node)
    return FALSE;
  REQUIRE (ds_lanes_get_index (node, &lane) || ds_lanes_is_splat (vector),
           "which lane is read is not known until the program runs");
  return take_lane (plan, node, vector, lane);
}

static gboolean
extract_from_shuffle (DsPlan *plan, const DsNode *node)
{
  DsValue shuffle = ds_node_operand (node, 0);
  guint lanes = ds_value_lanes (shuffle);
  guint lane = 0;
  if (ds_value_op (shuffle) != DS_OP_VECTOR_SHUFFLE || !ds_lanes_get_index (node, &lane))
    return FALSE;
  int from = shuffle.node->form->mask[lane];
  if (from < 0)
    return ds_plan_become (plan, node, ds_plan_undef (plan, ds_node_type (node)));
  REQUIRE (ds_plan_allows (plan, node->op, ds_value_type (shuffle)),
           "after legalization the target may be unable to read another lane");
  return take_lane (plan, node, ds_value_operand (shuffle, (guint) from / lanes),
                    (guint) from % lanes);
}

static gboolean
extract_from_part (DsPlan *plan, const DsNode *node)
{
  const DsNode *whole = ds_node_operand (node, 0).node;
  guint lane = 0;
  guint first = 0;
  if (plan->late || !ds_lanes_get_index (node, &lane))
    return FALSE;
  if (whole->op == DS_OP_CONCAT_VECTORS)
    {
      guint each = ds_value_lanes (ds_node_operand (whole, 0));
      return take_lane (plan, node, ds_node_operand (whole, lane / each), lane % each);
    }
  if (whole->op != DS_OP_INSERT_SUBVECTOR || !ds_lanes_get_index (whole, &first))
    return FALSE;
  gboolean inside = lane >= first && lane - first < ds_value_lanes (ds_node_operand (whole, 1));
  return take_lane (plan, node, ds_node_operand (whole, inside), inside ? lane - first : lane);
}

static gboolean
extract_low_bits (DsPlan *plan, const DsNode *node)
{
  DsValue cast = ds_node_operand (node, 0);
  guint lane = 0;
  if (ds_value_op (cast) != DS_OP_BITCAST || !ds_type_is_integer (ds_node_type (node))
      || !ds_lanes_get_index (node, &lane))
    return FALSE;
  DsValue scalar = ds_value_operand (cast, 0);
  if (ds_value_op (scalar) == DS_OP_SCALAR_TO_VECTOR
      && ds_value_bits (scalar) == ds_value_bits (ds_value_operand (scalar, 0)))
    scalar = ds_value_operand (scalar, 0);
  if (!ds_type_is_scalar_integer (ds_value_type (scalar))
      || ds_value_bits (scalar) % ds_value_bits (cast) != 0)
    return FALSE;
  guint lowest = ds_target_is_big_endian (plan->target)
                     ? ds_value_bits (scalar) / ds_value_bits (cast) - 1
                     : 0;
  REQUIRE (lane == lowest, "lane %u does not hold the integer's low bits", lane);
  return ds_plan_become (plan, node,
                         ds_plan_resize (plan, DS_OP_ANY_EXTEND, ds_node_type (node), scalar));
}

static gboolean
extract_before_operation (DsPlan *plan, const DsNode *node)
{
  const DsNode *operation = ds_node_operand (node, 0).node;
  DsType type = ds_node_type (node);
  guint lane = 0;
  if (operation->n_operands != 2 || operation->form->n_types != 1
      || !ds_opcode_is (operation->op, DS_TRAIT_LANEWISE) || !ds_lanes_get_index (node, &lane))
    return FALSE;
  DsValue a = ds_node_operand (operation, 0);
  DsValue b = ds_node_operand (operation, 1);
  if (ds_value_type (a) != ds_value_type (b) || type != ds_type_element (ds_value_type (a))
      || !(ds_value_is_constant (a) || ds_value_is_constant (b)))
    return FALSE;
  REQUIRE_OF (operation, ds_node_has_one_use (operation),
              "the vector operation has another user, so it would stay");
  REQUIRE (ds_target_prefers (plan->target, DS_PREF_SCALAR_LANES) && !plan->late
               && (ds_target_supports (plan->target, operation->op, type)
                   || !ds_target_supports (plan->target, operation->op, ds_value_type (a))),
           "the target would rather work on the whole vector");
  return ds_plan_become (plan, node,
                         ds_plan_flagged (plan, operation->op, operation->flags,
                                          ds_lanes_extract (plan, type, a, lane),
                                          ds_lanes_extract (plan, type, b, lane)));
}

static gboolean
extract_before_comparison (DsPlan *plan, const DsNode *node)
{
  const DsNode *test = ds_node_operand (node, 0).node;
  guint lane = 0;
  if (test->op != DS_OP_SETCC || ds_node_type (node) != DS_TYPE_I1 || plan->late
      || !ds_lanes_get_index (node, &lane) || !ds_value_is_constant (ds_node_operand (test, 1)))
    return FALSE;
  REQUIRE_OF (test, ds_node_has_one_use (test),
              "the comparison has another user, so it would stay");
  REQUIRE (ds_target_prefers (plan->target, DS_PREF_SCALAR_COMPARES),
           "the target would rather compare the whole vector");
  DsType element = ds_type_element (ds_value_type (ds_node_operand (test, 0)));
  return ds_plan_become (
      plan, node,
      ds_plan_setcc (plan, DS_TYPE_I1,
                     ds_lanes_extract (plan, element, ds_node_operand (test, 0), lane),
                     ds_lanes_extract (plan, element, ds_node_operand (test, 1), lane),
                     ds_value_get_condition (ds_node_operand (test, 2))));
}

static const DsCombine combines[] = {
  { "extract-listed-lane", "A lane of a vector that is made from scalars is one of those scalars.",
    "visitEXTRACT_VECTOR_ELT", "extract_vector_elt", extract_listed_lane },
  { "extract-from-shuffle", "A lane of a shuffle is read from the vector that it came from.",
    "visitEXTRACT_VECTOR_ELT", "extract_vector_elt", extract_from_shuffle },
  { "extract-from-part", "A lane of joined vectors is read from the part that holds it.",
    "visitEXTRACT_VECTOR_ELT", "extract_vector_elt", extract_from_part },
  { "extract-low-bits",
    "The lane that holds an integer's low bits is a truncation of that integer.",
    "visitEXTRACT_VECTOR_ELT", "extract_vector_elt", extract_low_bits },
  { "extract-before-comparison",
    "Only one lane of a comparison with a constant is needed, so that lane alone is compared.",
    "visitEXTRACT_VECTOR_ELT scalarizeExtractedBinOp", "extract_vector_elt",
    extract_before_comparison },
  { "extract-before-operation",
    "Only one lane of an operation with a constant is needed, so it is done on that lane alone.",
    "visitEXTRACT_VECTOR_ELT scalarizeExtractedBinop", "extract_vector_elt",
    extract_before_operation },
};

DS_DEFINE_FAMILY (vector_extract, "vector/extract", "Reading a lane");
