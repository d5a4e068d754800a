/* A call to a function that has a definition becomes a node of that name.
 *
 * No calling convention is known here. The arguments are taken to be the registers that the call
 * is glued to, in their order, and then what it stores on the stack. They must add up exactly. */
#include "core/meanings/speller.h"

#include "core/meanings/definition.h"

#define MAX_PARTS 16
#define MAX_VALUES 4
#define MAX_CHAIN_DEPTH 24

typedef struct
{
  DsValue value;
  gint64 offset; /* On the stack. */
} Part;

typedef struct
{
  const DsNode *start;
  Part parts[MAX_PARTS];
  guint n_parts;
  const DsDefinition *definition;
  DsType parameters[MAX_VALUES];
  guint n_parameters;
  DsType results[MAX_VALUES];
  guint n_results;
} Call;

static const DsNode *
get_glued (const DsNode *node)
{
  DsValue last = node->n_operands ? ds_node_operand (node, node->n_operands - 1) : DS_NO_VALUE;
  return last.node && ds_value_type (last) == DS_TYPE_GLUE ? last.node : NULL;
}

static gboolean
add_part (Call *self, DsValue value, gint64 offset)
{
  guint place = self->n_parts;
  if (place == MAX_PARTS)
    return FALSE;
  for (; place > 0 && self->parts[place - 1].offset > offset; place--)
    self->parts[place] = self->parts[place - 1];
  self->parts[place] = (Part){ value, offset };
  self->n_parts++;
  return TRUE;
}

static gboolean
add_stored_part (Call *self, const DsNode *store)
{
  DsValue base = ds_node_pointer (store);
  DsWord offset = 0;
  if (ds_value_op (base) == DS_OP_ADD
      && ds_value_get_constant (ds_value_operand (base, 1), &offset))
    base = ds_value_operand (base, 0);
  return ds_value_op (base) == DS_OP_COPY_FROM_REG
         && ds_value_operand (base, 1).node->form->detail[1] == '$'
         && !store->form->memory->narrow_type
         && add_part (self, ds_node_stored_value (store), (gint64) offset);
}

/* Goes up the chains to the start of the call. Registers sort before the stack, the last one last.
 */
static gboolean
collect_parts (Call *self, const DsNode *node, guint depth)
{
  if (depth == MAX_CHAIN_DEPTH)
    return FALSE;
  switch (node->op)
    {
    case DS_OP_CALLSEQ_START:
      self->start = node;
      return TRUE;
    case DS_OP_TOKEN_FACTOR:
      for (guint i = 0; i < node->n_operands; i++)
        if (!collect_parts (self, ds_node_operand (node, i).node, depth + 1))
          return FALSE;
      return TRUE;
    case DS_OP_COPY_TO_REG:
      if (!g_str_has_suffix (ds_node_operand (node, 2).node->form->name, "::GlobalBaseReg")
          && !add_part (self, ds_node_operand (node, 2), -1 - (gint64) depth))
        return FALSE;
      break;
    case DS_OP_STORE:
      if (!add_stored_part (self, node))
        return FALSE;
      break;
    case DS_OP_COPY_FROM_REG:
      break;
    default:
      return FALSE;
    }
  return collect_parts (self, ds_node_operand (node, 0).node, depth + 1);
}

/* Each of the items of @list, after its head, must state its type. */
static gboolean
read_types (const DsSexp *list, DsType *types, guint *n_types)
{
  *n_types = list->n_items - 1;
  for (guint i = 0; i < MIN (*n_types, MAX_VALUES); i++)
    {
      const DsSexp *item = list->items[i + 1];
      const char *word = ds_sexp_is_call (item, "the", 2) ? item->items[1]->word : NULL;
      types[i] = word ? ds_type_parse (word, strlen (word)) : DS_TYPE_NONE;
      if (ds_type_bits (types[i]) == 0 || ds_type_is_vector (types[i]))
        return FALSE;
    }
  return *n_types > 0 && *n_types <= MAX_VALUES;
}

/* Returns: how many registers of the type @part hold a @whole, or 0 if they cannot. */
static guint
count_parts (DsType whole, DsType part)
{
  guint bits = ds_type_bits (whole);
  if (ds_type_is_scalar_integer (part))
    return bits <= ds_type_bits (part)       ? 1
           : bits % ds_type_bits (part) == 0 ? bits / ds_type_bits (part)
                                             : 0;
  return bits == ds_type_bits (part) || (bits == 16 && part == DS_TYPE_F32);
}

static gboolean
fits (Call *self, const DsDefinition *definition)
{
  guint next = 0;
  self->definition = definition;
  if (!read_types (definition->pattern, self->parameters, &self->n_parameters)
      || !read_types (definition->results, self->results, &self->n_results))
    return FALSE;
  for (guint i = 0; i < self->n_parameters; i++)
    {
      DsType type = next < self->n_parts ? ds_value_type (self->parts[next].value) : DS_TYPE_NONE;
      guint count = type ? count_parts (self->parameters[i], type) : 0;
      if (!ds_word_is_power_of_2 (count))
        return FALSE;
      for (; count > 0; count--)
        if (next == self->n_parts || ds_value_type (self->parts[next++].value) != type)
          return FALSE;
    }
  return next == self->n_parts;
}

static const GPtrArray *
find_definitions (const DsNode *call)
{
  const DsForm *callee = call->op == DS_OP_UNKNOWN && call->n_operands > 1
                             ? ds_node_operand (call, 1).node->form
                             : NULL;
  if (!callee || !g_str_has_suffix (callee->name, "ExternalSymbol") || callee->detail[0] != '\'')
    return NULL;
  g_autofree char *name =
      g_strdup_printf ("@%.*s", (int) strcspn (callee->detail + 1, "'"), callee->detail + 1);
  return ds_definitions_find (name);
}

static gboolean
read_call (Call *self, const DsNode *end)
{
  const DsNode *call = end->op == DS_OP_CALLSEQ_END ? get_glued (end) : NULL;
  const GPtrArray *definitions = call ? find_definitions (call) : NULL;
  if (!definitions || !collect_parts (self, ds_node_operand (call, 0).node, 0) || !self->start)
    return FALSE;
  for (guint i = 0; i < definitions->len; i++)
    if (fits (self, definitions->pdata[i]))
      return TRUE;
  return FALSE;
}

DsValue
ds_speller_skip_call (DsSpeller *self, const DsNode *node)
{
  Call call = { 0 };
  return read_call (&call, node) ? ds_speller_get (self, ds_node_operand (call.start, 0))
                                 : DS_NO_VALUE;
}

static DsValue
cast (DsSpeller *self, DsOpcode op, DsType type, DsValue value)
{
  return ds_value_type (value) == type
             ? value
             : ds_speller_add (self, ds_form_get (op, type), 0, &value, 1);
}

/* The low bits of @value as a @type, or all of them with @extension on top. */
static DsValue
convert (DsSpeller *self, DsValue value, DsType type, DsOpcode extension)
{
  guint from = ds_type_bits (ds_value_type (value));
  guint to = ds_type_bits (type);
  if (from != to)
    value = cast (self, from > to ? DS_OP_TRUNCATE : extension, ds_type_integer (to),
                  cast (self, DS_OP_BITCAST, ds_type_integer (from), value));
  return cast (self, DS_OP_BITCAST, type, value);
}

static DsValue
join_parts (DsSpeller *self, const Part *parts, guint count)
{
  if (count == 1)
    return ds_speller_get (self, parts->value);
  gboolean is_big_endian = self->architecture->is_big_endian;
  DsValue halves[2];
  halves[is_big_endian] = join_parts (self, parts, count / 2);
  halves[!is_big_endian] = join_parts (self, parts + count / 2, count / 2);
  return ds_speller_add (
      self, ds_form_get (DS_OP_BUILD_PAIR, ds_type_integer (2 * ds_value_bits (halves[0]))), 0,
      halves, 2);
}

/* The result comes in registers, which hold no poison, and LLVM drops a freeze of it. */
static DsValue
add_call (DsSpeller *self, const Call *call, guint result)
{
  DsValue arguments[MAX_VALUES];
  const Part *parts = call->parts;
  for (guint i = 0; i < call->n_parameters; i++)
    {
      guint count = count_parts (call->parameters[i], ds_value_type (parts->value));
      arguments[i] =
          convert (self, join_parts (self, parts, count), call->parameters[i], DS_OP_ANY_EXTEND);
      parts += count;
    }
  const DsForm *form =
      ds_form_parse (call->definition->name, call->results, call->n_results, "", NULL);
  DsValue value =
      ds_node_value (ds_speller_add (self, form, 0, arguments, call->n_parameters).node, result);
  return ds_speller_add (self, ds_form_get (DS_OP_FREEZE, call->results[result]), 0, &value, 1);
}

/* What the reader of a result promises of its upper bits is what the callee did. */
static DsOpcode
find_extension (const DsNode *read, DsType result)
{
  DS_FOR_EACH_USE (use, read)
    if (use->user->op == DS_OP_ASSERT_ZEXT)
      return DS_OP_ZERO_EXTEND;
  return ds_type_is_integer (result) ? DS_OP_SIGN_EXTEND : DS_OP_ANY_EXTEND;
}

static DsValue
take_part (DsSpeller *self, DsValue whole, guint place, guint count, const DsNode *read)
{
  DsType type = ds_node_type (read);
  if (count == 1)
    return convert (self, whole, type, find_extension (read, ds_value_type (whole)));
  guint index = self->architecture->is_big_endian ? count - 1 - place : place;
  DsValue operands[] = { cast (self, DS_OP_BITCAST, ds_type_integer (ds_value_bits (whole)), whole),
                         ds_dag_leaf (self->dag,
                                      ds_form_get_valued (DS_OP_CONSTANT, DS_TYPE_I32, index)) };
  return ds_speller_add (self, ds_form_get (DS_OP_EXTRACT_ELEMENT, type), 0, operands, 2);
}

gboolean
ds_node_reads_register (const DsNode *node)
{
  return node->op == DS_OP_COPY_FROM_REG
         || strcmp (node->form->name, "X86ISD::POP_FROM_X87_REG") == 0;
}

DsValue
ds_speller_read_result (DsSpeller *self, const DsNode *node)
{
  Call call = { 0 };
  DsType type = ds_node_type (node);
  const DsNode *end = get_glued (node);
  guint place = 0;
  for (; end && ds_node_reads_register (end) && place < MAX_PARTS; end = get_glued (end))
    place++;
  if (!end || !read_call (&call, end))
    return DS_NO_VALUE;
  /* The x87 returns each float as an f80. */
  if (ds_type_is_float (type) && ds_type_bits (type) == 80 && ds_type_is_float (call.results[0])
      && ds_type_bits (call.results[0]) < 80)
    return cast (self, DS_OP_FP_EXTEND, type, add_call (self, &call, 0));
  for (guint i = 0; i < call.n_results; i++)
    {
      guint count = count_parts (call.results[i], type);
      if (place < count)
        return take_part (self, add_call (self, &call, i), place, count, node);
      place -= count;
    }
  return DS_NO_VALUE;
}
