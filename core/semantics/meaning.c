#include "core/semantics/lanewise.h"

#define NAMED_TYPE_WIDTH 64

/* The outcomes that a condition code is made of. */
enum
{
  WHEN_EQUAL = 1,
  WHEN_GREATER = 2,
  WHEN_LESS = 4,
  WHEN_UNORDERED = 8,
  IGNORES_NAN = 16,
};

guint
ds_datum_lanes (DsType type)
{
  return type == DS_TYPE_CHAIN ? 0 : ds_type_lanes (type);
}

guint
ds_datum_width (DsType type)
{
  return ds_type_lane_bits (type) ? ds_type_lane_bits (type) : NAMED_TYPE_WIDTH;
}

gboolean
ds_datum_supports (DsType type)
{
  return !ds_type_is_scalable (type) && ds_type_lane_bits (type) <= DS_WORD_BITS;
}

DsBits
ds_scope_choose (DsScope *self, guint width)
{
  return self->choose ? self->choose (self, width) : ds_bits_constant (width, 0);
}

void
ds_scope_forbid (DsScope *self, DsBits condition)
{
  self->undefined = ds_bits_or (self->undefined, condition);
}

gboolean
ds_scope_is_big_endian (const DsScope *self)
{
  return self->architecture && self->architecture->is_big_endian;
}

DsBits
ds_scope_dispute (DsScope *self, DsDispute dispute, gboolean likeliest)
{
  return self->guess ? self->guess (self, dispute, 1, NULL, 0) : ds_bits_truth (likeliest);
}

static DsBooleans
booleans_of (const DsScope *scope, DsType type)
{
  return scope->architecture ? ds_architecture_get_booleans (scope->architecture, type)
                             : DS_BOOLEANS_ZERO_OR_ONE;
}

DsLane
ds_lane_pick (DsBits condition, DsLane yes, DsLane no)
{
  return (DsLane){ ds_bits_ite (condition, yes.bits, no.bits),
                   ds_bits_ite (condition, yes.poison, no.poison) };
}

DsLane
ds_lane_freeze (DsScope *scope, DsLane lane)
{
  return ds_lane_of (
      ds_bits_ite (lane.poison, ds_scope_choose (scope, lane.bits.width), lane.bits));
}

DsLane
ds_lane_resize (DsScope *scope, DsLane lane, guint width, DsExtension extension)
{
  if (extension == DS_EXTENSION_SIGN)
    lane.bits = ds_bits_sext (lane.bits, width);
  else if (extension == DS_EXTENSION_ZERO || width <= lane.bits.width)
    lane.bits = ds_bits_zext (lane.bits, width);
  else
    lane.bits = ds_bits_concat (ds_scope_choose (scope, width - lane.bits.width), lane.bits);
  return lane;
}

DsLane
ds_lane_from_truth (DsScope *scope, DsLane truth, DsType type, DsType compared)
{
  static const DsExtension extensions[] = {
    [DS_BOOLEANS_LOW_BIT] = DS_EXTENSION_ANY,
    [DS_BOOLEANS_ZERO_OR_ONE] = DS_EXTENSION_ZERO,
    [DS_BOOLEANS_ZERO_OR_ALL_ONES] = DS_EXTENSION_SIGN,
  };
  return ds_lane_resize (scope, truth, ds_datum_width (type),
                         extensions[booleans_of (scope, compared)]);
}

static DsBits
is_improper (DsBits boolean, DsBooleans booleans)
{
  DsBits truth = ds_bits_extract (boolean, 0, 1);
  if (booleans == DS_BOOLEANS_LOW_BIT)
    return ds_bits_truth (FALSE);
  return ds_bits_ne (booleans == DS_BOOLEANS_ZERO_OR_ONE ? ds_bits_zext (truth, boolean.width)
                                                         : ds_bits_sext (truth, boolean.width),
                     boolean);
}

/* A scalar does not show whether it came from comparing integers or floats. */
DsLane
ds_lane_to_truth (const DsScope *scope, DsLane lane, DsType type)
{
  DsBits truth = ds_bits_extract (lane.bits, 0, 1);
  if (type == DS_TYPE_GLUE)
    return (DsLane){ truth, lane.poison };
  DsBits improper = ds_bits_and (
      is_improper (lane.bits, booleans_of (scope, type)),
      is_improper (lane.bits, booleans_of (scope, ds_type_with_element (type, DS_TYPE_F32))));
  return (DsLane){ truth, ds_bits_or (lane.poison, improper) };
}

/* Where true is all ones, LLVM keeps only the top bit right, as that is all that x86 reads. */
DsLane
ds_lane_to_mask (const DsScope *scope, DsLane lane, DsType type)
{
  gboolean reads_top = booleans_of (scope, type) == DS_BOOLEANS_ZERO_OR_ALL_ONES;
  return (DsLane){ ds_bits_extract (lane.bits, reads_top ? lane.bits.width - 1 : 0, 1),
                   lane.poison };
}

static DsBits
compare_integers (DsCondition code, DsBits a, DsBits b)
{
  DsBitsOp less = code & IGNORES_NAN ? DS_BITS_SLT : DS_BITS_ULT;
  /* A code that holds on two outcomes is the opposite of the one that holds on the third. */
  guint outcomes = code & (WHEN_EQUAL | WHEN_GREATER | WHEN_LESS);
  gboolean inverts = ds_word_count_ones (outcomes) >= 2;
  outcomes ^= inverts ? WHEN_EQUAL | WHEN_GREATER | WHEN_LESS : 0;
  DsBits truth = outcomes == WHEN_EQUAL     ? ds_bits_eq (a, b)
                 : outcomes == WHEN_GREATER ? ds_bits_binary (less, b, a)
                 : outcomes == WHEN_LESS    ? ds_bits_binary (less, a, b)
                                            : ds_bits_truth (FALSE);
  return inverts ? ds_bits_not (truth) : truth;
}

static DsBits
compare_floats (DsScope *scope, DsCondition code, DsBits a, DsBits b)
{
  DsBits truth = ds_bits_truth (FALSE);
  if (code == DS_CC_FALSE2 || code == DS_CC_TRUE2)
    return ds_bits_truth (code == DS_CC_TRUE2);
  if (code & WHEN_EQUAL)
    truth = ds_float_equal (a, b);
  if (code & WHEN_GREATER)
    truth = ds_bits_or (truth, ds_float_less (b, a));
  if (code & WHEN_LESS)
    truth = ds_bits_or (truth, ds_float_less (a, b));
  DsBits unordered =
      ds_bits_or (ds_float_breaks_flags (a, DS_FLAG_NNAN), ds_float_breaks_flags (b, DS_FLAG_NNAN));
  return ds_bits_ite (unordered,
                      code & IGNORES_NAN ? ds_scope_choose (scope, 1)
                                         : ds_bits_truth ((code & WHEN_UNORDERED) != 0),
                      truth);
}

static gboolean
compare (DsScope *scope, DsCondition code, DsType type, DsLane a, DsLane b, DsLane *truth)
{
  if (ds_type_is_integer (type))
    truth->bits = compare_integers (code, a.bits, b.bits);
  else if (ds_float_has_meaning (type))
    truth->bits = compare_floats (scope, code, a.bits, b.bits);
  else
    return FALSE;
  truth->poison = ds_bits_or (a.poison, b.poison);
  return TRUE;
}

/* A scalar stands for itself in every lane. */
static DsLane
lane_at (const DsDatum *datum, guint lane)
{
  return datum->lanes[ds_type_is_vector (datum->type) ? lane : 0];
}

static gboolean
compare_lane (DsScope *scope, const DsDatum *code, DsFlags flags, const DsDatum *operands,
              guint lane, DsLane *truth)
{
  DsType type = operands[0].type;
  if (type == DS_TYPE_CHAIN)
    return FALSE;
  DsLane a = lane_at (&operands[0], lane);
  DsLane b = lane_at (&operands[1], lane);
  if (ds_float_has_meaning (type))
    {
      a = ds_float_unpack (a, type);
      b = ds_float_unpack (b, type);
    }
  if (!compare (scope, (DsCondition) code->leaf->value, type, a, b, truth))
    return FALSE;
  if (ds_type_is_float (type))
    truth->poison = ds_bits_or (truth->poison, ds_bits_or (ds_float_breaks_flags (a.bits, flags),
                                                           ds_float_breaks_flags (b.bits, flags)));
  else if (flags & DS_FLAG_SAMESIGN)
    truth->poison =
        ds_bits_or (truth->poison, ds_bits_xor (ds_bits_sign (a.bits), ds_bits_sign (b.bits)));
  return TRUE;
}

static DsLane
select_lane (DsScope *scope, DsLane truth, const DsDatum *choices, DsFlags flags, guint lane)
{
  DsLane picked = ds_lane_pick (truth.bits, choices[0].lanes[lane], choices[1].lanes[lane]);
  picked.poison = ds_bits_or (picked.poison, truth.poison);
  return ds_float_has_meaning (choices[0].type)
             ? ds_float_obey_flags (scope, picked, choices[0].type, flags)
             : picked;
}

/* LLVM makes a select_cc with the flags of the comparison, and reads them as those of the select.
 */
static DsLane
select_compared (const DsLaneOp *op, DsLane truth, guint lane)
{
  DsLane plain = select_lane (op->scope, truth, &op->operands[2], 0, lane);
  if (!(op->flags & (DS_FLAG_NNAN | DS_FLAG_NINF | DS_FLAG_NSZ)))
    return plain;
  return ds_lane_pick (ds_scope_dispute (op->scope, DS_DISPUTE_FLAGS_OF_SELECT_CC, TRUE),
                       select_lane (op->scope, truth, &op->operands[2], op->flags, lane), plain);
}

gboolean
ds_meaning_branch (DsScope *scope, DsOpcode op, const DsDatum *operands, DsLane *taken)
{
  if (op == DS_OP_BR_CC)
    return compare_lane (scope, &operands[1], 0, &operands[2], 0, taken);
  *taken = op == DS_OP_BRCOND ? ds_lane_to_truth (scope, operands[1].lanes[0], operands[1].type)
                              : ds_lane_of (ds_bits_truth (TRUE));
  return TRUE;
}

/* The opcodes whose result is poison if any operand is. */
static gboolean
calculate_lane (DsLaneOp *op, guint n_operands, guint lane, DsDatum *results)
{
  DsBits *inputs[] = { &op->a, &op->b, &op->c };
  for (guint i = 0; i < MIN (n_operands, G_N_ELEMENTS (inputs)); i++)
    if (op->operands[i].type != DS_TYPE_CHAIN)
      {
        DsLane operand = lane_at (&op->operands[i], lane);
        *inputs[i] = operand.bits;
        op->poison = ds_bits_or (op->poison, operand.poison);
        if (i == 1 && ds_opcode_is (op->form->op, DS_TRAIT_DIVIDES))
          ds_scope_forbid (op->scope, operand.poison);
      }

  gboolean on_floats =
      ds_type_is_float (results[0].type) || ds_type_is_float (op->operands[0].type);
  DsBits first = on_floats ? ds_float_apply (op) : ds_integer_apply (op);
  if (first.width == 0)
    return FALSE;
  results[0].lanes[lane] = (DsLane){ first, op->poison };
  if (first.width < op->width)
    results[0].lanes[lane] = ds_lane_from_truth (op->scope, results[0].lanes[lane], results[0].type,
                                                 op->operands[0].type);
  if (op->form->n_types == 2)
    {
      DsLane second = { op->second, op->poison };
      results[1].lanes[lane] =
          op->second.width == 1
              ? ds_lane_from_truth (op->scope, second, results[1].type, results[1].type)
              : second;
    }
  return TRUE;
}

static gboolean
apply_to_lane (DsLaneOp *op, guint n_operands, guint lane, DsDatum *results)
{
  const DsDatum *operands = op->operands;
  DsLane *result = &results[0].lanes[lane];
  DsLane truth;
  switch (op->form->op)
    {
    case DS_OP_FREEZE:
      *result = ds_lane_freeze (op->scope, operands[0].lanes[lane]);
      return TRUE;
    case DS_OP_SETCC:
      if (!compare_lane (op->scope, &operands[2], op->flags, operands, lane, &truth))
        return FALSE;
      *result = ds_lane_from_truth (op->scope, truth, results[0].type, operands[0].type);
      return TRUE;
    case DS_OP_SELECT:
    case DS_OP_VSELECT:
      truth = ds_lane_to_truth (op->scope, lane_at (&operands[0], lane), operands[0].type);
      *result = select_lane (op->scope, truth, &operands[1], op->flags, lane);
      return TRUE;
    case DS_OP_SELECT_CC:
      if (ds_type_is_vector (operands[0].type)
          || !compare_lane (op->scope, &operands[4], op->flags, operands, 0, &truth))
        return FALSE;
      *result = select_compared (op, truth, lane);
      return TRUE;
    default:
      return calculate_lane (op, n_operands, lane, results);
    }
}

static gboolean
works_by_lanes (const DsForm *form, const DsDatum *operands, guint n_operands)
{
  switch (form->op)
    {
    case DS_OP_ADDE:
    case DS_OP_SUBE:
    case DS_OP_ADDC:
    case DS_OP_SUBC:
      return ds_datum_lanes (form->types[1]) == 1 && !ds_type_is_vector (form->types[0])
             && ds_datum_lanes (operands[n_operands - 1].type) == 1;
    case DS_OP_SETCCCARRY:
    case DS_OP_SHL_PARTS:
    case DS_OP_SRL_PARTS:
    case DS_OP_SRA_PARTS:
      return !ds_type_is_vector (form->types[0]) && ds_type_is_scalar_integer (operands[0].type);
    case DS_OP_SELECT:
    case DS_OP_SELECT_CC:
      return TRUE;
    default:
      return ds_opcode_is (form->op, DS_TRAIT_LANEWISE | DS_TRAIT_ASSERTS);
    }
}

static gboolean
apply_leaf (DsScope *scope, const DsForm *form, DsDatum *result)
{
  guint width = ds_datum_width (result->type);
  for (guint lane = 0; lane < ds_datum_lanes (result->type); lane++)
    switch (form->op)
      {
      case DS_OP_CONSTANT:
      case DS_OP_OPAQUE_CONSTANT:
      case DS_OP_TARGET_CONSTANT:
      case DS_OP_CONSTANT_FP:
      case DS_OP_CARRY_FALSE:
        result->lanes[lane] = ds_lane_of (ds_bits_constant (width, form->value));
        break;
      case DS_OP_UNDEF:
        result->lanes[lane] = ds_lane_of (ds_scope_choose (scope, width));
        break;
      case DS_OP_POISON:
        result->lanes[lane] = ds_lane_poison (width);
        break;
      default:
        return FALSE;
      }
  return TRUE;
}

gboolean
ds_opcode_has_meaning (DsOpcode op)
{
  switch (op)
    {
    case DS_OP_UNKNOWN:
    case DS_OP_SDIVFIX: /* The rounding of these is left open. */
    case DS_OP_UDIVFIX:
    case DS_OP_SDIVFIXSAT:
    case DS_OP_UDIVFIXSAT:
    case DS_OP_PARTIAL_REDUCE_SMLA: /* So is the lane that each product goes to. */
    case DS_OP_PARTIAL_REDUCE_UMLA:
    case DS_OP_PARTIAL_REDUCE_SUMLA:
    case DS_OP_VSCALE: /* A constant, once a length has been chosen for scalable vectors. */
      return FALSE;
    default:
      return TRUE;
    }
}

gboolean
ds_meaning_apply (DsScope *scope, const DsForm *form, DsFlags flags, const DsDatum *operands,
                  guint n_operands, DsDatum *results)
{
  if (!ds_opcode_has_meaning (form->op))
    return FALSE;
  if (n_operands == 0)
    return form->n_types == 1 && apply_leaf (scope, form, results);
  if (form->op == DS_OP_MERGE_VALUES)
    {
      for (guint i = 0; i < n_operands; i++)
        for (guint lane = 0; lane < ds_datum_lanes (operands[i].type); lane++)
          results[i].lanes[lane] = operands[i].lanes[lane];
      return TRUE;
    }
  if (ds_opcode_reduces (form->op))
    return ds_reduction_apply (scope, form, flags, operands, n_operands, results);
  if (!works_by_lanes (form, operands, n_operands))
    return ds_vector_apply (scope, form, operands, n_operands, results);

  for (guint lane = 0; lane < ds_datum_lanes (results[0].type); lane++)
    {
      DsLaneOp op = { scope,    form,
                      flags,    ds_datum_width (results[0].type),
                      operands, .poison = ds_bits_truth (FALSE) };
      if (!apply_to_lane (&op, n_operands, lane, results))
        return FALSE;
    }
  return TRUE;
}
