/* Casts between vectors with different lanes. */
#include "core/combine/combine.h"

#include "core/combine/structural/vector/lanes.h"

/* Returns: the @bits bits that start at bit @start of the constant @source, counted in the order of
 * memory. Undefined lanes give zeros; @defined says whether there was any other. */
static DsWord
read_bits (const DsTarget *target, DsValue source, guint start, guint bits, gboolean *defined)
{
  gboolean big = ds_target_is_big_endian (target);
  guint each = ds_value_bits (source);
  guint step = MIN (each, bits);
  DsWord word = 0;
  for (guint done = 0; done < bits; done += step)
    {
      DsValue lane = ds_value_operand (source, (start + done) / each);
      guint inside = (start + done) % each;
      DsWord piece =
          lane.node->form->value >> (big ? each - step - inside : inside) & ds_word_mask (step);
      word |= piece << (big ? bits - step - done : done);
      *defined |= !ds_value_is_undef (lane);
    }
  return word;
}

static gboolean
regroup_constant (DsPlan *plan, const DsNode *node)
{
  DsType type = ds_node_type (node);
  DsValue source = ds_node_operand (node, 0);
  guint bits = ds_type_lane_bits (type);
  if (ds_value_op (source) != DS_OP_BUILD_VECTOR || !ds_value_is_constant (source)
      || ds_type_lanes (type) > DS_MAX_LANES || bits == 0
      || MAX (bits, ds_value_bits (source)) % MIN (bits, ds_value_bits (source)) != 0)
    return FALSE;
  REQUIRE (!plan->late, "after legalization the target has chosen the lanes of its constants");
  DsValue scalars[DS_MAX_LANES] = { 0 };
  for (guint i = 0; i < ds_type_lanes (type); i++)
    {
      gboolean defined = FALSE;
      DsWord word = read_bits (plan->target, source, i * bits, bits, &defined);
      scalars[i] = defined ? ds_plan_constant (plan, ds_type_element (type), word)
                           : ds_plan_undef (plan, ds_type_element (type));
    }
  return ds_plan_become (
      plan, node, ds_type_is_vector (type) ? ds_lanes_build (plan, type, scalars) : scalars[0]);
}

/* Whether @value costs nothing to cast to @type. */
static gboolean
casts_for_free (DsValue value, DsType type)
{
  return ds_value_is_undef (value) || ds_value_is_constant (value)
         || (ds_value_op (value) == DS_OP_BITCAST
             && ds_value_type (ds_value_operand (value, 0)) == type);
}

static gboolean
shuffle_between_bitcasts (DsPlan *plan, const DsNode *node)
{
  DsType type = ds_node_type (node);
  DsValue shuffle = ds_node_operand (node, 0);
  guint lanes = ds_type_lanes (type);
  if (ds_value_op (shuffle) != DS_OP_VECTOR_SHUFFLE || !ds_type_is_vector (type)
      || lanes > DS_MAX_LANES || lanes % ds_value_lanes (shuffle) != 0
      || !casts_for_free (ds_value_operand (shuffle, 0), type)
      || !casts_for_free (ds_value_operand (shuffle, 1), type))
    return FALSE;
  REQUIRE_OF (shuffle.node, ds_value_has_one_use (shuffle),
              "the shuffle has another user, so it would stay");
  REQUIRE (ds_lanes_can_shuffle (plan, type), "the target cannot shuffle a %s",
           ds_type_name (type));
  guint scale = lanes / ds_value_lanes (shuffle);
  int mask[DS_MAX_LANES];
  for (guint i = 0; i < lanes; i++)
    {
      int picked = shuffle.node->form->mask[i / scale];
      mask[i] = picked < 0 ? -1 : (int) ((guint) picked * scale + i % scale);
    }
  DsValue a = ds_plan_unary (plan, DS_OP_BITCAST, type, ds_value_operand (shuffle, 0));
  DsValue b = ds_plan_unary (plan, DS_OP_BITCAST, type, ds_value_operand (shuffle, 1));
  return ds_plan_become (plan, node, ds_lanes_shuffle (plan, a, b, mask));
}

static const DsCombine combines[] = {
  { "regroup-constant", "The bits of a constant vector are regrouped into the new lanes now.",
    "ConstantFoldBITCASTofBUILD_VECTOR visitBITCAST", "bitcast", regroup_constant },
  { "shuffle-between-bitcasts",
    "Wide lanes can be shuffled as groups of narrow ones, which saves the casts there and back.",
    "visitBITCAST", "bitcast", shuffle_between_bitcasts },
};

DS_DEFINE_FAMILY (vector_bitcast, "vector/bitcast", "Casts of vectors");
