#include "core/rules/example.h"

#include "core/dag/verify.h"
#include "core/rules/compiler.h"

typedef struct
{
  DsBuiltExample *example;
  const GPtrArray *shared;
  GHashTable *pairs; /* Nodes with two results, by their first operand's term. */
  DsValue chain;
  guint n_registers;
} Maker;

static DsValue
new_register (Maker *self, DsType type)
{
  g_autofree char *detail = g_strdup_printf (" %%%u", self->n_registers++);
  return ds_dag_leaf (self->example->dag, ds_form_parse ("Register", &type, 1, detail, NULL));
}

/* A glue goes to the node that copies @value. Returns: that node's id. */
static guint32
copy_out (Maker *self, DsValue value, DsValue glue)
{
  DsValue operands[] = { self->chain, new_register (self, ds_value_type (value)), value, glue };
  self->chain.node = ds_dag_add (self->example->dag, ds_form_get (DS_OP_COPY_TO_REG, DS_TYPE_CHAIN),
                                 0, operands, glue.node ? 4 : 3, NULL);
  return self->chain.node->id;
}

static DsValue
make_variable (Maker *self, const DsTerm *term, DsType type, guint position)
{
  DsBuiltExample *example = self->example;
  DsValue *value = &example->bindings.values[term->variable];
  DsValue entry = ds_node_value (ds_dag_get_entry (example->dag), 0);
  if (!value->node && type == DS_TYPE_CHAIN)
    {
      g_autofree char *detail = g_strdup_printf ("<bb%u>", term->variable);
      *value = position == 0 ? entry
                             : ds_dag_leaf (example->dag,
                                            ds_form_parse ("BasicBlock", &type, 1, detail, NULL));
    }
  else if (!value->node)
    {
      const DsForm *form =
          ds_form_get_multiple (DS_OP_COPY_FROM_REG, (DsType[]){ type, DS_TYPE_CHAIN }, 2);
      value->node = ds_dag_add (example->dag, form, 0,
                                (DsValue[]){ entry, new_register (self, type) }, 2, NULL);
    }
  example->registers[term->variable] = value->node->id;
  return *value;
}

static DsValue
make_constant (DsDag *dag, DsType type, DsWord word)
{
  DsValue lane = ds_dag_leaf (
      dag, ds_form_get_valued (ds_type_is_float (type) ? DS_OP_CONSTANT_FP : DS_OP_CONSTANT,
                               ds_type_element (type), word));
  if (!ds_type_is_vector (type))
    return lane;
  g_autofree DsValue *lanes = g_new (DsValue, ds_type_lanes (type));
  for (guint i = 0; i < ds_type_lanes (type); i++)
    lanes[i] = lane;
  return ds_node_value (ds_dag_add (dag, ds_form_get (DS_OP_BUILD_VECTOR, type), 0, lanes,
                                    ds_type_lanes (type), NULL),
                        0);
}

static DsValue make_value (Maker *self, const DsTerm *term, guint position);

static const DsNode *
make_node (Maker *self, const DsTerm *term)
{
  DsBuiltExample *example = self->example;
  const DsNode *node =
      term->n_results == 2 ? g_hash_table_lookup (self->pairs, term->arguments[0]) : NULL;
  if (node)
    return node;
  DsValue operands[DS_RULE_MAX_ARGUMENTS] = { 0 };
  for (guint i = 0; i < term->n_arguments; i++)
    {
      const DsForm *leaf = ds_term_get_leaf (term, i, &example->bindings);
      operands[i] =
          leaf ? ds_dag_leaf (example->dag, leaf) : make_value (self, term->arguments[i], i);
    }
  node = ds_dag_add (example->dag, ds_term_get_form (term, &example->bindings), term->flags,
                     operands, term->n_arguments, NULL);
  if (term->n_results == 2)
    g_hash_table_insert (self->pairs, (gpointer) term->arguments[0], (gpointer) node);
  return node;
}

static DsValue
make_value (Maker *self, const DsTerm *term, guint position)
{
  DsBuiltExample *example = self->example;
  DsType type = example->bindings.types[term->type];
  DsValue value;
  if (term->kind == DS_TERM_NODE)
    value = ds_node_value (make_node (self, term), term->result);
  else if (term->kind == DS_TERM_VARIABLE)
    value = make_variable (self, term, type, position);
  else if (term->kind == DS_TERM_UNDEF)
    value = ds_dag_leaf (example->dag, ds_form_get (DS_OP_UNDEF, type));
  else
    value = make_constant (example->dag, type, ds_term_get_bits (term, &example->bindings));
  if (g_ptr_array_find ((GPtrArray *) self->shared, term, NULL))
    copy_out (self, value, DS_NO_VALUE);
  return value;
}

static void
make_dag (DsBuiltExample *self, const GPtrArray *shared)
{
  self->dag = ds_dag_new ();
  g_autoptr (GHashTable) pairs = g_hash_table_new (NULL, NULL);
  const DsForm *entry =
      ds_form_get_multiple (DS_OP_ENTRY_TOKEN, (DsType[]){ DS_TYPE_CHAIN, DS_TYPE_GLUE }, 2);
  Maker maker = { self, shared, pairs,
                  ds_node_value (ds_dag_add (self->dag, entry, 0, NULL, 0, NULL), 0), 0 };
  const DsNode *node = make_value (&maker, self->variant.pattern, 0).node;
  self->node = node->id;
  for (guint i = 0; i < 2; i++)
    {
      DsValue result = ds_node_value (node, i);
      if (i >= node->form->n_types || !(self->reason || self->variant.results[i])
          || ds_value_type (result) == DS_TYPE_CHAIN)
        self->users[i] = DS_NO_ID;
      else if (ds_value_type (result) == DS_TYPE_GLUE)
        self->users[i] = copy_out (&maker, make_constant (self->dag, DS_TYPE_I32, 0), result);
      else
        self->users[i] = copy_out (&maker, result, DS_NO_VALUE);
    }
  /* A branch is the root, so it waits for the copies of shared values. */
  if (ds_node_type (node) == DS_TYPE_CHAIN)
    ds_dag_set_operand (self->dag, node, 0, maker.chain);
  ds_dag_set_root (self->dag, ds_node_type (node) == DS_TYPE_CHAIN ? node : maker.chain.node);
  ds_dag_forget_changes (self->dag);
}

/* Returns: the index of the first item that is not a setting. */
static guint
read_settings (DsBuiltExample *self, const DsRuleFile *file, const DsSexp *text)
{
  guint index = 2;
  self->target = ds_target_get (ds_target_list ()[0]);
  for (; index < text->n_items; index++)
    {
      const DsSexp *item = text->items[index];
      if (ds_sexp_is_call (item, "target", 1))
        self->target = ds_target_get (item->items[1]->word ? item->items[1]->word : "");
      else if (!item->word || !ds_level_parse (item->word, &self->level))
        break;
      if (!self->target)
        ds_rule_file_fail (file, item->line, "this is not a built-in target");
    }
  return index;
}

static gboolean
compile (DsBuiltExample *self, DsCompiler *compiler, const DsRuleExample *example)
{
  const DsRuleFile *file = compiler->file;
  const DsSexp *text = example->text;
  const char *name = text->n_items > 1 && text->items[1]->word ? text->items[1]->word : "";
  DsType type = ds_type_parse (name, strlen (name));
  guint input = read_settings (self, file, text);
  if (ds_type_bits (type) == 0 || input + 2 > text->n_items
      || !(example->is_refusal ? text->items[input + 1]->string != NULL
                               : ds_sexp_is_word (text->items[input + 1], "=>")))
    ds_rule_file_fail (file, text->line,
                       example->is_refusal ? "write (refusal TYPE VALUE \"reason\")"
                                           : "write (example TYPE VALUE => VALUE)");
  if (*file->error)
    return FALSE;
  self->reason = text->items[input + 1]->string;
  const DsTerm *root = self->variant.pattern = ds_compile_value (compiler, text->items[input]);
  if (!root || root->kind != DS_TERM_NODE || root->result != 0 || root->n_arguments == 0)
    return ds_rule_file_fail (file, text->line, "an example starts from a node, such as (add x 0)")
           != NULL;
  if (!ds_type_slots_unify (compiler, 0, root->type, text->line)
      || (!example->is_refusal
          && !ds_compile_results (compiler, &self->variant, text->items + input + 2,
                                  text->n_items - input - 2, text->line))
      || !ds_compiler_finish (compiler, type, &self->variant))
    return FALSE;
  self->bindings = (DsBindings){ .variant = &self->variant,
                                 .target = self->target,
                                 .late = self->level == DS_LEVEL_LATE };
  if (!ds_bindings_complete_types (&self->bindings) || !ds_bindings_types_fit (&self->bindings))
    ds_rule_file_fail (file, text->line,
                       "the types of this example do not fit its nodes; state the narrow side of a "
                       "cast, as in (zero_extend x:i8)");
  for (guint i = 0; i < compiler->terms->len; i++)
    {
      const DsTerm *term = compiler->terms->pdata[i];
      if (term->kind == DS_TERM_CALL
              ? term->symbolic
              : term->kind == DS_TERM_CONDITION && term->arguments[0]->word >= DS_CC_INVALID)
        ds_rule_file_fail (file, term->line,
                           "an example cannot hold a test or an unknown condition code");
    }
  return !*file->error;
}

DsBuiltExample *
ds_rule_example_build (const DsRule *rule, const DsRuleExample *example, GError **error)
{
  GError *fault = NULL;
  g_autoptr (GError) invalid = NULL;
  g_autoptr (DsBuiltExample) self = g_new0 (DsBuiltExample, 1);
  self->store = ds_rule_store_new ();
  DsRuleFile file = { self->store, rule->file, &fault };
  g_auto (DsCompiler) compiler;
  ds_compiler_init (&compiler, &file, DS_COMPILE_EXAMPLE);
  if (compile (self, &compiler, example))
    {
      make_dag (self, compiler.shared);
      if (ds_dag_verify (self->dag, NULL, &invalid))
        return g_steal_pointer (&self);
      ds_rule_file_fail (&file, example->text->line, "%s", invalid->message);
    }
  g_propagate_error (error, fault);
  return NULL;
}

void
ds_built_example_free (DsBuiltExample *self)
{
  g_clear_pointer (&self->dag, ds_dag_free);
  ds_rule_store_unref (self->store);
  g_free (self);
}

static gboolean is_value (const DsBuiltExample *self, const DsTerm *term, DsValue value);

static gboolean
has_operands (const DsBuiltExample *self, const DsTerm *term, const DsNode *node, guint swapped)
{
  for (guint i = 0; i < term->n_arguments; i++)
    {
      const DsForm *leaf = ds_term_get_leaf (term, i, &self->bindings);
      DsValue operand = ds_node_operand (node, i ^ swapped);
      if (leaf ? operand.node->form != leaf : !is_value (self, term->arguments[i], operand))
        return FALSE;
    }
  return TRUE;
}

static gboolean
is_value (const DsBuiltExample *self, const DsTerm *term, DsValue value)
{
  const DsNode *node = value.node;
  DsWord word = 0;
  if (ds_value_type (value) != self->bindings.types[term->type])
    return FALSE;
  switch (term->kind)
    {
    case DS_TERM_NODE:
      return node->op == term->op && node->flags == term->flags && value.result == term->result
             && node->n_operands == term->n_arguments
             && (has_operands (self, term, node, 0)
                 || (ds_opcode_is (node->op, DS_TRAIT_COMMUTES)
                     && has_operands (self, term, node, 1)));
    case DS_TERM_VARIABLE:
      return self->bindings.values[term->variable].node
             && (node->id == self->registers[term->variable]
                 || (node->op == DS_OP_COPY_TO_REG && ds_value_type (value) == DS_TYPE_CHAIN));
    case DS_TERM_UNDEF:
      return ds_value_is_undef (value);
    default:
      return ds_rule_get_splat (value, &word) && word == ds_term_get_bits (term, &self->bindings);
    }
}

gboolean
ds_built_example_is_met (const DsBuiltExample *self, const DsDag *dag)
{
  for (guint i = 0; i < 2; i++)
    {
      const DsNode *user = self->users[i] == DS_NO_ID ? NULL : ds_dag_lookup (dag, self->users[i]);
      DsValue value = user ? ds_node_operand (user, user->n_operands - 1)
                           : ds_node_value (ds_dag_get_root (dag), 0);
      if (self->variant.results[i] && !is_value (self, self->variant.results[i], value))
        return FALSE;
    }
  return TRUE;
}
