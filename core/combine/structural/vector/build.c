/* Vectors that are put together lane by lane. */
#include "core/combine/combine.h"

#include "core/combine/structural/vector/lanes.h"

static gboolean
is_insertion (DsValue value, guint *lane)
{
  return ds_value_op (value) == DS_OP_INSERT_VECTOR_ELT && ds_lanes_get_index (value.node, lane);
}

static gboolean
insertions_to_build (DsPlan *plan, const DsNode *node)
{
  DsType type = ds_node_type (node);
  guint lanes = ds_type_lanes (type);
  guint lane = 0;
  if (lanes > DS_MAX_LANES || !ds_lanes_get_index (node, &lane))
    return FALSE;
  DsValue scalars[DS_MAX_LANES] = { 0 };
  DsValue base = ds_node_value (node, 0);
  guint missing = lanes;
  for (guint depth = 0; depth < DS_MAX_LANES && missing > 0 && is_insertion (base, &lane)
                        && (base.node == node || ds_value_has_one_use (base));
       depth++)
    {
      if (!scalars[lane].node)
        {
          scalars[lane] = ds_value_operand (base, 1);
          missing--;
        }
      base = ds_value_operand (base, 0);
    }
  if (missing > 0 && !ds_lanes_get_scalar (plan, base, 0).node)
    return FALSE;
  REQUIRE_OF (base.node, missing == 0 || ds_value_is_undef (base) || ds_value_has_one_use (base),
              "the vector underneath has another user, so it would be built twice");
  REQUIRE (ds_plan_allows (plan, DS_OP_BUILD_VECTOR, type),
           "after legalization the target cannot build this vector");
  for (guint i = 0; i < lanes; i++)
    if (!scalars[i].node)
      scalars[i] = ds_lanes_get_scalar (plan, base, i);
  return ds_plan_become (plan, node, ds_lanes_build (plan, type, scalars));
}

/* Whether @scalar is a whole lane of a vector with the lane type of @type. */
static gboolean
is_lane (DsValue scalar, DsType type, DsValue *source, guint *lane)
{
  if (ds_value_op (scalar) != DS_OP_EXTRACT_VECTOR_ELT || !ds_lanes_get_index (scalar.node, lane))
    return FALSE;
  *source = ds_value_operand (scalar, 0);
  return !ds_type_is_scalable (ds_value_type (*source))
         && ds_type_element (ds_value_type (*source)) == ds_type_element (type);
}

static gboolean
insert_into_shuffle (DsPlan *plan, const DsNode *node)
{
  DsValue old = ds_node_operand (node, 0);
  DsType type = ds_node_type (node);
  guint lanes = ds_type_lanes (type);
  DsValue source = DS_NO_VALUE;
  guint lane = 0;
  guint from = 0;
  if (ds_value_op (old) != DS_OP_VECTOR_SHUFFLE || lanes > DS_MAX_LANES
      || !ds_lanes_get_index (node, &lane)
      || !is_lane (ds_node_operand (node, 1), type, &source, &from)
      || ds_value_type (source) != type)
    return FALSE;
  REQUIRE_OF (old.node, ds_value_has_one_use (old),
              "the shuffle has another user, so it would stay");
  DsShuffle shuffle = { 0 };
  ds_shuffle_take (&shuffle, lanes, lane, source, from);
  for (guint i = 0; i < lanes; i++)
    {
      int picked = old.node->form->mask[i];
      if (i != lane && picked < 0)
        shuffle.mask[i] = -1;
      else if (i != lane)
        REQUIRE (ds_shuffle_take (&shuffle, lanes, i,
                                  ds_value_operand (old, (guint) picked / lanes),
                                  (guint) picked % lanes),
                 "the lanes come from more than two vectors");
    }
  REQUIRE (ds_lanes_can_shuffle (plan, type), "the target cannot shuffle a %s",
           ds_type_name (type));
  return ds_plan_become (plan, node, ds_shuffle_finish (&shuffle, plan, type));
}

static gboolean
build_of_nothing (DsPlan *plan, const DsNode *node)
{
  for (guint i = 0; i < node->n_operands; i++)
    if (!ds_value_is_undef (ds_node_operand (node, i)))
      return FALSE;
  return ds_plan_become (plan, node, ds_plan_undef (plan, ds_node_type (node)));
}

static gboolean
build_of_run (DsPlan *plan, const DsNode *node)
{
  DsType type = ds_node_type (node);
  DsValue source = DS_NO_VALUE;
  guint first = 0;
  if (!is_lane (ds_node_operand (node, 0), type, &source, &first) || first % node->n_operands != 0)
    return FALSE;
  for (guint i = 1; i < node->n_operands; i++)
    {
      DsValue other = DS_NO_VALUE;
      guint lane = 0;
      if (!is_lane (ds_node_operand (node, i), type, &other, &lane)
          || !ds_value_equal (other, source) || lane != first + i)
        return FALSE;
    }
  return (!plan->late || ds_value_type (source) == type)
         && ds_plan_become (plan, node, ds_lanes_extract_run (plan, type, source, first));
}

/* Returns: a vector of @type that holds lane @lane of @source, at the new @lane; or DS_NO_VALUE. */
static DsValue
fit_source (DsPlan *plan, DsType type, DsValue source, guint *lane)
{
  guint lanes = ds_type_lanes (type);
  guint has = ds_value_lanes (source);
  if (has % lanes == 0)
    {
      guint first = *lane - *lane % lanes;
      *lane -= first;
      return ds_lanes_extract_run (plan, type, source, first);
    }
  if (lanes % has != 0)
    return DS_NO_VALUE;
  DsValue parts[DS_MAX_LANES] = { source };
  for (guint i = 1; i < lanes / has; i++)
    parts[i] = ds_plan_undef (plan, ds_value_type (source));
  return ds_lanes_concat (plan, type, parts);
}

static gboolean
is_zero (DsValue scalar)
{
  return (ds_value_op (scalar) == DS_OP_CONSTANT || ds_value_op (scalar) == DS_OP_CONSTANT_FP)
         && scalar.node->form->value == 0;
}

static gboolean
build_to_shuffle (DsPlan *plan, const DsNode *node)
{
  DsType type = ds_node_type (node);
  guint lanes = node->n_operands;
  DsValue source = DS_NO_VALUE;
  guint from = 0;
  for (guint i = 0; i < lanes; i++)
    {
      DsValue scalar = ds_node_operand (node, i);
      if (!ds_value_is_undef (scalar) && !is_zero (scalar)
          && !is_lane (scalar, type, &source, &from))
        return FALSE;
    }
  if (!source.node || lanes > DS_MAX_LANES)
    return FALSE;
  REQUIRE (ds_lanes_can_shuffle (plan, type), "the target cannot shuffle a %s",
           ds_type_name (type));
  DsShuffle shuffle = { 0 };
  for (guint i = 0; i < lanes; i++)
    {
      DsValue scalar = ds_node_operand (node, i);
      from = i;
      if (is_lane (scalar, type, &source, &from))
        source = fit_source (plan, type, source, &from);
      else
        source = is_zero (scalar) ? ds_plan_constant (plan, type, 0) : ds_plan_undef (plan, type);
      if (!source.node)
        return FALSE;
      REQUIRE (ds_shuffle_take (&shuffle, lanes, i, source, from),
               "the lanes come from more than two vectors");
    }
  return ds_plan_become (plan, node, ds_shuffle_finish (&shuffle, plan, type));
}

static const DsCombine combines[] = {
  { "insertions-to-build", "Insertions that settle every lane become one list of the lanes.",
    "visitINSERT_VECTOR_ELT", "insert_vector_elt", insertions_to_build },
  { "insert-into-shuffle",
    "A lane that is copied into a shuffle's result can be picked by the shuffle itself.",
    "visitINSERT_VECTOR_ELT mergeInsertEltWithShuffle", "insert_vector_elt", insert_into_shuffle },
  { "build-of-nothing", "A vector whose parts are all undefined is undefined.",
    "visitBUILD_VECTOR visitCONCAT_VECTORS", "BUILD_VECTOR concat_vectors", build_of_nothing },
  { "build-of-run", "Neighbouring lanes of one vector, put together in order, are that part of it.",
    "visitBUILD_VECTOR", "BUILD_VECTOR", build_of_run },
  { "build-to-shuffle",
    "Lanes that are taken out of one or two vectors and put together again are a shuffle.",
    "visitBUILD_VECTOR reduceBuildVecToShuffle", "BUILD_VECTOR", build_to_shuffle },
};

DS_DEFINE_FAMILY (vector_build, "vector/build", "Building a vector");
