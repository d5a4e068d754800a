#include "core/combine/demanded/search.h"

gboolean
ds_demand_rewrite (DsDemand *self, DsValue to, const char *sentence)
{
  self->changed = self->demanded != ds_word_mask (self->bits);
  ds_plan_explain (self->plan, sentence);
  return ds_plan_replace (self->plan, self->value, to);
}

static gboolean
visit_select (DsDemand *self, guint first)
{
  DsKnownBits yes;
  DsKnownBits no;
  if (ds_demand_operand (self, first + 1, self->demanded, &no)
      || ds_demand_operand (self, first, self->demanded, &yes))
    return TRUE;
  self->known = ds_known_bits_either (yes, no);
  return FALSE;
}

/* The promise is about the high bits, so they must stay as they are. */
static gboolean
visit_assert_zext (DsDemand *self)
{
  DsKnownBits known;
  DsWord low = ds_word_mask (ds_type_lane_bits (ds_value_get_named_type (ds_demand_get (self, 1))));
  if (ds_demand_operand (self, 0, self->demanded | ~low, &known))
    return TRUE;
  self->known = ds_known_bits_transfer (self->node, known, known);
  return FALSE;
}

static gboolean
visit_opcode (DsDemand *self)
{
  switch (self->node->op)
    {
    case DS_OP_AND:
      return ds_demand_and (self);
    case DS_OP_OR:
      return ds_demand_or (self);
    case DS_OP_XOR:
      return ds_demand_xor (self);
    case DS_OP_ADD:
    case DS_OP_SUB:
    case DS_OP_MUL:
      return ds_demand_arithmetic (self);
    case DS_OP_SMIN:
    case DS_OP_SMAX:
    case DS_OP_UMIN:
    case DS_OP_UMAX:
      return ds_demand_extreme (self);
    case DS_OP_SHL:
      return ds_demand_shl (self);
    case DS_OP_SRL:
      return ds_demand_srl (self);
    case DS_OP_SRA:
      return ds_demand_sra (self);
    case DS_OP_ROTL:
    case DS_OP_ROTR:
      return ds_demand_rotate (self);
    case DS_OP_FSHL:
    case DS_OP_FSHR:
      return ds_demand_funnel (self);
    case DS_OP_BSWAP:
    case DS_OP_BITREVERSE:
      return ds_demand_reverse (self);
    case DS_OP_ZERO_EXTEND:
    case DS_OP_SIGN_EXTEND:
    case DS_OP_ANY_EXTEND:
      return ds_demand_extension (self);
    case DS_OP_TRUNCATE:
      return ds_demand_truncate (self);
    case DS_OP_SIGN_EXTEND_INREG:
      return ds_demand_sign_extend_inreg (self);
    case DS_OP_SELECT:
    case DS_OP_VSELECT:
      return visit_select (self, 1);
    case DS_OP_SELECT_CC:
      return visit_select (self, 2);
    case DS_OP_ASSERT_ZEXT:
      return visit_assert_zext (self);
    default:
      self->known = ds_known_bits_at (self->plan->target, self->value, self->depth);
      return FALSE;
    }
}

/* A constant would just take the place of one that is kept whole on purpose, or of a load. */
static gboolean
may_become_constant (const DsNode *node)
{
  for (guint i = 0; i < node->n_operands; i++)
    if (ds_value_op (ds_node_operand (node, i)) == DS_OP_OPAQUE_CONSTANT)
      return FALSE;
  return node->op != DS_OP_LOAD && node->op != DS_OP_BUILD_VECTOR && node->op != DS_OP_SPLAT_VECTOR
         && node->op != DS_OP_BITCAST;
}

static gboolean
visit (DsDemand *self, DsPlan *plan, DsValue value, DsWord demanded, guint depth)
{
  const DsNode *node = value.node;
  DsType type = ds_value_type (value);
  guint bits = ds_type_lane_bits (type);
  *self =
      (DsDemand){ plan,           node, value, type, bits, depth, demanded & ds_word_mask (bits),
                  { 0, 0, bits }, FALSE };
  if (node->id == DS_NO_ID || node->n_operands == 0 || depth >= DS_ANALYSIS_DEPTH
      || bits > DS_WORD_BITS || !ds_type_is_integer (type))
    {
      self->known = ds_known_bits_at (plan->target, value, depth);
      return FALSE;
    }
  if (!ds_node_has_one_use (node))
    self->demanded = ds_word_mask (bits);
  if (self->demanded == 0)
    return ds_demand_rewrite (self, ds_plan_undef (plan, type), "No bit of this value is needed.");
  if (visit_opcode (self))
    return TRUE;
  if (!ds_demand_within (self, self->known.zero | self->known.one) || !may_become_constant (node))
    return FALSE;
  return ds_demand_rewrite (
      self, ds_plan_constant (plan, type, self->known.one),
      "Every bit that is needed is already known, so the value is a constant.");
}

gboolean
ds_demand_operand (DsDemand *self, guint index, DsWord demanded, DsKnownBits *known)
{
  DsDemand operand;
  gboolean found =
      visit (&operand, self->plan, ds_demand_get (self, index), demanded, self->depth + 1);
  *known = operand.known;
  /* Flags speak of all the bits. Those that a shift drops exactly are demanded, so that one holds.
   */
  if (found && operand.changed)
    {
      ds_plan_set_flags (self->plan, self->node,
                         self->node->flags & (~DS_FLAGS_POISON | DS_FLAG_EXACT));
      self->changed = self->demanded != ds_word_mask (self->bits);
    }
  return found;
}

gboolean
ds_demanded_simplify (DsPlan *plan, DsValue value, DsWord demanded)
{
  DsDemand top;
  if (!visit (&top, plan, value, demanded, 0))
    return FALSE;
  ds_plan_revisit (plan, value.node);
  return TRUE;
}
