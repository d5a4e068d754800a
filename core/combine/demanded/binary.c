/* Demanded bits of logic, sums, products, minima and maxima. */
#include "core/combine/demanded/search.h"

static gboolean
keep_operand (DsDemand *self, guint index)
{
  return ds_demand_rewrite (self, ds_demand_get (self, index),
                            "The operation changes none of the bits that are needed.");
}

static gboolean
replace_constant (DsDemand *self, DsFlags flags, DsWord word, const char *sentence)
{
  DsValue constant = ds_plan_constant (self->plan, self->type, word);
  return ds_demand_rewrite (
      self, ds_plan_flagged (self->plan, self->node->op, flags, ds_demand_get (self, 0), constant),
      sentence);
}

/* Returns: the mask of 8, 16, 32... low bits that does the same as @mask on @demanded, or 0. */
static DsWord
find_extension_mask (DsWord mask, DsWord demanded, guint bits)
{
  guint width = 8;
  while (width < ds_word_length (mask & demanded))
    width *= 2;
  DsWord low = ds_word_mask (MIN (width, bits));
  return mask & demanded && !(low & demanded & ~mask) ? low : 0;
}

gboolean
ds_demand_shrink_constant (DsDemand *self, DsWord demanded)
{
  DsWord constant = 0;
  if (demanded == 0 || !ds_value_get_constant (ds_demand_get (self, 1), &constant))
    return FALSE;
  if (self->node->op == DS_OP_AND
      && ds_target_prefers (self->plan->target, DS_PREF_EXTENSION_MASKS))
    {
      DsWord low = find_extension_mask (constant, demanded, self->bits);
      if (low)
        return low != constant
               && replace_constant (
                   self, 0, low, "Bits that do not matter let the mask become a zero extension.");
    }
  if (!(constant & ~demanded) || (self->node->op == DS_OP_XOR && !(demanded & ~constant)))
    return FALSE;
  return replace_constant (self, self->node->flags, constant & demanded,
                           "The constant drops the bits that are not needed.");
}

/* Does the operation in the narrowest type that holds the demanded bits and is free to convert. */
static gboolean
shrink_operation (DsDemand *self)
{
  DsPlan *plan = self->plan;
  if (self->demanded == ds_word_mask (self->bits) || ds_type_is_vector (self->type)
      || !ds_node_has_one_use (self->node))
    return FALSE;
  for (guint bits = 8; bits < self->bits; bits *= 2)
    {
      DsType narrow = ds_type_integer (bits);
      if (bits < ds_word_length (self->demanded)
          || !ds_target_is_truncate_free (plan->target, self->type, narrow)
          || !ds_target_is_zero_extend_free (plan->target, narrow, self->type))
        continue;
      DsValue a = ds_plan_unary (plan, DS_OP_TRUNCATE, narrow, ds_demand_get (self, 0));
      DsValue b = ds_plan_unary (plan, DS_OP_TRUNCATE, narrow, ds_demand_get (self, 1));
      return ds_demand_rewrite (
          self,
          ds_plan_unary (plan, DS_OP_ANY_EXTEND, self->type,
                         ds_plan_binary (plan, self->node->op, a, b)),
          "Only low bits are needed, so the operation is done in a narrower type.");
    }
  return FALSE;
}

static gboolean
simplify_mask (DsDemand *self, DsWord mask)
{
  DsValue source = ds_demand_get (self, 0);
  DsKnownBits known = ds_known_bits_at (self->plan->target, source, self->depth);
  if (!((known.zero ^ ~mask) & self->demanded))
    return keep_operand (self, 0);
  if (ds_demand_shrink_constant (self, self->demanded & ~known.zero))
    return TRUE;
  gboolean inverted = ds_value_op (source) == DS_OP_XOR
                      && ds_value_is_splat_of (ds_value_operand (source, 1), ~(DsWord) 0);
  return inverted && ds_value_has_one_use (source)
         && known.one == (~mask & ds_word_mask (self->bits))
         && ds_demand_rewrite (
             self,
             ds_plan_binary (self->plan, DS_OP_XOR, ds_value_operand (source, 0),
                             ds_demand_get (self, 1)),
             "The mask clears just the bits that the inversion set, so one xor does both.");
}

gboolean
ds_demand_and (DsDemand *self)
{
  DsKnownBits a;
  DsKnownBits b;
  DsWord mask = 0;
  if (ds_value_get_splat (ds_demand_get (self, 1), &mask) && simplify_mask (self, mask))
    return TRUE;
  if (ds_demand_operand (self, 1, self->demanded, &b)
      || ds_demand_operand (self, 0, self->demanded & ~b.zero, &a))
    return TRUE;
  if (ds_demand_within (self, a.zero | b.one))
    return keep_operand (self, 0);
  if (ds_demand_within (self, b.zero | a.one))
    return keep_operand (self, 1);
  self->known = ds_known_bits_transfer (self->node, a, b);
  if (ds_demand_within (self, self->known.zero))
    return FALSE;
  return ds_demand_shrink_constant (self, self->demanded & ~a.zero) || shrink_operation (self)
         || ds_demand_bypass (self, self->demanded, self->demanded);
}

gboolean
ds_demand_or (DsDemand *self)
{
  DsKnownBits a;
  DsKnownBits b;
  if (ds_demand_operand (self, 1, self->demanded, &b)
      || ds_demand_operand (self, 0, self->demanded & ~b.one, &a))
    return TRUE;
  if (ds_demand_within (self, a.one | b.zero))
    return keep_operand (self, 0);
  if (ds_demand_within (self, b.one | a.zero))
    return keep_operand (self, 1);
  self->known = ds_known_bits_transfer (self->node, a, b);
  return ds_demand_shrink_constant (self, self->demanded) || shrink_operation (self)
         || ds_demand_bypass (self, self->demanded, self->demanded);
}

static gboolean
simplify_flip (DsDemand *self, DsWord flipped, DsKnownBits known)
{
  DsPlan *plan = self->plan;
  DsValue source = ds_demand_get (self, 0);
  DsWord all = ds_word_mask (self->bits);
  if (flipped == known.one)
    return ds_demand_rewrite (
        self, ds_plan_immediate (plan, DS_OP_AND, source, ~flipped & self->demanded),
        "The xor flips only bits that are set, so it is a mask.");
  if (flipped != all && ds_demand_within (self, flipped))
    return ds_demand_rewrite (self, ds_plan_not (plan, source),
                              "The xor flips every bit that is needed, so it may flip them all.");

  DsOpcode op = ds_value_op (source);
  int amount = op == DS_OP_SHL || op == DS_OP_SRL ? ds_demand_shift_amount (source) : -1;
  if (amount < 0 || !ds_value_has_one_use (source)
      || (flipped ^ (op == DS_OP_SHL ? all << amount : all >> amount)) & self->demanded)
    return FALSE;
  return ds_demand_rewrite (
      self,
      ds_plan_binary (plan, op, ds_plan_not (plan, ds_value_operand (source, 0)),
                      ds_value_operand (source, 1)),
      "The xor flips just the bits that were shifted, so they are inverted before the shift.");
}

gboolean
ds_demand_xor (DsDemand *self)
{
  DsKnownBits a;
  DsKnownBits b;
  DsWord flipped = 0;
  if (ds_demand_operand (self, 1, self->demanded, &b)
      || ds_demand_operand (self, 0, self->demanded, &a))
    return TRUE;
  if (ds_demand_within (self, b.zero))
    return keep_operand (self, 0);
  if (ds_demand_within (self, a.zero))
    return keep_operand (self, 1);
  if (shrink_operation (self))
    return TRUE;
  if (ds_demand_within (self, a.zero | b.zero))
    return ds_demand_rewrite (
        self,
        ds_plan_binary (self->plan, DS_OP_OR, ds_demand_get (self, 0), ds_demand_get (self, 1)),
        "No needed bit is set in both operands, so the xor is an or.");
  if (ds_value_get_splat (ds_demand_get (self, 1), &flipped) && simplify_flip (self, flipped, a))
    return TRUE;
  self->known = ds_known_bits_transfer (self->node, a, b);
  return ds_demand_shrink_constant (self, self->demanded)
         || ds_demand_bypass (self, self->demanded, self->demanded);
}

static gboolean
simplify_product (DsDemand *self)
{
  DsValue a = ds_demand_get (self, 0);
  DsWord factor = 0;
  guint lowest = ds_word_trailing_zeros (self->demanded, self->bits);
  if (ds_word_is_power_of_2 (self->demanded)
      && ds_value_get_splat (ds_demand_get (self, 1), &factor)
      && ds_word_trailing_zeros (factor, self->bits) == lowest)
    return ds_demand_rewrite (
        self, ds_plan_immediate (self->plan, DS_OP_SHL, a, lowest),
        "Only the product's lowest possible bit is needed, and a shift gives it.");
  return ds_value_equal (a, ds_demand_get (self, 1)) && self->demanded < 4
         && ds_demand_rewrite (self, ds_plan_immediate (self->plan, DS_OP_AND, a, 1),
                               "The two low bits of a square are the number's own lowest bit.");
}

/* y + x * -8 is y - (x << 3), whatever the factor holds above the @low bits. */
static gboolean
fold_negated_shift (DsDemand *self, guint index, DsWord low)
{
  DsValue product = ds_demand_get (self, index);
  DsWord factor = 0;
  if (ds_value_op (product) != DS_OP_MUL || !ds_value_has_one_use (product)
      || !ds_value_get_splat (ds_value_operand (product, 1), &factor))
    return FALSE;
  DsWord negated = -(factor | ~low);
  if (ds_word_is_power_of_2 (factor) || !ds_word_is_power_of_2 (negated) || negated == 1
      || negated > low || !ds_target_supports (self->plan->target, DS_OP_SHL, self->type))
    return FALSE;
  DsValue shifted = ds_plan_immediate (self->plan, DS_OP_SHL, ds_value_operand (product, 0),
                                       ds_word_length (negated) - 1);
  return ds_demand_rewrite (self,
                            ds_plan_binary (self->plan,
                                            self->node->op == DS_OP_ADD ? DS_OP_SUB : DS_OP_ADD,
                                            ds_demand_get (self, !index), shifted),
                            "In the bits that are needed, the factor is minus a power of two.");
}

/* Carries only go up, so each bit depends on the bits at and below it. */
gboolean
ds_demand_arithmetic (DsDemand *self)
{
  DsOpcode op = self->node->op;
  DsKnownBits a;
  DsKnownBits b;
  DsWord constant = 0;
  DsWord all = ds_word_mask (self->bits);
  DsWord low = ds_word_mask (ds_word_length (self->demanded));
  if ((op == DS_OP_MUL && simplify_product (self)) || ds_demand_operand (self, 1, low, &b))
    return TRUE;
  DsWord first = op == DS_OP_MUL ? low & ds_word_shr (all, ds_known_bits_trailing_zeros (b)) : low;
  if (ds_demand_operand (self, 0, first, &a) || shrink_operation (self))
    return TRUE;
  if (op == DS_OP_SUB && self->demanded == 1 && ds_value_is_splat_of (ds_demand_get (self, 0), 0))
    return keep_operand (self, 1);
  if (ds_demand_bypass (self, low, low))
    return TRUE;
  if (ds_value_get_splat (ds_demand_get (self, 1), &constant) && constant != all && constant != 1
      && (constant & low) == low)
    return replace_constant (self, 0, all, "In the bits that are needed, the constant is -1.");
  self->known = ds_known_bits_transfer (self->node, a, b);
  return (op == DS_OP_ADD && fold_negated_shift (self, 0, low))
         || (op != DS_OP_MUL && fold_negated_shift (self, 1, low));
}

gboolean
ds_demand_extreme (DsDemand *self)
{
  const DsTarget *target = self->plan->target;
  DsOpcode op = self->node->op;
  DsValue left = ds_demand_get (self, 0);
  DsValue right = ds_demand_get (self, 1);
  guint upper = self->bits - ds_word_trailing_zeros (self->demanded, self->bits);
  if (ds_sign_bits_at (target, left, self->depth + 1) >= upper
      && ds_sign_bits_at (target, right, self->depth + 1) >= upper)
    return ds_demand_rewrite (
        self,
        ds_plan_binary (self->plan, op == DS_OP_SMIN || op == DS_OP_UMAX ? DS_OP_OR : DS_OP_AND,
                        left, right),
        "Only sign bits are needed, and logic on the operands gives those.");

  DsKnownBits a = ds_known_bits_at (target, left, self->depth + 1);
  DsKnownBits b = ds_known_bits_at (target, right, self->depth + 1);
  self->known = ds_known_bits_transfer (self->node, a, b);
  if (op == DS_OP_SMIN || op == DS_OP_SMAX)
    {
      a = ds_known_bits_flip_sign (a);
      b = ds_known_bits_flip_sign (b);
    }
  gboolean left_is_smaller = ds_known_bits_max (a) <= b.one;
  gboolean wants_smaller = op == DS_OP_SMIN || op == DS_OP_UMIN;
  return (left_is_smaller || ds_known_bits_max (b) <= a.one)
         && ds_demand_rewrite (self, left_is_smaller == wants_smaller ? left : right,
                               "The known bits already show which operand is larger.");
}
