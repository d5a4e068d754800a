#include "core/combine/structural/vector/lanes.h"

gboolean
ds_lanes_get_index (const DsNode *node, guint *index)
{
  DsWord word = 0;
  if (!ds_value_get_constant (ds_node_operand (node, node->n_operands - 1), &word)
      || word >= ds_value_lanes (ds_node_operand (node, 0)))
    return FALSE;
  *index = (guint) word;
  return TRUE;
}

gboolean
ds_lanes_is_splat (DsValue value)
{
  if (ds_value_op (value) != DS_OP_BUILD_VECTOR)
    return FALSE;
  for (guint i = 1; i < value.node->n_operands; i++)
    if (!ds_value_equal (ds_value_operand (value, i), ds_value_operand (value, 0)))
      return FALSE;
  return TRUE;
}

DsValue
ds_lanes_get_scalar (DsPlan *plan, DsValue vector, guint lane)
{
  DsOpcode op = ds_value_op (vector);
  if (op == DS_OP_BUILD_VECTOR)
    return ds_value_operand (vector, lane);
  if (op == DS_OP_SPLAT_VECTOR || (op == DS_OP_SCALAR_TO_VECTOR && lane == 0))
    return ds_value_operand (vector, 0);
  if (op == DS_OP_SCALAR_TO_VECTOR || ds_value_is_undef (vector))
    return ds_plan_undef (plan, ds_type_element (ds_value_type (vector)));
  return DS_NO_VALUE;
}

gboolean
ds_lanes_can_shuffle (const DsPlan *plan, DsType type)
{
  return ds_plan_has_operation (plan, DS_OP_VECTOR_SHUFFLE, type);
}

static DsValue
index_of (DsPlan *plan, guint lane)
{
  return ds_plan_constant (plan, DS_TYPE_I64, lane);
}

DsValue
ds_lanes_extract (DsPlan *plan, DsType type, DsValue vector, guint lane)
{
  DsValue scalar = ds_lanes_get_scalar (plan, vector, lane);
  if (scalar.node)
    return ds_plan_resize (plan, DS_OP_ANY_EXTEND, type, scalar);
  return ds_plan_node (plan, ds_form_get (DS_OP_EXTRACT_VECTOR_ELT, type), 0,
                       (DsValue[]){ vector, index_of (plan, lane) }, 2);
}

DsValue
ds_lanes_extract_run (DsPlan *plan, DsType type, DsValue vector, guint first)
{
  return ds_plan_node (plan, ds_form_get (DS_OP_EXTRACT_SUBVECTOR, type), 0,
                       (DsValue[]){ vector, index_of (plan, first) }, 2);
}

DsValue
ds_lanes_insert_run (DsPlan *plan, DsValue vector, DsValue run, guint first)
{
  return ds_plan_node (plan, ds_form_get (DS_OP_INSERT_SUBVECTOR, ds_value_type (vector)), 0,
                       (DsValue[]){ vector, run, index_of (plan, first) }, 3);
}

DsValue
ds_lanes_concat (DsPlan *plan, DsType type, const DsValue *parts)
{
  return ds_plan_node (plan, ds_form_get (DS_OP_CONCAT_VECTORS, type), 0, parts,
                       ds_type_lanes (type) / ds_value_lanes (parts[0]));
}

DsValue
ds_lanes_build (DsPlan *plan, DsType type, DsValue *scalars)
{
  guint lanes = ds_type_lanes (type);
  DsType widest = ds_type_element (type);
  for (guint i = 0; i < lanes; i++)
    if (scalars[i].node && ds_value_bits (scalars[i]) > ds_type_bits (widest))
      widest = ds_value_type (scalars[i]);
  for (guint i = 0; i < lanes; i++)
    scalars[i] = scalars[i].node && !ds_value_is_undef (scalars[i])
                     ? ds_plan_resize (plan, DS_OP_ANY_EXTEND, widest, scalars[i])
                     : ds_plan_undef (plan, widest);
  return ds_plan_node (plan, ds_form_get (DS_OP_BUILD_VECTOR, type), 0, scalars, lanes);
}

DsValue
ds_lanes_shuffle (DsPlan *plan, DsValue a, DsValue b, const int *mask)
{
  DsType type = ds_value_type (a);
  int lanes = (int) ds_type_lanes (type);
  int settled[DS_MAX_LANES];
  gboolean used[2] = { FALSE, FALSE };
  for (int i = 0; i < lanes; i++)
    {
      settled[i] = mask[i] < 0 || ds_value_is_undef (mask[i] < lanes ? a : b) ? -1
                   : ds_value_equal (a, b)                                    ? mask[i] % lanes
                                                                              : mask[i];
      if (settled[i] >= 0)
        used[settled[i] >= lanes] = TRUE;
    }
  if (!used[0] && !used[1])
    return ds_plan_undef (plan, type);

  gboolean moves = FALSE;
  for (int i = 0; i < lanes; i++)
    {
      if (settled[i] >= 0 && !used[0])
        settled[i] -= lanes;
      moves |= settled[i] >= 0 && settled[i] != i;
    }
  gboolean blends = used[0] && used[1];
  DsValue operands[] = { used[0] ? a : b,
                         blends || ds_value_is_undef (b) ? b : ds_plan_undef (plan, type) };
  if (!moves || (!blends && ds_lanes_is_splat (operands[0])))
    return operands[0];
  return ds_node_value (ds_plan_exact (plan, ds_form_get_shuffle (type, settled), 0, operands, 2),
                        0);
}

gboolean
ds_shuffle_take (DsShuffle *self, guint lanes, guint lane, DsValue source, guint from)
{
  self->mask[lane] = -1;
  if (ds_value_is_undef (source))
    return TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (self->sources); i++)
    if (!self->sources[i].node || ds_value_equal (self->sources[i], source))
      {
        self->sources[i] = source;
        self->mask[lane] = (int) (i * lanes + from);
        return TRUE;
      }
  return FALSE;
}

DsValue
ds_shuffle_finish (const DsShuffle *self, DsPlan *plan, DsType type)
{
  DsValue undef = ds_plan_undef (plan, type);
  return ds_lanes_shuffle (plan, self->sources[0].node ? self->sources[0] : undef,
                           self->sources[1].node ? self->sources[1] : undef, self->mask);
}
