/* Shuffles of scalars, of shuffles and of joined vectors. */
#include "core/combine/combine.h"

#include "core/combine/structural/vector/lanes.h"

/* Returns: the operand that @lane of @shuffle reads, or DS_NO_VALUE. @lane becomes its lane there.
 */
static DsValue
follow (const DsNode *shuffle, guint *lane)
{
  guint lanes = ds_type_lanes (ds_node_type (shuffle));
  int picked = shuffle->form->mask[*lane];
  if (picked < 0)
    return DS_NO_VALUE;
  *lane = (guint) picked % lanes;
  return ds_node_operand (shuffle, (guint) picked / lanes);
}

static gboolean
is_short (const DsNode *node)
{
  return ds_type_lanes (ds_node_type (node)) <= DS_MAX_LANES;
}

static gboolean
tidy_shuffle (DsPlan *plan, const DsNode *node)
{
  if (!is_short (node))
    return FALSE;
  DsValue tidy = ds_lanes_shuffle (plan, ds_node_operand (node, 0), ds_node_operand (node, 1),
                                   node->form->mask);
  return tidy.node != node && ds_plan_become (plan, node, tidy);
}

static gboolean
shuffle_of_scalars (DsPlan *plan, const DsNode *node)
{
  DsType type = ds_node_type (node);
  DsValue a = ds_node_operand (node, 0);
  DsValue b = ds_node_operand (node, 1);
  if (!is_short (node) || plan->late || !ds_lanes_get_scalar (plan, a, 0).node
      || !ds_lanes_get_scalar (plan, b, 0).node)
    return FALSE;
  DsValue scalars[DS_MAX_LANES] = { 0 };
  gboolean splat = TRUE;
  for (guint i = 0; i < ds_type_lanes (type); i++)
    {
      guint lane = i;
      DsValue source = follow (node, &lane);
      if (source.node)
        scalars[i] = ds_lanes_get_scalar (plan, source, lane);
      splat &= node->form->mask[i] == node->form->mask[0];
    }
  REQUIRE (splat
               || (ds_value_has_one_use (a) && (ds_value_is_undef (b) || ds_value_has_one_use (b))),
           "a shuffled vector has another user, so its lanes would be put together twice");
  return ds_plan_become (plan, node, ds_lanes_build (plan, type, scalars));
}

static gboolean
is_inner_shuffle (DsValue value)
{
  return ds_value_op (value) == DS_OP_VECTOR_SHUFFLE && ds_value_has_one_use (value);
}

/* Looks through the operands of @node that are in the set @through. */
static gboolean
compose (const DsNode *node, guint through, DsShuffle *shuffle)
{
  guint lanes = ds_type_lanes (ds_node_type (node));
  *shuffle = (DsShuffle){ 0 };
  for (guint i = 0; i < lanes; i++)
    {
      guint lane = i;
      DsValue source = follow (node, &lane);
      if (source.node && (through & (node->form->mask[i] < (int) lanes ? 1 : 2)))
        source = follow (source.node, &lane);
      shuffle->mask[i] = -1;
      if (source.node && !ds_shuffle_take (shuffle, lanes, i, source, lane))
        return FALSE;
    }
  return TRUE;
}

static gboolean
shuffle_of_shuffle (DsPlan *plan, const DsNode *node)
{
  DsType type = ds_node_type (node);
  guint inner = (is_inner_shuffle (ds_node_operand (node, 0)) ? 1 : 0)
                | (is_inner_shuffle (ds_node_operand (node, 1)) ? 2 : 0);
  if (!inner || !is_short (node))
    return FALSE;
  REQUIRE (ds_lanes_can_shuffle (plan, type), "the target cannot shuffle a %s",
           ds_type_name (type));
  DsShuffle shuffle;
  REQUIRE (compose (node, inner, &shuffle)
               || (inner == 3 && (compose (node, 1, &shuffle) || compose (node, 2, &shuffle))),
           "the lanes come from more than two vectors");
  return ds_plan_become (plan, node, ds_shuffle_finish (&shuffle, plan, type));
}

/* Returns: the @index-th part of @node, as a shuffle of the parts of its operands; or DS_NO_VALUE.
 */
static DsValue
shuffle_part (DsPlan *plan, const DsNode *node, DsType part, guint index)
{
  guint each = ds_type_lanes (part);
  DsShuffle shuffle = { 0 };
  for (guint i = 0; i < each; i++)
    {
      guint lane = index * each + i;
      DsValue source = follow (node, &lane);
      shuffle.mask[i] = -1;
      if (source.node && !ds_value_is_undef (source)
          && !ds_shuffle_take (&shuffle, each, i, ds_value_operand (source, lane / each),
                               lane % each))
        return DS_NO_VALUE;
    }
  return ds_shuffle_finish (&shuffle, plan, part);
}

static gboolean
is_padded (DsValue concat)
{
  return ds_value_op (concat) == DS_OP_CONCAT_VECTORS && concat.node->n_operands == 2
         && ds_value_is_undef (ds_value_operand (concat, 1));
}

static gboolean
shuffle_of_concats (DsPlan *plan, const DsNode *node)
{
  DsValue a = ds_node_operand (node, 0);
  DsValue b = ds_node_operand (node, 1);
  if (ds_value_op (a) != DS_OP_CONCAT_VECTORS || !is_short (node) || plan->late
      || !(
          ds_value_is_undef (b)
          || (ds_value_op (b) == DS_OP_CONCAT_VECTORS && b.node->n_operands == a.node->n_operands)))
    return FALSE;
  DsType part = ds_value_type (ds_value_operand (a, 0));
  gboolean may_shuffle = is_padded (a) && is_padded (b) && ds_lanes_can_shuffle (plan, part);
  DsValue parts[DS_MAX_LANES];
  for (guint i = 0; i < a.node->n_operands; i++)
    {
      parts[i] = shuffle_part (plan, node, part, i);
      REQUIRE (parts[i].node && (may_shuffle || ds_value_op (parts[i]) != DS_OP_VECTOR_SHUFFLE),
               "the shuffle does not move the parts whole");
    }
  return ds_plan_become (plan, node, ds_lanes_concat (plan, ds_node_type (node), parts));
}

/* Whether @node takes just one lane from operand @side, and the others unmoved from the other one.
 */
static gboolean
takes_one_lane (const DsNode *node, guint side, guint *lane)
{
  guint lanes = ds_type_lanes (ds_node_type (node));
  guint taken = 0;
  for (guint i = 0; i < lanes; i++)
    {
      int picked = node->form->mask[i];
      if (picked >= 0 && (guint) picked / lanes == side)
        {
          *lane = i;
          taken++;
        }
      else if (picked < 0 || (guint) picked % lanes != i)
        return FALSE;
    }
  return taken == 1;
}

static gboolean
shuffle_of_insertion (DsPlan *plan, const DsNode *node)
{
  for (guint side = 0; side < 2; side++)
    {
      const DsNode *insertion = ds_node_operand (node, side).node;
      guint from = 0;
      guint lane = 0;
      if (insertion->op != DS_OP_INSERT_VECTOR_ELT || !ds_lanes_get_index (insertion, &from)
          || !takes_one_lane (node, side, &lane)
          || (guint) node->form->mask[lane] % ds_type_lanes (ds_node_type (node)) != from)
        continue;
      DsValue operands[] = { ds_node_operand (node, 1 - side), ds_node_operand (insertion, 1),
                             ds_plan_constant (plan, ds_value_type (ds_node_operand (insertion, 2)),
                                               lane) };
      return ds_plan_become (plan, node, ds_plan_node (plan, insertion->form, 0, operands, 3));
    }
  return FALSE;
}

static const DsCombine combines[] = {
  { "tidy-shuffle",
    "A shuffle keeps only the vectors that it reads, and one that moves nothing is not needed.",
    "visitVECTOR_SHUFFLE", "vector_shuffle", tidy_shuffle },
  { "shuffle-of-scalars", "Scalars can be listed in the shuffled order in the first place.",
    "visitVECTOR_SHUFFLE combineShuffleOfScalars", "vector_shuffle", shuffle_of_scalars },
  { "shuffle-of-shuffle", "A shuffle of a shuffle is one shuffle.", "visitVECTOR_SHUFFLE",
    "vector_shuffle", shuffle_of_shuffle },
  { "shuffle-of-concats",
    "A shuffle of joined vectors is done on their parts, which are then joined.",
    "visitVECTOR_SHUFFLE partitionShuffleOfConcats foldShuffleOfConcatUndefs", "vector_shuffle",
    shuffle_of_concats },
  { "shuffle-of-insertion",
    "A shuffle that brings in just an inserted scalar is an insertion of that scalar.",
    "visitVECTOR_SHUFFLE replaceShuffleOfInsert", "vector_shuffle", shuffle_of_insertion },
};

DS_DEFINE_FAMILY (vector_shuffle, "vector/shuffle", "Shuffles");
