/* Makes nodes, and keeps the block's chains. */
#include "app/helpers/import/builder.h"

#include "core/combine/plan-private.h"

/* A plan folds as getNode does. This moves what it has made into the DAG. */
static DsValue
realize (Builder *self, DsValue value)
{
  const DsNode *node = value.node;
  if (!ds_plan_get_draft (node))
    return value;
  g_autofree DsValue *operands = g_new (DsValue, node->n_operands + 1);
  for (guint i = 0; i < node->n_operands; i++)
    operands[i] = realize (self, ds_node_operand (node, i));
  return ds_node_value (
      ds_dag_add (self->dag, node->form, node->flags, operands, node->n_operands, self->location),
      value.result);
}

static gboolean
can_fold (const DsForm *form, const DsValue *operands, guint n_operands)
{
  for (guint i = 0; i < n_operands; i++)
    if (ds_value_bits (operands[i]) > DS_WORD_BITS)
      return FALSE;
  return form->op != DS_OP_UNKNOWN && form->n_types == 1
         && ds_type_lane_bits (form->types[0]) <= DS_WORD_BITS;
}

DsValue
node_make (Builder *self, const DsForm *form, DsFlags flags, const DsValue *operands,
           guint n_operands)
{
  if (!can_fold (form, operands, n_operands))
    return ds_node_value (ds_dag_add (self->dag, form, flags, operands, n_operands, self->location),
                          0);
  g_auto (DsPlan) plan = { 0 };
  ds_plan_init (&plan, self->dag, &(DsTraceInfo){ .target = self->target });
  return realize (self, ds_plan_node (&plan, form, flags, operands, n_operands));
}

DsValue
node_typed (Builder *self, DsOpcode op, DsType type, const DsValue *operands, guint n_operands)
{
  return node_make (self, ds_form_get (op, type), 0, operands, n_operands);
}

DsValue
node_binary (Builder *self, DsOpcode op, DsFlags flags, DsValue a, DsValue b)
{
  return node_make (self, ds_form_get (op, ds_value_type (a)), flags, VALUES (a, b));
}

DsValue
node_resize (Builder *self, DsOpcode extension, DsType type, DsValue value)
{
  if (ds_value_type (value) == type)
    return value;
  return node_typed (self,
                     ds_type_lane_bits (type) > ds_value_bits (value) ? extension : DS_OP_TRUNCATE,
                     type, &value, 1);
}

DsValue
node_setcc (Builder *self, DsFlags flags, DsValue a, DsValue b, DsCondition code)
{
  DsType type = ds_type_with_element (ds_value_type (a), DS_TYPE_I1);
  return node_make (self, ds_form_get (DS_OP_SETCC, type), flags,
                    VALUES (a, b, leaf_valued (self, DS_OP_CONDITION, DS_TYPE_CHAIN, code)));
}

DsValue
node_splat (Builder *self, DsType type, DsValue lane)
{
  if (!ds_type_is_vector (type))
    return lane;
  g_autoptr (GArray) lanes = values_new ();
  while (lanes->len < ds_type_lanes (type))
    values_add (lanes, lane);
  return node_typed (self, DS_OP_BUILD_VECTOR, type, &VALUE_AT (lanes, 0), lanes->len);
}

DsValue
node_assert (Builder *self, DsOpcode op, DsValue value, guint bits)
{
  return node_binary (self, op, 0, value,
                      leaf_valued (self, DS_OP_VALUE_TYPE, DS_TYPE_CHAIN, ds_type_integer (bits)));
}

const DsNode *
node_named (Builder *self, const char *name, const char *detail, const DsType *types, guint n_types,
            const DsValue *operands, guint n_operands)
{
  g_autoptr (GError) error = NULL;
  const DsForm *form = ds_form_parse (name, types, n_types, detail, &error);
  g_assert_no_error (error);
  return ds_dag_add (self->dag, form, 0, operands, n_operands, self->location);
}

DsValue
leaf_named (Builder *self, const char *name, DsType type, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *detail = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return ds_node_value (node_named (self, name, detail, &type, 1, NULL, 0), 0);
}

DsValue
leaf_valued (Builder *self, DsOpcode op, DsType type, DsWord value)
{
  return ds_dag_leaf (self->dag, ds_form_get_valued (op, type, value));
}

DsValue
leaf_undef (Builder *self, DsType type)
{
  return ds_dag_leaf (self->dag, ds_form_get (DS_OP_UNDEF, type));
}

DsValue
constant_of (Builder *self, DsType type, DsWord value)
{
  DsType lane = ds_type_element (type);
  if (ds_type_bits (lane) <= DS_WORD_BITS)
    return node_splat (self, type,
                       leaf_valued (self,
                                    ds_type_is_float (lane) ? DS_OP_CONSTANT_FP : DS_OP_CONSTANT,
                                    lane, value));
  g_autoptr (GString) digits = g_string_new (NULL);
  ds_word_append_unsigned (digits, value);
  return node_splat (self, type, leaf_named (self, "Constant", lane, "<%s>", digits->str));
}

DsValue
chain_entry (const Builder *self)
{
  return ds_node_value (ds_dag_get_entry (self->dag), 0);
}

DsValue
chain_join (Builder *self, const GArray *chains)
{
  const guint most = 4096;
  DsValue joined = node_typed (self, DS_OP_TOKEN_FACTOR, DS_TYPE_CHAIN, &VALUE_AT (chains, 0),
                               MIN (chains->len, most));
  for (guint first = most; first < chains->len; first += most)
    {
      DsValue more = node_typed (self, DS_OP_TOKEN_FACTOR, DS_TYPE_CHAIN, &VALUE_AT (chains, first),
                                 MIN (chains->len - first, most));
      joined = node_typed (self, DS_OP_TOKEN_FACTOR, DS_TYPE_CHAIN, VALUES (joined, more));
    }
  return joined;
}

/* The old root joins the pending chains, unless one of them already follows it. */
static DsValue
flush (Builder *self, GArray *pending)
{
  if (pending->len == 0)
    return self->root;
  gboolean follows = ds_value_op (self->root) == DS_OP_ENTRY_TOKEN;
  for (guint i = 0; i < pending->len && !follows; i++)
    follows = ds_value_equal (ds_value_operand (VALUE_AT (pending, i), 0), self->root);
  if (!follows)
    values_add (pending, self->root);
  self->root = chain_join (self, pending);
  g_array_set_size (pending, 0);
  return self->root;
}

DsValue
chain_for_write (Builder *self)
{
  return flush (self, self->pending_loads);
}

DsValue
chain_for_exit (Builder *self)
{
  return flush (self, self->pending_exports);
}
