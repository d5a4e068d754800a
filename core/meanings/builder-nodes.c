/* Builds one node: its operands' types follow from each other and from what its user wants. */
#include "core/meanings/builder.h"

#define MAX_OPERANDS 16

typedef struct
{
  DsBuilder *builder;
  const DsSexp *text;
  DsOpcode op;
  DsType hint;
  DsType own;   /* What i, f and t stand for in the signature, */
  DsType other; /* and x. */
  DsValue operands[MAX_OPERANDS];
  guint n_operands;
} Draft;

gboolean
ds_builder_knows_opcode (DsOpcode op)
{
  return op != DS_OP_UNKNOWN && op != DS_OP_VECTOR_SHUFFLE && op != DS_OP_ASSERT_ALIGN
         && op != DS_OP_CARRY_FALSE
         && !ds_opcode_is (op,
                           DS_TRAIT_PLUMBING | DS_TRAIT_LEAF | DS_TRAIT_SCATTERED | DS_TRAIT_GLUED);
}

static gboolean
is_own (char letter)
{
  return letter == 'i' || letter == 'f' || letter == 't';
}

static DsType
hint_operand (const Draft *self, char letter)
{
  DsType own = self->own ? self->own : self->hint;
  if (is_own (letter))
    return own;
  if (letter == 'x')
    return self->other;
  if (letter == 'I' && ds_opcode_is (self->op, DS_TRAIT_SHIFTS))
    return own;
  gboolean fills_lane = self->op == DS_OP_SPLAT_VECTOR || self->op == DS_OP_SCALAR_TO_VECTOR
                        || self->op == DS_OP_INSERT_VECTOR_ELT;
  return letter == 'T' && fills_lane ? ds_type_element (own) : DS_TYPE_NONE;
}

/* A literal waits for the other operands, which may give it a type. */
static gboolean
build_operands (Draft *self, const DsSexp *const *texts)
{
  const char *letters = strchr (ds_opcode_get_info (self->op)->signature, '=') + 1;
  DsItem items[MAX_OPERANDS];
  for (guint i = 0; i < self->n_operands; i++)
    {
      char letter = letters[MIN (i, strlen (letters))];
      items[i] = ds_builder_build (self->builder, texts[i], hint_operand (self, letter));
      if (items[i].kind == DS_ITEM_VALUE && (is_own (letter) || letter == 'x'))
        *(letter == 'x' ? &self->other : &self->own) = ds_value_type (items[i].value);
    }
  for (guint i = 0; i < self->n_operands; i++)
    {
      char letter = letters[MIN (i, strlen (letters))];
      DsType type = letter == 'n' ? DS_TYPE_I64 : hint_operand (self, letter);
      self->operands[i] = ds_builder_settle (self->builder, texts[i], items[i], type).value;
    }
  return !*self->builder->file.error;
}

/* A truth value is always one bit wide, whatever the target's booleans. */
static DsType
find_result_type (const Draft *self, char letter, guint result)
{
  DsType first = ds_value_type (self->operands[0]);
  if (is_own (letter))
    return self->own ? self->own : self->hint;
  if (letter == 'c')
    return DS_TYPE_CHAIN;
  if (result == 1 || self->op == DS_OP_SETCC || self->op == DS_OP_SETCCCARRY
      || self->op == DS_OP_IS_FPCLASS)
    return ds_type_with_element (first, DS_TYPE_I1);
  if (self->op == DS_OP_CONCAT_VECTORS)
    return ds_type_vector (first, self->n_operands * ds_type_lanes (first));
  if (self->op == DS_OP_EXTRACT_VECTOR_ELT
      || g_str_has_prefix (ds_opcode_name (self->op), "vecreduce_"))
    return ds_type_element (first);
  return self->hint;
}

/* A cast to the type that a value has is that value. */
static gboolean
is_idle (const Draft *self, DsType type)
{
  gboolean casts = ds_opcode_is (self->op, DS_TRAIT_RESIZES) || self->op == DS_OP_BITCAST
                   || self->op == DS_OP_FP_EXTEND || self->op == DS_OP_FP_ROUND
                   || self->op == DS_OP_EXTRACT_SUBVECTOR;
  return casts && ds_value_type (self->operands[0]) == type;
}

static DsItem
finish (const Draft *self, DsFlags flags)
{
  const char *letters = ds_opcode_get_info (self->op)->signature;
  DsType types[MAX_OPERANDS] = { DS_TYPE_NONE };
  guint n_types = letters[1] == '*' ? self->n_operands : (guint) strcspn (letters, "=");
  for (guint i = 0; i < n_types; i++)
    types[i] = find_result_type (self, letters[letters[1] == '*' ? 0 : i], i);
  if (!types[0])
    return ds_builder_fail (self->builder, self->text,
                            "nothing says what type this %s has; write (the TYPE ...)",
                            ds_opcode_name (self->op));
  if (is_idle (self, types[0]))
    return ds_item_of (self->operands[0]);
  return ds_builder_add (self->builder, self->text, ds_form_get_multiple (self->op, types, n_types),
                         flags, self->operands, self->n_operands);
}

/* It keeps what the defined node says of its memory, such as the alignment and `volatile`. */
static DsMemory
find_memory (const DsBuilder *self, DsType type)
{
  DsMemory memory = { .base_align = 1 };
  if (!self->root || !ds_memory_parse (self->root->detail, &memory))
    memory = (DsMemory){ .base_align = 1 };
  return ds_memory_slice (&memory, 0, type);
}

/* These are written without their offset: (load chain pointer), (store chain value pointer), and
 * with a mask after the pointer, and for a load the other lanes after that. */
static DsItem
build_access (Draft *self, const DsSexp *const *texts)
{
  gboolean writes = ds_opcode_is (self->op, DS_TRAIT_WRITES);
  guint offset = writes ? 3 : 2;
  if (self->n_operands < offset)
    return ds_builder_fail (self->builder, self->text, "%s has too few operands",
                            ds_opcode_name (self->op));
  for (guint i = 0; i < self->n_operands; i++)
    self->operands[i + (i >= offset)] =
        ds_builder_build_value (self->builder, texts[i],
                                i == 3 && !writes ? self->hint : DS_TYPE_NONE)
            .value;
  if (*self->builder->file.error || !(writes || self->hint))
    return ds_builder_fail (self->builder, self->text,
                            "nothing says what type this load has; write (the TYPE ...)");
  DsType types[] = { writes ? ds_value_type (self->operands[1]) : self->hint, DS_TYPE_CHAIN };
  DsMemory memory = find_memory (self->builder, types[0]);
  self->operands[offset] = ds_dag_leaf (
      self->builder->dag, ds_form_get (DS_OP_UNDEF, ds_value_type (self->operands[offset - 1])));
  return ds_builder_add (self->builder, self->text,
                         ds_form_get_memory (self->op, types + writes, 2 - writes, &memory), 0,
                         self->operands, self->n_operands + 1);
}

static DsFlags
read_flags (const DsBuilder *self, const DsSexp *text, guint *first)
{
  DsFlags flags = 0;
  for (; *first < text->n_items; ++*first)
    {
      const DsSexp *item = text->items[*first];
      DsFlags flag = item->word ? ds_flag_from_name (item->word, strlen (item->word)) : 0;
      if (!flag && !ds_sexp_is_call (item, "keep", 1))
        break;
      flags |= flag ? flag : self->root_flags;
    }
  return flags;
}

DsItem
ds_builder_build_node (DsBuilder *self, const DsSexp *text, DsOpcode op, DsType hint)
{
  guint first = 1;
  DsFlags flags = read_flags (self, text, &first);
  Draft draft = { self, text, op, hint, .n_operands = text->n_items - first };
  if (draft.n_operands == 0 || draft.n_operands >= MAX_OPERANDS)
    return ds_builder_fail (self, text, "%s cannot take %u operands", ds_opcode_name (op),
                            draft.n_operands);
  if (ds_opcode_is (op, DS_TRAIT_READS | DS_TRAIT_WRITES))
    return build_access (&draft, text->items + first);
  return build_operands (&draft, text->items + first) ? finish (&draft, flags)
                                                      : (DsItem){ .kind = DS_ITEM_FAULT };
}

/* The results that an example gives no type are flags. */
DsItem
ds_builder_build_defined (DsBuilder *self, const DsSexp *text, const DsType *types, guint n_types)
{
  const GPtrArray *definitions = ds_definitions_find (ds_sexp_head (text));
  DsValue operands[MAX_OPERANDS];
  DsType all_types[MAX_OPERANDS];
  guint n_results = n_types;
  for (guint i = definitions ? definitions->len : 0; n_types == 1 && i-- > 0;)
    {
      const DsDefinition *definition = definitions->pdata[i];
      if (definition->pattern->n_items == text->n_items)
        n_results = definition->results->n_items - 1;
    }
  if (!definitions || text->n_items < 2 || text->n_items > MAX_OPERANDS || n_results > MAX_OPERANDS)
    return ds_builder_fail (self, text,
                            "a node that has a definition is expected here, with its operands");
  for (guint i = 0; i < n_results; i++)
    all_types[i] = i >= n_types ? DS_TYPE_I32 : types[i] ? types[i] : self->plain_type;
  for (guint i = 1; i < text->n_items; i++)
    operands[i - 1] = ds_builder_build_value (self, text->items[i], DS_TYPE_NONE).value;
  if (*self->file.error)
    return (DsItem){ .kind = DS_ITEM_FAULT };
  return ds_builder_add (self, text,
                         ds_form_parse (ds_sexp_head (text), all_types, n_results, "", NULL), 0,
                         operands, text->n_items - 1);
}
