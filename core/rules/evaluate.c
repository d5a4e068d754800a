/* Computes the numbers and tests of a rule. functions.def says what each function means. */
#include "core/rules/rule.h"

#include "core/analysis/known-bits.h"

static DsNumber
plain (DsWord word)
{
  return (DsNumber){ word, 0 };
}

static guint
get_width (DsNumber number)
{
  return number.bits ? number.bits : DS_WORD_BITS;
}

static DsNumber
cut (DsWord word, guint bits)
{
  return (DsNumber){ bits ? word & ds_word_mask (bits) : word, bits };
}

static DsNumber
join (DsFunction function, DsNumber left, DsNumber right)
{
  guint bits = MAX (left.bits, right.bits);
  DsWord a = cut (left.word, bits).word;
  DsWord b = cut (right.word, bits).word;
  switch (function)
    {
    case DS_FN_ADD:
      return cut (a + b, bits);
    case DS_FN_SUBTRACT:
      return cut (a - b, bits);
    case DS_FN_MULTIPLY:
      return cut (a * b, bits);
    case DS_FN_DIVIDE:
      return cut (b ? a / b : ~(DsWord) 0, bits);
    case DS_FN_REMAINDER:
      return cut (b ? a % b : a, bits);
    case DS_FN_AND:
      return cut (a & b, bits);
    case DS_FN_OR:
      return cut (a | b, bits);
    case DS_FN_XOR:
      return cut (a ^ b, bits);
    default:
      return plain (a == b);
    }
}

static DsNumber
compute (const DsTerm *call, const DsBindings *bindings)
{
  DsNumber a = ds_term_evaluate (call->arguments[0], bindings);
  if ((call->function == DS_FN_BOTH && !a.word) || (call->function == DS_FN_EITHER && a.word))
    return plain (a.word != 0);
  DsNumber b = call->n_arguments > 1 ? ds_term_evaluate (call->arguments[1], bindings) : a;
  guint amount = (guint) MIN (b.word, DS_WORD_BITS);
  switch (call->function)
    {
    case DS_FN_SHIFT_LEFT:
      return cut (ds_word_shl (a.word, amount), a.bits);
    case DS_FN_SHIFT_RIGHT:
      return cut (ds_word_shr (a.word, amount), a.bits);
    case DS_FN_SHIFT_RIGHT_SIGNED:
      return cut (ds_word_signed (a.word, get_width (a)) >> MIN (amount, DS_WORD_BITS - 1), a.bits);
    case DS_FN_LESS:
      return plain (a.bits || b.bits ? a.word < b.word
                                     : (DsSignedWord) a.word < (DsSignedWord) b.word);
    case DS_FN_NOT:
      return plain (!a.word);
    case DS_FN_BOTH:
    case DS_FN_EITHER:
      return plain (b.word != 0);
    case DS_FN_IF:
      {
        DsNumber otherwise = ds_term_evaluate (call->arguments[2], bindings);
        return cut (a.word ? b.word : otherwise.word, MAX (b.bits, otherwise.bits));
      }
    case DS_FN_UNSIGNED:
      return plain (a.word);
    case DS_FN_SIGNED:
      return plain (ds_word_signed (a.word, get_width (a)));
    case DS_FN_COUNT_ONES:
      return plain (ds_word_count_ones (a.word));
    case DS_FN_LEADING_ZEROS:
      return plain (ds_word_leading_zeros (a.word, get_width (a)));
    case DS_FN_TRAILING_ZEROS:
      return plain (ds_word_trailing_zeros (a.word, get_width (a)));
    case DS_FN_CUT:
      return cut (b.word, ds_type_lane_bits ((DsType) a.word));
    default:
      return join (call->function, a, b);
    }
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
  DsWord word = ds_term_evaluate (last, bindings).word;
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
ask_preference (const DsTerm *call, const DsTarget *target, DsNumber item)
{
  switch (call->preference_kind)
    {
    case DS_PREFERENCE_FLAG:
      return ds_target_prefers (target, call->preference);
    case DS_PREFERENCE_NUMBER:
      return ds_target_get_number (target, call->preference);
    case DS_PREFERENCE_TYPES:
      return ds_target_lists_type (target, call->preference, (DsType) item.word);
    case DS_PREFERENCE_RANGES:
      return ds_target_fits (target, call->preference,
                             ds_word_signed (item.word, get_width (item)));
    default:
      return ds_target_lists_word (target, call->preference, call->text);
    }
}

/* The arguments here are types, opcodes and condition codes, which all fit 32 bits. */
static DsWord
ask (const DsTerm *call, const DsBindings *bindings)
{
  const DsTarget *target = bindings->target;
  DsNumber first =
      call->n_arguments > 0 ? ds_term_evaluate (call->arguments[0], bindings) : plain (0);
  guint32 a = (guint32) first.word;
  guint32 b =
      call->n_arguments > 1 ? (guint32) ds_term_evaluate (call->arguments[1], bindings).word : 0;
  switch (call->function)
    {
    case DS_FN_WIDTH:
      return ds_type_lane_bits (a);
    case DS_FN_LANES:
      return ds_type_lanes (a);
    case DS_FN_IS_VECTOR:
      return ds_type_is_vector (a);
    case DS_FN_IS_INTEGER:
      return ds_type_is_integer (a);
    case DS_FN_SAME_TYPE:
      return a == b;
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

DsNumber
ds_term_evaluate (const DsTerm *term, const DsBindings *bindings)
{
  if (term->kind == DS_TERM_TYPE)
    return plain (bindings->types[term->type]);
  if (term->kind == DS_TERM_VARIABLE)
    {
      DsVariableKind kind = bindings->variant->variables[term->variable].kind;
      DsWord word = kind >= DS_VARIABLE_CONSTANT ? bindings->words[term->variable] : 0;
      return cut (
          word, kind == DS_VARIABLE_CONSTANT ? ds_type_lane_bits (bindings->types[term->type]) : 0);
    }
  if (term->kind != DS_TERM_CALL)
    return plain (term->word);
  if (term->function <= DS_FN_CUT)
    return compute (term, bindings);
  return plain (term->function >= DS_FN_KNOWN_ZERO && term->function <= DS_FN_SAME
                    ? ask_about_value (term, bindings) != 0
                    : ask (term, bindings));
}
