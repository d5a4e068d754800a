/* A value with several users cannot be simplified for one of them, but that one can look past it.
 */
#include "core/combine/demanded/search.h"

static DsValue
bypass_logic (const DsPlan *plan, DsValue value, DsWord demanded, guint depth)
{
  for (guint kept = 0; kept < 2; kept++)
    {
      DsKnownBits other =
          ds_known_bits_at (plan->target, ds_value_operand (value, !kept), depth + 1);
      DsWord harmless = ds_value_op (value) == DS_OP_AND ? other.one : other.zero;
      if (ds_value_op (value) != DS_OP_XOR && demanded & ~harmless)
        {
          DsKnownBits own =
              ds_known_bits_at (plan->target, ds_value_operand (value, kept), depth + 1);
          harmless |= ds_value_op (value) == DS_OP_AND ? own.zero : own.one;
        }
      if (!(demanded & ~harmless))
        return ds_value_operand (value, kept);
    }
  return DS_NO_VALUE;
}

DsValue
ds_demand_find_bypass (DsPlan *plan, DsValue value, DsWord demanded, guint depth)
{
  guint bits = ds_value_bits (value);
  demanded &= ds_word_mask (bits);
  if (depth >= DS_ANALYSIS_DEPTH || value.node->n_operands == 0 || bits > DS_WORD_BITS
      || !ds_type_is_integer (ds_value_type (value)))
    return DS_NO_VALUE;
  if (demanded == 0)
    return ds_plan_undef (plan, ds_value_type (value));

  DsValue source = ds_value_operand (value, 0);
  switch (ds_value_op (value))
    {
    case DS_OP_AND:
    case DS_OP_OR:
    case DS_OP_XOR:
      return bypass_logic (plan, value, demanded, depth);
    case DS_OP_SHL:
      return ds_demand_shl_keeps_signs (plan, value, demanded, depth) ? source : DS_NO_VALUE;
    case DS_OP_SIGN_EXTEND_INREG:
      {
        guint from = ds_type_lane_bits (ds_value_get_named_type (ds_value_operand (value, 1)));
        return ds_word_length (demanded) <= from
                       || ds_sign_bits_at (plan->target, source, depth + 1) > bits - from
                   ? source
                   : DS_NO_VALUE;
      }
    default:
      return DS_NO_VALUE;
    }
}

DsValue
ds_demanded_bypass (DsPlan *plan, DsValue value, DsWord demanded)
{
  return ds_demand_find_bypass (plan, value, demanded, 0);
}

gboolean
ds_demand_bypass (DsDemand *self, DsWord first, DsWord second)
{
  const DsWord masks[2] = { first, second };
  DsValue simpler[2] = { DS_NO_VALUE, DS_NO_VALUE };
  for (guint i = 0; i < G_N_ELEMENTS (masks); i++)
    if (masks[i] && ~masks[i] & ds_word_mask (ds_value_bits (ds_demand_get (self, i))))
      simpler[i] =
          ds_demand_find_bypass (self->plan, ds_demand_get (self, i), masks[i], self->depth + 1);
  if (!simpler[0].node && !simpler[1].node)
    return FALSE;

  DsValue operands[3];
  g_assert (self->node->n_operands <= G_N_ELEMENTS (operands));
  for (guint i = 0; i < self->node->n_operands; i++)
    operands[i] =
        i < G_N_ELEMENTS (simpler) && simpler[i].node ? simpler[i] : ds_demand_get (self, i);
  return ds_demand_rewrite (
      self, ds_plan_node (self->plan, self->node->form, 0, operands, self->node->n_operands),
      "An operand changes none of the bits that are needed here, so this user looks past "
      "it.");
}
