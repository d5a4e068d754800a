/* Demanded bits of shifts, rotates and swaps. */
#include "core/combine/demanded/search.h"

static const char *const narrower =
    "The bits that matter fit a narrower type, where the shift is cheaper.";

int
ds_demand_shift_amount (DsValue shift)
{
  DsWord amount = 0;
  return ds_value_get_splat (ds_value_operand (shift, 1), &amount) && amount < ds_value_bits (shift)
             ? (int) amount
             : -1;
}

gboolean
ds_demand_shl_keeps_signs (const DsPlan *plan, DsValue shift, DsWord demanded, guint depth)
{
  guint bits = ds_value_bits (shift);
  DsWord most =
      ds_known_bits_max (ds_known_bits_at (plan->target, ds_value_operand (shift, 1), depth + 1));
  guint lowest = ds_word_trailing_zeros (demanded, bits);
  return most <= lowest
         && ds_sign_bits_at (plan->target, ds_value_operand (shift, 0), depth + 1)
                >= bits - lowest + most;
}

static gboolean
finish_shift (DsDemand *self, DsKnownBits source)
{
  self->known = ds_known_bits_transfer (
      self->node, source,
      ds_known_bits_at (self->plan->target, ds_demand_get (self, 1), self->depth + 1));
  return FALSE;
}

/* The operand is a shift the other way, and the bits that this one shifts in are not needed. */
static gboolean
join_opposite_shifts (DsDemand *self, DsOpcode inner_op, int amount, DsWord shifted_in)
{
  DsValue inner = ds_demand_get (self, 0);
  int back = ds_value_op (inner) == inner_op && !(self->demanded & shifted_in)
                 ? ds_demand_shift_amount (inner)
                 : -1;
  return back >= 0
         && ds_demand_rewrite (
             self,
             ds_plan_immediate (self->plan, amount >= back ? self->node->op : inner_op,
                                ds_value_operand (inner, 0), ABS (amount - back)),
             "The bits that two opposite shifts clear are not needed, so one shift does.");
}

static gboolean
may_narrow (const DsDemand *self, guint bits)
{
  const DsTarget *target = self->plan->target;
  DsType narrow = ds_type_integer (bits);
  return ds_target_lists_type (target, DS_PREF_NARROW_SHIFTS, narrow)
         && ds_target_is_truncate_free (target, self->type, narrow)
         && ds_target_is_zero_extend_free (target, narrow, self->type);
}

static gboolean
narrow_shift (DsDemand *self, guint bits, DsOpcode extension, int amount)
{
  DsPlan *plan = self->plan;
  DsValue low =
      ds_plan_unary (plan, DS_OP_TRUNCATE, ds_type_integer (bits), ds_demand_get (self, 0));
  return ds_demand_rewrite (self,
                            ds_plan_unary (plan, extension, self->type,
                                           ds_plan_immediate (plan, self->node->op, low, amount)),
                            narrower);
}

static gboolean
shift_before_extension (DsDemand *self, int amount)
{
  DsPlan *plan = self->plan;
  DsValue extension = ds_demand_get (self, 0);
  DsValue inner = ds_value_operand (extension, 0);
  int inner_bits = (int) ds_value_bits (inner);
  int needed = (int) ds_word_length (self->demanded);
  if (amount < inner_bits && needed <= inner_bits
      && ds_target_is_desirable (plan->target, DS_OP_SHL, ds_value_type (inner)))
    return ds_demand_rewrite (self,
                              ds_plan_unary (plan, DS_OP_ANY_EXTEND, self->type,
                                             ds_plan_immediate (plan, DS_OP_SHL, inner, amount)),
                              narrower);

  int back = ds_value_op (inner) == DS_OP_SRL && ds_value_has_one_use (extension)
                     && ds_value_has_one_use (inner)
                 ? ds_demand_shift_amount (inner)
                 : -1;
  if (back < 0 || back >= amount || needed > inner_bits - back + amount
      || self->demanded & ds_word_mask (amount))
    return FALSE;
  DsValue wide = ds_plan_unary (plan, DS_OP_ANY_EXTEND, self->type, ds_value_operand (inner, 0));
  return ds_demand_rewrite (
      self, ds_plan_immediate (plan, DS_OP_SHL, wide, amount - back),
      "The bits that two opposite shifts clear are not needed, so one shift does.");
}

static gboolean
shl_by_constant (DsDemand *self, int amount)
{
  DsKnownBits source;
  guint half = self->bits / 2;
  guint needed = ds_word_length (self->demanded);
  if (join_opposite_shifts (self, DS_OP_SRL, amount, ds_word_mask (amount))
      || (ds_value_op (ds_demand_get (self, 0)) == DS_OP_ANY_EXTEND
          && shift_before_extension (self, amount))
      || ds_demand_operand (self, 0, self->demanded >> amount, &source)
      || ds_demand_bypass (self, self->demanded >> amount, 0))
    return TRUE;
  finish_shift (self, source);
  if (ds_type_is_vector (self->type))
    return FALSE;
  for (guint bits = 8;
       bits < self->bits && (guint) amount < needed && ds_node_has_one_use (self->node); bits *= 2)
    if (needed <= bits && may_narrow (self, bits))
      return narrow_shift (self, bits, DS_OP_ANY_EXTEND, amount);
  return (guint) amount < half && ds_word_leading_zeros (~self->demanded, self->bits) >= half
         && ds_known_bits_leading_zeros (self->known) >= self->bits - half
         && may_narrow (self, half) && narrow_shift (self, half, DS_OP_ZERO_EXTEND, amount);
}

gboolean
ds_demand_shl (DsDemand *self)
{
  DsKnownBits source = { 0, 0, self->bits };
  int amount = ds_demand_shift_amount (self->value);
  if (amount >= 0 ? shl_by_constant (self, amount)
                  : ds_word_length (self->demanded) < self->bits
                        && ds_demand_operand (
                            self, 0, ds_word_mask (ds_word_length (self->demanded)), &source))
    return TRUE;
  return ds_demand_shl_keeps_signs (self->plan, self->value, self->demanded, self->depth)
         && ds_demand_rewrite (self, ds_demand_get (self, 0),
                               "Only copies of the sign bit are needed, and the shift keeps them.");
}

static DsWord
demanded_before_right_shift (const DsDemand *self, int amount)
{
  return (self->demanded << amount
          | (self->node->flags & DS_FLAG_EXACT ? ds_word_mask (amount) : 0))
         & ds_word_mask (self->bits);
}

/* The operand is an sra, and the zeros that this srl shifts in are not needed. */
static gboolean
join_right_shifts (DsDemand *self, int amount)
{
  DsValue inner = ds_demand_get (self, 0);
  int first = ds_value_op (inner) == DS_OP_SRA && ds_value_has_one_use (inner)
                  ? ds_demand_shift_amount (inner)
                  : -1;
  return first >= 0 && !(self->demanded & ds_word_high_mask (amount, self->bits))
         && ds_demand_rewrite (
             self,
             ds_plan_immediate (self->plan, DS_OP_SRA, ds_value_operand (inner, 0),
                                MIN ((guint) (first + amount), self->bits - 1)),
             "The zeros that are shifted in are not needed, so one arithmetic shift does.");
}

gboolean
ds_demand_srl (DsDemand *self)
{
  DsKnownBits source;
  int amount = ds_demand_shift_amount (self->value);
  guint half = self->bits / 2;
  if (amount < 0)
    return finish_shift (
        self, ds_known_bits_at (self->plan->target, ds_demand_get (self, 0), self->depth + 1));
  if (join_opposite_shifts (self, DS_OP_SHL, amount, ds_word_high_mask (amount, self->bits))
      || join_right_shifts (self, amount))
    return TRUE;
  DsWord wanted = demanded_before_right_shift (self, amount);
  if ((guint) amount < half && may_narrow (self, half)
      && (ds_word_length (wanted) <= half
          || ds_known_zero (self->plan->target, ds_demand_get (self, 0), ~ds_word_mask (half))))
    return narrow_shift (self, half, DS_OP_ZERO_EXTEND, amount);
  return ds_demand_operand (self, 0, wanted, &source) || ds_demand_bypass (self, wanted, 0)
         || finish_shift (self, source);
}

static gboolean
become_srl (DsDemand *self)
{
  return ds_demand_rewrite (
      self,
      ds_plan_flagged (self->plan, DS_OP_SRL, self->node->flags & DS_FLAG_EXACT,
                       ds_demand_get (self, 0), ds_demand_get (self, 1)),
      "The copies of the sign bit are zero or not needed, so the shift may fill with zeros.");
}

gboolean
ds_demand_sra (DsDemand *self)
{
  DsPlan *plan = self->plan;
  DsValue operand = ds_demand_get (self, 0);
  DsKnownBits source;
  guint lowest = ds_word_trailing_zeros (self->demanded, self->bits);
  int amount = ds_demand_shift_amount (self->value);
  if (ds_sign_bits_at (plan->target, operand, self->depth + 1) >= self->bits - lowest)
    return ds_demand_rewrite (
        self, operand, "Only copies of the sign bit are needed, and the operand has them already.");
  if (self->demanded == 1)
    return become_srl (self);
  if (amount < 0)
    return FALSE;
  if (ds_value_op (operand) == DS_OP_SHL && ds_demand_shift_amount (operand) == amount
      && ds_plan_allows (plan, DS_OP_SIGN_EXTEND_INREG,
                         ds_type_with_element (self->type, ds_type_integer (self->bits - amount))))
    return ds_demand_rewrite (
        self, ds_plan_sign_extend_inreg (plan, ds_value_operand (operand, 0), self->bits - amount),
        "Shifting up and back down extends the sign of the low bits.");

  gboolean needs_copies = (self->demanded & ds_word_high_mask (amount, self->bits)) != 0;
  DsWord wanted = demanded_before_right_shift (self, amount)
                  | (needs_copies ? ds_word_sign_bit (self->bits) : 0);
  if (ds_demand_operand (self, 0, wanted, &source))
    return TRUE;
  if (!needs_copies || ds_known_bits_is_non_negative (source))
    return become_srl (self);
  if (ds_word_is_power_of_2 (self->demanded))
    return ds_demand_rewrite (self,
                              ds_plan_immediate (plan, DS_OP_SRL, operand, self->bits - 1 - lowest),
                              "One copy of the sign bit is needed, so the bit is moved there.");
  return ds_demand_bypass (self, wanted, 0) || finish_shift (self, source);
}

/* An amount counts modulo the width, so for a power of two its high bits do not matter. */
static gboolean
simplify_amount (DsDemand *self, guint index)
{
  DsKnownBits amount;
  return ds_word_is_power_of_2 (self->bits) && self->bits > 1
         && ds_demand_operand (self, index, self->bits - 1, &amount);
}

gboolean
ds_demand_rotate (DsDemand *self)
{
  static const char *const one_way =
      "The bits that wrap around are not needed, so the rotate is a shift.";
  DsPlan *plan = self->plan;
  DsValue operand = ds_demand_get (self, 0);
  DsKnownBits source;
  int amount = ds_demand_shift_amount (self->value);
  if (amount <= 0)
    return simplify_amount (self, 1);
  guint left = self->node->op == DS_OP_ROTL ? (guint) amount : self->bits - amount;
  if (ds_demand_operand (
          self, 0, ds_word_rotate_left (self->demanded, self->bits - left, self->bits), &source))
    return TRUE;
  if (!(self->demanded & ds_word_mask (left)) && ds_plan_allows (plan, DS_OP_SHL, self->type))
    return ds_demand_rewrite (self, ds_plan_immediate (plan, DS_OP_SHL, operand, left), one_way);
  if (ds_demand_within (self, ds_word_mask (left)) && ds_plan_allows (plan, DS_OP_SRL, self->type))
    return ds_demand_rewrite (self, ds_plan_immediate (plan, DS_OP_SRL, operand, self->bits - left),
                              one_way);
  return finish_shift (self, source);
}

gboolean
ds_demand_funnel (DsDemand *self)
{
  DsKnownBits ignored;
  DsWord amount = 0;
  if (!ds_value_get_splat (ds_demand_get (self, 2), &amount) || amount % self->bits == 0)
    return simplify_amount (self, 2);
  guint left = (guint) (self->node->op == DS_OP_FSHL ? amount % self->bits
                                                     : self->bits - amount % self->bits);
  DsWord high = self->demanded >> left;
  DsWord low = self->demanded << (self->bits - left) & ds_word_mask (self->bits);
  self->known = ds_known_bits_at (self->plan->target, self->value, self->depth);
  return ds_demand_operand (self, 0, high, &ignored) || ds_demand_operand (self, 1, low, &ignored)
         || ds_demand_bypass (self, high, low);
}

gboolean
ds_demand_reverse (DsDemand *self)
{
  DsKnownBits source;
  gboolean bytes = self->node->op == DS_OP_BSWAP;
  int above = (int) ds_word_leading_zeros (self->demanded, self->bits) / 8 * 8;
  int below = (int) ds_word_trailing_zeros (self->demanded, self->bits) / 8 * 8;
  DsOpcode shift = above > below ? DS_OP_SRL : DS_OP_SHL;
  if (bytes && above + below + 8 == (int) self->bits
      && ds_plan_allows (self->plan, shift, self->type))
    return ds_demand_rewrite (
        self, ds_plan_immediate (self->plan, shift, ds_demand_get (self, 0), ABS (above - below)),
        "Just one of the swapped bytes is needed, and a shift puts it there.");
  if (ds_demand_operand (
          self, 0, (bytes ? ds_word_swap_bytes : ds_word_reverse_bits) (self->demanded, self->bits),
          &source))
    return TRUE;
  self->known = ds_known_bits_transfer (self->node, source, source);
  return FALSE;
}
