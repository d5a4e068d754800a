#include "core/meanings/speller.h"

#include "core/dag/opaque.h"
#include "core/dag/verify.h"
#include "core/meanings/expansion.h"

#define MAX_ADDRESS_DEPTH 3

static gboolean
is_scalable (const DsForm *form)
{
  for (guint i = 0; i < form->n_types; i++)
    if (ds_type_is_scalable (form->types[i]))
      return TRUE;
  return form->op == DS_OP_VSCALE
         || (form->op == DS_OP_VALUE_TYPE && ds_type_is_scalable ((DsType) form->value))
         || (form->memory
             && (form->memory->size || ds_type_is_scalable (form->memory->narrow_type)));
}

gboolean
ds_dag_is_scalable (const DsDag *dag)
{
  DS_FOR_EACH_NODE (node, dag)
    for (guint i = 0; i <= node->n_operands; i++)
      if (is_scalable (i < node->n_operands ? ds_node_operand (node, i).node->form : node->form))
        return TRUE;
  return FALSE;
}

/* One that would have too many lanes stays as it is, and so without a meaning. */
static DsType
fix_type (const DsSpeller *self, DsType type)
{
  DsType fixed = ds_type_is_scalable (type)
                     ? ds_type_vector (type, ds_type_lanes (type) * self->vscale)
                     : type;
  return fixed ? fixed : type;
}

static const DsForm *
fix_form (DsSpeller *self, const DsForm *form)
{
  if (!is_scalable (form))
    return form;
  self->has_changed = TRUE;
  if (form->op == DS_OP_VALUE_TYPE)
    return ds_form_with_value (form, fix_type (self, (DsType) form->value));
  g_autofree DsType *types = g_new (DsType, form->n_types);
  for (guint i = 0; i < form->n_types; i++)
    types[i] = fix_type (self, form->types[i]);
  if (form->memory)
    {
      DsMemory memory = *form->memory;
      memory.narrow_type = fix_type (self, memory.narrow_type);
      return ds_form_get_memory (form->op, types, form->n_types, &memory);
    }
  const DsForm *fixed = ds_form_parse (form->name, types, form->n_types, form->detail, NULL);
  return fixed && fixed->op == form->op ? fixed : form;
}

DsValue
ds_speller_get (DsSpeller *self, DsValue value)
{
  return ds_node_is_leaf (value.node) ? ds_dag_leaf (self->dag, fix_form (self, value.node->form))
                                      : self->images[value.node->index][value.result];
}

static const DsNode *
put (DsSpeller *self, guint32 id, const DsForm *form, DsFlags flags, const DsValue *operands,
     guint n_operands)
{
  g_autoptr (DsRecord) record = ds_record_new (id, form, n_operands);
  record->flags = flags;
  for (guint i = 0; i < n_operands; i++)
    record->operands[i] =
        ds_node_is_leaf (operands[i].node)
            ? (DsOperand){ .leaf = operands[i].node->form }
            : (DsOperand){ .id = operands[i].node->id, .result = operands[i].result };
  return ds_dag_put (self->dag, record);
}

DsValue
ds_speller_add (DsSpeller *self, const DsForm *form, DsFlags flags, const DsValue *operands,
                guint n_operands)
{
  guint64 key = (guint64) self->current << 32 | self->n_added++;
  guint32 id = GPOINTER_TO_UINT (g_hash_table_lookup (self->ids, &key));
  if (id == 0)
    g_hash_table_insert (self->ids, g_memdup2 (&key, sizeof key),
                         GUINT_TO_POINTER (id = self->next_id++));
  self->has_changed = TRUE;
  return ds_node_value (put (self, id, form, flags, operands, n_operands), 0);
}

static DsValue
make_constant (DsSpeller *self, DsType type, DsWord value)
{
  self->has_changed = TRUE;
  return ds_dag_leaf (self->dag, ds_form_get_valued (DS_OP_CONSTANT, type, value));
}

static DsValue
scale (DsSpeller *self, DsValue constant, DsType type)
{
  return make_constant (self, type,
                        ds_word_signed (constant.node->form->value, ds_value_bits (constant))
                            * (DsWord) self->vscale);
}

static gboolean
has_scaled_index (const DsNode *node)
{
  if (node->op != DS_OP_EXTRACT_SUBVECTOR && node->op != DS_OP_INSERT_SUBVECTOR)
    return FALSE;
  DsType part = node->op == DS_OP_EXTRACT_SUBVECTOR ? ds_node_type (node)
                                                    : ds_value_type (ds_node_operand (node, 1));
  return ds_type_is_scalable (part)
         && ds_value_get_constant (ds_node_operand (node, node->n_operands - 1), NULL);
}

/* A machine node's name does not say whose it is, so its definition is called FAMILY::NAME. */
static const DsForm *
qualify (DsSpeller *self, const DsForm *form)
{
  if (form->op != DS_OP_UNKNOWN || strchr (form->name, ':'))
    return form;
  g_autofree char *name = g_strconcat (self->architecture->family, "::", form->name, NULL);
  if (!ds_definitions_find (name))
    return form;
  self->has_changed = TRUE;
  return ds_form_parse (name, form->types, form->n_types, form->detail, NULL);
}

/* A node that is malformed at this length, such as a run of lanes past the end, becomes opaque. */
static const DsNode *
copy_node (DsSpeller *self, const DsNode *node)
{
  g_autofree DsValue *operands = g_new (DsValue, node->n_operands);
  for (guint i = 0; i < node->n_operands; i++)
    operands[i] = ds_speller_get (self, ds_node_operand (node, i));
  if (has_scaled_index (node))
    {
      DsValue *index = &operands[node->n_operands - 1];
      *index = scale (self, *index, ds_value_type (*index));
    }
  const DsForm *form = qualify (self, fix_form (self, node->form));
  const DsNode *copy = put (self, node->id, form, node->flags, operands, node->n_operands);
  return ds_node_verify (copy, NULL)
             ? copy
             : put (self, node->id, ds_form_get_opaque (form, DS_OPAQUE_MARK), node->flags,
                    operands, node->n_operands);
}

static DsValue
get_inlined (DsSpeller *self, const DsNode *user, const DsValue *firsts, DsValue value)
{
  if (ds_node_is_leaf (value.node))
    return ds_dag_leaf (self->dag, value.node->form);
  return value.node->op == DS_OP_PLACEHOLDER
             ? ds_node_operand (user, value.node->id)
             : ds_node_value (firsts[value.node->index].node, value.result);
}

static gboolean
has_glue (const DsNode *node)
{
  return (node->n_operands > 0
          && ds_value_type (ds_node_operand (node, node->n_operands - 1)) == DS_TYPE_GLUE)
         || node->form->types[node->form->n_types - 1] == DS_TYPE_GLUE;
}

/* @copy is left unused. */
static void
inline_access (DsSpeller *self, const DsNode *copy, DsValue *results)
{
  const DsExpansion *expansion = has_glue (copy) ? NULL : ds_node_expand (copy, NULL);
  if (!expansion || !expansion->touches_memory)
    return;
  g_autofree DsValue *firsts = g_new (DsValue, ds_dag_get_capacity (expansion->dag));
  for (guint i = 0; i < expansion->order->len; i++)
    {
      const DsNode *node = expansion->order->pdata[i];
      gboolean is_root = i + 1 == expansion->order->len;
      g_autofree DsValue *operands = g_new (DsValue, node->n_operands);
      for (guint k = 0; k < node->n_operands; k++)
        (is_root ? results : operands)[k] =
            get_inlined (self, copy, firsts, ds_node_operand (node, k));
      if (!is_root && node->op != DS_OP_PLACEHOLDER)
        firsts[node->index] =
            ds_speller_add (self, node->form, node->flags, operands, node->n_operands);
    }
}

static const DsForm *
find_symbol (const DsNode *node, guint depth)
{
  guint flags;
  const DsForm *symbol = ds_node_is_leaf (node) ? ds_leaf_get_symbol (node->form, &flags) : NULL;
  for (guint i = 0; !symbol && depth > 0 && i < node->n_operands; i++)
    if (ds_value_type (ds_node_operand (node, i)) != DS_TYPE_CHAIN)
      symbol = find_symbol (ds_node_operand (node, i).node, depth - 1);
  return symbol;
}

static DsValue
get_thread_pointer (DsSpeller *self, DsType type)
{
  self->has_changed = TRUE;
  return ds_dag_leaf (self->dag, ds_form_parse ("ThreadPointer", &type, 1, "", NULL));
}

/* x86 keeps it at the start of a segment, and adds a variable's distance to it. */
static gboolean
reads_thread_pointer (const DsNode *load)
{
  guint space = load->form->memory->address_space;
  if ((space != 256 && space != 257) || !ds_value_is_splat_of (ds_node_pointer (load), 0))
    return FALSE;
  DS_FOR_EACH_USE (use, load)
    {
      const DsForm *symbol =
          use->user->op == DS_OP_ADD ? find_symbol (use->user, MAX_ADDRESS_DEPTH) : NULL;
      if (symbol && strstr (symbol->name, "TLS"))
        return TRUE;
    }
  return FALSE;
}

/* However a target finds a symbol's entry in the table, that entry holds the symbol's address. For
 * a thread's variable, it holds the distance from the thread pointer. */
static DsValue
read_offset_table (DsSpeller *self, const DsNode *node)
{
  if (!strstr (node->form->detail, ") from got") || node->form->n_types > 2)
    return DS_NO_VALUE;
  const DsForm *symbol = find_symbol (node, MAX_ADDRESS_DEPTH);
  if (!symbol || symbol->types[0] != ds_node_type (node))
    return DS_NO_VALUE;
  self->has_changed = TRUE;
  DsValue address = ds_dag_leaf (self->dag, symbol);
  if (!strstr (symbol->name, "TLS"))
    return address;
  return ds_speller_add (self, ds_form_get (DS_OP_SUB, ds_node_type (node)), 0,
                         (DsValue[]){ address, get_thread_pointer (self, ds_node_type (node)) }, 2);
}

/* Returns: what stands for result 0 of @node, if that needs no more than its chain. */
static DsValue
find_plain_value (DsSpeller *self, const DsNode *node)
{
  switch (node->op)
    {
    case DS_OP_VSCALE:
      return ds_opcode_is (ds_value_op (ds_node_operand (node, 0)), DS_TRAIT_NUMBER)
                 ? scale (self, ds_node_operand (node, 0), ds_node_type (node))
                 : DS_NO_VALUE;
    case DS_OP_LOAD:
      return reads_thread_pointer (node) ? get_thread_pointer (self, ds_node_type (node))
                                         : read_offset_table (self, node);
    case DS_OP_CALLSEQ_END:
      return ds_speller_skip_call (self, node);
    default:
      return ds_node_reads_register (node) ? ds_speller_read_result (self, node)
                                           : read_offset_table (self, node);
    }
}

static void
spell_node (DsSpeller *self, const DsNode *node, DsValue *images)
{
  const DsNode *copy = copy_node (self, node);
  for (guint i = 0; i < node->form->n_types; i++)
    images[i] = ds_node_value (copy, i);
  DsValue value = find_plain_value (self, node);
  if (!value.node)
    {
      inline_access (self, copy, images);
      return;
    }
  DsValue chain = ds_node_chain_in (copy);
  int chain_out = ds_form_find_chain (node->form);
  if (chain_out >= 0 && (chain.node || ds_dag_get_entry (self->dag)))
    images[chain_out] = chain.node ? chain : ds_node_value (ds_dag_get_entry (self->dag), 0);
  images[0] = value;
}

static DsDag *
spell_dag (DsSpeller *self, const DsDag *dag)
{
  g_autoptr (GPtrArray) order = ds_dag_sort (dag, TRUE);
  g_autoptr (GPtrArray) storage = g_ptr_array_new_full (order->len, g_free);
  g_autofree DsValue **images = g_new (DsValue *, ds_dag_get_capacity (dag));
  self->dag = ds_dag_new ();
  self->images = images;
  for (guint i = 0; i < order->len; i++)
    {
      const DsNode *node = order->pdata[i];
      self->current = node->id;
      self->n_added = 0;
      g_ptr_array_add (storage, images[node->index] = g_new (DsValue, node->form->n_types));
      spell_node (self, node, images[node->index]);
    }
  ds_dag_set_root (self->dag, ds_speller_get (self, ds_dag_get_root_value (dag)).node);
  self->images = NULL;
  return g_steal_pointer (&self->dag);
}

gboolean
ds_spell_out (const DsDag *const dags[2], const DsArchitecture *architecture, guint vscale,
              DsDag *spelled[2])
{
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  DsSpeller self = { architecture, vscale, ids,
                     MAX (ds_dag_get_next_id (dags[0]), ds_dag_get_next_id (dags[1])) };
  g_autoptr (DsDag) before = spell_dag (&self, dags[0]);
  g_autoptr (DsDag) after = spell_dag (&self, dags[1]);
  if (!self.has_changed)
    return FALSE;
  spelled[0] = g_steal_pointer (&before);
  spelled[1] = g_steal_pointer (&after);
  return TRUE;
}
