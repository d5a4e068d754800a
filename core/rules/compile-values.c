/* Compiles patterns, results and the values of examples. */
#include "core/rules/compiler.h"

static gboolean
in_pattern (const DsCompiler *self)
{
  return self->mode == DS_COMPILE_PATTERN;
}

static DsTerm *
new_value (DsCompiler *self, DsTermKind kind, guint line, DsTypeSlot type)
{
  DsTerm *term = ds_compiler_new_term (self, kind, line);
  type.matched = in_pattern (self);
  term->type = ds_slot_new (self, line, type);
  return term;
}

static DsTerm *
new_constant (DsCompiler *self, const DsTerm *number, gboolean is_integer)
{
  if (!number)
    return NULL;
  DsTerm *term =
      new_value (self, DS_TERM_CONSTANT, number->line, (DsTypeSlot){ .is_integer = is_integer });
  ds_slot_prefer_integer (self, term->type);
  term->arguments[term->n_arguments++] = number;
  return term;
}

/* Gives @name a value in the pattern. A plain mention fits any kind of value. */
static DsTerm *
bind (DsCompiler *self, const DsSexp *name, DsVariableKind kind)
{
  DsTerm *term = ds_compiler_refer (self, name);
  if (!term)
    return NULL;
  DsVariable *variable = &self->variables[term->variable];
  gboolean is_value = kind < DS_VARIABLE_CONDITION && variable->kind < DS_VARIABLE_CONDITION;
  gboolean fits = variable->kind == kind
                  || (is_value
                      && (kind == DS_VARIABLE_VALUE
                          || (variable->kind == DS_VARIABLE_VALUE && !variable->definition)));
  if (term->variable == 0 || ((self->bound >> term->variable & 1) && !fits))
    return ds_rule_file_fail (self->file, name->line,
                              "'%s' already names something of another kind", variable->name);
  variable->kind = MAX (variable->kind, kind);
  term->symbolic = kind != DS_VARIABLE_CONDITION;
  self->bound |= 1U << term->variable;
  if (kind == DS_VARIABLE_CONDITION)
    ds_type_slots_unify (self, 0, term->type, name->line);
  else if (in_pattern (self))
    ds_slot_set_matched (self, term->type);
  return term;
}

static gboolean
is_name (const DsSexp *text)
{
  return text->word && (g_ascii_isalpha (*text->word) || *text->word == '_');
}

static DsTerm *
compile_reference (DsCompiler *self, const DsSexp *name)
{
  DsTerm *term = ds_compiler_refer (self, name);
  DsVariableKind kind = term ? self->variables[term->variable].kind : DS_VARIABLE_VALUE;
  if (kind >= DS_VARIABLE_CONDITION)
    return ds_rule_file_fail (self->file, name->line, "'%s' is not a value", name->word);
  /* An amount takes the type that its new place calls for. */
  return kind == DS_VARIABLE_AMOUNT ? new_constant (self, term, TRUE) : term;
}

static DsTerm *
compile_word (DsCompiler *self, const DsSexp *text)
{
  if (ds_sexp_is_word (text, "undef"))
    return new_value (self, DS_TERM_UNDEF, text->line, (DsTypeSlot){ 0 });
  if (is_name (text))
    return self->mode == DS_COMPILE_RESULT ? compile_reference (self, text)
                                           : bind (self, text, DS_VARIABLE_VALUE);
  char *end = NULL;
  double real = g_ascii_strtod (text->word, &end);
  if (*end || !strchr (text->word, '.'))
    return new_constant (self, ds_compile_number (self, text), TRUE);
  DsTerm *term = new_value (self, DS_TERM_FLOAT, text->line, (DsTypeSlot){ .is_float = TRUE });
  term->real = real;
  return term;
}

static DsTerm *
give_type (DsCompiler *self, DsTerm *term, const DsSexp *type)
{
  guint slot = term ? ds_compile_type (self, type) : DS_NO_SLOT;
  return slot != DS_NO_SLOT && ds_type_slots_unify (self, term->type, slot, type->line) ? term
                                                                                        : NULL;
}

static DsTerm *
compile_constant (DsCompiler *self, const DsSexp *text, DsVariableKind kind)
{
  if (ds_sexp_is_call (text, "the", 2))
    return give_type (self, compile_constant (self, text->items[2], kind), text->items[1]);
  if (!in_pattern (self))
    return new_constant (self, ds_compile_number (self, text), FALSE);
  DsSexp nameless = { .word = "_", .line = text->line };
  DsTerm *term =
      bind (self, is_name (text) || kind == DS_VARIABLE_CONSTANTS ? text : &nameless, kind);
  if (term && kind != DS_VARIABLE_CONSTANTS)
    ds_slot_prefer_integer (self, term->type);
  if (term && !is_name (text))
    g_array_append_vals (self->deferred, &(DsDeferred){ term, text }, 1);
  return term;
}

static DsTerm *
compile_named (DsCompiler *self, const DsSexp *name, const DsSexp *text)
{
  guint32 bound = self->bound;
  const DsTerm *mention = bind (self, name, DS_VARIABLE_VALUE);
  DsTerm *node = mention ? ds_compile_value (self, text) : NULL;
  if (!node)
    return NULL;
  DsVariable *variable = &self->variables[mention->variable];
  if (node->kind != DS_TERM_NODE || node->variable != DS_NO_VARIABLE)
    return ds_rule_file_fail (self->file, text->line,
                              "'as' gives one name to a node, such as (add x y)");
  if (bound >> mention->variable & 1 || variable->kind != DS_VARIABLE_VALUE || variable->definition)
    return ds_rule_file_fail (self->file, name->line, "'as' must be the first mention of '%s'",
                              name->word);
  variable->definition = node;
  node->variable = mention->variable;
  return ds_type_slots_unify (self, node->type, mention->type, text->line) ? node : NULL;
}

DsTerm *
ds_compile_second (DsCompiler *self, const DsTerm *node)
{
  if (!node)
    return NULL;
  const DsTerm *definition = node->kind == DS_TERM_VARIABLE && !in_pattern (self)
                                 ? self->variables[node->variable].definition
                                 : node;
  if (!definition || definition->kind != DS_TERM_NODE || definition->n_results != 2)
    return ds_rule_file_fail (self->file, node->line,
                              "'second' takes a node with two results, such as uaddo");
  if (node->kind == DS_TERM_NODE && node->variable != DS_NO_VARIABLE)
    return ds_rule_file_fail (self->file, node->line,
                              "write (as NAME (second ...)) to name a second result");
  DsTerm *second = ds_compiler_new_term (self, node->kind, node->line);
  *second = *node;
  second->result = 1;
  second->type = definition->result_types[1];
  return second;
}

static DsTerm *
compile_resize (DsCompiler *self, const DsSexp *text, DsOpcode extension)
{
  if (self->mode != DS_COMPILE_RESULT)
    return ds_rule_file_fail (self->file, text->line, "%s belongs in a result",
                              ds_sexp_head (text));
  const DsTerm *source = ds_compile_value (self, text->items[1]);
  if (!source
      || !ds_type_slots_unify (self, source->type,
                               ds_slot_new (self, text->line, (DsTypeSlot){ .is_integer = TRUE }),
                               text->line))
    return NULL;
  DsTerm *term = new_value (self, DS_TERM_RESIZE, text->line, (DsTypeSlot){ .is_integer = TRUE });
  term->op = extension;
  term->arguments[term->n_arguments++] = source;
  return term;
}

static DsTerm *
compile_condition (DsCompiler *self, const DsSexp *text)
{
  gboolean is_variable =
      in_pattern (self) && ds_condition_from_name (text->word ? text->word : "") == DS_CC_INVALID;
  const DsTerm *code =
      is_variable ? bind (self, text, DS_VARIABLE_CONDITION) : ds_compile_number (self, text);
  if (!code)
    return NULL;
  DsTerm *term = ds_compiler_new_term (self, DS_TERM_CONDITION, text->line);
  term->arguments[term->n_arguments++] = code;
  return code->symbolic ? ds_rule_file_fail (
             self->file, text->line, "a condition code cannot depend on a constant or a test")
                        : term;
}

static DsTerm *
compile_type_operand (DsCompiler *self, const DsSexp *text)
{
  guint32 known = self->n_variables;
  DsTerm *term = ds_compiler_new_term (self, DS_TERM_TYPE, text->line);
  term->type = ds_compile_type (self, text);
  if (term->type == DS_NO_SLOT)
    return NULL;
  if (in_pattern (self) && text->word && self->n_variables > known)
    {
      self->variables[known].kind = DS_VARIABLE_TYPE;
      self->bound |= 1U << known;
    }
  if (in_pattern (self))
    ds_slot_set_matched (self, term->type);
  return term;
}

/* Returns: whether @text is a flag or a (keep ...), which it then adds to @node. */
static gboolean
take_flags (DsCompiler *self, DsTerm *node, const DsSexp *text)
{
  DsFlags flag = text->word ? ds_flag_from_name (text->word, strlen (text->word)) : 0;
  node->flags |= flag;
  if (self->mode != DS_COMPILE_RESULT || strcmp (ds_sexp_head (text), "keep") != 0)
    return flag != 0;
  for (guint i = 1; i < text->n_items; i++)
    {
      const DsSexp *item = text->items[i];
      DsFlags named = item->word ? ds_flag_from_name (item->word, strlen (item->word)) : 0;
      guint variable = named ? DS_NO_VARIABLE : ds_compiler_find_variable (self, item);
      flag |= named;
      if (variable != DS_NO_VARIABLE && !self->variables[variable].definition)
        ds_rule_file_fail (self->file, item->line,
                           "'keep' takes flags, and nodes that (as NAME ...) names");
      else if (variable != DS_NO_VARIABLE)
        node->kept_from |= 1U << variable;
    }
  if (!node->kept_from)
    ds_rule_file_fail (self->file, text->line,
                       "'keep' needs a node to keep the flags of, such as root");
  node->kept_flags |= flag ? flag : ~(DsFlags) DS_FLAG_DIVERGENT;
  return TRUE;
}

static gboolean
suits_rules (DsOpcode op)
{
  return !ds_opcode_is (op, DS_TRAIT_PLUMBING | DS_TRAIT_LEAF | DS_TRAIT_READS | DS_TRAIT_WRITES)
         && op != DS_OP_ASSERT_ALIGN && op != DS_OP_BUILD_VECTOR && op != DS_OP_CONCAT_VECTORS
         && op != DS_OP_VECTOR_SHUFFLE && op != DS_OP_VECTOR_INTERLEAVE
         && op != DS_OP_VECTOR_DEINTERLEAVE;
}

/* @shared holds the slots that the signature's letters have stood for so far: its own type, and x.
 */
static guint
slot_for_letter (DsCompiler *self, const DsTerm *node, char letter, guint shared[2])
{
  guint *same = letter == 'x' ? &shared[1] : strchr ("ift", letter) ? &shared[0] : NULL;
  if (same && *same != DS_NO_SLOT)
    return *same;
  DsTypeSlot type = { .matched = in_pattern (self),
                      .is_integer = strchr ("iIn", letter) != NULL,
                      .is_float = letter == 'f' || letter == 'F' };
  if (letter == 'c' || (letter == 'T' && ds_opcode_is (node->op, DS_TRAIT_BRANCHES)))
    type.fixed = DS_TYPE_CHAIN;
  if (letter == 'T' && ds_opcode_is (node->op, DS_TRAIT_GLUED))
    type.fixed = DS_TYPE_GLUE;
  guint slot = ds_slot_new (self, node->line, type);
  if (same)
    *same = slot;
  return slot;
}

static void
add_default (DsCompiler *self, DsDerivation how, guint slot, guint source, DsType fixed)
{
  ds_slot_derive (
      self, (DsTypeEquation){
                .how = how, .slot = slot, .source = source, .fixed = fixed, .is_default = TRUE });
}

/* The types that a new node has when nothing else decides. */
static void
add_defaults (DsCompiler *self, const DsTerm *node)
{
  DsOpcode op = node->op;
  guint first = node->arguments[0]->type;
  guint last = node->arguments[node->n_arguments - 1]->type;
  DsDerivation flag = self->mode == DS_COMPILE_EXAMPLE ? DS_DERIVE_FLAG : DS_DERIVE_SETCC;
  if (ds_opcode_is (op, DS_TRAIT_SHIFTS))
    add_default (self, DS_DERIVE_SHIFT, last, first, DS_TYPE_NONE);
  if (op == DS_OP_SETCC || ds_opcode_is (op, DS_TRAIT_OVERFLOWS))
    add_default (self, flag, node->result_types[node->n_results - 1], first, DS_TYPE_NONE);
  if (op == DS_OP_UADDO_CARRY || op == DS_OP_USUBO_CARRY || op == DS_OP_VSELECT)
    add_default (self, flag, op == DS_OP_VSELECT ? first : last, node->result_types[0],
                 DS_TYPE_NONE);
  if (op == DS_OP_SELECT || op == DS_OP_BRCOND)
    add_default (self, DS_DERIVE_FIXED, node->arguments[op == DS_OP_BRCOND]->type, DS_NO_SLOT,
                 DS_TYPE_I1);
  if (op == DS_OP_EXTRACT_VECTOR_ELT)
    add_default (self, DS_DERIVE_ELEMENT, node->type, first, DS_TYPE_NONE);
  if (op == DS_OP_INSERT_VECTOR_ELT || op == DS_OP_SPLAT_VECTOR || op == DS_OP_SCALAR_TO_VECTOR)
    add_default (self, DS_DERIVE_ELEMENT, node->arguments[op == DS_OP_INSERT_VECTOR_ELT]->type,
                 node->type, DS_TYPE_NONE);
  if (g_str_has_suffix (ds_opcode_get_info (op)->signature, "n"))
    add_default (self, DS_DERIVE_FIXED, last, DS_NO_SLOT, DS_TYPE_I64);
}

static DsTerm *
compile_amount (DsCompiler *self, const DsSexp *text, guint shifted)
{
  DsTerm *term = compile_constant (self, text->items[1], DS_VARIABLE_AMOUNT);
  if (term && in_pattern (self) && self->variables[term->variable].limit == 0)
    self->variables[term->variable].limit = shifted;
  return term;
}

static gboolean
add_operand (DsCompiler *self, DsTerm *node, char letter, const DsSexp *text, guint shared[2])
{
  const DsTerm *operand = letter == 'k'   ? compile_condition (self, text)
                          : letter == 'y' ? compile_type_operand (self, text)
                          : letter == 'I' && ds_opcode_is (node->op, DS_TRAIT_SHIFTS)
                                  && ds_sexp_is_call (text, "amount", 1)
                              ? compile_amount (self, text, node->type)
                              : ds_compile_value (self, text);
  node->arguments[node->n_arguments++] = operand;
  return operand
         && (strchr ("ky", letter)
             || ds_type_slots_unify (self, slot_for_letter (self, node, letter, shared),
                                     operand->type, text->line));
}

static DsTerm *
compile_node (DsCompiler *self, const DsSexp *text, DsOpcode op)
{
  for (guint i = 0; i < self->pairs->len; i += 2)
    if (ds_sexp_equal (self->pairs->pdata[i], text))
      return self->pairs->pdata[i + 1];

  DsTerm *node = ds_compiler_new_term (self, DS_TERM_NODE, text->line);
  const char *letters = ds_opcode_get_info (op)->signature;
  guint shared[2] = { DS_NO_SLOT, DS_NO_SLOT };
  node->op = op;
  for (; *letters != '='; letters++)
    node->result_types[node->n_results++] = slot_for_letter (self, node, *letters, shared);
  node->type = node->result_types[0];

  guint first = 1;
  guint count = strcspn (++letters, "*");
  while (first < text->n_items && take_flags (self, node, text->items[first]))
    first++;
  if (*self->file->error || text->n_items - first != count)
    return ds_rule_file_fail (self->file, text->line, "%s takes %u operand%s, not %u",
                              ds_opcode_name (op), count, count == 1 ? "" : "s",
                              text->n_items - first);
  for (guint i = 0; i < count; i++)
    if (!add_operand (self, node, letters[i], text->items[first + i], shared))
      return NULL;
  if (!in_pattern (self) && count > 0)
    add_defaults (self, node);
  if (!in_pattern (self) && node->n_results == 2)
    {
      g_ptr_array_add (self->pairs, (gpointer) text);
      g_ptr_array_add (self->pairs, node);
    }
  return node;
}

static DsTerm *
compile_shared (DsCompiler *self, const DsSexp *text)
{
  DsTerm *term = ds_compile_value (self, text);
  g_ptr_array_add (self->shared, term);
  return term;
}

DsTerm *
ds_compile_value (DsCompiler *self, const DsSexp *text)
{
  static const struct
  {
    const char *name;
    DsOpcode op;
  } resizes[] = { { "zext_or_trunc", DS_OP_ZERO_EXTEND },
                  { "sext_or_trunc", DS_OP_SIGN_EXTEND },
                  { "anyext_or_trunc", DS_OP_ANY_EXTEND } };
  const char *head = ds_sexp_head (text);
  DsOpcode op = ds_opcode_from_name (head);
  if (text->word)
    return compile_word (self, text);
  if (self->terms->len > DS_RULE_MAX_TERMS)
    return ds_rule_file_fail (self->file, text->line, "this is past the limit of %u terms",
                              DS_RULE_MAX_TERMS);
  if (op != DS_OP_UNKNOWN)
    return suits_rules (op)
               ? compile_node (self, text, op)
               : ds_rule_file_fail (self->file, text->line,
                                    "%s is beyond rules; a variable can stand for it", head);
  if (ds_sexp_is_call (text, "the", 2))
    return give_type (self, ds_compile_value (self, text->items[2]), text->items[1]);
  if (ds_sexp_is_call (text, "const", 1))
    return compile_constant (self, text->items[1], DS_VARIABLE_CONSTANT);
  if (ds_sexp_is_call (text, "second", 1))
    return ds_compile_second (self, ds_compile_value (self, text->items[1]));
  if (ds_sexp_is_call (text, "constants", 1) && in_pattern (self))
    return compile_constant (self, text->items[1], DS_VARIABLE_CONSTANTS);
  if (ds_sexp_is_call (text, "as", 2) && in_pattern (self))
    return compile_named (self, text->items[1], text->items[2]);
  if (ds_sexp_is_call (text, "shared", 1) && self->mode == DS_COMPILE_EXAMPLE)
    return compile_shared (self, text->items[1]);
  for (guint i = 0; i < G_N_ELEMENTS (resizes); i++)
    if (ds_sexp_is_call (text, resizes[i].name, 1))
      return compile_resize (self, text, resizes[i].op);
  if (ds_is_function (head))
    return compile_constant (self, text, DS_VARIABLE_CONSTANT);
  if (!*head)
    return ds_rule_file_fail (self->file, text->line,
                              "a value is expected here, such as x, 5 or (add x y)");
  return ds_rule_file_fail (self->file, text->line,
                            "'%s' is not an opcode, nor anything else that fits here", head);
}
