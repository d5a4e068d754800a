/* Words, numbers, types, and the forms that only definitions have. */
#include "core/meanings/builder.h"

#include "core/dag/verify.h"
#include "core/semantics/meaning.h"

#define MAX_WORK 1000000
#define MAX_NODES 20000
#define FAULT ((DsItem){ .kind = DS_ITEM_FAULT })

DsItem
ds_builder_fail (DsBuilder *self, const DsSexp *where, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  ds_rule_file_fail (&self->file, where->line, "%s", cause);
  return FAULT;
}

static DsItem
number_item (DsWord number)
{
  return (DsItem){ .kind = DS_ITEM_NUMBER, .number = number };
}

DsItem
ds_builder_add (DsBuilder *self, const DsSexp *where, const DsForm *form, DsFlags flags,
                const DsValue *operands, guint n_operands)
{
  g_autoptr (GError) error = NULL;
  if (ds_dag_get_n_nodes (self->dag) >= MAX_NODES)
    return ds_builder_fail (self, where, "this is past the limit of %u nodes", MAX_NODES);
  const DsNode *node = ds_dag_add (self->dag, form, flags, operands, n_operands, NULL);
  if (!ds_node_verify (node, &error))
    return ds_builder_fail (self, where, "%s", error->message);
  return ds_item_of (ds_node_value (node, 0));
}

static DsItem
leaf_item (DsBuilder *self, const DsForm *form)
{
  return ds_item_of (ds_dag_leaf (self->dag, form));
}

static const DsForm *
find_constant (DsItem item, DsType type)
{
  if (item.kind == DS_ITEM_NUMBER && ds_type_is_integer (type))
    return ds_form_get_valued (DS_OP_CONSTANT, type, item.number);
  if (!ds_float_has_meaning (type))
    return NULL;
  double real = item.kind == DS_ITEM_REAL ? item.real : (double) (DsSignedWord) item.number;
  return ds_form_get_valued (DS_OP_CONSTANT_FP, type, ds_float_from_double (real, type));
}

DsItem
ds_builder_settle (DsBuilder *self, const DsSexp *where, DsItem item, DsType type)
{
  type = type ? type : self->plain_type;
  if (item.kind == DS_ITEM_FAULT || item.kind == DS_ITEM_VALUE)
    return item;
  if (!type)
    return ds_builder_fail (self, where, "nothing says what type this has; write (the TYPE ...)");
  if (item.kind == DS_ITEM_UNDEF || item.kind == DS_ITEM_POISON)
    return leaf_item (self,
                      ds_form_get (item.kind == DS_ITEM_UNDEF ? DS_OP_UNDEF : DS_OP_POISON, type));
  const DsForm *constant =
      ds_datum_supports (type) ? find_constant (item, ds_type_element (type)) : NULL;
  if (!constant)
    return ds_builder_fail (self, where, "this number cannot have the type %s",
                            ds_type_name (type));
  item = leaf_item (self, constant);
  return ds_type_is_vector (type) ? ds_builder_add (
             self, where, ds_form_get (DS_OP_SPLAT_VECTOR, type), 0, &item.value, 1)
                                  : item;
}

DsItem
ds_builder_build_value (DsBuilder *self, const DsSexp *text, DsType hint)
{
  return ds_builder_settle (self, text, ds_builder_build (self, text, hint), hint);
}

DsItem
ds_builder_build_number (DsBuilder *self, const DsSexp *text)
{
  DsItem item = ds_builder_build (self, text, DS_TYPE_NONE);
  return item.kind == DS_ITEM_NUMBER
             ? item
             : ds_builder_fail (self, text, "a number is expected here, and not a node");
}

/* Returns: the number if it is from 1 to @limit, else 0. */
static guint
build_count (DsBuilder *self, const DsSexp *text, guint limit)
{
  DsWord number = ds_builder_build_number (self, text).number;
  return number <= limit ? (guint) number : 0;
}

static DsType
build_scalar_like (DsBuilder *self, const DsSexp *text, DsTypeKind kind)
{
  DsType element = DS_TYPE_MAKE (kind, build_count (self, text->items[1], DS_WORD_BITS));
  if (kind == DS_KIND_FLOAT ? !ds_float_has_meaning (element) : ds_type_bits (element) == 0)
    return DS_TYPE_NONE;
  return text->n_items == 2
             ? element
             : ds_type_with_element (ds_builder_build_type (self, text->items[2]), element);
}

static DsType
find_root_type (const DsBuilder *self, guint result)
{
  return self->root && result < self->root->n_types
             ? ds_type_in_definition (self->root->types[result])
             : DS_TYPE_NONE;
}

static const DsName *
find_name (const DsName *names, const char *word)
{
  while (names && strcmp (names->word, word) != 0)
    names = names->outer;
  return names;
}

static DsType
find_type (DsBuilder *self, const DsSexp *text)
{
  if (ds_sexp_is_word (text, "root"))
    return find_root_type (self, 0);
  if (ds_sexp_is_call (text, "second", 1) && ds_sexp_is_word (text->items[1], "root"))
    return find_root_type (self, 1);
  if (ds_sexp_is_call (text, "int", 1) || ds_sexp_is_call (text, "int", 2))
    return build_scalar_like (self, text, DS_KIND_INTEGER);
  if (ds_sexp_is_call (text, "float", 1) || ds_sexp_is_call (text, "float", 2))
    return build_scalar_like (self, text, DS_KIND_FLOAT);
  if (ds_sexp_is_call (text, "element", 1))
    return ds_type_element (ds_builder_build_type (self, text->items[1]));
  if (ds_sexp_is_call (text, "vector-of", 2))
    {
      guint n_lanes = build_count (self, text->items[1], MAX_NODES);
      return ds_type_vector (ds_builder_build_type (self, text->items[2]), n_lanes);
    }
  DsItem item = ds_builder_build_value (self, text, DS_TYPE_NONE);
  if (item.kind == DS_ITEM_FAULT)
    return DS_TYPE_NONE;
  return ds_value_op (item.value) == DS_OP_VALUE_TYPE ? ds_value_get_named_type (item.value)
                                                      : ds_value_type (item.value);
}

DsType
ds_builder_build_type (DsBuilder *self, const DsSexp *text)
{
  DsType type = find_type (self, text);
  if (!type)
    ds_builder_fail (self, text, "there is no such type");
  return *self->file.error ? DS_TYPE_NONE : type;
}

/* A word that needs no DAG. Returns: a fault, with no error set, for any other. */
static DsItem
read_literal (const char *word)
{
  DsWord number = 0;
  char *end = NULL;
  if (strcmp (word, "undef") == 0 || strcmp (word, "poison") == 0)
    return (DsItem){ .kind = *word == 'u' ? DS_ITEM_UNDEF : DS_ITEM_POISON };
  if (ds_word_parse (word, strlen (word), DS_WORD_BITS, &number))
    return number_item (number);
  double real = g_ascii_strtod (word, &end);
  return *end ? FAULT : (DsItem){ .kind = DS_ITEM_REAL, .real = real };
}

/* Returns: (nullable): the condition code or the type that @word names. */
static const DsForm *
find_parameter (const char *word)
{
  if (ds_condition_from_name (word) != DS_CC_INVALID)
    return ds_form_get_valued (DS_OP_CONDITION, DS_TYPE_CHAIN, ds_condition_from_name (word));
  DsType type = ds_type_parse (word, strlen (word));
  return ds_type_bits (type) ? ds_form_get_valued (DS_OP_VALUE_TYPE, DS_TYPE_CHAIN, type) : NULL;
}

static DsItem
build_word (DsBuilder *self, const DsSexp *text)
{
  const DsName *name = find_name (self->names, text->word);
  DsItem item = name ? name->item : read_literal (text->word);
  if (item.kind != DS_ITEM_FAULT)
    return item;
  const DsForm *parameter = find_parameter (text->word);
  return parameter ? leaf_item (self, parameter)
                   : ds_builder_fail (self, text, "'%s' is not a value", text->word);
}

static DsItem
build_the (DsBuilder *self, const DsSexp *text, DsType hint)
{
  DsType type = ds_builder_build_type (self, text->items[1]);
  DsItem item = type ? ds_builder_build_value (self, text->items[2], type) : FAULT;
  if (item.kind == DS_ITEM_FAULT || ds_value_type (item.value) == type)
    return item;
  return ds_builder_fail (self, text, "this is a %s, and not a %s",
                          ds_type_name (ds_value_type (item.value)), ds_type_name (type));
}

static DsItem
build_result (DsBuilder *self, const DsSexp *text, DsWord result)
{
  DsItem item = ds_builder_build_value (self, text, DS_TYPE_NONE);
  if (item.kind == DS_ITEM_FAULT || result >= item.value.node->form->n_types)
    return ds_builder_fail (self, text, "this node has too few results");
  return ds_item_of (ds_node_value (item.value.node, (guint) result));
}

static DsItem
build_second (DsBuilder *self, const DsSexp *text, DsType hint)
{
  return build_result (self, text->items[1], 1);
}

static DsItem
build_if (DsBuilder *self, const DsSexp *text, DsType hint)
{
  DsItem test = ds_builder_build_number (self, text->items[1]);
  return test.kind == DS_ITEM_FAULT
             ? test
             : ds_builder_build (self, text->items[test.number ? 2 : 3], hint);
}

/* The later tests may make sense only if the earlier ones leave the answer open. */
static DsItem
build_connective (DsBuilder *self, const DsSexp *text, DsType hint)
{
  gboolean decisive = ds_sexp_is_word (text->items[0], "||");
  for (guint i = 1; i < text->n_items; i++)
    {
      DsItem test = ds_builder_build_number (self, text->items[i]);
      if (test.kind == DS_ITEM_FAULT || (test.number != 0) == decisive)
        return test.kind == DS_ITEM_FAULT ? test : number_item (decisive);
    }
  return number_item (!decisive);
}

static DsItem
build_nth (DsBuilder *self, const DsSexp *text, DsType hint)
{
  DsItem index = ds_builder_build_number (self, text->items[1]);
  if (index.kind == DS_ITEM_FAULT || index.number >= text->n_items - 2)
    return ds_builder_fail (self, text, "nth has no such choice");
  return ds_builder_build (self, text->items[2 + index.number], hint);
}

/* Builds (each-lane NAME VALUE) or (vector VALUE ...). */
static DsItem
build_lanes (DsBuilder *self, const DsSexp *text, DsType hint)
{
  gboolean is_listed = ds_sexp_is_word (text->items[0], "vector");
  hint = hint ? hint : self->plain_type;
  guint n_lanes = ds_type_lanes (hint);
  if (!hint || (is_listed ? text->n_items - 1 != n_lanes : !text->items[1]->word))
    return ds_builder_fail (self, text,
                            "these lanes need a type that has as many; write (the TYPE ...)");
  g_autofree DsValue *lanes = g_new (DsValue, n_lanes);
  const DsName *outer = self->names;
  for (guint lane = 0; lane < n_lanes; lane++)
    {
      DsName name = { text->items[1]->word, number_item (lane), outer };
      self->names = is_listed ? outer : &name;
      DsItem item = ds_builder_build_value (self, text->items[is_listed ? lane + 1 : 2],
                                            ds_type_element (hint));
      self->names = outer;
      if (item.kind == DS_ITEM_FAULT || !ds_type_is_vector (hint))
        return item;
      lanes[lane] = item.value;
    }
  return ds_builder_add (self, text, ds_form_get (DS_OP_BUILD_VECTOR, hint), 0, lanes, n_lanes);
}

static DsItem
build_lane (DsBuilder *self, const DsSexp *text, DsType hint)
{
  DsItem vector = ds_builder_build_value (self, text->items[1], DS_TYPE_NONE);
  DsItem index = ds_builder_build_number (self, text->items[2]);
  if (*self->file.error || index.number >= ds_type_lanes (ds_value_type (vector.value)))
    return ds_builder_fail (self, text, "the vector has no such lane");
  DsType type = ds_value_type (vector.value);
  DsValue operands[] = { vector.value, ds_builder_settle (self, text, index, DS_TYPE_I64).value };
  return ds_type_is_vector (type)
             ? ds_builder_add (self, text,
                               ds_form_get (DS_OP_EXTRACT_VECTOR_ELT, ds_type_element (type)), 0,
                               operands, 2)
             : vector;
}

static DsItem
build_resize (DsBuilder *self, const DsSexp *text, DsType hint)
{
  DsItem item = ds_builder_build_value (self, text->items[1], DS_TYPE_NONE);
  if (item.kind == DS_ITEM_FAULT || !hint)
    return ds_builder_fail (self, text, "nothing says what type this has; write (the TYPE ...)");
  if (ds_value_type (item.value) == hint)
    return item;
  char letter = *ds_sexp_head (text);
  DsOpcode op = letter == 'z'   ? DS_OP_ZERO_EXTEND
                : letter == 's' ? DS_OP_SIGN_EXTEND
                                : DS_OP_ANY_EXTEND;
  if (ds_type_lane_bits (hint) < ds_value_bits (item.value))
    op = DS_OP_TRUNCATE;
  return ds_builder_add (self, text, ds_form_get (op, hint), 0, &item.value, 1);
}

static DsItem
build_leaf (DsBuilder *self, const DsSexp *text, DsType hint)
{
  const char *name = text->items[1]->string;
  if (!name || !ds_type_is_scalar_integer (hint) || ds_opcode_from_name (name) != DS_OP_UNKNOWN)
    return ds_builder_fail (self, text, "write (leaf \"NAME\"), where an integer is wanted");
  return leaf_item (self, ds_form_parse (name, &hint, 1, "", NULL));
}

/* In an example: some global, with these target flags. */
static DsItem
build_symbol (DsBuilder *self, const DsSexp *text, DsType hint)
{
  g_autofree char *detail = g_strdup_printf (
      "<ptr @g> 0 [TF=%u]", (guint) ds_builder_build_number (self, text->items[1]).number);
  if (!ds_type_is_scalar_integer (self->plain_type))
    return ds_builder_fail (self, text,
                            "a symbol stands in a pattern, or in an example of an integer type");
  return leaf_item (self,
                    ds_form_parse ("TargetGlobalAddress", &self->plain_type, 1, detail, NULL));
}

static DsItem
build_target_flags (DsBuilder *self, const DsSexp *text, DsType hint)
{
  DsItem symbol = ds_builder_build_value (self, text->items[1], DS_TYPE_NONE);
  return symbol.kind == DS_ITEM_FAULT ? symbol : number_item (symbol.number);
}

static DsItem
build_memory_bits (DsBuilder *self, const DsSexp *text, DsType hint)
{
  DsMemory memory;
  if (!self->root || !ds_memory_parse (self->root->detail, &memory) || memory.bits == 0)
    return ds_builder_fail (self, text, "the node does not say how much memory it touches");
  return number_item (memory.bits);
}

static DsItem
ask_about_type (DsBuilder *self, const DsSexp *text, DsType hint)
{
  DsNumber types[2] = { 0 };
  for (guint i = 1; i < text->n_items; i++)
    types[i - 1] =
        ds_number_plain (ds_bits_constant (64, ds_builder_build_type (self, text->items[i])));
  DsFunction function = ds_function_find (ds_sexp_head (text));
  return *self->file.error
             ? FAULT
             : number_item (ds_function_compute (function, types, text->n_items - 1).bits.value);
}

/* More than two numbers nest to the left. */
static DsItem
build_arithmetic (DsBuilder *self, const DsSexp *text, DsType hint)
{
  DsFunction function = ds_function_find (ds_sexp_head (text));
  DsNumber numbers[2] = { 0 };
  for (guint i = 1; i < text->n_items; i++)
    {
      DsItem item = ds_builder_build_number (self, text->items[i]);
      numbers[i > 1] = ds_number_plain (ds_bits_constant (DS_WORD_BITS, item.number));
      if (i > 1 || text->n_items == 2)
        numbers[0] = ds_function_compute (function, numbers, MIN (i, 2));
    }
  return *self->file.error ? FAULT : number_item (numbers[0].bits.value);
}

typedef struct
{
  const char *name;
  guint least, most; /* Of its arguments. */
  DsItem (*build) (DsBuilder *self, const DsSexp *text, DsType hint);
} Construct;

#define ANY G_MAXUINT

/* Those without a function are types. */
static const Construct constructs[] = {
  { "the", 2, 2, build_the },
  { "second", 1, 1, build_second },
  { "if", 3, 3, build_if },
  { "nth", 2, ANY, build_nth },
  { "lane", 2, 2, build_lane },
  { "each-lane", 2, 2, build_lanes },
  { "vector", 1, ANY, build_lanes },
  { "zext_or_trunc", 1, 1, build_resize },
  { "sext_or_trunc", 1, 1, build_resize },
  { "anyext_or_trunc", 1, 1, build_resize },
  { "leaf", 1, 1, build_leaf },
  { "symbol", 1, 1, build_symbol },
  { "target-flags", 1, 1, build_target_flags },
  { "memory-bits", 0, 0, build_memory_bits },
  { "width", 1, 1, ask_about_type },
  { "lanes", 1, 1, ask_about_type },
  { "is-vector", 1, 1, ask_about_type },
  { "is-integer", 1, 1, ask_about_type },
  { "same-type", 2, 2, ask_about_type },
  { "&&", 2, ANY, build_connective },
  { "||", 2, ANY, build_connective },
  { "+", 2, ANY, build_arithmetic },
  { "-", 2, ANY, build_arithmetic },
  { "*", 2, ANY, build_arithmetic },
  { "&", 2, ANY, build_arithmetic },
  { "|", 2, ANY, build_arithmetic },
  { "^", 2, ANY, build_arithmetic },
  { "/", 2, 2, build_arithmetic },
  { "%", 2, 2, build_arithmetic },
  { "<<", 2, 2, build_arithmetic },
  { ">>", 2, 2, build_arithmetic },
  { ">>s", 2, 2, build_arithmetic },
  { "=", 2, 2, build_arithmetic },
  { "<", 2, 2, build_arithmetic },
  { "!", 1, 1, build_arithmetic },
  { "unsigned", 1, 1, build_arithmetic },
  { "count-ones", 1, 1, build_arithmetic },
  { "leading-zeros", 1, 1, build_arithmetic },
  { "trailing-zeros", 1, 1, build_arithmetic },
  { "int", 1, 2 },
  { "float", 1, 2 },
  { "element", 1, 1 },
  { "vector-of", 2, 2 },
  { "keep", 1, 1 },
};

/* Returns: (nullable) */
static const Construct *
find_construct (const DsSexp *text)
{
  const char *head = ds_sexp_head (text);
  for (const Construct *it = constructs; it < constructs + G_N_ELEMENTS (constructs); it++)
    if (*it->name == *head && strcmp (it->name, head) == 0)
      return text->n_items > it->least && text->n_items - 1 <= it->most ? it : NULL;
  return NULL;
}

DsItem
ds_builder_build (DsBuilder *self, const DsSexp *text, DsType hint)
{
  if (*self->file.error || ++self->work > MAX_WORK)
    return ds_builder_fail (self, text, "this takes too long to expand");
  if (text->word)
    return build_word (self, text);
  const Construct *construct = find_construct (text);
  if (construct && construct->build)
    return construct->build (self, text, hint);
  DsOpcode op = ds_opcode_from_name (ds_sexp_head (text));
  if (ds_builder_knows_opcode (op))
    return ds_builder_build_node (self, text, op, hint ? hint : self->plain_type);
  if (!self->root && ds_definitions_find (ds_sexp_head (text)))
    return ds_builder_build_defined (self, text, &hint, 1);
  return ds_builder_fail (self, text, "a value or a number is expected here");
}

static gboolean
binds (const DsSexp *pattern, const char *word)
{
  if (pattern->n_items > 1)
    return binds (pattern->items[pattern->n_items - 1], word);
  return ds_sexp_is_word (pattern, word);
}

static gboolean
is_known_word (const DsSexp *pattern, const DsName *names, const char *word)
{
  for (guint i = 1; i < pattern->n_items; i++)
    if (binds (pattern->items[i], word))
      return TRUE;
  return find_name (names, word) || strcmp (word, "root") == 0
         || ds_flag_from_name (word, strlen (word)) || read_literal (word).kind != DS_ITEM_FAULT
         || find_parameter (word);
}

static gboolean
check_words (const DsRuleFile *file, const DsSexp *pattern, const DsName *names, const DsSexp *text)
{
  const char *head = ds_sexp_head (text);
  if (text->word || text->string)
    return text->string || is_known_word (pattern, names, text->word)
           || ds_rule_file_fail (file, text->line, "'%s' is not a name in the pattern", text->word);
  if (!find_construct (text) && !ds_builder_knows_opcode (ds_opcode_from_name (head)))
    return ds_rule_file_fail (
               file, text->line,
               "'%s' with %u operands is not an opcode, nor anything else that fits here", head,
               MAX (text->n_items, 1) - 1)
           != NULL;
  DsName lane = { strcmp (head, "each-lane") == 0 ? text->items[1]->word : NULL, .outer = names };
  for (guint i = 1; i < text->n_items; i++)
    if (!check_words (file, pattern, lane.word ? &lane : names, text->items[i]))
      return FALSE;
  return TRUE;
}

gboolean
ds_definition_check_words (const DsDefinition *definition, const DsRuleFile *file)
{
  const DsSexp *pattern = definition->pattern;
  for (guint i = 1; i < pattern->n_items; i++)
    {
      const DsSexp *operand = pattern->items[i];
      while (ds_sexp_is_call (operand, "the", 2))
        operand = operand->items[2];
      gboolean is_call =
          ds_sexp_is_call (operand, "number", 1) || ds_sexp_is_call (operand, "symbol", 1);
      if (!(is_call ? operand->items[1]->word : operand->word ? operand->word : operand->string))
        return ds_rule_file_fail (file, operand->line,
                                  "an operand is a name, a number, (number NAME), (symbol NAME) or "
                                  "a register in quotes")
               != NULL;
    }
  for (guint i = 0; i < definition->tests->n_items; i++)
    if (!check_words (file, pattern, NULL, definition->tests->items[i]))
      return FALSE;
  for (guint i = 1; i < definition->results->n_items; i++)
    if (!check_words (file, pattern, NULL, definition->results->items[i]))
      return FALSE;
  return TRUE;
}
