/* The numbers and tests of a rule, as values on a match and as formulas in a proof. functions.def
 * says what each function means. */
#include "core/rules/rule.h"

#include "core/analysis/known-bits.h"

static DsNumber
plain_word (DsWord word)
{
  return (DsNumber){ .bits = { .value = word, .width = DS_WORD_BITS }, .is_plain = TRUE };
}

DsNumber
ds_number_plain (DsBits bits)
{
  return bits.term ? (DsNumber){ .bits = ds_bits_zext (bits, DS_WORD_BITS), .is_plain = TRUE }
                   : plain_word (bits.value);
}

static void
join (DsNumber *a, DsNumber *b)
{
  guint width = MAX (a->is_plain ? 0 : a->bits.width, b->is_plain ? 0 : b->bits.width);
  if (width == 0)
    return;
  *a = (DsNumber){ .bits = ds_bits_zext (a->bits, width) };
  *b = (DsNumber){ .bits = ds_bits_zext (b->bits, width) };
}

/* An amount that does not even fit the width of @a shifts out as much as the largest that does. */
static DsNumber
shift (DsBitsOp op, DsNumber a, DsBits amount)
{
  DsWord largest = ds_word_mask (a.bits.width);
  DsBits fitted = ds_bits_ite (ds_bits_below (amount, largest), ds_bits_zext (amount, a.bits.width),
                               ds_bits_constant (a.bits.width, largest));
  a.bits = ds_bits_binary (op, a.bits, fitted);
  return a;
}

static DsNumber
compute_unary (DsFunction function, DsBits a)
{
  switch (function)
    {
    case DS_FN_NOT:
      return ds_number_plain (ds_bits_is_zero (a));
    case DS_FN_SIGNED:
      return ds_number_plain (ds_bits_sext (a, DS_WORD_BITS));
    case DS_FN_COUNT_ONES:
      return ds_number_plain (ds_bits_count_ones (a));
    case DS_FN_LEADING_ZEROS:
      return ds_number_plain (ds_bits_leading_zeros (a));
    case DS_FN_TRAILING_ZEROS:
      return ds_number_plain (ds_bits_trailing_zeros (a));
    default:
      return ds_number_plain (a);
    }
}

static DsNumber
compute_binary (DsFunction function, DsNumber a, DsNumber b)
{
  static const DsBitsOp ops[] = {
    [DS_FN_ADD] = DS_BITS_ADD,
    [DS_FN_SUBTRACT] = DS_BITS_SUB,
    [DS_FN_MULTIPLY] = DS_BITS_MUL,
    [DS_FN_DIVIDE] = DS_BITS_UDIV,
    [DS_FN_REMAINDER] = DS_BITS_UREM,
    [DS_FN_AND] = DS_BITS_AND,
    [DS_FN_OR] = DS_BITS_OR,
    [DS_FN_XOR] = DS_BITS_XOR,
    [DS_FN_SHIFT_LEFT] = DS_BITS_SHL,
    [DS_FN_SHIFT_RIGHT] = DS_BITS_LSHR,
    [DS_FN_SHIFT_RIGHT_SIGNED] = DS_BITS_ASHR,
    [DS_FN_EQUAL] = DS_BITS_EQ,
  };
  switch (function)
    {
    case DS_FN_SHIFT_LEFT:
    case DS_FN_SHIFT_RIGHT:
    case DS_FN_SHIFT_RIGHT_SIGNED:
      return shift (ops[function], a, b.bits);
    case DS_FN_LESS:
      return ds_number_plain (ds_bits_binary (a.is_plain && b.is_plain ? DS_BITS_SLT : DS_BITS_ULT,
                                              ds_bits_zext (a.bits, DS_WORD_BITS),
                                              ds_bits_zext (b.bits, DS_WORD_BITS)));
    case DS_FN_CUT:
      {
        guint width = ds_type_lane_bits ((DsType) a.bits.value);
        return width ? (DsNumber){ .bits = ds_bits_zext (b.bits, width) }
                     : ds_number_plain (b.bits);
      }
    default:
      join (&a, &b);
      a.bits = ds_bits_binary (ops[function], a.bits, b.bits);
      return function == DS_FN_EQUAL ? ds_number_plain (a.bits) : a;
    }
}

static DsWord
ask_about_type (DsFunction function, DsType a, DsType b)
{
  switch (function)
    {
    case DS_FN_WIDTH:
      return ds_type_lane_bits (a);
    case DS_FN_LANES:
      return ds_type_lanes (a);
    case DS_FN_IS_VECTOR:
      return ds_type_is_vector (a);
    case DS_FN_IS_INTEGER:
      return ds_type_is_integer (a);
    default:
      return a == b;
    }
}

DsNumber
ds_function_compute (DsFunction function, const DsNumber *arguments, guint n_arguments)
{
  DsNumber last = arguments[n_arguments - 1];
  if (ds_function_get_role (function) == DS_ROLE_STATIC)
    return plain_word (
        ask_about_type (function, (DsType) arguments[0].bits.value, (DsType) last.bits.value));
  return n_arguments == 1 ? compute_unary (function, last.bits)
                          : compute_binary (function, arguments[0], last);
}

static DsNumber
compute (const DsTerm *call, const DsBindings *bindings)
{
  if (ds_term_is_connective (call))
    return ds_number_plain (ds_term_test (call, bindings));
  DsNumber a = ds_term_evaluate (call->arguments[0], bindings);
  if (call->n_arguments == 1)
    return compute_unary (call->function, a.bits);
  DsNumber b = ds_term_evaluate (call->arguments[1], bindings);
  if (call->function != DS_FN_IF)
    return compute_binary (call->function, a, b);
  DsNumber otherwise = ds_term_evaluate (call->arguments[2], bindings);
  join (&b, &otherwise);
  b.bits = ds_bits_ite (ds_bits_is_nonzero (a.bits), b.bits, otherwise.bits);
  return b;
}

DsValue
ds_bindings_get_value (const DsBindings *self, const DsTerm *variable)
{
  DsValue value = self->values[variable->variable];
  return variable->result ? ds_node_value (value.node, 1) : value;
}

static gboolean
ask_about_value (const DsTerm *call, const DsBindings *bindings)
{
  const DsTarget *target = bindings->target;
  const DsTerm *last = call->arguments[call->n_arguments - 1];
  DsValue value = ds_bindings_get_value (bindings, call->arguments[0]);
  DsWord word = ds_term_get_word (last, bindings);
  DsWord mask = word & ds_word_mask (ds_value_bits (value));
  switch (call->function)
    {
    case DS_FN_KNOWN_ZERO:
      return ds_known_zero (target, value, mask);
    case DS_FN_KNOWN_ONE:
      return (ds_known_bits (target, value).one & mask) == mask;
    case DS_FN_SIGN_BITS:
      return ds_sign_bits (target, value) >= word;
    case DS_FN_KNOWN_NON_ZERO:
      return ds_known_non_zero (target, value);
    case DS_FN_KNOWN_POWER_OF_2:
      return ds_known_power_of_2 (target, value);
    case DS_FN_KNOWN_DISJOINT:
      return bindings->types[last->type] == ds_value_type (value)
             && ds_known_disjoint (target, value, ds_bindings_get_value (bindings, last));
    case DS_FN_KNOWN_DEFINED:
      return ds_known_defined (value);
    case DS_FN_HAS_FLAG:
      return (value.node->flags & word) != 0;
    case DS_FN_ONE_USE:
      return ds_value_has_one_use (value);
    case DS_FN_IS_CONSTANT:
      return ds_value_is_constant (value);
    case DS_FN_IS_OP:
      return value.node->op == word;
    default:
      return ds_value_equal (value, ds_bindings_get_value (bindings, last));
    }
}

static DsWord
ask_preference (const DsTerm *call, const DsTarget *target, DsBits item)
{
  switch (call->preference_kind)
    {
    case DS_PREFERENCE_FLAG:
      return ds_target_prefers (target, call->preference);
    case DS_PREFERENCE_NUMBER:
      return ds_target_get_number (target, call->preference);
    case DS_PREFERENCE_TYPES:
      return ds_target_lists_type (target, call->preference, (DsType) item.value);
    case DS_PREFERENCE_RANGES:
      return ds_target_fits (target, call->preference, ds_word_signed (item.value, item.width));
    default:
      return ds_target_lists_word (target, call->preference, call->text);
    }
}

/* The arguments here are types, opcodes and condition codes, which all fit 64 bits. */
static DsWord
ask (const DsTerm *call, const DsBindings *bindings)
{
  const DsTarget *target = bindings->target;
  DsBits first = call->n_arguments > 0 ? ds_term_evaluate (call->arguments[0], bindings).bits
                                       : ds_bits_truth (FALSE);
  guint64 a = (guint64) first.value;
  guint64 b = call->n_arguments > 1 ? (guint64) ds_term_get_word (call->arguments[1], bindings) : 0;
  switch (call->function)
    {
    case DS_FN_WIDTH:
    case DS_FN_LANES:
    case DS_FN_IS_VECTOR:
    case DS_FN_IS_INTEGER:
    case DS_FN_SAME_TYPE:
      return ask_about_type (call->function, a, b);
    case DS_FN_TRUE_VALUE:
      return ds_target_get_booleans (target, a) == DS_BOOLEANS_ZERO_OR_ALL_ONES ? ~(DsWord) 0 : 1;
    case DS_FN_CLEAN_BOOLEANS:
      return ds_target_get_booleans (target, a) != DS_BOOLEANS_LOW_BIT;
    case DS_FN_SWAP:
      return a < DS_CC_INVALID ? ds_condition_swap (a) : DS_CC_INVALID;
    case DS_FN_INVERT:
      return a < DS_CC_INVALID ? ds_condition_invert (a, ds_type_is_integer (b)) : DS_CC_INVALID;
    case DS_FN_LATE:
      return bindings->late;
    case DS_FN_LEGAL:
      return ds_target_is_legal (target, a, b);
    case DS_FN_SUPPORTED:
      return ds_target_supports (target, a, b);
    case DS_FN_DESIRABLE:
      return ds_target_is_desirable (target, a, b);
    case DS_FN_LEGAL_TYPE:
      return ds_target_is_type_legal (target, a);
    case DS_FN_FREE_TRUNCATE:
      return ds_target_is_truncate_free (target, a, b);
    case DS_FN_FREE_ZERO_EXTEND:
      return ds_target_is_zero_extend_free (target, a, b);
    default:
      return ask_preference (call, target, first);
    }
}

static DsNumber
get_variable (const DsTerm *term, const DsBindings *bindings)
{
  DsWord word = bindings->words[term->variable];
  switch (bindings->variant->variables[term->variable].kind)
    {
    case DS_VARIABLE_CONSTANT:
      return (DsNumber){ .bits = ds_bits_constant (ds_type_lane_bits (bindings->types[term->type]),
                                                   word) };
    case DS_VARIABLE_AMOUNT:
    case DS_VARIABLE_CONDITION:
      return plain_word (word);
    default:
      return plain_word (0);
    }
}

DsNumber
ds_term_evaluate (const DsTerm *term, const DsBindings *bindings)
{
  if (term->kind == DS_TERM_LITERAL)
    return plain_word (term->word);
  if (term->kind == DS_TERM_TYPE)
    return plain_word (bindings->types[term->type]);
  if (term->kind == DS_TERM_CALL && term->role == DS_ROLE_ARITHMETIC)
    return compute (term, bindings);
  if (term->symbolic && bindings->get_unknown)
    return bindings->get_unknown (term, bindings->data);
  if (term->kind == DS_TERM_VARIABLE)
    return get_variable (term, bindings);
  return plain_word (term->asks_of_value ? ask_about_value (term, bindings) != 0
                                         : ask (term, bindings));
}

DsWord
ds_term_get_word (const DsTerm *term, const DsBindings *bindings)
{
  return ds_term_evaluate (term, bindings).bits.value;
}

DsBits
ds_term_test (const DsTerm *term, const DsBindings *bindings)
{
  if (!ds_term_is_connective (term))
    return ds_bits_is_nonzero (ds_term_evaluate (term, bindings).bits);
  /* The second test may cost an analysis, so it is left out where the first decides. */
  gboolean is_either = term->function == DS_FN_EITHER;
  DsBits first = ds_term_test (term->arguments[0], bindings);
  if (ds_bits_is (first, is_either))
    return first;
  DsBits second = ds_term_test (term->arguments[1], bindings);
  return first.term ? ds_bits_binary (is_either ? DS_BITS_OR : DS_BITS_AND, first, second) : second;
}
