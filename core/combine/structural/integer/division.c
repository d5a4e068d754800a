/* Divides by a constant with no division instruction, and shares divisions. */
#include "core/combine/combine.h"

#include "core/combine/structural/integer/magic.h"

typedef struct
{
  DsValue x;
  DsType type;
  guint bits;
  gboolean is_signed;
  gboolean negative;
  DsWord divisor;
  DsWord magnitude;
} Division;

static gboolean
is_signed (const DsNode *node)
{
  return node->op == DS_OP_SDIV || node->op == DS_OP_SREM;
}

static gboolean
is_remainder (const DsNode *node)
{
  return node->op == DS_OP_SREM || node->op == DS_OP_UREM;
}

/* The rules in divide.rules take the divisors that need no arithmetic. */
static gboolean
division_init (Division *self, const DsNode *node)
{
  *self = (Division){ .x = ds_node_operand (node, 0),
                      .type = ds_node_type (node),
                      .bits = ds_type_lane_bits (ds_node_type (node)),
                      .is_signed = is_signed (node) };
  if (!ds_value_get_splat (ds_node_operand (node, 1), &self->divisor))
    return FALSE;
  self->negative = self->is_signed && self->divisor & ds_word_sign_bit (self->bits);
  self->magnitude = self->negative ? -self->divisor & ds_word_mask (self->bits) : self->divisor;
  return self->magnitude > 1 && self->bits > 2;
}

/* Returns: (nullable): the remainder that goes with the quotient @node, or the other way round. */
static const DsNode *
find_partner (const DsPlan *plan, const DsNode *node)
{
  DsOpcode op = is_remainder (node) ? (is_signed (node) ? DS_OP_SDIV : DS_OP_UDIV)
                                    : (is_signed (node) ? DS_OP_SREM : DS_OP_UREM);
  return ds_dag_find (plan->dag, ds_form_get (op, ds_node_type (node)),
                      (DsValue[]){ ds_node_operand (node, 0), ds_node_operand (node, 1) }, 2);
}

/* Replaces @node, and its partner too, given the quotient. */
static gboolean
use_quotient (DsPlan *plan, const DsNode *node, DsValue quotient)
{
  DsValue product = ds_plan_binary (plan, DS_OP_MUL, quotient, ds_node_operand (node, 1));
  DsValue remainder = ds_plan_binary (plan, DS_OP_SUB, ds_node_operand (node, 0), product);
  const DsNode *partner = find_partner (plan, node);
  ds_plan_become (plan, node, is_remainder (node) ? remainder : quotient);
  return !partner || ds_plan_become (plan, partner, is_remainder (node) ? quotient : remainder);
}

static gboolean
can_shift (const DsPlan *plan, DsType type)
{
  return ds_plan_allows (plan, DS_OP_SRA, type) && ds_plan_allows (plan, DS_OP_SRL, type)
         && ds_plan_allows (plan, DS_OP_MUL, type);
}

static gboolean
divide_exactly (DsPlan *plan, const DsNode *node)
{
  Division self;
  if (!(node->flags & DS_FLAG_EXACT) || !division_init (&self, node)
      || !can_shift (plan, self.type))
    return FALSE;
  guint zeros = ds_word_trailing_zeros (self.divisor, self.bits);
  DsWord odd = self.is_signed ? (DsWord) (ds_word_signed (self.divisor, self.bits) >> zeros)
                              : ds_word_shr (self.divisor, zeros);
  DsValue amount =
      ds_plan_constant (plan, ds_target_get_shift_type (plan->target, self.type), zeros);
  DsValue shifted =
      ds_plan_flagged (plan, self.is_signed ? DS_OP_SRA : DS_OP_SRL, DS_FLAG_EXACT, self.x, amount);
  return ds_plan_become (plan, node,
                         ds_plan_immediate (plan, DS_OP_MUL, shifted, ds_magic_inverse (odd)));
}

/* A shift rounds down, so a negative dividend is first raised by one less than the divisor. */
static gboolean
divide_by_power_of_2 (DsPlan *plan, const DsNode *node)
{
  Division self;
  if (!division_init (&self, node) || !ds_word_is_power_of_2 (self.magnitude)
      || !can_shift (plan, self.type))
    return FALSE;
  guint amount = ds_word_length (self.magnitude) - 1;
  DsValue raised;
  if (amount > 1 && !plan->late
      && ds_target_lists_type (plan->target, DS_PREF_SELECTING_DIVISIONS, self.type))
    {
      DsValue below = ds_plan_setcc (plan, ds_target_get_setcc_type (plan->target, self.type),
                                     self.x, ds_plan_constant (plan, self.type, 0), DS_CC_LT);
      raised = ds_plan_select (
          plan, below, ds_plan_immediate (plan, DS_OP_ADD, self.x, self.magnitude - 1), self.x);
    }
  else
    {
      DsValue sign = ds_plan_immediate (plan, DS_OP_SRA, self.x, self.bits - 1);
      raised = ds_plan_binary (plan, DS_OP_ADD, self.x,
                               ds_plan_immediate (plan, DS_OP_SRL, sign, self.bits - amount));
    }
  DsValue quotient = ds_plan_immediate (plan, DS_OP_SRA, raised, amount);
  return use_quotient (plan, node, self.negative ? ds_plan_negate (plan, quotient) : quotient);
}

/* Returns: a type at least twice as wide in which the target multiplies, or DS_TYPE_NONE. */
static DsType
find_wide_type (const DsPlan *plan, const Division *self)
{
  DsType twice = ds_type_with_element (self->type, ds_type_integer (2 * self->bits));
  if (ds_target_is_type_legal (plan->target, self->type))
    return ds_plan_has_operation (plan, DS_OP_MUL, twice) ? twice : DS_TYPE_NONE;
  for (guint bits = 8; bits <= DS_WORD_BITS && !ds_type_is_vector (self->type); bits *= 2)
    if (bits >= 2 * self->bits
        && ds_target_is_legal (plan->target, DS_OP_MUL, ds_type_integer (bits)))
      return ds_type_integer (bits);
  return DS_TYPE_NONE;
}

/* Returns: the high half of @x times @factor, or DS_NO_VALUE if the target has no way to it. */
static DsValue
multiply_high (DsPlan *plan, const Division *self, DsValue x, DsWord factor)
{
  DsValue operands[] = { x, ds_plan_constant (plan, self->type, factor) };
  DsOpcode high = self->is_signed ? DS_OP_MULHS : DS_OP_MULHU;
  DsOpcode both = self->is_signed ? DS_OP_SMUL_LOHI : DS_OP_UMUL_LOHI;
  DsOpcode extend = self->is_signed ? DS_OP_SIGN_EXTEND : DS_OP_ZERO_EXTEND;
  if (ds_plan_has_operation (plan, high, self->type))
    return ds_plan_binary (plan, high, operands[0], operands[1]);
  if (ds_plan_has_operation (plan, both, self->type))
    return ds_node_value (
        ds_plan_exact (plan, ds_form_get_multiple (both, (DsType[]){ self->type, self->type }, 2),
                       0, operands, 2),
        1);
  DsType wide = find_wide_type (plan, self);
  if (!wide)
    return DS_NO_VALUE;
  DsValue product =
      ds_plan_binary (plan, DS_OP_MUL, ds_plan_unary (plan, extend, wide, operands[0]),
                      ds_plan_unary (plan, extend, wide, operands[1]));
  return ds_plan_unary (plan, DS_OP_TRUNCATE, self->type,
                        ds_plan_immediate (plan, DS_OP_SRL, product, self->bits));
}

static DsValue
build_unsigned (DsPlan *plan, const Division *self)
{
  DsMagic magic =
      ds_magic_unsigned (self->divisor, self->bits,
                         ds_known_bits_leading_zeros (ds_known_bits (plan->target, self->x)));
  DsValue high = multiply_high (
      plan, self, ds_plan_immediate (plan, DS_OP_SRL, self->x, magic.before), magic.factor);
  if (!high.node)
    return high;
  if (magic.factor <= ds_word_mask (self->bits))
    return ds_plan_immediate (plan, DS_OP_SRL, high, magic.after);
  /* The factor's top bit adds x. Averaging keeps that sum from overflowing. */
  DsValue half =
      ds_plan_immediate (plan, DS_OP_SRL, ds_plan_binary (plan, DS_OP_SUB, self->x, high), 1);
  return ds_plan_immediate (plan, DS_OP_SRL, ds_plan_binary (plan, DS_OP_ADD, half, high),
                            magic.after - 1);
}

static DsValue
build_signed (DsPlan *plan, const Division *self)
{
  DsMagic magic = ds_magic_signed (ds_word_signed (self->divisor, self->bits), self->bits);
  DsWord factor = self->negative ? -magic.factor : magic.factor;
  DsValue high = multiply_high (plan, self, self->x, factor);
  if (!high.node)
    return high;
  /* A factor too large for the type was read with the wrong sign, which left out one x. */
  if (((factor & ds_word_sign_bit (self->bits)) != 0) != self->negative)
    high = ds_plan_binary (plan, self->negative ? DS_OP_SUB : DS_OP_ADD, high, self->x);
  DsValue floor = ds_plan_immediate (plan, DS_OP_SRA, high, magic.after);
  return ds_plan_binary (plan, DS_OP_ADD, floor,
                         ds_plan_immediate (plan, DS_OP_SRL, floor, self->bits - 1));
}

static gboolean
divide_by_multiplying (DsPlan *plan, const DsNode *node)
{
  Division self;
  if (!division_init (&self, node) || ds_word_is_power_of_2 (self.magnitude))
    return FALSE;
  DsValue quotient = self.bits <= DS_MAGIC_MAX_BITS && can_shift (plan, self.type)
                         ? (self.is_signed ? build_signed : build_unsigned) (plan, &self)
                         : DS_NO_VALUE;
  REQUIRE (quotient.node, "the target cannot get the high half of a product of %s",
           ds_type_name (self.type));
  return use_quotient (plan, node, quotient);
}

static gboolean
divide_once (DsPlan *plan, const DsNode *node)
{
  const DsNode *partner = find_partner (plan, node);
  DsType type = ds_node_type (node);
  DsOpcode both = is_signed (node) ? DS_OP_SDIVREM : DS_OP_UDIVREM;
  if (!partner || ds_type_is_vector (type))
    return FALSE;
  REQUIRE (
      ds_plan_has_operation (plan, both, type)
          && !ds_target_supports (plan->target, is_signed (node) ? DS_OP_SDIV : DS_OP_UDIV, type),
      "the target has no one instruction for the quotient and the remainder");
  const DsNode *pair =
      ds_plan_exact (plan, ds_form_get_multiple (both, (DsType[]){ type, type }, 2), 0,
                     (DsValue[]){ ds_node_operand (node, 0), ds_node_operand (node, 1) }, 2);
  ds_plan_become (plan, node, ds_node_value (pair, is_remainder (node)));
  return ds_plan_become (plan, partner, ds_node_value (pair, is_remainder (partner)));
}

static const DsCombine combines[] = {
  { "exact-division",
    "The division leaves no remainder, so multiplying by the divisor's inverse undoes it.",
    "visitSDIV visitUDIV", "sdiv udiv", divide_exactly },
  { "sdiv-by-power-of-2",
    "A signed division by a power of two is a shift, once a negative value is nudged towards zero.",
    "visitSDIV visitSREM", "sdiv srem", divide_by_power_of_2 },
  { "divide-by-multiplying",
    "Dividing by a constant is multiplying by its scaled reciprocal and keeping the top bits.",
    "visitUDIV visitSDIV visitUREM visitSREM", "udiv sdiv urem srem", divide_by_multiplying },
  { "divide-once", "One instruction gives both the quotient and the remainder.",
    "useDivRem visitSDIV visitUDIV visitSREM visitUREM", "udiv sdiv urem srem", divide_once },
};

DS_DEFINE_FAMILY (division, "integer/division", "Dividing by a constant");
