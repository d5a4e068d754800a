#include "core/check/solve/evaluator.h"

#define UNKNOWN ((DsPartial){ 0, ~(DsWord) 0 })

struct _DsEvaluator
{
  GPtrArray *terms;
  DsPartial *values; /* By the index of the term. */
  DsBits *arguments; /* Room for the operands of any term. */
  guint open_kinds;
};

DsEvaluator *
ds_evaluator_new (const DsBits *roots, guint n_roots)
{
  DsEvaluator *self = g_new (DsEvaluator, 1);
  self->terms = ds_bits_list_terms (roots, n_roots);
  self->open_kinds = 1U << DS_SYMBOL_OLD_CHOICE;
  guint end = 1;
  guint most_operands = DS_BITS_MAX_OPERANDS;
  for (guint i = 0; i < self->terms->len; i++)
    {
      const DsExpr *term = self->terms->pdata[i];
      end = term->index + 1;
      most_operands = MAX (most_operands, term->n_operands);
    }
  self->values = g_new (DsPartial, end);
  self->arguments = g_new0 (DsBits, most_operands);
  return self;
}

void
ds_evaluator_free (DsEvaluator *self)
{
  g_ptr_array_unref (self->terms);
  g_free (self->values);
  g_free (self->arguments);
  g_free (self);
}

void
ds_evaluator_leave_open (DsEvaluator *self, DsSymbolKind kind)
{
  self->open_kinds |= 1U << kind;
}

guint
ds_evaluator_get_size (const DsEvaluator *self)
{
  return self->terms->len;
}

DsPartial
ds_evaluator_get (const DsEvaluator *self, DsBits bits)
{
  return bits.term ? self->values[bits.term->index] : (DsPartial){ bits.value, 0 };
}

gboolean
ds_evaluator_is_true (const DsEvaluator *self, DsBits truth)
{
  return ds_evaluator_get (self, truth).value == 1;
}

static DsPartial
either (DsPartial a, DsPartial b)
{
  return (DsPartial){ a.value, a.unknown | b.unknown | (a.value ^ b.value) };
}

/* @flip is the sign bit for a signed comparison. */
static DsPartial
compare (DsPartial a, DsPartial b, DsWord flip)
{
  DsWord least_a = (a.value ^ flip) & ~a.unknown;
  DsWord least_b = (b.value ^ flip) & ~b.unknown;
  if ((least_a | a.unknown) < least_b)
    return (DsPartial){ 1, 0 };
  return least_a >= (least_b | b.unknown) ? (DsPartial){ 0, 0 } : UNKNOWN;
}

static DsPartial
pick_nan (DsPartial a, guint width)
{
  DsBits largest = ds_bits_constant (width, a.value | a.unknown);
  if (!ds_bits_is_nan (largest).value)
    return a;
  return a.unknown ? UNKNOWN : (DsPartial){ a.value, ~ds_float_infinity (width) };
}

/* @value is what @term gives if all unknown bits are 0. */
static DsPartial
compute_partly (const DsEvaluator *self, const DsExpr *term, DsWord value)
{
  const DsBits *operands = term->operands;
  DsPartial a = ds_evaluator_get (self, operands[0]);
  DsPartial b = term->n_operands > 1 ? ds_evaluator_get (self, operands[1]) : (DsPartial){ 0, 0 };
  DsWord unknown = a.unknown | b.unknown;
  DsBits masks[] = { { a.unknown, NULL, operands[0].width }, self->arguments[1] };
  switch (term->op)
    {
    case DS_BITS_AND:
      return (DsPartial){ value, unknown & (a.value | a.unknown) & (b.value | b.unknown) };
    case DS_BITS_OR:
      return (DsPartial){ value, unknown & ~value };
    case DS_BITS_XOR:
      return (DsPartial){ value, unknown };
    case DS_BITS_ADD:
      return (DsPartial){ value, unknown | (value ^ (value + a.unknown + b.unknown)) };
    case DS_BITS_MUL:
      if ((a.value | a.unknown) == 0 || (b.value | b.unknown) == 0)
        return (DsPartial){ 0, 0 };
      return (DsPartial){ value, unknown | -unknown };
    case DS_BITS_SUB:
      return (DsPartial){ value, unknown | ((value + a.unknown) ^ (value - b.unknown)) };
    case DS_BITS_EQ:
      return (a.value ^ b.value) & ~unknown ? (DsPartial){ 0, 0 } : UNKNOWN;
    case DS_BITS_ULT:
    case DS_BITS_SLT:
      return compare (a, b, term->op == DS_BITS_SLT ? ds_word_sign_bit (operands[0].width) : 0);
    case DS_BITS_ITE:
      return a.unknown ? either (b, ds_evaluator_get (self, operands[2]))
                       : ds_evaluator_get (self, operands[a.value ? 1 : 2]);
    case DS_BITS_CONCAT:
      return (DsPartial){ value, a.unknown << operands[1].width | b.unknown };
    case DS_BITS_SHL:
    case DS_BITS_LSHR:
    case DS_BITS_ASHR:
    case DS_BITS_EXTRACT:
    case DS_BITS_SEXT:
      return b.unknown ? UNKNOWN
                       : (DsPartial){ value, ds_bits_compute (term->op, term->width, masks) };
    case DS_BITS_ANY_NAN:
      return pick_nan (a, term->width);
    default:
      return UNKNOWN;
    }
}

static DsPartial
compute (DsEvaluator *self, const DsExpr *term, const DsInputs *inputs)
{
  DsWord unknown = 0;
  for (guint i = 0; i < term->n_operands; i++)
    {
      DsPartial operand = ds_evaluator_get (self, term->operands[i]);
      self->arguments[i] = (DsBits){ operand.value, NULL, term->operands[i].width };
      unknown |= operand.unknown;
    }
  if (term->symbol && (unknown || self->open_kinds & 1U << term->symbol->kind))
    return (DsPartial){ 0, ds_word_mask (term->width) };
  if (term->symbol)
    return (DsPartial){ ds_inputs_get (inputs, term->symbol, self->arguments, term->n_operands),
                        0 };

  DsWord value = ds_bits_compute (term->op, term->width, self->arguments);
  if (!unknown)
    return (DsPartial){ value, 0 };
  DsPartial result = compute_partly (self, term, value);
  return (DsPartial){ result.value & ~result.unknown, result.unknown & ds_word_mask (term->width) };
}

void
ds_evaluator_run (DsEvaluator *self, const DsInputs *inputs)
{
  for (guint i = 0; i < self->terms->len; i++)
    {
      const DsExpr *term = self->terms->pdata[i];
      self->values[term->index] = compute (self, term, inputs);
    }
}

DsPartial
ds_evaluate (DsBits bits, const DsInputs *inputs)
{
  if (!bits.term)
    return (DsPartial){ bits.value, 0 };
  g_autoptr (DsEvaluator) evaluator = ds_evaluator_new (&bits, 1);
  ds_evaluator_run (evaluator, inputs);
  return ds_evaluator_get (evaluator, bits);
}
