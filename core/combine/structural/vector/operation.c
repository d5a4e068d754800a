/* Arithmetic and logic on vectors whose lanes were moved first. */
#include "core/combine/combine.h"

#include "core/combine/structural/vector/lanes.h"

/* Division is left out: the lanes that a shuffle drops might hold a zero. */
#define HARMLESS                                                                                   \
  "add sub mul mulhs mulhu and or xor shl srl sra rotl rotr smin smax umin umax saddsat uaddsat "  \
  "ssubsat usubsat abds abdu fadd fsub fmul fdiv fminnum fmaxnum"

static gboolean
is_candidate (const DsNode *node)
{
  DsType type = ds_node_type (node);
  return ds_type_is_vector (type) && ds_type_lanes (type) <= DS_MAX_LANES
         && ds_value_type (ds_node_operand (node, 1)) == type;
}

static gboolean
is_permutation (DsValue value)
{
  return ds_value_op (value) == DS_OP_VECTOR_SHUFFLE
         && ds_value_is_undef (ds_value_operand (value, 1));
}

/* An undefined lane of an operand does not make that lane of the result undefined. */
static gboolean
fills_every_lane (const DsForm *shuffle)
{
  guint lanes = ds_type_lanes (shuffle->types[0]);
  for (guint i = 0; i < lanes; i++)
    if (shuffle->mask[i] < 0 || (guint) shuffle->mask[i] >= lanes)
      return FALSE;
  return TRUE;
}

static gboolean
shuffle_after_operation (DsPlan *plan, const DsNode *node)
{
  DsValue a = ds_node_operand (node, 0);
  DsValue b = ds_node_operand (node, 1);
  if (!is_permutation (a) || !is_permutation (b) || !is_candidate (node))
    return FALSE;
  const DsForm *form = a.node->form;
  REQUIRE (form == b.node->form, "the operands are shuffled in different ways");
  REQUIRE (ds_value_has_one_use (a) || ds_value_has_one_use (b) || a.node == b.node,
           "both shuffles have other users, so they would stay");
  REQUIRE (fills_every_lane (form) || node->op == DS_OP_ADD || node->op == DS_OP_SUB
               || node->op == DS_OP_XOR,
           "the shuffles leave a lane undefined, and the operation might not");
  DsValue whole = ds_plan_flagged (plan, node->op, node->flags, ds_value_operand (a, 0),
                                   ds_value_operand (b, 0));
  return ds_plan_become (plan, node,
                         ds_lanes_shuffle (plan, whole, ds_value_operand (a, 1), form->mask));
}

/* Whether only the first part of @value is unknown. */
static gboolean
is_padded (DsValue value)
{
  if (ds_value_op (value) != DS_OP_CONCAT_VECTORS)
    return FALSE;
  for (guint i = 1; i < value.node->n_operands; i++)
    if (!ds_value_is_undef (ds_value_operand (value, i))
        && !ds_value_is_constant (ds_value_operand (value, i)))
      return FALSE;
  return TRUE;
}

static gboolean
concat_after_operation (DsPlan *plan, const DsNode *node)
{
  DsValue a = ds_node_operand (node, 0);
  DsValue b = ds_node_operand (node, 1);
  if (!is_padded (a) || !is_padded (b) || a.node->n_operands != b.node->n_operands
      || !is_candidate (node) || !(ds_value_has_one_use (a) || ds_value_has_one_use (b)))
    return FALSE;
  DsType part = ds_value_type (ds_value_operand (a, 0));
  REQUIRE (ds_plan_has_operation (plan, node->op, part), "the target cannot do this on a %s",
           ds_type_name (part));
  DsValue parts[DS_MAX_LANES];
  for (guint i = 0; i < a.node->n_operands; i++)
    parts[i] = ds_plan_flagged (plan, node->op, node->flags, ds_value_operand (a, i),
                                ds_value_operand (b, i));
  return ds_plan_become (plan, node, ds_lanes_concat (plan, ds_node_type (node), parts));
}

static gboolean
splat_after_operation (DsPlan *plan, const DsNode *node)
{
  DsType type = ds_node_type (node);
  DsType element = ds_type_element (type);
  DsValue a = ds_node_operand (node, 0);
  DsValue b = ds_node_operand (node, 1);
  if (!ds_lanes_is_splat (a) || !ds_lanes_is_splat (b) || !is_candidate (node) || plan->late
      || !ds_type_is_float (type))
    return FALSE;
  REQUIRE (ds_target_is_type_legal (plan->target, type)
               && ds_target_supports (plan->target, node->op, element),
           "the target has no vector of this type, or cannot do this on one lane");
  DsValue scalar = ds_plan_flagged (plan, node->op, node->flags, ds_value_operand (a, 0),
                                    ds_value_operand (b, 0));
  DsValue scalars[DS_MAX_LANES];
  for (guint i = 0; i < ds_type_lanes (type); i++)
    scalars[i] = scalar;
  return ds_plan_become (plan, node, ds_lanes_build (plan, type, scalars));
}

static gboolean
mask_to_shuffle (DsPlan *plan, const DsNode *node)
{
  DsType type = ds_node_type (node);
  DsValue constant = ds_node_operand (node, 1);
  if (ds_value_op (constant) != DS_OP_BUILD_VECTOR || !ds_value_is_constant (constant)
      || !is_candidate (node))
    return FALSE;
  guint lanes = ds_type_lanes (type);
  DsWord ones = ds_word_mask (ds_type_lane_bits (type));
  int mask[DS_MAX_LANES];
  for (guint i = 0; i < lanes; i++)
    {
      DsWord word = ds_value_operand (constant, i).node->form->value & ones;
      REQUIRE (word == 0 || word == ones, "the mask keeps only a part of lane %u", i);
      mask[i] = (int) (word ? i : lanes + i);
    }
  REQUIRE (ds_target_prefers (plan->target, DS_PREF_CLEARING_SHUFFLES)
               && ds_lanes_can_shuffle (plan, type),
           "on this target a shuffle with zero is no cheaper than the and");
  return ds_plan_become (
      plan, node,
      ds_lanes_shuffle (plan, ds_node_operand (node, 0), ds_plan_constant (plan, type, 0), mask));
}

static gboolean
truncate_listed_lanes (DsPlan *plan, const DsNode *node)
{
  DsType type = ds_node_type (node);
  DsValue build = ds_node_operand (node, 0);
  if (ds_value_op (build) != DS_OP_BUILD_VECTOR || plan->late || !ds_value_has_one_use (build)
      || ds_type_lanes (type) > DS_MAX_LANES)
    return FALSE;
  DsType element = ds_type_element (type);
  REQUIRE (
      ds_target_is_truncate_free (plan->target, ds_type_element (ds_value_type (build)), element),
      "truncating each lane would cost an instruction");
  DsValue scalars[DS_MAX_LANES];
  for (guint i = 0; i < ds_type_lanes (type); i++)
    scalars[i] = ds_plan_unary (plan, DS_OP_TRUNCATE, element, ds_value_operand (build, i));
  return ds_plan_become (plan, node, ds_lanes_build (plan, type, scalars));
}

static const DsCombine combines[] = {
  { "shuffle-after-operation",
    "Both operands are shuffled alike, so the result is shuffled instead.", "SimplifyVBinOp",
    HARMLESS, shuffle_after_operation },
  { "concat-after-operation",
    "Both operands are padded, so the operation is done on the short vectors and the result is "
    "padded.",
    "SimplifyVBinOp", HARMLESS, concat_after_operation },
  { "splat-after-operation",
    "Every lane would compute the same float, so it is computed once and copied.",
    "SimplifyVBinOp scalarizeBinOpOfSplats", "fadd fsub fmul fdiv", splat_after_operation },
  { "mask-to-shuffle",
    "A mask that keeps or clears whole lanes is a shuffle with a vector of zeros.",
    "XformToShuffleWithZero visitAND", "and", mask_to_shuffle },
  { "truncate-listed-lanes", "Scalars are truncated for free before they are put into a vector.",
    "visitTRUNCATE", "truncate", truncate_listed_lanes },
};

DS_DEFINE_FAMILY (vector_operation, "vector/operation", "Operations on vectors");
