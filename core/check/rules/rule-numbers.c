/* A rule's numbers and tests as formulas: the twin of core/rules/evaluate.c. */
#include "core/check/rules/rule-instance.h"

/* A plain number has all DS_WORD_BITS. */
typedef struct
{
  DsBits bits;
  gboolean is_plain;
} Number;

static Number evaluate (DsRuleInstance *self, const DsTerm *term);

static Number
plain (DsBits bits)
{
  return (Number){ ds_bits_zext (bits, DS_WORD_BITS), TRUE };
}

static void
join (Number *a, Number *b)
{
  guint width = MAX (a->is_plain ? 0 : a->bits.width, b->is_plain ? 0 : b->bits.width);
  if (width == 0)
    return;
  *a = (Number){ ds_bits_zext (a->bits, width) };
  *b = (Number){ ds_bits_zext (b->bits, width) };
}

static Number
shift (DsBitsOp op, Number a, Number amount)
{
  guint width = a.bits.width;
  DsBits far = op == DS_BITS_ASHR ? ds_bits_sext (ds_bits_sign (a.bits), width)
                                  : ds_bits_constant (width, 0);
  DsBits shifted = ds_bits_binary (op, a.bits, ds_bits_zext (amount.bits, width));
  a.bits = ds_bits_ite (ds_bits_below (amount.bits, ds_word_mask (width) + (width < DS_WORD_BITS)),
                        shifted, far);
  return a;
}

static Number
compute (DsRuleInstance *self, const DsTerm *call)
{
  static const DsBitsOp ops[] = { DS_BITS_ADD,  DS_BITS_SUB,  DS_BITS_MUL,  DS_BITS_UDIV,
                                  DS_BITS_UREM, DS_BITS_AND,  DS_BITS_OR,   DS_BITS_XOR,
                                  DS_BITS_SHL,  DS_BITS_LSHR, DS_BITS_ASHR, DS_BITS_EQ };
  Number a = evaluate (self, call->arguments[0]);
  Number b = call->n_arguments > 1 ? evaluate (self, call->arguments[1]) : a;
  Number c = call->n_arguments > 2 ? evaluate (self, call->arguments[2]) : a;
  switch (call->function)
    {
    case DS_FN_SHIFT_LEFT:
    case DS_FN_SHIFT_RIGHT:
    case DS_FN_SHIFT_RIGHT_SIGNED:
      return shift (ops[call->function], a, b);
    case DS_FN_LESS:
      return plain (ds_bits_binary (a.is_plain && b.is_plain ? DS_BITS_SLT : DS_BITS_ULT,
                                    plain (a.bits).bits, plain (b.bits).bits));
    case DS_FN_NOT:
      return plain (ds_bits_is_zero (a.bits));
    case DS_FN_BOTH:
    case DS_FN_EITHER:
      return plain (ds_bits_binary (call->function == DS_FN_BOTH ? DS_BITS_AND : DS_BITS_OR,
                                    ds_bits_is_nonzero (a.bits), ds_bits_is_nonzero (b.bits)));
    case DS_FN_IF:
      join (&b, &c);
      return (Number){ ds_bits_ite (ds_bits_is_nonzero (a.bits), b.bits, c.bits), b.is_plain };
    case DS_FN_UNSIGNED:
      return plain (a.bits);
    case DS_FN_SIGNED:
      return plain (ds_bits_sext (a.bits, DS_WORD_BITS));
    case DS_FN_COUNT_ONES:
      return plain (ds_bits_count_ones (a.bits));
    case DS_FN_LEADING_ZEROS:
      return plain (ds_bits_leading_zeros (a.bits));
    case DS_FN_TRAILING_ZEROS:
      return plain (ds_bits_trailing_zeros (a.bits));
    case DS_FN_CUT:
      return (Number){ ds_bits_zext (b.bits, MAX (1, ds_type_lane_bits ((DsType) a.bits.value))) };
    default:
      join (&a, &b);
      a.bits = ds_bits_binary (ops[call->function], a.bits, b.bits);
      return call->function == DS_FN_EQUAL ? plain (a.bits) : a;
    }
}

/* The same for the same question. */
static guint64
get_key (const DsRuleInstance *self, const DsTerm *term)
{
  if (term->kind == DS_TERM_VARIABLE)
    return ds_key_mix (term->variable, term->result);
  if (term->kind != DS_TERM_CALL)
    return (guint64) ds_term_evaluate (term, self->bindings).word;
  guint64 key =
      ds_key_mix_text (ds_key_mix (term->function, term->preference), term->text ? term->text : "");
  for (guint i = 0; i < term->n_arguments; i++)
    key = ds_key_mix (key, get_key (self, term->arguments[i]));
  return key;
}

static DsBits
draw_answer (DsRuleInstance *self, const DsTerm *call, guint width)
{
  return ds_formula_call (self->formula,
                          &(DsSymbol){ get_key (self, call), DS_SYMBOL_CONTEXT, width }, NULL, 0);
}

/* What a yes to @call promises of the lane @value, given that of its last argument. */
static DsBits
get_promise (const DsTerm *call, DsBits value, DsBits last)
{
  guint width = value.width;
  DsBits mask = ds_bits_zext (last, width);
  switch (call->function)
    {
    case DS_FN_KNOWN_ONE:
      return ds_bits_eq (ds_bits_and (value, mask), mask);
    case DS_FN_SIGN_BITS:
      {
        DsBits signs = ds_bits_sext (ds_bits_sign (value), width);
        DsBits top = ds_bits_binary (DS_BITS_ASHR, value,
                                     ds_bits_sub (ds_bits_constant (width, width), mask));
        return ds_bits_and (ds_bits_below (last, width + 1), ds_bits_eq (top, signs));
      }
    case DS_FN_KNOWN_NON_ZERO:
      return ds_bits_is_nonzero (value);
    case DS_FN_KNOWN_POWER_OF_2:
      return ds_bits_and (
          ds_bits_is_nonzero (value),
          ds_bits_is_zero (ds_bits_and (value, ds_bits_with (DS_BITS_SUB, value, 1))));
    default:
      return ds_bits_is_zero (ds_bits_and (value, mask));
    }
}

/* An analysis may fail to see what is true, so only its yes says anything. */
static DsBits
ask_fact (DsRuleInstance *self, const DsTerm *call)
{
  const DsTerm *last = call->arguments[call->n_arguments - 1];
  if (call->function == DS_FN_HAS_FLAG)
    return ds_rule_instance_has_flag (self, call->arguments[0]->variable, (DsFlags) last->word);
  gboolean takes_number = call->function <= DS_FN_SIGN_BITS;
  DsDatum value = ds_rule_side_run (&self->after, call->arguments[0]);
  DsDatum other = takes_number ? value : ds_rule_side_run (&self->after, last);
  DsBits answer =
      ds_bits_and (draw_answer (self, call, 1), ds_bits_truth (other.type == value.type));
  for (guint i = 0; i < ds_datum_lanes (value.type) && other.type == value.type; i++)
    {
      DsBits poison = ds_bits_or (value.lanes[i].poison, other.lanes[i].poison);
      DsBits promise =
          call->function == DS_FN_KNOWN_DEFINED
              ? ds_bits_not (poison)
              : ds_bits_or (poison, get_promise (call, value.lanes[i].bits,
                                                 takes_number ? evaluate (self, last).bits
                                                              : other.lanes[i].bits));
      answer = ds_bits_and (answer, promise);
    }
  return answer;
}

static Number
evaluate (DsRuleInstance *self, const DsTerm *term)
{
  if (!term->symbolic)
    {
      DsNumber number = ds_term_evaluate (term, self->bindings);
      return (Number){ ds_bits_constant (number.bits ? number.bits : DS_WORD_BITS, number.word),
                       !number.bits };
    }
  if (term->kind == DS_TERM_VARIABLE)
    {
      DsBits bits = ds_rule_side_get_variable (&self->after, term->variable).lanes[0].bits;
      return self->bindings->variant->variables[term->variable].kind == DS_VARIABLE_AMOUNT
                 ? plain (bits)
                 : (Number){ bits };
    }
  switch (ds_function_get_role (term->function))
    {
    case DS_ROLE_ARITHMETIC:
      return compute (self, term);
    case DS_ROLE_FACT:
      return plain (ask_fact (self, term));
    default:
      return plain (draw_answer (
          self, term,
          term->function == DS_FN_PREFERS && term->preference_kind == DS_PREFERENCE_NUMBER ? 32
                                                                                           : 1));
    }
}

DsBits
ds_rule_instance_compute (DsRuleInstance *self, const DsTerm *term, guint width)
{
  return ds_bits_zext (evaluate (self, term).bits, width);
}

DsBits
ds_rule_instance_test (DsRuleInstance *self, const DsTerm *term)
{
  return ds_bits_is_nonzero (evaluate (self, term).bits);
}
