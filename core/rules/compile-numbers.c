/* Compiles numbers, tests and types. */
#include "core/rules/compiler.h"

#define MAX_STATED_TYPES 200

static const struct
{
  const char *name;
  const char *arguments;
  DsFunctionRole role;
} functions[] = {
#define DS_FUNCTION(constant, name, arguments, role) { name, arguments, DS_ROLE_##role },
#include "core/rules/functions.def"
#undef DS_FUNCTION
};

DsFunction
ds_function_find (const char *name)
{
  DsFunction function = 0;
  while (function < DS_N_FUNCTIONS
         && (*functions[function].name != *name || strcmp (functions[function].name, name) != 0))
    function++;
  return function;
}

DsFunctionRole
ds_function_get_role (DsFunction function)
{
  return functions[function].role;
}

gboolean
ds_is_function (const char *name)
{
  return ds_function_find (name) < DS_N_FUNCTIONS;
}

static DsTerm *
new_literal (DsCompiler *self, guint line, DsWord word)
{
  DsTerm *term = ds_compiler_new_term (self, DS_TERM_LITERAL, line);
  term->word = word;
  return term;
}

static DsTerm *
new_call (DsCompiler *self, DsFunction function, guint line)
{
  DsTerm *call = ds_compiler_new_term (self, DS_TERM_CALL, line);
  call->function = function;
  call->role = functions[function].role;
  call->asks_of_value = *functions[function].arguments == 'v';
  call->symbolic = call->role == DS_ROLE_FACT || call->role == DS_ROLE_HINT;
  return call;
}

static DsTerm *
add_argument (DsTerm *call, const DsTerm *argument)
{
  if (!argument)
    return NULL;
  call->arguments[call->n_arguments++] = argument;
  call->symbolic |= argument->symbolic;
  return call;
}

DsTerm *
ds_compile_call (DsCompiler *self, DsFunction function, const DsTerm *a, const DsTerm *b)
{
  return b ? add_argument (add_argument (new_call (self, function, b->line), a), b) : NULL;
}

static DsTerm *
compile_subject (DsCompiler *self, const DsSexp *text)
{
  if (!text->word && !(ds_sexp_is_call (text, "second", 1) && text->items[1]->word))
    return ds_rule_file_fail (
        self->file, text->line,
        "this test takes a name from the pattern; give a node one with (as NAME ...)");
  DsTerm *term = text->word ? ds_compiler_refer (self, text) : ds_compile_value (self, text);
  if (term
      && (term->kind != DS_TERM_VARIABLE
          || self->variables[term->variable].kind >= DS_VARIABLE_CONDITION))
    return ds_rule_file_fail (self->file, text->line, "this test takes a value");
  return term;
}

static DsTerm *
compile_argument (DsCompiler *self, char letter, const DsSexp *text)
{
  const char *word = text->word ? text->word : "";
  DsTerm *term = NULL;
  switch (letter)
    {
    case 'v':
      return compile_subject (self, text);
    case 't':
      term = ds_compiler_new_term (self, DS_TERM_TYPE, text->line);
      term->type = ds_compile_type (self, text);
      return term->type == DS_NO_SLOT ? NULL : term;
    case 'o':
      term = new_literal (self, text->line, ds_opcode_from_name (word));
      return term->word != DS_OP_UNKNOWN
                 ? term
                 : ds_rule_file_fail (self->file, text->line,
                                      "an opcode is expected here, such as add");
    case 'f':
      term = new_literal (self, text->line, ds_flag_from_name (word, strlen (word)));
      return term->word ? term
                        : ds_rule_file_fail (self->file, text->line,
                                             "a flag is expected here, such as nsw");
    default:
      term = ds_compile_number (self, text);
      return term && letter == 'k' && term->symbolic ? ds_rule_file_fail (
                 self->file, text->line, "a condition code cannot depend on a constant or a test")
                                                     : term;
    }
}

static DsTerm *
compile_preference (DsCompiler *self, const DsSexp *text)
{
  DsTerm *call = new_call (self, DS_FN_PREFERS, text->line);
  if (text->n_items < 2 || !text->items[1]->string
      || !ds_preference_from_key (text->items[1]->string, &call->preference,
                                  &call->preference_kind))
    return ds_rule_file_fail (self->file, text->line,
                              "prefers takes a key of a target file, in quotes");
  gboolean takes_item = call->preference_kind > DS_PREFERENCE_NUMBER;
  if (text->n_items != 2U + takes_item)
    return ds_rule_file_fail (self->file, text->line, "\"%s\" takes %s", text->items[1]->string,
                              takes_item ? "one item to look for" : "no item");
  if (!takes_item)
    return call;
  if (call->preference_kind != DS_PREFERENCE_WORDS)
    return add_argument (
        call, compile_argument (self, call->preference_kind == DS_PREFERENCE_TYPES ? 't' : 'n',
                                text->items[2]));
  call->text = text->items[2]->word ? text->items[2]->word : text->items[2]->string;
  return call->text ? call
                    : ds_rule_file_fail (self->file, text->line, "\"%s\" takes a word",
                                         text->items[1]->string);
}

static DsTerm *
compile_function (DsCompiler *self, const DsSexp *text)
{
  DsFunction function = ds_function_find (ds_sexp_head (text));
  if (function == DS_FN_PREFERS)
    return compile_preference (self, text);
  if (function == DS_N_FUNCTIONS)
    return ds_rule_file_fail (self->file, text->line,
                              "a number is expected here, and no function '%s' takes %u arguments",
                              ds_sexp_head (text), MAX (text->n_items, 1) - 1);
  const char *letters = functions[function].arguments;
  guint count = strcspn (letters, "+");
  guint most = letters[count] ? DS_SEXP_MAX_DEPTH / 4 : count;
  if (text->n_items - 1 < count || text->n_items - 1 > most)
    return ds_rule_file_fail (self->file, text->line, "%s takes %s%u argument%s, not %u",
                              functions[function].name, count == most ? "" : "from 2 to ", most,
                              most == 1 ? "" : "s", text->n_items - 1);
  DsTerm *call = new_call (self, function, text->line);
  for (guint i = 0; i < count && call; i++)
    call = add_argument (call, compile_argument (self, letters[i], text->items[i + 1]));
  for (guint i = count + 1; i < text->n_items && call; i++)
    call = ds_compile_call (self, function, call, ds_compile_number (self, text->items[i]));
  return call;
}

DsTerm *
ds_compile_number (DsCompiler *self, const DsSexp *text)
{
  DsWord word = 0;
  if (!text->word)
    return compile_function (self, text);
  if (ds_word_parse (text->word, strlen (text->word), DS_WORD_BITS, &word))
    return new_literal (self, text->line, word);
  if (ds_condition_from_name (text->word) != DS_CC_INVALID)
    return new_literal (self, text->line, ds_condition_from_name (text->word));
  DsTerm *term = ds_compiler_refer (self, text);
  DsVariableKind kind = term ? self->variables[term->variable].kind : DS_VARIABLE_CONSTANT;
  if (kind != DS_VARIABLE_CONSTANT && kind != DS_VARIABLE_AMOUNT && kind != DS_VARIABLE_CONDITION)
    return ds_rule_file_fail (self->file, text->line,
                              "'%s' is not a number; match it with (const %s)", text->word,
                              text->word);
  return term;
}

static guint
compile_derived_type (DsCompiler *self, const DsSexp *text)
{
  DsTypeEquation equation = { .source = DS_NO_SLOT };
  if (ds_sexp_is_call (text, "int", 1) || ds_sexp_is_call (text, "int", 2))
    {
      equation.bits = ds_compile_number (self, text->items[1]);
      if (equation.bits && equation.bits->symbolic)
        ds_rule_file_fail (self->file, text->line,
                           "a width may depend on other widths, but not on a constant or a test");
    }
  else if (ds_sexp_is_call (text, "element", 1))
    equation.how = DS_DERIVE_ELEMENT;
  else if (ds_sexp_is_call (text, "shift-type", 1))
    equation.how = DS_DERIVE_SHIFT;
  else if (ds_sexp_is_call (text, "setcc-type", 1))
    equation.how = DS_DERIVE_SETCC;
  else
    ds_rule_file_fail (self->file, text->line,
                       "a type is expected here, such as i32, a variable or (int BITS)");
  if (self->equations->len > MAX_STATED_TYPES)
    ds_rule_file_fail (self->file, text->line, "this is past the limit of %u derived types",
                       MAX_STATED_TYPES);
  if (!*self->file->error && text->n_items == 2U + (equation.how == DS_DERIVE_INTEGER))
    equation.source = ds_compile_type (self, text->items[text->n_items - 1]);
  if (*self->file->error)
    return DS_NO_SLOT;
  equation.slot = ds_slot_new (self, text->line,
                               (DsTypeSlot){ .is_integer = equation.how != DS_DERIVE_ELEMENT });
  ds_slot_derive (self, equation);
  return equation.slot;
}

guint
ds_compile_type (DsCompiler *self, const DsSexp *text)
{
  if (ds_sexp_is_call (text, "second", 1) && self->mode == DS_COMPILE_RESULT)
    {
      const DsTerm *value = compile_subject (self, text);
      return value ? value->type : DS_NO_SLOT;
    }
  if (!text->word)
    return compile_derived_type (self, text);
  DsType type = ds_type_parse (text->word, strlen (text->word));
  if (ds_type_bits (type) > 0)
    return ds_slot_new (self, text->line, (DsTypeSlot){ .fixed = type });
  guint variable = ds_compiler_find_variable (self, text);
  return variable == DS_NO_VARIABLE ? DS_NO_SLOT : self->variables[variable].type;
}
