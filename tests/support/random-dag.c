#include "tests/support/random-dag.h"

#include "core/base/intern.h"
#include "core/dag/verify.h"

#define PICK(random, array) ((array)[g_rand_int_range ((random), 0, G_N_ELEMENTS (array))])

typedef struct
{
  GRand *random;
  DsDag *dag;
  GArray *values;
  DsValue chain;
  GArray *loads; /* The chains of the loads since the last store. */
  DsValue pointers[2];
  guint n_registers;
  gboolean legal_only;
} Maker;

static const DsOpcode binary_ops[] = {
  DS_OP_ADD,  DS_OP_ADD,  DS_OP_SUB,  DS_OP_SUB,  DS_OP_MUL,  DS_OP_AND,
  DS_OP_AND,  DS_OP_OR,   DS_OP_OR,   DS_OP_XOR,  DS_OP_XOR,  DS_OP_UDIV,
  DS_OP_SDIV, DS_OP_UREM, DS_OP_SREM, DS_OP_SMIN, DS_OP_UMAX,
};
static const DsOpcode shift_ops[] = { DS_OP_SHL, DS_OP_SHL, DS_OP_SRL,
                                      DS_OP_SRL, DS_OP_SRA, DS_OP_ROTL };
static const DsOpcode extension_ops[] = { DS_OP_ZERO_EXTEND, DS_OP_ZERO_EXTEND, DS_OP_SIGN_EXTEND,
                                          DS_OP_ANY_EXTEND };
static const DsCondition conditions[] = { DS_CC_EQ, DS_CC_NE,  DS_CC_LT,  DS_CC_LE,  DS_CC_GT,
                                          DS_CC_GE, DS_CC_ULT, DS_CC_ULE, DS_CC_UGT, DS_CC_UGE };

static guint
below (GRand *random, guint limit)
{
  return (guint) g_rand_int_range (random, 0, (gint32) limit);
}

static DsWord
random_word (GRand *random, guint bits)
{
  DsWord bit = ds_word_shl (1, below (random, bits));
  DsWord byte = ds_word_shl (0xff, 8 * below (random, (bits + 7) / 8));
  DsWord choices[] = { below (random, 3),
                       below (random, 40),
                       bit,
                       bit - 1,
                       -bit,
                       ~bit,
                       byte,
                       ~byte,
                       ~(DsWord) 0,
                       (DsWord) g_rand_int (random) * g_rand_int (random) };
  return PICK (random, choices);
}

static DsFlags
random_flags (GRand *random, DsOpcode op)
{
  DsFlags possible = 0;
  if (op == DS_OP_ADD || op == DS_OP_SUB || op == DS_OP_MUL || op == DS_OP_SHL)
    possible = DS_FLAG_NUW | DS_FLAG_NSW;
  else if (op == DS_OP_SRL || op == DS_OP_SRA || op == DS_OP_SDIV || op == DS_OP_UDIV)
    possible = DS_FLAG_EXACT;
  else if (op == DS_OP_OR || op == DS_OP_ZERO_EXTEND)
    possible = op == DS_OP_OR ? DS_FLAG_DISJOINT : DS_FLAG_NNEG;
  return possible & g_rand_int (random) & g_rand_int (random);
}

static DsValue
add_node (DsDag *dag, const DsForm *form, DsFlags flags, const DsValue *operands, guint n_operands)
{
  return ds_node_value (
      ds_dag_add (dag, form, flags, operands, n_operands, ds_intern ("random.c:1:2")), 0);
}

static DsValue
operation (Maker *self, DsOpcode op, DsType type, const DsValue *operands, guint n_operands)
{
  return add_node (self->dag, ds_form_get (op, type), random_flags (self->random, op), operands,
                   n_operands);
}

static DsValue
constant (Maker *self, DsType type, DsWord word)
{
  return ds_dag_leaf (self->dag, ds_form_get_valued (DS_OP_CONSTANT, type, word));
}

static DsValue
register_leaf (DsDag *dag, DsType type, guint number)
{
  g_autofree char *detail = g_strdup_printf (" %%%u", number);
  return ds_dag_leaf (dag, ds_form_parse ("Register", &type, 1, detail, NULL));
}

static DsValue
argument (Maker *self, DsType type)
{
  DsValue operands[] = { ds_node_value (ds_dag_get_entry (self->dag), 0),
                         register_leaf (self->dag, type, self->n_registers++) };
  return add_node (self->dag,
                   ds_form_get_multiple (DS_OP_COPY_FROM_REG, (DsType[]){ type, DS_TYPE_CHAIN }, 2),
                   0, operands, 2);
}

static DsValue
copy_out (DsDag *dag, DsValue chain, DsValue value, guint number)
{
  return add_node (dag, ds_form_get (DS_OP_COPY_TO_REG, DS_TYPE_CHAIN), 0,
                   (DsValue[]){ chain, register_leaf (dag, ds_value_type (value), number), value },
                   3);
}

static DsType
random_type (Maker *self)
{
  static const guint widths[] = { 32, 64, 8, 8, 16, 16, 32, 32, 64, 24 };
  return ds_type_integer (self->legal_only ? widths[below (self->random, 2)]
                                           : PICK (self->random, widths));
}

/* Mostly a recent value, so that patterns of some depth form. */
static DsValue
some_value (Maker *self)
{
  guint count = self->values->len;
  return g_array_index (
      self->values, DsValue,
      count - 1 - below (self->random, below (self->random, 3) ? MIN (count, 2) : count));
}

static DsValue
convert (Maker *self, DsValue value, DsType type)
{
  if (ds_value_type (value) == type)
    return value;
  return operation (self,
                    ds_value_bits (value) > ds_type_bits (type)
                        ? DS_OP_TRUNCATE
                        : PICK (self->random, extension_ops),
                    type, &value, 1);
}

static DsValue
value_of (Maker *self, DsType type)
{
  return below (self->random, 2)
             ? constant (self, type, random_word (self->random, ds_type_bits (type)))
             : convert (self, some_value (self), type);
}

static DsValue
random_shift (Maker *self, DsValue value)
{
  guint bits = ds_value_bits (value);
  DsWord by =
      below (self->random, 2) ? below (self->random, bits) : 8 * below (self->random, bits / 8);
  DsValue amount = below (self->random, 8) ? constant (self, DS_TYPE_I64, by)
                                           : convert (self, some_value (self), DS_TYPE_I64);
  return operation (self, PICK (self->random, shift_ops), ds_value_type (value),
                    (DsValue[]){ value, amount }, 2);
}

static DsValue
random_choice (Maker *self, DsValue value)
{
  DsType type = ds_value_type (value);
  DsValue code = ds_dag_leaf (self->dag, ds_form_get_valued (DS_OP_CONDITION, DS_TYPE_CHAIN,
                                                             PICK (self->random, conditions)));
  DsValue test = operation (self, DS_OP_SETCC, self->legal_only ? DS_TYPE_I32 : DS_TYPE_I1,
                            (DsValue[]){ value, value_of (self, type), code }, 3);
  if (below (self->random, 3) == 0)
    return convert (self, test, type);
  DsValue yes = value_of (self, type);
  return operation (self, DS_OP_SELECT, type, (DsValue[]){ test, yes, value_of (self, type) }, 3);
}

static DsMemory
random_place (Maker *self, DsType type, DsValue *pointer)
{
  guint base = below (self->random, 4) == 0;
  guint offset = below (self->random, 4) * (below (self->random, 4) ? ds_type_bytes (type) : 1);
  *pointer = self->pointers[base];
  if (offset > 0)
    *pointer = add_node (self->dag, ds_form_get (DS_OP_ADD, DS_TYPE_I64), 0,
                         (DsValue[]){ *pointer, constant (self, DS_TYPE_I64, offset) }, 2);
  return (DsMemory){ .bits = ds_type_bits (type),
                     .base_align = base ? 1 : 8,
                     .pointer = ds_intern (base ? "%ir.q" : "%ir.p"),
                     .offset = offset,
                     .is_volatile = below (self->random, 16) == 0 };
}

static void
wait_for_loads (Maker *self)
{
  const DsValue *chains = (const DsValue *) (gpointer) self->loads->data;
  if (self->loads->len > 0)
    self->chain = self->loads->len == 1
                      ? chains[0]
                      : add_node (self->dag, ds_form_get (DS_OP_TOKEN_FACTOR, DS_TYPE_CHAIN), 0,
                                  chains, self->loads->len);
  g_array_set_size (self->loads, 0);
}

static DsValue
random_load (Maker *self)
{
  DsType type = random_type (self);
  DsValue operands[3] = { [2] = ds_dag_leaf (self->dag, ds_form_get (DS_OP_UNDEF, DS_TYPE_I64)) };
  DsMemory memory = random_place (self, type, &operands[1]);
  if (memory.is_volatile)
    wait_for_loads (self);
  operands[0] = self->chain;
  DsValue load = add_node (
      self->dag, ds_form_get_memory (DS_OP_LOAD, (DsType[]){ type, DS_TYPE_CHAIN }, 2, &memory), 0,
      operands, 3);
  g_array_append_vals (self->loads, &(DsValue){ load.node, 1 }, 1);
  if (memory.is_volatile)
    wait_for_loads (self);
  return load;
}

static void
random_stores (Maker *self)
{
  DsType type = random_type (self);
  for (guint count = 1 + below (self->random, 3); count > 0; count--)
    {
      wait_for_loads (self);
      DsValue operands[4] = {
        self->chain,
        value_of (self, type), [3] = ds_dag_leaf (self->dag, ds_form_get (DS_OP_UNDEF, DS_TYPE_I64))
      };
      DsMemory memory = random_place (self, type, &operands[2]);
      self->chain = add_node (
          self->dag, ds_form_get_memory (DS_OP_STORE, (DsType[]){ DS_TYPE_CHAIN }, 1, &memory), 0,
          operands, 4);
    }
}

static DsValue
random_operation (Maker *self)
{
  static const DsOpcode unary_ops[] = { DS_OP_BSWAP, DS_OP_ABS, DS_OP_CTPOP, DS_OP_CTLZ,
                                        DS_OP_CTTZ };
  DsValue value = some_value (self);
  DsType type = ds_value_type (value);
  guint roll = below (self->random, 20);
  if (roll < 8)
    return operation (self, PICK (self->random, binary_ops), type,
                      (DsValue[]){ value, value_of (self, type) }, 2);
  if (roll < 11)
    return random_shift (self, value);
  if (roll < 13)
    return convert (self, value, random_type (self));
  if (roll < 15)
    return random_choice (self, value);
  if (roll < 16)
    return ds_type_bits (type) % 16 == 0
               ? operation (self, PICK (self->random, unary_ops), type, &value, 1)
               : value;
  if (roll < 18)
    return random_load (self);
  random_stores (self);
  return value;
}

DsDag *
ds_random_dag (GRand *random, guint size, gboolean legal_only)
{
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (DsValue));
  g_autoptr (GArray) loads = g_array_new (FALSE, FALSE, sizeof (DsValue));
  Maker self = { .random = random,
                 .dag = ds_dag_new (),
                 .values = values,
                 .loads = loads,
                 .legal_only = legal_only };
  self.chain = add_node (
      self.dag,
      ds_form_get_multiple (DS_OP_ENTRY_TOKEN, (DsType[]){ DS_TYPE_CHAIN, DS_TYPE_GLUE }, 2), 0,
      NULL, 0);
  for (guint i = 0; i < 2; i++)
    self.pointers[i] = argument (&self, DS_TYPE_I64);
  for (guint i = 0; i < size + 2; i++)
    {
      DsValue value = i < 2 ? argument (&self, random_type (&self)) : random_operation (&self);
      g_array_append_val (values, value);
    }
  wait_for_loads (&self);
  for (guint i = values->len; i-- > 2;)
    if (!g_array_index (values, DsValue, i).node->uses)
      self.chain =
          copy_out (self.dag, self.chain, g_array_index (values, DsValue, i), self.n_registers++);
  ds_dag_set_root (self.dag, self.chain.node);
  ds_dag_forget_changes (self.dag);
  return self.dag;
}

static const DsForm *
mutate_leaf (GRand *random, const DsForm *leaf)
{
  guint bits = ds_type_bits (leaf->types[0]);
  if (leaf->op == DS_OP_CONDITION && leaf->value > DS_CC_FALSE2)
    return ds_form_with_value (leaf, PICK (random, conditions));
  if (leaf->op != DS_OP_CONSTANT)
    return leaf;
  DsWord choices[] = { leaf->value + 1, leaf->value - 1, leaf->value * 2,           leaf->value / 2,
                       leaf->value + 8, -leaf->value,    random_word (random, bits) };
  return ds_form_with_value (leaf, PICK (random, choices));
}

static void
mutate_form (GRand *random, const DsNode *node, DsRecord *record)
{
  const DsForm *form = record->form;
  if (form->memory)
    {
      DsMemory memory = *form->memory;
      /* LLVM puts every volatile load on the chain. */
      memory.is_volatile |= below (random, 3) == 0
                            && (memory.is_store || ds_value_is_used (ds_node_chain_out (node)));
      memory.extension = (DsExtension) below (random, 4);
      record->form = ds_form_get_memory (form->op, form->types, form->n_types, &memory);
    }
  else if (form->n_types == 1 && ds_type_is_integer (form->types[0])
           && ds_opcode_is (form->op, DS_TRAIT_LANEWISE))
    {
      gboolean shifts = form->op == DS_OP_SHL || form->op == DS_OP_SRL || form->op == DS_OP_SRA;
      DsOpcode other = record->n_operands == 1 ? PICK (random, extension_ops)
                       : shifts                ? PICK (random, shift_ops)
                                               : PICK (random, binary_ops);
      record->form = below (random, 2) ? form : ds_form_get (other, form->types[0]);
      record->flags = random_flags (random, record->form->op);
    }
}

DsDag *
ds_random_mutation (GRand *random, const DsDag *dag)
{
  g_autoptr (DsDag) mutant = ds_dag_copy (dag);
  g_autoptr (GPtrArray) nodes = ds_dag_list (mutant);
  const DsNode *node = nodes->pdata[below (random, nodes->len)];
  g_autoptr (DsRecord) record = ds_record_new_from_node (node);
  DsValue end = ds_node_chain_out (ds_dag_get_root (mutant));
  guint roll = below (random, 6);
  if (roll == 0 && end.node && !ds_type_is_token (ds_node_type (node)) && !ds_node_is_leaf (node))
    ds_dag_set_root (
        mutant,
        copy_out (mutant, end, ds_node_value (node, 0), 1000 + ds_dag_get_next_id (mutant)).node);
  else if (roll < 3)
    mutate_form (random, node, record);
  for (guint i = 0; i < record->n_operands && roll >= 3; i++)
    if (record->operands[i].leaf && below (random, record->n_operands) < 2)
      record->operands[i].leaf = mutate_leaf (random, record->operands[i].leaf);
  ds_dag_put (mutant, record);
  ds_dag_forget_changes (mutant);
  return ds_dag_verify (mutant, NULL, NULL) ? g_steal_pointer (&mutant) : NULL;
}
