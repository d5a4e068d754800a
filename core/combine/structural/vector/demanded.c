/* SimplifyDemandedVectorElts: drops the work on lanes that nothing reads. */
#include "core/combine/combine.h"

#include "core/combine/structural/vector/lanes.h"

/* A bit for each lane. */
typedef guint64 Lanes;

static DsValue simplify (DsPlan *plan, DsValue value, Lanes demanded, guint depth);

static Lanes
run_of (guint first, guint count)
{
  return (Lanes) (ds_word_mask (count) << first);
}

/* Returns: @node with a simpler operand @index, or DS_NO_VALUE. */
static DsValue
simplify_operand (DsPlan *plan, const DsNode *node, guint index, Lanes demanded, guint depth)
{
  DsValue operand = ds_node_operand (node, index);
  if (demanded && !ds_value_has_one_use (operand))
    return DS_NO_VALUE;
  DsValue simpler = simplify (plan, operand, demanded, depth + 1);
  return simpler.node ? ds_plan_with_operand (plan, node, index, simpler) : DS_NO_VALUE;
}

/* A splat is cheaper whole than with holes, and a constant costs the same. */
static DsValue
simplify_build (DsPlan *plan, DsValue build, Lanes demanded)
{
  DsValue scalars[DS_MAX_LANES] = { 0 };
  gboolean drops = FALSE;
  for (guint i = 0; i < build.node->n_operands; i++)
    {
      DsValue scalar = ds_value_operand (build, i);
      scalars[i] = demanded >> i & 1 ? scalar : ds_plan_undef (plan, ds_value_type (scalar));
      drops |= !(demanded >> i & 1) && !ds_value_is_undef (scalar);
    }
  return drops && !ds_lanes_is_splat (build) && !ds_value_is_constant (build)
             ? ds_lanes_build (plan, ds_value_type (build), scalars)
             : DS_NO_VALUE;
}

static DsValue
simplify_insertion (DsPlan *plan, const DsNode *node, Lanes demanded, guint depth)
{
  guint first = 0;
  if (!ds_lanes_get_index (node, &first))
    return DS_NO_VALUE;
  Lanes inserted = run_of (first, ds_value_lanes (ds_node_operand (node, 1)));
  return demanded & inserted ? simplify_operand (plan, node, 0, demanded & ~inserted, depth)
                             : ds_node_operand (node, 0);
}

static DsValue
simplify_shuffle (DsPlan *plan, const DsNode *node, Lanes demanded, guint depth)
{
  guint lanes = ds_type_lanes (ds_node_type (node));
  Lanes read[2] = { 0, 0 };
  int mask[DS_MAX_LANES];
  gboolean drops = FALSE;
  for (guint i = 0; i < lanes; i++)
    {
      mask[i] = demanded >> i & 1 ? node->form->mask[i] : -1;
      drops |= mask[i] != node->form->mask[i];
      if (mask[i] >= 0)
        read[(guint) mask[i] >= lanes] |= run_of ((guint) mask[i] % lanes, 1);
    }
  if (drops && !plan->late)
    return ds_lanes_shuffle (plan, ds_node_operand (node, 0), ds_node_operand (node, 1), mask);
  DsValue simpler = simplify_operand (plan, node, 0, read[0], depth);
  return simpler.node ? simpler : simplify_operand (plan, node, 1, read[1], depth);
}

static DsValue
simplify_concat (DsPlan *plan, const DsNode *node, Lanes demanded, guint depth)
{
  guint each = ds_value_lanes (ds_node_operand (node, 0));
  DsValue simpler = DS_NO_VALUE;
  for (guint i = 0; i < node->n_operands && !simpler.node; i++)
    simpler = simplify_operand (plan, node, i, demanded >> i * each & run_of (0, each), depth);
  return simpler;
}

/* A mask that clears a lane does not read it. Only listed lanes are dropped for that, as they turn
 * into undef: the lane that a shuffle leaves out may be poison, which no mask clears. */
static Lanes
lanes_kept (const DsNode *node)
{
  DsValue mask = ds_node_operand (node, 1);
  Lanes kept = G_MAXUINT64;
  if (ds_value_op (mask) != DS_OP_BUILD_VECTOR
      || ds_value_op (ds_node_operand (node, 0)) != DS_OP_BUILD_VECTOR)
    return kept;
  for (guint i = 0; i < mask.node->n_operands; i++)
    if (ds_value_is_splat_of (ds_value_operand (mask, i), 0))
      kept &= ~run_of (i, 1);
  return kept;
}

static DsValue
simplify_lanewise (DsPlan *plan, const DsNode *node, Lanes demanded, guint depth)
{
  DsValue simpler = DS_NO_VALUE;
  for (guint i = 0; i < node->n_operands && !simpler.node; i++)
    simpler = simplify_operand (
        plan, node, i, node->op == DS_OP_AND && i == 0 ? demanded & lanes_kept (node) : demanded,
        depth);
  return simpler;
}

/* Returns: a simpler value with the same @demanded lanes, or DS_NO_VALUE. */
static DsValue
simplify (DsPlan *plan, DsValue value, Lanes demanded, guint depth)
{
  const DsNode *node = value.node;
  DsType type = ds_value_type (value);
  guint first = 0;
  if (ds_value_is_undef (value) || ds_type_lanes (type) > DS_MAX_LANES || ds_type_is_scalable (type)
      || depth >= DS_ANALYSIS_DEPTH)
    return DS_NO_VALUE;
  if (!demanded)
    return ds_plan_undef (plan, type);
  switch (node->op)
    {
    case DS_OP_BUILD_VECTOR:
      return simplify_build (plan, value, demanded);
    case DS_OP_INSERT_VECTOR_ELT:
    case DS_OP_INSERT_SUBVECTOR:
      return simplify_insertion (plan, node, demanded, depth);
    case DS_OP_VECTOR_SHUFFLE:
      return simplify_shuffle (plan, node, demanded, depth);
    case DS_OP_CONCAT_VECTORS:
      return simplify_concat (plan, node, demanded, depth);
    case DS_OP_EXTRACT_SUBVECTOR:
      return ds_lanes_get_index (node, &first) && first < DS_MAX_LANES
                 ? simplify_operand (plan, node, 0, demanded << first, depth)
                 : DS_NO_VALUE;
    case DS_OP_ADD:
    case DS_OP_SUB:
    case DS_OP_MUL:
    case DS_OP_AND:
    case DS_OP_OR:
    case DS_OP_XOR:
    case DS_OP_FADD:
    case DS_OP_FSUB:
    case DS_OP_FMUL:
    case DS_OP_FDIV:
    case DS_OP_VSELECT:
    case DS_OP_TRUNCATE:
    case DS_OP_ZERO_EXTEND:
    case DS_OP_SIGN_EXTEND:
      return simplify_lanewise (plan, node, demanded, depth);
    default:
      return DS_NO_VALUE;
    }
}

static gboolean
simplify_whole (DsPlan *plan, DsValue value, Lanes demanded)
{
  DsValue simpler = simplify (plan, value, demanded, 0);
  return simpler.node && ds_plan_replace (plan, value, simpler);
}

static gboolean
drop_unused_lanes (DsPlan *plan, const DsNode *node)
{
  DsType type = ds_node_type (node);
  return ds_type_is_vector (type)
         && simplify_whole (plan, ds_node_value (node, 0), run_of (0, ds_type_lanes (type)));
}

static gboolean
drop_unread_lanes (DsPlan *plan, const DsNode *node)
{
  DsValue vector = ds_node_operand (node, 0);
  Lanes read = 0;
  guint users = 0;
  if (vector.node->form->n_types != 1 || ds_value_lanes (vector) > DS_MAX_LANES)
    return FALSE;
  DS_FOR_EACH_USE (use, vector.node)
    {
      guint lane = 0;
      if (use->user->op != DS_OP_EXTRACT_VECTOR_ELT || !ds_lanes_get_index (use->user, &lane)
          || ++users > DS_MAX_LANES)
        return FALSE;
      read |= run_of (lane, 1);
    }
  return simplify_whole (plan, vector, read);
}

static const DsCombine combines[] = {
  { "drop-unused-lanes", "Lanes that are left out, overwritten or cleared need not be computed.",
    "SimplifyDemandedVectorElts visitVECTOR_SHUFFLE visitINSERT_VECTOR_ELT",
    "vector_shuffle insert_vector_elt insert_subvector extract_subvector and", drop_unused_lanes,
    DS_ORDER_DEMANDED },
  { "drop-unread-lanes",
    "Only some lanes of the vector are ever read, so the others need not be computed.",
    "SimplifyDemandedVectorElts visitEXTRACT_VECTOR_ELT", "extract_vector_elt", drop_unread_lanes,
    DS_ORDER_DEMANDED },
};

DS_DEFINE_FAMILY (vector_demanded, "vector/demanded", "Demanded lanes");
