#include "core/meanings/expansion.h"

#include "core/base/key.h"
#include "core/meanings/builder.h"
#include "core/meanings/node.h"

#define TARGET_FLAGS " [TF="

/* All that a node's expansion depends on. */
typedef struct
{
  const DsForm *form;
  DsFlags flags;
  guint generation;
  guint n_operands;
  struct
  {
    const DsForm *leaf; /* Or NULL, where no definition looks at it. */
    DsType type;
  } operands[];
} Key;

static GRWLock lock;
static GHashTable *cache; /* From a Key to its DsExpansion, or to NULL. */

static guint
hash_key (gconstpointer data)
{
  const Key *key = data;
  guint64 hash = ds_key_mix (GPOINTER_TO_SIZE (key->form), key->flags);
  for (guint i = 0; i < key->n_operands; i++)
    hash = ds_key_mix (hash, GPOINTER_TO_SIZE (key->operands[i].leaf) + key->operands[i].type);
  return (guint) hash;
}

static gboolean
keys_equal (gconstpointer first, gconstpointer second)
{
  const Key *a = first;
  const Key *b = second;
  gboolean equal = a->form == b->form && a->flags == b->flags && a->generation == b->generation
                   && a->n_operands == b->n_operands;
  for (guint i = 0; equal && i < a->n_operands; i++)
    equal =
        a->operands[i].leaf == b->operands[i].leaf && a->operands[i].type == b->operands[i].type;
  return equal;
}

static const DsSexp *
without_type (const DsSexp *pattern)
{
  return ds_sexp_is_call (pattern, "the", 2) ? without_type (pattern->items[2]) : pattern;
}

static gboolean
parse_literal (const DsSexp *pattern, DsWord *number)
{
  return pattern->word
         && ds_word_parse (pattern->word, strlen (pattern->word), DS_WORD_BITS, number);
}

static gboolean
is_looked_at (const GPtrArray *definitions, guint index)
{
  DsWord number = 0;
  for (guint i = 0; i < definitions->len; i++)
    {
      const DsSexp *pattern = ((const DsDefinition *) definitions->pdata[i])->pattern;
      const DsSexp *operand =
          index + 1 < pattern->n_items ? without_type (pattern->items[index + 1]) : NULL;
      if (operand && (!operand->word || parse_literal (operand, &number)))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_parameter (const DsForm *form)
{
  return form->op == DS_OP_CONDITION || form->op == DS_OP_VALUE_TYPE;
}

static Key *
make_key (const DsNode *node, const GPtrArray *definitions)
{
  Key *key = g_malloc0 (sizeof *key + node->n_operands * sizeof *key->operands);
  *key = (Key){ node->form, node->flags & (DS_FLAGS_POISON | DS_FLAGS_FAST_MATH),
                ds_definitions_get_generation (), node->n_operands };
  for (guint i = 0; i < node->n_operands; i++)
    {
      DsValue operand = ds_node_operand (node, i);
      key->operands[i].type = ds_type_in_definition (ds_value_type (operand));
      if (ds_node_is_leaf (operand.node)
          && (is_parameter (operand.node->form) || is_looked_at (definitions, i)))
        key->operands[i].leaf = operand.node->form;
    }
  return key;
}

const DsForm *
ds_leaf_get_symbol (const DsForm *leaf, guint *target_flags)
{
  static const char *const kinds[] = { "GlobalAddress",
                                       "GlobalTLSAddress",
                                       "ConstantPool",
                                       "JumpTable",
                                       "ExternalSymbol",
                                       "BlockAddress",
                                       NULL };
  const char *name = leaf->name + (g_str_has_prefix (leaf->name, "Target") ? strlen ("Target") : 0);
  const char *mark =
      g_str_has_suffix (leaf->detail, "]") ? g_strrstr (leaf->detail, TARGET_FLAGS) : NULL;
  *target_flags = mark ? (guint) g_ascii_strtoull (mark + strlen (TARGET_FLAGS), NULL, 10) : 0;
  if (!g_strv_contains (kinds, name))
    return NULL;
  if (leaf->op == DS_OP_GLOBAL_ADDRESS)
    return leaf;
  g_autofree char *detail =
      mark ? g_strndup (leaf->detail, mark - leaf->detail) : g_strdup (leaf->detail);
  return ds_form_parse (name, leaf->types, leaf->n_types, detail, NULL);
}

static DsItem
make_placeholder (DsBuilder *builder, guint index, DsType type)
{
  g_autoptr (DsRecord) record = ds_record_new (index, ds_form_get (DS_OP_PLACEHOLDER, type), 0);
  return ds_item_of (ds_node_value (ds_dag_put (builder->dag, record), 0));
}

static gboolean
is_number (const DsForm *leaf)
{
  return leaf && ds_opcode_is (leaf->op, DS_TRAIT_NUMBER) && ds_type_is_integer (leaf->types[0]);
}

/* @name starts as the placeholder. Returns: whether @leaf, which may be NULL, fits @pattern. */
static gboolean
match_operand (DsBuilder *builder, const DsSexp *pattern, const DsForm *leaf, DsName *name)
{
  DsWord number = 0;
  guint flags = 0;
  name->word = pattern->word ? pattern->word : pattern->string ? "" : pattern->items[1]->word;
  if (pattern->string)
    return leaf && leaf->op == DS_OP_REGISTER
           && strcmp (leaf->detail + strspn (leaf->detail, " "), pattern->string) == 0;
  if (pattern->word && ds_condition_from_name (pattern->word) != DS_CC_INVALID)
    {
      name->word = "";
      return leaf && leaf->op == DS_OP_CONDITION && strcmp (leaf->name, pattern->word) == 0;
    }
  if (parse_literal (pattern, &number))
    {
      name->word = "";
      return is_number (leaf)
             && leaf->value == (number & ds_word_mask (ds_type_bits (leaf->types[0])));
    }
  if (ds_sexp_is_call (pattern, "number", 1))
    {
      name->item = (DsItem){ .kind = DS_ITEM_NUMBER, .number = leaf ? leaf->value : 0 };
      return is_number (leaf);
    }
  if (ds_sexp_is_call (pattern, "symbol", 1))
    {
      if (!leaf || !(leaf = ds_leaf_get_symbol (leaf, &flags)))
        return FALSE;
    }
  else if (!leaf || !is_parameter (leaf))
    return TRUE;
  name->item =
      (DsItem){ .kind = DS_ITEM_VALUE, .value = ds_dag_leaf (builder->dag, leaf), .number = flags };
  return TRUE;
}

static gboolean
match (DsBuilder *builder, const DsDefinition *definition, const Key *key, DsName *names)
{
  const DsSexp *const *patterns = definition->pattern->items + 1;
  for (guint i = 0; i < key->n_operands; i++)
    {
      names[i] = (DsName){ .item = make_placeholder (builder, i, key->operands[i].type),
                           .outer = builder->names };
      if (!match_operand (builder, without_type (patterns[i]), key->operands[i].leaf, &names[i]))
        return FALSE;
      builder->names = &names[i];
    }
  for (guint i = 0; i < key->n_operands; i++)
    if (patterns[i] != without_type (patterns[i])
        && ds_builder_build_type (builder, patterns[i]->items[1]) != key->operands[i].type)
      return FALSE;
  for (guint i = 0; i < definition->tests->n_items; i++)
    if (ds_builder_build_number (builder, definition->tests->items[i]).number == 0)
      return FALSE;
  return TRUE;
}

static gboolean
build_results (DsBuilder *builder, const DsSexp *text)
{
  guint n_results = builder->root->n_types;
  g_autofree DsType *types = g_new (DsType, n_results);
  g_autofree DsValue *values = g_new (DsValue, n_results);
  for (guint i = 0; i < n_results; i++)
    {
      types[i] = ds_type_in_definition (builder->root->types[i]);
      values[i] = ds_builder_build_value (builder, text->items[i + 1], types[i]).value;
      if (values[i].node && ds_value_type (values[i]) != types[i])
        ds_builder_fail (builder, text, "result %u is a %s, where the node has a %s", i,
                         ds_type_name (ds_value_type (values[i])), ds_type_name (types[i]));
      if (*builder->file.error)
        return FALSE;
    }
  const DsForm *form = ds_form_get_multiple (DS_OP_MERGE_VALUES, types, n_results);
  ds_dag_set_root (builder->dag, ds_dag_add (builder->dag, form, 0, values, n_results, NULL));
  ds_dag_forget_changes (builder->dag);
  return TRUE;
}

/* Returns: FALSE if some node of it has no meaning. */
static gboolean
survey (DsExpansion *self)
{
  const DsNode *root = ds_dag_get_root (self->dag);
  const DsNode *last = ds_node_operand (root, 0).node;
  self->branches = root->n_operands == 1 && ds_node_is_branch (last)
                   && ds_value_op (ds_node_operand (last, 0)) == DS_OP_PLACEHOLDER;
  for (guint i = 0; i + 1 < self->order->len; i++)
    {
      const DsNode *node = self->order->pdata[i];
      self->touches_memory |= node->form->memory != NULL;
      if (ds_opcode_is (node->op, DS_TRAIT_BRANCHES) ? !self->branches || node != last
                                                     : !ds_node_has_meaning (node))
        return FALSE;
    }
  self->branches &= !self->touches_memory;
  return TRUE;
}

static DsExpansion *
try_definition (const DsDefinition *definition, const Key *key, GError **error)
{
  g_autoptr (DsDag) dag = ds_dag_new ();
  g_autofree DsName *names = g_new (DsName, key->n_operands);
  DsBuilder builder = { { .name = definition->file, .error = error }, dag, key->form, key->flags };
  if (definition->pattern->n_items != key->n_operands + 1
      || definition->results->n_items != key->form->n_types + 1
      || !match (&builder, definition, key, names)
      || !build_results (&builder, definition->results))
    return NULL;
  g_autoptr (GPtrArray) order = ds_dag_sort (dag, TRUE);
  DsExpansion self = { definition, dag, order };
  if (!survey (&self))
    return ds_rule_file_fail (&builder.file, definition->line,
                              "this makes a node that has no meaning at these types");
  self.dag = g_steal_pointer (&dag);
  self.order = g_steal_pointer (&order);
  return g_memdup2 (&self, sizeof self);
}

/* A definition whose types do not work out is one that does not fit. */
static DsExpansion *
expand (const GPtrArray *definitions, const Key *key, GError **error)
{
  g_autoptr (GError) last = NULL;
  for (guint i = 0; i < definitions->len; i++)
    {
      GError *fault = NULL;
      DsExpansion *self = try_definition (definitions->pdata[i], key, &fault);
      if (self)
        return self;
      if (fault)
        {
          g_clear_error (&last);
          last = fault;
        }
    }
  if (last)
    g_propagate_error (error, g_steal_pointer (&last));
  return NULL;
}

const DsExpansion *
ds_node_expand (const DsNode *node, GError **error)
{
  const GPtrArray *definitions = node->op == DS_OP_UNKNOWN && node->n_operands > 0
                                     ? ds_definitions_find (node->form->name)
                                     : NULL;
  if (!definitions)
    return NULL;
  g_autofree Key *key = make_key (node, definitions);
  gpointer self = NULL;
  g_rw_lock_reader_lock (&lock);
  gboolean is_known = cache && g_hash_table_lookup_extended (cache, key, NULL, &self);
  g_rw_lock_reader_unlock (&lock);
  if (is_known)
    return self || !error ? self : expand (definitions, key, error);

  g_rw_lock_writer_lock (&lock);
  if (!cache)
    cache = g_hash_table_new (hash_key, keys_equal);
  if (!g_hash_table_lookup_extended (cache, key, NULL, &self))
    {
      self = expand (definitions, key, error);
      g_hash_table_insert (cache, g_steal_pointer (&key), self);
    }
  g_rw_lock_writer_unlock (&lock);
  return self;
}
