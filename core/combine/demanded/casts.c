/* Demanded bits of extensions and truncations. */
#include "core/combine/demanded/search.h"

static const char *const unneeded = "The bits that the extension adds are not needed.";
static const char *const never_negative =
    "The sign bit is known to be zero, so the extension fills with zeros.";

/* A vector of 0 and -1 is best kept as one. */
static gboolean
is_boolean_vector (const DsDemand *self, DsValue source)
{
  const DsTarget *target = self->plan->target;
  return self->node->op == DS_OP_SIGN_EXTEND
         && ds_target_get_booleans (target, self->type) == DS_BOOLEANS_ZERO_OR_ALL_ONES
         && ds_sign_bits_at (target, source, self->depth + 1) == ds_value_bits (source);
}

gboolean
ds_demand_extension (DsDemand *self)
{
  DsOpcode op = self->node->op;
  DsValue source = ds_demand_get (self, 0);
  DsKnownBits known;
  guint from = ds_value_bits (source);
  DsWord wanted = (self->demanded & ds_word_mask (from))
                  | (op == DS_OP_SIGN_EXTEND ? ds_word_sign_bit (from) : 0);
  if (op != DS_OP_ANY_EXTEND && ds_demand_within (self, ds_word_mask (from))
      && !is_boolean_vector (self, source))
    return ds_demand_rewrite (
        self, ds_plan_unary (self->plan, DS_OP_ANY_EXTEND, self->type, source), unneeded);
  if (ds_demand_operand (self, 0, wanted, &known))
    return TRUE;
  if (op == DS_OP_SIGN_EXTEND && ds_known_bits_is_non_negative (known))
    return ds_demand_rewrite (self,
                              ds_plan_node (self->plan, ds_form_get (DS_OP_ZERO_EXTEND, self->type),
                                            DS_FLAG_NNEG, &source, 1),
                              never_negative);
  self->known = ds_known_bits_transfer (self->node, known, known);
  return ds_demand_bypass (self, wanted, 0);
}

gboolean
ds_demand_truncate (DsDemand *self)
{
  DsPlan *plan = self->plan;
  DsValue source = ds_demand_get (self, 0);
  DsKnownBits known;
  if (ds_demand_operand (self, 0, self->demanded, &known)
      || ds_demand_bypass (self, self->demanded, 0))
    return TRUE;
  self->known = ds_known_bits_transfer (self->node, known, known);

  int amount = ds_value_op (source) == DS_OP_SRL && ds_node_has_one_use (source.node)
                   ? ds_demand_shift_amount (source)
                   : -1;
  if (amount < 0 || (guint) amount >= self->bits
      || (plan->late && !ds_target_is_desirable (plan->target, DS_OP_SRL, self->type)))
    return FALSE;
  DsWord from_above =
      ds_word_mask (ds_value_bits (source) - amount) & ~ds_word_mask (self->bits - amount);
  return !(self->demanded & from_above)
         && ds_demand_rewrite (self,
                               ds_plan_immediate (plan, DS_OP_SRL,
                                                  ds_plan_unary (plan, DS_OP_TRUNCATE, self->type,
                                                                 ds_value_operand (source, 0)),
                                                  amount),
                               "No bit that the shift brings down from above is needed, so the "
                               "truncation comes first.");
}

gboolean
ds_demand_sign_extend_inreg (DsDemand *self)
{
  DsPlan *plan = self->plan;
  DsValue source = ds_demand_get (self, 0);
  DsKnownBits known;
  guint from = ds_type_lane_bits (ds_value_get_named_type (ds_demand_get (self, 1)));
  if (self->demanded == ds_word_sign_bit (self->bits)
      && ds_sign_bits_at (plan->target, source, self->depth + 1) <= self->bits - from)
    return ds_demand_rewrite (self, ds_plan_immediate (plan, DS_OP_SHL, source, self->bits - from),
                              "Only the top bit is needed, so the sign is shifted up to it.");
  if (ds_demand_within (self, ds_word_mask (from)))
    return ds_demand_rewrite (self, source, unneeded);
  if (ds_demand_operand (self, 0, (self->demanded & ds_word_mask (from)) | ds_word_sign_bit (from),
                         &known))
    return TRUE;
  if (known.zero & ds_word_sign_bit (from))
    return ds_demand_rewrite (
        self, ds_plan_immediate (plan, DS_OP_AND, source, ds_word_mask (from)), never_negative);
  self->known = ds_known_bits_transfer (self->node, known, known);
  return FALSE;
}
