/* What a proof of a rule leaves open: its constants, and the answers of analyses and the target. */
#include "core/check/rules/rule-instance.h"

/* The same for the same question. */
static guint64
get_key (const DsRuleInstance *self, const DsTerm *term)
{
  if (term->kind == DS_TERM_VARIABLE)
    return ds_key_mix (term->variable, term->result);
  if (term->kind != DS_TERM_CALL)
    return (guint64) ds_term_get_word (term, self->bindings);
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
  gboolean takes_number = call->function == DS_FN_KNOWN_ZERO || call->function == DS_FN_KNOWN_ONE
                          || call->function == DS_FN_SIGN_BITS;
  DsDatum value = ds_rule_side_run (&self->after, call->arguments[0]);
  DsDatum other = takes_number ? value : ds_rule_side_run (&self->after, last);
  DsBits answer =
      ds_bits_and (draw_answer (self, call, 1), ds_bits_truth (other.type == value.type));
  for (guint i = 0; i < ds_datum_lanes (value.type) && other.type == value.type; i++)
    {
      DsBits poison = ds_bits_or (value.lanes[i].poison, other.lanes[i].poison);
      DsBits argument =
          takes_number ? ds_term_evaluate (last, self->bindings).bits : other.lanes[i].bits;
      DsBits promise = call->function == DS_FN_KNOWN_DEFINED
                           ? ds_bits_not (poison)
                           : ds_bits_or (poison, get_promise (call, value.lanes[i].bits, argument));
      answer = ds_bits_and (answer, promise);
    }
  return answer;
}

DsNumber
ds_rule_instance_get_unknown (const DsTerm *term, gpointer instance)
{
  DsRuleInstance *self = instance;
  if (term->kind == DS_TERM_VARIABLE)
    {
      DsBits bits = ds_rule_side_get_variable (&self->after, term->variable).lanes[0].bits;
      gboolean is_amount =
          self->bindings->variant->variables[term->variable].kind == DS_VARIABLE_AMOUNT;
      return is_amount ? ds_number_plain (bits) : (DsNumber){ .bits = bits };
    }
  if (term->role == DS_ROLE_FACT)
    return ds_number_plain (ask_fact (self, term));
  gboolean is_count =
      term->function == DS_FN_PREFERS && term->preference_kind == DS_PREFERENCE_NUMBER;
  return ds_number_plain (draw_answer (self, term, is_count ? 32 : 1));
}
