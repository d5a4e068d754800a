#include "core/lesson/unseen.h"

#include "core/combine/combiner.h"
#include "core/dag/verify.h"
#include "core/rules/example.h"

#define WANTED 48
#define TRIES 2000

typedef struct
{
  GRand *random;
  DsBindings bindings;
  gboolean hides_bits; /* A variable is a node with some bits known, for guards that ask. */
  DsDag *dag;
  guint n_registers;
} Maker;

static guint
pick (Maker *self, guint count)
{
  return g_rand_int_range (self->random, 0, (gint32) count);
}

/* Guards mostly ask for small numbers, or for those around a power of two. */
static DsWord
pick_constant (Maker *self, guint bits)
{
  DsWord power = (DsWord) 1 << pick (self, bits);
  DsWord any = (DsWord) g_rand_int (self->random) << 32 | g_rand_int (self->random);
  const DsWord choices[] = { power,  power,  power - 1,         power + 1,
                             -power, ~power, pick (self, bits), -(DsWord) pick (self, bits),
                             any };
  return choices[pick (self, G_N_ELEMENTS (choices))] & ds_word_mask (bits);
}

static gboolean
pick_types (Maker *self)
{
  static const DsType integers[] = { DS_TYPE_I8, DS_TYPE_I16, DS_TYPE_I32, DS_TYPE_I64 };
  const DsVariant *variant = self->bindings.variant;
  for (guint i = 0; i < variant->n_types; i++)
    {
      const DsTypeSlot *slot = &variant->types[i];
      DsType real = pick (self, 2) ? DS_TYPE_F32 : DS_TYPE_F64;
      DsType any = slot->is_float ? real : integers[pick (self, G_N_ELEMENTS (integers))];
      if (slot->matched)
        self->bindings.types[i] = slot->fixed ? slot->fixed : any;
    }
  for (guint i = 0; i < variant->n_variables; i++)
    if (variant->variables[i].kind == DS_VARIABLE_CONDITION)
      self->bindings.words[i] = pick (self, DS_CC_INVALID);
  return ds_bindings_complete_types (&self->bindings) && ds_bindings_types_fit (&self->bindings);
}

static DsValue
make_constant (Maker *self, DsType type, DsWord bits)
{
  return ds_dag_leaf (
      self->dag, ds_form_get_valued (ds_type_is_float (type) ? DS_OP_CONSTANT_FP : DS_OP_CONSTANT,
                                     type, bits));
}

static DsValue
make_register (Maker *self, DsType type)
{
  g_autofree char *detail = g_strdup_printf (" %%%u", self->n_registers++);
  return ds_dag_leaf (self->dag, ds_form_parse ("Register", &type, 1, detail, NULL));
}

static DsValue
add (Maker *self, const DsForm *form, const DsValue *operands, guint n_operands)
{
  return ds_node_value (ds_dag_add (self->dag, form, 0, operands, n_operands, NULL), 0);
}

static DsValue
make_variable (Maker *self, const DsVariable *variable, DsType type)
{
  guint bits = ds_type_bits (type);
  if (variable->kind == DS_VARIABLE_AMOUNT)
    return make_constant (
        self, type, pick (self, MAX (ds_type_bits (self->bindings.types[variable->limit]), 1)));
  if (variable->kind != DS_VARIABLE_VALUE)
    return make_constant (self, type, pick_constant (self, bits));
  DsValue operands[] = { ds_node_value (ds_dag_get_entry (self->dag), 0),
                         make_register (self, type) };
  DsValue value =
      add (self, ds_form_get_multiple (DS_OP_COPY_FROM_REG, (DsType[]){ type, DS_TYPE_CHAIN }, 2),
           operands, 2);
  if (!self->hides_bits || ds_type_is_float (type))
    return value;
  return add (self, ds_form_get (pick (self, 3) ? DS_OP_AND : DS_OP_OR, type),
              (DsValue[]){ value, make_constant (self, type, pick_constant (self, bits)) }, 2);
}

/* Returns: DS_NO_VALUE for what is no scalar, such as a chain. */
static DsValue
make_value (Maker *self, const DsTerm *term)
{
  DsBindings *bindings = &self->bindings;
  DsType type = bindings->types[term->type];
  if (ds_type_bits (type) == 0 || ds_type_is_vector (type))
    return DS_NO_VALUE;
  if (term->kind == DS_TERM_UNDEF)
    return ds_dag_leaf (self->dag, ds_form_get (DS_OP_UNDEF, type));
  if (term->kind == DS_TERM_CONSTANT || term->kind == DS_TERM_FLOAT)
    return make_constant (self, type, ds_term_get_bits (term, bindings));
  if (term->kind == DS_TERM_VARIABLE)
    {
      const DsVariable *variable = &bindings->variant->variables[term->variable];
      DsValue *value = &bindings->values[term->variable];
      if (!value->node)
        *value = variable->definition ? make_value (self, variable->definition)
                                      : make_variable (self, variable, type);
      return variable->definition && value->node ? ds_node_value (value->node, term->result)
                                                 : *value;
    }
  if (term->kind != DS_TERM_NODE)
    return DS_NO_VALUE;
  DsValue operands[DS_RULE_MAX_ARGUMENTS] = { 0 };
  for (guint i = 0; i < term->n_arguments; i++)
    {
      const DsForm *leaf = ds_term_get_leaf (term, i, bindings);
      operands[i] = leaf ? ds_dag_leaf (self->dag, leaf) : make_value (self, term->arguments[i]);
      if (!operands[i].node)
        return DS_NO_VALUE;
    }
  return ds_node_value (ds_dag_add (self->dag, ds_term_get_form (term, bindings), term->flags,
                                    operands, term->n_arguments, NULL),
                        term->result);
}

/* Returns: (transfer full) (nullable): a DAG on which the rule fires. */
static DsDag *
try_once (Maker *self, const DsEntry *entry, const DsTraceInfo *info)
{
  g_autoptr (DsDag) dag = self->dag = ds_dag_new ();
  DsValue start = add (
      self, ds_form_get_multiple (DS_OP_ENTRY_TOKEN, (DsType[]){ DS_TYPE_CHAIN, DS_TYPE_GLUE }, 2),
      NULL, 0);
  DsValue value =
      pick_types (self) ? make_value (self, self->bindings.variant->pattern) : DS_NO_VALUE;
  if (!value.node)
    return NULL;
  DsValue operands[] = { start, make_register (self, ds_value_type (value)), value };
  ds_dag_set_root (dag,
                   add (self, ds_form_get (DS_OP_COPY_TO_REG, DS_TYPE_CHAIN), operands, 3).node);
  if (!ds_dag_verify (dag, NULL, NULL))
    return NULL;
  g_autoptr (DsDag) trial = ds_dag_copy (dag);
  DsStep step;
  if (!ds_combine_once (trial, info, entry, value.node->id, &step))
    return NULL;
  ds_delta_free (step.delta);
  return g_steal_pointer (&dag);
}

GPtrArray *
ds_make_unseen_dags (const DsEntry *entry, const DsTraceInfo *info, GRand *random)
{
  GPtrArray *dags = g_ptr_array_new_with_free_func ((GDestroyNotify) ds_dag_free);
  for (gboolean hides_bits = FALSE; hides_bits <= TRUE && dags->len == 0; hides_bits++)
    for (guint i = 0; i < TRIES && dags->len < WANTED; i++)
      {
        Maker maker = {
          .random = random,
          .bindings = { .variant = &entry->rule->variants[i % entry->rule->n_variants],
                        .target = info->target,
                        .late = info->level == DS_LEVEL_LATE },
          .hides_bits = hides_bits,
        };
        DsDag *dag = try_once (&maker, entry, info);
        if (dag)
          g_ptr_array_add (dags, dag);
      }
  return dags;
}
